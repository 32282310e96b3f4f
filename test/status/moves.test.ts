import { StatusFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, checked, lines, status, swap, table } from '../support.ts';
import { bare, board, entry, handErrors, logged, release } from './boards.ts';

const led = checked(StatusFile.configure({ coordinator: 'Lead' }));
const claimed = logged(board('T1 | Build | in_progress | Ann | -'), 'Ann started T1.');

test('a completion and a claim each change one row and add one entry', () => {
  const finished = status.complete(release, 'T2', by('Builder', { note: 'cards only' }));
  expect(finished.outcome).toEqual([
    '-| T2 | Add checkout (T1)         | in_progress | Builder  |',
    '+| T2 | Add checkout (T1)         | done        | Builder  |',
    entry('Builder finished T2: cards only'),
  ]);
  expect(status.claim(finished.text, 'T3', by('Codex')).text).toBe(
    lines(
      '# Release status',
      '| #  | Task                      | Status      | Owner    |',
      '|----|---------------------------|-------------|----------|',
      '| T1 | Pick the payment provider | done        | Operator |',
      '| T2 | Add checkout (T1)         | done        | Builder  |',
      '| T3 | Test refunds (T1,T2)      | in_progress | Codex    |',
      '| T4 | Announce the launch (T3)  | pending     | Operator |',
      '## Notes / log',
      '_Newest at top._',
      '- 2026-03-02 10:00 − Codex started T3.',
      '- 2026-03-02 10:00 − Builder finished T2: cards only',
      '- 2026-03-02 09:15 − Builder started T2.',
      '- 2026-03-02 09:00 − File initialized.',
    ),
  );
});

describe('the table of moves', () => {
  const STATUSES = ['pending', 'in_progress', 'review', 'blocked', 'done', 'cancelled'];
  const MOVES = [
    ['claim', 'in_progress', 'started', ['pending']],
    ['complete', 'done', 'finished', ['pending', 'in_progress', 'review']],
    ['block', 'blocked', 'blocked', ['pending', 'in_progress', 'review']],
    ['cancel', 'cancelled', 'cancelled', ['pending', 'in_progress', 'review', 'blocked']],
    ['release', 'pending', 'released', ['in_progress']],
    ['unblock', 'pending', 'unblocked', ['blocked']],
    ['reopen', 'pending', 'reopened', ['review', 'done', 'cancelled']],
  ];

  test.each(MOVES)('%s leads to %s', (move, to, verb, sources) => {
    for (const from of STATUSES) {
      const text = board(`T1 | Build | ${from} | Ann | -`, 'T2 | Ship | pending | - | -');
      const { outcome } = status[move](text, 'T1', by('Ann', { reason: 'why' }));
      const accepted = [
        `-| T1 | Build | ${from} | Ann | - |`,
        `+| T1 | Build | ${to} | ${move === 'release' ? '-' : 'Ann'} | - |`,
        entry(`Ann ${verb} T1: why`),
      ];
      const refused = [move === 'claim' && from === 'in_progress' ? 'already-claimed' : 'invalid-transition'];
      expect(outcome, from).toEqual(sources.includes(from) ? accepted : refused);
    }
  });

  test.each(STATUSES)('from %s, move and a hand edit agree', (from) => {
    const text = board(`T1 | Build | ${from} | Ann | -`);
    for (const to of STATUSES.filter((other) => other !== from)) {
      const result = status.move(text, 'T1', to, by('Ann', { reason: 'why' }));
      const byHand = handErrors(text, swap(text, `| ${from} |`, `| ${to} |`), 'Ann');
      expect(byHand, to).toEqual(result.ok ? [] : result.codes);
    }
  });

  test('move reaches review', () => {
    expect(status.move(claimed, 'T1', 'review', by('Ann')).outcome.slice(1)).toEqual([
      '+| T1 | Build | review | Ann | - |',
      entry('Ann submitted T1 for review.'),
    ]);
  });

  test.each(['claim', 'complete'])('%s refuses a task of unknown status', (move) => {
    expect(status[move](board('T1 | Build | staged | - | -'), 'T1', by('Ann')).outcome).toEqual(['invalid-transition']);
  });

  test.each([['block'], ['cancel']])('%s needs a reason', (move) => {
    for (const reason of [undefined, '', ' \n'])
      expect(status[move](claimed, 'T1', by('Ann', { reason })).outcome).toEqual(['missing-reason']);
  });
});

