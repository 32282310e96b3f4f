import { LogFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, errorsOf, fixture, fixturesIn, lines, log, swap, table, values } from '../support.ts';

const [A, B, C] = ['- 2026-03-01 09:00 — Ann: one', '- 2026-03-01 09:10 — Bob: two', '- 2026-03-01 09:20 — Ann: three'];
const logOf = (...entries) => lines('# Log', '', ...entries);
const three = logOf(A, B, C);
const append = (text, context = by('Eve')) => log.append(text, 'Swept up.', context).text;

describe('append', () => {
  test.each([
    ['9:15 AM', '15:05', '3:05 PM'],
    ['9:15pm', '00:05', '12:05am'],
    ['9:15:00 PM UTC', '12:05', '12:05:00 PM UTC'],
  ])('keeps the 12-hour clock of %s', (sample, time, written) => {
    const before = logOf(`- 2026-03-01 ${sample} — Ann: one`);
    expect(append(before, by('Eve', { now: `2026-03-02T${time}:00Z` }))).toBe(
      `${before}- 2026-03-02 ${written} — Eve: Swept up.\n`,
    );
  });

  test('refuses an `expect`, which it has no record to hold against', () => {
    const { diagnostics } = LogFile.append(three, 'Swept up.', by('Eve', { expect: { text: 'three' } }));
    expect(diagnostics.map(({ code }) => code)).toEqual(['invalid-argument']);
  });

  test.each([
    ['bullets.md', ['* **2026-03-02 10:00** — **Eve**: Swept up.']],
    ['table.md', ['| 2026-03-02 | Eve   | Swept up.       |        |']],
    ['history.log', ['[2026-03-02T10:00:00Z] Eve: Swept up.']],
  ])('follows the shape of %s', (name, added) => {
    const text = fixture(`log/${name}`);
    expect(append(text)).toBe(text + lines(...added));
  });

  test('puts a heading on top of newer-first headings', () => {
    const text = fixture('log/headings.md');
    expect(append(text)).toBe(swap(text, '## 2026-03-01', '## 2026-03-02 — Eve: Swept up.\n\n## 2026-03-01'));
  });

  test.each([
    ['## [2026-02-27] a\n\n## [2026-02-28] b\n', '\n## [2026-03-02] Eve: Swept up.\n'],
    ['### a (2026-02-27)\n\n### b (2026-02-28)\n', '\n### Eve: Swept up. (2026-03-02)\n'],
    ['## a\n**Date:** 2026-02-27\n**Author:** Ann\n', '\n## Swept up.\n**Date:** 2026-03-02\n**Author:** Eve\n'],
    ['1. 2026-02-27: a\n2. 2026-02-28: b\n', '3. 2026-03-02: Eve: Swept up.\n'],
    ['- 2026-02-28T14:00+09:00 [Ann] a\n', '- 2026-03-02T19:00+09:00 [Eve] Swept up.\n'],
    ['', '- 2026-03-02 10:00 — Eve: Swept up.\n'],
    ['# Log\n', '\n- 2026-03-02 10:00 — Eve: Swept up.\n'],
  ])('to %j', (text, added) => {
    expect(append(text)).toBe(text + added);
  });

  test('the direction is a stated order, else the dates, else oldest first', () => {
    const NEW = '- 2026-03-02 10:00 — Eve: Swept up.';
    expect(append(logOf('Newest first.', '', A, B))).toBe(logOf('Newest first.', '', NEW, A, B));
    expect(append(logOf(C, B, A))).toBe(logOf(NEW, C, B, A));
    expect(append(logOf(A))).toBe(logOf(A, NEW));
  });

  test('stays above what follows the log', () => {
    const rest = lines('', '## Links', '', 'None yet.');
    expect(append(lines('## Log', '', A) + rest)).toBe(
      lines('## Log', '', A, '- 2026-03-02 10:00 — Eve: Swept up.') + rest,
    );
  });

  test("records a person's word", () => {
    expect(log.append(three, 'Ship it.', by('Eve', { onBehalfOf: 'Operator' })).diff.join()).toContain(
      '(on behalf of Operator)',
    );
  });

  test('refuses to write into an unclosed fence, or to write nothing', () => {
    const open = lines('## 2026-02-27 — a', '', '## 2026-02-28 — b', '```');
    expect(log.append(open, 'Lost?', by('Eve')).outcome).toEqual(['unwritable-value']);
    expect(log.append(three, '\n', by('Eve')).outcome).toEqual(['invalid-argument']);
  });
});

describe('rotate', () => {
  test('moves the oldest entries, whichever end they are at', () => {
    expect(log.rotate(three, '', { keep: 1 })).toMatchObject({
      text: logOf(C),
      archive: lines('# Archive', '', A, B),
      moved: 2,
    });
    const { text, archive } = log.rotate(logOf(C, B, A), logOf('- 2026-01-01 08:00 — Ann: zero'), { keep: 1 });
    expect([text, archive]).toEqual([logOf(C), logOf('- 2026-01-01 08:00 — Ann: zero', A, B)]);
  });

  test('a retry after only the archive was written doubles nothing', () => {
    const { text, archive } = log.rotate(three, '', { keep: 1 });
    expect(log.rotate(three, archive, { keep: 1 })).toMatchObject({ text, archive });
  });

  test('leaves a short log and its archive alone', () => {
    expect(log.rotate(three, 'Old.\n', {})).toMatchObject({ text: three, archive: 'Old.\n', moved: 0, edits: [] });
  });

  test.each(fixturesIn('log'))('loses nothing of %s', (path) => {
    const entriesOf = (...texts) => texts.flatMap((text) => values(LogFile.parse(text).entries));
    const { text, archive } = log.rotate(fixture(path), '', { keep: 1 });
    expect(entriesOf(text)).toHaveLength(1);
    expect(new Set(entriesOf(text, archive))).toEqual(new Set(entriesOf(fixture(path))));
  });

  test.each([-1, 1.5, '3'])('refuses to keep %j', (keep) => {
    expect(log.rotate(three, '', { keep }).outcome).toEqual(['invalid-argument']);
  });
});

