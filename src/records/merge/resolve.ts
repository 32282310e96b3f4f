import { quote } from '../diagnostic.ts';
import { OTHERS } from '../shape.ts';
import {
  bothChanged,
  type Clash,
  changedAndRemoved,
  type Dispute,
  isDispute,
  type Piece,
  sameNewId,
  textClash,
} from './conflict.ts';
import { type Lineage, mergeValues, nameOf } from './lineage.ts';
import { markOrphans } from './parents.ts';
import { replay } from './replay.ts';
import { isRowEdited, mergeHeader, mergeRow, type Row, rowOf } from './rows.ts';
import { spaceBetween } from './spacing.ts';
import { isProse, labelOf, type Slot, type Span, type Unit, unitOf, unitsOf, wordsOf } from './units.ts';
import { mapThree, preferred, prevailing, SIDES, type Three, VERSIONS } from './versions.ts';
import { weave } from './weave.ts';

export interface Terms {
  readonly ending: string;
  /** Records that conflict whatever their texts are. */
  readonly verdicts: ReadonlyMap<Lineage, Clash>;
}

/** The merged text, or what stands in its way, or null for a unit that is removed. */
type Outcome = Piece[] | Clash | null;

export function mergeUnits(units: Three<readonly Unit[]>, terms: Terms, isOpenEnded = false): Piece[] {
  const pieces: Piece[] = [];
  let header: Row | undefined;
  let above: Slot | undefined;
  let open: Dispute | undefined;
  const slots = weave(units, isOpenEnded);
  markOrphans(slots);
  for (const slot of slots) {
    let outcome: Outcome | undefined = slot.clash ?? resolveAbsence(slot, terms);
    if (unitOf(slot).kind === 'header') {
      const merged = mergeHeader(slot);
      header = outcome === null ? undefined : (merged?.header ?? rowOf(unitOf(slot)));
      if (outcome === undefined) outcome = merged ? [merged.text] : textClash();
    }
    if (outcome === undefined) outcome = resolve(slot, header, terms);
    if (outcome === null) continue;
    if (Array.isArray(outcome)) {
      pieces.push(spaceBetween(above, slot, units, terms.ending));
      for (const piece of outcome) pieces.push(piece);
      open = undefined;
    } else {
      // Each record gets markers of its own, so that it can be decided on its own.
      if (open?.clash !== outcome) {
        open = { ours: '', theirs: '', clash: outcome };
        pieces.push(spaceBetween(above, slot, units, terms.ending), open);
      }
      show(slot, header, open);
    }
    above = slot;
  }
  return pieces;
}

/** Adds each side's text to a dispute. A row takes the merged columns where it can, so that either choice fits. */
function show(slot: Slot, header: Row | undefined, dispute: Dispute): void {
  for (const side of SIDES) {
    const unit = slot[side];
    if (unit === undefined) continue;
    const row = unit.kind === 'row' ? rowOf(unit) : undefined;
    const fitted = row && header && mergeRow({ base: undefined, ours: row, theirs: row }, header).text;
    dispute[side] += (dispute[side] === '' ? '' : unit.lead) + (fitted ?? unit.text);
  }
}

function verdictWithin({ lineage, inner }: Span, terms: Terms): Clash | undefined {
  let verdict = lineage && terms.verdicts.get(lineage);
  for (const span of inner) verdict ??= verdictWithin(span, terms);
  return verdict;
}

function verdictOn(slot: Slot, terms: Terms): Clash | undefined {
  if (terms.verdicts.size === 0) return undefined;
  return (slot.ours && verdictWithin(slot.ours, terms)) ?? (slot.theirs && verdictWithin(slot.theirs, terms));
}

