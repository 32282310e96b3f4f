// What each agent is doing and who has stopped, as each layout's files tell it.
import type { LogDocument } from '../../formats/log.ts';
import { NotesFile } from '../../formats/notes.ts';
import type { RequestsDocument } from '../../formats/requests-schema.ts';
import { isFinished as isClosed } from '../../formats/requests-schema.ts';
import type { StateDocument } from '../../formats/state.ts';
import { isFinished, type StatusDocument, type Task } from '../../formats/status/schema.ts';
import { instantOf, stampNow } from '../../records/clock.ts';
import { excerpt, listed } from '../../records/diagnostic.ts';
import { foldName, isBlank, splitNames } from '../../records/names.ts';
import type { DocumentIn, Formats } from '../formats.ts';
import { type AgentSummary, type PartInput, type PartSource, type Stall, tableFrame, tableRow } from '../report.ts';
import type { Workspace } from '../workspace.ts';
import { diagnosticLine, filePart, joined, listOf, newestFirst } from './files.ts';
import { blockReasons, taskName } from './tasks.ts';

export type StallSource = (input: PartInput) => Iterable<Stall>;

const DAY = 24 * 3_600_000;
const LONGEST_CELL = 300;

function filled(text: string | null | undefined): string | null {
  return text == null || isBlank(text) ? null : text;
}

export function agentTable(summarize: (workspace: Workspace) => AgentSummary[]): PartSource {
  return ({ workspace }) => {
    const items = summarize(workspace);
    const short = (text: string | null): string | null => text && excerpt(text, LONGEST_CELL);
    const lines = items.map((one) =>
      tableRow([one.agent, ...[one.now, one.blockedBy, one.updated, one.plan].map(short)]),
    );
    const frame = tableFrame(['Agent', 'Now', 'Blocked by', 'Updated', 'Plan']);
    return [{ id: 'agents', title: 'Agents', kind: 'agent', path: null, items, lines, frame }];
  };
}

/** From the shared state file and each card's plan. */
export function summariesFromState(workspace: Workspace): AgentSummary[] {
  const states = workspace.files<StateDocument>('state').flatMap(({ doc }) => doc.agents);
  const lines = new Map(states.map((line) => [foldName(line.agent), line]));
  return workspace.agents.map(({ name }) => {
    const { now = null, blockedBy = null, updated = null } = lines.get(foldName(name)) ?? {};
    const plan = workspace.files<DocumentIn<'role-card'>>('card', name)[0]?.doc.plan ?? null;
    return { agent: name, now, blockedBy, updated, plan };
  });
}

function openTodos(workspace: Workspace, name: string): string[] {
  const items = workspace.files<DocumentIn<'notes'>>('todo', name).flatMap(({ doc }) => doc.items);
  return items.flatMap(({ checked, text }) => (checked ? [] : text));
}

function summaryFromFolder(workspace: Workspace, agent: string): AgentSummary {
  const doc = workspace.files<DocumentIn<'notes'>>('state', agent)[0]?.doc;
  const field = (...names: string[]): string | null => {
    const values = doc ? names.map((name) => NotesFile.field(doc, name) ?? NotesFile.section(doc, name)) : [];
    return filled(values.find((value) => value !== null));
  };
  return {
    agent,
    now: field('Now', 'Current task', 'Status', 'Phase') ?? filled(doc?.sections.find(({ text }) => text)?.text),
    blockedBy: field('Blocked by', 'Blockers'),
    updated: field('Updated', 'Last updated'),
    plan: openTodos(workspace, agent).join('; ') || null,
  };
}

/** From each agent's own state and to-dos. */
export function summariesFromFolders(workspace: Workspace): AgentSummary[] {
  return workspace.agents.map(({ name }) => summaryFromFolder(workspace, name));
}

/** From the tasks that each agent has. */
export function summariesFromTasks(key: string): (workspace: Workspace) => AgentSummary[] {
  return (workspace) => {
    const owned = new Map(workspace.agents.map(({ name }): [string, Task[]] => [foldName(name), []]));
    for (const task of workspace.files<StatusDocument>(key).flatMap(({ doc }) => doc.tasks))
      for (const name of isFinished(task) ? [] : splitNames(task.owner ?? '')) owned.get(foldName(name))?.push(task);
    return workspace.agents.map(({ name }) => {
      const withStatus = (...statuses: string[]): string | null =>
        listed((owned.get(foldName(name)) ?? []).filter(({ status }) => statuses.includes(status)).map(taskName)) ||
        null;
      const now = withStatus('in_progress', 'review');
      return { agent: name, now, blockedBy: withStatus('blocked'), updated: null, plan: withStatus('pending') };
    });
  };
}

export function taskStalls(key: string): StallSource {
  return function* ({ workspace, context: { now, timeZone } }) {
    for (const { path, doc } of workspace.files<StatusDocument>(key)) {
      const withReason = blockReasons(doc);
      for (const task of doc.tasks.filter(({ status }) => status === 'blocked'))
        yield { agent: task.owner, reason: 'blocked', detail: withReason(task, taskName(task)), path };
      for (const task of (workspace.formatFor(key) as Formats['status']).stale(doc, { now, timeZone }))
        yield { agent: task.owner, reason: 'silent', detail: `the claim on ${taskName(task)} is stale`, path };
    }
  };
}

