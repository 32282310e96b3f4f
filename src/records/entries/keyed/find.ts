// Decides which headings and list items are keyed records. The evidence is the fields that they give.
import type { Block, Heading, List } from '../../../markdown/blocks.ts';
import { lineEnd } from '../../../markdown/lines.ts';
import { excerpt } from '../../diagnostic.ts';
import { fieldLabelled, type Model } from '../../model.ts';
import { foldLabel, isBlank, looseId } from '../../names.ts';
import type { Page } from '../../page.ts';
import { mapColumns, readCells } from '../../table/columns.ts';
import { isKnownAgent, looksLikeName } from '../author.ts';
import { itemStart, PLACEHOLDER, type Spot, trimSpots } from '../find.ts';
import { Head } from '../head.ts';
import { isSection, keyedFields } from './fields.ts';
import { readParts } from './parts.ts';
import { fieldOfGroup } from './read.ts';

interface Candidate {
  readonly spot: Spot;
  readonly text: string;
  /** The indexes of the fields that it gives. */
  readonly given: ReadonlySet<number>;
  readonly labelled: number;
  readonly id: string | undefined;
}

const NO_HEAD = new Head();
/** Headings that show how to write an entry, or that are a part of one. */
const NOT_AN_ENTRY =
  /^(?:\d+ )?(?:(?:entry |decision |adr )?(?:template|format)|template (?:for|für) .*|examples?|how to (?:use|add) .*|legend|(?:log |entry )?fields|index|contents|table of contents|context|consequences|rationale|alternatives(?: considered)?|references|summary|overview|notes?)$|\b(?:xxx|nnn|yyyy mm dd)\b/;
/** Labels of a project's state, which are no agents. */
const NOT_AN_AGENT =
  /^(?:current|last|latest|next|recent|overall|active) |^(?:(?:next|project|summary|status|state|phase|sprint|branch|commit|version|build|deploy(?:ment)?|environment|blockers?|issues?|tasks?|progress|updated|pending|done|completed|notes?|goals?|focus) ?)+$/;

export function keyedSpot(page: Page, model: Model, place: Omit<Spot, 'head' | 'parts'>): Spot {
  const { shape, first, last, body, start, end, depth, group } = place;
  const parts = readParts(page.source.slice(start, end), model);
  return { shape, first, last, body, start, end, depth, head: NO_HEAD, parts, group, fields: undefined };
}

function candidateOf(page: Page, model: Model, spot: Spot, ownLast: number): Candidate {
  const text = page.source.slice(spot.start, spot.end);
  const parts = spot.parts ?? [];
  const fields = keyedFields(page, model, { shape: spot.shape, body: spot.body, last: ownLast }, parts);
  // Trimming the entry later takes only blank lines and rules, which a subheading's value would hold.
  if (ownLast === spot.last && page.conflicts.length === 0 && ![...fields.values()].some(isSection))
    spot.fields = fields;
  const given = new Set(fields.keys());
  for (const { field, start, end } of parts) if (end > start) given.add(field);
  // A date above says when, which is true of any prose under it too.
  if (spot.group && spot.group[0] !== model.roles.date) given.add(spot.group[0]);
  const key = model.roles.name ?? model.roles.id;
  const part = parts.find(({ field }) => field === key);
  return {
    spot,
    text,
    given,
    labelled: fields.size,
    id: part ? text.slice(part.start, part.end) : fields.get(key ?? -1)?.value,
  };
}

function holds({ fields, spec }: Model, has: (field: number) => boolean): boolean {
  const hasNamed = (name: string): boolean => has(fields.findIndex((field) => field.name === name));
  return spec.holds?.(hasNamed) ?? fields.every(({ isRequired }, index) => !isRequired || has(index));
}

function isNamed({ roles }: Model, { id }: Candidate): boolean {
  if (roles.name === undefined || id === undefined) return false;
  return !id.includes('#') && id.split(' ').length <= 4 && !NOT_AN_AGENT.test(foldLabel(id));
}

/** A role, or one word in lower case, which a heading about a topic seldom is. */
function isAgentName(text: string): boolean {
  return isKnownAgent(text) || (looksLikeName(text) && text === text.toLowerCase());
}

