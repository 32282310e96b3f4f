import { lineAt } from '../markdown/lines.ts';
import type { Page } from './page.ts';
import { foldMark, type Lexicon, MARK } from './vocabulary.ts';

/** What a file says its emoji mean. */
export interface Legend {
  /** Null for a mark that the file gives two meanings. */
  readonly values: ReadonlyMap<string, string | null>;
  /** The first mark for each value, as written. */
  readonly marks: ReadonlyMap<string, string>;
}

const MARKS = new RegExp(MARK.source, 'gu');
const BETWEEN_ITEMS = /[·•,;、，|/]/;
const LABEL = /^[^:：]{0,40}[:：]/;

/**
 * Finds pairs of a mark and a known word, in either order, with nothing else around them: on a line such as
 * `Legend: ⚪ todo · 🟢 done`, or one pair to a list item or table row.
 */
export function readLegend(page: Page, lexicon: Lexicon): Legend {
  const values = new Map<string, string | null>();
  const marks = new Map<string, string>();
  let previous = -1;
  for (const { index } of page.source.matchAll(MARKS)) {
    const line = lineAt(page.lines, index);
    if (line === previous) continue;
    previous = line;
    const kind = page.kindOf(line);
    if (kind === 'heading' || kind === 'frontMatter') continue;
    for (const [mark, value] of pairsIn(page.text(line).slice(0, 400), kind === 'table', lexicon)) {
      const known = values.get(foldMark(mark));
      values.set(foldMark(mark), known === undefined || known === value ? value : null);
      if (!marks.has(value)) marks.set(value, mark);
    }
  }
  return { values, marks };
}

const LIST_OF_STATUSES = /^[#>*_ -]*(?:(?:task )?status(?:es)?|states|legend)(?: legend| key| values)?[*_]*(?::|$)/gim;
const FEWEST_LISTED = 3;

/** The word for a value, as written, in a list such as `Statuses: Ready · In progress · Done`. */
export function listedWord({ source }: Page, lexicon: Lexicon, value: string): string | undefined {
  for (const { index, 0: label } of source.slice(0, 10_000).matchAll(LIST_OF_STATUSES)) {
    const rest = source.slice(index + label.length, index + 600).trimStart();
    const items = (rest.split(/\n\s*\n|^[#|]/m, 1)[0] ?? '').split('\n').flatMap((line) => line.split(BETWEEN_ITEMS));
    const words = items
      .map((item) => lexicon.spellingOf(item.trim()))
      .filter((item) => item.value !== null && !/^ \w/.test(item.note));
    if (new Set(words.map((item) => item.value)).size >= FEWEST_LISTED)
      return words.find((item) => item.value === value)?.word;
  }
  return undefined;
}

/** The word for a value that the file's own instructions give in backticks, as in "Status: `todo` or `done`". */
export function statedWord(page: Page, lexicon: Lexicon, value: string): string | undefined {
  for (const { index, 1: text = '' } of page.source.slice(0, 100_000).matchAll(/`([\p{L}_ -]{2,24})`/gu)) {
    const spelling = lexicon.spellingOf(text);
    if (spelling.value !== value || spelling.note !== '') continue;
    // A word in a task's own row may be any name from the code.
    if (!/^\|.*\|.*`/.test(page.source.slice(page.source.lastIndexOf('\n', index) + 1, index + 1)))
      return text.toLowerCase();
  }
  return undefined;
}

function pairsIn(line: string, isRow: boolean, lexicon: Lexicon): [mark: string, value: string][] {
  const found = line.match(MARKS) ?? [];
  const pieces = line.split(MARKS);
  const wordAtStart = (text = ''): string | null => lexicon.spellingOf(text.trim()).value;
  const lastItem = (text = ''): string => text.replace(LABEL, '').split(BETWEEN_ITEMS).findLast(hasWord) ?? '';
  const opening = pieces[0] ?? '';
  // One mark is a legend only if the line starts with it or its word: `Build: 🟢 passing` is a status.
  if (found.length === 1 || isRow) {
    const [mark] = found;
    // Any checklist has these two boxes, and an item with another may start with any word.
    if (mark === undefined || /^\[[ x]\]$/i.test(mark)) return [];
    const after = mark.startsWith('[') ? onlyWord(pieces[1] ?? '', lexicon) : wordAtStart(pieces[1]);
    const value = hasWord(opening) ? onlyWord(opening, lexicon) : after;
    return value === null ? [] : [[mark, value]];
  }
  const wordsLead = onlyWord(lastItem(opening), lexicon) !== null;
  return found.flatMap((mark, index) => {
    const value = wordAtStart(wordsLead ? lastItem(pieces[index]) : pieces[index + 1]);
    return value === null ? [] : [[mark, value]];
  });
}

function hasWord(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}

function onlyWord(text: string, lexicon: Lexicon): string | null {
  const { value, note } = lexicon.spellingOf(text.trim());
  return hasWord(note) ? null : value;
}
