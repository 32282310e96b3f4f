// The one differ.
import { type AnyChange, type Assignment, otherSlots, sameValue, valueIn } from './changes.ts';
import { type Collection, FILE_FIELDS } from './collection.ts';
import { listed, quote, refuse } from './diagnostic.ts';
import type { ParsedFile } from './file.ts';
import { type Matching, matchByContent, matchByPosition, movedIn, sameRecord } from './match.ts';
import { innermost } from './outline/nesting.ts';
import { type AnyRecord, OTHERS } from './shape.ts';

export interface Comparison {
  readonly changes: AnyChange[];
  /** Each record that both versions have, changed or not. */
  readonly pairs: { collection: Collection; before: AnyRecord; after: AnyRecord; isChanged: boolean }[];
}

export function compareFiles(before: ParsedFile, after: ParsedFile): Comparison {
  const comparison: Comparison = { changes: [], pairs: [] };
  for (const [name, collection] of before.collections) {
    const { records } = after.collection(name);
    const isEqual = new Uint8Array(records.length);
    const matching =
      name === FILE_FIELDS ? matchByPosition(collection, records) : matchByContent(collection, records, isEqual);
    compareRecords(collection, records, matching, comparison, isEqual);
  }
  return { ...comparison, changes: innermost(comparison.changes, before, after) };
}

/** The changes from a file to an edited copy of its document. */
export function compareDraft(file: ParsedFile, draft: object): AnyChange[] {
  const comparison: Comparison = { changes: [], pairs: [] };
  for (const [name, collection] of file.collections) {
    const records =
      name === FILE_FIELDS
        ? collection.records.map(({ position }) => ({ ...draft, position }))
        : draft[name as keyof object];
    if (!Array.isArray(records) || records.some((record) => typeof record !== 'object' || record === null)) {
      refuse({
        code: 'invalid-argument',
        message: `The document's "${name}" is not a list of records. Start from the result of parse.`,
      });
    }
    if (name !== FILE_FIELDS) refuseStrayFields(collection, records);
    compareRecords(collection, records, matchByPosition(collection, records), comparison);
  }
  return comparison.changes;
}

/** A misspelt field would otherwise be dropped in silence. */
function refuseStrayFields({ model }: Collection, records: readonly object[]): void {
  const known = new Set(['position', ...Object.keys(model.spec.schema._zod.def.shape)]);
  for (const record of records) {
    for (const field in record) {
      if (known.has(field)) continue;
      refuse({
        code: 'invalid-argument',
        message: `${quote(field)} is no field of ${model.name}. Use one of: ${listed([...known].slice(1))}.`,
      });
    }
  }
}

function compareRecords(
  collection: Collection,
  records: readonly AnyRecord[],
  matching: Matching,
  { changes, pairs }: Comparison,
  isEqual?: Uint8Array,
): void {
  const { model } = collection;
  const base = (record: AnyRecord): { collection: string; record: string } => ({
    collection: model.name,
    record: collection.nameOf(record),
  });
  const moved = movedIn(matching);
  const isKept = new Uint8Array(collection.records.length);
  let follows: AnyRecord | null = null;
  for (let index = 0; index < records.length; index++) {
    const after = records[index] as AnyRecord;
    const earlier = matching[index] as number;
    if (earlier === -1) {
      changes.push({ type: 'add', ...base(after), after, follows });
      continue;
    }
    const before = collection.records[earlier] as AnyRecord;
    isKept[earlier] = 1;
    if (moved.has(index)) changes.push({ type: 'move', ...base(before), before, after, follows });
    else follows = before;
    const isChanged = !isEqual?.[index] && !sameRecord(model, before, after);
    pairs.push({ collection, before, after, isChanged });
    if (isChanged) changes.push(...assignments(collection, before, after));
  }
  for (let index = isKept.indexOf(0); index !== -1; index = isKept.indexOf(0, index + 1)) {
    const before = collection.records[index] as AnyRecord;
    changes.push({ type: 'remove', ...base(before), before });
  }
}

/** One change for each field, and each other column, that differs. */
export function assignments(collection: Collection, before: AnyRecord, after: AnyRecord): Assignment[] {
  const { name, fields, keepsOthers } = collection.model;
  const slots = [...fields.map((field) => field.name), ...(keepsOthers === 'never' ? [] : otherSlots(before, after))];
  return slots.flatMap((field) => {
    const [from = null, to = null] = [valueIn(before, field), valueIn(after, field)];
    // A new column that is still empty changes nothing in the row.
    if (sameValue(from, to) || (field.startsWith(`${OTHERS}.`) && !from && !to)) return [];
    return { type: 'set', collection: name, record: collection.nameOf(before), field, from, to, before, after };
  });
}
