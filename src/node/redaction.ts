// What a person has redacted must not live on in the copies that hooks and writers keep.
import { dirname } from 'node:path';
import { added } from '../workspace/added.ts';
import { forgetCopies } from './hook/session.ts';
import { foldersUp } from './root.ts';
import { notePath, readNote, removeNotes, sidecarIn, writeNote } from './sidecar.ts';

const MARK = '[redacted by ';

function markedLines(text: string | null): string[] {
  return text?.includes(MARK) ? text.split(/\r?\n/).filter((line) => line.includes(MARK)) : [];
}

export function isRedaction({ before, after }: { before: string | null; after: string | null }): boolean {
  return added(markedLines(before), markedLines(after), String).length > 0;
}

/**
 * Deletes the copies if a file shows a redaction that has not been seen before. The marks that were seen are noted,
 * since an editor tells nobody. All copies go, because the text may have been in another file, as before a rotation.
 */
export function heedRedactions(path: string, text: string | null): void {
  const marked = markedLines(text).join('\n');
  const note = notePath(path, 'redacted');
  if (marked === '' || !isRedaction({ before: readNote(note), after: marked })) return;
  removeNotes(sidecarIn(dirname(path)), /\.last$/);
  for (const folder of foldersUp(dirname(path))) forgetCopies(folder);
  writeNote(note, marked);
}
