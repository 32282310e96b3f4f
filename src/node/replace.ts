// Atomic replacement of files whose locks are held.
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { isTooLarge } from '../markdown/limits.ts';
import { FileError, writeFailure } from './errors.ts';
import { recordWrite } from './last-write.ts';
import { readText } from './read.ts';
import { notePath } from './sidecar.ts';

export interface Replacement {
  path: string;
  /** Null stands for no file. */
  before: string | null;
  after: string | null;
}

/** One name per file, so that killed writers leave no growing heap. */
function stagedPath(path: string): string {
  return notePath(path, 'new');
}

/** A text that would not read back is not written. */
function checkWritable(path: string, text: string): void {
  if (isTooLarge(text)) {
    throw new FileError('too-large', path, `${path} would be larger than 8 MiB. Move its older part to another file.`);
  }
  if (Buffer.from(text).toString() !== text) {
    throw new FileError('not-utf8', path, `The text for ${path} holds half of a character. Cut it between characters.`);
  }
}

function stage({ path, after }: Replacement): void {
  const old = statSync(path, { throwIfNoEntry: false });
  // A rename asks only the folder, and would replace a file that was made read-only.
  if (old) accessSync(path, constants.W_OK);
  if (after === null) return;
  checkWritable(path, after);
  rmSync(stagedPath(path), { force: true });
  const descriptor = openSync(stagedPath(path), 'wx', old?.mode);
  try {
    // Only root can give a file away, and a file that became root's would shut its owner out.
    if (old && process.getuid?.() === 0) fchownSync(descriptor, old.uid, old.gid);
    if (old) fchmodSync(descriptor, old.mode);
    writeFileSync(descriptor, after);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function commit({ path, after }: Replacement): void {
  if (after === null) rmSync(path);
  else renameSync(stagedPath(path), path);
}

/** Makes a rename last through a power cut, before the next one depends on it. Windows cannot open a folder. */
function syncFolder({ path }: Replacement): void {
  if (process.platform === 'win32') return;
  const descriptor = openSync(dirname(path), 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function losesLines({ before, after }: Replacement): boolean {
  const kept = new Set(after?.split(/\r?\n/));
  return before?.split(/\r?\n/).some((line) => line !== '' && !kept.has(line)) ?? false;
}

/** Files that only gain come first. Text that moves between two files is then in both after a crash, never in neither. */
function inSafeOrder(replacements: readonly Replacement[]): readonly Replacement[] {
  if (replacements.length < 2) return replacements;
  const losing = new Set(replacements.filter(losesLines));
  return [...replacements.filter((one) => !losing.has(one)), ...losing];
}

/**
 * Writes every new text in full before any file is replaced, so a full disk changes nothing.
 * Returns false, with nothing changed, if a lock is gone or an editor has saved one of the files meanwhile.
 */
export function replaceFiles(replacements: readonly Replacement[], isLocked: () => boolean): boolean {
  const ordered = inSafeOrder(replacements);
  const done: string[] = [];
  let current = '';
  try {
    if (!isLocked()) return false;
    for (const replacement of ordered) {
      current = replacement.path;
      stage(replacement);
    }
    if (!isLocked() || ordered.some(({ path, before }) => readText(path) !== before)) return false;
    for (const replacement of ordered) {
      current = replacement.path;
      commit(replacement);
      done.push(current);
      recordWrite(current, replacement);
      if (done.length < ordered.length) syncFolder(replacement);
    }
    return true;
  } catch (error) {
    const failure = writeFailure(current, error);
    if (done.length === 0) throw failure;
    throw new FileError(failure.code, current, `Only ${done.join(', ')} was written. ${failure.message}`, error);
  } finally {
    const isOursToClear = done.length < ordered.length && isLocked();
    if (isOursToClear) for (const { path } of ordered) rmSync(stagedPath(path), { force: true });
  }
}
