// Where both sides touched the same prose: finds the lines that they share, and marks those that clash.
import { labelOf } from '../field-lines.ts';
import { align } from './align.ts';
import { textClash } from './conflict.ts';
import type { Hunk, Step, Walks } from './steps.ts';
import { isProse, type Unit } from './units.ts';
import { otherSide, SIDES, type Side } from './versions.ts';

type Meeting = Record<Side, Hunk[]> & { from: number; to: number };

/** `isOpenEnded` is set inside a log's entry, where any new lines of both sides can stand together. */
export function settleProse(walks: Walks, isOpenEnded: boolean): void {
  const meetings: Meeting[] = [];
  for (const hunk of walks.hunks.sort((a, b) => a.from - b.from || a.to - b.to)) {
    const open = meetings.at(-1);
    const other = open?.[otherSide(hunk.side)].at(-1);
    if (open && other && collide(other, hunk)) {
      open[hunk.side].push(hunk);
      open.to = Math.max(open.to, hunk.to);
    } else meetings.push({ ours: [], theirs: [], [hunk.side]: [hunk], from: hunk.from, to: hunk.to });
  }
  for (const meeting of meetings) {
    if (meeting.ours.length > 0 && meeting.theirs.length > 0) settle(meeting, walks, isOpenEnded);
  }
}

function lineOf({ unit }: Step): string {
  return unit.text.trimEnd();
}

/** Edits of neighbouring lines do not collide. `upper` starts no later than `lower`. */
function collide(upper: Hunk, lower: Hunk): boolean {
  if (lower.from !== upper.to) return lower.from < upper.to;
  const [upperInserts, lowerInserts] = [upper.from === upper.to, lower.from === lower.to];
  if (upperInserts === lowerInserts) return upperInserts;
  // Lines that continue a removed passage would be left hanging.
  if (upper.added.length === 0 && lower.added[0]?.unit.kind !== 'heading') return true;
  const lines = new Set(upper.added.map(lineOf));
  return lower.added.some((step) => lines.has(lineOf(step)));
}

function settle(meeting: Meeting, { base }: Walks, isOpenEnded: boolean): void {
  const addedBy = (side: Side): Step[] => meeting[side].flatMap(({ added }) => added);
  const [ours, theirs] = [addedBy('ours'), addedBy('theirs')];
  const isInsertion = meeting.from === meeting.to;
  if (ours.length + theirs.length === 0 || (isInsertion && areOtherSections(ours, theirs))) return;
  for (const [index, twin] of align(ours.map(lineOf), theirs.map(lineOf)).entries()) {
    const [step, slot] = [theirs[index] as Step, ours[twin]?.slot];
    if (slot) step.slot = Object.assign(slot, { theirs: step.unit });
  }
  const isOneSided = ({ slot }: Pick<Step, 'slot'>): boolean =>
    (slot.ours === undefined) !== (slot.theirs === undefined);
  const own = [ours.filter(isOneSided), theirs.filter(isOneSided)];
  if (isInsertion && (isOpenEnded || own.some((steps) => steps.length === 0) || own.every(areListItems))) return;
  const clash = textClash();
  for (const slot of base.slice(meeting.from, meeting.to)) {
    if (isProse(slot.base as Unit) && isOneSided({ slot })) slot.clash = clash;
  }
  for (const { steps } of SIDES.flatMap((side) => meeting[side])) {
    const isDisputed = (step: Step): boolean => isProse(step.unit) && isOneSided(step);
    const first = steps.findIndex(isDisputed);
    // A new table stays with the prose that introduces it.
    const hasTable = steps.some((step) => step.unit.kind === 'header' && isOneSided(step));
    const end = hasTable ? steps.length : steps.findLastIndex(isDisputed) + 1;
    for (const step of first === -1 ? [] : steps.slice(first, end)) if (isOneSided(step)) step.slot.clash = clash;
  }
}

/** Whether each side starts sections of its own, under the title. */
function areOtherSections(ours: readonly Step[], theirs: readonly Step[]): boolean {
  const opens = ([first]: readonly Step[]): boolean =>
    first?.unit.kind === 'heading' && first.unit.text.startsWith('##');
  const headings = new Set(ours.filter(({ unit }) => unit.kind === 'heading').map(lineOf));
  return (
    opens(ours) &&
    opens(theirs) &&
    !headings.has(lineOf(theirs[0] as Step)) &&
    !theirs.map(lineOf).includes(lineOf(ours[0] as Step))
  );
}

/** Two `- Key: value` items may contradict each other, so they are not plain items. */
function areListItems(steps: readonly Step[]): boolean {
  return steps.every(({ unit: { text, file, first } }, index) => {
    const isItem = /^\s*[-+*] /.test(text) ? labelOf(text) === undefined : index > 0 && /^\s/.test(text);
    return isItem && file.page.kindOf(first) === undefined;
  });
}
