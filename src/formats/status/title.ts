// A title cell may also hold the task's id at its start and its dependencies at its end.
import type { Slots } from '../../records/spec.ts';
import type { Reference, References } from './references.ts';

const MARKED_ID =
  /^(\*\*|`|\[)([A-Za-z#][\w.]{0,12}-?[\w.–-]{0,12}?\d[\w.]{0,4}?|\d[\d.]{0,7}?[a-z]?)[:.]?(\*\*|`|\](?!\())(?:[:.]| [—–-])?(?: +|$)/;
const PUNCTUATED_ID = /^()([A-Z#][\w-]{0,12}?\d[\d.]{0,5}?[a-z]?|\d[\d.]{0,7}?)()(?:[:.)]| [—–-]) +/;
const BARE_ID = /^()([A-Z]{1,8}[-_]\d{1,6}|T\d{1,6}|\d{1,3}(?:\.\d{1,3}){1,3})() +/;
const LINKED_ID = /^\[([A-Z]{1,8}[-_]\d{1,6}) [^\]]*\]\(/;
const SERIAL_ID = /^()(([A-Z]{1,8})[-_]?\d{1,6}(?:[-.][\dA-Z]{1,4}){0,3}[A-Za-z]?) +/;

export interface LeadingId {
  readonly id: string;
  /** All that stands before the title. */
  readonly prefix: string;
}

/** `**A1** Scaffold`, `M1: Setup` or `T-3 Deploy`. A name such as `S3 bucket` has none, unless the titles are serial. */
export function leadingId(cell: string, isSerial = false): LeadingId | null {
  const match =
    MARKED_ID.exec(cell) ?? PUNCTUATED_ID.exec(cell) ?? BARE_ID.exec(cell) ?? (isSerial ? SERIAL_ID.exec(cell) : null);
  if (match?.[2] !== undefined) return { id: match[2], prefix: match[0] };
  // A link stays whole, as the title.
  const id = LINKED_ID.exec(cell)?.[1];
  return id === undefined ? null : { id, prefix: '' };
}

/** Whether most titles start with ids of their own, of which some share their letters: `P1 Base`, `P2 Test`. */
export function areSerial(titles: readonly string[]): boolean {
  const starts = titles.flatMap((title) => SERIAL_ID.exec(title)?.slice(2).join(' ') ?? []);
  const series = new Set(starts.map((start) => start.split(' ')[1]));
  return starts.length * 2 > titles.length && new Set(starts).size === starts.length && series.size < starts.length;
}

/** The offset of the bracket that opens a final `(…)`, or -1. A link's target is no such bracket. */
export function finalBracket(text: string): number {
  if (text.charCodeAt(text.length - 1) !== 41 || text.charCodeAt(text.length - 2) === 92) return -1;
  const open = text.lastIndexOf('(');
  return open === 0 || text.charCodeAt(open - 1) === 32 ? open : -1;
}

/** Where dependencies stand in brackets, a title that ends in some of its own has the last one escaped. */
export function escapeTitle(title: string, looksLikeIds: (text: string) => boolean): string {
  const open = finalBracket(title);
  const needsEscape = title.endsWith('\\)') || (open !== -1 && looksLikeIds(title.slice(open + 1, -1)));
  return needsEscape ? `${title.slice(0, -1)}\\)` : title;
}

export function unescapeTitle(text: string): string {
  return text.endsWith('\\)') ? `${text.slice(0, -2)})` : text;
}

/** Whether the title cell of this task may end in its dependencies. A task known by its name alone has none. */
export function takesBrackets(slots: Pick<Slots, 'has'>, titleCell: string, isSerial: boolean): boolean {
  return !slots.has('dependsOn') && slots.has('title') && (slots.has('id') || leadingId(titleCell, isSerial) !== null);
}

/** The title, and the dependencies in the brackets that end it. */
export function splitTitle(text: string, references: References): { title: string; list: string; items: Reference[] } {
  const open = finalBracket(text);
  const list = open === -1 ? '' : text.slice(open + 1, -1);
  const items = open === -1 ? null : references.readBracketed(list);
  return items
    ? { title: unescapeTitle(text.slice(0, open).trimEnd()), list, items }
    : { title: unescapeTitle(text), list: '', items: [] };
}
