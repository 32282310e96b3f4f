// What two branches may not both do to a task, even where its cells would merge.

import type { Finding } from '../../records/diagnostic.ts';
import { addTo } from '../../records/groups.ts';
import { lazy } from '../../records/lazy.ts';
import type { MergeInput } from '../../records/merge/meaning.ts';
import { sameName } from '../../records/names.ts';
import { readEvent } from './events.ts';
import type { StatusDocument, StatusLogEntry, Task } from './schema.ts';

type Merge = MergeInput<StatusDocument>;

/** One side's task, and whether its log has a new claim of it that the other side has too, or lacks. */
interface Taken {
  readonly task: Task;
  readonly sharesEntry: boolean;
  readonly hasOwnEntry: boolean;
}

export function* contestedTasks(merge: Merge): Generator<Finding> {
  const [ourClaims, theirClaims] = [newClaims(merge.ours, merge), newClaims(merge.theirs, merge)];
  for (const task of merge.ours.tasks) {
    const { base, theirs: other } = merge.versionsOf(task);
    if (other === undefined) continue;
    const [ours, theirs] = [taken(task, ourClaims, merge), taken(other, theirClaims, merge)];
    if (isClaimed(base, ours) && isClaimed(base, theirs)) {
      if (isSameClaim(ours, theirs) || (base === undefined && task.title !== other.title)) continue;
      const by = task.owner === null || other.owner === null ? '' : `, by ${task.owner} and by ${other.owner}`;
      const message = `${task.id} was claimed on both sides${by}. Keep one claim, and tell the other agent to stop.`;
      yield { code: 'double-claim', message, at: task, field: 'status' };
    } else if (base && (isMovedFromOwner(base, task, other) || isMovedFromOwner(base, other, task))) {
      const message = `One side changed the status of ${task.id} while the other gave it to another owner. Decide who has it.`;
      yield { code: 'both-changed', message, at: task, field: 'owner' };
    }
  }
}

type Claims = ReadonlyMap<Task, readonly StatusLogEntry[]>;

/** The claims that a side added to its log, by task. */
function newClaims({ tasks, log }: StatusDocument, { versionsOf }: Merge): Claims {
  const byId = lazy(() => new Map(tasks.map((task) => [task.id.toLowerCase(), task])));
  const claims = new Map<Task, StatusLogEntry[]>();
  for (const entry of log) {
    const event = versionsOf(entry).base ? undefined : readEvent(entry);
    const task = event?.action === 'claim' ? leadingTask(event.rest, byId()) : undefined;
    if (task) addTo(claims, task, entry);
  }
  return claims;
}

/** The task with the longest id that starts the text. A work queue's ids are several words. */
function leadingTask(text: string, byId: ReadonlyMap<string, Task>): Task | undefined {
  const words = text.slice(0, 300).toLowerCase().replace(/[*`]/g, '').trim();
  for (const start of [words, words.replace(/^(?:work on|on|task) /, '')]) {
    const ends = [...start.matchAll(/[\s,:;]|\.(?!\w)|$/g)].map(({ index }) => index);
    const end = ends.findLast((index) => byId.has(start.slice(0, index)));
    if (end !== undefined) return byId.get(start.slice(0, end));
  }
  return undefined;
}

function taken(task: Task, claims: Claims, { versionsOf }: Merge): Taken {
  const shared = (claims.get(task) ?? []).map(versionsOf).map(({ ours, theirs }) => Boolean(ours && theirs));
  return { task, sharesEntry: shared.includes(true), hasOwnEntry: shared.includes(false) };
}

/** A claim that was given back no longer counts. */
function isClaimed(base: Task | undefined, { task, sharesEntry, hasOwnEntry }: Taken): boolean {
  const isStarted = task.status === 'in_progress' && base !== undefined && base.status !== 'in_progress';
  return isStarted || (task.status !== 'pending' && (sharesEntry || hasOwnEntry));
}

/** Two windows of one agent share its name, so only the same log entry or start time shows that a claim is one. */
function isSameClaim(ours: Taken, theirs: Taken): boolean {
  const [a, b] = [ours.task, theirs.task];
  if (ours.hasOwnEntry || theirs.hasOwnEntry || a.startedAt !== b.startedAt || !sameOwner(a, b)) return false;
  return ours.sharesEntry || a.startedAt !== null;
}

function sameOwner(a: Task, b: Task): boolean {
  return a.owner === b.owner || sameName(a.owner, b.owner);
}

/** Merged cell by cell, the new owner would seem to have done what the old one did. */
function isMovedFromOwner(base: Task, moved: Task, given: Task): boolean {
  const isWork = moved.status === 'in_progress' || base.status === 'in_progress';
  return isWork && moved.status !== base.status && sameOwner(moved, base) && !sameOwner(given, base);
}