export const stateStalls: StallSource = function* ({ workspace, context: { now, timeZone } }) {
  for (const { path, doc } of workspace.files<StateDocument>('state')) {
    const { staleAfterDays } = (workspace.formatFor('state') as Formats['state']).settings;
    for (const { agent, blockedBy, updated, time } of doc.agents) {
      if (filled(blockedBy) !== null) yield { agent, reason: 'blocked', detail: blockedBy ?? '', path };
      if (updated === null) yield { agent, reason: 'silent', detail: 'its state has no date', path };
      else if (now.getTime() - instantOf(updated, time, timeZone) > staleAfterDays * DAY)
        yield { agent, reason: 'silent', detail: `no state since ${updated}`, path };
    }
  }
};

export const requestStalls: StallSource = function* ({ workspace, context }) {
  const today = stampNow(context).date;
  for (const { path, doc } of workspace.files<RequestsDocument>('requests')) {
    for (const { id, to: agent, text, due, status, note } of doc.requests.filter((request) => !isClosed(request))) {
      const name = joined([id, text]);
      if (status === 'blocked') yield { agent, reason: 'blocked', detail: joined([name, note && `(${note})`]), path };
      if (due !== null && due < today) yield { agent, reason: 'overdue', detail: `${name} (due ${due})`, path };
    }
  }
};

/** An agent is idle with no open to-do, and silent with one but no log entry for a day. */
export const folderStalls: StallSource = function* ({ workspace, context: { now, timeZone } }) {
  for (const { name: agent, role } of workspace.agents) {
    const stall = (reason: Stall['reason'], detail: string, key: string): Stall => {
      return { agent, reason, detail, path: workspace.pathOf(key, agent) ?? '' };
    };
    const { blockedBy, plan } = summaryFromFolder(workspace, agent);
    if (blockedBy !== null) yield stall('blocked', blockedBy, 'state');
    if (plan === null) {
      if (role !== 'coordinator') yield stall('idle', 'no open to-do', 'todo');
      continue;
    }
    const entries = workspace.files<LogDocument>('log', agent).flatMap(({ doc }) => doc.entries);
    const latest = newestFirst(entries).find(({ date }) => date !== null);
    if (!latest?.date) yield stall('silent', 'open to-dos, and no log entry yet', 'log');
    else if (now.getTime() - instantOf(latest.date, latest.time, timeZone) > DAY)
      yield stall('silent', `open to-dos, and no log entry since ${latest.date}`, 'log');
  }
};

function stallLine({ agent, reason, detail, path }: Stall): string {
  return `${agent ?? 'Nobody'}, ${reason}: ${excerpt(detail, LONGEST_CELL)} (${path})`;
}

export function stalls(...sources: StallSource[]): PartSource {
  return (input) => {
    const items = sources.flatMap((source) => [...source(input)]);
    return [{ id: 'stalls', title: 'Stalls', kind: 'stall', path: null, ...listOf(items, stallLine), empty: 'None.' }];
  };
}

/** The stalls that a person may be able to clear. */
export function blockers(...sources: StallSource[]): PartSource {
  return (input) => {
    const items = sources.flatMap((source) => [...source(input)]).filter(({ reason }) => reason === 'blocked');
    return [
      { id: 'blockers', title: 'Blockers', kind: 'stall', path: null, ...listOf(items, stallLine), empty: 'None.' },
    ];
  };
}

/** The state file of every agent but the reader, or of the coordinator alone. */
export function statesOf(whom: 'others' | 'coordinator'): PartSource {
  return ({ workspace, reader }) => {
    const isShown = (owner: string): boolean =>
      whom === 'others' ? owner !== reader?.name : workspace.roleOf(owner) === 'coordinator';
    const files = workspace.files('state').filter(({ owner }) => isShown(owner ?? ''));
    return files.map(({ owner, path, text }) => filePart(`state:${owner}`, `State of ${owner}`, path, text));
  };
}

/** A reader with no name has no files of its own, and learns how to get a name. */
export const introductions: PartSource = ({ workspace, context }) => {
  if (context.actor !== null) return [];
  const sentences = workspace.agents.map(({ name }) => workspace.firstSentence(name));
  const title = 'You have no name yet. A session begins with one of these';
  return [{ id: 'introductions', title, kind: 'line', path: null, ...listOf(sentences, String) }];
};

/** Stalls have a part of their own. */
const SHOWN_AS_STALLS = new Set(['stale-state', 'stale-claim', 'overdue']);

export const faults: PartSource = ({ workspace, context: { now, timeZone } }) => {
  const items = workspace.lint({ now, timeZone }).filter(({ code }) => !SHOWN_AS_STALLS.has(code));
  return [
    { id: 'faults', title: 'Faults', kind: 'diagnostic', path: null, ...listOf(items, diagnosticLine), empty: 'None.' },
  ];
};
