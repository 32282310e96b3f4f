// Parts from the shared files: state, insights, requests, decisions and findings.
import { isEveryone, namesAgent } from '../../formats/agents.ts';
import { DecisionsFile } from '../../formats/decisions.ts';
import type { Decision, DecisionsDocument } from '../../formats/decisions-schema.ts';
import { type FindingsDocument, FindingsFile, type ValidationFinding } from '../../formats/findings.ts';
import { type Insight, type InsightsDocument, InsightsFile } from '../../formats/insights.ts';
import { RequestsFile } from '../../formats/requests.ts';
import { type AgentRequest, isFinished, type RequestsDocument } from '../../formats/requests-schema.ts';
import type { StateDocument } from '../../formats/state.ts';
import { isOwnedBy } from '../../formats/status/protocol.ts';
import type { StatusDocument } from '../../formats/status/schema.ts';
import { plainText } from '../../markdown/plain-text.ts';
import { instantOf } from '../../records/clock.ts';
import type { Situation } from '../../records/context.ts';
import { type PartSource, tableFrame, tableRow } from '../report.ts';
import { fromFiles, joined, listOf, newestFirst, RECENT } from './files.ts';

const WEEK = 7 * 24 * 3_600_000;

function isOfTheWeek(date: string, time: string | null, { now, timeZone }: Situation): boolean {
  return now.getTime() - instantOf(date, time, timeZone) <= WEEK;
}

function insightLine({ date, from, to, text }: Insight): string {
  return `${joined([date, from])} → ${to.join(', ')}: ${text}`;
}

function requestLine({ id, from, text, details, due, status, note }: AgentRequest): string {
  const facts = joined([status, note, from && `from ${from}`, due && `due ${due}`], '; ');
  return `${joined([id, text, details])} (${facts})`;
}

function decisionLine({ id, date, from, question, answer, details }: Decision): string {
  const origin = joined([from, date], ', ');
  return joined([id, question, answer && `→ ${answer}`, answer === null && details, origin && `(${origin})`]);
}

function findingLine({ id, component, severity, text, details, status, note }: ValidationFinding): string {
  return `${joined([id, text, details])} (${joined([component, severity, status, note], '; ')})`;
}

function isUnresolved({ status }: ValidationFinding): boolean {
  return status !== 'resolved' && status !== 'dismissed';
}

export const stateLines: PartSource = fromFiles<StateDocument>('state', ({ path, doc: { agents } }) => {
  const lines = agents.map(({ agent, now, blockedBy, updated }) => tableRow([agent, now, blockedBy, updated]));
  const frame = tableFrame(['Agent', 'Now', 'Blocked by', 'Updated']);
  return { id: 'state', title: 'State', kind: 'state', path, items: agents, lines, frame, empty: 'No lines yet.' };
});

/** What is addressed to the reader, then the latest for others. A budget cuts the oldest. */
export const inbox: PartSource = fromFiles<InsightsDocument>(
  'insights',
  ({ path, doc }, { reader, context, since }) => {
    const name = reader?.name ?? '';
    const found = new Set(InsightsFile.inbox(doc, name, { latest: context.isPerson ? 0 : RECENT, since }));
    const isOwn = ({ to }: Insight): boolean =>
      to.some((one) => namesAgent(one, name) || (!context.isPerson && isEveryone(one)));
    const items = newestFirst(doc.entries).filter((entry) => found.has(entry) && (isOwn(entry) || !context.isPerson));
    const ordered = [...items.filter(isOwn), ...items.filter((entry) => !isOwn(entry))];
    const title = context.isPerson ? 'Insights for you' : 'Inbox: yours, then the latest for others';
    return { id: 'inbox', title, kind: 'insight', path, ...listOf(ordered, insightLine), empty: 'Nothing.' };
  },
);

export const insightsOfTheWeek: PartSource = fromFiles<InsightsDocument>('insights', ({ path, doc }, { context }) => {
  const items = doc.entries.filter(({ date, time }) => date !== null && isOfTheWeek(date, time, context));
  return { id: 'insights', title: 'Insights of the last 7 days', kind: 'insight', path, ...listOf(items, insightLine) };
});

