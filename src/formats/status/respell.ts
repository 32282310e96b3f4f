// The way back from a task's values to its cells. dialect.ts reads what this writes.
import { plainText } from '../../markdown/plain-text.ts';
import type { Respelling, Slots } from '../../records/spec.ts';
import { idsOf, type Reference, type References, rewriteList } from './references.ts';
import type { Task } from './schema.ts';
import { escapeTitle, type LeadingId, leadingId, splitTitle, takesBrackets } from './title.ts';

/** What reading found out about the whole file. */
export interface Links {
  readonly references: References;
  /** For each id, the rows whose `Blocks` cell names it, and the slot of that cell. */
  readonly blockers: ReadonlyMap<string, readonly { task: Task; slot: string }[]>;
  /** The slots of the file's `Waiting on` columns. */
  readonly waitingSlots: readonly string[];
  /** An id that leads some title, to show how they are marked. */
  readonly leadingSample: () => LeadingId | undefined;
  /** Whether an id needs no mark to lead a title. */
  readonly isSerial: boolean;
}

const LINKED = ['id', 'title', 'dependsOn'];
const MAY_BECOME_IDS = /^\S*\d\S*(?:, ?\S+)*$/;

export function respellTask(respelling: Respelling, links: Links): void {
  const { values, slots } = respelling;
  for (const [slot, value] of values) if (!LINKED.includes(slot)) slots.spell(slot, value);
  if (!LINKED.some((slot) => values.has(slot))) return;
  const { references } = links;
  const task = { ...respelling.before, ...Object.fromEntries(values) } as Partial<Task>;
  const [id, title] = [task.id ?? '', task.title?.trim() ?? ''];
  const wanted = new Set(task.dependsOn?.map((other) => references.find(other) ?? other));
  const statedElsewhere = settleBlocksCells(respelling, wanted, links);
  for (const other of settleWaitingCell(respelling, wanted, statedElsewhere, links)) statedElsewhere.add(other);
  const listOf = (text: string, items: readonly Reference[], separator: string): string => {
    const listed = new Set(idsOf(items));
    const own = [...wanted].filter((other) => listed.has(other) || !statedElsewhere.has(other));
    return rewriteList(text, items, own, separator);
  };
  if (slots.has('id') && values.has('id')) slots.spell('id', id);
  const prefix = slots.has('id') ? '' : idPrefix(id, title, slots, links);
  if (takesBrackets(slots, prefix || (id === plainText(title).trim() ? '' : title), links.isSerial)) {
    const old = splitTitle(slots.get('title'), references);
    const list = listOf(old.list, old.items, ',');
    const looksLikeIds = (inner: string): boolean =>
      MAY_BECOME_IDS.test(inner) || references.readBracketed(inner) !== null;
    const text = escapeTitle(title, (inner) => list === '' && looksLikeIds(inner));
    slots.set('title', `${prefix}${text}${list === '' ? '' : ` (${list})`}`.trim());
    return;
  }
  if (slots.has('title')) slots.set('title', prefix + title);
  if (values.has('dependsOn')) {
    const list = listOf(slots.get('dependsOn'), references.read(slots.get('dependsOn')), ', ');
    slots.spell('dependsOn', list === '' ? null : [list]);
  }
}

/** Drops the unwanted dependencies that other rows' `Blocks` cells state, and returns those that stay there. */
function settleBlocksCells({ before, slotsOf }: Respelling, wanted: ReadonlySet<string>, links: Links): Set<string> {
  const staying = new Set<string>();
  for (const { task, slot } of links.blockers.get(String(before?.id)) ?? []) {
    if (wanted.has(task.id)) {
      staying.add(task.id);
      continue;
    }
    const slots = slotsOf(task);
    const items = links.references.read(slots.get(slot));
    const rest = idsOf(items).filter((blocked) => blocked !== before?.id);
    slots.set(slot, rewriteList(slots.get(slot), items, rest, ', '));
  }
  return staying;
}

/**
 * Drops the unwanted dependencies from the row's `Waiting on` cell, and returns those that it then states.
 * It gets the new ones in a table with no dependency column. Its prose stays.
 */
function settleWaitingCell(
  { before, values, slots }: Respelling,
  wanted: ReadonlySet<string>,
  statedElsewhere: ReadonlySet<string>,
  { references, waitingSlots }: Links,
): string[] {
  const slot = waitingSlots.find((some) => slots.has(some));
  if (slot === undefined) return [];
  const items = references.read(slots.get(slot));
  const known = new Set([...((before as Task | null)?.dependsOn ?? []), ...statedElsewhere]);
  const gained = slots.has('dependsOn') ? [] : [...wanted].filter((id) => !known.has(id));
  const stated = [...items.flatMap(({ ids }) => ids ?? []).filter((id) => wanted.has(id)), ...gained];
  const prose = items.flatMap(({ text, ids }) => (ids === null ? text : []));
  const isSame = gained.length === 0 && items.every(({ ids }) => ids?.every((id) => wanted.has(id)) ?? true);
  if (values.has('dependsOn') && !isSame)
    slots.spell(slot, rewriteList(slots.get(slot), items, [...new Set([...stated, ...prose])], ', '));
  return stated;
}

/** The id as it leads a title cell, in the manner of this row or another. Empty for a task known by its name. */
function idPrefix(id: string, title: string, slots: Slots, { leadingSample, isSerial }: Links): string {
  const own = leadingId(slots.get('title'), isSerial);
  if (id === '' || (own === null && id === plainText(title).trim())) return '';
  const linked = leadingId(title);
  if (linked?.prefix === '' && linked.id === id) return '';
  const like = own?.prefix ? own : leadingSample();
  return like ? like.prefix.replace(like.id, () => id).replace(/ ?$/, ' ') : `**${id}** `;
}
