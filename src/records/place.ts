// Where a change may be written: the place of a new record, and whether an old one can be edited.
import { isEmpty } from './codec.ts';
import type { Collection } from './collection.ts';
import { excerpt, refuse } from './diagnostic.ts';
import { EntriesHolder } from './entries/holder.ts';
import type { ParsedFile } from './file.ts';
import { type AnyRecord, CONFLICT_DAMAGE, firstLine, type Holder } from './shape.ts';

/** A record's values by slot. */
export type Values = ReadonlyMap<string, unknown>;

const FINISHED_WORK = /\b(?:done|completed?|finished|closed|resolved|archived?)\b/i;

/** The record's holder, unless the record is too damaged to edit. */
export function editable(collection: Collection, record: AnyRecord): Holder {
  const holder = collection.holderOf(record) as Holder;
  const damage = holder.damageOf(record);
  if (damage === null) return holder;
  const code = damage === CONFLICT_DAMAGE ? 'conflict-markers' : 'malformed-row';
  return refuse({
    code,
    message: `${excerpt(collection.nameOf(record))} cannot be edited safely. ${damage}`,
    at: record,
  });
}

interface Place {
  readonly holder: Holder;
  readonly beside: AnyRecord | null;
  readonly side: 'before' | 'after';
}

/** Finds where new records go. Only a record that stays can be stood beside. */
export class Placer {
  readonly #collection: Collection;
  readonly #isNewestFirst: boolean;
  readonly #isUsable: (record: AnyRecord) => boolean;
  /** Each holder with its first and last staying record, in file order. */
  readonly #ends: { holder: Holder; first: AnyRecord | null; last: AnyRecord | null }[];

  constructor(file: ParsedFile, collection: Collection, staying: readonly AnyRecord[], isNewestFirst: boolean) {
    const { page, model, isFound } = collection;
    if (!isFound && model.spec.section?.title === undefined) refuse(file.grammar.nothingFound);
    const holders = isFound ? collection.holders : [new EntriesHolder(page, model, null, [])];
    const stays = staying === collection.records ? null : new Set(staying);
    this.#isUsable = (record) => (stays?.has(record) ?? true) && !page.isConflicted(firstLine(record));
    this.#collection = collection;
    this.#isNewestFirst = isNewestFirst;
    this.#ends = holders
      .toSorted((a, b) => a.line - b.line)
      .map((holder) => ({
        holder,
        first: holder.records.find(this.#isUsable) ?? null,
        last: holder.records.findLast(this.#isUsable) ?? null,
      }));
  }

  place(follows: AnyRecord | null | undefined, values: Values): Place {
    if (follows) return { holder: this.#collection.holderOf(follows) as Holder, beside: follows, side: 'after' };
    const isAtTop = follows === null || this.#isNewestFirst;
    const isLog = this.#collection.model.key.length === 0;
    const score = ({ holder, first }: { holder: Holder; first: AnyRecord | null }): number => {
      if (isLog || follows === null) return Number(first !== null);
      const lacking = [...values].filter(([slot, value]) => !isEmpty(value) && !holder.has(slot)).length;
      return -2 * lacking - Number(FINISHED_WORK.test(holder.heading));
    };
    const { holder, first, last } = (isAtTop ? this.#ends : this.#ends.toReversed()).reduce((a, b) =>
      score(b) > score(a) ? b : a,
    );
    const peer = isLog || follows === null ? undefined : this.#inSameGroup(holder, last, values);
    if (peer) return { holder, beside: peer, side: isAtTop ? 'before' : 'after' };
    const edge = isAtTop ? holder.records[0] : holder.records.at(-1);
    if (isLog && edge && this.#collection.page.isConflicted(firstLine(edge))) editable(this.#collection, edge);
    return isAtTop ? { holder, beside: first, side: 'before' } : { holder, beside: last, side: 'after' };
  }

  /** Where headings group the records by a value, the edge of the group that the new record belongs to. */
  #inSameGroup(holder: Holder, sample: AnyRecord | null, values: Values): AnyRecord | undefined {
    const field = sample && holder.groupOf?.(sample);
    if (!field) return undefined;
    const isPeer = (record: AnyRecord): boolean =>
      record[field] === values.get(field) && holder.groupOf?.(record) === field && this.#isUsable(record);
    return this.#isNewestFirst ? holder.records.find(isPeer) : holder.records.findLast(isPeer);
  }
}
