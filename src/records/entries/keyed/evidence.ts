// What shows a heading or list item to be a keyed record: the fields that it gives.
import { excerpt } from '../../diagnostic.ts';
import type { Model } from '../../model.ts';
import { foldLabel } from '../../names.ts';
import type { Page } from '../../page.ts';
import { isKnownAgent, looksLikeName } from '../author.ts';
import type { Spot } from '../find.ts';
import { Head } from '../head.ts';
import { isSection, keyedFields } from './fields.ts';
import { readParts } from './parts.ts';

export interface Candidate {
  readonly spot: Spot;
  readonly text: string;
  /** The indexes of the fields that it gives. */
  readonly given: ReadonlySet<number>;
  readonly labelled: number;
  readonly id: string | undefined;
}

const NO_HEAD = new Head();
/** Labels of a project's state, which are no agents. */
const NOT_AN_AGENT =
  /^(?:current|last|latest|next|recent|overall|active|shared|general|global) |^(?:(?:next|project|summary|status|state|phase|sprint|branch|commit|version|build|deploy(?:ment)?|environment|blockers?|issues?|tasks?|progress|updated|pending|done|completed|notes?|goals?|focus) ?)+$/;

export function keyedSpot(page: Page, model: Model, place: Omit<Spot, 'head' | 'parts'>): Spot {
  const { shape, first, last, body, start, end, depth, group } = place;
  const parts = readParts(page.source.slice(start, end), model);
  return { shape, first, last, body, start, end, depth, head: NO_HEAD, parts, group, fields: undefined };
}

export function candidateOf(page: Page, model: Model, spot: Spot, ownLast: number): Candidate {
  const text = page.source.slice(spot.start, spot.end);
  const parts = spot.parts ?? [];
  const fields = keyedFields(page, model, { shape: spot.shape, body: spot.body, last: ownLast }, parts);
  // Trimming the entry later takes only blank lines and rules, which a subheading's value would hold.
  if (ownLast === spot.last && page.conflicts.length === 0 && ![...fields.values()].some(isSection))
    spot.fields = fields;
  const given = new Set(fields.keys());
  for (const { field, start, end } of parts) if (end > start) given.add(field);
  // A date above says when, which is true of any prose under it too.
  if (spot.group && spot.group.field !== model.roles.date) given.add(spot.group.field);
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

export function holds({ fields, spec }: Model, has: (field: number) => boolean): boolean {
  const hasNamed = (name: string): boolean => has(fields.findIndex((field) => field.name === name));
  return spec.holds?.(hasNamed) ?? fields.every(({ isRequired }, index) => !isRequired || has(index));
}

export function isNamed({ roles }: Model, { id }: Candidate): boolean {
  if (roles.name === undefined || id === undefined) return false;
  return !id.includes('#') && id.split(' ').length <= 4 && !NOT_AN_AGENT.test(foldLabel(id));
}

/** A role, or one word in lower case, which a heading about a topic seldom is. */
export function isAgentName(text: string): boolean {
  return isKnownAgent(text) || (looksLikeName(text) && text === text.toLowerCase());
}

export function isRecord(model: Model, candidate: Candidate, takesDays = false): boolean {
  const { spot, given, labelled, id = '' } = candidate;
  const { name, title, text } = model.roles;
  // The body stands in for a missing title. A bare date is too little for that, as it may head a day's records.
  const isTitled = title === undefined || (spot.last >= spot.body && (takesDays || given.size > 1));
  // An item under `Open questions` needs no id to be one.
  const isFiled = spot.shape === 'bullets' && spot.group?.namesRecords === true;
  const isImplied = (field: number): boolean =>
    (isTitled && field === (title ?? text)) || (isFiled && field === model.roles.id);
  if (name === undefined) return holds(model, (field) => given.has(field) || isImplied(field));
  // Any heading or label has the form of a name, so there must be more to go by.
  if (labelled > 1)
    return given.has(name) && !id.includes('#') && (isNamed(model, candidate) || /^\p{Ll}\S*$/u.test(id));
  if (!isNamed(model, candidate)) return false;
  if (labelled > 0) return looksLikeName(id) || !id.includes(' ');
  return spot.shape === 'bullets' && given.size > (isAgentName(id) ? 1 : 2);
}

export function reportUnread(page: Page, model: Model, { spot, text }: Candidate): void {
  const message = `This stands among the ${model.name} but is not read as one. Give it the same fields as its neighbours, or move it elsewhere.`;
  page.report(spot.first, { code: 'unread-entry', severity: 'warning', message, record: excerpt(text) });
}