export const ownRequests: PartSource = fromFiles<RequestsDocument>('requests', ({ path, doc }, { reader }) => {
  const items = RequestsFile.openFor(doc, reader?.name ?? '');
  return {
    id: 'requests',
    title: 'Your open requests',
    kind: 'request',
    path,
    ...listOf(items, requestLine),
    empty: 'None.',
  };
});

export const openRequests: PartSource = fromFiles<RequestsDocument>('requests', ({ path, doc }) => {
  const items = doc.requests.filter((request) => !isFinished(request));
  const lines = items.map(({ id, from, to, text, due, status }) => tableRow([id, from, to, text, due, status]));
  const frame = tableFrame(['ID', 'From', 'To', 'Request', 'Due', 'Status']);
  return { id: 'requests', title: 'Open requests', kind: 'request', path, items, lines, frame, empty: 'None.' };
});

export const openQuestions: PartSource = fromFiles<DecisionsDocument>('decisions', ({ path, doc }) => {
  const list = listOf(DecisionsFile.open(doc), decisionLine);
  return { id: 'questions', title: 'Open decisions', kind: 'decision', path, ...list, empty: 'None.' };
});

/** The answers that the reader may not have seen: of the last week, since its state line was written, or undated. */
export const ownAnswers: PartSource = ({ workspace, reader, context }) => {
  const isReader = (name: string | null): boolean => namesAgent(name, reader?.name ?? null);
  const lines = workspace.files<StateDocument>('state').flatMap(({ doc }) => doc.agents);
  const lastSession = lines.find(({ agent }) => isReader(agent))?.updated;
  const isRecent = (day: string | null): boolean =>
    day === null || isOfTheWeek(day, null, context) || (!!lastSession && day >= lastSession);
  const isAnswer = ({ status, answered }: Decision): boolean =>
    (status === 'settled' || status === 'rejected') && isRecent(answered);
  const dayOf = ({ answered, date }: Decision): string => answered ?? date ?? '';
  return workspace.files<DecisionsDocument>('decisions').map(({ path, doc }) => {
    // A decision that supersedes an answer inherits its question.
    const asked = new Set(doc.decisions.flatMap(({ from, question }) => (isReader(from) && question) || []));
    const isNews = (one: Decision): boolean => asked.has(one.question ?? '') && isAnswer(one);
    const news = doc.decisions.filter(isNews).sort((a, b) => dayOf(a).localeCompare(dayOf(b)));
    const list = listOf(news.slice(-RECENT).reverse(), decisionLine);
    return { id: 'answers', title: 'Answers to your questions', kind: 'decision', path, ...list };
  });
};

export const settledDecisions: PartSource = fromFiles<DecisionsDocument>('decisions', ({ path, doc }) => {
  const list = listOf(DecisionsFile.settled(doc), decisionLine);
  return { id: 'decisions', title: 'Settled decisions', kind: 'decision', path, ...list, empty: 'None yet.' };
});

export const openFindings: PartSource = fromFiles<FindingsDocument>('findings', ({ path, doc }) => {
  const list = listOf(doc.findings.filter(isUnresolved), findingLine);
  return { id: 'findings', title: 'Open findings', kind: 'finding', path, ...list, empty: 'None.' };
});

/** The open findings on the components that the reader has on the map, finished ones included. */
export const ownFindings: PartSource = fromFiles<FindingsDocument>(
  'findings',
  ({ path, doc }, { workspace, reader }) => {
    const rows = workspace.files<StatusDocument>('map').flatMap((map) => map.doc.tasks);
    const own = rows.filter((task) => isOwnedBy(task, reader?.name ?? null));
    const names = new Set(own.flatMap(({ id, title }) => [id, plainText(title)]));
    // Findings repeat few components, so each spelling is matched once.
    const samples = [...new Map(doc.findings.map((finding) => [finding.component, finding])).values()];
    const matched = [...names].flatMap((name) => FindingsFile.forComponent({ ...doc, findings: samples }, name));
    const components = new Set(matched.map(({ component }) => component));
    const list = listOf(
      doc.findings.filter((one) => components.has(one.component) && isUnresolved(one)),
      findingLine,
    );
    return {
      id: 'findings',
      title: 'Open findings on your components',
      kind: 'finding',
      path,
      ...list,
      empty: 'None.',
    };
  },
);
