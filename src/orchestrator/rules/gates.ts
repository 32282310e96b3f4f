// What has to hold across files before the run moves on.
import type { Situation } from '../../records/context.ts';
import { type Finding, listed, quote } from '../../records/diagnostic.ts';
import { baseName } from '../../workspace/paths.ts';
import { grantsOf, type PlanDocument } from '../formats/plan.ts';
import type { QuestionDocument } from '../formats/questions.ts';
import { objectionOf, type ReviewDocument } from '../formats/review.ts';
import { REVIEW_LIMIT, type TaskDocument } from '../formats/task.ts';
import { roleOf } from '../ids.ts';
import { asRunPath, FILES } from '../places.ts';
import { liesWithin } from '../scopes/overlap.ts';
import { artifactsByStage, isRecorded, notDone, progressOf } from '../stages.ts';
import { isNumbered, type RunState, stateOf } from '../state.ts';
import { maySupervise, notExecuting, type RunEdit } from './edit.ts';
import { lostFault, milderPlan, milderReview } from './records.ts';

export function planFault(state: RunState): Finding | null {
  const path = state.path(FILES.plan);
  if (state.plan === null)
    return { code: 'missing-plan', message: `There is no plan to approve. Write ${path} first.` };
  const faults = state.workspace.formatFor('plan')?.lint(state.plan.source) ?? [];
  const fault = faults.find(({ severity, code }) => severity === 'error' || code === 'no-stages');
  return fault
    ? {
        code: 'invalid-plan',
        message: `The plan has a fault at ${path}:${fault.position.start.line}. ${fault.message}`,
      }
    : null;
}

export function reviewFault({ review }: RunState): Finding | null {
  if (review === null)
    return {
      code: 'review-required',
      message: 'The work has not been reviewed. Finish the stages, and have the reviewer record its verdict.',
    };
  const objection = objectionOf(review);
  const message = `The review does not let the work through, since ${objection}. Address that, and have it reviewed again.`;
  return objection === null ? null : { code: 'review-required', message };
}

function questionFault(state: RunState, context: Situation): Finding | null {
  // A question with no number gets its answer in ANSWERS.md alone, so a person's word ends it.
  const open = state.openQuestions().filter(({ path }) => isNumbered(path) || !context.isPerson);
  if (open.length === 0) return null;
  const found = `A person has not answered ${listed(open.map(({ path }) => baseName(path)))}.`;
  return open.some(({ path }) => isNumbered(path))
    ? {
        code: 'open-question',
        message: `${found} Get the answer, and append it to that file in a "---" block with "status: answered".`,
      }
    : { code: 'human-only', message: `${found} Ask one before the run goes on.` };
}

/** Why `git commit` may not run now, or null. */
export function commitFault(state: RunState, context: Situation): Finding | null {
  if (!state.isActive) return null;
  const { status } = state;
  const isAfterWork =
    status === 'reviewing' ||
    status === 'changes-requested' ||
    status === 'awaiting-approval' ||
    status === 'committing';
  const early = {
    code: 'review-required',
    message: `The run is ${status}, so its work is not ready to commit. Have it reviewed first.`,
  };
  const fault =
    status === null
      ? notExecuting(state)
      : (reviewFault(state) ?? (isAfterWork ? questionFault(state, context) : early));
  if (fault || status === 'committing' || context.isPerson) return fault;
  return {
    code: 'human-only',
    message: 'The review approves, but no person has confirmed the commit. Ask one, then set the run to committing.',
  };
}

function unfinishedFault(state: RunState): Finding | null {
  const stages =
    isRecorded(state) || state.agents().every((id) => state.stateOf(id) === 'not-started') ? progressOf(state) : [];
  const open = stages
    .filter((stage) => stage.state !== 'finished' && stage.agents.length > 0)
    .map(({ number }) => `stage ${number}`);
  const waiting = [...open, ...state.workers()];
  return waiting.length === 0
    ? null
    : { code: 'work-unfinished', message: `The review has to wait for ${listed(waiting)}. Finish those first.` };
}

