// Decides which headings, list items and bare lines are entries, and how far each one reaches.
import type { Block, Heading, List } from '../../markdown/blocks.ts';
import { lineAt, lineEnd, lineStart } from '../../markdown/lines.ts';
import { excerpt } from '../diagnostic.ts';
import { type FieldLine, readFieldLines } from '../field-lines.ts';
import type { Group } from '../filing.ts';
import { lazy } from '../lazy.ts';
import { fieldLabelled, type Model } from '../model.ts';
import { isBlank } from '../names.ts';
import { lastAboveFooter, mayHaveFooter } from '../outline/footer.ts';
import type { Page } from '../page.ts';
import type { Scope } from '../scope.ts';
import { takeDays } from './days.ts';
import { type Head, readHead, startsWithId } from './head.ts';
import type { Part } from './keyed/parts.ts';

export interface Spot {
  readonly shape: 'bullets' | 'headings' | 'lines';
  readonly first: number;
  last: number;
  /** The first line of its body. */
  readonly body: number;
  /** The offsets of its first line's text, without a list marker or heading marks. */
  readonly start: number;
  readonly end: number;
  readonly depth: number;
  readonly head: Head;
  /** Set for a keyed entry, in place of `head`. */
  readonly parts?: readonly Part[];
  /** A keyed entry's field lines, where finding it has read them already. */
  fields?: Map<number, FieldLine> | undefined;
  /** What the heading above a keyed entry says of it. */
  readonly group?: Group | undefined;
  /** The heading that gives this entry its date. */
  readonly day?: Spot;
}

