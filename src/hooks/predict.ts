// The text that a host's edit tool would leave.
import { applyEdits } from '../markdown/edits.ts';

/** A text, null for no file, or undefined where the result cannot be known beforehand. */
export type Prediction = string | null | undefined;

/** One file that a tool call writes. */
export interface FileEdit {
  /** As the host gave it: absolute, or relative to the event's `cwd`. */
  path: string;
  /** The file whose text `apply` takes, if the call moves it here. */
  from?: string;
  apply(before: string | null): Prediction;
}

export interface Replacement {
  search: string;
  replacement: string;
  everywhere: boolean;
}

export function foldEndings(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

/** Whether two texts differ at most in line endings and a BOM, which hosts treat in their own ways. */
export function sameText(a: Prediction, b: Prediction): boolean {
  const fold = (text: string): string => foldEndings(text).replace(/^\ufeff/, '');
  return typeof a === 'string' && typeof b === 'string' ? a === b || fold(a) === fold(b) : a === b;
}

function straighten(text: string): string {
  return text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

function offsetsOf(text: string, search: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(search); at !== -1; at = text.indexOf(search, at + search.length)) offsets.push(at);
  return offsets;
}

/** Maps rising offsets of the folded text back to the real one. */
function unfolder(text: string): (offset: number) => number {
  let skipped = 0;
  let next = text.indexOf('\r\n');
  return (offset) => {
    for (; next !== -1 && next < offset + skipped; next = text.indexOf('\r\n', next + 2)) skipped++;
    return offset + skipped;
  };
}

/** Matches with line endings folded, then with curly quotes folded too. Every other byte stays. */
export function replaceIn(before: Prediction, { search, replacement, everywhere }: Replacement): Prediction {
  if (before === undefined) return undefined;
  if (search === '') return before === null || before.trim() === '' ? replacement : undefined;
  if (before === null) return undefined;
  const [text, wanted] = [foldEndings(before), foldEndings(search)];
  const exact = offsetsOf(text, wanted);
  const offsets = exact.length > 0 ? exact : offsetsOf(straighten(text), straighten(wanted));
  if (offsets.length === 0 || (offsets.length > 1 && !everywhere)) return undefined;
  const written = foldEndings(replacement).replaceAll('\n', /\r?\n/.exec(before)?.[0] ?? '\n');
  const real = unfolder(before);
  return applyEdits(
    before,
    offsets.map((at) => ({ start: real(at), end: real(at + wanted.length), text: written })),
  );
}
