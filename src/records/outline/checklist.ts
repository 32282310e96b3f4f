// The `checklist` shape: `- [ ] text` at any depth, as `text`, `checked` and `section`.

import { type Edit, insertLines } from '../../markdown/edits.ts';
import { decodeBlock, decodeLine, encodeLine } from '../../markdown/escape.ts';
import { lineEnd, lineStart } from '../../markdown/lines.ts';
import type { Codec } from '../codec.ts';
import { labelOf } from '../field-lines.ts';
import { lazy, oncePer } from '../lazy.ts';
import type { Model } from '../model.ts';
import type { Page } from '../page.ts';
import type { Holder, Insertion, Texts } from '../shape.ts';
import { type LineSpot, LinesHolder } from './lines-holder.ts';
import { type Part, partsFor, partsOf } from './parts.ts';

interface Item extends LineSpot {
  /** What stands before the box. */
  readonly prefix: string;
  readonly mark: string;
  /** The offset of the text. */
  readonly start: number;
  /** The last line of its list. */
  readonly blockEnd: number;
}

/** Where and how a new item follows another. */
interface Opening {
  readonly before: number;
  readonly prefix: string;
  readonly gap: readonly string[];
}

// `~`, `/`, `-` and the like mark work that is begun or dropped. It is not done.
const ITEM = /([ \t>]*(?:[-+*]|\d{1,9}[.)])[ \t]{1,4})\[([ xX✓✔~/>!?-])\][ \t]+(?=\S)/y;
const LIST_MARKER = /^(?:[-+*]|\d{1,9}[.)])(?:[ \t]|$)/;
const DONE = 'xX✓✔';

export const boxCodec: Codec<boolean> = { read: (text) => text === 'yes', write: (value) => (value ? 'yes' : 'no') };

/** The items of each part. */
export const itemsOf: (page: Page) => ReadonlyMap<Part, readonly Item[]> = oncePer(
  (page) => new Map(partsOf(page).map((part) => [part, findItems(page, part)])),
);

export function readChecklist(page: Page, model: Model): Holder[] {
  const byPart = itemsOf(page);
  const items: Item[] = [];
  for (const part of partsFor(page, model)) for (const item of byPart.get(part) ?? []) items.push(item);
  return [new ChecklistHolder(page, model).read(items)];
}

function findItems(page: Page, part: Part): Item[] {
  const items: Item[] = [];
  for (const { type, first, last } of part.blocks) {
    if (type !== 'list' && type !== 'blockquote') continue;
    for (let line = first; line <= last; line++) {
      const item = itemAt(page, part, line, last);
      if (item) items.push(item);
    }
  }
  return items;
}

function itemAt(page: Page, part: Part, first: number, blockEnd: number): Item | null {
  ITEM.lastIndex = lineStart(page.lines, first);
  const match = ITEM.exec(page.source);
  if (match === null || page.kindOf(first) !== undefined) return null;
  const start = ITEM.lastIndex;
  let last = first;
  while (last < blockEnd && isWrapped(page, last + 1)) last++;
  return { first, last, part, prefix: match[1] as string, mark: match[2] as string, start, blockEnd };
}

/** Whether the line goes on with the text above it. */
function isWrapped(page: Page, line: number): boolean {
  const start = page.source[lineStart(page.lines, line)];
  if ((start !== ' ' && start !== '\t') || page.kindOf(line) !== undefined) return false;
  const text = page.text(line).trim();
  return text !== '' && !text.startsWith('>') && !LIST_MARKER.test(text) && !startsField(text);
}

/** Whether an indented line is a field, and not prose that holds a colon. */
export function startsField(text: string): boolean {
  return /[:：]\S{0,2}\s/.test(text) && /^[^\p{Ll}]/u.test(labelOf(text) ?? '');
}

function printItem(prefix: string, mark: string, text: string): string {
  return `${prefix}[${mark}] ${encodeLine(text)}`;
}

/** The text of a section that holds just this open item. */
export function checklistText(text: string): string {
  return decodeBlock(printItem('- ', ' ', text));
}

function indentOf(text: string): number {
  return text.search(/[^ \t>]|$/);
}

