// What `lint` finds across the files of a run.

import { instantIn } from '../../records/clock.ts';
import type { Situation } from '../../records/context.ts';
import { type Finding, quote } from '../../records/diagnostic.ts';
import { looseId } from '../../records/names.ts';
import type { PathFinding, WorkspaceFile } from '../../workspace/layout.ts';
import type { Stall } from '../../workspace/report.ts';
import { lastSeen } from '../formats/agent-status.ts';
import type { TestResultsDocument } from '../formats/checks.ts';
import type { QuestionDocument, QuestionIndexDocument } from '../formats/questions.ts';
import { REVIEW_LIMIT } from '../formats/task.ts';
import { isService } from '../ids.ts';
import { FILES, insideRun, pointerOf, runIdIn } from '../places.ts';
import { questionId, type RunState } from '../state.ts';
import { exceeds } from './agents.ts';
import { reviewFault } from './gates.ts';

const STALL_MINUTES = 10;

/** The agents that are blocked, and those that should be working but have been silent for too long. */
export function stallsOf(state: RunState, { now, timeZone }: Situation): Stall[] {
  if (!state.isActive) return [];
  // An agent is not silent while the run waits for a person.
  const resumed = instantIn(state.task?.log.findLast(({ event }) => event === 'executing')?.at ?? '', timeZone) ?? 0;
  return state.agents().flatMap((agent): Stall[] => {
    const own = state.stateOf(agent);
    const file = state.statusFileOf(agent);
    const path = file?.path ?? state.path(`messages/to-${agent}.md`);
    if (own === 'blocked')
      return [{ agent, reason: 'blocked', detail: file?.doc.log.at(-1)?.text || 'it is blocked', path }];
    if ((own !== 'starting' && own !== 'working') || (state.status !== 'executing' && !isService(agent))) return [];
    const seen = file ? lastSeen(file.doc, timeZone) : instantIn(state.assignmentOf(agent)?.createdAt ?? '', timeZone);
    const minutes = seen === null ? 0 : (now.getTime() - Math.max(seen, resumed)) / 60_000;
    return minutes > STALL_MINUTES
      ? [{ agent, reason: 'silent', detail: `no word for ${Math.floor(minutes)} minutes`, path }]
      : [];
  });
}

/** A question's id as the index may spell it: `Q1` and `01` are `1`. */
export function indexKey(id: string): string {
  return looseId(id.replace(/^q(?:uestion)?-?(?=\d)/i, ''));
}

function questionsById(state: RunState): Map<string, WorkspaceFile<QuestionDocument>> {
  return new Map(state.workspace.files<QuestionDocument>('question').map((file) => [looseId(questionId(file)), file]));
}

export function* checkIndex({ doc }: WorkspaceFile<QuestionIndexDocument>, state: RunState): Generator<Finding> {
  const questions = questionsById(state);
  for (const row of doc.questions) {
    const question = questions.get(indexKey(row.id))?.doc;
    const fault = { code: 'index-mismatch', at: row, record: row.id };
    if (question === undefined)
      yield {
        ...fault,
        severity: 'warning',
        message: `There is no hil/QUESTION-${row.id}.md. Write it, or remove this row.`,
      };
    else if (question.status !== null && row.status !== null && question.status !== row.status)
      yield {
        ...fault,
        field: 'status',
        message: `Question ${row.id} is ${question.status}, but the index says ${row.status}. Record the answer in the question first, then make the index agree.`,
      };
  }
}

function* unindexed(state: RunState): Generator<PathFinding> {
  const rows = state.read<QuestionIndexDocument>(FILES.index)?.questions ?? [];
  const ids = new Set(rows.map(({ id }) => indexKey(id)));
  for (const id of questionsById(state).keys()) {
    const message = `Question ${id} has no row in the index. Add one.`;
    if (!ids.has(id) && /\d/.test(id))
      yield { path: state.path(FILES.index), code: 'index-mismatch', severity: 'warning', message, record: id };
  }
}

function* agentFindings(state: RunState, context: Situation): Generator<PathFinding> {
  for (const { agent, detail, path } of stallsOf(state, context).filter(({ reason }) => reason === 'silent'))
    yield {
      path,
      code: 'stalled-agent',
      severity: 'warning',
      message: `${agent} has sent ${detail}. Check on it, or mark it crashed and release its locks.`,
    };
  for (const id of state.agents()) {
    const file = state.statusFileOf(id);
    if (file === null) continue;
    if (state.status === 'planning' && !isService(id) && state.isAtWork(id) && state.scopeOf(id).length > 0)
      yield {
        path: file.path,
        code: 'plan-not-approved',
        message: `${id} is at work, but the plan has not been approved. Stop it, and ask a person.`,
      };
    const modified = state.plan ? (file.doc.filesModified ?? []) : [];
    for (const own of modified.filter((path) => insideRun('', path) === null && exceeds(path, state.limitOf(id))))
      yield {
        path: file.path,
        code: 'outside-scope',
        record: own,
        message: `${id} says that it modified ${quote(own)}, which is outside its scope. Undo that, or ask a person to widen the plan.`,
      };
  }
  for (const lock of state.locks?.locks ?? []) {
    const own = state.stateOf(lock.agent);
    if (state.isActive && own !== 'crashed') continue;
    const message = `${lock.agent} still holds ${quote(lock.path)}, though ${state.isActive ? 'it crashed' : 'the run is over'}. Release the lock.`;
    yield {
      path: state.path(FILES.locks),
      code: 'stale-lock',
      severity: 'warning',
      message,
      at: lock,
      record: lock.path,
    };
  }
}

function* statusFindings(state: RunState): Generator<PathFinding> {
  const { status, workspace } = state;
  const missing = (inner: string): PathFinding => {
    const message = `The run${status ? ` is ${status}, but` : ''} has no ${inner}. Write it, or restore it.`;
    return { path: state.path(inner), code: 'missing-file', severity: 'warning', message };
  };
  const lacks = (inner: string): boolean => !workspace.exists(state.path(inner));
  if (lacks(FILES.task)) yield missing(FILES.task);
  if (lacks(FILES.plan) && !['planning', 'aborted', 'error', null].includes(status)) yield missing(FILES.plan);
  if (status === 'committing' || status === 'complete') {
    const fault = reviewFault(state);
    if (fault) yield lacks(FILES.review) ? missing(FILES.review) : { ...fault, path: state.path(FILES.task) };
  }
  const results = state.review && reviewFault(state) === null ? state.read<TestResultsDocument>(FILES.results) : null;
  for (const at of results?.checks.filter(({ result }) => result === 'fail') ?? []) {
    const message =
      'The review approves, but this result is a failure. Run the tests again, and bring both files up to date.';
    yield { path: state.path(FILES.results), code: 'outdated-result', severity: 'warning', message, at };
  }
  const failed = state.task?.failedReviews ?? 0;
  if (status === 'changes-requested' && failed >= REVIEW_LIMIT && reviewFault(state)) {
    const message = `${failed} reviews have failed. Ask a person whether to try again, override the findings or abort.`;
    yield { path: state.path(FILES.task), code: 'review-limit', severity: 'warning', message };
  }
  const pointer = pointerOf(state.folder);
  if (pointer !== null && workspace.exists(pointer) && runIdIn(workspace.text(pointer)) === null)
    yield {
      path: pointer,
      code: 'invalid-pointer',
      message: 'CURRENT_RUN names no run. Write the id of a run into it, or delete it.',
    };
}

export function* lintRun(state: RunState, context: Situation): Generator<PathFinding> {
  yield* statusFindings(state);
  yield* agentFindings(state, context);
  yield* unindexed(state);
}