/** More work makes an approval worthless, so that none may stand while the run executes. */
function reviewedFault(state: RunState): Finding | null {
  if (state.review === null) return null;
  if (reviewFault(state) === null) {
    const message = `${FILES.review} approves the work as it is now. Move it to reviews/REVIEW-<n>.md before more work is done.`;
    return { code: 'stale-review', message };
  }
  const message = 'The review failed, and every failed review counts. Set the run to changes-requested first.';
  return state.status === 'reviewing' ? { code: 'uncounted-review', message } : null;
}

/** A round starts with no review, so that one which stands during it is its own and cannot be made milder. */
function earlierReviewFault({ status, review }: RunState): Finding | null {
  const message = `${FILES.review} is from an earlier round. Move it to reviews/REVIEW-<n>.md before the next begins.`;
  return status === 'executing' && review !== null ? { code: 'stale-review', message } : null;
}

function moveFault(state: RunState, to: TaskDocument['status'], context: Situation): Finding | null {
  switch (to) {
    case 'awaiting-approval':
      return state.status === 'planning' ? planFault(state) : null;
    case 'executing':
      if (state.awaitsPlan || state.status === 'error') return planFault(state) ?? reviewedFault(state);
      return (state.status === 'paused-hil' ? questionFault(state, context) : null) ?? reviewedFault(state);
    case 'reviewing':
      return unfinishedFault(state) ?? earlierReviewFault(state);
    case 'committing':
    case 'complete':
      return reviewFault(state) ?? questionFault(state, context);
    default:
      return null;
  }
}

function stageFault(state: RunState, before: TaskDocument, after: TaskDocument): Finding | null {
  const started = after.stage !== before.stage && after.stage !== null ? [after.stage] : [];
  const finished = after.finishedStages.filter((number) => !before.finishedStages.includes(number));
  if (started.length + finished.length === 0) return null;
  const stages = progressOf(state);
  const unknown = [...started, ...finished].find((number) => !stages.some((stage) => stage.number === number));
  if (unknown !== undefined)
    return {
      code: 'unknown-stage',
      message: `The plan has no stage ${quote(unknown)}. Use one of: ${listed(stages.map(({ number }) => number))}.`,
    };
  for (const stage of stages.filter(({ number, state: own }) => finished.includes(number) && own !== 'finished')) {
    const waiting = notDone(state, stage);
    const message = `Stage ${stage.number} still waits for ${listed(waiting)}. Let each report done first.`;
    if (waiting.length > 0) return { code: 'work-unfinished', message };
  }
  const index = stages.findIndex(({ number }) => number === started[0]);
  const open = stages.find((stage, at) => {
    const isInTheWay = at < index ? stage.agents.length > 0 : at > index && stage.state === 'running';
    return index !== -1 && isInTheWay && !after.finishedStages.includes(stage.number);
  });
  return open
    ? {
        code: 'stage-order',
        message: `Stage ${open.number} has not finished. Finish it before stage ${started[0]} starts.`,
      }
    : null;
}

/** Besides the supervisor, an agent makes only the one move that its own work calls for. */
function mayMove({ before, after, context }: RunEdit<TaskDocument>): boolean {
  if (maySupervise(context)) return true;
  const move = `${before?.status} ${after?.status}`;
  const role = roleOf(context.actor ?? '');
  const keepsRest = (['text', 'stage', 'finishedStages'] as const).every(
    (field) => String(before?.[field]) === String(after?.[field]),
  );
  const isOwn =
    (role === 'reviewer' && move === 'reviewing changes-requested') ||
    (role === 'git-coordinator' && move === 'committing complete');
  return keepsRest && (isOwn || move === 'executing paused-hil');
}

