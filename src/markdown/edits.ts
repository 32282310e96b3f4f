import type { LineRange } from './blocks.ts';
import { type Lines, lineEnding, lineStart } from './lines.ts';

/** Replaces the input from `start` up to `end`, in UTF-16 offsets. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** In text order. Insertions at one offset keep their order, and come before a replacement that starts there. */
export function sortEdits(edits: readonly Edit[]): Edit[] {
  return edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

/**
 * Applies edits whose offsets all refer to `input`, in any order.
 * @throws RangeError if two edits overlap or one lies outside the input.
 */
export function applyEdits(input: string, edits: readonly Edit[]): string {
  const pieces: string[] = [];
  let done = 0;
  for (const { start, end, text } of sortEdits(edits)) {
    if (!(Number.isInteger(start) && Number.isInteger(end) && start >= done && end >= start && end <= input.length)) {
      throw new RangeError(
        `The edit from ${start} to ${end} overlaps another or lies outside the text (length ${input.length}). ` +
          'Apply the edits of one result to the text that it was made from.',
      );
    }
    pieces.push(input.slice(done, start), text);
    done = end;
  }
  pieces.push(input.slice(done));
  return pieces.join('');
}

/** Inserts whole lines above line `before`, with the line ending in use there. */
export function insertLines(lines: Lines, before: number, added: readonly string[]): Edit {
  const ending = lineEnding(lines, before - 1);
  const text = added.join(ending);
  const start = lineStart(lines, before);
  // Past the last line, the file had no final line ending and still has none.
  return { start, end: start, text: before < lines.starts.length ? text + ending : ending + text };
}

export function removeLines(lines: Lines, { first, last }: LineRange): Edit {
  return { start: lineStart(lines, first), end: lineStart(lines, last + 1), text: '' };
}

/** Adds blocks at the end of the text, after a blank line. */
export function appendLines(lines: Lines, added: readonly string[]): Edit {
  const last = lines.starts.length - 1;
  const before = lineStart(lines, last) === lines.source.length ? last : last + 1;
  const isSeparated = lines.source.slice(lineStart(lines, Math.max(before - 1, 0))).trim() === '';
  return insertLines(lines, before, isSeparated ? added : ['', ...added]);
}
