// The run at a glance, as data and as the parts of a board or a briefing.
import type { Situation } from '../records/context.ts';
import { excerpt } from '../records/diagnostic.ts';
import { sameName } from '../records/names.ts';
import { filePart, joined, listOf } from '../workspace/parts/files.ts';
import { type PartDraft, type Stall, tableFrame, tableRow } from '../workspace/report.ts';
import { lastSeen } from './formats/agent-status.ts';
import { stamp } from './formats/fields.ts';
import type { Lock } from './formats/locks.ts';
import type { RunStatus } from './formats/task.ts';
import { closesRun, descendsFrom, roleOf, SUPERVISOR } from './ids.ts';
import { type MessageSummary, messagesOf } from './messages.ts';
import { type NextStep, nextStep } from './next.ts';
import { FILES } from './places.ts';
import { stallsOf } from './rules/lints.ts';
import { locksFault } from './rules/writes.ts';
import { artifactsByStage, progressOf, type StageProgress } from './stages.ts';
import type { OpenQuestion, RunState } from './state.ts';

export interface RunAgent {
  id: string;
  status: ReturnType<RunState['stateOf']>;
  progress: string | null;
  lastSeen: string | null;
}

export interface RunOverview {
  status: RunStatus | null;
  /** The stage that runs. */
  stage: StageProgress | null;
  stages: StageProgress[];
  agents: RunAgent[];
  /** Null if they are damaged, which is not the same as none. */
  locks: Lock[] | null;
  stalls: Stall[];
  questions: OpenQuestion[];
  /** The latest ten, the newest first. */
  messages: MessageSummary[];
  next: NextStep;
}

const RECENT = 10;

function locksOf(state: RunState): Lock[] | null {
  return locksFault(state) ? null : (state.locks?.locks ?? []);
}

export function overviewOf(state: RunState, context: Situation): RunOverview {
  const stages = progressOf(state);
  const agents = state.agents().map((id): RunAgent => {
    const doc = state.statusFileOf(id)?.doc;
    const seen = doc ? lastSeen(doc, context.timeZone) : null;
    return {
      id,
      status: state.stateOf(id),
      progress: doc?.progress ?? null,
      lastSeen: seen === null ? null : stamp({ now: new Date(seen) }),
    };
  });
  return {
    status: state.status,
    stage: stages.find((stage) => stage.state === 'running') ?? null,
    stages,
    agents,
    locks: locksOf(state),
    stalls: stallsOf(state, context),
    questions: state.openQuestions(),
    messages: messagesOf(state, context.timeZone).slice(0, RECENT),
    next: nextStep(state, context),
  };
}

function linesPart(id: string, title: string, lines: string[], empty?: string): PartDraft {
  return { id, title, kind: 'line', path: null, ...listOf(lines, (line) => line), empty };
}

function tablePart(id: string, title: string, headers: string[], rows: (string | null)[][], empty?: string): PartDraft {
  const lines = rows.map(tableRow);
  return { id, title, kind: 'line', path: null, items: lines, lines, frame: tableFrame(headers), empty };
}

function runPart(state: RunState, context: Situation): PartDraft {
  const { by, message } = nextStep(state, context);
  const stage = progressOf(state).find((one) => one.state === 'running');
  const facts = {
    Task: state.task?.text && excerpt(state.task.text, 200),
    Status: state.status ?? 'unknown',
    Pattern: state.plan?.pattern,
    Stage: stage && joined([stage.number, stage.name], ' — '),
    Next: joined([message, by && `(${by})`]),
  };
  return linesPart(
    'run',
    joined(['Run', state.task?.runId]),
    Object.entries(facts).flatMap(([name, value]) => (value ? `${name}: ${value}` : [])),
  );
}

function locksPart(state: RunState, title: string, isShown: (lock: Lock) => boolean): PartDraft {
  const rows = (locksOf(state) ?? []).filter(isShown).map(({ path, agent, mode }) => [path, agent, mode ?? 'write']);
  return tablePart('locks', title, ['Path', 'Agent', 'Mode'], rows, locksFault(state)?.message ?? 'None.');
}

function questionsPart(state: RunState): PartDraft {
  const describe = ({ id, from, category, question }: OpenQuestion): string =>
    `Question ${id} (${joined([category, from && `from ${from}`], ', ') || 'open'}): ${question ?? ''}`;
  return linesPart('questions', 'Open questions', state.openQuestions().map(describe), 'None.');
}