describe('who may move a task', () => {
  test.each(['Ann', 'ANN', 'Bob', 'Operator'])('a second claim by %s is refused', (actor) => {
    expect(status.claim(claimed, 'T1', by(actor)).outcome).toEqual(['already-claimed']);
  });

  test.each(['complete', 'block', 'cancel', 'release'])('%s is for the owner, the coordinator and people', (move) => {
    const codesFor = (actor) => led[move](claimed, 'T1', by(actor, { reason: 'why' })).codes;
    expect(['ann', 'lead', 'Operator'].map(codesFor)).toEqual([[], [], []]);
    expect(['Bob', 'Ann-2', 'Ann 2', 'An'].map(codesFor)).toEqual(Array(4).fill(['not-owner']));
  });

  test('an owner on a pending row is a plan', () => {
    const planned = board('T1 | Build | pending | Ann | -');
    expect(status.claim(planned, 'T1', by('Ann')).codes).toEqual([]);
    expect(status.complete(planned, 'T1', by('Bob')).codes).toEqual(['planned-for-other (w)']);
    expect(status.claim(planned, 'T1', by('Bob'))).toMatchObject({
      codes: ['planned-for-other (w)'],
      diff: [
        '-| T1 | Build | pending | Ann | - |',
        '+| T1 | Build | in_progress | Bob | - |',
        entry('Bob started T1.'),
      ],
    });
  });

  test('only the coordinator or a person claims for another', () => {
    const open = board('T1 | Build | pending | - | -');
    expect(led.claim(open, 'T1', by('Bob', { for: 'Ann' })).outcome).toEqual(['not-owner']);
    expect(led.claim(open, 'T1', by('Lead', { for: 'Ann' })).outcome.slice(1)).toEqual([
      '+| T1 | Build | in_progress | Ann | - |',
      entry('Lead started T1 for Ann.'),
    ]);
  });

  test("an agent may carry out a person's word, which is written down", () => {
    expect(status.complete(claimed, 'T1', by('Bob', { onBehalfOf: 'Operator' })).outcome.slice(1)).toEqual([
      '+| T1 | Build | done | Ann | - |',
      entry('Bob (on behalf of Operator) finished T1.'),
    ]);
    expect(status.complete(claimed, 'T1', by('Bob', { onBehalfOf: 'Ann' })).outcome).toEqual(['invalid-argument']);
  });

  test('the mark may follow a name and a colon, and one in a reason is told where to go', () => {
    const cancelled = swap(claimed, 'in_progress', 'cancelled');
    const messages = (said) =>
      StatusFile.checkEdit(claimed, logged(cancelled, said), by('Bob')).diagnostics.map(({ message }) => message);
    expect(messages('Bob: cancelled T1 (on behalf of Operator)')).toEqual([]);
    for (const said of ['Bob cancelled T1: too late', 'Bob: cancelled T1: too late'])
      expect(messages(`${said} (on behalf of Operator)`)).toEqual([expect.stringContaining('right after your name')]);
  });

  test('text that only quotes that mark gives no authority', () => {
    const mark = '(on behalf of Operator)';
    expect(status.complete(claimed, 'T1', by('Bob', { note: `x ${mark}` })).outcome).toEqual(['not-owner']);
    expect(status.updateTask(claimed, 'T1', { title: `Mine ${mark} now` }, by('Bob')).outcome).toEqual(['not-owner']);
    const finished = swap(claimed, 'in_progress', 'done');
    expect(handErrors(claimed, logged(finished, `Bob finished T1: Eve wrote "${mark}" once`), 'Bob')).toEqual([
      'not-owner',
    ]);
  });

  test.each([
    'Design Agent',
    'GPT 5',
    'qa_bot_1',
    '_x_',
    'helper[bot]',
    'vendor/model-5',
    'claude/fix-login',
    'ann/login',
    'R&D',
    'Claude (backend)',
    '小林',
  ])('the claim of %s is its own, and alive', (actor) => {
    const { text } = status.claim(board('T1 | Build | pending | - | -'), 'T1', by(actor));
    expect(StatusFile.history(text, 'T1')).toMatchObject([{ actor, action: 'claim' }]);
    expect(status.release(text, 'T1', by('Bob', { reason: 'mine now' })).outcome).toEqual(['not-owner']);
    expect(status.complete(text, 'T1', by(actor)).codes).toEqual([]);
  });

  test('anyone may release a stale or undated claim, with a reason', () => {
    const at = (now, reason) => status.release(claimed, 'T1', by('Bob', { now, reason })).codes;
    expect(at('2026-03-02T13:29:00Z', 'silent')).toEqual(['not-owner']);
    expect(at('2026-03-02T13:31:00Z')).toEqual(['missing-reason']);
    expect(at('2026-03-02T13:31:00Z', 'silent')).toEqual([]);
    const undated = board('T1 | Build | in_progress | Ann | -', 'T2 | Ship | pending | - | -');
    expect(status.release(undated, 'T1', by('Bob', { reason: 'gone' })).outcome.slice(1)).toEqual([
      '+| T1 | Build | pending | - | - |',
      entry('Bob released T1: gone'),
    ]);
  });

  test('a table with no owner column skips the owner rules', () => {
    const started = status.claim(table('ID | Task | Status', 'T1 | Build | pending'), 'T1', by('Ann'));
    expect(started.outcome).toEqual(['-| T1 | Build | pending |', '+| T1 | Build | in_progress |']);
    expect(status.complete(started.text, 'T1', by('Bob')).codes).toEqual([]);
  });
});

