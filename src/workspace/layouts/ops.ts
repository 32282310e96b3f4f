// One agent per area of a business, each in its own folder, with four shared files in ops/.
import * as z from 'zod/mini';
import { namesAgent } from '../../formats/agents.ts';
import type { InsightsDocument } from '../../formats/insights.ts';
import type { RequestsDocument } from '../../formats/requests-schema.ts';
import { type StateDocument, StateFile } from '../../formats/state.ts';
import { stampNow } from '../../records/clock.ts';
import { foldName } from '../../records/names.ts';
import { argument, filledText } from '../../records/validate.ts';
import type { DocumentIn, Formats } from '../formats.ts';
import type { Duty, FileKind, Layout, WorkspaceLint } from '../layout.ts';
import type { SessionEnd } from '../operations.ts';
import {
  agentTable,
  blockers,
  faults,
  introductions,
  requestStalls,
  stalls,
  stateStalls,
  summariesFromState,
  taskStalls,
} from '../parts/agents.ts';
import { wholeFile } from '../parts/files.ts';
import {
  inbox,
  insightsOfTheWeek,
  openQuestions,
  openRequests,
  ownAnswers,
  ownRequests,
  stateLines,
} from '../parts/records.ts';
import { readyTasks, taskBoards } from '../parts/tasks.ts';
import { NOT_STARTED, opsCard, scaffoldOps } from '../scaffold/ops.ts';
import { boards, knownNames, ownedAreas, rightCard, rootFile } from './checks.ts';
import { createFiles, listInRoot, loggedTasks, versions } from './steps.ts';

type Given<Name extends keyof SessionEnd> = NonNullable<SessionEnd[Name]>;

const LEAVE_AN_INSIGHT = 'Leave an insight for {owner} in {insights} instead.';

function shared(name: string, format: FileKind['format'], checks: FileKind['checks'] = []): FileKind {
  return { path: `ops/${name}.md`, format, checks, required: true, write: ['everyone'] };
}

function listOf<Item>(items: readonly Item[], name: string): readonly Item[] {
  return argument(z.array(z.any()), items, name);
}

const everyAgentHasALine: WorkspaceLint = function* (workspace) {
  for (const { path, doc } of workspace.files<StateDocument>('state')) {
    const present = new Set(doc.agents.map(({ agent }) => foldName(agent.split(' (', 1)[0] ?? agent)));
    for (const { name } of workspace.agents.filter((agent) => !present.has(foldName(agent.name)))) {
      const message = `The area of ${name} has no state line. Add a line for ${name} that says what it does now.`;
      yield { path, code: 'unowned-area', message, record: name };
    }
  }
};

const handoffDuty: Duty = {
  file: 'card',
  *check(input) {
    const [before, after] = versions<DocumentIn<'role-card'>>(input);
    if (after.handoff && after.handoff !== before?.handoff) return;
    const message = `The handoff in ${input.after.path} is not from this session. Write there what you did and what comes next.`;
    yield { code: 'missing-handoff', message };
  },
};

const stateDuty: Duty = {
  file: 'state',
  *check(input) {
    const [before, after] = versions<StateDocument>(input);
    const [old, line] = [before, after].map((doc) =>
      doc?.agents.find(({ agent }) => namesAgent(agent, input.agent.name)),
    );
    // A line that is dated today and still true cannot be written any differently.
    const isCurrent = line?.updated === stampNow(input.context).date && line.now !== NOT_STARTED;
    if (line && (isCurrent || (['now', 'blockedBy', 'updated'] as const).some((field) => line[field] !== old?.[field])))
      return;
    const message = `The line of ${input.agent.name} in ${input.after.path} is not from this session. Write what you do now, with today's date.`;
    yield { code: 'missing-state', message, at: line };
  },
};

const allStalls = [stateStalls, requestStalls, taskStalls('status')];

