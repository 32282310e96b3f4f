// Commits one agent's work from a work tree that several agents share.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { BlackboardError, refuse } from '../../records/diagnostic.ts';
import { agentName, argument, filledText } from '../../records/validate.ts';
import { relativePath } from '../../workspace/config.ts';
import { liesIn } from '../../workspace/glob.ts';
import type { Workspace } from '../../workspace/index.ts';
import { withLocks } from '../lock.ts';
import { readWorkspace } from '../workspace.ts';
import { type Entry, entriesOf, PLAIN_FILE, readEntry } from './objects.ts';
import { AGENT_TRAILER, indexEntries, type Repository, repositoryAt } from './repository.ts';
import { commitOf, GitError, git, gitList, reasonOf, tryGit } from './run.ts';
import { Share } from './share.ts';

export interface SaveOptions {
  actor: string;
  message?: string;
  /** Files or folders to commit whole as well, such as notes whose lines name no author. */
  paths?: readonly string[];
  /** Only list what would be saved. */
  dryRun?: boolean;
}

/** Paths are relative to the workspace's root. */
export interface Saved {
  /** Null if the agent has changed nothing, and in a dry run. */
  commit: string | null;
  /** The files in the commit. */
  saved: string[];
  /** The files that still have changes, which nothing shows to be this agent's. */
  left: string[];
  /** Those of them in which a row of this agent holds another's cell, so that neither can save it alone. */
  mixed: string[];
}

const optionsSchema = z.object({
  actor: agentName,
  message: z.optional(filledText),
  paths: z._default(z.array(relativePath), []),
  dryRun: z.optional(z.boolean()),
});
const UNDER_WAY = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'];
const LOCK_TIMEOUT = 30_000;

/**
 * Commits the files that are the agent's own, and in shared files its own rows and entries, to the current branch.
 * Everything else stays as it is, staged or not. It never pushes, and never changes the work tree.
 * @throws GitError during a merge or rebase, if a hook objects, or if what is staged contradicts the commit.
 */
export async function save(root: string, options: SaveOptions): Promise<Saved> {
  const given = argument(optionsSchema, options, 'options');
  const repository = repositoryAt(root);
  const scratch = join(repository.gitFolder, 'blackboard-index');
  return withLocks([scratch], Date.now() + LOCK_TIMEOUT, () => {
    try {
      // A git that was killed leaves its lock, and only the holder of ours uses this index.
      rmSync(`${scratch}.lock`, { force: true });
      return saveLocked(repository, readWorkspace(root), given, { GIT_INDEX_FILE: scratch });
    } finally {
      for (const path of [scratch, `${scratch}.message`]) rmSync(path, { force: true });
    }
  });
}

function saveLocked(
  repository: Repository,
  workspace: Workspace,
  options: z.output<typeof optionsSchema>,
  env: NodeJS.ProcessEnv,
): Saved {
  const { top, prefix, gitFolder } = repository;
  const actor = workspace.isPerson(options.actor) ? options.actor : workspace.requireAgent(options.actor).name;
  if (UNDER_WAY.some((name) => existsSync(join(gitFolder, name))) || git(top, ['ls-files', '--unmerged']) !== '') {
    throw new GitError(
      'merge-in-progress',
      'Nothing was saved: a merge or rebase is under way. Finish it, then save again.',
    );
  }
  const head = commitOf(top, 'HEAD');
  const committed = entriesOf(top, head);
  const changed = changedPaths(repository);
  const share = new Share(workspace, actor, (path) => committed.has(prefix + path));
  const named = changed.filter((path) => options.paths.some((one) => liesIn(one, path)));
  for (const path of named) share.requireWritable(path);
  const whole = new Set([...named, ...changed.filter((path) => share.holdsWhole(path))]);
  const hasRecords = (path: string): boolean => workspace.file(path) !== null && workspace.formatOf(path) !== null;
  const shared = changed.filter((path) => !whole.has(path) && hasRecords(path) && share.mayWrite(path));

  // Through an index, files get the line endings and filters that git itself would give them.
  git(top, ['read-tree', head ?? '--empty'], { env });
  const input = [...whole, ...shared].map((path) => `${prefix}${path}\0`).join('');
  git(top, ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { env, input });
  const onDisk = indexEntries(top, env);
  const textsOf = (path: string): (string | null)[] =>
    [committed, onDisk].map((entries) => readEntry(top, entries.get(prefix + path), path));
  for (const path of named.filter((one) => hasRecords(one) && !share.holdsWhole(one))) {
    const [old = null, now = null] = textsOf(path);
    const { code } = share.trespassIn(path, old, now) ?? {};
    const message = `Nothing was saved: ${path} holds changes that ${actor} may not make. Save without naming it, or have the coordinator or a person save it.`;
    if (code) refuse({ code, message });
  }
  const parts = new Map<string, Entry | undefined>();
  const mixed: string[] = [];
  for (const path of shared) {
    const [old = null, now = null] = textsOf(path);
    const text = separable(() => share.partOf(path, old, now ?? ''));
    const isChanged = text !== (old ?? '');
    // A new row may hold another's cell already, and the commit would put that in this agent's name.
    const isAnothers = text === null || (isChanged && share.trespassIn(path, old, text) !== undefined);
    if (isAnothers) mixed.push(path);
    const key = prefix + path;
    parts.set(key, isChanged && !isAnothers ? writeBlob(top, text, onDisk.get(key)) : committed.get(key));
  }
  stage(top, parts, env);
  const entryOf = (path: string): Entry | undefined => (parts.has(prefix + path) ? parts : onDisk).get(prefix + path);
  const saved = changed.filter((path) => !sameEntry(entryOf(path), committed.get(prefix + path)));
  const left = changed.filter(
    (path) => !whole.has(path) && !(parts.has(prefix + path) && sameEntry(entryOf(path), onDisk.get(prefix + path))),
  );
  if (saved.length === 0 || options.dryRun) return { commit: null, saved, left, mixed };

  const message = `${options.message ?? `Save the work of ${actor}`}\n\n${AGENT_TRAILER}: ${actor}\n`;
  const commit = commitIndex(top, head, message, { ...env, BLACKBOARD_AGENT: actor });
  const [staged, now] = [indexEntries(top), entriesOf(top, commit)];
  const caughtUp = saved.map((path): [string, Entry | undefined] => {
    const versions = [committed, staged, now].map((entries) => entries.get(prefix + path));
    return [prefix + path, whole.has(path) ? versions[2] : keepStaged(top, workspace, share, path, versions)];
  });
  // The branch moves only if nobody else has moved it.
  git(top, ['update-ref', '-m', `save: ${actor}`, 'HEAD', commit, head ?? '']);
  try {
    stage(top, new Map(caughtUp));
  } catch (error) {
    git(top, ['update-ref', ...(head === null ? ['-d', 'HEAD'] : ['HEAD', head]), commit]);
    throw error;
  }
  return { commit, saved, left, mixed };
}

