// Where a change may be written: the place of a new record, and whether an old one can be edited.

import { isEmpty } from './codec.ts';
import type { Collection } from './collection.ts';
import { excerpt, refuse } from './diagnostic.ts';
import { EntriesHolder } from './entries/holder.ts';
import type { ParsedFile } from './file.ts';
import { endOfGroup } from './filing.ts';
import { type AnyRecord, CONFLICT_DAMAGE, firstLine, type Holder, type Insertion } from './shape.ts';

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

interface Place extends Pick<Insertion, 'beside' | 'side' | 'under'> {
  readonly holder: Holder;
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
    const filed = isLog || follows === null ? undefined : this.#inSameGroup(values);
    if (filed) return filed;
    const score = ({ holder, first }: { holder: Holder; first: AnyRecord | null }): number => {
      if (isLog || follows === null) return Number(first !== null);
      // Under another group's heading, a row would take that group's value.
      if (!holder.isTitled && first !== null && holder.groupOf?.(first) !== undefined) return -Infinity;
      const lacking = [...values].filter(([slot, value]) => !isEmpty(value) && !holder.has(slot)).length;
      return -2 * lacking - Number(FINISHED_WORK.test(holder.heading));
    };
    const { holder, first, last } = (isAtTop ? this.#ends : this.#ends.toReversed()).reduce((a, b) =>
      score(b) > score(a) ? b : a,
    );
    if (score({ holder, first }) === -Infinity) {
      const message = `Here each table's heading gives the ${holder.groupOf?.(first as AnyRecord)}, and none fits this record. Give a value that has a heading, or add the heading first.`;
      refuse({ code: 'missing-column', message });
    }
    const edge = isAtTop ? holder.records[0] : holder.records.at(-1);
    if (isLog && edge && this.#collection.page.isConflicted(firstLine(edge))) editable(this.#collection, edge);
    return isAtTop ? { holder, beside: first, side: 'before' } : { holder, beside: last, side: 'after' };
  }

  /** Where headings group the records by a value, the edge of the group that the new record belongs to. */
  #inSameGroup(values: Values): Place | undefined {
    const grouped = this.#ends.flatMap(({ holder, first, last }) => {
      const field = (first && holder.groupOf?.(first)) ?? (last && holder.groupOf?.(last));
      const fits = [...values].every(([slot, value]) => isEmpty(value) || holder.has(slot));
      return field && fits ? { holder, field, last } : [];
    });
    const peers = grouped.flatMap(({ holder, field }) =>
      holder.records.filter(
        (record) => record[field] === values.get(field) && holder.groupOf?.(record) === field && this.#isUsable(record),
      ),
    );
    const beside = peers.at(this.#isNewestFirst ? 0 : -1);
    if (beside)
      return {
        holder: this.#collection.holderOf(beside) as Holder,
        beside,
        side: this.#isNewestFirst ? 'before' : 'after',
      };
    const [like] = grouped;
    const { page, model } = this.#collection;
    const under = like && endOfGroup(page, model, like.field, values.get(like.field));
    return like && under !== undefined ? { holder: like.holder, beside: like.last, side: 'after', under } : undefined;
  }
}
