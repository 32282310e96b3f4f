// Briefings, the board and the review are all reports: typed parts, and their text.

import type { Decision } from '../formats/decisions-schema.ts';
import type { ValidationFinding } from '../formats/findings.ts';
import type { Insight } from '../formats/insights.ts';
import type { LogEntry } from '../formats/log.ts';
import type { AgentRequest } from '../formats/requests-schema.ts';
import type { AgentState } from '../formats/state.ts';
import type { Task } from '../formats/status/schema.ts';
import { encodeCell, encodeLine, opensBlock } from '../markdown/escape.ts';
import type { Situation } from '../records/context.ts';
import type { WorkspaceDiagnostic } from './diagnostics.ts';
import type { Agent } from './layout.ts';
import type { Workspace } from './workspace.ts';

/** What an agent is doing, as its own files tell it. */
export interface AgentSummary {
  agent: string;
  now: string | null;
  blockedBy: string | null;
  updated: string | null;
  plan: string | null;
}

/** Work that has stopped, or an agent that has none. */
export interface Stall {
  agent: string | null;
  reason: 'blocked' | 'silent' | 'idle' | 'overdue';
  detail: string;
  path: string;
}

/** The type of a part's items, by its kind. A layout of your own may add to it by declaration merging. */
export interface PartItems {
  line: string;
  task: Task;
  entry: Pick<LogEntry, 'date' | 'time' | 'text' | 'position'>;
  insight: Insight;
  request: AgentRequest;
  state: AgentState;
  decision: Decision;
  finding: ValidationFinding;
  agent: AgentSummary;
  stall: Stall;
  diagnostic: WorkspaceDiagnostic;
}

interface PartHead<Kind extends keyof PartItems> {
  id: string;
  title: string;
  kind: Kind;
  /** The file that holds all of it, or null if it comes from several. */
  path: string | null;
  items: PartItems[Kind][];
}

/** A part before it is fitted to a budget. */
export type PartDraft = {
  [Kind in keyof PartItems]: PartHead<Kind> & {
    /** The Markdown of each item. */
    lines: readonly string[];
    /** What stands above and below the lines: a table's header, or a fence. */
    frame?: readonly [above: string, below: string];
    /** What is said when there are no items. Without it, an empty part is dropped. */
    empty?: string;
  };
}[keyof PartItems];

export type Part = {
  [Kind in keyof PartItems]: PartHead<Kind> & {
    text: string;
  };
}[keyof PartItems];

export interface Omission {
  id: string;
  title: string;
  kind: keyof PartItems;
  path: string | null;
  /** How many of the part's items did not fit. */
  count: number;
}

export interface Report {
  parts: Part[];
  /** What did not fit the budget. The text ends by saying so. */
  omitted: Omission[];
  /** Markdown. */
  text: string;
}

export interface PartInput {
  readonly workspace: Workspace;
  /** Whom a briefing is for. Null on the board and in the review. */
  readonly reader: Agent | null;
  readonly context: Situation;
  /** A date. What was addressed to the reader before it is left out. */
  readonly since?: string | undefined;
}

export type PartSource = (input: PartInput) => Iterable<PartDraft>;

/** Any text as one list item. */
export function bullet(text: string): string {
  return `- ${encodeLine(text, opensBlock(text))}`;
}

export function tableRow(cells: readonly (string | null)[]): string {
  return `| ${cells.map((cell) => encodeCell(cell ?? '')).join(' | ')} |`;
}

export function tableFrame(headers: readonly string[]): readonly [string, string] {
  return [`${tableRow(headers)}\n|${'---|'.repeat(headers.length)}`, ''];
}

/** A text in a fence that nothing inside can close, so that its headings and comments stay its own. */
export function fenced(text: string, language: string): { items: string[]; lines: string[]; frame: [string, string] } {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const fence = '`'.repeat(longest + 1);
  const lines =
    text.trim() === ''
      ? []
      : text
          .replace(/^\uFEFF/, '')
          .trimEnd()
          .split(/\r\n?|\n/);
  return { items: lines, lines, frame: [fence + language, fence] };
}
