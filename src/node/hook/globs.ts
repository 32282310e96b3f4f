import { resolve } from 'node:path';
import type { HookEvent } from '../../hooks/event.ts';
import type { ShellCommand } from '../../hooks/shell.ts';
import { diskTree } from '../tree.ts';

const EXPANDED = ['rm', 'mv', 'cp', 'sed', 'git'];
/** One star, in the last name of a path. */
const STAR = /^([^*]*\/)?([^*/]*)\*([^*/]*)$/;

function matchesOf(word: string, folder: string): string[] {
  const [whole, above = '', start = '', end = ''] = (word.length < 500 && STAR.exec(word)) || [];
  if (whole === undefined) return [word];
  const names = [...diskTree(resolve(folder, above)).list('')].map((name) => name.replace(/\/$/, ''));
  const found = names.filter(
    (name) => name.startsWith(start) && name.endsWith(end) && (start !== '' || name[0] !== '.'),
  );
  return found.length > 0 ? found.map((name) => above + name) : [word];
}

/** The event with the simplest globs filled in, as the shell will, so that `rm b*` is judged by what it removes. */
export function withGlobsExpanded(event: HookEvent): HookEvent {
  const expand = (command: ShellCommand): ShellCommand => {
    if (!EXPANDED.includes(command.program)) return command;
    return { ...command, args: command.args.flatMap((word) => matchesOf(word, resolve(event.cwd, command.folder))) };
  };
  return { ...event, commands: event.commands.map(expand) };
}
