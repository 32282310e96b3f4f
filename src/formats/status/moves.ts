// The operations that change a task's status.
import * as z from 'zod/mini';
import { stampText } from '../../records/clock.ts';
import type { Context } from '../../records/context.ts';
import { listed } from '../../records/diagnostic.ts';
import { sameName } from '../../records/names.ts';
import { agentName, argument } from '../../records/validate.ts';
import { idleHours } from './events.ts';
import { logAction, requireReason, type StatusEditor } from './logging.ts';
import {
  alreadyClaimed,
  inAnothersName,
  invalidTransition,
  isAbandoned,
  isOwnedBy,
  MOVE_NAMES,
  MOVES,
  type MoveName,
  moveBetween,
  needsReason,
  ownerAfter,
  startsFrom,
} from './protocol.ts';
import { ready } from './queries.ts';
import { type Task, type TaskStatus, taskStatusSchema } from './schema.ts';

export interface MoveContext extends Context {
  /** Why, for the log. Blocking, cancelling and releasing another's claim need one. */
  reason?: string;
  /** A remark for the log. */
  note?: string;
  /** The agent who gets the task, when the coordinator or a person claims it for another. */
  for?: string;
}

const moveOptionsSchema = z.object({
  reason: z.optional(z.string()),
  note: z.optional(z.string()),
  for: z.optional(agentName),
});

function makeMove(file: StatusEditor, task: Task, move: MoveName, given: MoveContext): void {
  const { reason, note, for: other } = argument(moveOptionsSchema, given ?? {}, 'context');
  const { actor, layout } = file;
  const { to } = MOVES[move];
  file.requireEditable(task);
  if (move === 'claim' && task.status === 'in_progress') file.refuse(alreadyClaimed(task));
  if (!startsFrom(move, task.status)) file.refuse(invalidTransition(task, to));
  // A reason would not help to release a live claim, which the rules refuse.
  const isFutile = (): boolean =>
    move === 'release' && !isAbandoned(idleHours(file.doc, file.context)(task), file.settings);
  if (needsReason(move, task, file.context) && !isFutile()) requireReason(file, reason, task, `To ${move} ${task.id}`);
  const taker = move === 'claim' && !sameName(other, actor) ? other : undefined;
  if (taker !== undefined && !file.context.overrides) file.refuse(inAnothersName(task, actor, taker));
  const owner = ownerAfter(move, task, taker ?? actor);
  file.set(task, {
    status: to,
    ...(layout.has(task, 'owner') && !sameName(task.owner, owner) && { owner }),
    ...(layout.has(task, 'startedAt') && { startedAt: startedAtAfter(file, task, move) }),
  });
  const purpose = move === 'review' ? 'review' : taker;
  logAction(file, move, purpose === undefined ? task.id : `${task.id} for ${purpose}`, [reason, note]);
}

function startedAtAfter({ context, doc }: StatusEditor, task: Task, move: MoveName): string | null {
  if (move === 'claim') return stampText(context, doc.tasks.find(({ startedAt }) => startedAt !== null)?.startedAt);
  return move === 'release' ? null : task.startedAt;
}

function operationFor(move: MoveName): (file: StatusEditor, id: string, context: MoveContext) => void {
  return (file, id, context) => makeMove(file, file.find('tasks', id), move, context);
}

export const moves = {
  /** Starts a pending task. The actor becomes its owner. */
  claim: operationFor('claim'),
  /** Finishes a task. */
  complete: operationFor('complete'),
  /** Marks an unfinished task as blocked. It needs a `reason`. */
  block: operationFor('block'),
  /** Gives up an unfinished task for good. It needs a `reason`. */
  cancel: operationFor('cancel'),
  /** Gives a claim back. Another agent's must be stale or undated, and needs a `reason`. */
  release: operationFor('release'),
  /** Sets a blocked task back to pending. */
  unblock: operationFor('unblock'),
  /** Sets a task that is in review, done or cancelled back to pending. */
  reopen: operationFor('reopen'),

  /** Makes whichever move leads from the task's status to this one. */
  move(file: StatusEditor, id: string, status: Exclude<TaskStatus, 'unknown'>, context: MoveContext): void {
    const to = argument(taskStatusSchema, status, 'status');
    const task = file.find('tasks', id);
    const move = moveBetween(task.status, to) ?? MOVE_NAMES.find((name) => MOVES[name].to === to);
    makeMove(file, task, move ?? file.refuse(invalidTransition(task, to)), context);
  },

  /** Claims the first ready task that is planned for the actor, or else the first that is planned for nobody. */
  claimNext(file: StatusEditor, context: MoveContext): { id: string } {
    if (!file.layout.holds('tasks')) file.find('tasks', '');
    const owner = argument(moveOptionsSchema, context, 'context').for ?? file.actor;
    const open = ready(file);
    const task = open.find((some) => isOwnedBy(some, owner)) ?? open.find((some) => some.owner === null);
    if (task === undefined) {
      const planned = `The ready tasks are planned for others: ${listed(open.map(({ id }) => id))}. Claim one by its id if that is agreed, or wait.`;
      const none = file.doc.tasks.some(({ status }) => status === 'pending')
        ? 'Every pending task is held up. Wait for work in progress, or look at their blockers.'
        : 'No task is pending. Add one, or stop.';
      return file.refuse({ code: 'nothing-ready', message: open.length > 0 ? planned : none });
    }
    makeMove(file, file.find('tasks', task.id), 'claim', context);
    return { id: task.id };
  },
};