describe('dependencies', () => {
  test('a refusal says what holds the task up, and where', () => {
    const place = (line, from, to, offset) => ({
      start: { line, column: from, offset: offset + from - 1 },
      end: { line, column: to, offset: offset + to - 1 },
    });
    expect(StatusFile.claim(release, 'T3', by('Codex'))).toEqual({
      ok: false,
      diagnostics: [
        {
          code: 'dependency-not-done',
          severity: 'error',
          message:
            'T3 cannot start while T2 is in progress with Builder. Take a ready task instead, or first drop the dependency with a logged reason.',
          position: place(6, 36, 43, release.indexOf('| T3')),
          record: 'T3',
          field: 'status',
          related: [{ message: 'T2 is not done.', position: place(5, 1, 60, release.indexOf('| T2')) }],
        },
      ],
    });
  });

  test.each([
    ['pending', 'T1'],
    ['review', 'T1'],
    ['cancelled', 'T1'],
    ['staged', 'T1'],
    ['done', 'T9'],
    ['done', 'T1, legal sign-off'],
  ])('with T1 %s, nobody starts or finishes what depends on %s', (word, dependency) => {
    const text = board(`T1 | Build | ${word} | - | -`, `T2 | Ship | pending | - | ${dependency}`);
    for (const actor of ['Ann', 'Lead', 'Operator']) {
      expect(led.claim(text, 'T2', by(actor)).outcome).toEqual(['dependency-not-done']);
      expect(led.complete(text, 'T2', by(actor)).outcome).toEqual(['dependency-not-done']);
    }
  });

  test('reopening a dependency of work under way is a warning', () => {
    expect(status.reopen(release, 'T1', by('Ann'))).toMatchObject({ ok: true, codes: ['dependency-not-done (w)'] });
  });
});

describe('claimNext', () => {
  const text = board(
    'T1 | Held | pending | - | T2',
    'T2 | Planned | pending | Ann | -',
    'T3 | Free | pending | - | -',
    'T4 | Mine | pending | Bob | -',
  );

  test('takes what is planned for the actor, then what is free, and never what is planned for another', () => {
    const first = status.claimNext(text, by('Bob'));
    const second = status.claimNext(first.text, by('Bob'));
    expect([first.id, second.id]).toEqual(['T4', 'T3']);
    expect(status.claimNext(second.text, by('Bob')).outcome).toEqual(['nothing-ready']);
  });

  test('passes over a damaged row', () => {
    expect(status.claimNext(bare('T1 | a | b | pending | - | -', 'T2 | Free | pending | - | -'), by('Ann')).id).toBe(
      'T2',
    );
  });
});

describe('the context', () => {
  test('a claim fills started_at, and a release empties it', () => {
    const text = table(
      'ID | Task | Status | Owner | started_at',
      'T1 | a | pending | - | -',
      'T2 | b | pending | - | -',
    );
    const started = status.claim(text, 'T1', by('Ann'));
    expect(started.outcome[1]).toBe('+| T1 | a | in_progress | Ann | 2026-03-02 10:00 |');
    expect(status.release(started.text, 'T1', by('Ann')).text).toBe(text);
  });

  test('expect refuses a decision made on an old view', () => {
    const complete = (expected) => status.complete(claimed, 'T1', by('Operator', { expect: expected })).codes;
    expect(complete({ status: 'in_progress', owner: 'ann', dependsOn: [] })).toEqual([]);
    expect(complete({ status: 'pending' })).toEqual(['stale-view']);
    expect(complete({ owner: null })).toEqual(['stale-view']);
    expect(complete({ ownr: null })).toEqual(['invalid-argument']);
  });

  test.each([{}, { actor: '' }, { actor: 'a\nb' }, by('Ann', { now: 'soon' }), by('Ann', { timeZone: 'Mars/Base' })])(
    '%j is refused',
    (context) => {
      expect(status.complete(claimed, 'T1', context).outcome).toEqual(['invalid-argument']);
    },
  );

  test('a reason that a file with no log cannot hold is not dropped in silence', () => {
    expect(status.block(bare('T1 | a | pending | - | -'), 'T1', by('Ann', { reason: 'keys' }))).toMatchObject({
      codes: ['missing-log-entry (w)'],
      diff: ['-| T1 | a | pending | - | - |', '+| T1 | a | blocked | - | - |'],
    });
  });

  test("a board's own time zone serves agents in any", () => {
    const format = StatusFile.configure({ timeZone: 'America/Los_Angeles' });
    const { diff, text } = checked(format).claim(board('T1 | a | pending | - | -'), 'T1', {
      actor: 'Ann',
      now: '2026-03-03T02:00:00Z',
    });
    expect(diff.at(-1)).toBe('+- 2026-03-02 18:00 − Ann started T1.');
    expect(format.stale(text, { now: '2026-03-03T02:01:00Z' })).toEqual([]);
  });

  test('an edited document is no way round the rules', () => {
    const doc = StatusFile.parse(release);
    doc.tasks[1].owner = 'Eve';
    expect(StatusFile.complete(doc, 'T2', by('Eve'))).toMatchObject({
      ok: false,
      diagnostics: [{ code: 'invalid-argument' }],
    });
  });

  test('a parsed document serves as well as its text', () => {
    const context = by('Builder');
    expect(StatusFile.complete(StatusFile.parse(release), 'T2', context)).toEqual(
      StatusFile.complete(release, 'T2', context),
    );
  });
});
