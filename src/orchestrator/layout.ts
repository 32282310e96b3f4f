// A run as one more layout of the workspace engine.
import type { Finding } from '../records/diagnostic.ts';
import type { FileCheck, FileKind, Layout, ProposedEdit, WorkspaceFile } from '../workspace/layout.ts';
import { foldPath, joinPath } from '../workspace/paths.ts';
import { boardParts, briefParts, personParts } from './board.ts';
import { AgentStatusFile } from './formats/agent-status.ts';
import { TestResultsFile } from './formats/checks.ts';
import { ClassificationFile, StepsFile } from './formats/classification.ts';
import { SkillFile } from './formats/definitions.ts';
import { LocksFile } from './formats/locks.ts';
import { MessageFile } from './formats/message.ts';
import { PlanFile } from './formats/plan.ts';
import { AnswersFile, QuestionFile, QuestionIndexFile } from './formats/questions.ts';
import { ReviewFile } from './formats/review.ts';
import { TaskFile } from './formats/task.ts';
import { ROLES, SUPERVISOR } from './ids.ts';
import { FILES, insideRun, pointerOf, runIdIn } from './places.ts';
import {
  assignmentFault,
  checkAssignment,
  checkLockScopes,
  locksEditFault,
  messageFault,
  statusFault,
} from './rules/agents.ts';
import type { RunEdit } from './rules/edit.ts';
import { planEditFault, questionEditFault, reviewEditFault, taskFault } from './rules/gates.ts';
import { checkIndex, lintRun } from './rules/lints.ts';
import { classificationFault, copyFault, resultsFault } from './rules/records.ts';
import { frozenFault, projectWriteFault } from './rules/writes.ts';
import { type RunState, stateOf } from './state.ts';

/** The rule across files for each kind, by its key. */
const RULES: Record<string, (edit: RunEdit<never>) => Finding | null> = {
  task: taskFault,
  plan: planEditFault,
  classification: classificationFault,
  locks: locksEditFault,
  review: reviewEditFault,
  assignment: assignmentFault,
  message: messageFault,
  status: statusFault,
  question: questionEditFault,
  results: resultsFault,
};

function judge(state: RunState, { path, after, context }: ProposedEdit): Finding | null {
  const { workspace, folder } = state;
  const inner = insideRun(folder, path);
  if (inner === null) {
    if (context.isPerson || !state.isActive) return null;
    if (foldPath(path) !== foldPath(pointerOf(folder) ?? ''))
      return projectWriteFault(state, path, after === null, context);
    const message = `The run is ${state.status ?? 'not over'}, and this edit leaves it behind. Ask a person to abort it first.`;
    return folder.endsWith(`/${runIdIn(after)}`) || folder === runIdIn(after) ? null : { code: 'human-only', message };
  }
  const mayBeFrozen = /^artifacts(?:\/|$)/i.test(inner) && !context.isPerson && state.isActive;
  const frozen = mayBeFrozen ? frozenFault(state, inner, after === null) : null;
  if (frozen) return frozen;
  const earlier = workspace.file<never>(path);
  // Emptying a file is deleting it, or a second edit could write anything in its place.
  const isGone = after === null || (after.trim() === '' && Boolean(earlier?.text.trim()));
  const later = isGone ? null : workspace.file<never>(path, after);
  const key = (earlier ?? later)?.key ?? '';
  if (key === 'archived' || key === 'pastReview') return copyFault({ state, path, context }, key, after);
  return RULES[key]?.({ state, path, before: earlier?.doc ?? null, after: later?.doc ?? null, context }) ?? null;
}

export function runLayout(folder: string): Layout {
  const across = <Doc>(check: (file: WorkspaceFile<Doc>, state: RunState) => Iterable<Finding>): FileCheck[] => [
    (file, workspace) => check(file, stateOf(workspace, folder)),
  ];
  const supervisor = { write: ['coordinator'], advice: 'Send the supervisor a message.' };
  const kinds: Record<string, FileKind> = {
    task: { path: FILES.task, format: TaskFile },
    plan: { path: FILES.plan, format: PlanFile, ...supervisor },
    classification: { path: FILES.classification, format: ClassificationFile, ...supervisor },
    steps: { path: 'plan/*-steps.md', format: StepsFile, ...supervisor, write: ['coordinator', 'planner'] },
    locks: { path: FILES.locks, format: LocksFile, checks: across(checkLockScopes), ...supervisor },
    // These two are no agent's status.
    ending: { path: [FILES.abort, FILES.error], format: 'notes' },
    // Agents are told to write their last status afresh, so a lost log is no reason to stop one.
    status: { path: 'status/*.md', format: AgentStatusFile, options: { levels: { 'log-rewritten': 'warning' } } },
    assignment: { path: 'messages/to-*.md', format: MessageFile, checks: across(checkAssignment) },
    message: { path: 'messages/*.md', format: MessageFile },
    archived: { path: 'messages/archive/**/*.md', checks: [], ...supervisor },
    question: { path: 'hil/QUESTION*.md', format: QuestionFile },
    index: { path: FILES.index, format: QuestionIndexFile, checks: across(checkIndex) },
    answers: { path: FILES.answers, format: AnswersFile },
    review: { path: FILES.review, format: ReviewFile, ...supervisor, write: ['reviewer', 'coordinator'] },
    pastReview: { path: 'reviews/REVIEW-*.md', checks: [], ...supervisor },
    results: { path: FILES.results, format: TestResultsFile },
    skill: { path: 'skills/*/SKILL.md', format: SkillFile },
  };
  const placed = Object.entries(kinds).map(([key, kind]) => [
    key,
    { ...kind, path: [kind.path].flat().map((path) => joinPath(folder, path)) },
  ]);
  return {
    name: 'run',
    files: Object.fromEntries(placed),
    agents: {
      roles: ROLES,
      coordinators: [SUPERVISOR],
      names: (workspace) => [...stateOf(workspace, folder).agents(), ...ROLES],
    },
    rules: [(edit, workspace) => [judge(stateOf(workspace, folder), edit) ?? []].flat()],
    lints: [(workspace, context) => lintRun(stateOf(workspace, folder), context)],
    briefing: [
      ({ workspace, reader, context }) => briefParts(stateOf(workspace, folder), reader?.name ?? null, context),
    ],
    personBriefing: [({ workspace, context }) => personParts(stateOf(workspace, folder), context)],
    board: [({ workspace, context }) => boardParts(stateOf(workspace, folder), context)],
  };
}
