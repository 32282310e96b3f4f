// Who may change a task, and how. The rules ask this of every edit, and `actions` asks it of moves not yet made.
import type { Situation } from '../../records/context.ts';
import { excerpt, type Finding, listed } from '../../records/diagnostic.ts';
import { lazy } from '../../records/lazy.ts';
import { splitNames } from '../../records/names.ts';
import { listsAgent, namesAgent } from '../agents.ts';
import { entriesNaming, idleHours, showsAtWork } from './events.ts';
import { indexTasks, type TaskIndex, unmet } from './graph.ts';
import {
  isFinished,
  type StatusDocument,
  type StatusLogEntry,
  type StatusOptions,
  type Task,
  type TaskStatus,
} from './schema.ts';

const UNFINISHED: readonly TaskStatus[] = ['pending', 'in_progress', 'review', 'blocked', 'unknown'];

/** Each move, with the statuses that it starts from. */
export const MOVES = {
  claim: { from: ['pending'], to: 'in_progress' },
  complete: { from: ['pending', 'in_progress', 'review'], to: 'done' },
  review: { from: ['pending', 'in_progress'], to: 'review' },
  block: { from: UNFINISHED.filter((status) => status !== 'blocked'), to: 'blocked' },
  cancel: { from: UNFINISHED, to: 'cancelled' },
  release: { from: ['in_progress'], to: 'pending' },
  unblock: { from: ['blocked'], to: 'pending' },
  reopen: { from: ['review', 'done', 'cancelled', 'unknown'], to: 'pending' },
} as const satisfies Record<string, { from: readonly TaskStatus[]; to: TaskStatus }>;

export type MoveName = keyof typeof MOVES;

export const MOVE_NAMES = Object.keys(MOVES) as MoveName[];

export function startsFrom(move: MoveName, status: TaskStatus): boolean {
  return (MOVES[move].from as readonly TaskStatus[]).includes(status);
}

export function moveBetween(from: TaskStatus, to: TaskStatus): MoveName | undefined {
  return MOVE_NAMES.find((move) => MOVES[move].to === to && startsFrom(move, from));
}

const IN_WORDS: Partial<Record<TaskStatus, string>> = {
  in_progress: 'in progress',
  review: 'in review',
  unknown: 'of unknown status',
};

export function statusInWords(status: TaskStatus): string {
  return IN_WORDS[status] ?? status;
}

/** A claim takes the task, a release gives it up, and every other move leaves its owner. */
export function ownerAfter(move: MoveName, task: Task, taker: string | null): string | null {
  if (move === 'claim') return taker;
  return move === 'release' ? null : task.owner;
}

export function needsReason(move: MoveName, task: Task, { actor, overrides }: Situation): boolean {
  if (move === 'release') return task.owner !== null && !overrides && !isOwnedBy(task, actor);
  return move === 'block' || move === 'cancel';
}

export function invalidTransition(task: Task, to: TaskStatus): Finding {
  const back = moveBetween(task.status, 'pending');
  const step =
    back === undefined || back === 'release' || to === 'pending'
      ? 'Read the file again, and choose a move from its present status'
      : `If that is out of date, ${back} it first, which sets it to pending`;
  const advice = task.status === 'review' ? 'Complete it if it passes, or reopen it with the reason' : step;
  const message = `${task.id} is ${statusInWords(task.status)}, so it cannot be set to ${to} this way. ${advice}.`;
  return { code: 'invalid-transition', message, at: task, field: 'status' };
}

export function alreadyClaimed(task: Task): Finding {
  const message = `${task.id} is already in progress${task.owner === null ? '' : ` with ${task.owner}`}. Take another ready task, or release this one first if its claim is yours or stale.`;
  return { code: 'already-claimed', message, at: task, field: 'status' };
}

export function inAnothersName(task: Task, actor: string, owner: string): Finding {
  const message = `${actor} cannot start ${task.id} in the name of ${owner}. Claim it in your own name, or leave that to the coordinator.`;
  return { code: 'not-owner', message, at: task, field: 'owner' };
}

export function isOwnedBy({ owner }: Pick<Task, 'owner'>, name: string | null): boolean {
  return listsAgent(owner, name);
}

/** Whether anyone may release a claim that has been idle this long, or that has no date. */
export function isAbandoned(hours: number | null, { staleAfterHours }: StatusOptions): boolean {
  return hours === null || hours >= staleAfterHours;
}

/** One task as an edit leaves it. */
export interface TaskEdit {
  /** Null for a new task. */
  readonly before: Task | null;
  /** Null for a removed one. */
  readonly after: Task | null;
  /** The fields that changed. */
  readonly fields: readonly string[];
}

export class Protocol {
  readonly #context: Situation;
  readonly #options: StatusOptions;
  readonly #idleHours: () => (task: Task) => number | null;
  readonly #entriesOn: (id: string) => StatusLogEntry[];
  readonly index: () => TaskIndex;

  constructor(before: StatusDocument, after: StatusDocument, context: Situation, options: StatusOptions) {
    this.#context = context;
    this.#options = options;
    this.#idleHours = lazy(() => idleHours(before, context));
    this.#entriesOn = entriesNaming(before.log);
    this.index = lazy(() => indexTasks(after.tasks));
  }

