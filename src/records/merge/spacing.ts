// The blank lines between two merged units. They belong to the pair, not to either unit.
import { type Slot, type Unit, unitOf } from './units.ts';
import { mapThree, preferred, prevailing, SIDES, type Three, VERSIONS } from './versions.ts';

export class Spacing {
  readonly #ending: string;
  readonly #units: Three<readonly Unit[]>;
  #neighbours: Map<Unit, { above?: Unit; below?: Unit }> | undefined;

  constructor(units: Three<readonly Unit[]>, ending: string) {
    this.#units = units;
    this.#ending = ending;
  }

  between(upper: Slot | undefined, lower: Slot): string {
    if (upper === undefined) return preferred(mapThree(this.#units, ([first]) => first?.lead ?? ''));
    const leads = mapThree(lower, (unit, version) => (areAdjacent(upper[version], unit) ? unit?.lead : undefined));
    if (leads.ours !== undefined && leads.theirs !== undefined) {
      return leads[prevailing(leads) ?? (leads.ours.length < leads.theirs.length ? 'theirs' : 'ours')] as string;
    }
    return leads.ours ?? leads.theirs ?? this.#likeNeighbours(upper, lower);
  }

  /** For two units that meet for the first time: what each has towards a neighbour of the other's kind. */
  #likeNeighbours(upper: Slot, lower: Slot): string {
    const [top, bottom] = [unitOf(upper), unitOf(lower)];
    if (bottom.kind === 'row' && top.table) return '';
    const examples = SIDES.flatMap((side) => {
      const [above, below] = [this.#around(lower[side]).above, this.#around(upper[side]).below];
      return [...(areAlike(above, top) ? [lower[side]] : []), ...(areAlike(below, bottom) ? [below] : [])];
    });
    const [widest] = examples.map((unit) => unit?.lead ?? '').sort((a, b) => b.length - a.length);
    if (widest !== undefined) return widest;
    const isRun = areAlike(top, bottom) && !bottom.text.startsWith('#');
    return isRun ? '' : this.#ending;
  }

  #around(unit: Unit | undefined): { above?: Unit; below?: Unit } {
    this.#neighbours ??= new Map(
      VERSIONS.flatMap((version) =>
        this.#units[version].map(
          (some, index, all) => [some, { above: all[index - 1], below: all[index + 1] }] as const,
        ),
      ),
    );
    return (unit && this.#neighbours.get(unit)) ?? {};
  }
}

function areAdjacent(upper: Unit | undefined, lower: Unit | undefined): boolean {
  if (upper === undefined || lower === undefined) return false;
  const { starts } = upper.file.page.lines;
  return starts[upper.last + 1] === (starts[lower.first] ?? 0) - lower.lead.length;
}

function areAlike(a: Unit | undefined, b: Unit): boolean {
  return a?.kind === b.kind && a.lineage?.collections === b.lineage?.collections;
}
