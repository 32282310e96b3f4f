// The order of the merged units: each side's own, and a log's direction between the two.
import { compareInTime } from '../order.ts';
import { align } from './align.ts';
import { indentOf } from './parents.ts';
import { settleProse } from './prose.ts';
import { type Step, walk } from './steps.ts';
import { isProse, type Slot, type Unit } from './units.ts';
import type { Three } from './versions.ts';

/** Every unit that either side has, once. One that the other side removed is still among them. */
export function weave(units: Three<readonly Unit[]>, isOpenEnded: boolean): Slot[] {
  const walks = walk(units);
  settleProse(walks, isOpenEnded);
  const { ours, theirs } = walks;
  const arrivals = (steps: readonly Step[]): Set<Slot> =>
    new Set(steps.flatMap(({ stays, slot }) => (stays ? [] : slot)));
  const [placedByUs, placedByThem] = [arrivals(ours), arrivals(theirs)];
  const isAnchor = ({ slot }: Step): boolean =>
    slot.ours !== undefined && slot.theirs !== undefined && !placedByUs.has(slot) && !placedByThem.has(slot);
  const woven: Step[] = [];
  const weaveStretch = (left: readonly Step[], right: readonly Step[]): void => {
    const matching = align(
      left.map(({ slot }) => slot),
      right.map(({ slot }) => slot),
    );
    let [leftStart, rightStart] = [0, 0];
    for (let index = 0; index <= right.length; index++) {
      const shared = matching[index] ?? left.length;
      if (shared === -1) continue;
      // A unit goes where the side that moved it put it.
      interleave(
        left.slice(leftStart, shared).filter(({ slot, stays }) => !stays || !placedByThem.has(slot)),
        right
          .slice(rightStart, index)
          .filter(({ slot }) => !placedByUs.has(slot) && (!slot.ours || placedByThem.has(slot))),
        woven,
      );
      if (shared < left.length) woven.push(left[shared] as Step);
      [leftStart, rightStart] = [shared + 1, index + 1];
    }
  };
  let [ourStart, theirStart] = [0, 0];
  for (let ourEnd = 0; ourEnd <= ours.length; ourEnd++) {
    const anchor = ours[ourEnd];
    if (anchor && !isAnchor(anchor)) continue;
    let theirEnd = theirStart;
    while (theirEnd < theirs.length && theirs[theirEnd]?.slot !== anchor?.slot) theirEnd++;
    if (ourEnd > ourStart || theirEnd > theirStart) {
      weaveStretch(ours.slice(ourStart, ourEnd), theirs.slice(theirStart, theirEnd));
    }
    if (anchor) woven.push(anchor);
    [ourStart, theirStart] = [ourEnd + 1, theirEnd + 1];
  }
  return woven.map(({ slot }) => slot);
}

function interleave(ours: readonly Step[], theirs: readonly Step[], woven: Step[]): void {
  let [left, right] = [0, 0];
  let current: Step | undefined;
  let isInSection = false;
  while (left < ours.length || right < theirs.length) {
    const [a, b] = [ours[left], theirs[right]];
    const sameSide: Step | undefined = current && (current.side === 'ours' ? a : b);
    // A new section runs to its end before the other side goes on.
    if (a && b && !(isInSection && sameSide)) current = firstOf(a, b, woven.at(-1), sameSide);
    else current = (sameSide ?? a ?? b) as Step;
    isInSection ||= opensSection(current);
    woven.push(current);
    if (current === a) left++;
    else right++;
  }
}

function opensSection({ unit, from, to, slot }: Step): boolean {
  return from === to && slot.clash === undefined && (unit.kind === 'heading' || unit.kind === 'header');
}

/** The first test that tells the two apart decides. None asks which side is ours, so both ways round agree. */
function firstOf(a: Step, b: Step, previous: Step | undefined, sameSide: Step | undefined): Step {
  const prefer = (test: (step: Step) => boolean): number => Number(test(b)) - Number(test(a));
  const order =
    (previous?.slot.clash ? prefer(({ slot }) => slot.clash !== undefined) : 0) ||
    byStamp(a, b) ||
    a.from - b.from ||
    a.to - b.to ||
    prefer((step) => !opensSection(step)) ||
    depthOf(b) - depthOf(a) ||
    prefer(({ unit }) => previous !== undefined && continues(previous.unit, unit)) ||
    prefer((step) => step === sameSide) ||
    a.unit.text.localeCompare(b.unit.text, 'en', { numeric: true });
  return order > 0 ? b : a;
}

/** What is deeper belongs to the section or item above, and must not end up under the other side's new one. */
function depthOf({ unit }: Step): number {
  return /^#{1,6}(?=\s)/.exec(unit.text)?.[0].length ?? 7 + indentOf(unit);
}

function continues(above: Unit, unit: Unit): boolean {
  if (isProse(unit)) return isProse(above);
  return unit.kind === (above.kind === 'header' ? 'row' : above.kind);
}

function byStamp(a: Step, b: Step): number {
  const [ours, theirs] = [a.unit.lineage, b.unit.lineage];
  if (!ours || !theirs || ours.collections !== theirs.collections) return 0;
  const { collections } = ours;
  const directions = [collections.base, collections.ours, collections.theirs].map(({ direction }) => direction());
  const direction = directions.find(({ isKnown }) => isKnown) ?? collections.base.direction();
  return (
    compareInTime(collections.ours.model, ours.ours, theirs.theirs) * (direction.order === 'newest-first' ? -1 : 1)
  );
}
