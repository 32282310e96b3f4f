import { StatusFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, clock, codes, located, status, swap, table } from '../support.ts';
import { handErrors, ids } from './boards.ts';

const dependencies = (text) => StatusFile.parse(text).tasks.map(({ dependsOn }) => dependsOn);
const faults = (text) => codes(StatusFile.lint(text, clock));
const pair = (header, first, second) =>
  table(`ID | Task | Status | ${header}`, `T1 | a | todo | ${first}`, `T2 | b | todo | ${second}`);

describe('a noun before an id', () => {
  const plan = (header, cell) =>
    table(`${header} | Name | Status | Depends on`, '1 | a | done | -', `2 | b | todo | ${cell}`);

  test.each([
    ['#', 'Task 1'],
    ['Phase', 'Phase 1'],
    ['Step #', 'after step 1'],
  ])('under %j, %j is the task', (header, cell) => {
    expect([dependencies(plan(header, cell)), faults(plan(header, cell))]).toEqual([[[], ['1']], []]);
  });

  test.each(['#', 'Step'])('under %j, a phase is not', (header) => {
    const text = plan(header, 'Phase 1');
    expect([dependencies(text), faults(text)]).toEqual([[[], ['Phase 1']], ['unknown-dependency']]);
  });
});

test.each([
  'Waiting on',
  'Blockers',
  'Upstream',
  '阻塞',
  'Prerequisite(s)',
  'Pre-req',
  'Predecessors',
  '依赖任务',
  '前置依赖',
])('the ids under %j are dependencies', (header) => {
  const text = pair(header, '-', 'T1');
  expect([dependencies(text), faults(text)]).toEqual([[[], ['T1']], []]);
  expect(status.claim(text, 'T2', by('Ann')).outcome).toEqual(['dependency-not-done']);
});

describe('a column of blockers', () => {
  test('may gain and lose prose freely', () => {
    const [clear, held] = [pair('Blockers', '-', 'T1'), pair('Blockers', '2 API keys', 'T1')];
    expect([dependencies(held), faults(held)]).toEqual([[[], ['T1']], []]);
    expect(handErrors(clear, held, 'Ann')).toEqual([]);
    expect(handErrors(held, swap(clear, 'a | todo', 'a | done'), 'Ann')).toEqual([]);
  });

  test.each(['T9', 'the schema from T1'])('reports %j', (cell) => {
    const text = pair('Blockers', '-', cell);
    expect([dependencies(text), faults(text)]).toEqual([[[], []], ['unknown-dependency (w)']]);
  });

  test('takes and drops ids, and keeps its prose', () => {
    const depend = (text, dependsOn) => status.updateTask(text, 'T2', { dependsOn }, by('Ann', { reason: 'x' })).text;
    const [prose, both] = [pair('Blockers', '-', 'keys'), pair('Blockers', '-', 'keys, T1')];
    expect([depend(prose, ['T1']), depend(both, [])]).toEqual([both, prose]);
    expect(status.addTask(both, { title: 'c', dependsOn: ['T2'] }, by('Ann')).outcome).toEqual([
      '+| T3 | c | todo | T2 |',
    ]);
    expect(status.updateTask(both, 'T2', { title: 'B' }, by('Ann')).text).toBe(swap(both, '| b |', '| B |'));
    expect(status.updateTask(both, 'T1', { id: 'T7' }, by('Ann')).text).toBe(both.replaceAll('T1', 'T7'));
  });
});

test.each([
  ['T2 and later', ['unknown-dependency (w)']],
  ['All', ['unknown-dependency (w)']],
  ['Yes', []],
])('under Blocks, %j holds nothing up and gives %j', (cell, expected) => {
  const text = pair('Blocks', cell, '-');
  expect([dependencies(text), faults(text)]).toEqual([[[], []], expected]);
});

test.each([
  ['Gate', 'T1', ['unread-column (w)']],
  ['Dependencies / Notes', 'T1', ['unread-column (w)']],
  ['Parent', 'T1', []],
  ['Gate', 'legal', []],
])('a column %j that holds %j gives %j', (header, cell, expected) => {
  expect(faults(pair(header, '-', cell))).toEqual(expected);
});

