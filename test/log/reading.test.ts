import { LogFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { clock, codes, fixture, fixturesIn, lines, located, values } from '../support.ts';

const read = (text) => LogFile.parse(text).entries.map(({ date, time, author, text }) => [date, time, author, text]);

test.each(
  Object.entries({
    'bullets.md': [
      ['2026-02-27', '14:00', 'Ann', 'Measured the tide gauge and\nwrote down the readings.'],
      ['2026-02-28', '09:30', 'Bob', 'Replaced the float.\n- The old one had a crack.'],
    ],
    'headings.md': [
      [
        '2026-03-01',
        null,
        null,
        'Second firing\n\nCone 6 reached.\n\n### Details\n\n```md\n## 2026-01-01 — An example, not an entry\n```',
      ],
      ['2026-02-28', null, null, 'First firing\n\nThe kiln tripped its breaker.'],
    ],
    'fields.md': [
      ['2026-02-27', null, 'Ann', 'Counted the herons\n\nNine at dawn.'],
      ['2026-02-28', null, 'Bob', 'Mended the hide\n\nThe roof leaked.'],
    ],
    'table.md': [
      ['2026-02-27', null, 'Ann', 'Checked the map'],
      ['2026-02-28', null, 'Bob', 'Ran `a | b`'],
    ],
    'history.log': [
      ['2026-03-01', '09:00:00Z', null, 'Woke and read the to-dos'],
      ['2026-03-01', '09:05:30Z', null, 'Sorted the post'],
    ],
  }),
)('%s', (name, entries) => {
  expect(read(fixture(`log/${name}`))).toEqual(entries);
  expect(LogFile.lint(fixture(`log/${name}`), clock)).toEqual([]);
});

test.each(fixturesIn('log'))('%s is plain data, and reads the same however it is saved', (path) => {
  const text = fixture(path);
  const doc = LogFile.parse(text);
  expect(LogFile.schema.parse(JSON.parse(JSON.stringify(doc)))).toEqual(doc);
  for (const saved of [
    text.replaceAll('\n', '\r\n'),
    `\ufeff${text}`,
    text.trimEnd(),
    `---\ndate: 2026-01-01\n---\n${text}`,
  ])
    expect(values(LogFile.parse(saved).entries)).toEqual(values(doc.entries));
});

test("a table's other columns are kept", () => {
  expect(LogFile.parse(fixture('log/table.md')).entries.map(({ fields }) => fields)).toEqual([
    { Result: 'ok' },
    { Result: 'failed' },
  ]);
});

test.each([
  ['## 2026-03-02 — Dug', null, 'Dug'],
  ['## [2026-03-02] ingest', null, 'ingest'],
  ['### Dug (2026-03-02)', null, 'Dug'],
  ['## Claude — March 2, 2026\nDug', 'Claude', 'Dug'],
  ['## D-018 — Dug\n**Date:** 2026-03-02', null, 'D-018 — Dug'],
  ['2026-03-02\n----------\nDug', null, 'Dug'],
  ['- Dug (2026-03-02)', null, 'Dug'],
  ['1. 2026-03-02: Dug', null, 'Dug'],
  ['- 2026-03-02 [Ann] Dug', 'Ann', 'Dug'],
  ['- 2026-03-02 Note: dug', null, 'Note: dug'],
  ['**2026-03-02** — Dug', null, 'Dug'],
])('the entry %j', (source, author, text) => {
  expect(read(lines('# Log', '', source))).toEqual([['2026-03-02', null, author, text]]);
});

test.each([' 09:15', ' 09:15:30', 'T09:15:30Z', 'T23:15-08:00', ' 23:15 PST', ' 9:15 PM'])(
  'the time %j is kept as written, and never shifts the date',
  (time) => {
    expect(read(`- 2026-03-02${time} — Dug\n`)).toEqual([['2026-03-02', time.slice(1), null, 'Dug']]);
  },
);

describe('dates', () => {
  const readDate = (date) => {
    const { entries, diagnostics } = LogFile.parse(lines('# Log', '', `- ${date} — Dug`));
    return [entries[0].date, ...codes(diagnostics)];
  };

  test.each(['March 14, 2026', '14 Mar 2026', '2026/03/14', '2026-3-14', '14.03.2026', '03/14/2026', '2026年3月14日'])(
    '%s is read, with a warning',
    (date) => expect(readDate(date)).toEqual(['2026-03-14', 'date-format (w)']),
  );

  test.each(['2026-02-29', '2026-13-01', '03/04/2026'])('%s is not guessed', (date) => {
    expect(readDate(date)).toEqual([null, 'invalid-date']);
  });

  test('a range is no date', () => {
    expect(readDate('2026-03-01 to 2026-03-04').slice(1)).toEqual(['date-range']);
  });
});

test('placeholders, comments and fences hold no entries', () => {
  const text = lines(
    '# Log',
    '',
    '<!--',
    '- 2026-01-01 — a',
    '-->',
    '```',
    '- 2026-01-02 — b',
    '```',
    '- YYYY-MM-DD — what happened',
    '- 2026-01-03 — c',
  );
  expect(read(text)).toEqual([['2026-01-03', null, null, 'c']]);
});

test('prose is said to hold no log', () => {
  expect(codes(LogFile.lint('# Welcome\n\nNothing happened here.\n'))).toEqual(['no-entries (w)']);
});

test('an entry out of order is a warning, and ties are normal', () => {
  const days = ['01', '02', '02', '05', '03', '06'];
  expect(located(LogFile.lint(lines(...days.map((day, index) => `- 2026-02-${day} — Entry ${index}`))))).toEqual([
    '5: log-order (w)',
  ]);
});