/** The outcome of a unit that one side lacks, or undefined if its text is still to be merged. */
function resolveAbsence(slot: Slot, terms: Terms): Outcome | undefined {
  if (slot.ours && slot.theirs) return undefined;
  const [{ base }, kept] = [slot, unitOf(slot)];
  const verdict = verdictOn(slot, terms);
  if (verdict || base === undefined) return verdict;
  const [before, after] = [rowOf(base), rowOf(kept)];
  const isEdited =
    kept.kind === 'row' && before && after ? isRowEdited(before, after) : wordsOf(base.text) !== wordsOf(kept.text);
  return isEdited ? changedAndRemoved(labelOf(kept)) : null;
}

function resolve(slot: Slot, header: Row | undefined, terms: Terms): Outcome {
  const unit = unitOf(slot);
  const { lineage } = unit;
  const verdict = lineage && terms.verdicts.get(lineage);
  if (verdict) return verdict;
  const { ours = unit, theirs = unit } = slot;
  const texts = { base: slot.base?.text, ours: ours.text, theirs: theirs.text };
  if (isProse(unit)) return [preferred(texts) as string];
  const side = prevailing(texts);
  if (lineage === undefined) return side ? [texts[side]] : bothChanged(labelOf(unit));
  const clash = (field?: string): Clash =>
    slot.base || lineage.collections.ours.model.spec.repeats
      ? bothChanged(nameOf(lineage), field)
      : sameNewId(nameOf(lineage));
  // A heading can give a record its status, so equal texts in different places may still disagree.
  if (side === null || (slot.base && ours.place !== theirs.place)) {
    const field = mergeValues(lineage).disputed.find((name) => !isBody(slot, lineage, name));
    if (field !== undefined || (side === null && ours.kind !== theirs.kind)) return clash(field);
  }
  if (ours.kind === 'row' && theirs.kind === 'row') return resolveRow(slot, lineage, header, clash);
  if (side && !verdictOn(slot, terms)) return [texts[side]];
  const inner = mapThree(slot, (outer) => (outer ? unitsOf(outer.file, outer) : []));
  const pieces = mergeUnits(inner, terms, lineage.collections.ours.model.spec.appendOnly && slot.base !== undefined);
  // Fields that share a line stand inside each other, and the writer can still combine them.
  const holdsRecords = inner.ours.some((some) => !isProse(some) && some.text !== ours.text);
  if (!pieces.some(isDispute) || holdsRecords || verdictOn(slot, terms)) {
    return [...pieces, trailOf(inner.ours, ours)];
  }
  const replayed = replay(slot, lineage);
  if (replayed) return [replayed.text];
  return slot.base && ours.last > ours.first ? [...pieces, trailOf(inner.ours, ours)] : clash();
}

/** The blank lines at the end of a record. */
function trailOf(inner: readonly Unit[], { file, last }: Unit): string {
  const { source, starts } = file.page.lines;
  return source.slice(starts[(inner.at(-1)?.last ?? last) + 1], starts[last + 1]);
}

/** Whether a field is a run of lines, which can merge one by one. */
function isBody(slot: Slot, lineage: Lineage, name: string): boolean {
  if (unitOf(slot).kind === 'row') return false;
  if (name === lineage.collections.ours.model.names.text) return true;
  return VERSIONS.some((version) => String(lineage[version]?.[name]).includes('\n'));
}

function resolveRow(slot: Slot, lineage: Lineage, header: Row | undefined, clash: (field?: string) => Clash): Outcome {
  if (header === undefined) return changedAndRemoved(nameOf(lineage), 'its table');
  const rows = mapThree(slot, (unit) => rowOf(unit));
  const merged = mergeRow(rows, header);
  if (merged.text !== null) return [merged.text];
  if (merged.isRemoved) {
    return changedAndRemoved(nameOf(lineage), `its column ${quote(merged.column?.replace(`${OTHERS}.`, '') ?? '')}`);
  }
  const replayed = replay(slot, lineage);
  const row = replayed ? rowOf(slot[replayed.side], replayed.text) : undefined;
  const text = row && mergeRow({ base: undefined, ours: row, theirs: row }, header).text;
  return text ? [text] : clash(merged.column);
}