export const ops: Layout = {
  name: 'ops',
  files: {
    root: { ...rootFile, required: true, advice: 'Ask for the change in {decisions}.' },
    state: shared('STATE', 'state', [
      knownNames<StateDocument>((doc) => doc.agents.map((line) => [line, 'agent', line.agent])),
    ]),
    insights: shared('INSIGHTS', 'insights', [
      knownNames<InsightsDocument>(function* ({ entries }) {
        for (const entry of entries) for (const name of entry.to) yield [entry, 'to', name];
      }),
    ]),
    requests: shared('REQUESTS', 'requests', [
      knownNames<RequestsDocument>((doc) => doc.requests.map((row) => [row, 'to', row.to])),
    ]),
    decisions: shared('DECISIONS', 'decisions'),
    board: { path: 'ops/BOARD.md', write: ['everyone'] },
    card: {
      path: '{folder}/CLAUDE.md',
      format: 'role-card',
      checks: [rightCard],
      write: ['owner'],
      advice: LEAVE_AN_INSIGHT,
    },
    status: boards,
    area: { path: '{folder}/**', write: ['owner'], advice: LEAVE_AN_INSIGHT },
  },
  detect: [
    ['state', 'insights'],
    ['state', 'requests'],
    ['state', 'root'],
    ['requests', 'insights'],
    ['insights', 'state'],
  ],
  guardsGit: true,
  ownedAdvice: LEAVE_AN_INSIGHT,
  agents: {
    root: 'root',
    card: 'card',
    folders: ['*', 'areas/*', 'agents/*'],
    // Many folders have a CLAUDE.md for other reasons. The state file says whether this one is an area.
    isAgent(folder, workspace) {
      const { agents } = StateFile.parse(workspace.text(workspace.pathOf('state') ?? '') ?? '');
      return agents.some(({ agent }) => namesAgent(agent, folder));
    },
    coordinators: ['coordinator', 'lead', 'ops'],
  },
  lints: [ownedAreas, everyAgentHasALine],
  briefing: [introductions, wholeFile('card', 'Your card'), ownRequests, ownAnswers, inbox, stateLines],
  personBriefing: [openQuestions, ownRequests, readyTasks('status'), blockers(...allStalls), inbox],
  board: [agentTable(summariesFromState), openRequests, openQuestions, stalls(...allStalls), taskBoards('status')],
  review: [stalls(...allStalls), openQuestions, faults, stateLines, insightsOfTheWeek],
  // The state line comes last, so that it never tells of a session whose notes were lost.
  session: {
    insights(change, insights: Given<'insights'>, context) {
      for (const insight of listOf(insights, 'list of insights'))
        change.apply(change.pathOf('insights'), (file: Formats['insights'], text) => file.add(text, insight, context));
    },
    questions(change, questions: Given<'questions'>, context) {
      for (const question of listOf(questions, 'list of questions'))
        change.apply(change.pathOf('decisions'), (file: Formats['decisions'], text) =>
          file.ask(text, question, context),
        );
    },
    plan(change, plan: string, context) {
      change.apply(change.pathOf('card'), (card: Formats['role-card'], text) => card.setPlan(text, plan, context));
    },
    handoff(change, handoff, context) {
      const note = argument(filledText, handoff, 'handoff');
      change.apply(change.pathOf('card'), (card: Formats['role-card'], text) => card.setHandoff(text, note, context));
    },
    requests(change, statuses: Given<'requests'>, context) {
      for (const [id, status] of Object.entries(argument(z.record(z.string(), z.any()), statuses, 'map of requests')))
        change.apply(change.pathOf('requests'), (file: Formats['requests'], text) =>
          file.setStatus(text, id, status, context),
        );
    },
    state(change, state: Given<'state'>, context) {
      change.apply(change.pathOf('state'), (file: Formats['state'], text) => file.setState(text, state, context));
    },
  },
  duties: [handoffDuty, stateDuty, loggedTasks],
  assign(change, request, context) {
    const { id } = change.apply(change.pathOf('requests'), (file: Formats['requests'], text) =>
      file.add(text, request, context),
    );
    change.extra.id = id;
  },
  addAgent(change, area, context) {
    listInRoot(change, area, { folder: `${area.folder}/` }, context);
    createFiles(change, opsCard(area, false));
    const forAgent = { ...context, for: area.name };
    change.apply(change.pathOf('state'), (file: Formats['state'], text) =>
      file.setState(text, { now: NOT_STARTED }, forAgent),
    );
  },
  scaffold: scaffoldOps,
};
