// The subcommands that work with git. Its code is loaded only when one of them runs.
import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { systemCode } from '../node/errors.ts';
import { realPath } from '../node/read.ts';
import { findRoot, foldersUp, pathWithin } from '../node/root.ts';
import { listed } from '../records/diagnostic.ts';
import { formatDiagnostics } from '../records/report.ts';
import type { WorkspaceDiagnostic } from '../workspace/index.ts';
import { type Command, countIn, type Flags, listIn, UsageError } from './command.ts';
import { actorOf, type Project } from './project.ts';
import { contextOf } from './write.ts';

const merge: Command = {
  words: '<base> <ours> <theirs> <marker-size> <path>',
  summary: 'Merge a file by record. Git runs this as its merge driver',
  flags: ['json'],
  async run({ words: [base = '', ours = '', theirs = '', size = '', path = ''], flags }) {
    if (flags['dry-run']) throw new UsageError('"merge" always writes its result. Leave out --dry-run.');
    const markerSize = countIn(size, 'a marker size');
    const { mergeDriver } = await import('../node/git/driver.ts');
    const { ok, conflicts, mergedBy, fault } = mergeDriver({ base, ours, theirs, path, markerSize });
    const remarks = fault
      ? `${path} was merged by line, so no rule was checked: ${fault}`
      : formatDiagnostics(conflicts, { path });
    return { data: { ok, mergedBy, fault, diagnostics: conflicts }, remarks };
  },
};

const save: Command = {
  words: '[message...]',
  summary: "Commit the actor's own files and rows, and nothing else",
  flags: ['as', 'include', 'json', 'dry-run'],
  async run({ words: [message], flags }) {
    const { actor } = contextOf(flags);
    const root = findRoot(realPath('.'));
    const paths = listIn(flags.include).map((path) => pathWithin(root, resolve(realPath('.'), path)) ?? path);
    const git = await import('../node/git/save.ts');
    const result = await git.save(root, { actor, message, paths, dryRun: flags['dry-run'] });
    const shown = (files: readonly string[]): string =>
      listed(
        files.map((path) => relative('.', resolve(root, path))),
        20,
      );
    const done = result.commit === null ? 'Would save' : `Saved in ${result.commit.slice(0, 7)}:`;
    const others = result.left.filter((path) => !result.mixed.includes(path));
    const lines = [
      result.saved.length === 0 ? `Nothing was saved for ${actor}.` : `${done} ${shown(result.saved)}.`,
      result.mixed.length > 0 &&
        `In ${shown(result.mixed)}, a row of yours holds another agent's cell. Have the coordinator or a person save the file with --include.`,
      others.length > 0 &&
        `Changes remain in ${shown(others)}. Name a file with --include if all of its changes are yours.`,
    ].filter(Boolean);
    return { data: { ok: true, ...result }, text: lines.join('\n') };
  },
};

export const gitCommands: Record<string, Command> = { save, merge };

/** What `check --since` reports, or null without that flag. */
export async function faultsSince({ root, file }: Project, flags: Flags): Promise<WorkspaceDiagnostic[] | null> {
  if (flags.since === undefined) {
    if (flags.staged) throw new UsageError('--staged needs a commit to compare with. Add --since HEAD.');
    return null;
  }
  const { checkSince } = await import('../node/git/check-since.ts');
  const { diagnostics } = checkSince(flags.since, { root, staged: flags.staged, actor: actorOf(flags) });
  return diagnostics.filter(({ path }) => file === undefined || path === file);
}

/** The part of `init` that registers the merge driver. Outside a repository it does nothing, and returns null. */
export async function installDriver(root: string): Promise<string[] | null> {
  if (!foldersUp(root).some((folder) => existsSync(join(folder, '.git')))) return null;
  const { setUpMergeDriver } = await import('../node/git/setup.ts');
  return setUpMergeDriver(root, { command: ['node', realPath(process.argv[1] ?? '')] }).catch((error) => {
    if (systemCode(error) === 'not-a-repository') return null;
    throw error;
  });
}
