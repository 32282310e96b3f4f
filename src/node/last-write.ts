// The latest write to a file that has been judged already. It keeps a hook from blaming that write on another agent.
import { dirname } from 'node:path';
import { heedWrite } from './redaction.ts';
import { notePath, readNote, sidecarIn, stampOf, writeNote } from './sidecar.ts';

export interface LastWrite {
  before: string | null;
  after: string | null;
}

/** Changes whenever a write is recorded. */
export function lastWriteStamp(path: string): string {
  return stampOf(notePath(path, 'last'));
}

export function readLastWrite(path: string): LastWrite | null {
  return readNote(notePath(path, 'last'));
}

export function recordWrite(path: string, { before, after }: LastWrite): void {
  try {
    sidecarIn(dirname(path));
    const { redacts } = heedWrite(path, { before, after });
    writeNote(notePath(path, 'last'), { before: redacts ? null : before, after });
  } catch {
    // The write itself has happened, and must not be reported as a failure.
  }
}
