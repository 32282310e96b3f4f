// What every shape offers, so that the differ, the writer and the rules need not know which one a file uses.
import type { Position } from 'unist';
import type { Edit } from '../markdown/edits.ts';
import type { Codec } from './codec.ts';
import type { Located } from './diagnostic.ts';
import type { Field } from './model.ts';

export interface AnyRecord extends Located {
  [field: string]: unknown;
}

/** The field of a record that holds the columns which its schema does not name. */
export const OTHERS = 'fields';

/** Decoded texts by slot. A slot is a field's name, or `fields.` and the header of another column. */
export type Texts = ReadonlyMap<string, string>;

/** A record's own lines. A holder with the same `frame` can take them unchanged. */
export interface Verbatim {
  /** The shape's name, or a table's header and delimiter. */
  readonly frame: string;
  readonly lines: readonly string[];
}

export interface Insertion {
  readonly texts: Texts;
  readonly verbatim: Verbatim | undefined;
  /** Null if the holder has no record to stand beside. */
  readonly beside: AnyRecord | null;
  readonly side: 'before' | 'after';
  /** The line under which the record starts a group of its own, in the manner of `beside`. */
  readonly under?: number | undefined;
}

/** Records of one shape in one file: a table, the entries of a log, or the file's own fields. */
export interface Holder {
  readonly records: readonly AnyRecord[];
  /** The heading above it. */
  readonly heading: string;
  /** Where it starts, or would start. */
  readonly line: number;
  /** Set where each record is a heading or list item. */
  readonly isTitled?: boolean;
  /** Whether the slot has a place here, or can be given one. */
  has(slot: string): boolean;
  /** The field that a heading above the record gives it, as `Critical` gives a severity. */
  groupOf?(record: AnyRecord): string | undefined;
  /** How a field is spelled here, where that differs from its own codec. */
  codecOf?(field: Field): Codec;
  textOf(record: AnyRecord, slot: string): string;
  positionOf(record: AnyRecord, slot: string): Position;
  /** Why the record cannot be edited, with the repair. */
  damageOf(record: AnyRecord): string | null;
  verbatim(record: AnyRecord): Verbatim;
  rewrite(record: AnyRecord, texts: Texts): Edit[];
  insert(insertion: Insertion): Edit;
  remove(record: AnyRecord): Edit;
  /** Edits that follow from all the others of one write, such as the line break before a closing brace. */
  finish?(): Edit[];
}

/** A record's first line, counted from 0. */
export function firstLine({ position }: Located): number {
  return position.start.line - 1;
}

export function lastLine({ position }: Located): number {
  return position.end.line - 1;
}

export const CONFLICT_DAMAGE = 'It stands between conflict markers. Resolve the conflict first.';
