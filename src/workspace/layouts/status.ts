// One STATUS.md per feature, which every agent writes by the rules.
import { NotesFile } from '../../formats/notes.ts';
import { StatusFile } from '../../formats/status/index.ts';
import type { StatusDocument } from '../../formats/status/schema.ts';
import { splitNames } from '../../records/names.ts';
import type { Formats } from '../formats.ts';
import type { Layout } from '../layout.ts';
import { agentTable, blockers, faults, stalls, summariesFromTasks, taskStalls } from '../parts/agents.ts';
import { filePart } from '../parts/files.ts';
import { ownTasks, readyTasks, recentLog, taskBoards, tasksInReview, waitingTasks } from '../parts/tasks.ts';
import type { PartSource } from '../report.ts';
import { PROTOCOL, scaffoldStatus } from '../scaffold/status.ts';
import type { Workspace } from '../workspace.ts';
import { boards } from './checks.ts';
import { assignTask, logEntry, loggedTasks, onlyBoard } from './steps.ts';

/** Each different protocol that the boards state, or else the usual one. */
const protocol: PartSource = ({ workspace }) => {
  const stated = new Map<string, string>();
  for (const { path, text } of workspace.files('status')) {
    const doc = /protocol|rules/i.test(text) ? NotesFile.parse(text) : null;
    const title = doc?.sections.find(
      (section) => section.depth > 1 && /\b(?:protocol|rules)\b/i.test(section.title),
    )?.title;
    const section = doc && title && NotesFile.section(doc, title);
    if (section && !stated.has(section)) stated.set(section, path);
  }
  if (stated.size > 0) return [...stated].map(([section, path]) => filePart('protocol', 'Protocol', path, section));
  return [{ id: 'protocol', title: 'Protocol', kind: 'line', path: null, items: [...PROTOCOL], lines: PROTOCOL }];
};

const OPENING = /^- "You are the ([^\n"]{1,80}) agent, start from /gm;

/** Whoever has a first sentence there, owns a task, or has logged reading the protocol. */
export function namesOnBoards(key: string): (workspace: Workspace) => Set<string> {
  return (workspace) => {
    const names = workspace.files<StatusDocument>(key).flatMap(({ doc }) => {
      const joined = StatusFile.acknowledgedBy(doc);
      const listed = Array.from(doc.source.matchAll(OPENING), ([, name = '']) => name);
      return [...listed, ...doc.tasks.flatMap(({ owner }) => (owner === null ? [] : splitNames(owner))), ...joined];
    });
    return new Set(names);
  };
}

export const status: Layout = {
  name: 'status',
  files: { status: boards, board: { path: 'BOARD.md' } },
  detect: [['status']],
  isFallback: true,
  agents: { names: namesOnBoards('status'), isOpen: true },
  ownedAdvice: 'Add a task for {owner}, or leave a note in the log.',
  briefing: [
    protocol,
    ownTasks('status'),
    readyTasks('status'),
    tasksInReview('status'),
    waitingTasks('status'),
    recentLog('status'),
  ],
  personBriefing: [
    ownTasks('status'),
    readyTasks('status'),
    tasksInReview('status'),
    blockers(taskStalls('status')),
    waitingTasks('status'),
  ],
  board: [agentTable(summariesFromTasks('status')), stalls(taskStalls('status')), taskBoards('status')],
  review: [stalls(taskStalls('status')), tasksInReview('status'), faults],
  session: {
    log(change, log, context) {
      const [entry] = logEntry(change, log, context);
      change.apply(onlyBoard(change, 'status'), (board: Formats['status'], text) => board.note(text, entry, context));
    },
  },
  duties: [loggedTasks],
  assign: assignTask('status'),
  scaffold: scaffoldStatus,
};
