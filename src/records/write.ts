// The one writer: changes to edits, with the proof that the edited text reads back as intended.
import { applyEdits, type Edit, sortEdits } from '../markdown/edits.ts';
import { type Addition, type AnyChange, type Move, otherSlots, sameValue, valueIn } from './changes.ts';
import { isEmpty } from './codec.ts';
import type { Collection } from './collection.ts';
import { excerpt, type Finding, refuse } from './diagnostic.ts';
import { ParsedFile } from './file.ts';
import type { Field } from './model.ts';
import { directChanges, outsideRewritten, refuseOverlaps } from './outline/rewritten.ts';
import { editable, Placer, type Values } from './place.ts';
import type { AnyRecord, Verbatim } from './shape.ts';
import { Speller } from './spell.ts';

/** A change to write. An added record may bring its own lines from another file. */
export type PlannedChange = AnyChange & { verbatim?: Verbatim };

export interface Written {
  readonly edits: Edit[];
  readonly after: ParsedFile;
}

/** A record as it should read afterwards, and a number that sorts it into its place. */
interface Expected {
  readonly before: AnyRecord | null;
  readonly values: Values | undefined;
  readonly rank: number;
}

export function writeChanges(file: ParsedFile, planned: readonly PlannedChange[]): Written {
  const changes = directChanges(file, planned);
  if (changes.length === 0) return { edits: [], after: file };
  const editsBy = new Map<string, Edit[]>();
  const expected = [...file.collections].map(([name, collection]) => {
    const own = changes.filter((change) => change.collection === name);
    const edits: Edit[] = [];
    editsBy.set(name, edits);
    return { collection, records: planCollection(file, collection, own, edits) };
  });
  const edits = [...editsBy.values()].flat();
  refuseOverlaps(edits);
  const after = new ParsedFile(file.grammar, applyEdits(file.page.source, edits));
  if (after.page.exceeded) refuse({ ...(after.page.findings[0] ?? file.grammar.nothingFound), at: null });
  const isRejected = ({ code }: Finding): boolean => code === 'invalid-value';
  const known = new Set(file.page.findings.filter(isRejected).map(({ message }) => message));
  const rejection = after.page.findings.find((finding) => isRejected(finding) && !known.has(finding.message));
  if (rejection) refuse(rejection);
  for (const { collection, records } of expected)
    verify(collection, ...outsideRewritten([file, after], changes, editsBy, collection, records));
  return { edits: sortEdits(edits), after };
}

function planCollection(
  file: ParsedFile,
  collection: Collection,
  changes: readonly PlannedChange[],
  edits: Edit[],
): Expected[] {
  const speller = new Speller(collection);
  const assigned = new Map<AnyRecord, Map<string, unknown>>();
  const leaving = new Set<AnyRecord>();
  const arriving: (PlannedChange & (Addition | Move))[] = [];
  for (const change of changes) {
    if (change.type === 'set')
      assigned.set(change.before, (assigned.get(change.before) ?? new Map()).set(change.field, change.to));
    if (change.type === 'remove' || change.type === 'move') leaving.add(change.before);
    if (change.type === 'add' || change.type === 'move') arriving.push(change);
  }
  const staying = leaving.size === 0 ? collection.records : collection.records.filter((record) => !leaving.has(record));
  const expected: Expected[] = staying.map((before) => ({
    before,
    values: assigned.get(before),
    rank: before.position.start.offset ?? 0,
  }));
  for (const [record, values] of assigned) if (!leaving.has(record)) speller.change(record, values);
  if (arriving.length > 0) {
    const isNewestFirst =
      arriving.some(({ follows }) => follows === undefined) && collection.direction().order === 'newest-first';
    const placer = new Placer(file, collection, staying, isNewestFirst);
    for (const change of isNewestFirst ? arriving.toReversed() : arriving) {
      const values = valuesOf(collection, change.after);
      const { holder, ...place } = placer.place(change.follows, values);
      const isUnchanged = change.type === 'move' && !assigned.has(change.before);
      const verbatim = isUnchanged ? collection.holderOf(change.before)?.verbatim(change.before) : change.verbatim;
      const edit = holder.insert({ texts: speller.create(holder, values), verbatim, ...place });
      edits.push(edit);
      expected.push({ before: null, values, rank: edit.start - 0.5 });
    }
    expected.sort((a, b) => a.rank - b.rank);
  }
  for (const record of leaving) edits.push(editable(collection, record).remove(record));
  const arrivals = edits.splice(0);
  for (const [record, texts] of speller.rewritten) {
    if (texts.size > 0 && !leaving.has(record)) edits.push(...editable(collection, record).rewrite(record, texts));
  }
  // At one offset, what a record gains comes before the record that is added after it.
  for (const edit of arrivals) edits.push(edit);
  for (const holder of changes.length > 0 ? collection.holders : []) edits.push(...(holder.finish?.() ?? []));
  return expected;
}

/** Every value that a new record gives, by slot. A field that it leaves out is missing. */
export function valuesOf({ model }: Pick<Collection, 'model'>, record: Readonly<Record<string, unknown>>): Values {
  const slots = [...model.fields.map(({ name }) => name), ...otherSlots(record)];
  return new Map(slots.map((slot) => [slot, valueIn(record, slot) ?? model.spec.defaults?.[slot]]));
}

function verify(collection: Collection, expected: readonly Expected[], records: readonly AnyRecord[]): void {
  const { name, fields, key } = collection.model;
  const disturbed = (): never =>
    refuse({
      code: 'unwritable-value',
      message: `After this change the file's ${name} would not read back as intended. Look for an unclosed fence or comment, or a value that reads as a placeholder.`,
    });
  if (records.length !== expected.length) disturbed();
  for (let index = 0; index < records.length; index++) {
    const { before, values } = expected[index] as Expected;
    const actual = records[index] as AnyRecord;
    if (values === undefined) {
      for (const field of key) if (actual[field.name] !== before?.[field.name]) disturbed();
      continue;
    }
    for (const [slot, value] of values) {
      const read = valueIn(actual, slot);
      if (
        value === undefined ||
        readsBack(
          fields.find((field) => field.name === slot),
          value,
          read,
        )
      )
        continue;
      const [given, got] = [value, read ?? null].map((shown) => excerpt(JSON.stringify(shown)));
      const message = `The ${slot} ${given} would read back from this file as ${got}. Give a value that the file can hold.`;
      refuse({ code: 'unwritable-value', message, at: before, field: slot });
    }
  }
}

function readsBack(field: Field | undefined, given: unknown, read: unknown): boolean {
  const value = typeof given === 'string' ? given.trim() : given;
  if (isEmpty(value) || isEmpty(read)) return isEmpty(value) === isEmpty(read);
  const identity = field?.codec.identity;
  return identity ? identity(value) === identity(read) : sameValue(value, read);
}
