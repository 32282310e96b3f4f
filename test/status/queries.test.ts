import { BlackboardError, StatusFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, fixture, lines, status, table } from '../support.ts';
import { bare, board, ids, logged, release } from './boards.ts';

const plan = board(
  'T1 | Plan | done | - | -',
  'T2 | Build | in_progress | Ann | T1',
  'T3 | Docs | pending | Bob | T1',
  'T4 | Test | pending | - | T2',
  'T5 | Ship | pending | - | T4, T3, legal',
  'T6 | Logo | pending | - | -',
  'T7 | Old | cancelled | - | -',
);

test('ready lists pending tasks whose dependencies are done', () => {
  expect(ids(StatusFile.ready(plan))).toEqual(['T3', 'T6']);
  expect(ids(StatusFile.ready(StatusFile.parse(plan), { owner: 'bob' }))).toEqual(['T3']);
  expect(ids(StatusFile.ready(plan, { owner: null }))).toEqual(['T6']);
});

test('blockers follows the whole chain, nearest first', () => {
  expect(StatusFile.blockers(plan, 'T5').map(({ id, task, blocks }) => [id, task?.status, blocks])).toEqual([
    ['T4', 'pending', 'T5'],
    ['T3', 'pending', 'T5'],
    ['legal', undefined, 'T5'],
    ['T2', 'in_progress', 'T4'],
  ]);
  expect(StatusFile.blockers(plan, 't3')).toEqual([]);
});

test('unblocks lists what waits for this task alone', () => {
  expect(ids(StatusFile.unblocks(plan, 'T2'))).toEqual(['T4']);
  expect(StatusFile.unblocks(plan, 'T4')).toEqual([]);
});

test('criticalPath is the longest chain of unfinished work', () => {
  expect(ids(StatusFile.criticalPath(plan))).toEqual(['T2', 'T4', 'T5']);
  expect(StatusFile.criticalPath(bare('T1 | a | done | - | -'))).toEqual([]);
});

test('queries end on a cycle', () => {
  const text = bare('T1 | a | pending | - | T2', 'T2 | b | pending | - | T1');
  expect(StatusFile.ready(text)).toEqual([]);
  expect(ids(StatusFile.blockers(text, 'T1'))).toEqual(['T2', 'T1']);
  expect(StatusFile.criticalPath(text).length).toBeLessThanOrEqual(2);
});

test.each(['blockers', 'unblocks', 'actions'])('%s throws for a task that is not there', (query) => {
  expect(() => StatusFile[query](plan, 'T9', by('Ann'))).toThrow(BlackboardError);
});

describe('stale', () => {
  const staleAt = (text, time, format = StatusFile) =>
    ids(format.stale(text, { now: `2026-03-02T${time}:00Z`, timeZone: 'UTC' }));

  test("counts four hours from the owner's latest entry", () => {
    expect([staleAt(release, '13:14'), staleAt(release, '13:16')]).toEqual([[], ['T2']]);
    expect(staleAt(status.note(release, 'Still on it', by('Builder')).text, '13:16')).toEqual([]);
  });

  test.each(['Builder-2', 'Builder 2', 'Ann'])('an entry by %s does not keep the claim of Builder alive', (actor) => {
    expect(staleAt(status.note(release, 'Builder is slow', by(actor)).text, '13:16')).toEqual(['T2']);
  });

  test('or from started_at, whichever is later', () => {
    const text = (time) =>
      table('ID | Task | Status | Owner | started_at', `T1 | a | in_progress | Ann | 2026-03-02 ${time}`) +
      lines('', '## Log', '- 2026-03-02 08:00 − Ann: hello');
    expect([staleAt(text('06:00'), '11:59'), staleAt(text('06:00'), '12:01')]).toEqual([[], ['T1']]);
    expect([staleAt(text('09:00'), '12:59'), staleAt(text('09:00'), '13:01')]).toEqual([[], ['T1']]);
  });

  test('a log that is a table names the owner in its own column', () => {
    const text = `${bare('T1 | a | in_progress | Ann | -')}\n## Log\n\n${table('Date | Agent | Action', '2026-03-02 09:59 | Ann | started T1')}`;
    expect([staleAt(text, '13:58'), staleAt(text, '14:00')]).toEqual([[], ['T1']]);
  });

  test('an entry dated far ahead keeps no claim alive', () => {
    const ahead = status.note(release, 'Still on it', by('Builder', { now: '2027-03-02T10:00:00Z' })).text;
    expect(staleAt(ahead, '13:16')).toEqual(['T2']);
  });

  test('the limit can be configured', () => {
    expect(staleAt(release, '10:16', StatusFile.configure({ staleAfterHours: 1 }))).toEqual(['T2']);
  });
});