  *judge(edit: TaskEdit): Generator<Finding> {
    const { before, after } = edit;
    if (before && !this.#mayChange(before, edit)) {
      if (after?.status === 'in_progress' && isOwnedBy(after, this.#context.actor)) yield alreadyClaimed(before);
      yield this.#notOwner(before, edit);
      return;
    }
    if (before && after?.status === 'unknown' && this.#isTaken(before, after)) {
      yield* this.#dependenciesNotDone(before, after);
      yield* plannedForOther(before, after, after.owner);
    }
    if (after === null || after.status === before?.status) return;
    // Correcting an unknown word changes no status, as long as nobody takes the task by it.
    const isCorrection = before?.status === 'unknown' && !edit.fields.includes('owner');
    // Finished work does not come back by way of an unknown word.
    const isReworded = after.status === 'unknown' && before !== null && !isFinished(before);
    const isLegal = before === null || isCorrection || isReworded || moveBetween(before.status, after.status);
    if (!isLegal) {
      yield invalidTransition(before, after.status);
      return;
    }
    if (after.status !== 'in_progress' && after.status !== 'done' && after.status !== 'review') return;
    yield* this.#dependenciesNotDone(before, after);
    if (!isCorrection || !this.#wasStarted(before)) yield* this.#taking(before, after);
  }

  /** An unknown word may mean anything, so whoever puts their name beside one is held to be starting. */
  #isTaken(before: Task, after: Task): boolean {
    const { actor } = this.#context;
    if (actor !== null) return isOwnedBy(after, actor) && !isOwnedBy(before, actor);
    return before.status !== 'unknown' && after.owner !== null && !keepsOwner(before, after);
  }

  /** Whether the file shows a claim apart from the status word, which anyone may have written. */
  #wasStarted({ id, owner, startedAt }: Task): boolean {
    return startedAt !== null || (owner !== null && this.#entriesOn(id).some((entry) => showsAtWork(entry, id, owner)));
  }

  #mayChange(task: Task, { after, fields }: TaskEdit): boolean {
    const { actor, overrides } = this.#context;
    if (task.status !== 'in_progress' || task.owner === null || overrides || isOwnedBy(task, actor)) return true;
    const isKept = after === null || !fields.includes('owner') || keepsOwner(task, after);
    const isRelease =
      after?.status === 'pending' && fields.every((field) => ['status', 'owner', 'startedAt'].includes(field));
    if (actor === null) return isKept || (after?.owner === null && after.status !== 'in_progress');
    // Cutting several owners down to one corrects a fault.
    if (fields.join() === 'owner' && splitNames(task.owner).length > 1 && isOwnedBy(task, after?.owner ?? null))
      return true;
    return isRelease && isAbandoned(this.#idleHours()(task), this.#options);
  }

  #notOwner(task: Task, { fields }: TaskEdit): Finding {
    const message = `${task.id} is in progress with ${task.owner}, so only ${task.owner}, the coordinator or a person may change it. Leave a note in the log, or release it with a reason once ${task.owner} has been silent for ${this.#options.staleAfterHours} hours.`;
    return { code: 'not-owner', message, at: task, field: fields[0] };
  }

  /** Dropping a dependency in the same edit does not help, so the earlier ones count too. */
  *#dependenciesNotDone(before: Task | null, after: Task): Generator<Finding> {
    const all = [...new Set([...(before?.dependsOn ?? []), ...after.dependsOn])];
    if (all.length > 0)
      yield* dependencyNotDone(
        after,
        unmet(all, this.index()),
        this.index(),
        after.status === 'done' || after.status === 'review' ? 'be finished' : 'start',
      );
  }

  *#taking(before: Task | null, after: Task): Generator<Finding> {
    const { actor, overrides } = this.#context;
    if (
      after.status === 'in_progress' &&
      after.owner !== null &&
      actor !== null &&
      !overrides &&
      !isOwnedBy(after, actor)
    ) {
      yield inAnothersName(after, actor, after.owner);
      return;
    }
    const taker = after.status === 'in_progress' ? after.owner : overrides ? null : actor;
    if (before?.status === 'pending') yield* plannedForOther(before, after, taker);
  }
}

/** A remark may come or go beside the name. */
function keepsOwner(before: Task, after: Task): boolean {
  return isOwnedBy(before, after.owner) || namesAgent(after.owner, before.owner);
}

function plannedForOther(before: Task, after: Task, taker: string | null): Finding[] {
  if (before.owner === null || taker === null || isOwnedBy(before, taker) || namesAgent(taker, before.owner)) return [];
  const message = `${after.id} was planned for ${before.owner}. Tell ${before.owner} in the log if that was not agreed.`;
  return [{ code: 'planned-for-other', severity: 'warning', message, at: after, field: 'owner' }];
}

/** `attempt` is what the task cannot do. Without one, the task is already under way, which is only a warning. */
export function dependencyNotDone(task: Task, ids: readonly string[], index: TaskIndex, attempt?: string): Finding[] {
  if (ids.length === 0) return [];
  const known = ids.slice(0, 8).flatMap((id) => index.get(id) ?? []);
  const states = ids.map((id) => {
    const other = index.get(id);
    if (other === undefined) return `${id} is no task in this file`;
    return `${id} is ${statusInWords(other.status)}${other.status === 'in_progress' && other.owner !== null ? ` with ${other.owner}` : ''}`;
  });
  const found = attempt
    ? `${task.id} cannot ${attempt} while ${states.length === 2 ? states.map((state) => excerpt(state)).join(' and ') : listed(states)}.`
    : `${task.id} is ${statusInWords(task.status)}, but its dependency ${listed(states)}.`;
  const step = attempt
    ? 'Take a ready task instead, or first drop the dependency with a logged reason.'
    : 'Check that its work still holds.';
  const related = known.map((at) => ({ message: `${at.id} is not done.`, at }));
  return [
    {
      code: 'dependency-not-done',
      severity: attempt ? 'error' : 'warning',
      message: `${found} ${step}`,
      at: task,
      field: 'status',
      related,
    },
  ];
}
