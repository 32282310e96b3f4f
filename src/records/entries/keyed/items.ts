// Decides which list items are keyed records.
import type { Block, Heading, List } from '../../../markdown/blocks.ts';
import { lineEnd } from '../../../markdown/lines.ts';
import { groupOf } from '../../filing.ts';
import type { Model } from '../../model.ts';
import { isBlank, looseId } from '../../names.ts';
import type { Page } from '../../page.ts';
import { itemStart, PLACEHOLDER, type Spot, trimSpots } from '../find.ts';
import { type Candidate, candidateOf, isNamed, isRecord, keyedSpot, reportUnread } from './evidence.ts';

/**
 * The list items that are records. Beside records of another shape, whose ids are `known`, a list is mostly
 * commentary, so an item then needs a new id, an addressee or a heading such as `Open questions`.
 */
export function findKeyedItems(
  page: Page,
  model: Model,
  blocks: readonly Block[],
  known: ReadonlySet<string> | null,
): Spot[] {
  const spots: Spot[] = [];
  const ids = new Set(known);
  const doubtful: Candidate[] = [];
  let heading: Heading | undefined;
  const standsAlone = ({ id, given, labelled, spot }: Candidate): boolean => {
    if (model.roles.name !== undefined) return labelled > 1;
    return id === undefined
      ? given.has(model.roles.to ?? NaN) || spot.group?.namesRecords === true
      : !known?.has(looseId(id));
  };
  for (const block of blocks) {
    if (block.type === 'heading') heading = block;
    if (block.type !== 'list' || page.taken.has(block)) continue;
    const items = itemCandidates(page, model, block, groupOf(page, model, heading));
    const sure = new Set(items.filter((item) => isRecord(model, item) && (known === null || standsAlone(item))));
    const isOfRecords =
      model.roles.name === undefined
        ? sure.size * 2 >= items.length
        : sure.size * 2 > items.length && isRoster(page, heading, items);
    for (const item of items) {
      const hasId = item.id !== undefined && model.roles.name === undefined;
      const fitsIn = hasId || (isNamed(model, item) && item.given.size > 1);
      if (sure.has(item) ? isOfRecords || hasId : isOfRecords && fitsIn) {
        spots.push(item.spot);
        if (hasId) ids.add(looseId(item.id ?? ''));
      } else if (isOfRecords || (sure.has(item) && model.roles.name === undefined)) reportUnread(page, model, item);
      else if (hasId) doubtful.push(item);
    }
  }
  if (doubtful.length > 0) {
    for (const { spot } of continuing(ids, doubtful)) spots.push(spot);
    spots.sort((a, b) => a.first - b.first);
  }
  if (page.conflicts.length > 0) trimSpots(page, spots);
  return spots;
}

/** The items whose id is new, but of a series that records have: `F4` beside `F1`. */
function continuing(ids: ReadonlySet<string>, items: readonly Candidate[]): Candidate[] {
  const seriesOf = (id: string): string => id.replace(/\d.*/, '');
  const series = new Set([...ids].map(seriesOf));
  series.delete('');
  return items.filter(({ id = '' }) => !ids.has(looseId(id)) && series.has(seriesOf(looseId(id))));
}

/** Bare `name: text` items are about agents under the file's title, or under a heading that says so. */
function isRoster(page: Page, heading: Heading | undefined, items: readonly Candidate[]): boolean {
  const group = heading && heading.depth > 1 ? page.headingText(heading) : undefined;
  return (
    group === undefined ||
    /agent|team|roster|session|worker|state/i.test(group) ||
    items.some(({ given }) => given.size > 2)
  );
}

function itemCandidates(page: Page, model: Model, list: List, group: Spot['group']): Candidate[] {
  return list.items.flatMap(({ first, last }) => {
    const [start, end] = [itemStart(page, first), lineEnd(page.lines, first)];
    const text = page.source.slice(start, end);
    if (first === last && (isBlank(text.trim()) || PLACEHOLDER.test(text))) return [];
    const spot = keyedSpot(page, model, {
      shape: 'bullets',
      first,
      last,
      body: first + 1,
      start,
      end,
      depth: 0,
      group,
    });
    return candidateOf(page, model, spot, last);
  });
}

/** The entry that a page holds after its title, if it holds exactly one. */
export function onlyKeyedSpot(page: Page, model: Model): Spot | undefined {
  const [, block, ...rest] = page.blocks;
  if (block?.type === 'list')
    return rest.length === 0 && block.items.length === 1
      ? itemCandidates(page, model, block, undefined)[0]?.spot
      : undefined;
  if (block?.type !== 'heading') return undefined;
  const { first, depth, textStart: start, textEnd: end } = block;
  return keyedSpot(page, model, {
    shape: 'headings',
    first,
    last: (rest.at(-1) ?? block).last,
    body: block.last + 1,
    start,
    end,
    depth,
  });
}
