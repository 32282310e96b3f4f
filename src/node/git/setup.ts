// Registers the merge driver. The attributes are committed, but git takes the command from each clone's own settings.
import { join } from 'node:path';
import { appendLines, applyEdits } from '../../markdown/edits.ts';
import { splitLines } from '../../markdown/lines.ts';
import { patternsOf } from '../../workspace/catalog.ts';
import type { Workspace } from '../../workspace/index.ts';
import { baseName } from '../../workspace/paths.ts';
import { updateFile } from '../update.ts';
import { readWorkspace } from '../workspace.ts';
import { git } from './run.ts';

export interface DriverSetup {
  /** The program and arguments that start the `blackboard` command. `['blackboard']` unless set. */
  command?: readonly string[];
}

/**
 * Adds the workspace's files to its .gitattributes, and the driver to this clone's settings. It can be run again.
 * @returns The lines that it added to .gitattributes.
 * @throws GitError outside a repository.
 */
export async function setUpMergeDriver(root = '.', { command = ['blackboard'] }: DriverSetup = {}): Promise<string[]> {
  git(root, ['rev-parse', '--git-dir']);
  // A name with no driver stops every merge, so the driver comes first.
  git(root, ['config', '--local', 'merge.blackboard.driver', driverLine(command)]);
  git(root, ['config', '--local', 'merge.blackboard.name', 'Merge by record']);
  const patterns = patternsFor(readWorkspace(root));
  const addMissing = (text: string): { ok: true; text: string; added: string[] } => {
    // A pattern that already has a driver, of any name, keeps it.
    const known = new Set(text.match(/^\S+(?=.*[\s!-]merge\b)/gm));
    const added = patterns.filter((pattern) => !known.has(pattern)).map((pattern) => `${pattern} merge=blackboard`);
    return {
      ok: true,
      added,
      text: added.length === 0 ? text : applyEdits(text, [appendLines(splitLines(text), added)]),
    };
  };
  return (await updateFile(join(root, '.gitattributes'), addMissing, { initial: '' })).added;
}

/** Git runs this in a shell. If the command is gone or dies, the file would hold our side alone and look whole. */
function driverLine(command: readonly string[]): string {
  const quoted = command.map((word) => `'${word.replaceAll("'", "'\\''").replaceAll('%', '%%')}'`).join(' ');
  const byLine = 'git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B';
  return `${quoted} merge -- %O %A %B %L %P || { ! grep -q '<< ours' %A && ${byLine}; }`;
}

/** Names in any folder. One that matches too much does no harm, as a file with no format merges by line. */
function patternsFor({ layout, paths }: Workspace): string[] {
  const kinds = Object.values(layout?.files ?? {}).filter(({ format }) => format !== undefined);
  const globs = layout
    ? kinds.flatMap(patternsOf).map((pattern) => baseName(pattern).replace(/\{.*\}/, '*'))
    : ['STATUS.md'];
  const names = paths.map((path) => baseName(path).replace(/[*?[\\]/g, '\\$&'));
  return [...new Set([...globs, ...names])].map((name) => name.replace(/^[#!"]/, '\\$&').replace(/\s/g, '[[:space:]]'));
}
