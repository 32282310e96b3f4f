// Files on a branch of a shared remote. The remote takes one push at a time, which makes it the lock.
import { randomUUID } from 'node:crypto';
import { posix, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod/mini';
import { argument } from '../../records/validate.ts';
import { FileError } from '../errors.ts';
import {
  type FilesOutcome,
  type Outcome,
  type Texts,
  textOf,
  type UpdateOptions,
  type WaitOptions,
} from '../update.ts';
import { RemoteBranch } from './branch.ts';
import {
  type Entry,
  entriesOf,
  type FileChange,
  isRegular,
  notAFile,
  PLAIN_FILE,
  readBlobs,
  readEntry,
  textIn,
  writeCommit,
} from './objects.ts';
import { GitError } from './run.ts';

export interface GitStoreOptions {
  /** The name or address of the shared remote. `origin` unless set. */
  remote?: string;
  /** A branch that holds nothing but these files. `blackboard` unless set. The first write creates it. */
  branch?: string;
  /** Any folder of a clone. The current one unless set. */
  cwd?: string;
}

export interface CommitOptions extends WaitOptions {
  /** The commit's message. It names the changed files unless set. */
  message?: string;
}

/**
 * Paths are relative to the top of the branch. A change runs again each time that another writer is first,
 * so it should have no side effects. Every method throws a GitError if the remote cannot be reached.
 */
export interface GitStore {
  /** As `updateFile`. It resolves once the remote has the change. */
  update<Result extends Outcome>(
    path: string,
    change: (text: string) => Result,
    options?: UpdateOptions & CommitOptions,
  ): Promise<Result>;
  /** As `updateFiles`. All files change in one commit, or none does. */
  updateFiles<Result extends FilesOutcome>(
    paths: readonly string[],
    change: (files: Texts) => Result,
    options?: CommitOptions,
  ): Promise<Result>;
  /** As `updateFiles`, for a change that sees every file and may write any. */
  updateAll<Result extends FilesOutcome>(change: (files: Texts) => Result, options?: CommitOptions): Promise<Result>;
  /** Every file of the branch as it is now, for `openWorkspace`. One that is not text is null. */
  files(): Promise<Texts>;
  /** One file as it is now, or null if the branch lacks it. */
  read(path: string): Promise<string | null>;
}

const BRANCH = /^(?![-/.])(?!.*(?:\.\.|\/[/.]|@\{|\.lock(?:\/|$)|[/.]$))[^\p{Cc} ~^:?*[\\]+$/u;
const optionsSchema = z.strictObject({
  remote: z._default(
    z.string().check(z.regex(/^[^-\p{Cc}]\P{Cc}*$/u, 'must be the name or address of a remote')),
    'origin',
  ),
  branch: z._default(z.string().check(z.regex(BRANCH, 'must be the name of a branch')), 'blackboard'),
  cwd: z._default(z.string(), '.'),
});

/** A writer waits at most this many times the length of its last attempt. */
const LONGEST_BACKOFF = 16;

type Entries = ReadonlyMap<string, Entry>;

/** Keeps files on a branch of a remote. It never touches the clone's work tree, index or branches. */
export function gitStore(options: GitStoreOptions = {}): GitStore {
  const given = argument(optionsSchema, options, 'store');
  const cwd = resolve(given.cwd);
  const branch = new RemoteBranch(cwd, given.remote, given.branch);

  async function transact<Result extends FilesOutcome>(
    read: (entries: Entries) => Texts,
    change: (files: Texts) => Result,
    { timeout = 30_000, message }: CommitOptions = {},
  ): Promise<Result> {
    const deadline = Date.now() + timeout;
    for (let losses = 1; ; losses++) {
      const start = Date.now();
      const tip = await branch.fetch();
      const entries = entriesOf(cwd, tip);
      const before = read(entries);
      const result = change(before);
      const changes = result.ok === false ? [] : changesOf(entries, before, result.files);
      if (changes.length === 0) return result;
      // Without the id, two like claims in one second would be one commit, and both pushes would succeed.
      const subject = message ?? `Update ${changes.map(({ path }) => path).join(', ')}`;
      const commit = writeCommit(cwd, tip, `${subject}\n\nBlackboard-Write: ${randomUUID()}\n`, changes);
      if (await branch.deliver(commit, tip)) return result;
      if (Date.now() >= deadline) {
        const busy = `Nothing was changed: other writers reached ${branch.name} first, ${losses} times. Try again, or split the work over more branches.`;
        throw new GitError('store-busy', busy);
      }
      // The wait follows the remote's speed, so it suits a folder as well as a far server.
      const window = (Date.now() - start) * Math.min(2 ** losses, LONGEST_BACKOFF);
      await sleep(Math.random() * Math.min(window, (deadline - Date.now()) / 2));
    }
  }

  const readAll = (entries: Entries): Texts => {
    const files = [...entries].filter(([, entry]) => isRegular(entry));
    const blobs = readBlobs(
      cwd,
      files.map(([, { id }]) => id),
    );
    return Object.fromEntries(files.map(([path], index) => [path, textOrNull(blobs[index] as Buffer, path)]));
  };

  const updateFiles: GitStore['updateFiles'] = (paths, change, how) =>
    transact(
      (entries) => Object.fromEntries(paths.map((path) => [path, readEntry(cwd, entries.get(inBranch(path)), path)])),
      (files) => {
        const result = change(files);
        const stray = Object.keys(result.ok === false ? {} : result.files).find((path) => !paths.includes(path));
        if (stray !== undefined) throw new RangeError(`The change wrote ${stray}, which was not read. List its path.`);
        return result;
      },
      how,
    );

  return {
    updateFiles,
    updateAll: (change, how) => transact(readAll, change, how),
    read: async (path) => readEntry(cwd, entriesOf(cwd, await branch.fetch()).get(inBranch(path)), path),
    files: async () => readAll(entriesOf(cwd, await branch.fetch())),
    async update(path, change, { initial, ...how } = {}) {
      const decide = (files: Texts): FilesOutcome & { result: ReturnType<typeof change> } => {
        const before = files[path] ?? initial;
        if (before === undefined) {
          throw new FileError(
            'missing-file',
            path,
            `${path} is not on ${branch.name}. Check the path, or create the file first.`,
          );
        }
        const result = change(before);
        const text = textOf(result);
        return text === null ? { ok: false, result } : { ok: true, files: { [path]: text }, result };
      };
      return (await updateFiles([path], decide, how)).result;
    },
  };
}

function inBranch(path: string): string {
  const normal = posix.normalize(path.replaceAll('\\', '/'));
  if (normal.split('/').some((name) => /^(?:\.{0,2}|\.git)$|\0/i.test(name))) {
    throw new RangeError(`${JSON.stringify(path)} is not a path inside the branch. Give it relative to the top.`);
  }
  return normal;
}

function changesOf(entries: Entries, before: Texts, after: Texts): FileChange[] {
  return Object.entries(after).flatMap(([given, text]) => {
    const path = inBranch(given);
    if (text === (before[given] ?? null)) return [];
    if (text !== null) textIn(Buffer.from(text), path);
    const entry = entries.get(path);
    // Git would let a file take the place of a folder, or the reverse, without a word.
    const isInTheWay = (other: string): boolean => other.startsWith(`${path}/`) || path.startsWith(`${other}/`);
    if (entry ? typeof before[given] !== 'string' : [...entries.keys()].some(isInTheWay)) throw notAFile(path);
    return { path, text, mode: entry?.mode ?? PLAIN_FILE };
  });
}

function textOrNull(bytes: Buffer, path: string): string | null {
  try {
    return textIn(bytes, path);
  } catch {
    return null;
  }
}
