// Decides which headings are keyed records.
import type { Block, Heading } from '../../../markdown/blocks.ts';
import { fieldLabelled, type Model } from '../../model.ts';
import { foldLabel } from '../../names.ts';
import type { Page } from '../../page.ts';
import { mapColumns, readCells } from '../../table/columns.ts';
import { type Spot, trimSpots } from '../find.ts';
import {
  type Candidate,
  candidateOf,
  groupOf,
  holds,
  isAgentName,
  isNamed,
  isRecord,
  keyedSpot,
  reportUnread,
} from './evidence.ts';

/** Headings that show how to write an entry, or that are a part of one. */
const NOT_AN_ENTRY =
  /^(?:\d+ )?(?:(?:entry |decision |adr )?(?:template|format)|template (?:for|für) .*|examples?|how to (?:use|add) .*|legend|(?:log |entry )?fields|index|contents|table of contents|context|consequences|rationale|alternatives(?: considered)?|references|summary|overview|notes?)$|\b(?:xxx|nnn|yyyy mm dd)\b/;

/** The headings that are records: those at the depth where most are, and any others outside them. */
export function findKeyedHeadings(page: Page, model: Model, blocks: readonly Block[], takesDays = false): Candidate[] {
  const all = headingCandidates(page, model, blocks);
  const sure = new Set(all.filter((candidate) => isRecord(model, candidate, takesDays)));
  const counts = [0, 0, 0, 0, 0, 0, 0];
  for (const { spot } of sure) counts[spot.depth] = (counts[spot.depth] ?? 0) + 1;
  const depth = counts.indexOf(Math.max(...counts));
  const main = [...sure].filter(({ spot }) => spot.depth === depth);
  const isNumbered = main.some(({ id }) => id !== undefined);
  const found: Candidate[] = [];
  let [next, reach] = [0, -1];
  for (const [index, candidate] of main.length > 0 ? all.entries() : []) {
    const { spot, id } = candidate;
    while ((main[next]?.spot.first ?? Infinity) <= spot.first) next++;
    const opensWithEntry =
      !isNumbered &&
      spot.depth < depth &&
      all[index + 1]?.spot.depth === depth &&
      page.slice({ first: spot.body, last: (all[index + 1]?.spot.first ?? 0) - 1 }).trim() === '';
    const groupsEntries = opensWithEntry || (main[next]?.spot.first ?? Infinity) <= spot.last;
    if (spot.first <= reach || groupsEntries) continue;
    const isSibling = spot.depth === depth && next > 0 && (next < main.length || depth > 2);
    const hasId = id !== undefined && model.roles.name === undefined;
    // Where entries have no ids, a heading needs no date to be one of them.
    const isPeer =
      spot.depth === depth &&
      (hasId || (isNamed(model, candidate) && (candidate.labelled > 0 || isAgentName(id ?? ''))));
    const isAlike = isNumbered ? isPeer : isSibling || (spot.depth === depth && isRecord(model, candidate, true));
    if (
      isAlike ||
      (sure.has(candidate) && (hasId || !isNumbered || model.roles.name !== undefined || spot.depth === depth))
    ) {
      found.push(candidate);
      reach = spot.last;
    } else if (isSibling && next < main.length) reportUnread(page, model, candidate);
  }
  trimSpots(
    page,
    found.map(({ spot }) => spot),
  );
  return found;
}

function headingCandidates(page: Page, model: Model, blocks: readonly Block[]): Candidate[] {
  const places: { block: Heading; spot: Spot; ownLast: number; hasTable: boolean }[] = [];
  const open: { block: Heading; spot?: Spot }[] = [];
  const end = blocks.at(-1)?.last ?? 0;
  for (const block of blocks) {
    const above = places.at(-1);
    if (block.type === 'table' && above && !above.hasTable) {
      const columns = mapColumns(model, readCells(page, block.first));
      above.hasTable = holds(model, (field) => columns[model.fields[field]?.name ?? ''] !== undefined);
    }
    if (block.type !== 'heading') continue;
    const { first, depth, textStart: start, textEnd } = block;
    while ((open.at(-1)?.block.depth ?? 0) >= depth) {
      const closed = open.pop()?.spot;
      if (closed) closed.last = first - 1;
    }
    const parent = open.at(-1)?.block;
    const text = page.headingText(block);
    // Folding is costly, and a heading that starts with a numbered id is neither.
    const isPart =
      !/^[A-Z]+-?\d/.test(text) && (fieldLabelled(model, text) !== -1 || NOT_AN_ENTRY.test(foldLabel(text)));
    if (above && above.ownLast === end && !(isPart && depth > above.spot.depth)) above.ownLast = first - 1;
    if (isPart) {
      open.push({ block });
      continue;
    }
    const spot = keyedSpot(page, model, {
      shape: 'headings',
      first,
      last: end,
      body: block.last + 1,
      start,
      end: textEnd,
      depth,
      group: groupOf(page, model, parent),
    });
    const place = { block, spot, ownLast: end, hasTable: false };
    open.push(place);
    places.push(place);
  }
  const title = page.blocks.find(({ type }) => type === 'heading');
  return places.flatMap(({ block, spot, ownLast, hasTable }) => {
    const candidate = candidateOf(page, model, spot, ownLast);
    const hasId = candidate.id !== undefined && model.roles.name === undefined;
    if (!hasId && (hasTable || (block === title && spot.depth === 1))) return [];
    return candidate;
  });
}
