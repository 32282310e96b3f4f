// Which record of one version is which record of another.
import { sameValue } from './changes.ts';
import type { Collection } from './collection.ts';
import { addTo } from './groups.ts';
import type { Model } from './model.ts';
import { type AnyRecord, OTHERS } from './shape.ts';

/** For each later record, the index of its earlier self, or -1 if it is new. */
export type Matching = Int32Array;

export function sameRecord({ fields }: Model, a: AnyRecord, b: AnyRecord): boolean {
  for (const { name } of fields) if (a[name] !== b[name] && !sameValue(a[name], b[name])) return false;
  return sameValue(a[OTHERS], b[OTHERS]);
}

/** All of a record's values as one string. */
export function fingerprint({ fields }: Model, record: AnyRecord): string {
  return JSON.stringify([fields.map(({ name }) => record[name] ?? null), record[OTHERS] ?? {}]);
}

/**
 * Matches two readings of a file: equal records first, then equal keys, then look-alikes in the same place.
 * `isEqual` is set for the later records that were proved unchanged on the way.
 */
export function matchByContent(collection: Collection, after: readonly AnyRecord[], isEqual?: Uint8Array): Matching {
  const { model, records: before } = collection;
  const matching = new Int32Array(after.length).fill(-1);
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  const matchHead = (): void => {
    while (head + tail < shorter && sameRecord(model, before[head] as AnyRecord, after[head] as AnyRecord))
      matching[head] = head++;
  };
  const matchTail = (): void => {
    while (
      head + tail < shorter &&
      sameRecord(model, before.at(-1 - tail) as AnyRecord, after.at(-1 - tail) as AnyRecord)
    ) {
      tail++;
      matching[after.length - tail] = before.length - tail;
    }
  };
  matchHead();
  matchTail();
  // A new entry that repeats its neighbour is the one at the log's new end.
  if (
    head > 0 &&
    head + tail === before.length &&
    after.length > before.length &&
    collection.direction().order === 'newest-first'
  ) {
    matching.fill(-1);
    [head, tail] = [0, 0];
    matchTail();
    matchHead();
  }
  isEqual?.fill(1, 0, head).fill(1, after.length - tail);
  const free = new Set(Array.from({ length: before.length - head - tail }, (_, index) => head + index));
  const matchBy = (identify: (record: AnyRecord) => string): void => {
    if (free.size === 0 || head + tail === after.length) return;
    const waiting = new Map<string, number[]>();
    for (const index of [...free].reverse()) {
      const identity = identify(before[index] as AnyRecord);
      addTo(waiting, identity, index);
    }
    for (let index = head; index < after.length - tail; index++) {
      if (matching[index] === -1) claim(index, waiting.get(identify(after[index] as AnyRecord))?.pop() ?? -1);
    }
  };
  const claim = (index: number, earlier: number): void => {
    if (free.delete(earlier)) matching[index] = earlier;
  };
  const hasDoubles = model.key.length > 0 && collection.byKey().size < before.length;
  if (model.key.length === 0 || hasDoubles || after.length > before.length)
    matchBy((record) => fingerprint(model, record));
  if (model.key.length > 0) matchBy((record) => collection.identityOf(record));
  const matchNeighbour = (index: number, earlier: number): void => {
    if (
      matching[index] === -1 &&
      free.has(earlier) &&
      looksAlike(model, before[earlier] as AnyRecord, after[index] as AnyRecord)
    )
      claim(index, earlier);
  };
  for (let index = head; index < after.length - tail && free.size > 0; index++)
    matchNeighbour(index, (matching[index - 1] ?? -1) + 1);
  for (let index = after.length - tail - 1; index >= head && free.size > 0; index--)
    matchNeighbour(index, (matching[index + 1] ?? before.length) - 1);
  return matching;
}

/** A record with only its key changed, or an entry with the same stamp or the same text. */
function looksAlike(model: Model, a: AnyRecord, b: AnyRecord): boolean {
  const { fields, key, names } = model;
  if (fields.length === 0 || (key.length === 0 && names.text === undefined)) return true;
  const agrees = (name = ''): boolean => sameValue(a[name], b[name]);
  if (key.length === 0) return agrees(names.text) || (agrees(names.date) && agrees(names.time));
  return fields.every((field) => key.includes(field) || agrees(field.name));
}

/** Matches a draft to its source: a record's position says which it is. A copy of a record is a new one. */
export function matchByPosition(collection: Collection, draft: readonly Partial<AnyRecord>[]): Matching {
  const free = new Map(collection.records.map((record, index) => [record.position.start.offset, index]));
  const matching = new Int32Array(draft.length).fill(-1);
  for (const needsSameKey of [true, false]) {
    for (const [index, record] of draft.entries()) {
      const offset = record.position?.start.offset ?? -1;
      const earlier = matching[index] === -1 ? free.get(offset) : undefined;
      if (earlier === undefined) continue;
      if (needsSameKey && collection.nameOf(record) !== collection.nameOf(collection.records[earlier] as AnyRecord))
        continue;
      matching[index] = earlier;
      free.delete(offset);
    }
  }
  return matching;
}

/** The later indexes of the fewest records whose moving explains the new order. */
export function movedIn(matching: Matching): Set<number> {
  // The longest rising run stays. `ends[n]` is where the best run of length n + 1 ends.
  const ends: number[] = [];
  const previous = new Int32Array(matching.length);
  let matched = 0;
  for (let index = 0; index < matching.length; index++) {
    const earlier = matching[index] as number;
    if (earlier === -1) continue;
    matched++;
    let high = ends.length;
    let low = high > 0 && (matching[ends[high - 1] as number] as number) < earlier ? high : 0;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((matching[ends[middle] as number] as number) < earlier) low = middle + 1;
      else high = middle;
    }
    previous[index] = low === 0 ? -1 : (ends[low - 1] as number);
    ends[low] = index;
  }
  if (ends.length === matched) return new Set();
  const moved = new Set([...matching.keys()].filter((index) => matching[index] !== -1));
  for (let index = ends.at(-1) ?? -1; index !== -1; index = previous[index] as number) moved.delete(index);
  return moved;
}
