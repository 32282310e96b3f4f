// What the rules of requests, state, decisions and findings have in common.
import { fixesLinks, isRedaction } from '../records/append-only.ts';
import type { Situation } from '../records/context.ts';
import { type Diagnostic, type Finding, type Located, listed, quote } from '../records/diagnostic.ts';
import { addTo } from '../records/groups.ts';
import { lazy } from '../records/lazy.ts';
import { sameName } from '../records/names.ts';
import type { Settings } from '../records/settings.ts';
import { mayActFor } from './agents.ts';

interface AnyChange {
  type: string;
  record: string;
  field?: string;
  from?: unknown;
  to?: unknown;
  before?: Located;
}

const MENDABLE = new Set(['invalid-date', 'date-range']);

/** Leaves out what only corrects a fault, which anyone may do: a bad date, a dead link or a doubled record. */
export function withoutRepairs<Change extends AnyChange, Item>(
  changes: readonly Change[],
  before: { diagnostics: readonly Diagnostic[] },
  hasCopy: (removed: Item) => boolean,
): Change[] {
  const badDates = new Set<string>();
  const doubles = new Map<string | undefined, { field: string | undefined; spare: number }>();
  for (const { code, record, field } of before.diagnostics) {
    if (MENDABLE.has(code)) badDates.add(`${record}\n${field}`);
    if (code.startsWith('duplicate-')) doubles.set(record, { field, spare: (doubles.get(record)?.spare ?? 0) + 1 });
  }
  return changes.filter(({ type, record, field, from, to, before: old }) => {
    const double = doubles.get(record);
    // One of the copies must stay.
    const undoubles = double && (type === 'remove' ? hasCopy(old as Item) : type === 'set' && field === double.field);
    if (undoubles && double.spare-- > 0) return false;
    return type !== 'set' || !((from === null && badDates.has(`${record}\n${field}`)) || fixesLinks({ from, to }));
  });
}

/** A test for whether a record that stays makes a removed one spare. Sharing its key is not enough. */
export function copiesIn<Item>(
  staying: readonly Item[],
  contentOf: (record: Item) => string,
  covers: (kept: Item, removed: Item) => boolean = () => true,
): (removed: Item) => boolean {
  const byContent = lazy(() => {
    const groups = new Map<string, Item[]>();
    for (const record of staying) addTo(groups, contentOf(record), record);
    return groups;
  });
  return (removed) =>
    byContent()
      .get(contentOf(removed))
      ?.some((kept) => covers(kept, removed)) ?? false;
}

/** `row-removed`: only the coordinator and people take records out. */
export function* keptRecords(changes: readonly AnyChange[], context: Situation, instead: string): Generator<Finding> {
  const removed = context.overrides ? [] : changes.filter(({ type }) => type === 'remove');
  if (removed[0] === undefined) return;
  const names = listed(removed.map(({ record }) => record));
  const message = `This edit removes ${names}, which only the coordinator or a person may do. Read the file again and keep every record; ${instead}.`;
  yield { code: 'row-removed', message, at: removed[0].before };
}

/** `wrong-author`: a new record is in the name of whoever adds it. */
export function* ownName(record: Located & { from: string | null }, context: Situation): Generator<Finding> {
  if (mayActFor(record.from, context)) return;
  const found = record.from === null ? 'names no author' : `is in the name of ${quote(record.from)}`;
  const message = `This new entry ${found}, but ${context.actor} adds it. Write it as from ${context.actor}.`;
  yield { code: 'wrong-author', message, at: record, field: 'from' };
}

/** `not-coordinator`: where one is set, this step is the coordinator's. */
export function* coordinatorsStep(
  step: string,
  at: Located,
  { actor, overrides }: Situation,
  { coordinator }: Settings,
): Generator<Finding> {
  if (coordinator === null || actor === null || overrides || sameName(actor, coordinator)) return;
  const message = `${coordinator} ${step} here, not ${actor}. Tell ${coordinator}, or leave it to ${coordinator} next time.`;
  yield { code: 'not-coordinator', severity: 'warning', message, at };
}

/** The records whose fixed text a person replaces with a redaction mark. */
export function redactedIn(changes: readonly AnyChange[], { isPerson }: Situation): Set<Located | undefined> {
  return new Set(changes.filter((change) => isPerson && isRedaction(change)).map(({ before }) => before));
}

/** Whether a text only grows: its lines stay in order, and may be ticked, filled in or continued. */
export function isExtended({ from, to }: Pick<AnyChange, 'from' | 'to'>): boolean {
  const linesOf = (text: unknown): string[] =>
    String(text ?? '')
      .replaceAll(/\[[xX]\]/g, '[ ]')
      .split('\n');
  const later = linesOf(to);
  let next = 0;
  return linesOf(from).every((line) => {
    const kept = line.replace(/(?<=:\W{0,3})(?:tbd|todo|pending|n\/a|none|[?—–-])\W{0,3}$/i, '').trimEnd();
    while (kept !== '' && next < later.length && !later[next]?.startsWith(kept)) next++;
    return kept === '' || next++ < later.length;
  });
}
