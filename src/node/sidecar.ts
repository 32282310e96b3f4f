// Locks, half-written files and what hooks remember live in a hidden folder that git ignores by itself.
// It stands beside the files, not in a temporary folder, so that sandboxes and containers that share them share it too.
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { SIDECAR } from '../hooks/sidecar.ts';

export { SIDECAR };

/** Makes the sidecar of a folder if need be, and returns its path. */
export function sidecarIn(folder: string): string {
  const sidecar = join(folder, SIDECAR);
  const ignore = join(sidecar, '.gitignore');
  if (existsSync(ignore) && statSync(ignore).size > 0) return sidecar;
  // Whoever may write in the folder must be able to take its locks.
  if (mkdirSync(sidecar, { recursive: true }) !== undefined) chmodSync(sidecar, statSync(folder).mode);
  writeFileSync(ignore, '*\n');
  return sidecar;
}

/** The place of something that is kept for a file, such as its `lock`. */
export function notePath(path: string, kind: string): string {
  return join(dirname(path), SIDECAR, `${basename(path)}.${kind}`);
}

export function notesIn(folder: string, names = /^/): string[] {
  const all = existsSync(folder) ? readdirSync(folder) : [];
  return all.filter((name) => names.test(name)).map((name) => join(folder, name));
}

export function removeNotes(folder: string, names?: RegExp): void {
  for (const path of notesIn(folder, names)) rmSync(path, { force: true });
}

/** A value that was written with `writeNote`, or null. Notes only help, so a damaged one counts as missing. */
export function readNote<Value>(path: string): Value | null {
  try {
    return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : null;
  } catch {
    return null;
  }
}

/** Hooks run side by side, so a note appears whole or not at all. */
export function writeNote(path: string, value: unknown): void {
  const draft = `${path}.${process.pid}`;
  try {
    writeFileSync(draft, JSON.stringify(value));
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

/** Differs between any two versions of a note. */
export function stampOf(path: string): string {
  const stats = existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  return stats ? `${stats.ino} ${stats.mtimeMs} ${stats.size}` : '';
}
