// Where a run resumes, and what it waits for.

import type { Situation } from '../records/context.ts';
import { listed } from '../records/diagnostic.ts';
import { REVIEW_LIMIT } from './formats/task.ts';
import { closesRun, SUPERVISOR } from './ids.ts';
import { FILES } from './places.ts';
import { isJustReopened, isReviewCurrent } from './rework.ts';
import { planFault, reviewFault } from './rules/gates.ts';
import { stallsOf } from './rules/lints.ts';
import { locksFault } from './rules/writes.ts';
import { notDone, progressOf, type StageProgress } from './stages.ts';
import type { RunState } from './state.ts';

export interface NextStep {
  /** The operation to call, or `wait`, `repair`, `decide` or `none`. */
  action:
    | 'createRun'
    | 'classify'
    | 'plan'
    | 'submitPlan'
    | 'approve'
    | 'startStage'
    | 'spawn'
    | 'finishStage'
    | 'answer'
    | 'resume'
    | 'requestReview'
    | 'recordReview'
    | 'confirm'
    | 'commit'
    | 'wait'
    | 'repair'
    | 'decide'
    | 'none';
  /** Who acts: `person`, an agent's id, or null. */
  by: string | null;
  stage: string | null;
  /** The agents, questions or files that it is about. */
  waitsFor: string[];
  message: string;
}

function step(
  action: NextStep['action'],
  by: string | null,
  message: string,
  waitsFor: string[] = [],
  stage: string | null = null,
): NextStep {
  return { action, by, stage, waitsFor, message };
}

function whilePlanning(state: RunState): NextStep {
  if (state.plan === null && state.read(FILES.classification) === null)
    return step('classify', SUPERVISOR, 'Classify the task.');
  const fault = planFault(state);
  if (fault) return step('plan', SUPERVISOR, state.plan ? fault.message : 'Write the plan.', [state.path(FILES.plan)]);
  if (state.status === 'planning')
    return step('submitPlan', SUPERVISOR, 'The plan is written. Put it before a person.');
  return step('approve', 'person', 'The plan waits for approval.');
}

function amongAgents(state: RunState, ids: string[], context: Situation, stage: string | null): NextStep {
  const missing = ids.filter((id) => !state.isAtWork(id));
  if (missing.length > 0) return step('spawn', SUPERVISOR, `Spawn ${listed(missing)}.`, missing, stage);
  const stalls = stallsOf(state, context).map(({ agent, detail }) => `${agent} (${detail})`);
  return step(
    'wait',
    SUPERVISOR,
    `Wait for ${listed(ids)}.${stalls.length > 0 ? ` Check on ${listed(stalls)}.` : ''}`,
    ids,
    stage,
  );
}

function inStage(state: RunState, stage: StageProgress, context: Situation): NextStep {
  const { number } = stage;
  if (stage.state === 'pending') return step('startStage', SUPERVISOR, `Start stage ${number}.`, [], number);
  const waiting = notDone(state, stage);
  if (waiting.length > 0) return amongAgents(state, waiting, context, number);
  if (isJustReopened(state, context))
    return step(
      'spawn',
      SUPERVISOR,
      `Stage ${number} was reopened. Spawn the agents that must work again.`,
      stage.agents,
      number,
    );
  return step(
    'finishStage',
    SUPERVISOR,
    `All agents of stage ${number} are done. Check its exit criteria and finish it.`,
    [],
    number,
  );
}

function whileExecuting(state: RunState, context: Situation): NextStep {
  const damage = locksFault(state);
  if (damage) return step('repair', SUPERVISOR, damage.message, [state.path(FILES.locks)]);
  if (state.plan === null)
    return step('repair', SUPERVISOR, 'The run has no plan. Restore it.', [state.path(FILES.plan)]);
  const stage = progressOf(state).find(({ state: own, agents }) => own !== 'finished' && agents.length > 0);
  if (stage) return inStage(state, stage, context);
  const busy = state
    .agents()
    .filter((id) => !closesRun(id) && state.stateOf(id) === 'crashed')
    .concat(state.workers());
  if (busy.length > 0) return amongAgents(state, busy, context, null);
  if (isReviewCurrent(state, context))
    return step('spawn', SUPERVISOR, "Spawn the agents that address the review's findings.", [
      state.path(FILES.review),
    ]);
  return step('requestReview', SUPERVISOR, 'The work is done. Hand it to the reviewer.');
}

function afterWork(state: RunState, context: Situation): NextStep {
  if (reviewFault(state) === null) {
    if (state.status === 'committing') return step('commit', 'git-coordinator', 'Commit the work.');
    return step('confirm', 'person', 'The review lets the work through. The commit waits for confirmation.');
  }
  const isUncounted = state.status === 'reviewing';
  if (isUncounted && !isReviewCurrent(state, context)) return step('recordReview', 'reviewer', 'Review the work.');
  const failed = (state.task?.failedReviews ?? 0) + Number(isUncounted);
  if (failed >= REVIEW_LIMIT)
    return step(
      'decide',
      'person',
      `${failed} reviews have failed. Resume for another try, override the findings, or abort.`,
      [state.path(FILES.review)],
    );
  return step(
    'resume',
    state.status === 'awaiting-approval' ? 'person' : SUPERVISOR,
    'No review approves the work. Send it back to the agents.',
  );
}

export function nextStep(state: RunState, context: Situation): NextStep {
  const { status } = state;
  const task = state.path(FILES.task);
  if (!state.workspace.exists(task)) return step('createRun', SUPERVISOR, 'There is no run.');
  if (status === null) return step('repair', SUPERVISOR, `The status cannot be read from ${task}. Correct it.`, [task]);
  if (status === 'error') return step('decide', 'person', 'The run ended in an error. Resume it, or abort it.');
  if (!state.isActive) return step('none', null, `The run is ${status}.`);
  const questions = state.openQuestions().map(({ id }) => id);
  if (questions.length > 0)
    return step('answer', 'person', `Question ${listed(questions)} waits for an answer.`, questions);
  if (state.awaitsPlan) return whilePlanning(state);
  if (status === 'paused-hil') return step('resume', SUPERVISOR, 'Every question is answered. Resume the run.');
  return status === 'executing' ? whileExecuting(state, context) : afterWork(state, context);
}
