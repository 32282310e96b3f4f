export type { Board } from './board.ts';
export type { BriefOptions } from './brief.ts';
export type { LayoutName, WorkspaceConfig } from './config.ts';
export type { WorkspaceOptions } from './detect.ts';
export type { WorkspaceDiagnostic, WorkspaceVerdict } from './diagnostics.ts';
export type { FormatName } from './formats.ts';
export { type FileTree, hasGovernedName, mayBeGoverned, mayBeRoot } from './governed.ts';
export type {
  Agent,
  AgentSources,
  AnyFormat,
  Assignment,
  Attribution,
  Duty,
  DutyInput,
  EditRule,
  FileCheck,
  FileKind,
  Layout,
  PathFinding,
  ProposedEdit,
  Step,
  Who,
  WorkspaceFile,
  WorkspaceLint,
} from './layout.ts';
export { layouts } from './layouts/index.ts';
export { globsToLoad, openWorkspace } from './open.ts';
export type { Directive, SessionEnd } from './operations.ts';
export type { StallSource } from './parts/agents.ts';
export { parts } from './parts/index.ts';
export type { RepeatedWork } from './repeated-work.ts';
export type {
  AgentSummary,
  Omission,
  Part,
  PartDraft,
  PartInput,
  PartItems,
  PartSource,
  Report,
  Stall,
} from './report.ts';
export type { Answers, Area, AreaAnswers, ScaffoldAnswers } from './scaffold/answers.ts';
export { scaffold } from './scaffold/index.ts';
export type { FileContent, FileMap, Files } from './store.ts';
export type { FileWrite, Transaction, WorkspaceResult } from './transaction.ts';
export type { Workspace } from './workspace.ts';
