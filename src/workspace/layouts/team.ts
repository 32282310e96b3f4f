// A lead, builders and a validator on one migration, with a file for each kind of knowledge.

import { NotesFile } from '../../formats/notes.ts';
import { plainText } from '../../markdown/plain-text.ts';
import { behalfMark } from '../../records/context.ts';
import { refuse } from '../../records/diagnostic.ts';
import { sameName } from '../../records/names.ts';
import { argument, filledText } from '../../records/validate.ts';
import type { DocumentIn, Formats } from '../formats.ts';
import type { Duty, EditRule, Layout } from '../layout.ts';
import {
  agentTable,
  blockers,
  faults,
  introductions,
  stalls,
  summariesFromTasks,
  taskStalls,
} from '../parts/agents.ts';
import { filePart, forRoles, fromFiles, joined, wholeFile } from '../parts/files.ts';
import { openFindings, openQuestions, ownFindings, settledDecisions } from '../parts/records.ts';
import { allTasks, ownComponents, readyTasks, recentLog, taskBoards } from '../parts/tasks.ts';
import { scaffoldTeam, teamCells } from '../scaffold/team.ts';
import { boards, hasCoordinator, knownOwners, rootFile } from './checks.ts';
import { namesOnBoards } from './status.ts';
import { assignTask, listInRoot, logDuty, logEntry, loggedTasks, versions } from './steps.ts';
import { ownSection, soleValidator } from './team-authors.ts';

const LEAD = ['coordinator'];
const TELL_THE_LEAD = 'Tell the lead in {handover} instead.';

/** An agent with a section of its own must have changed that one. */
const handoverDuty: Duty = {
  file: 'handover',
  *check(input) {
    const [before, after] = versions<DocumentIn<'notes'>>(input);
    const [old, now] = [before, after].map((doc) => doc && (NotesFile.section(doc, input.agent.name) ?? doc.source));
    if (old !== now) return;
    const message = `${input.after.path} has nothing from this session of ${input.agent.name}. Write there what you did and what comes next.`;
    yield { code: 'missing-handoff', message };
  },
};

/** A builder is spared the sections of the other builders. */
const handover = fromFiles<DocumentIn<'notes'>>('handover', ({ path, text, doc }, { workspace, reader }) => {
  const isOtherBuilder = (title: string): boolean =>
    reader?.role === 'builder' && !sameName(title, reader.name) && workspace.agent(title)?.role === 'builder';
  let [shown, hiddenBelow] = [text.slice(0, doc.sections[0]?.position.start.offset), Number.POSITIVE_INFINITY];
  for (const [index, { title, depth, position }] of doc.sections.entries()) {
    if (depth <= hiddenBelow) hiddenBelow = depth > 0 && isOtherBuilder(title) ? depth : Number.POSITIVE_INFINITY;
    if (depth < hiddenBelow) shown += text.slice(position.start.offset, doc.sections[index + 1]?.position.start.offset);
  }
  return filePart('handover', 'Handover', path, shown);
});

/** An agent that writes back an old copy would lose what the others have handed over since. */
const ownHandover: EditRule = function* (edit, workspace) {
  const { actor, overrides } = edit.context;
  if (actor === null || overrides || edit.after === null || edit.path !== workspace.pathOf('handover')) return;
  const [before, after] = [NotesFile.parse(edit.before ?? ''), NotesFile.parse(edit.after)];
  for (const { name } of workspace.agents) {
    // A title such as `# Lead` holds everyone's sections.
    if (before.sections.some(({ title, depth }) => depth === 1 && sameName(title, name))) continue;
    const old = NotesFile.section(before, name);
    if (old === null || sameName(name, actor) || old === NotesFile.section(after, name)) continue;
    const message = `This edit changes the handover of ${name}. Read the file again, and write only under your own name.`;
    yield { code: 'not-owner', message, record: name };
  }
};

const allStalls = [taskStalls('map'), taskStalls('status')];