function describeMessage({ createdAt, from, to, subject }: MessageSummary): string {
  return joined([`${from ?? '?'} → ${to ?? '?'}: ${excerpt(subject, 120)}`, createdAt && `(${createdAt})`]);
}

export function boardParts(state: RunState, context: Situation): PartDraft[] {
  const { stages, agents, stalls, messages } = overviewOf(state, context);
  return [
    runPart(state, context),
    tablePart(
      'stages',
      'Stages',
      ['Stage', 'Name', 'State', 'Agents'],
      stages.map((one) => [one.number, one.name, one.state, one.agents.join(', ')]),
    ),
    tablePart(
      'agents',
      'Agents',
      ['Agent', 'Status', 'Progress', 'Last seen'],
      agents.map((one) => [one.id, one.status, one.progress, one.lastSeen]),
    ),
    locksPart(state, 'Locks', () => true),
    {
      id: 'stalls',
      title: 'Stalls',
      kind: 'stall',
      path: null,
      ...listOf(stalls, ({ agent, detail }) => `${agent}: ${detail}`),
    },
    questionsPart(state),
    linesPart('messages', 'Recent messages', messages.map(describeMessage)),
  ];
}

function wholeFiles(state: RunState, id: string, title: string, paths: readonly string[]): PartDraft[] {
  return paths.flatMap((path) => {
    const text = state.workspace.text(path);
    return text === null ? [] : filePart(id, title, path, text);
  });
}

/** An agent sees its own work, and of the others only what the supervisor has relayed. */
export function briefParts(state: RunState, reader: string | null, context: Situation): PartDraft[] {
  const messages = messagesOf(state, context.timeZone).filter(({ type }) => type !== 'assignment');
  if (reader === null || sameName(reader, SUPERVISOR)) {
    const waiting = messages.filter(({ type, isRelayed }) => type !== 'broadcast' && !isRelayed);
    return [
      ...boardParts(state, context),
      linesPart(
        'inbox',
        'Messages to handle',
        waiting.map((one) => `${describeMessage(one)} ${one.path}`),
      ),
    ];
  }
  const own = messages.filter(
    ({ type, from, to, isRelayed }) =>
      type === 'broadcast' || (sameName(to, reader) && (isRelayed || sameName(from, SUPERVISOR))),
  );
  const frozen = artifactsByStage(state).flatMap(({ paths, isFrozen }) => (isFrozen ? paths : []));
  const readsReview = closesRun(reader) || state.status !== 'reviewing';
  return [
    runPart(state, context),
    ...wholeFiles(state, 'assignment', 'Your assignment', [state.path(`messages/to-${reader}.md`)]),
    linesPart('scope', 'You may write', [...state.scopeOf(reader)], 'No file of the project.'),
    locksPart(state, 'Your locks', ({ agent }) => descendsFrom(reader, agent)),
    ...wholeFiles(
      state,
      'messages',
      'Message',
      own.map(({ path }) => path),
    ),
    ...wholeFiles(state, 'review', 'The review', readsReview ? [state.path(FILES.review)] : []),
    linesPart(
      'frozen',
      'Frozen artifacts',
      [...new Set(frozen.map((path) => state.path(path)))].filter((path) => state.workspace.exists(path)),
    ),
    linesPart(
      'skills',
      'Skills of this run',
      state.workspace.files('skill').map(({ path }) => path),
    ),
    ...wholeFiles(
      state,
      'plan',
      'The plan',
      ['reviewer', 'planner'].includes(roleOf(reader) ?? '') ? [state.path(FILES.plan)] : [],
    ),
  ];
}

/** What a person has to decide on. */
export function personParts(state: RunState, context: Situation): PartDraft[] {
  const { action } = nextStep(state, context);
  return [
    runPart(state, context),
    ...wholeFiles(
      state,
      'questions',
      'Question',
      state.openQuestions().map(({ path }) => path),
    ),
    ...wholeFiles(state, 'plan', 'The plan', action === 'approve' ? [state.path(FILES.plan)] : []),
    ...wholeFiles(
      state,
      'review',
      'The review',
      action === 'confirm' || action === 'decide' ? [state.path(FILES.review)] : [],
    ),
  ];
}
