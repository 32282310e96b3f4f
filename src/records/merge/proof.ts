// The proof of a clean merge: it holds each record that should be there, once, with the values of both sides.
import { type Collection, FILE_FIELDS } from '../collection.ts';
import { quote } from '../diagnostic.ts';
import type { ParsedFile } from '../file.ts';
import { addTo } from '../groups.ts';
import { sameRecord } from '../match.ts';
import type { Field, Model } from '../model.ts';
import type { AnyRecord } from '../shape.ts';
import { identityOf, type Lineage, type Lineages, mergeValues, nameOf, sameMeaning } from './lineage.ts';
import type { Objection } from './meaning.ts';

export function* misreadRecords(merged: ParsedFile, lineages: Lineages): Generator<Objection> {
  const all = [...new Set(lineages.values())];
  for (const [name, collection] of merged.collections) {
    if (name === FILE_FIELDS) continue;
    const own = all.filter(({ collections }) => collections.ours.model.name === name);
    yield* missingOrSpare(collection, own);
    if (collection.model.key.length > 0 && !collection.model.spec.repeats) yield* lastCopiesRemoved(own);
  }
}

function* missingOrSpare(collection: Collection, lineages: readonly Lineage[]): Generator<Objection> {
  const { model, records } = collection;
  const fields = ownFields(model);
  const found = new Map<string, AnyRecord[]>();
  for (const record of records.toReversed()) addTo(found, identityOf(collection, record), record);
  const kept = lineages.filter(({ base, ours, theirs }) => (ours && theirs) || !base);
  for (const lineage of kept) {
    const { ours, theirs } = lineage;
    const merged = ours && theirs && !sameRecord(model, ours, theirs) ? mergeValues(lineage) : undefined;
    // An entry whose lines were merged has a content that only the merge knows.
    if (model.key.length === 0 && merged?.disputed.length) continue;
    const expected = merged ? Object.fromEntries(merged.values) : ((ours ?? theirs) as AnyRecord);
    const candidates = found.get(identityOf(collection, expected)) ?? [];
    const index = candidates.findLastIndex((record) =>
      fields.every(
        (field) => !(field.name in expected) || sameMeaning(field, expected[field.name], record[field.name]),
      ),
    );
    if (index === -1) yield misread(nameOf(lineage), [lineage]);
    else candidates.splice(index, 1);
  }
  if (records.length <= kept.length) return;
  const spare = new Set([...found.values()].flat().map((record) => collection.nameOf(record)));
  yield misread(
    [...spare][0] ?? model.name,
    lineages.filter((lineage) => spare.has(nameOf(lineage))),
  );
}

/** The fields that a record's own lines settle. A range of ids, or the section of an item, depends on others. */
function ownFields({ fields, spec }: Model): Field[] {
  return spec.repeats ? [] : fields.filter(({ name, isList }) => !isList && !spec.derived?.includes(name));
}

/** Each side may have removed another copy of a doubled record. */
function* lastCopiesRemoved(lineages: readonly Lineage[]): Generator<Objection> {
  const keptByUs = new Map<string, Lineage>();
  for (const one of lineages) if (one.base && one.ours && !one.theirs) keptByUs.set(nameOf(one), one);
  for (const one of lineages) {
    const twin = one.base && one.theirs && !one.ours ? keptByUs.get(nameOf(one)) : undefined;
    if (twin) yield misread(nameOf(one), [twin, one]);
  }
}

function misread(record: string, about: readonly Lineage[]): Objection {
  const message = `With the edits of both sides, ${quote(record)} would be lost, doubled or read differently. Combine them by hand.`;
  return { clash: { code: 'unmergeable', message, record }, about };
}
