// Columns that stay among a task's `fields` and also state dependencies: `Blocks`, and `Waiting on` and its like.
import { type Finding, quote } from '../../records/diagnostic.ts';
import { foldBareLabel } from '../../records/names.ts';
import { type Holder, OTHERS } from '../../records/shape.ts';
import { TableHolder } from '../../records/table/holder.ts';
import type { Reference, References } from './references.ts';
import type { Task } from './schema.ts';

/** The slot of the table's column with one of these headers. */
export function sideSlot(holder: Holder, headers: readonly string[]): string | undefined {
  const slots = holder instanceof TableHolder ? [...holder.slots.keys()] : [];
  return slots.find(
    (slot) => slot.startsWith(`${OTHERS}.`) && headers.includes(foldBareLabel(slot.slice(OTHERS.length + 1))),
  );
}

/** A `Blocking` column may only say whether the task is urgent. */
const YES_OR_NO = /^\W*(?:yes|no|true|false|y|n)?\W*$/i;

/** What a `Blocks` cell names that is no task. */
export function unknownBlocked(task: Task, slot: string, items: readonly Reference[]): Finding[] {
  return items
    .filter(({ text, ids }) => ids === null && !YES_OR_NO.test(text.slice(0, 40)))
    .map(({ text }) => holdsNothingUp(task, slot, `${task.id} is said to block ${quote(text)}`));
}

/** Prose in a `Waiting on` cell is free, unless it seems to be about a task. */
export function unknownAwaited(
  task: Task,
  slot: string,
  items: readonly Reference[],
  references: References,
): Finding[] {
  // In `2 API keys`, a number is no id.
  const isAboutTask = (text: string): boolean =>
    references.hasShapeOfId(text) ||
    text.split(/[^\w.-]+|\.$/).some((word) => /^\D/.test(word) && references.hasShapeOfId(word));
  return items
    .filter(({ text, ids }) => ids === null && isAboutTask(text))
    .map(({ text }) => holdsNothingUp(task, slot, `${task.id} is said to wait for ${quote(text)}`));
}

function holdsNothingUp(at: Task, field: string, claim: string): Finding {
  const message = `${claim}, which is no task in this file, so nothing is held up. If tasks are meant, list their ids alone.`;
  return { code: 'unknown-dependency', severity: 'warning', message, at, field };
}
