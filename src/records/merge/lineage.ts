// Which record of the base is which record of each side, and the values that it should end with.

import { otherSlots, sameValue, valueIn } from '../changes.ts';
import { isEmpty } from '../codec.ts';
import { type Collection, FILE_FIELDS } from '../collection.ts';
import type { ParsedFile } from '../file.ts';
import { addTo } from '../groups.ts';
import { matchByContent } from '../match.ts';
import type { Field } from '../model.ts';
import { splitNames } from '../names.ts';
import { type AnyRecord, firstLine } from '../shape.ts';
import { mapThree, mergeLists, prevailing, SIDES, type Three } from './versions.ts';

/** One record through the three versions. It is missing where it was removed, or not yet added. */
export interface Lineage extends Three<AnyRecord | undefined> {
  readonly collections: Three<Collection>;
}

/** The lineage of every record of the three files. */
export type Lineages = ReadonlyMap<object, Lineage>;

export function traceRecords(files: Three<ParsedFile>): Lineages {
  const lineages = new Map<object, Lineage>();
  for (const name of files.base.collections.keys()) {
    if (name === FILE_FIELDS) continue;
    const collections = mapThree(files, (file) => file.collection(name));
    const start = (base?: AnyRecord): Lineage => ({ collections, base, ours: undefined, theirs: undefined });
    const known = collections.base.records.map((record) => start(record));
    for (const lineage of known) lineages.set(lineage.base as AnyRecord, lineage);
    // What both sides added is one record if it has the same key, or for an entry the same content.
    const addedByUs = new Map<string, Lineage[]>();
    for (const side of SIDES) {
      const { records } = collections[side];
      const placeOf = placesIn(collections[side]);
      const matching = matchByContent(collections.base, records);
      for (let index = records.length - 1; index >= 0; index--) {
        const record = records[index] as AnyRecord;
        let lineage = known[matching[index] as number];
        if (lineage?.base && isSplit(collections[side], lineage.base, index)) lineage = undefined;
        if (lineage === undefined) {
          const identity = placeOf(record) + identityOf(collections[side], record);
          lineage = (side === 'theirs' ? addedByUs.get(identity)?.pop() : undefined) ?? start();
          if (side === 'ours') addTo(addedByUs, identity, lineage);
        }
        lineage[side] = record;
        lineages.set(record, lineage);
      }
    }
  }
  return lineages;
}

/** A record that became several under one id is none of them, since each side would pick another. */
function isSplit(collection: Collection, base: AnyRecord, index: number): boolean {
  const { records, model } = collection;
  const [id = '', record] = [model.key[0]?.name, records[index] as AnyRecord];
  if (model.key.length < 2 || collection.identityOf(base) === collection.identityOf(record)) return false;
  const parts = model.key.flatMap(({ name }) => (name === id ? [] : splitNames(String(base[name]))));
  return parts.length > 1 && [index - 1, index + 1].some((beside) => records[beside]?.[id] === record[id]);
}

/** Where keys may repeat, the headings above a record are part of what it is. */
function placesIn({ model, page, records }: Collection): (record: AnyRecord) => string {
  const places = new Map<AnyRecord, string>();
  const headings = model.spec.repeats ? page.blocks.filter((block) => block.type === 'heading') : [];
  const path: string[] = [];
  let next = 0;
  for (const record of headings.length > 0 ? records : []) {
    for (let heading = headings[next]; heading && heading.first <= firstLine(record); heading = headings[++next]) {
      path.length = heading.depth;
      // The title says nothing about where in the file a record is.
      if (heading.depth > 1) path[heading.depth - 1] = page.headingText(heading);
    }
    places.set(record, `${path.join('\n').trim()}\n`.trimStart());
  }
  return (record) => places.get(record) ?? '';
}

/** A record's key, or the content of one that has none. */
export function identityOf(collection: Collection, record: Readonly<Record<string, unknown>>): string {
  const { key, fields } = collection.model;
  return key.length > 0 ? collection.identityOf(record) : JSON.stringify(fields.map(({ name }) => record[name]));
}

export function nameOf({ collections, base, ours, theirs }: Lineage): string {
  return collections.ours.nameOf(ours ?? theirs ?? base ?? {});
}

export interface MergedValues {
  readonly values: ReadonlyMap<string, unknown>;
  /** The slots that the two sides set differently. They have no value. */
  readonly disputed: readonly string[];
}

/** The values of a record that both sides have. Items of a list merge one by one. */
export function mergeValues(lineage: Lineage): MergedValues {
  const { collections, base, ours = {}, theirs = {} } = lineage;
  const { fields } = collections.ours.model;
  const values = new Map<string, unknown>();
  const disputed: string[] = [];
  for (const slot of [...fields.map(({ name }) => name), ...otherSlots(ours, theirs)]) {
    const field = fields.find(({ name }) => name === slot);
    const three = mapThree<AnyRecord | undefined, unknown>(lineage, (record, version) => {
      // With no base, an empty value is a statement too, unless its side has no such column.
      if (base === undefined && version === 'base') return lacks(lineage, slot) ? null : UNSET;
      return valueIn(record ?? {}, slot);
    });
    const side = prevailing(three, (a, b) => sameMeaning(field, a, b));
    if (side) values.set(slot, three[side]);
    else if (field?.isList && base) values.set(slot, mergeLists(mapThree(three, (list) => (list ?? []) as unknown[])));
    else disputed.push(slot);
  }
  return { values, disputed };
}

const UNSET = Symbol('unset');

function lacks(lineage: Lineage, slot: string): boolean {
  return SIDES.some((side) => !lineage.collections[side].holderOf(lineage[side] as AnyRecord)?.has(slot));
}

export function sameMeaning(field: Field | undefined, a: unknown, b: unknown): boolean {
  if (a === UNSET || b === UNSET) return false;
  if (isEmpty(a) || isEmpty(b)) return isEmpty(a) && isEmpty(b);
  const identity = field?.codec.identity;
  return sameValue(a, b) || (identity !== undefined && identity(a) === identity(b));
}