test.each([
  ...['Locked by', 'Taken by', 'Claimed', 'Agent ID', 'Implementer', 'Lead', 'DRI'].map((header) => [
    header,
    'Bob',
    'Bob',
    null,
  ]),
  ['Claimed', '2026-03-01', null, '2026-03-01'],
  ['Claimed', 'yes', null, null],
])('under %j, %j gives the owner %j and the start %j', (header, cell, owner, startedAt) => {
  expect(StatusFile.parse(pair(header, cell, '-')).tasks[0]).toMatchObject({ owner, startedAt });
});

test('prose does not hide the ids in a column that speaks of dependencies', () => {
  expect(faults(pair('Blocked by / notes', 'ask legal', 'T1'))).toEqual(['unread-column (w)']);
});

describe('beside an owner column', () => {
  const row = (header, cells) => table(`ID | Task | Owner | Status | ${header}`, `T1 | a | ${cells}`);

  test.each(['Claimed by', 'Locked by', 'Taken by', 'Held by'])('%j says who has the task', (header) => {
    const { text } = status.claim(row(header, 'backend | todo | -'), 'T1', by('Ann'));
    expect(text).toBe(row(header, 'backend | in_progress | Ann'));
  });

  test('a configured header still decides', () => {
    const format = StatusFile.configure({ columns: { owner: ['Owner'] } });
    expect(format.parse(row('Locked by', 'Ann | todo | legal')).tasks[0].owner).toBe('Ann');
  });

  test.each([
    ['Claimed (UTC)', '-'],
    ['Claimed', '2026-03-01'],
    ['Claimed on', '-'],
  ])('%j with %j dates a claim', (header, cell) => {
    const { text } = status.claim(row(header, `- | todo | ${cell}`), 'T1', by('Ann'));
    expect(status.release(text, 'T1', by('Bob', { reason: 'mine now' })).outcome).toEqual(['not-owner']);
  });
});

describe('beside a board', () => {
  const beside = (heading, other, id = 'T1') =>
    `${table('ID | Task | Status', `${id} | a | todo`)}\n## ${heading}\n\n${other}`;

  test.each([
    ['ID | Task | Priority', 'T2 | b | P1'],
    ['ID | Description', '**T2** | b'],
    ['ID | Idea | Priority', 'T2 | b | P1'],
    ['Task | Completed', 'T2: b | 2026-03-01'],
  ])('a table of %j is reported, and its ids stay taken', (header, row) => {
    const text = beside('Backlog', table(header, row));
    expect(located(StatusFile.parse(text).diagnostics)).toEqual(['7: unread-table (w)']);
    expect(status.addTask(text, { title: 'c' }, by('Ann')).outcome).toEqual(['+| T3 | c | todo |']);
  });

  test('the ids of a history stay taken, and are no fault', () => {
    const text = beside('History', table('ID | Task | Done', 'T2 | b | yes'));
    expect([faults(text), status.addTask(text, { title: 'c' }, by('Ann')).id]).toEqual([[], 'T3']);
  });

  test.each([
    ['Ideas', '7', table('# | Idea', '1 | b')],
    ['Estimates', 'T1', table('ID | Task | Hours', 'T1 | a | 3')],
    ['Ideas', 'T1', table('ID | Title', 'I1 | b')],
    ['Steps', '1', table('# | Title', '1 | b', '2 | c')],
    ['Environments', 'T1', table('Name | Status', 'staging | Ready', 'prod | Running')],
    ['Now', 'T1', table('Service | Port | Status', 'redis | 6379 | ✅ Running', 'mail | 25 | Blocked')],
    ['Risks', 'T1', table('ID | Description | Likelihood | Risk | Status', 'R1 | Fire | Low | High | open')],
  ])('%s holds no tasks and is no fault', (heading, id, other) => {
    const text = beside(heading, other, id);
    expect([ids(StatusFile.parse(text).tasks), faults(text)]).toEqual([[id], []]);
  });

  test.each([
    ['T2', table('ID | Description | Status | Risk', 'T2 | b | todo | Could lose data')],
    ['auth', table('Component | Status | Owner | Risk', 'auth | todo | - | High')],
    ['auth', table('Service | Status', 'auth | todo')],
  ])('%s is a task in %j', (id, other) => {
    expect(ids(StatusFile.parse(beside('Services', other)).tasks)).toEqual(['T1', id]);
  });
});

test.each([
  ['Environments', []],
  ['Queue', ['staging']],
])('alone under %j, names that are ready give the tasks %j', (heading, expected) => {
  expect(ids(StatusFile.parse(`## ${heading}\n\n${table('Name | Status', 'staging | Ready')}`).tasks)).toEqual(
    expected,
  );
});
