import { BlackboardError, StatusFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, clock, codes, lines, status, swap, table } from '../support.ts';
import { bare, board, entry, ids, release, summary } from './boards.ts';

const pair = board('T1 | Build | pending | - | -', 'T2 | Ship | pending | - | T1');

describe('addTask', () => {
  test("writes an aligned row with its dependencies in the file's manner", () => {
    expect(status.addTask(release, { title: 'Retro', dependsOn: ['t3', 'T4'] }, by('Ann'))).toMatchObject({
      id: 'T5',
      diff: ['+| T5 | Retro (T3,T4)             | pending     |          |'],
    });
  });

  test.each([
    [['T1', 'T9'], 'T10'],
    [['T7', 'T2'], 'T8'],
    [['008', '009'], '010'],
    [['#22'], '#23'],
    [['1.1', '1.2'], '1.3'],
    [['TASK_01'], 'TASK_02'],
    [['F38-S07'], 'F38-S08'],
    [[], 'T1'],
  ])('after %j comes %s', (known, next) => {
    const text = bare(...known.map((id) => `${id} | Old | done | - | -`));
    expect(status.addTask(text, { title: 'New' }, by('Ann')).id).toBe(next);
  });

  test('the id of a removed task is not used again', () => {
    expect(status.addTask(status.removeTask(pair, 'T2', by('Ann')).text, { title: 'New' }, by('Ann')).id).toBe('T3');
  });

  test('can go under a given task', () => {
    const { text } = status.addTask(pair, { title: 'Test' }, by('Ann', { after: 'T1' }));
    expect(ids(StatusFile.parse(text).tasks)).toEqual(['T1', 'T3', 'T2']);
  });

  test('in a work queue the name is the key', () => {
    const queue = table('Component | Status | Owner', 'Billing | done | Ann');
    expect(status.addTask(queue, { title: 'Search', owner: 'Bob' }, by('Ann'))).toMatchObject({
      id: 'Search',
      diff: ['+| Search | pending | Bob |'],
    });
  });

  test.each([
    [{ id: 'T1', title: 'Again' }, 'duplicate-id'],
    [{ id: 't01', title: 'Alike' }, 'duplicate-id'],
    [{ title: 'Vague', status: 'unknown' }, 'invalid-argument'],
    [{ title: 'Late', dependsOn: ['T9'] }, 'unknown-dependency'],
    [{ title: 'Self', dependsOn: ['T3'] }, 'dependency-cycle'],
    [{ title: 'Early', status: 'in_progress', owner: 'Ann', dependsOn: ['T1'] }, 'dependency-not-done'],
    [{ title: 'Nobody', status: 'in_progress' }, 'missing-owner'],
    [{ title: 'Theirs', status: 'in_progress', owner: 'Bob' }, 'not-owner'],
    [{ title: 'Wide', fields: { Priority: 'high' } }, 'missing-column'],
    [{ title: ' ' }, 'invalid-argument'],
    [{ title: 'Typo', depends: ['T1'] }, 'invalid-argument'],
  ])('refuses %j as %s', (task, code) => {
    expect(status.addTask(pair, task, by('Ann')).outcome).toEqual([code]);
  });
});

