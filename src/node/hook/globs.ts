import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { HookEvent } from '../../hooks/event.ts';
import type { ShellCommand } from '../../hooks/shell.ts';
import { diskTree } from '../tree.ts';

const EXPANDED = ['rm', 'mv', 'cp', 'sed', 'perl', 'tee', 'touch', 'truncate', 'git'];

function fits(name: string, pattern: string): boolean {
  const [start = '', ...middle] = pattern.split('*');
  const end = middle.pop() ?? '';
  if (!name.startsWith(start) || (start === '' && name.startsWith('.'))) return false;
  let at = start.length;
  for (const part of middle) {
    at = name.indexOf(part, at);
    if (at === -1) return false;
    at += part.length;
  }
  return name.slice(at).endsWith(end);
}

/** The paths below `above` that the rest of a pattern names. */
function below(folder: string, above: string, [pattern = '', ...rest]: readonly string[]): string[] {
  const names = pattern.includes('*')
    ? [...diskTree(resolve(folder, above)).list('')]
        .map((name) => name.replace(/\/$/, ''))
        .filter((name) => fits(name, pattern))
    : [pattern].filter((name) => existsSync(resolve(folder, above + name)));
  return names.flatMap((name) => (rest.length === 0 ? above + name : below(folder, `${above}${name}/`, rest)));
}

function matchesOf(word: string, folder: string): string[] {
  const found = word.includes('*') && word.length < 500 ? below(folder, '', word.split('/')) : [];
  return found.length > 0 ? found : [word];
}

/** The event with stars filled in, as the shell will, so that `rm b*` is judged by what it removes. */
export function withGlobsExpanded(event: HookEvent): HookEvent {
  const expand = (command: ShellCommand): ShellCommand => {
    if (!EXPANDED.includes(command.program)) return command;
    return { ...command, args: command.args.flatMap((word) => matchesOf(word, resolve(event.cwd, command.folder))) };
  };
  return { ...event, commands: event.commands.map(expand) };
}
