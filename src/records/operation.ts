// What an operation works with: the document to read, and a list of changes to add to.
import { type CollectionName, type FileFields, type RecordIn, sameValue, valueIn } from './changes.ts';
import { type DateAndTime, stampNow } from './clock.ts';
import { type Collection, FILE_FIELDS } from './collection.ts';
import { assignments } from './compare.ts';
import type { Situation } from './context.ts';
import { excerpt, type Finding, type Located, listed, quote, refuse } from './diagnostic.ts';
import type { Layout, ParsedFile } from './file.ts';
import { nextId } from './names.ts';
import { editable } from './place.ts';
import type { Settings } from './settings.ts';
import { type AnyRecord, OTHERS } from './shape.ts';
import { transferRecords } from './transfer.ts';
import type { PlannedChange } from './write.ts';

type Optional<Item> = {
  [Field in keyof Item]: null extends Item[Field] ? Field : Item[Field] extends object ? Field : never;
}[keyof Item];

/** A record to add: it has no position yet, and may leave out what can be missing or empty. */
export type NewRecord<Item> = Omit<Item, Optional<Item> & keyof Item> & Partial<Omit<Item, 'position'>>;

/** A file while an operation decides on its changes. Nothing is written until the rules have passed them all. */
export interface Editor<Doc, Options = unknown> {
  /** The document as it was. Changes do not show in it. */
  readonly doc: Doc;
  readonly layout: Layout;
  readonly context: Situation;
  /** Who acts. Reading it refuses the operation if the caller named nobody. */
  readonly actor: string;
  readonly settings: Settings & Options;
  /** The one record with this key, checked against the context's `expect`. Anything else is a refusal. */
  find<Name extends CollectionName<Doc>>(collection: Name, ...key: string[]): RecordIn<Doc, Name>;
  /** Every record whose key starts with this id. Finding none is a refusal. */
  findAll<Name extends CollectionName<Doc>>(collection: Name, id: string): RecordIn<Doc, Name>[];
  /** Refuses unless the record has the values of the context's `expect`. `find` does so itself. */
  target(record: Located): void;
  /** Whether a new record has a place for this field, which a table may lack. */
  takes(collection: CollectionName<Doc>, field: string): boolean;
  set<Item extends Located>(record: Item, values: Partial<Omit<Item, 'position'>>): void;
  setFields(values: Partial<FileFields<Doc>>): void;
  /** Adds a record where the file puts new ones, after `follows`, or first if that is null. */
  add<Name extends CollectionName<Doc>>(
    collection: Name,
    record: NewRecord<RecordIn<Doc, Name>>,
    follows?: Located | null,
  ): void;
  remove(record: Located): void;
  /** Moves records, given oldest first, to an archive in the same format. Returns the archive's new text. */
  archive(records: readonly Located[], archive: string): string;
  /** The next free id in the file's own pattern, or `first`. */
  nextId(collection: CollectionName<Doc>, first: string): string;
  /** The present, written as this collection's latest record writes it. */
  stamp(collection: CollectionName<Doc>): DateAndTime;
  /** Refuses a damaged record at once, before a decision is made on values that could not be read. */
  requireEditable(record: Located): void;
  /** Adds a warning to the result. */
  warn(finding: Finding): void;
  refuse(finding: Finding): never;
}

export class FileEditor {
  readonly changes: PlannedChange[] = [];
  readonly warnings: Finding[] = [];
  readonly doc: unknown;
  readonly layout: ParsedFile;
  readonly settings: Settings;
  readonly refuse = refuse;
  context: Situation;
  /** Whether `expect` has been held against a record. */
  hasTarget = false;

  constructor(file: ParsedFile, context: Situation) {
    this.doc = file.document();
    this.layout = file;
    this.settings = file.grammar.settings;
    this.context = context;
  }

  get actor(): string {
    const message = 'This operation needs to know who acts. Pass { actor } as its last argument.';
    return this.context.actor ?? refuse({ code: 'invalid-argument', message });
  }

  find(name: string, ...key: string[]): AnyRecord {
    const [record, other] = this.findAll(name, ...key) as [AnyRecord, AnyRecord?];
    if (other !== undefined) refuse(ambiguity(this.layout.collection(name), quote(key.join(' ')), record, other));
    this.target(record);
    return record;
  }

  findAll(name: string, ...key: string[]): AnyRecord[] {
    const collection = this.layout.collection(name);
    if (!collection.isFound) refuse(this.layout.grammar.nothingFound);
    const records = collection.matching(key.map(String));
    const wanted = quote(key.join(' '));
    if (records.length === 0) {
      const noun = collection.model.spec.noun ?? 'record';
      const known =
        collection.records.length === 0
          ? 'The file has none yet.'
          : `Use one of: ${listed([...new Set(collection.records.map((item) => collection.handleOf(item)))])}.`;
      return refuse({ code: `unknown-${noun}`, message: `There is no ${noun} ${wanted}. ${known}` });
    }
    return records;
  }

