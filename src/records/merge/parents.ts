// What one side nests under a list item must still stand under that item when the sides are woven together.
import { changedAndRemoved } from './conflict.ts';
import { isProse, labelOf, type Slot, type Unit, unitOf } from './units.ts';
import { otherSide, SIDES, type Side } from './versions.ts';

const LIST_ITEM = /^\s*(?:[-+*]|\d{1,9}[.)])[ \t]/;

export function indentOf({ text }: Unit): number {
  return text.search(/[^ \t]|$/);
}

export function isListItem({ text, file, first }: Unit): boolean {
  return LIST_ITEM.test(text) && file.page.kindOf(first) === undefined;
}

/** The list item that holds each nested slot, among these slots in this order. */
function parentsAmong(slots: readonly Slot[], unitIn: (slot: Slot) => Unit): Map<Slot, Slot> {
  const parents = new Map<Slot, Slot>();
  const open: Slot[] = [];
  for (const slot of slots) {
    const unit = unitIn(slot);
    while (open.length > 0 && indentOf(unitIn(open.at(-1) as Slot)) >= indentOf(unit)) open.pop();
    if (open.length > 0) parents.set(slot, open.at(-1) as Slot);
    if (isListItem(unit)) open.push(slot);
  }
  return parents;
}

function isRemoved({ base, ours, theirs }: Slot): boolean {
  return base !== undefined && !(ours && theirs);
}

/** Marks the new lines whose item the other side removed or moved away. */
export function markOrphans(slots: readonly Slot[]): void {
  const isNewAndNested = (slot: Slot): boolean => slot.base === undefined && indentOf(unitOf(slot)) > 0;
  if (!slots.some(isNewAndNested)) return;
  const merged = parentsAmong(
    slots.filter((slot) => !isRemoved(slot)),
    unitOf,
  );
  for (const side of SIDES) {
    const unitIn = (slot: Slot): Unit => slot[side] as Unit;
    const own = slots.filter((slot) => slot[side]).sort((a, b) => unitIn(a).index - unitIn(b).index);
    for (const [slot, parent] of parentsAmong(own, unitIn)) {
      const found = merged.get(slot);
      if (!isNewAndNested(slot) || slot[otherSide(side)] || found === parent || isReworded(parent, found, side))
        continue;
      const clash = parent.clash ?? changedAndRemoved(labelOf(unitIn(slot)), 'the item above it, or moved that');
      slot.clash ??= clash;
      if (parent.base && !isRemoved(parent)) continue;
      // Whoever keeps the new line needs its item too, with all that stood between them.
      for (let index = unitIn(slot).index - 1; index >= unitIn(parent).index; index--) {
        const above = own[index] as Slot;
        if (above.clash) break;
        if (isRemoved(above)) above.clash = clash;
      }
    }
  }
}

/** Prose has no identity, so a new item in the place of a removed one is that item in other words. */
function isReworded(parent: Slot, found: Slot | undefined, side: Side): boolean {
  if (!found || found.base || found[side] || !isRemoved(parent)) return false;
  return isProse(unitOf(parent)) && isProse(unitOf(found));
}