const MARKER = /[ \t]*(?:[-+*]|\d{1,9}[.)])[ \t]*/y;
const TAG = /^\[[\p{L} ]{2,24}\] \S|^\[redacted by [^\]]+\]$/u;
export const PLACEHOLDER = /^(?:[*_]*[(（][^()（）]*[)）][*_]*$|[*[]*YYYY-MM-DD)/;

export function findEntries(page: Page, model: Model, scope: Scope): Spot[] {
  const headings = model.shapes.includes('headings') ? findHeadings(page, model, scope.blocks) : new Map<Block, Spot>();
  const itemsOf = (block: Block): Spot[] =>
    block.type === 'list' && model.shapes.includes('bullets') ? itemSpots(page, model, block) : [];
  const days = takeDays(scope.blocks, headings, itemsOf);
  const spots: Spot[] = [];
  const undated: Spot[][] = [];
  let open: Spot | undefined;
  let [hasLines, hasItems] = [false, false];
  const addLines = (block: Block, onlyMarked: boolean): void => {
    for (let line = block.first; line <= block.last && model.shapes.includes('lines'); line++) {
      const spot = lineSpot(page, model, line, block.last, onlyMarked, scope.isKept(block));
      if (spot === null) continue;
      spots.push(spot);
      hasLines = true;
    }
  };
  for (const block of scope.blocks) {
    if (open && block.first > open.last) open = undefined;
    const heading = headings.get(block);
    if (heading) {
      spots.push(heading);
      open = heading;
    } else if (days.has(block)) {
      for (const item of days.get(block) ?? []) spots.push(item);
    } else if (open) {
      // Only a log that has dated items or bare entries of its own also has them between its headings.
      for (const item of hasItems ? itemsOf(block) : [])
        if (item.head.stamp === 'leads' && item.head.date) spots.push(item);
      if (hasLines && (block.type === 'paragraph' || block.type === 'list')) addLines(block, true);
      page.taken.add(block);
    } else if (block.type === 'paragraph' || block.type === 'definition') {
      const above = spots.at(-1);
      addLines(block, false);
      // A date on a line of its own heads the paragraphs under it.
      const isBareDate = above?.shape === 'lines' && above.head.title === '' && above.head.author === undefined;
      if (isBareDate && above === spots.at(-1) && isOnlyBlank(page, above.last + 1, block.first))
        above.last = block.last;
    } else if (block.type === 'list' || block.type === 'code') {
      const items = itemsOf(block);
      const above = spots.at(-1);
      // Beside other collections, a date that ends an item is too little to make a log of a list.
      const stamped = countStamped(items, headings.size > 0 || (scope.heading !== null && !scope.isKept(block)));
      if (stamped > 0 && (scope.isKept(block) || stamped * 2 >= items.length)) {
        for (const item of items) spots.push(item);
        hasItems = true;
      } else if (above?.shape === 'lines' && isOnlyBlank(page, above.last + 1, block.first)) above.last = block.last;
      else if (scope.isKept(block) && headings.size + days.size === 0) undated.push(items);
      if (hasLines && block.type === 'list') addLines(block, true);
    }
  }
  // A list with no dates above the dated entries is an introduction. Anywhere else in the log it counts.
  const firstDated = spots.find(({ head }) => head.stamp !== 'none')?.first ?? -1;
  const counted = undated.filter((items) => (items[0]?.first ?? -1) > firstDated).flat();
  const all = counted.length > 0 || hasLines ? spots.concat(counted).sort((a, b) => a.first - b.first) : spots;
  if (headings.size > 0 || hasLines || page.conflicts.length > 0) trimSpots(page, all);
  return all;
}

/** Text pasted from a chat or a web page may have a no-break space after its marker, which hides the entry. */
export function reportHardSpaces(page: Page): void {
  if (!page.source.includes('\u00a0')) return;
  for (const { index } of page.source.matchAll(/^(?:#{1,6}|[-+*])\u00a0/gm)) {
    const line = lineAt(page.lines, index);
    if (page.kindOf(line) === 'code') continue;
    const message =
      'A no-break space follows this marker, so Markdown sees no heading or list item. Type a plain space.';
    page.report(line, { code: 'unread-entry', severity: 'warning', message, record: excerpt(page.text(line)) });
  }
}

function countStamped(items: readonly Spot[], onlyLeading: boolean): number {
  let count = 0;
  for (const { head } of items) {
    const isField = head.stamp === 'trails' && /^[^:：]*[:：]\W*$|^\*\*[^*]+\*\*$/.test(head.title);
    if (
      head.id !== undefined ||
      (head.to !== undefined && !onlyLeading) ||
      head.stamp === 'leads' ||
      (head.stamp === 'trails' && !onlyLeading && !isField)
    )
      count++;
  }
  return count;
}

function isOnlyBlank(page: Page, first: number, end: number): boolean {
  return first >= end || page.slice({ first, last: end - 1 }).trim() === '';
}

/** The offset after a list item's marker. */
export function itemStart({ source, lines }: Page, line: number): number {
  const start = lineStart(lines, line);
  if (source.charCodeAt(start) === 45 && source.charCodeAt(start + 2) > 32) return start + 2;
  MARKER.lastIndex = start;
  return MARKER.test(source) ? MARKER.lastIndex : start;
}

function itemSpots(page: Page, model: Model, list: List): Spot[] {
  const { source, lines } = page;
  const spots: Spot[] = [];
  for (const { first, last } of list.items) {
    const start = itemStart(page, first);
    const end = lineEnd(lines, first);
    const text = source.slice(start, end);
    const head = readHead(text, model.roles);
    if (head.stamp === 'none' && first === last && (isBlank(text.trim()) || PLACEHOLDER.test(text))) continue;
    // A date inside a sentence is what the entry speaks of, not when it was made.
    const own =
      head.stamp === 'inside' && head.tailAt === -1 ? readHead(text, { ...model.roles, date: undefined }) : head;
    spots.push({ shape: 'bullets', first, last, body: first + 1, start, end, depth: 0, head: own });
  }
  return spots;
}

function lineSpot(
  page: Page,
  model: Model,
  line: number,
  last: number,
  onlyMarked: boolean,
  takesTags: boolean,
): Spot | null {
  const start = lineStart(page.lines, line);
  const code = page.source.charCodeAt(start);
  const isMarked = code === 91 || code === 42;
  if (!isMarked && (onlyMarked || code < 48 || code > 57)) return null;
  const text = page.text(line);
  if (onlyMarked && (!/^(?:\[|\*\*\[?)\d/.test(text) || page.kindOf(line) !== undefined)) return null;
  const head = readHead(text, model.roles);
  if (head.stamp !== 'leads' && !(takesTags && TAG.test(text))) return null;
  const end = lineEnd(page.lines, line);
  return { shape: 'lines', first: line, last, body: line + 1, start, end, depth: 0, head };
}

/** Ends each entry before the next one, a conflict marker, and the blank lines, rules and footer that follow it. */
export function trimSpots(page: Page, spots: readonly Spot[]): void {
  const hasFooter = mayHaveFooter(page);
  for (let index = 0; index < spots.length; index++) {
    const spot = spots[index] as Spot;
    let last = Math.min(spot.last, (spots[index + 1]?.first ?? Infinity) - 1);
    for (let line = last; line >= spot.body && page.conflicts.length > 0; line--) {
      if (page.isConflictMarker(line)) last = line - 1;
    }
    last = aboveGap(page, spot.body, last);
    spot.last = hasFooter ? aboveGap(page, spot.body, lastAboveFooter(page, { first: spot.body, last })) : last;
  }
}

function aboveGap(page: Page, first: number, last: number): number {
  while (last >= first && (page.isBlankLine(last) || page.kindOf(last) === 'thematicBreak')) last--;
  return last;
}

/** The headings that start an entry: those with a date, an id or the entry's fields, at the commonest depth. */
function findHeadings(page: Page, model: Model, blocks: readonly Block[]): Map<Block, Spot> {
  const all: { block: Heading; spot: Spot; isEntry: boolean }[] = [];
  const open: Spot[] = [];
  const counts = [0, 0, 0, 0, 0, 0, 0];
  const title = page.blocks.find((block) => block.type === 'heading');
  for (const [index, block] of blocks.entries()) {
    if (block.type !== 'heading') continue;
    const { first, depth, textStart: start, textEnd: end } = block;
    while ((open.at(-1)?.depth ?? 0) >= depth) (open.pop() as Spot).last = first - 1;
    const text = page.headingText(block);
    const head = readHead(text, model.roles);
    const last = blocks.at(-1)?.last ?? first;
    const spot: Spot = { shape: 'headings', first, last, body: block.last + 1, start, end, depth, head };
    const isTitle = block === title && depth === 1 && head.stamp !== 'leads';
    const isEntry =
      !isTitle &&
      (head.date !== undefined || head.to !== undefined || startsWithId(text) || hasFields(page, model, blocks, index));
    if (isEntry) counts[depth] = (counts[depth] ?? 0) + 1;
    open.push(spot);
    all.push({ block, spot, isEntry });
  }
  const depth = counts.indexOf(Math.max(...counts));
  const main = all.filter(({ spot, isEntry }) => isEntry && spot.depth === depth).map(({ spot }) => spot.first);
  const entries = new Map<Block, Spot>();
  // `Session 3` is an entry where `Session 2` is one, though it lacks a date.
  const seriesOf = ({ start, end }: Spot): string | undefined =>
    /^\D{2,30}(?=\d{1,3}\b)/.exec(page.source.slice(start, end))?.[0];
  const series = lazy(() => new Set(all.flatMap(({ spot, isEntry }) => (isEntry && seriesOf(spot)) || [])));
  const isInSeries = (spot: Spot): boolean => spot.depth === depth && series().has(seriesOf(spot) ?? '');
  let [next, reach] = [0, -1];
  for (const { block, spot, isEntry } of all) {
    while ((main[next] ?? Infinity) <= spot.first) next++;
    const groupsEntries = (main[next] ?? Infinity) <= spot.last;
    const isBetweenEntries = spot.depth === depth && next > 0 && next < main.length && spot.first === reach + 1;
    if (spot.first <= reach || groupsEntries || !(isEntry || isBetweenEntries || isInSeries(spot))) continue;
    entries.set(block, spot);
    reach = spot.last;
  }
  return entries;
}

/** Whether the blocks right under a heading hold an entry's date or addressee. */
function hasFields(page: Page, model: Model, blocks: readonly Block[], index: number): boolean {
  const next = blocks[index + 1];
  if (next === undefined || next.type === 'heading') return false;
  const range = { first: next.first, last: Math.min(next.last, next.first + 12) };
  const isWanted = (label: string): boolean => {
    const field = fieldLabelled(model, label);
    return field === model.roles.date || field === model.roles.to;
  };
  return readFieldLines(page, range, isWanted).length > 0;
}