class ChecklistHolder extends LinesHolder<Item> {
  readonly #order = lazy(() => new Map(this.spots.map((item, index) => [item, index])));
  readonly #openings = new Map<Item, Opening>();
  readonly #doneMark = lazy(() => this.spots.find(({ mark }) => DONE.includes(mark))?.mark ?? 'x');

  protected textAt(item: Item, slot: string): string | undefined {
    if (slot === 'checked') return DONE.includes(item.mark) ? 'yes' : 'no';
    if (slot === 'section') return item.part.title || undefined;
    if (slot !== 'text') return undefined;
    const written = this.page.source.slice(item.start, lineEnd(this.page.lines, item.last)).trimEnd();
    if (item.last === item.first) return decodeLine(written);
    const lines = written.split(/\r\n?|\n/);
    return decodeLine(lines.map((line) => line.trim()).join(' '));
  }

  protected rewriteAt(item: Item, texts: Texts): Edit[] {
    const { lines } = this.page;
    const edits: Edit[] = [];
    const box = lineStart(lines, item.first) + item.prefix.length + 1;
    const text = texts.get('text');
    if (texts.has('checked')) edits.push({ start: box, end: box + 1, text: this.#markFor(texts) });
    if (text !== undefined) edits.push({ start: item.start, end: lineEnd(lines, item.last), text: encodeLine(text) });
    return edits;
  }

  protected insertBeside(item: Item, { texts, side }: Insertion): Edit {
    const { before, prefix, gap } =
      side === 'before' ? { before: item.first, prefix: item.prefix, gap: [] } : this.#after(item);
    return insertLines(this.page.lines, before, [
      ...gap,
      printItem(prefix, this.#markFor(texts), texts.get('text') ?? ''),
    ]);
  }

  #after(item: Item): Opening {
    const opening = this.#openings.get(item) ?? this.#findOpening(item);
    this.#openings.set(item, opening);
    return opening;
  }

  #findOpening(item: Item): Opening {
    const index = this.#order().get(item) ?? 0;
    const next = this.spots[index + 1];
    const isLast = next?.part !== item.part;
    if (next && !isLast && next.first <= this.#endOf(item)) return { before: next.first, prefix: next.prefix, gap: [] };
    const sibling = isLast ? this.#outermost(index) : item;
    const prefix = sibling.prefix.replace(/\d+/, (number) => String(Number(number) + 1));
    const isLoose = this.spots[index - 1]?.last === item.first - 2 && this.page.isBlankLine(item.first - 1);
    return { before: this.#endOf(sibling) + 1, prefix, gap: isLoose ? [''] : [] };
  }

  protected printFirst(texts: Texts): string {
    const bullet = /^[-+*] $/.exec(this.spots[0]?.prefix ?? '')?.[0] ?? '- ';
    return printItem(bullet, this.#markFor(texts), texts.get('text') ?? '');
  }

  protected home(): Part {
    return partsOf(this.page).at(-1) as Part;
  }

  #markFor(texts: Texts): string {
    if (texts.get('checked') !== 'yes') return ' ';
    return this.#doneMark();
  }

  /** The last line of all that stands under an item. */
  #endOf(item: Item): number {
    const { page } = this;
    const indent = indentOf(item.prefix);
    const limit = item.blockEnd;
    let end = item.last;
    for (let line = end + 1; line <= limit; line++) {
      const text = page.text(line);
      const own = indentOf(text);
      if (own === text.length) continue;
      if (own <= indent && (line > end + 1 || LIST_MARKER.test(text.slice(own)))) break;
      end = line;
    }
    return end;
  }

  /** The item that holds this one, so that a new item is not taken for one of its steps. */
  #outermost(index: number): Item {
    const item = this.spots[index] as Item;
    let outer = item;
    for (let at = index - 1; this.spots[at]?.part === item.part && indentOf(outer.prefix) > 0; at--) {
      const above = this.spots[at] as Item;
      if (indentOf(above.prefix) < indentOf(outer.prefix) && this.#endOf(above) >= item.first) outer = above;
    }
    return outer;
  }
}
