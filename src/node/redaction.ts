// What a person has redacted must not live on in the copies that hooks and writers keep.
import { dirname } from 'node:path';
import { added } from '../workspace/added.ts';
import { forgetCopies } from './hook/session.ts';
import { foldersUp } from './root.ts';
import { notePath, readNote, removeNotes, sidecarIn, writeNote } from './sidecar.ts';

const MARK = /\[redacted(?:\]| by )/i;

type Change = { before: string | null; after: string | null };

function markedLines(text: string | null): string[] {
  return text !== null && MARK.test(text) ? text.split(/\r?\n/).filter((line) => MARK.test(line)) : [];
}

function gainsMark({ before, after }: Change): boolean {
  return added(markedLines(before), markedLines(after), String).length > 0;
}

/** An agent may write the mark in a new entry, which takes nothing away. */
export function isRedaction(change: Change): boolean {
  const lines = (text: string | null): string[] => text?.split(/\r?\n/) ?? [];
  return gainsMark(change) && added(lines(change.after), lines(change.before), String).length > 0;
}

/**
 * Deletes the copies if a file shows a mark that has not been seen before. The marks that were seen are noted,
 * since an editor tells nobody. All copies go, because the text may have been in another file, as before a rotation.
 */
export function heedRedactions(path: string, text: string | null): void {
  if (!MARK.test(text ?? '') || !gainsMark({ before: readNote(notePath(path, 'redacted')), after: text })) return;
  removeNotes(sidecarIn(dirname(path)), /\.last$/);
  for (const folder of foldersUp(dirname(path))) forgetCopies(folder);
  noteMarks(path, text);
}

/** The same for a write whose earlier text is known. That text may hold an editor's redaction. */
export function heedWrite(path: string, change: Change): void {
  heedRedactions(path, change.before);
  if (isRedaction(change)) heedRedactions(path, change.after);
  else if (gainsMark(change)) noteMarks(path, change.after);
}

function noteMarks(path: string, text: string | null): void {
  writeNote(notePath(path, 'redacted'), markedLines(text).join('\n'));
}
