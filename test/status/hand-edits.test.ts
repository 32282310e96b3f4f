import { StatusFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, clock, codes, located, status, swap } from '../support.ts';
import { bare, board, handErrors, logged, release } from './boards.ts';

const BUILD = 'T1 | Build | in_progress | Ann | -';
const SHIP = 'T2 | Ship | pending | - | T1';
const DOCS = 'T3 | Docs | pending | - | -';
const before = logged(board(BUILD, SHIP, DOCS), 'Ann started T1.');
const without = (text, row) => swap(text, `| ${row} |\n`, '');
const verdict = (after, actor) => codes(StatusFile.checkEdit(before, after, by(actor)).diagnostics);

describe('rows', () => {
  test.each([
    ['a claim', 'Bob', DOCS, 'T3 | Docs | in_progress | Bob | -', []],
    ['a claim with no actor', null, DOCS, 'T3 | Docs | in_progress | Bob | -', []],
    ["a claim in another's name", 'Bob', DOCS, 'T3 | Docs | in_progress | Eve | -', ['not-owner']],
    ['a claim with no owner', null, DOCS, 'T3 | Docs | in_progress | - | -', ['missing-owner']],
    ['a claim for two', 'Bob', DOCS, 'T3 | Docs | in_progress | Bob / Eve | -', ['multiple-owners']],
    ['an early start', null, SHIP, 'T2 | Ship | in_progress | Bob | T1', ['dependency-not-done']],
    ['an early start in other words', 'Bob', SHIP, 'T2 | Ship | **🚧 WIP** | Bob | T1', ['dependency-not-done']],
    ['an early finish', 'Operator', SHIP, 'T2 | Ship | done | - | T1', ['dependency-not-done']],
    ['a start that drops the dependency', 'Bob', SHIP, 'T2 | Ship | in_progress | Bob | -', ['dependency-not-done']],
    ['a takeover', 'Bob', BUILD, 'T1 | Build | in_progress | Bob | -', ['already-claimed', 'not-owner']],
    ['a takeover with no actor', null, BUILD, 'T1 | Build | in_progress | Bob | -', ['not-owner']],
    ['a finish by another', 'Bob', BUILD, 'T1 | Build | done | Ann | -', ['not-owner']],
    ['a finish with no actor', null, BUILD, 'T1 | Build | done | Ann | -', []],
    ["a note in another's cell", 'Bob', BUILD, 'T1 | Build | in_progress (stuck) | Ann | -', ['not-owner']],
    ['an unknown dependency', 'Bob', DOCS, 'T3 | Docs | pending | - | T9', ['unknown-dependency']],
    ['a cycle', 'Ann', BUILD, 'T1 | Build | in_progress | Ann | T2', ['dependency-cycle']],
    ['a lost cell', 'Bob', DOCS, 'T3 | Docs | pending | -', ['malformed-row']],
    [
      'a row whose id would be taken for another',
      'Bob',
      DOCS,
      `${DOCS} |\n| t1 | Build | in_progress | Bob | -`,
      ['duplicate-id'],
    ],
    ['a doubled row', 'Bob', DOCS, `${DOCS} |\n| ${DOCS}`, ['duplicate-id']],
  ])('%s', (_, actor, old, row, errors) => {
    expect(handErrors(before, swap(before, old, row), actor)).toEqual(errors);
  });

  test('one edit may finish a task and start the next', () => {
    const after = swap(swap(before, 'in_progress', 'done'), SHIP, 'T2 | Ship | in_progress | Ann | T1');
    expect(verdict(logged(after, 'Ann finished T1 and started T2.'), 'Ann')).toEqual([]);
  });

  test('a change that the log does not record is a warning', () => {
    expect(verdict(swap(before, 'in_progress', 'done'), 'Ann')).toEqual(['missing-log-entry (w)']);
    expect(verdict(swap(before, SHIP, 'T2 | Ship | pending | - | -'), 'Bob')).toEqual(['missing-log-entry (w)']);
    expect(verdict(logged(swap(before, 'in_progress', 'done'), 'Ann finished T10.'), 'Ann')).toEqual([
      'missing-log-entry (w)',
    ]);
  });

  test('a dependency added to work under way is a warning', () => {
    expect(verdict(swap(before, BUILD, 'T1 | Build | in_progress | Ann | T3'), 'Ann')).toEqual([
      'dependency-not-done (w)',
    ]);
  });

  test('rewriting lines to no effect is a warning, and prose is free', () => {
    expect(verdict(swap(before, BUILD, 'T1   | Build   | in_progress | Ann | -'), 'Bob')).toEqual([
      'non-minimal-edit (w)',
    ]);
    expect(verdict(before.replaceAll('\n', '\r\n'), 'Bob')).toEqual(['non-minimal-edit (w)']);
    expect(StatusFile.checkEdit(before, `# Title\n\nSome prose.\n\n${before}`)).toEqual({
      ok: true,
      diagnostics: [],
      changes: [],
    });
  });

  test("renaming the owner column does not free another's claim", () => {
    expect(handErrors(before, swap(before, '| Owner |', '| Misc |'), 'Bob')).toEqual(['not-owner']);
  });
});

