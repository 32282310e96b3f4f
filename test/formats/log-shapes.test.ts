import { defineFormat, LogFile, StatusFile } from 'blackboard-md';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { by, codes, run, values } from './workspace-samples.ts';

const append = (text, context = by('Eve')) => run(LogFile, 'append', text, 'Did it', context);
const days = '# Log\n\n## 2026-03-04\n- 09:00 Ann: a\n\n## 2026-03-05\n- 08:00 Ann: b\n- 09:00 Bob: c\n';

test('timed items under a heading per day are entries', () => {
  expect(values(LogFile.parse(days).entries)[2]).toEqual({
    date: '2026-03-05',
    time: '09:00',
    author: 'Bob',
    text: 'c',
  });
  expect(append(days)).toBe(`${days}- 10:00 Eve: Did it\n`);
  expect(append(days, by('Eve', { now: '2026-03-06T07:00:00Z' }))).toBe(
    `${days}\n## 2026-03-06\n- 07:00 Eve: Did it\n`,
  );
  expect(run(LogFile, 'redact', days, 0, by('Operator'))).toBe(days.replace(': a', ': [redacted by Operator]'));
  const { text, archive } = LogFile.rotate(days, '', { keep: 1 });
  expect(values([...LogFile.parse(archive).entries, ...LogFile.parse(text).entries])).toEqual(
    values(LogFile.parse(days).entries),
  );
});

test('a dated item after a heading entry is an entry, in a log of such items', () => {
  const mixed = '- 2026-03-01 a\n- 2026-03-02 b\n\n## 2026-03-03 — c\n\nMore.\n\n- 2026-03-04 d\n';
  expect(LogFile.parse(mixed).entries.map(({ text }) => text)).toEqual(['a', 'b', 'c\n\nMore.', 'd']);
});

test('a checkbox may precede the date', () => {
  expect(values(LogFile.parse('- [x] 2026-02-28 a\n').entries)).toEqual([{ date: '2026-02-28', text: 'a' }]);
});

test.each([
  ['# Log\n\n- (no entries yet)\n', '- 2026-03-05 10:00 — Eve: Did it\n'],
  ['## 2026-03-01\n\nProse.\n', '\n## 2026-03-05 — Eve: Did it\n'],
  ['## Session: 2026-03-01\n\nProse.\n', '\n## 2026-03-05 — Eve: Did it\n'],
  ['| # | Date | Agent | Entry |\n|-|-|-|-|\n| 1 | 2026-03-01 | Ann | a |\n', '| 2 | 2026-03-05 | Eve | Did it |\n'],
])('appends to %j', (text, added) => {
  expect(append(text)).toBe(text + added);
});

test('a tagged line can be redacted', () => {
  const text = '# Log\n\n[NOTE] a key\n\n[NOTE] b\n';
  expect(run(LogFile, 'redact', text, 0, by('Operator'))).toBe(text.replace('[NOTE] a key', '[redacted by Operator]'));
});

const Risks = defineFormat({
  kind: 'risks',
  records: {
    risks: {
      shape: 'table',
      key: 'id',
      schema: z.object({ id: z.string(), title: z.string().check(z.minLength(3)), weeks: z.array(z.number()) }),
    },
  },
});
const risks = '| ID | Title | Weeks |\n|-|-|-|\n| K1 | Fire | 1, 2 |\n| K2 | Flood | |\n';

test("a user's keyed table warns of a lost row, and refuses to lose them all", () => {
  const levels = (after, actor) =>
    Risks.checkEdit(risks, after, { actor })
      .diagnostics.filter(({ code }) => code === 'row-removed')
      .map(({ severity }) => severity);
  expect([levels(risks.replace(/.*K2.*\n/, '')), levels(null), levels(null, 'Operator')]).toEqual([
    ['warning'],
    ['error'],
    [],
  ]);
});

test('lists of numbers are read, and a rejected row is named', () => {
  const doc = Risks.parse(risks.replace('Flood', 'No'));
  expect([doc.risks[0].weeks, codes(doc), doc.diagnostics[0].record]).toEqual([[1, 2], ['invalid-value'], 'K2']);
});

test('create refuses an unknown key and a cycle', () => {
  expect(() => StatusFile.create({ task: [] })).toThrow('This format has no "task"');
  const tasks = [
    { id: 'T1', title: 'a', dependsOn: ['T2'] },
    { id: 'T2', title: 'b', dependsOn: ['T1'] },
  ];
  expect(() => StatusFile.create({ tasks })).toThrow(expect.objectContaining({ code: 'dependency-cycle' }));
});

test.each(['- Dug (2026-03-02)\n', '### Dug (2026-03-02)\n', '- Dug — 2026-03-02\n'])(
  'a lone word is the text of %j',
  (text) => {
    expect(values(LogFile.parse(text).entries)).toEqual([{ date: '2026-03-02', text: 'Dug' }]);
  },
);

test('a dash in the sleep column may be filled in', () => {
  const text = '| Wake | Sleep | Action |\n|-|-|-|\n| 2026-03-01 09:00 | — | a |\n';
  expect(codes(LogFile.checkEdit(text, text.replace('—', '09:40')))).toEqual([]);
});

test('prose is a log only under a title that says so', () => {
  expect(['Welcome', 'Builder log'].map((title) => codes(LogFile.lint(`# ${title}\n\nSome words.\n`)))).toEqual([
    ['no-entries'],
    [],
  ]);
});
