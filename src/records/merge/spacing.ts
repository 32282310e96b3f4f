// The blank lines between two merged units. They belong to the pair, not to either unit.
import { indentOf, isListItem } from './parents.ts';
import { type Slot, type Unit, unitOf } from './units.ts';
import { mapThree, preferred, prevailing, SIDES, type Three } from './versions.ts';

type Units = Three<readonly Unit[]>;

export function spaceBetween(upper: Slot | undefined, lower: Slot, units: Units, ending: string): string {
  if (upper === undefined) return preferred(mapThree(units, ([first]) => first?.lead ?? ''));
  const leads = mapThree(lower, (unit, version) =>
    unit && upper[version]?.index === unit.index - 1 ? unit.lead : undefined,
  );
  const { ours, theirs } = leads;
  if (ours === undefined || theirs === undefined) return ours ?? theirs ?? likeNeighbours(upper, lower, units, ending);
  return leads[prevailing(leads) ?? (ours.length < theirs.length ? 'theirs' : 'ours')] as string;
}

/** For two units that meet for the first time: what each has towards a neighbour of the other's kind. */
function likeNeighbours(upper: Slot, lower: Slot, units: Units, ending: string): string {
  const [top, bottom] = [unitOf(upper), unitOf(lower)];
  if (bottom.kind === 'row' && top.table) return '';
  // What is nested under an item does not end its list.
  if (isListItem(bottom) && indentOf(top) > indentOf(bottom)) return bottom.lead;
  const examples: string[] = [];
  for (const side of SIDES) {
    const [own, next] = [lower[side], upper[side] && units[side][upper[side].index + 1]];
    if (own && areAlike(units[side][own.index - 1], top)) examples.push(own.lead);
    if (next && areAlike(next, bottom)) examples.push(next.lead);
  }
  const [widest] = examples.sort((a, b) => b.length - a.length);
  return widest ?? (areAlike(top, bottom) && !bottom.text.startsWith('#') ? '' : ending);
}

function areAlike(a: Unit | undefined, b: Unit): boolean {
  return a?.kind === b.kind && a.lineage?.collections === b.lineage?.collections;
}
