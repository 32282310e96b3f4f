// When both sides changed one cell or line, the writer may still be able to make one side's change in the other's text.
import { applyEdits } from '../../markdown/edits.ts';
import { lineStart } from '../../markdown/lines.ts';
import { sameValue, valueIn } from '../changes.ts';
import type { Collection } from '../collection.ts';
import { assignments } from '../compare.ts';
import { BlackboardError } from '../diagnostic.ts';
import { oncePer } from '../lazy.ts';
import type { AnyRecord } from '../shape.ts';
import { Speller } from '../spell.ts';
import { type Lineage, mergeValues } from './lineage.ts';
import { type Slot, type Unit, wordsOf } from './units.ts';
import { otherSide, SIDES, type Side, type Version } from './versions.ts';

/** A speller samples its whole collection, so each is made once. */
const spellerOf = /* @__PURE__ */ oncePer((collection: Collection) => new Speller(collection));

/** One side's record with the merged values. The other side must have changed nothing but values, or that would be lost. */
export function replay(slot: Slot, lineage: Lineage): { side: Side; text: string } | null {
  const { values, disputed } = mergeValues(lineage);
  if (!slot.base || !lineage.base || disputed.length > 0) return null;
  for (const side of SIDES) {
    const other = otherSide(side);
    const changes = assignments(lineage.collections.base, lineage.base, lineage[other] as AnyRecord);
    const explained = rewrite(slot, lineage, 'base', new Map(changes.map(({ field, to }) => [field, to])));
    if (explained === null || wordsOf(explained) !== wordsOf(slot[other]?.text ?? '')) continue;
    const missing = [...values].filter(([name, value]) => !sameValue(value, valueIn(lineage[side] ?? {}, name)));
    const text = rewrite(slot, lineage, side, new Map(missing));
    if (text !== null) return { side, text };
  }
  return null;
}

/** Null if the values cannot be written within the record's own lines. */
function rewrite(slot: Slot, lineage: Lineage, version: Version, values: ReadonlyMap<string, unknown>): string | null {
  const [unit, record, collection] = [
    slot[version] as Unit,
    lineage[version] as AnyRecord,
    lineage.collections[version],
  ];
  const holder = collection.holderOf(record);
  if (values.size === 0) return unit.text;
  if (holder?.damageOf(record) !== null) return null;
  const speller = spellerOf(collection);
  speller.rewritten.clear();
  try {
    speller.change(record, values);
    if ([...speller.rewritten].some(([other, texts]) => other !== record && texts.size > 0)) return null;
    const offset = lineStart(collection.page.lines, unit.first);
    const edits = holder
      .rewrite(record, speller.rewritten.get(record) ?? new Map())
      .map(({ start, end, text }) => ({ start: start - offset, end: end - offset, text }));
    return edits.every(({ start, end }) => start >= 0 && end <= unit.text.length) ? applyEdits(unit.text, edits) : null;
  } catch (error) {
    if (error instanceof BlackboardError) return null;
    throw error;
  }
}