describe('history', () => {
  const events = (text, id) => StatusFile.history(text, id).map(({ actor, action }) => `${actor} ${action}`);

  test('reads back what operations wrote, oldest first, even after a removal', () => {
    const steps = [
      ['claim', 'Ann'],
      ['block', 'Ann'],
      ['unblock', 'Design Agent'],
      ['claim', 'Bob'],
      ['release', 'Bob'],
      ['complete', 'Ann'],
      ['reopen', 'Bob'],
      ['cancel', 'Operator'],
    ];
    let text = board('T1 | a | pending | - | -');
    for (const [move, actor] of steps) text = status[move](text, 'T1', by(actor, { reason: 'why' })).text;
    text = status.removeTask(text, 'T1', by('Ann')).text;
    expect(events(text, 'T1')).toEqual([...steps.map(([move, actor]) => `${actor} ${move}`), 'Ann remove']);
  });

  test('tells a task that was acted on from one that is only named', () => {
    const text = logged(plan, 'Bob blocked T3: needs T2', 'Eve finished T20.', 'Ann started T2.');
    expect(events(text, 'T2')).toEqual(['Ann claim', 'Bob note']);
  });

  test('a denial is no deed', () => {
    expect(StatusFile.history(logged(plan, 'Eve has not finished T2'), 'T2')).toMatchObject([{ action: 'note' }]);
    expect(
      StatusFile.acknowledgedBy(logged(plan, 'Nobody has acknowledged the protocol', 'Eve acknowledged the bug')),
    ).toEqual([]);
  });

  test('entries of one minute follow the stated order', () => {
    const entries = ['- 2026-03-02 10:00 − Eve started T1.', '- 2026-03-02 10:00 − Eve released T1.'];
    const text = bare('T1 | a | pending | - | -') + lines('', '## Log', 'Oldest first.', ...entries);
    expect(events(text, 'T1')).toEqual(['Eve claim', 'Eve release']);
  });

  test('says on whose behalf', () => {
    const { text } = status.complete(plan, 'T2', by('Bob', { onBehalfOf: 'Operator' }));
    expect(StatusFile.history(text, 'T2')).toMatchObject([
      { actor: 'Bob', onBehalfOf: 'Operator', action: 'complete' },
    ]);
  });
});

describe('actions', () => {
  const open = (id, actor) =>
    StatusFile.actions(release, id, by(actor)).map(({ action, needsReason }) => action + (needsReason ? '?' : ''));

  test('lists the moves open to an actor, and which need a reason', () => {
    expect(open('T2', 'Builder')).toEqual(['complete', 'review', 'block?', 'cancel?', 'release']);
    expect(open('T2', 'Ann')).toEqual([]);
    expect(open('T3', 'Ann')).toEqual(['block?', 'cancel?']);
    expect(open('T1', 'Ann')).toEqual(['reopen']);
  });

  test.each([
    ['a plan', plan],
    ['a damaged board', fixture('status/damaged.md')],
    ['a generated board', fixture('status/generated.md')],
  ])('agrees with move on %s', (_, text) => {
    const statuses = ['blocked', 'cancelled', 'done', 'in_progress', 'pending', 'review'];
    for (const { id } of StatusFile.parse(text).tasks) {
      for (const actor of ['Ann', 'Bob', 'Operator']) {
        const offered = StatusFile.actions(text, id, by(actor));
        const accepted = (reason) => statuses.filter((to) => StatusFile.move(text, id, to, by(actor, { reason })).ok);
        const targets = (moves) => moves.map((move) => move.status).sort();
        expect(targets(offered), `${id} ${actor}`).toEqual(accepted('why'));
        expect(targets(offered.filter(({ needsReason }) => !needsReason)), `${id} ${actor}`).toEqual(accepted());
      }
    }
  });
});

test('acknowledged matches the whole name, in any case', () => {
  const { text } = status.acknowledge(release, by('Writer-2'));
  expect(['writer-2', 'Writer', 'Builder'].map((name) => StatusFile.acknowledged(text, name))).toEqual([
    true,
    false,
    false,
  ]);
  expect(StatusFile.acknowledgedBy(text)).toEqual(['Writer-2']);
});

test('toMermaid keeps titles as text', () => {
  const text = bare('T1 | **Say** "hi"] --> x | done | - | -', 'end | 1 < 2 %% | pending | - | T1, legal');
  expect(StatusFile.toMermaid(text).replace(/ {2}classDef.*\n/g, '')).toBe(
    lines(
      'flowchart LR',
      '  n1["T1 Say #34;hi#34;#93; --#62; x"]:::done',
      '  n2["end 1 #60; 2 #37;#37;"]:::pending',
      '  n3["legal"]:::unknown',
      '  n1 --> n2',
      '  n3 --> n2',
    ),
  );
});
