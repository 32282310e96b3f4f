export { DecisionsFile, type NewDecision } from './decisions.ts';
export type { Decision, DecisionStatus, DecisionsDocument } from './decisions-schema.ts';
export {
  type FindingSeverity,
  type FindingStatus,
  type FindingsDocument,
  FindingsFile,
  type NewFinding,
  type ResolveContext,
  type Triage,
  type ValidationFinding,
} from './findings.ts';
export { type InboxOptions, type Insight, type InsightsDocument, InsightsFile, type NewInsight } from './insights.ts';
export { type NewRequest, type RequestContext, RequestsFile, type SplitContext } from './requests.ts';
export type { AgentRequest, RequestStatus, RequestsDocument } from './requests-schema.ts';
export { type AgentState, type NewState, type StateContext, type StateDocument, StateFile } from './state.ts';