export const team: Layout = {
  name: 'team',
  files: {
    root: { ...rootFile, required: true },
    map: {
      path: 'MIGRATION-MAP.md',
      format: 'status',
      checks: [knownOwners],
      required: true,
      write: LEAD,
      advice: TELL_THE_LEAD,
    },
    progress: { path: 'PROGRESS.md', format: 'log', required: true, write: LEAD, advice: TELL_THE_LEAD },
    decisions: { path: 'DECISIONS.md', format: 'decisions', required: true, write: LEAD, advice: TELL_THE_LEAD },
    findings: {
      path: 'VALIDATION.md',
      format: 'findings',
      required: true,
      write: ['validator', ...LEAD],
      changesBy: soleValidator,
      advice: TELL_THE_LEAD,
    },
    technical: {
      path: 'TECHNICAL.md',
      format: 'notes',
      required: true,
      write: ['builder'],
      advice: 'Leave a note for the builder in {handover} instead.',
    },
    handover: { path: 'HANDOVER.md', format: 'notes', required: true, write: ['everyone'], changesBy: ownSection },
    board: { path: 'BOARD.md' },
    status: boards,
    prose: { path: '**/*.md', write: ['everyone'] },
    output: { path: ['**/*.log', '**/*.out'], write: ['everyone'] },
    code: { path: '**', write: ['workers'], advice: 'Give the work to a builder in {map} instead.' },
  },
  detect: [
    ['map', 'findings'],
    ['map', 'progress'],
    ['map', 'handover'],
    ['findings', 'map'],
    ['findings', 'progress', 'handover'],
  ],
  ownedAdvice: 'Leave a note for {owner} in {handover} instead.',
  agents: {
    root: 'root',
    names: namesOnBoards('map'),
    defaults: ['lead', 'builder', 'validator'],
    roles: ['builder', 'validator'],
    defaultRole: 'builder',
    coordinators: ['lead', 'team lead', 'team-lead', 'coordinator'],
  },
  rules: [ownHandover],
  lints: [hasCoordinator],
  briefing: [
    introductions,
    forRoles(['builder'], ownComponents('map')),
    forRoles(['builder'], ownFindings),
    handover,
    settledDecisions,
    forRoles([...LEAD, 'validator'], allTasks('map', 'Components')),
    forRoles([...LEAD, 'validator'], openFindings),
    forRoles(LEAD, openQuestions),
    forRoles(LEAD, recentLog('progress')),
    forRoles([...LEAD, 'builder'], wholeFile('technical', 'Technical notes')),
  ],
  personBriefing: [openQuestions, readyTasks('map'), readyTasks('status'), blockers(...allStalls)],
  board: [
    agentTable(summariesFromTasks('map')),
    openQuestions,
    openFindings,
    stalls(...allStalls),
    taskBoards('map'),
    taskBoards('status'),
  ],
  review: [stalls(...allStalls), openQuestions, openFindings, faults],
  session: {
    log(change, log, context) {
      const [entry] = logEntry(change, log, context);
      change.apply(change.pathOf('progress'), (file: Formats['log'], text) => file.append(text, entry, context));
    },
    handoff(change, handoff, context) {
      // A subsection named after an agent would be taken for that agent's own.
      const note = argument(filledText, handoff, 'handoff').replace(/^#{1,6} (.+)$/gm, (heading, title: string) =>
        change.workspace.agent(plainText(title)) ? `**${plainText(title)}**` : heading,
      );
      change.apply(change.pathOf('handover'), (file: Formats['notes'], text) =>
        file.setSection(text, context.actor, note, context),
      );
    },
  },
  duties: [handoverDuty, logDuty('progress', LEAD), loggedTasks],
  assign: assignTask('map'),
  addAgent(change, area, context) {
    const role = area.role ?? change.workspace.roleOf(area.name) ?? 'builder';
    if (!listInRoot(change, area, teamCells(area, role), context) && !change.workspace.config.agents) {
      const message = `${change.pathOf('root')} has no table of agents. Add one with the columns Agent and Role.`;
      refuse({ code: 'no-agents', message });
    }
    const mark = behalfMark(change.workspace.situation(context));
    if (mark === '') return;
    change.apply(change.pathOf('handover'), (file: Formats['notes'], text) =>
      file.setSection(
        text,
        area.name,
        joined([file.section(text, area.name), `Added by ${context.actor}${mark}.`], '\n\n'),
        context,
      ),
    );
  },
  scaffold: scaffoldTeam,
};
