// Every format, in each of its shapes, with the operations that the contract suite tries on it.
// A write puts a value into the file, and `read` finds it again. A refusal comes with the same change typed by hand.
import { readFileSync } from 'node:fs';
import {
  DecisionsFile,
  defineFormat,
  FindingsFile,
  InsightsFile,
  LogFile,
  NotesFile,
  RequestsFile,
  RoleCard,
  StateFile,
  StatusFile,
} from 'blackboard-md';
import * as z from 'zod';

export const as = (actor) => ({ actor, now: '2026-03-04T10:00:00Z', timeZone: 'UTC' });
const fixture = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url), 'utf8');
const file = (...lines) => `${lines.join('\n')}\n`;
const table = (header, ...rows) => [header, header.replace(/[^|]/g, '-'), ...rows].join('\n');
const ENDING = ['', '## About this file', '', 'Prose that must survive.'];

const write = (format, operation, actor, args, read, more = {}) => ({
  name: operation,
  actor,
  run: (text, value) => format[operation](text, ...args(value), as(actor)),
  read,
  ...more,
});

/** An edit of the tree that the rules refuse. `serialize` applies no rule, so it stands for the hand. */
const forbidden = (format, code, actor, change, run = (text) => format.update(text, change, as(actor))) => ({
  code,
  actor,
  run,
  byHand(text) {
    const draft = format.parse(text);
    change(draft);
    return format.serialize(draft);
  },
});

const TASKS = table(
  '| ID | Task | Status | Owner | Depends on |',
  '| T1 | Plan | in_progress | Lead | |',
  '| T2 | Build | pending | | T1 |',
  '| T3 | Test | pending | | |',
);
const board = (...log) => file('# Status', '', TASKS, '', '## Log', '', ...log, ...ENDING);

const Guarded = defineFormat({
  kind: 'risks',
  records: {
    risks: {
      shape: ['table', 'headings'],
      schema: z.object({ id: z.string(), text: z.string(), level: z.enum(['low', 'high']) }),
      key: 'id',
      columns: { text: ['Risk'] },
    },
  },
  fields: { schema: z.object({ summary: z.string().nullable() }) },
  rules: [
    ({ changes, context }) =>
      changes
        .filter((change) => change.to === 'low' && !context.isPerson)
        .map(({ after }) => ({ code: 'human-only', message: 'Only a person lowers a risk. Ask one.', at: after })),
  ],
  operations: {
    add: (editor, text) => editor.add('risks', { id: editor.nextId('risks', 'R1'), text, level: 'high' }),
    reword: (editor, id, text) => editor.set(editor.find('risks', id), { text }),
    summarize: (editor, summary) => editor.setFields({ summary }),
  },
});

const Plan = defineFormat({
  kind: 'plan',
  records: {
    stages: {
      shape: 'sections',
      key: 'title',
      schema: z.object({ title: z.string(), goal: z.string().nullable() }),
      section: { match: (heading) => (heading.startsWith('stage') ? 'certain' : null) },
    },
    steps: { shape: 'checklist', schema: z.object({ text: z.string(), checked: z.boolean() }) },
  },
  fields: { frontMatter: true, schema: z.object({ files: z.array(z.string()) }) },
  operations: {
    addStage: (editor, goal) => editor.add('stages', { title: 'Stage 3', goal }),
    setGoal: (editor, goal) => editor.set(editor.find('stages', 'Stage 1'), { goal }),
    addStep: (editor, text) => editor.add('steps', { text, checked: false }),
    lock: (editor, path) => editor.setFields({ files: [...editor.doc.files, path] }),
  },
});

/** A section's text may hold lists, tables, fields, items and subsections of its own. */
const BODY = { isBody: true, deepest: 2 };
/** `setSection` spaces subsections as the file does. */
const SECTION = { ...BODY, spacesHeadings: true };

