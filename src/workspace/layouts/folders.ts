// A folder per agent that no other agent reads, and a coordinator that hands out the to-dos.

import * as z from 'zod/mini';
import type { LogDocument } from '../../formats/log.ts';
import { stampText } from '../../records/clock.ts';
import type { Context } from '../../records/context.ts';
import { refuse } from '../../records/diagnostic.ts';
import { argument, filledText } from '../../records/validate.ts';
import type { Formats } from '../formats.ts';
import type { Duty, FileCheck, Layout, Step } from '../layout.ts';
import {
  agentTable,
  blockers,
  faults,
  folderStalls,
  introductions,
  stalls,
  statesOf,
  summariesFromFolders,
  taskStalls,
} from '../parts/agents.ts';
import { forRoles, wholeFile } from '../parts/files.ts';
import { readyTasks, taskBoards } from '../parts/tasks.ts';
import { agentFolder, DASHBOARD, LOG_LENGTH, scaffoldFolders } from '../scaffold/folders.ts';
import type { Transaction } from '../transaction.ts';
import { boards, hasCoordinator, ownedAreas, rightCard, rootFile } from './checks.ts';
import { createFiles, listInRoot, logDuty, logEntry, loggedTasks, withDue } from './steps.ts';

const READERS = ['owner', 'coordinator'];
const THROUGH_THE_COORDINATOR = 'Say what you need in {state}, which the coordinator reads.';
const own = { write: ['owner'], read: READERS, advice: THROUGH_THE_COORDINATOR };
const ownLog = { ...own, format: 'log', read: [...READERS, 'optimizer'] } as const;

const stateSchema = z.strictObject({ now: filledText, blockedBy: z.nullish(z.string()) });
const text = z.optional(filledText);
const dashboardSchema = z.strictObject({ phase: text, progress: text, decisions: text, blockers: text });

const shortLogs: Layout['lints'] = [
  function* (workspace) {
    for (const { path, doc } of workspace.files<LogDocument>('log')) {
      if (doc.entries.length <= LOG_LENGTH) continue;
      const message = `This log has ${doc.entries.length} entries. Move all but the last ${LOG_LENGTH} to history.log, writing that file first.`;
      yield { path, code: 'log-too-long', severity: 'warning', message };
    }
  },
];

function setFields(change: Transaction, fields: Readonly<Record<string, string | undefined>>, context: Context): void {
  const path = change.pathOf('state');
  const updated = stampText(change.workspace.situation(context), null);
  for (const [name, value] of Object.entries({ ...fields, Updated: updated })) {
    if (value !== undefined)
      change.apply(path, (file: Formats['notes'], old) => file.setField(old, name, value, context));
  }
}

/** Appends the entry and rotates the log. The archive is written first, so that a crash loses no entry. */
const appendAndRotate: Step<unknown> = (change, log, context) => {
  const [path, archivePath] = [change.pathOf('log'), change.pathOf('history')];
  const [entry, atWake] = logEntry(change, log, context);
  const appended = change.attempt(path, (file: Formats['log'], old) => file.append(old, entry, atWake)).text;
  const archive = change.read(archivePath) ?? '';
  const rotated = change.attempt(path, (file: Formats['log']) =>
    file.rotate(appended, archive, { ...context, keep: LOG_LENGTH }),
  );
  if (rotated.moved > 0) change.write(archivePath, rotated.archive);
  change.write(path, rotated.text);
};

const stateDuty: Duty = {
  file: 'state',
  *check({ before, after }) {
    if (before?.text !== after.text) return;
    yield {
      code: 'missing-state',
      message: `${after.path} is not from this session. Write what you do now, and what blocks you.`,
    };
  },
};

const allStalls = [folderStalls, taskStalls('status')];

