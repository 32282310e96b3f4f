// The latest write to a file that has been judged already. It keeps a hook from blaming that write on another agent.
import { basename, dirname, join } from 'node:path';
import { readNote, SIDECAR, sidecarIn, stampOf, writeNote } from './sidecar.ts';

export interface LastWrite {
  before: string | null;
  after: string | null;
}

function notePath(path: string): string {
  return join(dirname(path), SIDECAR, `${basename(path)}.last`);
}

/** Changes whenever a write is recorded. */
export function lastWriteStamp(path: string): string {
  return stampOf(notePath(path));
}

export function readLastWrite(path: string): LastWrite | null {
  return readNote(notePath(path));
}

export function recordWrite(path: string, { before, after }: LastWrite): void {
  try {
    sidecarIn(dirname(path));
    writeNote(notePath(path), { before, after });
  } catch {
    // The write itself has happened, and must not be reported as a failure.
  }
}
