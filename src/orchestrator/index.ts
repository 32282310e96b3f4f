export type { RunAgent, RunOverview } from './board.ts';
export { type Checkpoint, checkpoints, type PlannedWork } from './checkpoints.ts';
export { type AgentState, type AgentStatusDocument, AgentStatusFile, type Heartbeat } from './formats/agent-status.ts';
export { type AutomatedCheck, type TestResultsDocument, TestResultsFile } from './formats/checks.ts';
export {
  type Classification,
  type ClassificationDocument,
  ClassificationFile,
  type StepsDocument,
  StepsFile,
} from './formats/classification.ts';
export {
  type AgentDefinitionDocument,
  AgentDefinitionFile,
  type SkillDocument,
  SkillFile,
} from './formats/definitions.ts';
export { type Lock, type LocksDocument, LocksFile } from './formats/locks.ts';
export { type MessageDocument, MessageFile } from './formats/message.ts';
export { type PlanDocument, PlanFile, type Stage } from './formats/plan.ts';
export {
  type Answer,
  type AnswersDocument,
  AnswersFile,
  type QuestionDocument,
  QuestionFile,
  type QuestionIndexDocument,
  QuestionIndexFile,
} from './formats/questions.ts';
export { type ReviewDocument, ReviewFile, type ReviewVerdict } from './formats/review.ts';
export { type RunStatus, type TaskDocument, TaskFile } from './formats/task.ts';
export type { MessageSummary } from './messages.ts';
export type { NextStep } from './next.ts';
export type { RunOptions } from './open.ts';
export type { NewAgent, NewMessage } from './operations/agents.ts';
export type { Commits, NewQuestion, NewReview } from './operations/decisions.ts';
export type { PlanContent } from './operations/lifecycle.ts';
export { createRun, openRun, type Run, type RunResult } from './run.ts';
export { liesWithin, type Overlap, overlap } from './scopes/overlap.ts';
export { covers } from './scopes/pattern.ts';
export type { StageProgress } from './stages.ts';
export type { OpenQuestion } from './state.ts';
export type { RunBoard, RunView } from './view.ts';