export const folders: Layout = {
  name: 'folders',
  files: {
    root: rootFile,
    card: {
      ...own,
      path: '{folder}/role.md',
      format: 'role-card',
      // The plan is in todo.md and the handoff in state.md.
      options: { levels: { 'missing-section': 'off' } },
      checks: [rightCard as FileCheck],
      write: [],
      create: READERS,
      advice: 'A role is set once, so say in {state} what should change.',
    },
    todo: { ...own, path: '{folder}/todo.md', format: 'notes', required: true, write: ['coordinator'] },
    state: { ...own, path: '{folder}/state.md', format: 'notes', required: true, create: READERS },
    memory: { ...own, path: '{folder}/memory.md', format: 'notes', required: true, create: READERS },
    log: { ...ownLog, path: '{folder}/log.md', required: true, create: READERS, archive: 'history' },
    history: { ...ownLog, path: '{folder}/history.log' },
    board: { path: 'BOARD.md', read: ['coordinator'], advice: 'Read your own folder instead.' },
    status: boards,
    area: { ...own, path: '{folder}/**' },
    newRole: { path: ['*/role.md', 'agents/*/role.md'], write: ['coordinator'], advice: THROUGH_THE_COORDINATOR },
    tools: { path: '.claude/**', write: ['optimizer'], advice: THROUGH_THE_COORDINATOR },
  },
  detect: [
    ['card', 'state', 'todo'],
    ['card', 'state', 'log'],
    ['card', 'todo', 'log'],
    ['card', 'todo', 'memory'],
  ],
  ownedAdvice: THROUGH_THE_COORDINATOR,
  agents: {
    root: 'root',
    card: 'card',
    folders: ['*', 'agents/*'],
    isAgent: () => true,
    roles: ['optimizer'],
    coordinators: ['coordinator', 'lead', 'orchestrator', 'manager'],
  },
  lints: [ownedAreas, hasCoordinator, ...shortLogs],
  briefing: [
    introductions,
    wholeFile('card', 'Your role'),
    wholeFile('todo', 'Your to-dos'),
    wholeFile('state', 'Your state'),
    forRoles(['coordinator'], stalls(...allStalls)),
    wholeFile('memory', 'Your memory'),
    forRoles(['coordinator'], statesOf('others')),
  ],
  personBriefing: [statesOf('coordinator'), readyTasks('status'), blockers(...allStalls)],
  board: [agentTable(summariesFromFolders), stalls(...allStalls), taskBoards('status')],
  review: [stalls(...allStalls), faults, agentTable(summariesFromFolders)],
  session: {
    memory(change, memory, context) {
      const note = argument(filledText, memory, 'memory');
      change.apply(change.pathOf('memory'), (file: Formats['notes'], old) => {
        const kept = file.section(old, 'Learned');
        return file.setSection(old, 'Learned', kept ? `${kept}\n\n${note}` : note, context);
      });
    },
    log: appendAndRotate,
    dashboard(change, dashboard, context) {
      if (change.workspace.roleOf(context.actor) !== 'coordinator')
        refuse({ code: 'not-owner', message: 'Only the coordinator keeps the dashboard. Give your state instead.' });
      const given = argument(dashboardSchema, dashboard, 'dashboard');
      const fields = DASHBOARD.map((name) => [name, given[name.toLowerCase() as keyof typeof given]]);
      setFields(change, Object.fromEntries(fields), context);
    },
    state(change, state, context) {
      const { now, blockedBy } = argument(stateSchema, state, 'state');
      setFields(change, { Now: now, 'Blocked by': blockedBy?.trim() || 'none' }, context);
    },
  },
  duties: [stateDuty, logDuty('log'), loggedTasks],
  assign(change, assignment, context) {
    for (const name of assignment.to)
      change.apply(change.pathOf('todo', name), (file: Formats['notes'], old) =>
        file.addItem(old, { text: withDue(assignment) }, context),
      );
  },
  addAgent(change, area, context) {
    listInRoot(change, area, { folder: `${area.folder}/`, ...(area.role && { role: area.role }) }, context);
    createFiles(change, agentFolder(area, false));
    // The entry records whose word the actor carries out.
    if (context.onBehalfOf)
      change.apply(change.pathOf('log', area.name), (file: Formats['log'], old) =>
        file.append(old, `Added ${area.name}.`, context),
      );
  },
  scaffold: scaffoldFolders,
};