const notesWrites = (format, title) => [
  write(
    format,
    'setSection',
    'seo',
    (value) => [title, value],
    (doc) => format.section(doc, title),
    SECTION,
  ),
  write(
    format,
    'setSection',
    'seo',
    (value) => ['New', value],
    (doc) => format.section(doc, 'New'),
    SECTION,
  ),
  write(
    format,
    'setField',
    'seo',
    (value) => ['Owner', value],
    (doc) => format.field(doc, 'Owner'),
  ),
  write(
    format,
    'setField',
    'seo',
    (value) => ['Due', value],
    (doc) => format.field(doc, 'Due'),
  ),
  write(
    format,
    'addItem',
    'seo',
    (text) => [{ text }],
    (doc) => doc.items.at(-1).text,
  ),
  write(
    format,
    'setFrontMatter',
    'seo',
    (value) => ['project', value.trim()],
    (doc) => doc.frontMatter.project,
  ),
  write(format, 'checkItem', 'seo', () => [1]),
];

export const CASES = [
  {
    format: StatusFile,
    shapes: {
      bullets: board('- 2026-03-03 09:00 − Lead started T1.', '- 2026-03-02 09:00 − Created.'),
      headings: board('### 2026-03-02 — Created.', '', '### 2026-03-03 — Lead started T1.'),
      table: board(table('| Date | Entry |', '| 2026-03-02 | Created. |', '| 2026-03-03 | Lead started T1. |')),
    },
    writes: [
      write(StatusFile, 'claim', 'seo', () => ['T3']),
      write(
        StatusFile,
        'addTask',
        'seo',
        (title) => [{ title }],
        (doc) => doc.tasks.at(-1).title,
      ),
      write(
        StatusFile,
        'updateTask',
        'seo',
        (title) => ['T3', { title }],
        (doc) => doc.tasks[2].title,
      ),
    ],
    refusals: [
      forbidden(
        StatusFile,
        'dependency-not-done',
        'seo',
        ({ tasks }) => Object.assign(tasks[1], { status: 'in_progress', owner: 'seo' }),
        (text) => StatusFile.claim(text, 'T2', as('seo')),
      ),
      forbidden(
        StatusFile,
        'not-owner',
        'seo',
        ({ tasks }) => Object.assign(tasks[0], { status: 'done' }),
        (text) => StatusFile.complete(text, 'T1', as('seo')),
      ),
    ],
  },
  {
    format: LogFile,
    shapes: {
      bullets: file('# Log', '', '- 2026-03-02 lead: Planned.', '- 2026-03-03 blog: Wrote.', ...ENDING),
      headings: file('# Log', '', '## 2026-03-02 — lead: Planned.', '', '## 2026-03-03 — blog: Wrote.', ...ENDING),
      lines: file('[2026-03-02T09:00:00Z] lead: Planned.', '[2026-03-03T09:00:00Z] blog: Wrote.'),
      table: file(
        table('| Date | Author | Entry |', '| 2026-03-02 | lead | Planned. |', '| 2026-03-03 | blog | Wrote. |'),
        ...ENDING,
      ),
    },
    writes: [
      write(
        LogFile,
        'append',
        'seo',
        (value) => [value],
        (doc) => doc.entries.at(-1).text,
      ),
    ],
    refusals: [
      forbidden(LogFile, 'log-rewritten', 'seo', ({ entries }) => Object.assign(entries[0], { text: 'Slept.' })),
      forbidden(LogFile, 'log-rewritten', 'seo', ({ entries }) => entries.shift()),
    ],
  },
  {
    format: InsightsFile,
    shapes: {
      bullets: file(
        '# Insights',
        '',
        '- 2026-03-02 lead → blog: Be brief.',
        '- 2026-03-03 blog → all: It moved.',
        ...ENDING,
      ),
      headings: file('# Insights', '', '## 2026-03-02 — Be brief.', '', '**From:** lead', '**To:** blog', ...ENDING),
      table: file(table('| Date | From | To | Insight |', '| 2026-03-02 | lead | blog | Be brief. |'), ...ENDING),
    },
    writes: [
      write(
        InsightsFile,
        'add',
        'seo',
        (text) => [{ to: 'blog', text }],
        (doc) => doc.entries.at(-1).text,
      ),
    ],
    refusals: [
      forbidden(InsightsFile, 'log-rewritten', 'seo', ({ entries }) => Object.assign(entries[0], { text: 'Be long.' })),
      forbidden(InsightsFile, 'wrong-author', 'seo', ({ entries }) =>
        entries.push({ date: '2026-03-04', from: 'lead', to: ['all'], text: 'Rest.' }),
      ),
    ],
  },
  {
    format: RequestsFile,
    shapes: {
      table: file(
        table(
          '| ID | Date | From | To | Request | Due | Status |',
          '| R1 | 2026-03-02 | lead | blog | Write | | open |',
        ),
        ...ENDING,
      ),
      headings: file(
        '# Requests',
        '',
        '## R1 — Write',
        '',
        '**From:** lead',
        '**To:** blog',
        '**Status:** open',
        ...ENDING,
      ),
      bullets: file('# Requests', '', '- R1 2026-03-02 lead → blog: Write', '  - Status: open', ...ENDING),
    },
    writes: [
      write(
        RequestsFile,
        'add',
        'lead',
        (text) => [{ to: 'seo', text }],
        (doc) => doc.requests.at(-1).text,
      ),
      write(RequestsFile, 'setStatus', 'blog', () => ['R1', 'done']),
    ],
    refusals: [
      forbidden(
        RequestsFile,
        'not-owner',
        'seo',
        ({ requests }) => Object.assign(requests[0], { status: 'done' }),
        (text) => RequestsFile.setStatus(text, 'R1', 'done', as('seo')),
      ),
    ],
  },
  {
    format: StateFile,
    shapes: {
      table: file(
        table(
          '| Agent | Now | Blocked by | Updated |',
          '| blog | Writing | | 2026-03-02 |',
          '| lead | Planning | | 2026-03-02 |',
        ),
        ...ENDING,
      ),
      headings: file(
        '# State',
        '',
        '## blog',
        '',
        '- Now: Writing',
        '- Updated: 2026-03-02',
        '',
        '## lead',
        '',
        '- Now: Planning',
        '- Updated: 2026-03-02',
        ...ENDING,
      ),
      bullets: file('# State', '', '- **blog** (2026-03-02): Writing', '- **lead** (2026-03-02): Planning', ...ENDING),
    },
    writes: [
      write(
        StateFile,
        'setState',
        'blog',
        (now) => [{ now }],
        (doc) => doc.agents[0].now,
      ),
      write(
        StateFile,
        'setState',
        'seo',
        (now) => [{ now }],
        (doc) => doc.agents.at(-1).now,
      ),
      write(
        StateFile,
        'setState',
        'blog',
        (blockedBy) => [{ now: 'Waiting', blockedBy }],
        (doc) => doc.agents[0].blockedBy,
      ),
    ],
    refusals: [forbidden(StateFile, 'not-owner', 'blog', ({ agents }) => Object.assign(agents[1], { now: 'Idle' }))],
  },
  {
    format: DecisionsFile,
    shapes: {
      table: file(
        table(
          '| ID | Date | From | Question | Answer | Answered |',
          '| D1 | 2026-03-02 | blog | Which host? | Ours | 2026-03-02 |',
          '| D2 | 2026-03-03 | blog | Which name? | | |',
        ),
        ...ENDING,
      ),
      headings: file(
        '# Decisions',
        '',
        '## D1 — Which host?',
        '',
        '**Answer:** Ours',
        '**Status:** settled',
        '',
        '## D2 — Which name?',
        '',
        '**Status:** open',
        ...ENDING,
      ),
      bullets: file(
        '# Decisions',
        '',
        '- D1 2026-03-02 — Which host?',
        '  - Answer: Ours',
        '- D2 2026-03-03 — Which name?',
        '  - Status: open',
        ...ENDING,
      ),
    },
    writes: [
      write(
        DecisionsFile,
        'ask',
        'seo',
        (value) => [value],
        (doc) => doc.decisions.at(-1).question,
      ),
      write(
        DecisionsFile,
        'answer',
        'Operator',
        (value) => ['D2', value],
        (doc) => doc.decisions[1].answer,
      ),
    ],
    refusals: [
      forbidden(
        DecisionsFile,
        'human-only',
        'seo',
        ({ decisions }) => Object.assign(decisions[1], { answer: 'Mine', status: 'settled' }),
        (text) => DecisionsFile.answer(text, 'D2', 'Mine', as('seo')),
      ),
      forbidden(DecisionsFile, 'decision-rewritten', 'Operator', ({ decisions }) =>
        Object.assign(decisions[0], { answer: 'Theirs' }),
      ),
    ],
  },
  {
    format: FindingsFile,
    shapes: {
      table: file(
        table(
          '| ID | Date | Component | Severity | Finding | Status |',
          '| F1 | 2026-03-02 | cart | high | It leaks | open |',
        ),
        ...ENDING,
      ),
      headings: file(
        '# Validation',
        '',
        '## F1 — It leaks',
        '',
        '- **Severity:** high',
        '- **Status:** open',
        ...ENDING,
      ),
      bullets: file(
        '# Validation',
        '',
        '- F1 2026-03-02 — It leaks',
        '  - Severity: high',
        '  - Status: open',
        ...ENDING,
      ),
    },
    writes: [
      write(
        FindingsFile,
        'report',
        'seo',
        (text) => [{ text, severity: 'low' }],
        (doc) => doc.findings.at(-1).text,
      ),
      write(FindingsFile, 'resolve', 'seo', () => ['F1']),
    ],
    refusals: [
      forbidden(FindingsFile, 'finding-rewritten', 'seo', ({ findings }) =>
        Object.assign(findings[0], { text: 'It drips' }),
      ),
    ],
  },
  {
    format: NotesFile,
    shapes: {
      spaced: fixture('notes/handover.md'),
      tight: file('# Notes', '- Owner: blog', '## Done', 'Nothing yet.', '## Next', '1. [ ] Write', '2. [ ] Test'),
      underlined: file(
        'Notes',
        '=====',
        '',
        table('| Field | Value |', '| Owner | blog |'),
        '',
        'Done',
        '----',
        '',
        'Next',
        '----',
        '* [ ] Write',
        '* [ ] Test',
      ),
    },
    writes: notesWrites(NotesFile, 'Done'),
    refusals: [],
  },
  {
    format: RoleCard,
    shapes: {
      quoted: fixture('role-card/seo.md'),
      bare: file('You are the seo agent, start from seo/CLAUDE.md.', '', '## Rules', '- [ ] Read', '- [ ] Write'),
    },
    writes: [
      ...notesWrites(RoleCard, 'Rules'),
      write(
        RoleCard,
        'setHandoff',
        'seo',
        (value) => [value],
        (doc) => doc.handoff,
        BODY,
      ),
      write(
        RoleCard,
        'setPlan',
        'seo',
        (value) => [value],
        (doc) => doc.plan,
        BODY,
      ),
    ],
    refusals: [
      forbidden(RoleCard, 'unnamed-card', 'seo', ({ sections }) => Object.assign(sections[0], { text: 'Hello.' })),
    ],
  },
  {
    format: Guarded,
    shapes: {
      table: file(
        '# Risks',
        '',
        'Summary: Calm',
        '',
        table('| ID | Risk | Level |', '| R1 | Lock-in | high |'),
        ...ENDING,
      ),
      headings: file('---', 'summary: Calm', '---', '# Risks', '', '## R1 — Lock-in', '', '**Level:** high', ...ENDING),
    },
    writes: [
      write(
        Guarded,
        'add',
        'seo',
        (value) => [value],
        (doc) => doc.risks.at(-1).text,
      ),
      write(
        Guarded,
        'reword',
        'seo',
        (value) => ['R1', value],
        (doc) => doc.risks[0].text,
      ),
      write(
        Guarded,
        'summarize',
        'seo',
        (value) => [value],
        (doc) => doc.summary,
      ),
    ],
    refusals: [forbidden(Guarded, 'human-only', 'seo', ({ risks }) => Object.assign(risks[0], { level: 'low' }))],
  },
  {
    format: Plan,
    shapes: {
      sections: file(
        '---',
        'files:',
        '  - src/**',
        '---',
        '# Plan',
        '',
        '### Stage 1',
        '',
        '- **Goal:** Build',
        '',
        '### Stage 2',
        '',
        '- [ ] Review',
        ...ENDING,
      ),
    },
    writes: [
      write(
        Plan,
        'addStage',
        'seo',
        (value) => [value],
        (doc) => doc.stages.at(-1).goal,
      ),
      write(
        Plan,
        'setGoal',
        'seo',
        (value) => [value],
        (doc) => doc.stages[0].goal,
      ),
      write(
        Plan,
        'addStep',
        'seo',
        (value) => [value],
        (doc) => doc.steps.at(-1).text,
      ),
      write(
        Plan,
        'lock',
        'seo',
        (value) => [value.trim()],
        (doc) => doc.files.at(-1),
      ),
    ],
    refusals: [],
  },
];
