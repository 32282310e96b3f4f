// Records that are one item each, in the sections kept for them. The format says how an item's text splits into fields.
import type { Block, LineRange } from '../../markdown/blocks.ts';
import { type Edit, insertLines, removeLines } from '../../markdown/edits.ts';
import { decodeLine, encodeLine, opensBlock } from '../../markdown/escape.ts';
import { lineEnd, lineStart } from '../../markdown/lines.ts';
import { itemStart } from '../entries/find.ts';
import type { Model } from '../model.ts';
import type { Page } from '../page.ts';
import type { AnyRecord, Holder, Insertion, Texts } from '../shape.ts';
import { readCells } from '../table/columns.ts';
import { insertBlock } from './body.ts';
import { OutlineHolder } from './holder.ts';
import { type Part, partsOf } from './parts.ts';

type Slots = Readonly<Record<string, string | undefined>>;

/** `other` is a table's row or a subheading. */
export type ItemKind = 'item' | 'prose' | 'code' | 'other';

export interface ItemsSpec {
  /** The group that a heading opens, given the one that it stands in. Null is a place with no such items. */
  groupOf(title: string, within: string | null): string | null;
  /** The same for a line that introduces a list. Unless set, such a line changes nothing. */
  groupAfter?(line: string, within: string): string;
  /** Whether each line of a paragraph may be an item, or each paragraph and subheading of a section with no list. */
  prose: 'lines' | 'paragraphs';
  /** Null for a text that is no record. */
  read(text: string, group: string, kind: ItemKind): Slots | null;
  /** Whether the lines of a fence are offered too. */
  readsCode?: boolean;
  print(slots: Slots): string;
  /** The group of a new record, the lines that open it where the file lacks it, and its first item's marker. */
  home(slots: Slots): { group: string; opening: readonly string[]; marker: '- ' | '1. ' | '' };
}

interface Item extends LineRange {
  readonly kind: ItemKind;
  /** The offset of its text. */
  readonly start: number;
  readonly group: string;
  readonly slots: Slots;
}

const INTRODUCES = /^(?:[^\s|].{0,200}:[*_]{0,2}|\*\*[^*]{1,40}\*\*)\s*$/;

export function readItems(spec: ItemsSpec): (page: Page, model: Model) => Holder[] {
  return (page, model) => [new ItemsHolder(page, model, spec)];
}

function textBetween(page: Page, start: number, last: number): string {
  const lines = page.source.slice(start, lineEnd(page.lines, last)).split(/\r\n?|\n/);
  return lines.map((line) => line.trim()).join('\n');
}

/** Walks the file once, and knows at each line which group it is in. */
class Finder {
  readonly items: Item[] = [];
  /** The last line of each group. */
  readonly ends = new Map<string, number>();
  readonly #page: Page;
  readonly #spec: ItemsSpec;
  #group = '';

  constructor(page: Page, spec: ItemsSpec) {
    this.#page = page;
    this.#spec = spec;
    const open: { depth: number; group: string | null }[] = [];
    for (const part of partsOf(page)) {
      while (open.length > 0 && (open.at(-1)?.depth ?? 0) >= part.depth) open.pop();
      const within = open.at(-1)?.group ?? null;
      const group = spec.groupOf(part.title, within);
      open.push({ depth: part.depth, group });
      if (group !== null) this.#readPart(part, group, group === within);
    }
  }

  #readPart(part: Part, group: string, isSubsection: boolean): void {
    this.#group = group;
    if (part.heading) this.ends.set(group, part.heading.last);
    if (isSubsection && part.heading && this.#spec.prose === 'paragraphs') {
      const count = this.items.length;
      this.#add('other', { first: part.first, last: part.body?.last ?? part.last }, part.heading.textStart, part.title);
      if (this.items.length > count) return;
    }
    const hasItems = part.blocks.some(({ type }) => type === 'list' || type === 'table');
    for (const block of part.blocks) {
      this.#readBlock(block, hasItems);
      if (block.type !== 'thematicBreak') this.ends.set(this.#group, block.last);
    }
  }