describe('losses', () => {
  test('a row may go only with an entry that says so', () => {
    expect(handErrors(before, without(before, DOCS), 'Bob')).toEqual(['row-removed']);
    expect(handErrors(before, logged(without(before, DOCS), 'Bob removed T3: not needed'), 'Bob')).toEqual([]);
  });

  test.each(['Bob looked at T3', 'Bob removed T30'])('"%s" does not say so', (words) => {
    const told = logged(before, words);
    expect(handErrors(before, without(told, DOCS), 'Bob')).toEqual(['row-removed']);
    expect(handErrors(told, without(told, DOCS), 'Bob')).toEqual(['row-removed']);
  });

  test("removing one of a doubled row must not remove another's claim", () => {
    const doubled = swap(before, BUILD, `${BUILD} |\n| T1 | Build | pending | - | -`);
    expect(handErrors(doubled, before, 'Bob')).toEqual([]);
    expect(handErrors(doubled, without(doubled, BUILD), 'Bob')).toEqual(['not-owner', 'row-removed']);
  });

  test('nor does an old entry about removing something else', () => {
    const told = logged(before, 'Bob removed the blocker on T3');
    expect(handErrors(told, without(told, DOCS), 'Bob')).toEqual(['row-removed']);
  });

  test('the entry may come in an edit of its own', () => {
    const announced = logged(before, 'Bob removed T3: not needed');
    expect(handErrors(announced, without(announced, DOCS), 'Bob')).toEqual([]);
  });

  test('with no log, one row may go in an edit that does nothing else', () => {
    const text = bare(BUILD, SHIP, DOCS);
    expect(handErrors(text, bare(BUILD, SHIP), 'Ann')).toEqual([]);
    expect(handErrors(text, bare(BUILD), 'Ann')).toEqual(['row-removed']);
    expect(handErrors(text, bare('T1 | Build | done | Ann | -', SHIP), 'Ann')).toEqual(['row-removed']);
  });

  test.each([
    ['a comment', '<!--\n', '-->\n'],
    ['a fence', '```\n', '```\n'],
  ])('hiding the table in %s loses its rows', (_, open, close) => {
    const after = open + swap(before, '\n## Log', `${close}\n## Log`);
    expect(handErrors(before, after, 'Ann')).toEqual(['row-removed']);
  });

  test('a board may be deleted once all work is finished', () => {
    expect(handErrors(board('T1 | a | done | - | -', 'T2 | b | cancelled | - | -'), null, 'Bob')).toEqual([]);
    expect(handErrors(bare(DOCS), null, 'Bob')).toEqual(['row-removed']);
    expect(handErrors(bare(DOCS), '', 'Operator')).toEqual(['row-removed']);
  });

  test('a new file records work as it stands', () => {
    expect(handErrors(null, release, 'Bob')).toEqual([]);
  });
});

describe('the log', () => {
  const [STARTED, FIRST] = ['- 2026-03-02 09:30 − Ann started T1.\n', '- 2026-03-02 09:00 − File initialized.\n'];
  const NEW = '- 2026-03-02 10:00 − Bob: hello\n';

  test.each([
    ['a new entry at the top', NEW + STARTED + FIRST, []],
    ['a new entry at the bottom', STARTED + FIRST + NEW, ['log-misplaced']],
    ['a new entry in the middle', STARTED + NEW + FIRST, ['log-misplaced']],
    ['a reworded entry', STARTED.replace('started', 'began') + FIRST, ['log-rewritten']],
    ['a new time', STARTED.replace('09:30', '09:45') + FIRST, ['log-rewritten']],
    ['a lost entry', STARTED, ['log-rewritten']],
    ['swapped entries', FIRST + STARTED, ['log-rewritten']],
    ['a day that does not exist', NEW.replace('03-02', '02-30') + STARTED + FIRST, ['invalid-date']],
    ['another spelling of the date', NEW.replace('2026-03-02', 'March 2, 2026') + STARTED + FIRST, ['date-format']],
  ])('%s', (_, entries, errors) => {
    for (const actor of ['Bob', 'Operator', null])
      expect(handErrors(before, swap(before, STARTED + FIRST, entries), actor)).toEqual(errors);
  });
});

