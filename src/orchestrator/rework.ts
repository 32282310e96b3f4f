// Whether agents have worked again since a review or a reopened stage sent the work back.
// Times are written to the second, so the order of task.md's log decides where it can.
import { instantIn } from '../records/clock.ts';
import type { Situation } from '../records/context.ts';
import { lastSeen } from './formats/agent-status.ts';
import { closesRun } from './ids.ts';
import type { RunState } from './state.ts';

/** The event of the first spawn after the work was sent back. */
export const REWORK = 'rework';

/** The latest of these events and of rework. */
function latest({ task }: RunState, ...events: string[]): { at: string; event: string | null } | undefined {
  return task?.log.findLast(({ event }) => event === REWORK || events.includes(event ?? ''));
}

function isLaterThanAllWork(state: RunState, stamp: string | null | undefined, { timeZone }: Situation): boolean {
  const instant = instantIn(stamp ?? '', timeZone);
  const seen = (id: string): number => {
    const file = closesRun(id) ? null : state.statusFileOf(id);
    return (file && lastSeen(file.doc, timeZone)) ?? 0;
  };
  return instant !== null && state.agents().every((id) => seen(id) <= instant);
}

export function isSentBack(state: RunState): boolean {
  const last = latest(state, 'reviewing', 'stage-reopened');
  return last !== undefined && last.event !== REWORK;
}

/** Whether the review is known to be later than all work. */
export function isReviewCurrent(state: RunState, context: Situation): boolean {
  const [last, reviewedAt] = [latest(state, 'reviewing'), state.review?.reviewedAt];
  const instant = (stamp?: string | null): number => instantIn(stamp ?? '', context.timeZone) ?? 0;
  // A later review that was asked for by hand has no event.
  const isReworked = last?.event === REWORK && instant(last.at) >= instant(reviewedAt);
  return !isReworked && isLaterThanAllWork(state, reviewedAt, context);
}

/** Whether the running stage was reopened, and no agent has worked since. */
export function isJustReopened(state: RunState, context: Situation): boolean {
  const last = latest(state, 'stage-started', 'stage-reopened');
  return last?.event === 'stage-reopened' && isLaterThanAllWork(state, last.at, context);
}