  #readBlock(block: Block, hasItems: boolean): void {
    const page = this.#page;
    if (block.type === 'list') {
      for (const { first, last } of block.items) {
        // A line straight under a list is part of its last item, even one that introduces the next list.
        const introduces = last > first && INTRODUCES.test(page.text(last));
        this.#add('item', { first, last: introduces ? last - 1 : last }, itemStart(page, first));
        if (introduces) this.#introduce(last);
      }
    } else if (block.type === 'table') {
      for (let line = block.first + 2; line <= block.last; line++) {
        const [name = '', ...rest] = readCells(page, line).filter(Boolean);
        const text = rest.length === 0 ? name : `${name}: ${rest.join(' — ')}`;
        this.#add('other', { first: line, last: line }, lineStart(page.lines, line), text);
      }
    } else if (block.type === 'code' && this.#spec.readsCode) {
      for (let line = block.first; line <= block.last; line++)
        this.#add('code', { first: line, last: line }, lineStart(page.lines, line));
    } else if (block.type !== 'paragraph' && block.type !== 'blockquote') return;
    else if (this.#spec.prose === 'lines') {
      for (let line = block.first; line <= block.last; line++) {
        if (!this.#add('prose', { first: line, last: line }, lineStart(page.lines, line))) this.#introduce(line);
      }
    } else if (hasItems) this.#introduce(block.last);
    else this.#add('prose', block, lineStart(page.lines, block.first));
  }

  #introduce(line: number): void {
    const text = this.#page.text(line);
    if (INTRODUCES.test(text)) this.#group = this.#spec.groupAfter?.(text, this.#group) ?? this.#group;
  }

  #add(kind: Item['kind'], { first, last }: LineRange, start: number, text?: string): boolean {
    const slots = this.#spec.read(text ?? decodeLine(textBetween(this.#page, start, last)), this.#group, kind);
    if (slots) this.items.push({ kind, first, last, start, group: this.#group, slots });
    return slots !== null;
  }
}

class ItemsHolder extends OutlineHolder<Item> {
  readonly #spec: ItemsSpec;
  readonly #ends: ReadonlyMap<string, number>;
  readonly #lastOf: ReadonlyMap<string, Item>;
  /** How many items this write has put above each line, and in which group the latest is. */
  readonly #added = new Map<number, { count: number; group: string }>();

  constructor(page: Page, model: Model, spec: ItemsSpec) {
    super(page, model);
    const { items, ends } = new Finder(page, spec);
    this.#spec = spec;
    this.#ends = ends;
    this.#lastOf = new Map(items.map((item) => [item.group, item]));
    this.read(items);
  }

  protected textAt({ slots }: Item, slot: string): string | undefined {
    return slots[slot];
  }

  /** A value is replaced where it stands if that reads back. Otherwise the item is printed anew. */
  rewrite(record: AnyRecord, texts: Texts): Edit[] {
    const item = this.spotOf(record);
    const wanted = { ...item.slots, ...Object.fromEntries(texts) };
    const end = lineEnd(this.page.lines, item.last);
    let text = this.page.source.slice(item.start, end);
    for (const [slot, value] of texts)
      text = text.replace(encodeLine(item.slots[slot] || '\0'), () => encodeLine(value));
    const read = item.kind === 'other' ? null : this.#spec.read(decodeLine(text), item.group, item.kind);
    const isRight =
      item.kind === 'other' || Object.entries(wanted).every(([slot, value = '']) => (read?.[slot] ?? '') === value);
    return [{ start: item.start, end, text: isRight ? text : this.#print(wanted) }];
  }

  insert({ texts, beside, side }: Insertion): Edit {
    const { page } = this;
    const slots = Object.fromEntries(texts);
    const { group, opening, marker } = this.#spec.home(slots);
    const given = beside ? this.spotOf(beside) : undefined;
    const near = given?.group === group ? given : this.#lastOf.get(group);
    const isAbove = near === given && side === 'before';
    const end = near?.last ?? this.#ends.get(group);
    const before = near && isAbove ? near.first : (end ?? (partsOf(page).at(-1) as Part).last) + 1;
    const earlier = this.#added.get(before);
    const count = earlier?.group === group ? earlier.count : 0;
    this.#added.set(before, { count: count + 1, group });

    const isList = near?.kind === 'item';
    const own = isList ? page.source.slice(lineStart(page.lines, near.first), near.start) : marker;
    const step = count + Number(isList && !isAbove);
    const line = own.replace(/\d+/, (number) => String(Number(number) + step)) + this.#print(slots);
    if (count > 0 || isList || (near?.kind === 'prose' && marker === ''))
      return insertLines(page.lines, before, [line]);
    return insertBlock(page, before, end === undefined ? [...opening, '', line] : [line]);
  }

  remove(record: AnyRecord): Edit {
    return removeLines(this.page.lines, this.spotOf(record));
  }

  finish(): Edit[] {
    this.#added.clear();
    return [];
  }

  #print(slots: Slots): string {
    const text = this.#spec.print(slots);
    // A stamp in brackets, bold and code start no block.
    return encodeLine(text, opensBlock(text) && !/^(?:\[\d[\w:.+ -]*\] |\*\*\S|`[^`])/.test(text));
  }
}
