import { defineFormat, LogFile, StatusFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import * as z from 'zod/mini';
import { at, board, done, edit, FIRST, HEADER, LOG, lines, marked, ROWS } from './boards.ts';

const base = board();
const [T1, T2, T3] = ROWS;
const claim = (text, id, actor, time) => done(StatusFile.claim(text, id, at(actor, time)));
const started = (actor, id, time) => `- 2026-03-02 ${time} − ${actor} started ${id}.`;

/** Both ways round give this very text. */
function expectClean(ancestor, ours, theirs, text, format = StatusFile) {
  expect(format.merge(ancestor, ours, theirs)).toEqual({ ok: true, text, conflicts: [] });
  expect(format.merge(ancestor, theirs, ours)).toEqual({ ok: true, text, conflicts: [] });
}

function expectConflicts(ancestor, ours, theirs, expected, text, format = StatusFile) {
  const summary = ({ ok, conflicts }) => [ok, ...conflicts.map(({ code, record }) => `${code} ${record ?? ''}`.trim())];
  const result = format.merge(ancestor, ours, theirs);
  expect(summary(result)).toEqual([false, ...expected]);
  expect(summary(format.merge(ancestor, theirs, ours))).toEqual([false, ...expected]);
  if (text !== undefined) expect(result.text).toBe(text);
}

/** Two edits, each a list of replacements, merge into the text that has both. */
function expectBoth(ancestor, ours, theirs, format = StatusFile) {
  const [a, b] = [edit(ancestor, ...ours), edit(ancestor, ...theirs)];
  expectClean(ancestor, a, b, edit(a, ...theirs), format);
}

describe('rows', () => {
  test('neighbouring claims merge, and the log keeps its direction', () => {
    const rows = [T1, '| T2 | Build | in_progress | Bob | T1 |', '| T3 | Test | in_progress | Cy | |'];
    const entries = [started('Cy', 'T3', '09:05'), started('Bob', 'T2', '09:00')];
    expectClean(base, claim(base, 'T2', 'Bob', '09:00'), claim(base, 'T3', 'Cy', '09:05'), board(rows, entries));
  });

  test('cells of one row merge', () => expectBoth(base, ['Build', 'Build it'], ['pending | | T1', 'blocked | | T1']));

  test('new rows of both sides stay', () => {
    const [T4, T5] = ['| T4 | Ship | pending | | |', '| T5 | Tell | pending | | |'];
    expectClean(base, board([...ROWS, T4]), board([...ROWS, T5]), board([...ROWS, T4, T5]));
    expectClean(base, board([...ROWS, T4]), board([...ROWS, T4, T5]), board([...ROWS, T4, T5]));
  });

  test('a note in a status cell survives the other side’s status change', () => {
    const noted = edit(base, 'Test | pending', 'Test | pending (needs keys)');
    const claimed = claim(base, 'T3', 'Cy', '09:00');
    expectClean(base, noted, claimed, edit(claimed, 'in_progress', 'in_progress (needs keys)'));
  });

  test('a title and the dependencies in its cell merge', () => {
    const table = (cell) =>
      lines(
        '| ID | Task | Status |',
        '|---|---|---|',
        '| T1 | A | done |',
        '| T2 | B | done |',
        `| T3 | ${cell} | pending |`,
      );
    expectClean(table('Test (T1)'), table('Test it (T1)'), table('Test (T1,T2)'), table('Test it (T1,T2)'));
  });

  test('dependencies merge one by one', () => {
    const needs = (ids) => board([...ROWS, `| T4 | Ship | pending | | ${ids} |`]);
    expect(StatusFile.merge(needs('T1'), needs('T1, T2'), needs('T3')).text).toBe(needs('T2, T3'));
  });

  test('a new column reaches the other side’s new and changed rows', () => {
    const wide = (...rows) => lines('| ID | Size | Status |', '|---|---|---|', ...rows);
    const narrow = (...rows) => lines('| ID | Status |', '|---|---|', ...rows);
    const ours = narrow('| T1 | done |', '| T2 | pending |');
    expectClean(
      narrow('| T1 | pending |'),
      ours,
      wide('| T1 | S | pending |'),
      wide('| T1 | S | done |', '| T2 | | pending |'),
    );
    const filled = wide('| T1 | L | pending |');
    expectConflicts(wide('| T1 | S | pending |'), filled, narrow('| T1 | pending |'), ['both-changed T1']);
  });

  test('each side adds a column', () => {
    const table = (a, b) =>
      lines(
        `| ID |${a && ' A |'} Status |${b && ' B |'}`,
        `|---|${a && '---|'}---|${b && '---|'}`,
        `| T1 |${a} done |${b}`,
      );
    expectClean(table('', ''), table(' 1 |', ''), table('', ' 2 |'), table(' 1 |', ' 2 |'));
  });

  test('a re-padded table takes the other side’s values', () => {
    const padded = (status) =>
      lines(
        '| ID  | Status      |',
        '| --- | ----------- |',
        `| T1  | ${status.padEnd(11)} |`,
        '| T2  | pending     |',
      );
    const plain = (status) => lines('| ID | Status |', '|---|---|', `| T1 | ${status} |`, '| T2 | pending |');
    expectClean(plain('pending'), plain('done'), padded('pending'), padded('done'));
  });

  test('a row that moves to another table takes the other side’s edit along, and no new neighbour', () => {
    const tables = (open, closed) =>
      lines('## Open', '', ...HEADER, ...open, '', '## Closed', '', ...HEADER, ...closed);
    const [renamed, T4] = [T3.replace('Test', 'Try'), '| T4 | Ship | pending | | |'];
    expectClean(
      tables([T2, T3], [T1]),
      tables([], [T2, T3, T1]),
      tables([T2, renamed, T4], [T1]),
      tables([T4], [T2, renamed, T1]),
    );
  });

  test('a damaged row passes through, and conflicts only if both sides touch it', () => {
    const damaged = edit(base, 'Test |', 'Test a | b |');
    expectBoth(damaged, ['Build', 'Make'], ['Test a | b', 'Test a \\| b']);
    expectConflicts(damaged, edit(damaged, 'Test a', 'Try a'), edit(damaged, 'a | b', 'a \\| b'), ['both-changed T3']);
  });
});

describe('conflicts', () => {
  test('a double claim is marked around its row alone, with both entries kept', () => {
    const [ours, theirs] = ['| T2 | Build | in_progress | Bob | T1 |', '| T2 | Build | in_progress | Cy | T1 |'];
    const result = StatusFile.merge(base, claim(base, 'T2', 'Bob', '09:00'), claim(base, 'T2', 'Cy', '09:05'));
    expect(result).toEqual({
      ok: false,
      text: board([T1, ...marked([ours], [theirs]), T3], [started('Cy', 'T2', '09:05'), started('Bob', 'T2', '09:00')]),
      conflicts: [
        {
          code: 'double-claim',
          severity: 'error',
          message: 'T2 was claimed on both sides, by Bob and by Cy. Keep one claim, and tell the other agent to stop.',
          record: 'T2',
          field: 'status',
          ours: `${ours}\n`,
          theirs: `${theirs}\n`,
          position: { start: { line: 6, column: 1, offset: 105 }, end: { line: 10, column: 15, offset: 219 } },
        },
      ],
    });
  });

  test('two claims under one name conflict, and the very same claim does not', () => {
    const first = claim(base, 'T2', 'Bob', '09:00');
    expectConflicts(base, first, claim(base, 'T2', 'Bob', '09:01'), ['double-claim T2']);
    const more = claim(first, 'T3', 'Cy', '09:10');
    expectClean(base, first, more, more);
    const finish = (text) => done(StatusFile.complete(text, 'T2', at('Bob', '10:00')));
    expectConflicts(base, finish(first), finish(claim(base, 'T2', 'Bob', '09:01')), ['double-claim T2']);
  });

  test('with no log, nothing shows that two like claims are one', () => {
    const bare = lines(...HEADER, ...ROWS);
    const claimed = claim(bare, 'T2', 'Bob', '09:00');
    expectConflicts(bare, claimed, edit(claimed, 'Test', 'Try'), ['double-claim T2']);
  });

  test('a claim that was given back does not count', () => {
    const released = done(StatusFile.release(claim(base, 'T2', 'Bob', '09:00'), 'T2', at('Bob', '09:01')));
    expect(StatusFile.merge(base, released, claim(base, 'T2', 'Cy', '09:05')).conflicts).toEqual([]);
  });

  test('a claim does not pass to an owner that the other side named', () => {
    const planned = edit(base, 'pending | | T1', 'pending | Bob | T1');
    expectConflicts(planned, claim(planned, 'T2', 'Bob', '09:00'), edit(planned, 'Bob', 'Cy'), ['both-changed T2']);
  });

  test('different tasks under one new id', () => {
    const [ours, theirs] = ['| T4 | Ship | pending | | |', '| T4 | Tell | pending | | |'];
    const text = board([...ROWS, ...marked([ours], [theirs])]);
    expectConflicts(base, board([...ROWS, ours]), board([theirs, ...ROWS]), ['same-new-id T4'], text);
  });

  test('a row changed here and removed there', () => {
    const changed = T3.replace('Test', 'Try');
    const text = board([T1, T2, ...marked([changed], [])]);
    expectConflicts(base, board([T1, T2, changed]), board([T1, T2]), ['changed-and-removed T3'], text);
    expectClean(base, board([T1, T2, T3.replace('Test', 'Test   ')]), board([T1, T2]), board([T1, T2]));
  });

  test('a cycle made of one edge from each side', () => {
    const [ours, theirs] = ['| T2 | Build | pending | | T1, T3 |', '| T3 | Test | pending | | T2 |'];
    const result = StatusFile.merge(base, board([T1, ours, T3]), board([T1, T2, theirs]));
    expect(result.conflicts.map(({ code }) => code)).toEqual(['dependency-cycle']);
    expect(result.text).toBe(board([T1, ...marked([ours, T3], [T2, theirs])]));
  });

  test('a dependency on a removed task, and a claim of a task that got a dependency', () => {
    const needs = edit(base, '| | T1 |', '| | T1, T3 |');
    expectConflicts(base, needs, done(StatusFile.removeTask(base, 'T3', at('Ann', '09:00'))), [
      'unknown-dependency T2',
    ]);
    expectConflicts(base, needs, claim(base, 'T2', 'Bob', '09:00'), ['dependency-not-done T2']);
  });

  test('a broken rule is found beside another conflict', () => {
    const ours = edit(base, '| | T1 |', '| | T3 |', 'Plan', 'Think');
    const theirs = edit(base, 'Test | pending | | |', 'Test | pending | | T2 |', 'Plan', 'Draw');
    expect(StatusFile.merge(base, ours, theirs).conflicts.map(({ code }) => code)).toEqual([
      'both-changed',
      'dependency-cycle',
    ]);
  });

  test('two edits that are legal one after the other need not be legal as one', () => {
    expectBoth(lines(...HEADER, ...ROWS), [`${T3}\n`, ''], ['Build', 'Make']);
  });

  test('a fault that one side already has is no conflict', () =>
    expectBoth(base, ['| | T1 |', '| | T9 |'], ['Test', 'Try']));

  test('each side removes another copy of a doubled row', () => {
    const copy = T3.replace('Test', 'Try');
    expectConflicts(board([...ROWS, copy]), base, board([T1, T2, copy]), ['row-removed T3']);
  });

  test('a row does not outlive its table', () => {
    const result = StatusFile.merge(
      base,
      lines('# Status', ...LOG, FIRST),
      board([...ROWS, '| T4 | Ship | pending | | |']),
    );
    expect(result.conflicts.map(({ code, theirs }) => [code, theirs])).toEqual([
      ['changed-and-removed', '| T4 | Ship | pending | | |\n'],
    ]);
  });

  test('conflicts in the base, as git leaves them when it merges ancestors, drop nothing', () => {
    const [a, b] = [T3.replace('Test', 'Try'), T3.replace('Test', 'Prove')];
    expectConflicts(board([T1, T2, ...marked([a], [b])]), board([T1, T2, a]), board([T1, T2, b]), ['same-new-id T3']);
  });

  test('the marker size is an option', () => {
    const sides = [edit(base, 'Status\n', 'A\n'), edit(base, 'Status\n', 'B\n')];
    const text = edit(base, '# Status\n', lines('<<<<<<<<< ours', '# A', '=========', '# B', '>>>>>>>>> theirs'));
    expect(StatusFile.merge(base, ...sides, { markerSize: 9 }).text).toBe(text);
    expect(() => StatusFile.merge(base, ...sides, { markerSize: 0 })).toThrow('markerSize');
  });

  test('a file past a limit is not merged', () => {
    expectConflicts(base, `${base}\n${'> '.repeat(70)}deep\n`, edit(base, 'Test', 'Try'), ['too-deep']);
  });
});

describe('prose and whole files', () => {
  const prose = edit(base, '# Status\n', lines('# Status', '', 'One.', 'Two.', '', 'Three.', '', '- a'));

  test('edits of neighbouring lines merge', () => expectBoth(prose, ['One.', 'Uno.'], ['Two.', 'Dos.']));
  test('a paragraph stays apart', () => expectBoth(prose, ['One.\n', ''], ['Two.', 'Dos.']));
  test('prose merges beside a new row', () =>
    expectBoth(base, ['\n## Log', '\nA remark.\n\n## Log'], [T3, `${T3}\n| T4 | Ship | pending | | |`]));
  test('a renamed heading keeps the other side’s entry', () =>
    expectBoth(base, ['## Log', '## Activity log'], [FIRST, `${started('A', 'T9', '09:00')}\n${FIRST}`]));

  test('new list items and new sections of both sides stay', () => {
    const more = (text) => edit(prose, '- a\n', `- a\n${text}`);
    expectClean(prose, more('- b\n'), more('- c\n'), more('- b\n- c\n'));
    const [a, b] = ['\n## A\n\n```\na\n```\n', '\n## B\n\n```\nb\n```\n'];
    expectClean(base, base + a, base + b, base + a + b);
  });

  test('one line changed twice, or changed and removed', () => {
    const changed = edit(prose, 'Two.', 'Dos.');
    const shown = (theirs) => edit(prose, 'Two.\n', lines(...marked(['Dos.'], theirs)));
    expectConflicts(prose, changed, edit(prose, 'Two.', 'Zwei.'), ['both-changed'], shown(['Zwei.']));
    expectConflicts(prose, changed, edit(prose, 'Two.\n', ''), ['both-changed'], shown([]));
  });

  test('CRLF, a BOM and the final newline each follow the side that changed them', () => {
    const windows = (text) => `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n')}`;
    const claimed = claim(base, 'T2', 'Bob', '09:00');
    expectClean(base, windows(edit(base, 'Test', 'Try')), claimed, windows(edit(claimed, 'Test', 'Try')));
  });

  test('mixed line endings stay as they are', () =>
    expectBoth(edit(base, `${T1}\n`, `${T1}\r\n`), ['Plan', 'Think'], ['Test', 'Try']));

  test('a mixed file’s last line keeps its own ending', () => {
    const mixed = `${base}\n## Rules\r\n\r\n- a\r\n`;
    expectClean(mixed, `${mixed}- b\r\n`, `${mixed}- c\r\n`, `${mixed}- b\r\n- c\r\n`);
  });

  test('both sides create the file', () => {
    expectClean(null, board([T1, T2]), board([T1, T3]), base);
    expectClean(
      '',
      board([T1, T2]),
      board([T3]).replace(FIRST, started('A', 'T9', '09:00')),
      board(ROWS, [started('A', 'T9', '09:00')]),
    );
  });

  test('both sides create the log', () => {
    const bare = lines(...HEADER, ...ROWS);
    const note = (text, actor, time) => done(StatusFile.note(text, 'Hello.', at(actor, time)));
    const ours = note(bare, 'Ann', '09:00');
    expectClean(bare, ours, note(bare, 'Bob', '09:05'), note(ours, 'Bob', '09:05'));
  });

  test('the file’s own fields', () => {
    const compact = (text, time) => done(StatusFile.markCompacted(text, at('Ann', time)));
    const renamed = edit(base, 'Test', 'Try');
    expectClean(base, compact(base, '09:00'), renamed, compact(renamed, '09:00'));
    expectConflicts(base, compact(base, '09:00'), compact(base, '10:00'), ['both-changed lastCompactedAt']);
  });
});

describe('logs', () => {
  const shapes = {
    bullets: '# Log\n\n- 2026-03-01 08:00 — Ann: One.\n',
    'loose bullets': '# Log\n\n- 2026-03-01 08:00 — Ann: One.\n\n- 2026-03-01 08:30 — Ann: Two.\n',
    headings: '# Log\n\n## 2026-03-01 08:00 — Ann: One.\n\nBody.\n',
    'ruled headings, newest first':
      '# Log\n\n## 2026-03-01 08:30 — Ann: Two.\n\n---\n\n## 2026-03-01 08:00 — Ann: One.\n',
    lines: '[2026-03-01 08:00] Ann: One.',
    table: '| Date | Agent | Entry |\n|---|---|---|\n| 2026-03-01 08:00 | Ann | One. |\n\nThe end.\n',
    empty: '# Log\n',
  };
  const append = (text, ...times) =>
    times.reduce((log, time) => done(LogFile.append(log, `At ${time}.`, at('Bob', time))), text);

  test.each(Object.entries(shapes))('%s: the merge is the log that one writer would have made', (_, log) => {
    const all = append(log, '09:00', '09:10', '09:20', '09:30');
    expectClean(log, append(log, '09:00', '09:20'), append(log, '09:10', '09:30'), all, LogFile);
    expectClean(log, append(log, '09:00', '09:10', '09:30'), append(log, '09:10', '09:20'), all, LogFile);
  });

  test('a side’s own order stands even if its clock ran backwards', () => {
    const log = shapes.bullets;
    expectClean(
      log,
      append(log, '09:20', '09:00'),
      append(log, '09:30'),
      append(log, '09:20', '09:00', '09:30'),
      LogFile,
    );
  });

  test('an entry that one side wrote twice stays twice', () => {
    const log = shapes.bullets;
    expectClean(
      log,
      append(log, '09:00', '09:00'),
      append(log, '09:10'),
      append(log, '09:00', '09:00', '09:10'),
      LogFile,
    );
  });

  test('rotation on one side keeps the other’s new entries', () => {
    const log = append(shapes.bullets, '09:00', '09:10');
    const rotated = done(LogFile.rotate(log, '', { keep: 1 }));
    expectClean(log, rotated, append(log, '09:20'), append(rotated, '09:20'), LogFile);
  });

  test('both sides write under one day’s heading', () => {
    const log = shapes.headings;
    expectClean(log, `${log}\nAlpha.\n`, `${log}\nBeta.\n`, `${log}\nAlpha.\n\nBeta.\n`, LogFile);
  });
});

describe('a format of one’s own', () => {
  const Risks = defineFormat({
    kind: 'risks',
    records: {
      risks: {
        shape: ['table', 'headings'],
        key: 'id',
        schema: z.object({
          id: z.string(),
          title: z.string(),
          cost: z.nullable(z.number()),
          text: z.nullable(z.string()),
        }),
      },
    },
    checks: [
      ({ doc }) =>
        doc.risks.reduce((sum, { cost }) => sum + cost, 0) > 10
          ? [{ code: 'over-budget', message: 'Too dear. Cut.' }]
          : [],
    ],
  });
  const risks = lines('## R1: Fire', '', '- Cost: 1', '', 'One.', '', 'Two.', '', '## R2: Flood', '', '- Cost: 2');

  test('fields and lines of one record merge', () => {
    expectBoth(risks, ['Cost: 1', 'Cost: 3', 'One.', 'Uno.'], ['Fire', 'Blaze', 'Two.', 'Dos.'], Risks);
  });

  test('one field set twice conflicts', () => {
    expectConflicts(
      risks,
      edit(risks, 'Cost: 1', 'Cost: 3'),
      edit(risks, 'Cost: 1', 'Cost: 4'),
      ['both-changed R1'],
      undefined,
      Risks,
    );
  });

  test('its own rules judge the combination', () => {
    expectConflicts(
      risks,
      edit(risks, 'Cost: 1', 'Cost: 7'),
      edit(risks, 'Cost: 2', 'Cost: 7'),
      ['over-budget'],
      undefined,
      Risks,
    );
  });
});
