// What a person has redacted must not live on in the copies that hooks and writers keep.
import { dirname, join } from 'node:path';
import { added } from '../workspace/added.ts';
import { forgetCopies } from './hook/session.ts';
import { foldersUp } from './root.ts';
import { notePath, readNote, removeNotes, SIDECAR, sidecarIn, writeNote } from './sidecar.ts';

const MARK = /\[redacted(?:\]| by )/i;

type Change = { before: string | null; after: string | null };

function markedLines(text: string | null): string[] {
  return text !== null && MARK.test(text) ? text.split(/\r?\n/).filter((line) => MARK.test(line)) : [];
}

/** Each mark, with the text before it on its line. */
function marksIn(text: string | null): { mark: string; lead: string }[] {
  return markedLines(text).flatMap((line) =>
    Array.from(line.matchAll(new RegExp(MARK, 'gi')), ({ 0: mark, index }) => ({
      mark,
      lead: tight(line.slice(0, index)),
    })),
  );
}

function tight(text: string): string {
  return text.replace(/\s+/g, '');
}

/** A mark is known by its own cell, so that it is not new when the rest of its row changes. */
function newMarks({ before, after }: Change): ReturnType<typeof marksIn> {
  return added(marksIn(before), marksIn(after), ({ lead }) => lead.slice(lead.lastIndexOf('|') + 1));
}

function gainsMark(change: Change): boolean {
  return newMarks(change).length > 0;
}

/** An agent may paste the bare mark into a new entry, which takes nothing away. */
export function isRedaction(change: Change): boolean {
  const marks = newMarks(change);
  const lines = (text: string | null): string[] => text?.split(/\r?\n/).map(tight) ?? [];
  const gone = marks.length > 0 ? added(lines(change.after), lines(change.before), String) : [];
  return marks.some(({ mark, lead }) => gone.some((line) => !mark.endsWith(']') || line.startsWith(lead)));
}

/** Deletes the latest writes that are kept beside these files. */
export function forgetLastWrites(paths: readonly string[]): void {
  for (const folder of new Set(paths.map(dirname))) removeNotes(join(folder, SIDECAR), /\.last$/);
}

/**
 * Deletes the copies if a file shows a mark that has not been seen before. The marks that were seen are noted,
 * since an editor tells nobody. All copies go, because the text may have been in another file, as before a rotation.
 */
export function heedRedactions(path: string, text: string | null): void {
  if (!MARK.test(text ?? '') || !gainsMark({ before: readNote(notePath(path, 'redacted')), after: text })) return;
  sidecarIn(dirname(path));
  forgetLastWrites([path]);
  for (const folder of foldersUp(dirname(path))) forgetCopies(folder);
  noteMarks(path, text);
}

/** The same for a write whose earlier text is known. That text may hold an editor's redaction. */
export function heedWrite(path: string, change: Change): { redacts: boolean } {
  heedRedactions(path, change.before);
  const redacts = isRedaction(change);
  if (redacts) heedRedactions(path, change.after);
  else if (gainsMark(change)) noteMarks(path, change.after);
  return { redacts };
}

function noteMarks(path: string, text: string | null): void {
  writeNote(notePath(path, 'redacted'), markedLines(text).join('\n'));
}
