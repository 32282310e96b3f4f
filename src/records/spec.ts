// How a format describes one collection of records.
import type * as z from 'zod/mini';
import type { Codec } from './codec.ts';
import type { Collection } from './collection.ts';
import type { Located } from './diagnostic.ts';
import type { Model } from './model.ts';
import type { Page } from './page.ts';
import type { AnyRecord, Holder } from './shape.ts';
import type { MappedTable } from './table/columns.ts';
import type { Vocabulary } from './vocabulary.ts';

export type ObjectSchema = z.core.$ZodObject;

/**
 * Rows of a table, list items, a heading each, or bare `[time] text` lines.
 * `sections`, `fields` and `checklist` read a file's outline, and cannot be combined with another shape.
 */
export type Shape = 'table' | 'bullets' | 'headings' | 'lines' | 'sections' | 'fields' | 'checklist';

export type Order = 'newest-first' | 'oldest-first';

/** The parts of an entry's first line. `text` runs on into the entry's body, unless there is also a `title`.
 * A `name` leads the line, in an entry that is about an agent. */
export type Role = 'id' | 'name' | 'date' | 'time' | 'author' | 'to' | 'title' | 'text' | 'status';

type FieldName<Schema extends ObjectSchema> = keyof Schema['_zod']['def']['shape'] & string;

/** The fields of a schema, and how files name and spell them. */
export interface FieldsSpec<Schema extends ObjectSchema = ObjectSchema> {
  schema: Schema;
  /** The headers or labels of each field, besides its own name. The first is what a new file gets. */
  columns?: { readonly [Name in FieldName<Schema>]?: readonly string[] };
  /** For an enum field, the other words that mean each value. */
  words?: { readonly [Name in FieldName<Schema>]?: Vocabulary };
  /** Finds the records in a shape of the format's own, in place of the built-in ones. */
  reader?: (page: Page, model: Model) => Holder[];
  /**
   * For a file's own fields: new values go to the front matter, and the text below it is prose.
   * With `appended`, later `---` blocks are read too and override the first.
   */
  frontMatter?: boolean | 'appended';
  /** A file's own fields that repeat what its records hold. An edit's changes name those records instead. */
  views?: readonly FieldName<Schema>[];
  /** Replaces the reading and writing that a field's type implies. */
  codecs?: { readonly [Name in FieldName<Schema>]?: Codec };
}

export interface RecordsSpec<Schema extends ObjectSchema = ObjectSchema> extends FieldsSpec<Schema> {
  /** The shapes that are read. A new file gets the first. */
  shape?: Shape | readonly Shape[];
  /**
   * The fields that identify a record. Without any, a record is known by its content, as log entries are.
   * Where the first is nullable, a record that lacks it is known by its title.
   */
  key?: FieldName<Schema> | readonly FieldName<Schema>[];
  /** Whether several records may have the same key. */
  repeats?: boolean;
  /** What one record is called. A key that is not found is refused as `unknown-<noun>`. */
  noun?: string;
  /** Set where the format's own rules say who may remove a record, in place of the built-in `row-removed`. */
  judgesRemovals?: boolean;
  /** The fault of a key that stands twice, where it is not `duplicate-id`. */
  duplicate?: { code: string; repair: string };
  /** Whether a table with these fields holds such records. Unless set, it needs every field that is not nullable. */
  holds?(has: (field: FieldName<Schema>) => boolean): boolean;
  /** Fields that are null where the file does not state them, until the dialect works them out. */
  derived?: readonly FieldName<Schema>[];
  /** A field that is written as a note after another's value, as in `done (see the log)`. */
  note?: { field: FieldName<Schema>; on: FieldName<Schema> };
  /** Fields that get a column in a new table only if some record has a value. */
  optionalColumns?: readonly FieldName<Schema>[];
  /** The values of a new record that leaves them out. */
  defaults?: Partial<z.output<Schema>>;
  /** Which field each part of an entry fills, where it is not the field of that name. */
  roles?: { readonly [Name in Role]?: FieldName<Schema> };
  /** Where new records go when the file does not show it. Oldest first unless set. */
  order?: Order;
  /** Enforces `log-rewritten`, `log-misplaced` and `log-order`. */
  appendOnly?: boolean;
  section?: Section;
  /** What separates the stamp from the text in a new log. */
  separator?: string;
  dialect?: Dialect;
}

/** The part of a file that is kept for these records. */
export interface Section {
  /** The heading that a new file gets. Without one, records are read from the whole file. */
  title?: string;
  /** A line under that heading. */
  intro?: string;
  /** Under a `certain` heading every list item is a record; under a `possible` one, only dated ones. */
  match(heading: string): 'certain' | 'possible' | null;
}

/** The texts of one record, to read and replace. */
export interface Slots {
  /** Whether the record is a heading or list item, which has a title and room for any field. */
  readonly isTitled: boolean;
  has(slot: string): boolean;
  get(slot: string): string;
  set(slot: string, text: string): void;
  /** Sets a slot to a value, as its codec spells it. */
  spell(slot: string, value: unknown): void;
}

export interface Respelling {
  /** The values that change, by slot. In a new record, all that are given. */
  readonly values: ReadonlyMap<string, unknown>;
  /** Null for a new record. */
  readonly before: AnyRecord | null;
  readonly slots: Slots;
  slotsOf(other: Located): Slots;
}

/** For records whose columns do not map one to one onto fields. */
export interface Dialect {
  /** Whether a table with these folded headers is worth reading. */
  mayHold?(columns: MappedTable['columns']): boolean;
  /** Settles each table's columns from its values, and drops the tables and rows that hold no records. */
  chooseTables?(tables: MappedTable[], model: Model, page: Page): MappedTable[];
  /** Completes the records once all are read. Returns the way back from values to texts. */
  link(collection: Collection): (respelling: Respelling) => void;
}