/** Null where an agent's records read differently without another's, as a superseded answer does. */
function separable(part: () => string): string | null {
  try {
    return part();
  } catch (error) {
    if (error instanceof BlackboardError && error.code === 'unwritable-value') return null;
    throw error;
  }
}

/** The workspace's files that differ from the last commit or the index, without the ignored ones. */
function changedPaths({ top, prefix }: Repository): string[] {
  const lines = gitList(top, [
    '--literal-pathspecs',
    'status',
    '--porcelain',
    '-z',
    '--untracked-files=all',
    '--no-renames',
    '--',
    prefix || '.',
  ]);
  // A repository inside this one is listed as a folder.
  return [...new Set(lines.flatMap((line) => (line.endsWith('/') ? [] : line.slice(3 + prefix.length))))].sort();
}

function sameEntry(a: Entry | undefined, b: Entry | undefined): boolean {
  return a?.id === b?.id && a?.mode === b?.mode;
}

function writeBlob(top: string, text: string, like: Entry | undefined): Entry {
  return { mode: like?.mode ?? PLAIN_FILE, id: git(top, ['hash-object', '-w', '--stdin'], { input: text }) };
}

function stage(top: string, entries: ReadonlyMap<string, Entry | undefined>, env?: NodeJS.ProcessEnv): void {
  const lines = [...entries].flatMap(([path, entry]) => (entry ? `${entry.mode} ${entry.id}\t${path}\0` : []));
  const gone = [...entries].flatMap(([path, entry]) => (entry ? [] : `${path}\0`));
  if (gone.length > 0) git(top, ['update-index', '--force-remove', '-z', '--stdin'], { env, input: gone.join('') });
  if (lines.length > 0) git(top, ['update-index', '-z', '--index-info'], { env, input: lines.join('') });
}

/** `git commit` would take a parent that has moved meanwhile, and so undo another's commit. */
function commitIndex(top: string, parent: string | null, message: string, env: NodeJS.ProcessEnv): string {
  const draft = `${env.GIT_INDEX_FILE}.message`;
  writeFileSync(draft, message);
  for (const [name = '', ...args] of [['pre-commit'], ['commit-msg', '--', draft]]) {
    const hook = tryGit(top, ['hook', 'run', '--ignore-missing', name, ...args], { env });
    if (hook.status === 0) continue;
    throw new GitError(
      'hook-refused',
      `Nothing was saved: the ${name} hook objects (${reasonOf(hook)}). Correct that, then save again.`,
    );
  }
  const signs = git(top, ['config', '--type=bool', '--default=false', 'commit.gpgSign']) === 'true';
  const tree = git(top, ['write-tree'], { env });
  return git(top, [
    'commit-tree',
    ...(signs ? ['-S'] : []),
    ...(parent === null ? [] : ['-p', parent]),
    '-F',
    draft,
    tree,
  ]);
}

/** The staged version of a shared file, with the new commit's changes in it too, so that committing it undoes none. */
function keepStaged(
  top: string,
  workspace: Workspace,
  share: Share,
  path: string,
  versions: readonly (Entry | undefined)[],
): Entry | undefined {
  const [before, staged, committed] = versions;
  if (sameEntry(staged, before)) return committed;
  if (staged === undefined) return undefined;
  const [old = null, ours, theirs] = versions.map((entry) => readEntry(top, entry, path));
  // What the agent had staged of its own rows is an earlier state of what it now commits.
  const base = share.partOf(path, old, ours ?? '') || old;
  const merged = workspace.formatOf(path)?.merge(base, ours ?? '', theirs ?? '');
  if (merged?.ok) return writeBlob(top, merged.text, staged);
  const message = `Nothing was saved: the staged version of ${path} conflicts with the work of ${share.actor}, and would undo it. Have a person commit or unstage that version, then save again.`;
  throw new GitError('staged-conflict', message);
}
