import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { FileError } from './errors.ts';
import { pause, withLocks } from './lock.ts';
import { readText, realPath } from './read.ts';
import { replaceFiles } from './replace.ts';

/** What a change to one file returns: an operation's result, or the new text. */
export type Outcome = string | { ok: true; text: string } | { ok: false };

/** Texts by path. Null stands for no file. */
export type Texts = Readonly<Record<string, string | null>>;

/** What a change to several files returns: the files that it changes, or a refusal. */
export type FilesOutcome = { ok: true; files: Texts } | { ok: false };

export interface WaitOptions {
  /** How long to wait for other writers, in milliseconds. 30,000 unless set. */
  timeout?: number;
}

export interface UpdateOptions extends WaitOptions {
  /** The text to start from if the file does not exist. Without it, a missing file is an error. */
  initial?: string;
}

export interface UpdateFilesOptions extends WaitOptions {
  /** The folder that the paths are relative to. The current one unless set. */
  root?: string;
}

export function missingFile(path: string): FileError {
  return new FileError('missing-file', path, `${path} does not exist. Check the path, or create the file first.`);
}

/** The text that a change asks to write, or null for a refusal. */
export function textOf(outcome: Outcome): string | null {
  if (typeof outcome === 'string') return outcome;
  if (outcome?.ok === false) return null;
  if (typeof outcome?.text === 'string') return outcome.text;
  throw new TypeError('The change returned neither a text nor a result. Return one, and not a promise.');
}

/**
 * Reads a file, decides and replaces it atomically, all inside one lock. It resolves to what `change` returned.
 * A refusal writes nothing. `change` runs again if an editor saves meanwhile, so it should have no side effects.
 * @throws FileError if the file cannot be read or written. It is then unchanged.
 */
export async function updateFile<Result extends Outcome>(
  path: string,
  change: (text: string) => Result,
  { initial, timeout }: UpdateOptions = {},
): Promise<Result> {
  // A mistyped path should leave no sidecar behind.
  if (initial === undefined && !existsSync(path)) throw missingFile(resolve(path));
  const decide = (files: Texts): FilesOutcome & { result: Result } => {
    const before = files[path] ?? initial;
    if (before === undefined) throw missingFile(resolve(path));
    const result = change(before);
    const text = textOf(result);
    return text === null ? { ok: false, result } : { ok: true, files: { [path]: text }, result };
  };
  return (await updateFiles([path], decide, { timeout })).result;
}

/**
 * `updateFile` for several files under all of their locks. Files that only gain lines are replaced first,
 * so a crash between two files can double text that moves, but cannot lose it.
 */
export async function updateFiles<Result extends FilesOutcome>(
  paths: readonly string[],
  change: (files: Texts) => Result,
  { root = '.', timeout = 30_000 }: UpdateFilesOptions = {},
): Promise<Result> {
  const deadline = Date.now() + timeout;
  const targets = new Map(paths.map((path) => [path, realPath(resolve(root, path))]));
  for (;;) {
    const result = await withLocks([...targets.values()], deadline, (locks) => {
      const texts = new Map([...targets].map(([path, target]) => [path, readText(target)]));
      const outcome = change(Object.fromEntries(texts));
      if (outcome.ok === false) return outcome;
      const replacements = Object.entries(outcome.files).flatMap(([path, after]) => {
        const [target, before = null] = [targets.get(path), texts.get(path)];
        if (target === undefined) throw new RangeError(`The change wrote ${path}, which is not locked. List its path.`);
        return after === before ? [] : { path: target, before, after };
      });
      if (new Set(replacements.map(({ path }) => path)).size < replacements.length) {
        throw new RangeError('The change wrote one file under two paths. Write it under one.');
      }
      return replaceFiles(replacements, () => locks.every((lock) => lock.isHeld())) ? outcome : null;
    });
    if (result !== null) return result;
    if (Date.now() >= deadline) {
      const names = [...targets.values()];
      const message = `${names.join(', ')} was not changed: another program kept rewriting it. Stop that program, then try again.`;
      throw new FileError('file-busy', names[0] ?? '', message);
    }
    await pause();
  }
}
