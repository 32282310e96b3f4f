// From the task to the last stage, and out again by an abort.
import * as z from 'zod/mini';
import { encodeLine } from '../../markdown/escape.ts';
import { listed, quote } from '../../records/diagnostic.ts';
import type { Content } from '../../records/format.ts';
import { argument, filledText } from '../../records/validate.ts';
import { baseName } from '../../workspace/paths.ts';
import type { Classification, ClassificationFile } from '../formats/classification.ts';
import { LocksFile } from '../formats/locks.ts';
import type { PlanDocument, PlanFile } from '../formats/plan.ts';
import type { TaskFile } from '../formats/task.ts';
import { FILES, pointerOf, runIdIn } from '../places.ts';
import { notExecuting } from '../rules/edit.ts';
import { reviewFault } from '../rules/gates.ts';
import { artifactsByStage, progressOf, type StageProgress } from '../stages.ts';
import type { RunChange } from './change.ts';

export type PlanContent = Content<PlanDocument>;

export function create(change: RunChange, task: string): void {
  const { runId, now, state } = change;
  if (state.workspace.exists(state.folder))
    change.refuse(FILES.task, { code: 'duplicate-id', message: `A run ${runId} exists already. Give another id.` });
  const log = [{ at: now, event: 'planning', text: `${change.context.actor}: Run created.` }];
  const text = argument(filledText, task, 'task');
  change.create<typeof TaskFile>(FILES.task, { runId, startedAt: now, status: 'planning', text, log });
  change.write(FILES.locks, LocksFile.create());
  change.transaction.write(pointerOf(state.folder) as string, `${runId}\n`);
  change.transaction.extra.id = runId;
}

export function classify(change: RunChange, values: Partial<Classification>): void {
  const given = argument(
    z.partialRecord(z.enum(['scope', 'type', 'risk', 'parallelism', 'novelty']), z.string()),
    values,
    'classification',
  );
  change.apply<typeof ClassificationFile>(FILES.classification, (format, text) =>
    format.update(text, (draft) => void Object.assign(draft, given), change.context),
  );
}

export function plan(change: RunChange, content: PlanContent | string): void {
  if (typeof content === 'string') change.write(FILES.plan, content);
  else change.create<typeof PlanFile>(FILES.plan, completed(change, content));
}

function completed(change: RunChange, content: PlanContent): PlanContent {
  const { stages = [] } = argument(
    z.looseObject({ stages: z.optional(z.array(z.looseObject({}))) }),
    content,
    'plan',
  ) as PlanContent;
  return {
    runId: change.runId,
    createdAt: change.now,
    agentCount: new Set(stages.flatMap(({ agents = [] }) => agents)).size,
    task: change.state.task?.text,
    ...content,
    stages: stages.map((stage, index) => ({ ...stage, number: String(stage.number ?? index + 1) })),
  };
}

export function approve(change: RunChange): void {
  const { awaitsPlan, status } = change.state;
  if (!awaitsPlan)
    change.refuse(FILES.task, {
      code: 'invalid-transition',
      message: `The run is ${status}, so no plan waits for approval. Ask next() what does.`,
    });
  change.setStatus('executing', 'Plan approved.');
}

/** The stage, and the numbers of all that are finished, which a run that only prompts drove has not recorded yet. */
function stageIn(
  change: RunChange,
  number: string | number,
  expected: StageProgress['state'],
): [StageProgress, string[]] {
  const fault = notExecuting(change.state);
  if (fault) change.refuse(FILES.task, fault);
  const stages = progressOf(change.state);
  const stage = stages.find((one) => one.number === String(number));
  if (stage === undefined)
    change.refuse(FILES.plan, {
      code: 'unknown-stage',
      message: `The plan has no stage ${quote(String(number))}. Use one of: ${listed(stages.map((one) => one.number))}.`,
    });
  if (stage.state !== expected)
    change.refuse(FILES.task, {
      code: 'invalid-transition',
      message: `Stage ${stage.number} is ${stage.state}, not ${expected}. Ask next() what comes now.`,
    });
  return [stage, stages.flatMap((one) => (one.state === 'finished' && one !== stage ? one.number : []))];
}

export function startStage(change: RunChange, number: string | number): void {
  const [stage, finishedStages] = stageIn(change, number, 'pending');
  change.record('stage-started', `Stage ${stage.number}.`, { stage: stage.number, finishedStages });
}

export function finishStage(change: RunChange, number: string | number): void {
  const [stage, others] = stageIn(change, number, 'running');
  change.releaseAll(stage.agents);
  change.record('stage-finished', `Stage ${stage.number}.`, { stage: null, finishedStages: [...others, stage.number] });
  change.transaction.extra.frozen = artifactsByStage(change.state).find((one) => one.number === stage.number)?.paths;
}

export function reopenStage(change: RunChange, number: string | number, reason: string): void {
  const [stage, finishedStages] = stageIn(change, number, 'finished');
  change.record('stage-reopened', `Stage ${stage.number}: ${argument(filledText, reason, 'reason')}`, {
    stage: stage.number,
    finishedStages,
  });
}

export function setReviewAside(change: RunChange): void {
  const { review } = change.state;
  if (review === null) return;
  const copy = change.freePath((count) => `reviews/REVIEW-${count}.md`);
  // The copy comes first, so that a crash between the two writes loses nothing.
  change.write(copy, review.source);
  change.transaction.remove(change.state.path(FILES.review));
}

export function resume(change: RunChange): void {
  const { state } = change;
  const fault = state.awaitsPlan && notExecuting(state);
  if (fault) change.refuse(FILES.task, fault);
  if (reviewFault(state) === null) setReviewAside(change);
  else if (state.status === 'reviewing' && state.review) countFailure(change);
  change.setStatus('executing', 'Resumed.');
}

export function countFailure(change: RunChange): void {
  const failedReviews = (change.state.task?.failedReviews ?? 0) + 1;
  change.setStatus('changes-requested', `Review ${failedReviews} failed.`, { failedReviews });
}

export function abort(change: RunChange, reason: string): void {
  const { state, transaction } = change;
  const said = argument(filledText, reason, 'reason');
  change.setStatus('aborted', said);
  const earlier = transaction.read(state.path(FILES.abort))?.trimEnd() ?? '# Aborted\n';
  change.write(FILES.abort, `${earlier}\n- ${change.now} — ${encodeLine(said)}\n`);
  // Written afresh, so that damaged locks cannot keep a run from ending.
  if (state.workspace.exists(state.path(FILES.locks))) change.write(FILES.locks, LocksFile.create());
  const pointer = pointerOf(state.folder);
  if (pointer !== null && runIdIn(transaction.read(pointer)) === baseName(state.folder)) transaction.remove(pointer);
}