export function taskFault(edit: RunEdit<TaskDocument>): Finding | null {
  const { state, before, after, context } = edit;
  if (!mayMove(edit))
    return {
      code: 'not-supervisor',
      message: `Only the supervisor moves the run on, and ${context.actor} is not it. Send it a message.`,
    };
  if (before === null) return null;
  if (after === null) {
    const message = 'Without task.md the run has no state. Ask a person to abort it instead.';
    return context.isPerson ? null : { code: 'human-only', message };
  }
  if (after.status === null) return null;
  const moved = after.status === before.status ? null : moveFault(state, after.status, context);
  const staged = before.status === null ? null : stageFault(state, before, after);
  const isStageEvent = after.stage !== null && after.stage !== before.stage && after.status !== 'executing';
  return moved ?? (isStageEvent ? notExecuting(state) : null) ?? staged;
}

function thawFault(state: RunState, plan: PlanDocument): Finding | null {
  const frozenIn = (own: RunState): string[] =>
    artifactsByStage(own).flatMap(({ paths, isFrozen }) => (isFrozen ? paths : []));
  const kept = new Set(frozenIn(stateOf(state.workspace.with(state.path(FILES.plan), plan.source), state.folder)));
  const thawed = frozenIn(state).find((path) => !kept.has(path));
  const message = `This edit would thaw ${thawed}, which a finished stage handed on. Leave that stage as it is, or reopen it first.`;
  return thawed === undefined ? null : { code: 'frozen-artifact', message };
}

export function planEditFault(edit: RunEdit<PlanDocument>): Finding | null {
  const { state, before, after, context } = edit;
  if (context.isPerson || state.awaitsPlan || !state.isActive) return null;
  const allowed = [...new Set(before ? grantsOf(before).map(({ path }) => path) : [])];
  const wider = after && grantsOf(after).find(({ path }) => asRunPath(path) === null && !liesWithin(path, allowed));
  if (after !== null && !wider) return thawFault(state, after) ?? milderPlan(edit);
  const found = wider ? `The approved plan does not cover ${quote(wider.path)}` : 'This edit deletes the approved plan';
  return { code: 'human-only', message: `${found}. Ask a person before the scope changes.`, at: wider?.row };
}

/** All of a review that a gate depends on. */
function substanceOf({ verdict, headline, reviewedAt, checks, findings }: ReviewDocument): string {
  const blocking = findings.filter(({ severity }) => severity === 'blocking').map(({ text }) => text);
  return JSON.stringify([verdict ?? headline, reviewedAt, checks.map(({ result }) => result), blocking]);
}

export function reviewEditFault(edit: RunEdit<ReviewDocument>): Finding | null {
  const { state, before, after, context } = edit;
  if (after === null)
    return context.isPerson ? null : (lostFault(edit, 'pastReview') ?? (reviewFault(state) && reviewedFault(state)));
  const isSame = before !== null && substanceOf(before) === substanceOf(after);
  if (after.overriddenBy !== null && after.overriddenBy !== before?.overriddenBy) {
    const failed = state.task?.failedReviews ?? 0;
    const message = `A review may be overridden after ${REVIEW_LIMIT} have failed, and ${failed} ${failed === 1 ? 'has' : 'have'}. Address its findings instead.`;
    if (failed < REVIEW_LIMIT) return { code: 'early-override', message };
  }
  if (isSame) return null;
  const { actor } = context;
  if (
    actor !== null &&
    !context.isPerson &&
    (roleOf(actor) !== 'reviewer' ||
      actor.includes('.') ||
      state.limitOf(actor).some((path) => !asRunPath(path) && !path.startsWith('reviews/')))
  )
    return {
      code: 'not-reviewer',
      message: `Only a reviewer that wrote none of the work gives the verdict, and ${actor} is none. Leave it to the reviewer.`,
    };
  const message = `The run is ${state.status}, so there is nothing to review. Have the supervisor set it to reviewing first.`;
  return state.status === 'reviewing' ? milderReview(edit) : { code: 'not-reviewing', message };
}

export function questionEditFault({ after, context }: RunEdit<QuestionDocument>): Finding | null {
  const message = 'This edit deletes a question that was put to a person. Get the answer, or ask them to withdraw it.';
  return after === null && !context.isPerson ? { code: 'human-only', message } : null;
}
