export { DecisionsFile, type NewDecision } from './formats/decisions.ts';
export type { Decision, DecisionStatus, DecisionsDocument } from './formats/decisions-schema.ts';
export {
  type FindingSeverity,
  type FindingStatus,
  type FindingsDocument,
  FindingsFile,
  type NewFinding,
  type ResolveContext,
  type Triage,
  type ValidationFinding,
} from './formats/findings.ts';
export {
  type InboxOptions,
  type Insight,
  type InsightsDocument,
  InsightsFile,
  type NewInsight,
} from './formats/insights.ts';
export { type LogDocument, type LogEntry, LogFile, type RotateOptions } from './formats/log.ts';
export {
  type NotesDocument,
  type NotesField,
  NotesFile,
  type NotesItem,
  type NotesSection,
  type SectionContext,
  type SectionPath,
} from './formats/notes.ts';
export { type NewRequest, type RequestContext, RequestsFile, type SplitContext } from './formats/requests.ts';
export type { AgentRequest, RequestStatus, RequestsDocument } from './formats/requests-schema.ts';
export { RoleCard, type RoleCardDocument } from './formats/role-card.ts';
export { type AgentState, type NewState, type StateContext, type StateDocument, StateFile } from './formats/state.ts';
export type { TaskEvent } from './formats/status/events.ts';
export { StatusFile } from './formats/status/index.ts';
export type { MoveContext } from './formats/status/moves.ts';
export type { NewTask } from './formats/status/operations.ts';
export type { Blocker, OpenMove } from './formats/status/queries.ts';
export type { StatusDocument, StatusLogEntry, Task, TaskStatus } from './formats/status/schema.ts';
export { applyEdits, type Edit } from './markdown/edits.ts';
export { toMdast } from './markdown/mdast.ts';
export { plainText } from './markdown/plain-text.ts';
export type { Change } from './records/changes.ts';
export type { Codec } from './records/codec.ts';
export type { Context, EditOptions, TimeOptions } from './records/context.ts';
export { defineFormat } from './records/define-format.ts';
export { BlackboardError, type Diagnostic, type Finding, type Severity } from './records/diagnostic.ts';
export type { Accepted, BaseFormat, Draft, Format, Input, Refused, Result, Verdict, View } from './records/format.ts';
export type { MergeConflict, MergeResult } from './records/merge/conflict.ts';
export type { MergeCheck } from './records/merge/meaning.ts';
export type { MergeOptions } from './records/merge/merge.ts';
export type { Editor } from './records/operation.ts';
export { jsonCodec } from './records/outline/places.ts';
export { formatDiagnostics, formatDiff } from './records/report.ts';
export type { Check, Rule } from './records/rules.ts';
export type { Settings } from './records/settings.ts';
