// Each side as a walk along the base: the units that stay in line with it, and the hunks that replace the rest.
import { align } from './align.ts';
import { isProse, type Slot, type Unit } from './units.ts';
import type { Side, Three } from './versions.ts';

/** Units of the base, from `from` up to but not including `to`. */
export interface Reach {
  readonly from: number;
  readonly to: number;
}

/** One unit of one side, and the part of the base that it stands for. */
export interface Step extends Reach {
  readonly side: Side;
  readonly unit: Unit;
  /** False for a unit that is new or has moved here. */
  readonly stays: boolean;
  slot: Slot;
}

/** A place where one side adds, replaces or removes prose. */
export interface Hunk extends Reach {
  readonly side: Side;
  /** The new prose. */
  readonly added: readonly Step[];
  /** All that the side has here, records too. */
  readonly steps: readonly Step[];
}

export interface Walks extends Record<Side, Step[]> {
  readonly base: readonly Slot[];
  readonly hunks: Hunk[];
}

export function walk(units: Three<readonly Unit[]>): Walks {
  const base = units.base.map((unit): Slot => ({ base: unit, ours: undefined, theirs: undefined }));
  const byKey = new Map<unknown, Slot>();
  for (const slot of base) if (slot.base?.key !== undefined) byKey.set(slot.base.key, slot);
  const slotFor = ({ key }: Unit): Slot => {
    const slot = byKey.get(key) ?? { base: undefined, ours: undefined, theirs: undefined };
    if (key !== undefined) byKey.set(key, slot);
    return slot;
  };
  // Under another heading a record counts as moved. Otherwise the heading might, and take new neighbours with it.
  const tokenOf = (unit: Unit): unknown => {
    if (isProse(unit)) return unit.text.replace(/\r?\n?$/, '');
    const slot = byKey.get(unit.key);
    return slot?.base?.place === unit.place ? slot : unit;
  };
  const walks: Walks = { base, ours: [], theirs: [], hunks: [] };
  const tokens = units.base.map(tokenOf);
  for (const side of ['ours', 'theirs'] as const) {
    const matching = align(tokens, units[side].map(tokenOf));
    let [from, start] = [0, 0];
    for (let index = 0; index <= matching.length; index++) {
      const to = matching[index] ?? base.length;
      if (to === -1) continue;
      if (to > from || index > start) replace(walks, side, { from, to }, units[side].slice(start, index), slotFor);
      const [unit, slot] = [units[side][index], base[to]];
      if (unit && slot) walks[side].push({ side, unit, stays: true, slot, from: to, to: to + 1 });
      [from, start] = [to + 1, index + 1];
    }
    for (const { slot, unit } of walks[side]) slot[side] = unit;
  }
  return walks;
}

function replace(walks: Walks, side: Side, reach: Reach, units: readonly Unit[], slotFor: (unit: Unit) => Slot): void {
  // New prose stands for the prose that went, and not for the records that went with it.
  const gone = walks.base.slice(reach.from, reach.to).map(({ base }) => isProse(base as Unit));
  const prose = gone.includes(true)
    ? { from: reach.from + gone.indexOf(true), to: reach.from + gone.lastIndexOf(true) + 1 }
    : { from: reach.to, to: reach.to };
  let isBelowProse = false;
  const steps = units.map((unit): Step => {
    isBelowProse ||= isProse(unit);
    return { side, unit, stays: false, slot: slotFor(unit), ...(isBelowProse ? prose : reach) };
  });
  for (const step of steps) walks[side].push(step);
  const added = steps.filter(({ unit }) => isProse(unit));
  if (added.length > 0 || prose.to > prose.from) walks.hunks.push({ side, ...prose, added, steps });
}
