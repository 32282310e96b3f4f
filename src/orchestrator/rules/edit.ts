import type { Situation } from '../../records/context.ts';
import type { Finding } from '../../records/diagnostic.ts';
import { sameName } from '../../records/names.ts';
import { SUPERVISOR } from '../ids.ts';
import type { RunState } from '../state.ts';

/** An edit of one of the run's own files, with the run as it was before. */
export interface RunEdit<Doc> {
  readonly state: RunState;
  readonly path: string;
  readonly before: Doc | null;
  /** Null for a deletion. */
  readonly after: Doc | null;
  readonly context: Situation;
}

/** With no actor, nothing shows that it is not the supervisor. */
export function maySupervise({ actor, isPerson }: Situation): boolean {
  return isPerson || actor === null || sameName(actor, SUPERVISOR);
}

/** Why no work may be done now, or null. */
export function notExecuting(state: RunState): Finding | null {
  const { status } = state;
  if (status === 'executing') return null;
  if (status === null) {
    const message = `The status of the run cannot be read from ${state.path('task.md')}. Correct that file first.`;
    return { code: 'damaged-run', message };
  }
  if (state.awaitsPlan)
    return {
      code: 'plan-not-approved',
      message: 'The plan has not been approved. Show it to a person, and wait for their word.',
    };
  const step =
    status === 'paused-hil'
      ? 'Wait for the answer to the open question'
      : 'Have the supervisor set it to executing first';
  return { code: 'not-executing', message: `The run is ${status}, so no work may be done. ${step}.` };
}