describe('updateTask', () => {
  test('a new title keeps the dependencies that end the cell', () => {
    expect(status.updateTask(release, 'T3', { title: 'Test returns' }, by('Ann')).outcome).toEqual([
      '-| T3 | Test refunds (T1,T2)      | pending     |          |',
      '+| T3 | Test returns (T1,T2)      | pending     |          |',
    ]);
  });

  test('changes one other column and leaves the rest', () => {
    const text = table('ID | Task | Status | Size | Notes', 'T1 | Build | todo | S | see `a.ts`');
    expect(status.updateTask(text, 'T1', { fields: { Size: 'XL' } }, by('Ann')).text).toBe(
      swap(text, '| S |', '| XL |'),
    );
  });

  test('dropping an open dependency needs a reason, which is logged', () => {
    expect(status.updateTask(pair, 'T2', { dependsOn: [] }, by('Ann')).outcome).toEqual(['missing-reason']);
    const dropped = status.updateTask(pair, 'T2', { dependsOn: [] }, by('Ann', { reason: 'mocked' }));
    expect(dropped.outcome.slice(1)).toEqual([
      '+| T2 | Ship | pending | - | - |',
      entry('Ann updated T2 (no longer after T1): mocked'),
    ]);
    expect(status.claim(dropped.text, 'T2', by('Ann')).ok).toBe(true);
  });

  test('dropping it in the same edit does not help', () => {
    const patch = { status: 'in_progress', dependsOn: [] };
    expect(status.updateTask(pair, 'T2', patch, by('Ann', { reason: 'x' })).outcome).toEqual(['dependency-not-done']);
  });

  test('a dependency stated under Blocks is dropped there', () => {
    const text = table(
      'ID | Task | Status | Blocks',
      'T1 | a | todo | T2, T3',
      'T2 | b | todo | -',
      'T3 | c | todo | -',
    );
    expect(status.updateTask(text, 'T2', { dependsOn: [] }, by('Ann', { reason: 'x' })).diff.slice(0, 2)).toEqual([
      '-| T1 | a | todo | T2, T3 |',
      '+| T1 | a | todo | T3 |',
    ]);
  });

  test('a new id is followed by the tasks that depend on it', () => {
    expect(summary(status.updateTask(pair, 'T1', { id: 'T7' }, by('Ann')).text)).toEqual([
      ['T7', 'Build', 'pending', null, []],
      ['T2', 'Ship', 'pending', null, ['T7']],
    ]);
  });

  test('so it is in a file with no log', () => {
    const text = (id) => bare(`${id} | a | done | - | -`, `T2 | b | pending | - | ${id}`);
    expect(status.updateTask(text('T1'), 'T1', { id: 'T7' }, by('Ann')).text).toBe(text('T7'));
  });

  test('a task that is known by its name can be renamed', () => {
    const queue = (name) => table('Component | Status | Owner', `${name} | done | Ann`, 'Search | pending | -');
    expect(status.updateTask(queue('Billing'), 'Billing', { title: 'Invoices' }, by('Ann')).text).toBe(
      queue('Invoices'),
    );
  });

  test('a cycle is refused and named', () => {
    const { diagnostics } = status.updateTask(pair, 'T1', { dependsOn: ['T2'] }, by('Ann'));
    expect(diagnostics.map(({ message }) => message)).toEqual([
      'These tasks wait for each other: T1 → T2 → T1. Drop one of the dependencies.',
    ]);
  });

  test("another agent's row in progress is closed, but a person may reassign it", () => {
    expect(status.updateTask(release, 'T2', { title: 'Mine' }, by('Ann')).outcome).toEqual(['not-owner']);
    expect(status.updateTask(release, 'T2', { owner: 'Ann' }, by('Operator')).outcome.slice(1)).toEqual([
      '+| T2 | Add checkout (T1)         | in_progress | Ann      |',
      entry('Operator updated T2 (now with Ann).'),
    ]);
  });
});

describe('removeTask', () => {
  test('removes the row and logs it', () => {
    expect(status.removeTask(pair, 'T2', by('Ann', { reason: 'out of scope' })).outcome).toEqual([
      '-| T2 | Ship | pending | - | T1 |',
      entry('Ann removed T2: out of scope'),
    ]);
  });

  test('in a file with no log, removes the row alone', () => {
    const text = bare('T1 | a | done | - | -', 'T2 | b | done | - | -');
    expect(status.removeTask(text, 'T1', by('Ann')).text).toBe(bare('T2 | b | done | - | -'));
  });

  test('refuses a task that is needed, claimed or not there', () => {
    expect(status.removeTask(pair, 'T1', by('Ann')).outcome).toEqual(['unknown-dependency']);
    expect(status.removeTask(board('T1 | a | in_progress | Bob | -'), 'T1', by('Ann')).outcome).toEqual(['not-owner']);
    expect(status.removeTask(pair, 'T9', by('Ann')).outcome).toEqual(['unknown-task']);
  });
});

describe('the log and the top line', () => {
  test('note and acknowledge add an entry each', () => {
    expect(status.note(release, 'Keys arrived.', by('Ann')).outcome).toEqual([entry('Ann: Keys arrived.')]);
    expect(status.acknowledge(release, by('Ann')).outcome).toEqual([entry('Ann acknowledged the protocol.')]);
    expect(status.note(release, ' ', by('Ann')).outcome).toEqual(['invalid-argument']);
  });

  test('a note gives a file without a log one', () => {
    const text = bare('T1 | a | done | - | -');
    expect(status.note(text, 'Hello', by('Ann')).text).toBe(
      text + lines('', '## Notes / log', '', '_Newest at top._', '', '- 2026-03-02 10:00 − Ann: Hello'),
    );
  });

  test('markCompacted adds the line, then replaces it', () => {
    const first = status.markCompacted(release, by('Ann'));
    expect(StatusFile.parse(first.text).lastCompactedAt).toBe('2026-03-02 10:00');
    expect(status.markCompacted(first.text, by('Ann', { now: '2026-03-03T08:00:00Z' })).outcome).toEqual([
      '-last_compacted_at: 2026-03-02 10:00',
      '+last_compacted_at: 2026-03-03 08:00',
    ]);
  });

  test('only a person redacts', () => {
    expect(status.redact(release, 0, by('Builder')).outcome).toEqual(['human-only']);
    expect(status.redact(release, 2, by('Operator')).outcome).toEqual(['unknown-entry']);
    expect(status.redact(release, 0, by('Operator')).outcome).toEqual([
      '-- 2026-03-02 09:15 − Builder started T2.',
      '+- 2026-03-02 09:15 − [redacted by Operator]',
    ]);
  });
});