  target(record: AnyRecord): void {
    if (!this.hasTarget) checkExpectations(this.#collectionOf(record), record, this.context);
    this.hasTarget = true;
  }

  takes(name: string, field: string): boolean {
    return this.layout.collection(name).holders.some((holder) => holder.has(field));
  }

  set(record: AnyRecord, values: Readonly<Record<string, unknown>>): void {
    const after: AnyRecord = { ...record };
    for (const [field, value] of Object.entries(values)) if (value !== undefined) after[field] = value;
    if (values[OTHERS]) after[OTHERS] = { ...(record[OTHERS] as object), ...values[OTHERS] };
    this.changes.push(...assignments(this.#collectionOf(record), record, after));
  }

  setFields(values: Readonly<Record<string, unknown>>): void {
    const [record] = this.layout.collection(FILE_FIELDS).records;
    if (record === undefined)
      refuse({ code: 'invalid-value', message: "One of the file's own fields is not valid. Correct it first." });
    this.set(record, values);
  }

  add(name: string, record: AnyRecord, follows?: AnyRecord | null): void {
    this.changes.push({
      type: 'add',
      collection: name,
      record: this.layout.collection(name).nameOf(record),
      after: record,
      follows,
    });
  }

  requireEditable(record: AnyRecord): void {
    editable(this.#collectionOf(record), record);
  }

  warn(finding: Finding): void {
    this.warnings.push({ severity: 'warning', ...finding });
  }

  remove(record: AnyRecord): void {
    const collection = this.#collectionOf(record);
    this.changes.push({
      type: 'remove',
      collection: collection.model.name,
      record: collection.nameOf(record),
      before: record,
    });
  }

  archive(records: readonly AnyRecord[], archive: string): string {
    const [first] = records;
    if (first === undefined) return archive;
    const text = transferRecords(this.layout, this.#collectionOf(first), records, archive);
    for (const record of records) this.remove(record);
    this.context = { ...this.context, archive: text };
    return text;
  }

  nextId(name: string, first: string): string {
    const { records, model } = this.layout.collection(name);
    return nextId(
      records.map((record) => String(record[model.key[0]?.name ?? 'id'] ?? '')),
      first,
    );
  }

  stamp(name: string): DateAndTime {
    const collection = this.layout.collection(name);
    const { date = '', time = '' } = collection.model.names;
    const isDated = (record: AnyRecord): boolean => typeof record[date] === 'string';
    const { records } = collection;
    const latest = collection.direction().order === 'newest-first' ? records.find(isDated) : records.findLast(isDated);
    return stampNow(this.context, latest && ((latest[time] as string | null | undefined) ?? null));
  }

  #collectionOf(record: AnyRecord): Collection {
    const collection = this.layout.collectionOf(record);
    if (collection === undefined) throw new TypeError('An operation can change only the records of its own `doc`.');
    return collection;
  }
}

function ambiguity(collection: Collection, wanted: string, record: AnyRecord, other: AnyRecord): Finding {
  const [first, second] = [record, other].map(
    (item) => `${excerpt(collection.nameOf(item))} on line ${item.position.start.line}`,
  );
  const isDouble = collection.identityOf(record) === collection.identityOf(other);
  const isConflict = collection.page.isConflicted(record.position.start.line - 1);
  const step = isConflict
    ? 'Resolve the conflict first'
    : isDouble
      ? collection.duplicate.repair
      : 'Give the id exactly';
  const code = isConflict ? 'conflict-markers' : isDouble ? collection.duplicate.code : 'ambiguous-id';
  return {
    code,
    message: `${wanted} could be ${first} or ${second}. ${step}.`,
    at: other,
    related: [{ message: 'The first one.', at: record }],
  };
}

export function checkExpectations(collection: Collection, record: AnyRecord, { expect }: Situation): void {
  const others = Object.entries(expect[OTHERS] ?? {}).map(([name, value]): [string, unknown] => [
    `${OTHERS}.${name}`,
    value,
  ]);
  for (const [field, value] of [...Object.entries(expect), ...others]) {
    if (field === OTHERS || field === 'position' || value === undefined) continue;
    if (!(field in record) && !field.startsWith(`${OTHERS}.`)) {
      refuse({
        code: 'invalid-argument',
        message: `expect names ${quote(field)}, which is no field. Use one of: ${listed(collection.model.fields.map(({ name }) => name))}.`,
      });
    }
    const actual = valueIn(record, field) ?? null;
    const identity = collection.model.fields.find(({ name }) => name === field)?.codec.identity;
    const isComparable = identity && actual !== null && typeof value === 'string';
    if (isComparable ? identity(actual) === identity(value) : sameValue(actual, value)) continue;
    const [now, then] = [actual, value].map((shown) => excerpt(JSON.stringify(shown)));
    const message = `The ${field} of ${excerpt(collection.nameOf(record))} is now ${now}, not ${then}. Read the file again before you decide.`;
    refuse({ code: 'stale-view', message, at: record, field });
  }
}
