// The list of changes: what operations make, the differ finds, rules judge and the writer writes.
import type { Located } from './diagnostic.ts';
import { type AnyRecord, OTHERS } from './shape.ts';

interface Base<Name> {
  /** The document's key for this kind of record, such as `tasks`. The file's own fields are `file`. */
  collection: Name;
  /** The record's key, or for a log entry the start of its content. */
  record: string;
  /** Set where the change of a section in the same list already holds this one. It is judged, but not written. */
  implied?: true;
}

interface Placed<Item> {
  /** The record of the earlier document that it comes after, or null at the start. */
  follows?: Item | null;
}

export interface Addition<Name = string, Item = AnyRecord> extends Base<Name>, Placed<Item> {
  type: 'add';
  after: Item;
}

export interface Removal<Name = string, Item = AnyRecord> extends Base<Name> {
  type: 'remove';
  before: Item;
}

export interface Move<Name = string, Item = AnyRecord> extends Base<Name>, Placed<Item> {
  type: 'move';
  before: Item;
  after: Item;
}

export interface Assignment<Name = string, Item = AnyRecord, Field = string, Value = unknown> extends Base<Name> {
  type: 'set';
  field: Field;
  from: Value;
  to: Value;
  before: Item;
  after: Item;
}

export type AnyChange = Addition | Removal | Move | Assignment;

type Assignments<Name, Item> = {
  [Field in Exclude<keyof Item, 'position'>]-?: Field extends typeof OTHERS
    ? Assignment<Name, Item, `fields.${string}`, string | null>
    : Assignment<Name, Item, Field, Item[Field]>;
}[Exclude<keyof Item, 'position'>];

/** The keys of a document that hold records. */
export type CollectionName<Doc> = {
  [Key in Exclude<keyof Doc, 'diagnostics'>]: Doc[Key] extends readonly Located[] ? Key : never;
}[Exclude<keyof Doc, 'diagnostics'>];

export type RecordIn<Doc, Name extends keyof Doc> = Doc[Name] extends readonly (infer Item)[] ? Item : never;

/** The file's own fields, which stand directly on its document. */
export type FileFields<Doc> = Omit<Doc, CollectionName<Doc> | 'kind' | 'source' | 'diagnostics'>;

/** One change to a document of this type. Narrow it by `collection`, `type` and `field`. */
export type Change<Doc> =
  | {
      [Name in CollectionName<Doc>]:
        | Addition<Name, RecordIn<Doc, Name>>
        | Removal<Name, RecordIn<Doc, Name>>
        | Move<Name, RecordIn<Doc, Name>>
        | Assignments<Name, RecordIn<Doc, Name>>;
    }[CollectionName<Doc>]
  | Assignments<'file', FileFields<Doc> & Located>;

/** The changed record as it was and as it is, as far as it exists on each side. */
export function versionsOf(change: AnyChange): AnyRecord[] {
  return [...('before' in change ? [change.before] : []), ...('after' in change ? [change.after] : [])];
}

/** Deep equality of plain values. Null and undefined are both a missing value. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return (a ?? null) === (b ?? null);
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => sameValue(item, b[index]));
  if (Array.isArray(b)) return false;
  for (const key in a) if (!sameValue(a[key as keyof object], b[key as keyof object])) return false;
  for (const key in b) if (!Object.hasOwn(a, key) && b[key as keyof object] != null) return false;
  return true;
}

/** A record's value in a slot, which may name one of its other columns. */
export function valueIn(record: Readonly<Record<string, unknown>>, slot: string): unknown {
  if (!slot.startsWith(`${OTHERS}.`)) return record[slot];
  const others = (record[OTHERS] ?? {}) as Record<string, string>;
  const name = slot.slice(OTHERS.length + 1);
  return Object.hasOwn(others, name) ? others[name] : undefined;
}

/** The slots of the other columns that any of these records has. */
export function otherSlots(...records: Readonly<Record<string, unknown>>[]): string[] {
  const names = new Set(records.flatMap((record) => Object.keys(record[OTHERS] ?? {})));
  return [...names].map((name) => `${OTHERS}.${name}`);
}