describe('drafts', () => {
  test('serialize writes the one changed cell, and applies no rule', () => {
    const draft = structuredClone(StatusFile.parse(release));
    draft.tasks[1].owner = 'Ann';
    expect(StatusFile.serialize(draft)).toBe(swap(release, '| Builder  |', '| Ann      |'));
  });

  test('a draft survives JSON, and can add, remove and reorder rows', () => {
    const draft = JSON.parse(
      JSON.stringify(StatusFile.parse(bare('T1 | a | done | - | -', 'T2 | b | done | - | -', 'T3 | c | done | - | -'))),
    );
    const [first, , third] = draft.tasks;
    draft.tasks = [third, first, { ...first, position: undefined, id: 'T4', title: 'd' }];
    expect(StatusFile.serialize(draft)).toBe(
      bare('T3 | c | done | - | -', 'T1 | a | done | - | -', 'T4 | d | done | - | -'),
    );
  });

  test.each([
    ['is async', async () => {}],
    ['returns another document', (draft) => ({ ...draft, tasks: [] })],
    ['sets a field that does not exist', (draft) => void Object.assign(draft.tasks[0], { titel: 'Typo' })],
  ])('update is no success if its callback %s', (_, change) => {
    expect(status.update(release, change, by('Ann')).outcome).toEqual(['invalid-argument']);
  });

  test('update applies the rules, and carries the changes', () => {
    const setOwner = (index) => (draft) => {
      draft.tasks[index].owner = 'Ann';
    };
    expect(status.update(release, setOwner(1), by('Bob')).outcome).toEqual(['not-owner']);
    expect(status.update(release, setOwner(2), by('Bob')).changes).toMatchObject([
      { type: 'set', collection: 'tasks', record: 'T3', field: 'owner', from: null, to: 'Ann' },
    ]);
  });
});

describe('create', () => {
  test('writes a file that reads back and lints clean', () => {
    const tasks = [
      { id: 'T1', title: 'Plan', status: 'done', owner: 'Ann' },
      { id: 'T2', title: 'Run ls | wc', dependsOn: ['T1'] },
    ];
    const text = StatusFile.create({ title: 'Build status', tasks });
    expect(text).toBe(
      lines(
        '# Build status',
        '',
        '| ID  | Task         | Status      | Owner      | Depends on |',
        '|-----|--------------|-------------|------------|------------|',
        '| T1  | Plan         | done        | Ann        |            |',
        '| T2  | Run ls \\| wc | pending     |            | T1         |',
        '',
        '## Notes / log',
        '',
        '_Newest at top._',
      ),
    );
    expect(summary(text)).toEqual([
      ['T1', 'Plan', 'done', 'Ann', []],
      ['T2', 'Run ls | wc', 'pending', null, ['T1']],
    ]);
    expect(StatusFile.lint(text, clock)).toEqual([]);
  });

  test('an empty board can be worked in', () => {
    const added = status.addTask(StatusFile.create(), { title: 'First' }, by('Ann'));
    const { text } = status.claimNext(added.text, by('Ann'));
    expect(summary(text)).toEqual([['T1', 'First', 'in_progress', 'Ann', []]]);
    expect(codes(StatusFile.lint(text, clock))).toEqual([]);
  });

  test.each([
    [[{ id: 'T1', title: 'a', dependsOn: ['T9'] }]],
    [
      [
        { id: 'T1', title: 'a' },
        { id: 'T1', title: 'b' },
      ],
    ],
  ])('throws for %j', (tasks) => {
    expect(() => StatusFile.create({ tasks })).toThrow(BlackboardError);
  });
});

test("a task that is added on a person's word is logged", () => {
  const task = { title: 'b', status: 'in_progress', owner: 'Eve' };
  expect(status.addTask(board('T1 | a | done | - | -'), task, by('Bob', { onBehalfOf: 'Operator' })).outcome).toEqual([
    '+| T2 | b | in_progress | Eve | - |',
    entry('Bob (on behalf of Operator): added T2.'),
  ]);
});

test.each([
  ['Ticket', ['Fix login | todo'], '+| New | todo |'],
  ['Ticket', [], '+| New | pending |'],
  ['Spec', ['0001-login.md | todo'], '+| New | todo |'],
])('where %s is the only name column, a new task is known by its title', (header, rows, added) => {
  const { id, outcome } = status.addTask(table(`${header} | Status`, ...rows), { title: 'New' }, by('Ann'));
  expect([id, outcome]).toEqual(['New', [added]]);
});