describe('only new faults block', () => {
  const DOCS_AFTER_T9 = 'T3 | Docs | pending | - | T9';

  test.each([
    ['a doubled row', swap(before, BUILD, `${BUILD} |\n| ${BUILD}`)],
    ['a lost cell', swap(before, BUILD, 'T1 | Build | in_progress | Ann')],
    ['a row cut off by a blank line', swap(before, `| ${SHIP}`, `\n| ${SHIP}`)],
    ['several owners', swap(before, '| Ann |', '| Ann, Eve |')],
    ['a misspelt status', swap(before, 'in_progress', 'in_porgress')],
    ['a cycle', swap(before, DOCS, 'T3 | Docs | pending | - | T3')],
    ['an unknown dependency', swap(before, DOCS, DOCS_AFTER_T9)],
    ['a bad date', swap(before, '2026-03-02 09:00', '2026-02-30 09:00')],
    ['a date in another spelling', swap(before, '2026-03-02 09:00', 'March 2, 2026 09:00')],
  ])('anyone may work beside %s, and correct it', (_, broken) => {
    expect(StatusFile.lint(broken, clock)).not.toEqual([]);
    expect(status.note(broken, 'Working', by('Bob')).codes).toEqual([]);
    expect(handErrors(broken, before, 'Bob')).toEqual([]);
  });

  test('a fault is known by its record, wherever its line moves', () => {
    const broken = board(BUILD, SHIP, DOCS_AFTER_T9);
    expect(handErrors(broken, `# Title\n\n${board(DOCS_AFTER_T9, BUILD, SHIP)}`, 'Bob')).toEqual([]);
    expect(handErrors(broken, board(BUILD, `${SHIP}, T9`, DOCS), 'Bob')).toEqual(['unknown-dependency']);
  });

  test('a dead link in an entry may be corrected', () => {
    const text = logged(before, 'Ann: see [the plan](pln.md)');
    expect(handErrors(text, swap(text, 'pln.md', 'plan.md'), 'Bob')).toEqual([]);
  });
});

describe('conflict markers', () => {
  const claimOf = (name) => `| T3 | Docs | in_progress | ${name} | - |\n`;
  const withRow = (text) => swap(before, `| ${DOCS} |\n`, text);
  const conflicted = withRow(`<<<<<<< ours\n${claimOf('Bob')}=======\n${claimOf('Eve')}>>>>>>> theirs\n`);

  test('no edit may add them', () => {
    expect(handErrors(before, conflicted, 'Operator')).toContain('conflict-markers');
  });

  test('the row between them is closed, and the rest is open', () => {
    expect(status.complete(conflicted, 'T3', by('Bob')).outcome).toEqual(['conflict-markers']);
    expect(status.complete(conflicted, 'T1', by('Ann')).codes).toEqual([]);
  });

  test('so are the rows below them', () => {
    const above = swap(before, `| ${SHIP} |\n`, `<<<<<<< ours\n| ${SHIP} |\n=======\n>>>>>>> theirs\n`);
    expect(status.claim(above, 'T3', by('Bob')).codes).toEqual([]);
  });

  test("a resolution keeps both sides' log entries", () => {
    const [ours, theirs] = ['Bob: one', 'Eve: two'].map((text) => `- 2026-03-02 09:30 − ${text}\n`);
    const text = swap(before, '\n- 2026', `\n<<<<<<< ours\n${ours}=======\n${theirs}>>>>>>> theirs\n- 2026`);
    expect(handErrors(text, logged(before, 'Eve: two', 'Bob: one'), 'Bob')).toEqual([]);
    expect(handErrors(text, logged(before, 'Bob: one'), 'Bob')).toEqual(['log-rewritten']);
  });

  test('anyone may resolve them to either side, but not to a third', () => {
    expect(handErrors(conflicted, withRow(claimOf('Bob')), 'Zed')).toEqual([]);
    expect(handErrors(conflicted, withRow(claimOf('Eve')), 'Zed')).toEqual([]);
    expect(handErrors(conflicted, withRow(claimOf('Zed')), 'Zed')).toEqual(['already-claimed', 'not-owner']);
  });
});

describe('lint', () => {
  test('passes the plain form, with done rows that the log never names', () => {
    expect(StatusFile.lint(release, clock)).toEqual([]);
  });

  test('locates each fault', () => {
    const text = logged(
      board(
        BUILD,
        'T2 | Early | done | - | T1',
        'T3 | Loop | pending | - | T4',
        'T4 | Loop | pending | - | T3',
        'T5 | Lost | pending | - | T99',
        'T6 | Nobody | in_progress | - | -',
        'T7 | Crowd | in_progress | Bob, Eve | -',
        'T8 | Odd | staged | - | -',
        'T8 | Again | pending | - | -',
      ),
      'Ann started T1.',
    );
    const unordered = `${text}- 2026-03-02 09:45 − Late.\n- 03/04/2026 − Unclear.\n`;
    expect(located(StatusFile.lint(unordered, { ...clock, now: '2026-03-03T00:00:00Z' }))).toEqual([
      '3: stale-claim (w)',
      '4: dependency-not-done (w)',
      '5: dependency-cycle',
      '7: unknown-dependency',
      '8: missing-owner',
      '9: multiple-owners',
      '10: unknown-status (w)',
      '11: duplicate-id',
      '19: log-order (w)',
      '20: invalid-date',
    ]);
  });
});