test("a person's redaction leaves a mark, and empties the other columns", () => {
  const text = table('Date | Agent | Action | Detail', '2026-03-01 | Ann | Set the key | hunter2');
  expect(log.redact(text, 0, by('Ann')).outcome).toEqual(['human-only']);
  expect(values(LogFile.parse(log.redact(text, 0, by('Operator')).text).entries)).toEqual([
    { date: '2026-03-01', time: null, author: 'Ann', text: '[redacted by Operator]', fields: { Detail: '' } },
  ]);
});

describe('edits by hand', () => {
  const errors = (after, actor, more) => errorsOf(LogFile, three, after, by(actor, more));

  test.each([
    ['a new entry', logOf(A, B, C, '- 2026-03-02 10:00 — Eve: four'), []],
    ['one at the wrong end', logOf('- 2026-03-02 10:00 — Eve: four', A, B, C), ['log-misplaced']],
    ['a changed text', logOf(A, `${B} or three`, C), ['log-rewritten']],
    ['a changed author', logOf(A, B.replace('Bob', 'Eve'), C), ['log-rewritten']],
    ['a lost entry', logOf(A, C), ['log-rewritten']],
    ['a moved entry', logOf(B, A, C), ['log-rewritten']],
    ['a redaction by an agent', logOf(A, B.replace('two', '[redacted by Operator]'), C), ['human-only']],
    ['a deleted file', null, ['log-rewritten']],
  ])('%s', (_, after, expected) => {
    expect(errors(after, 'Eve')).toEqual(expected);
    expect(errors(after, null)).toEqual(expected);
  });

  test('entries may go only if the archive holds them all, unchanged', () => {
    const shorten = (...archived) => errors(logOf(C), 'Eve', { archive: logOf(...archived) });
    expect([shorten(A, B), shorten(A), shorten(A, `${B}!`)]).toEqual([[], ['log-rewritten'], ['log-rewritten']]);
  });

  test('an agent may add the sleep time to its own latest entry only', () => {
    const slept = (entry, actor) => errors(swap(three, entry, `${entry} (sleep 09:40)`), actor);
    expect([slept(C, 'Ann'), slept(B, 'Bob')]).toEqual([[], []]);
    expect([slept(A, 'Ann'), slept(C, 'Bob')]).toEqual([['log-rewritten'], ['log-rewritten']]);
  });

  test('or fill the sleep column of its row', () => {
    const row = (sleep) => table('Wake | Sleep | Action', `2026-03-01 09:00 | ${sleep} | Sorted the post`);
    expect(errorsOf(LogFile, row('-'), row('09:40'), by('Ann'))).toEqual([]);
    expect(errorsOf(LogFile, row('09:40'), row('09:50'), by('Ann'))).toEqual(['log-rewritten']);
  });

  test('correcting a bad date does not open the rest of the entry', () => {
    const broken = swap(three, '2026-03-01 09:10', '2026-02-30 09:10');
    expect(errorsOf(LogFile, broken, three, by('Eve'))).toEqual([]);
    expect(errorsOf(LogFile, broken, swap(three, 'two', 'too'), by('Eve'))).toContain('log-rewritten');
  });

  test('an entry that a merge doubled may be cut to one', () => {
    expect(errorsOf(LogFile, logOf(A, B, C, C), three, by('Eve'))).toEqual([]);
  });

  test('update is under the same rules', () => {
    const drop = (draft) => {
      draft.entries.shift();
    };
    expect(log.update(three, drop, by('Operator')).outcome).toEqual(['log-rewritten']);
  });
});

test('create writes bullets', () => {
  const entries = [{ date: '2026-03-01', time: '09:00', author: 'Ann', text: 'one' }];
  expect(LogFile.create({ entries })).toBe(logOf(A));
});

test.each([
  ['the key is [redacted], sorry', 'Operator', []],
  ['the key is [redacted by Operator], sorry', 'Operator', []],
  ['the key is [redacted], sorry', 'Ann', ['human-only']],
  ['the door is [redacted], sorry', 'Operator', ['log-rewritten']],
])('an entry changed to %j by %s gives %j', (text, actor, errors) => {
  const entry = (said) => logOf(`- 2026-03-01 09:00 — Ann: ${said}`);
  expect(errorsOf(LogFile, entry('the key is k-123, sorry'), entry(text), by(actor))).toEqual(errors);
});

test('between two commits, an entry may be sorted in by its time', () => {
  const judged = (after, context) => errorsOf(LogFile, logOf(A, C), after, context);
  expect([judged(three, { span: true }), judged(three, {}), judged(logOf(B, A, C), { span: true })]).toEqual([
    [],
    ['log-misplaced'],
    ['log-misplaced'],
  ]);
});
