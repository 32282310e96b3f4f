// A log that has a heading per day, and under it a timed or addressed list item per entry.
import type { Block } from '../../markdown/blocks.ts';
import { lineStart } from '../../markdown/lines.ts';
import type { Page } from '../page.ts';
import type { Spot } from './find.ts';

function isBareDate({ head }: Spot): boolean {
  return head.date !== undefined && head.time === undefined && head.author === undefined && head.title === '';
}

/** Takes the day headings out of `headings`, and returns the entries of each list under them. */
export function takeDays(
  blocks: readonly Block[],
  headings: Map<Block, Spot>,
  itemsOf: (block: Block) => Spot[],
): Map<Block, Spot[]> {
  const lists = new Map<Block, Spot[]>();
  const empty: Block[] = [];
  for (const [index, block] of headings.size > 0 ? blocks.entries() : []) {
    const day = headings.get(block);
    if (day === undefined || !isBareDate(day)) continue;
    let end = index + 1;
    while ((blocks[end]?.first ?? Infinity) <= day.last) end++;
    const body = blocks.slice(index + 1, end).filter(({ type }) => type !== 'thematicBreak');
    if (body.length === 0) empty.push(block);
    if (!body.every(({ type }) => type === 'list')) continue;
    const items = body.map(itemsOf);
    if (!items.flat().some(({ head }) => head.date === undefined && (head.time ?? head.to) !== undefined)) continue;
    headings.delete(block);
    for (const [at, list] of body.entries())
      lists.set(
        list,
        (items[at] ?? []).map((item) => ({ ...item, day })),
      );
  }
  // A day whose entries have gone to the archive is no entry itself.
  if (lists.size > 0) for (const block of empty) headings.delete(block);
  return lists;
}

/** The heading of another day in the manner of this one, with the gap under it. */
export function dayHeading(page: Page, day: Spot, date: string): string[] {
  const line = page.text(day.first);
  const start = day.start - lineStart(page.lines, day.first) + day.head.dateAt;
  const heading = line.slice(0, start) + date + line.slice(start + (day.head.date?.length ?? 0));
  const underline = day.body > day.first + 1 ? [page.text(day.first + 1)] : [];
  return [heading, ...underline, ...(page.isBlankLine(day.body) ? [''] : [])];
}