function isRecord(model: Model, candidate: Candidate, takesDays = false): boolean {
  const { spot, given, labelled, id = '' } = candidate;
  const { name, title, text } = model.roles;
  // The body stands in for a missing title. A bare date is too little for that, as it may head a day's records.
  const isTitled = title === undefined || (spot.last >= spot.body && (takesDays || given.size > 1));
  if (name === undefined) return holds(model, (field) => given.has(field) || (isTitled && field === (title ?? text)));
  // Any heading or label has the form of a name, so there must be more to go by.
  if (labelled > 1)
    return given.has(name) && !id.includes('#') && (isNamed(model, candidate) || /^\p{Ll}\S*$/u.test(id));
  if (!isNamed(model, candidate)) return false;
  if (labelled > 0) return looksLikeName(id) || !id.includes(' ');
  return spot.shape === 'bullets' && given.size > (isAgentName(id) ? 1 : 2);
}

function reportUnread(page: Page, model: Model, { spot, text }: Candidate): void {
  const message = `This stands among the ${model.name} but is not read as one. Give it the same fields as its neighbours, or move it elsewhere.`;
  page.report(spot.first, { code: 'unread-entry', severity: 'warning', message, record: excerpt(text) });
}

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
  const open: Heading[] = [];
  const spots = new Map<Heading, Spot>();
  const end = blocks.at(-1)?.last ?? 0;
  for (const block of blocks) {
    const above = places.at(-1);
    if (block.type === 'table' && above && !above.hasTable) {
      const columns = mapColumns(model, readCells(page, block.first));
      above.hasTable = holds(model, (field) => columns[model.fields[field]?.name ?? ''] !== undefined);
    }
    if (block.type !== 'heading') continue;
    const { first, depth, textStart: start, textEnd } = block;
    while ((open.at(-1)?.depth ?? 0) >= depth) {
      const closed = spots.get(open.pop() as Heading);
      if (closed) closed.last = first - 1;
    }
    const parent = open.at(-1);
    open.push(block);
    const text = page.headingText(block);
    // Folding is costly, and a heading that starts with a numbered id is neither.
    const isPart =
      !/^[A-Z]+-?\d/.test(text) && (fieldLabelled(model, text) !== -1 || NOT_AN_ENTRY.test(foldLabel(text)));
    if (above && above.ownLast === end && !(isPart && depth > above.spot.depth)) above.ownLast = first - 1;
    if (isPart) continue;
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
    spots.set(block, spot);
    places.push({ block, spot, ownLast: end, hasTable: false });
  }
  const title = page.blocks.find(({ type }) => type === 'heading');
  return places.flatMap(({ block, spot, ownLast, hasTable }) => {
    const candidate = candidateOf(page, model, spot, ownLast);
    const hasId = candidate.id !== undefined && model.roles.name === undefined;
    if (!hasId && (hasTable || (block === title && spot.depth === 1))) return [];
    return candidate;
  });
}

/** A file's title says nothing of single records. */
function groupOf(page: Page, model: Model, heading: Heading | undefined): Spot['group'] {
  return heading && heading.depth > 1 ? fieldOfGroup(model, page.headingText(heading)) : undefined;
}

/**
 * The list items that are records. Beside records of another shape, whose ids are `known`, a list is mostly
 * commentary, so an item then needs a new id or an addressee.
 */
export function findKeyedItems(
  page: Page,
  model: Model,
  blocks: readonly Block[],
  known: ReadonlySet<string> | null,
): Spot[] {
  const spots: Spot[] = [];
  let heading: Heading | undefined;
  const standsAlone = ({ id, given, labelled }: Candidate): boolean => {
    if (model.roles.name !== undefined) return labelled > 1;
    return id === undefined ? given.has(model.roles.to ?? NaN) : !known?.has(looseId(id));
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
      if (
        sure.has(item) ? isOfRecords || hasId : isOfRecords && (hasId || (isNamed(model, item) && item.given.size > 1))
      )
        spots.push(item.spot);
      else if (isOfRecords || (sure.has(item) && model.roles.name === undefined)) reportUnread(page, model, item);
    }
  }
  if (page.conflicts.length > 0) trimSpots(page, spots);
  return spots;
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
