import { LogFile, StatusFile, toMdast } from 'blackboard-md';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bare, release } from '../status/boards.ts';
import { by, clock, fixture, fixturesIn, holds, hostileText, lines, log, status, table, values } from '../support.ts';

const samples = [...fixturesIn('status'), ...fixturesIn('log')].map(fixture);

/** A sample as careless hands leave it: with text put in and cut out at any offset. */
const mangled = (texts) =>
  fc
    .tuple(
      fc.constantFrom(...texts),
      fc.array(fc.tuple(fc.nat(2000), fc.nat(6), hostileText), { maxLength: 3 }),
      fc.boolean(),
    )
    .map(([sample, cuts, isCrlf]) =>
      cuts.reduce(
        (text, [at, length, added]) =>
          text.slice(0, at % text.length) + added + text.slice((at % text.length) + length),
        isCrlf ? sample.replaceAll('\n', '\r\n') : sample,
      ),
    );

const shuffled = fc
  .array(fc.constantFrom(...samples.join('').split('\n')), { maxLength: 20 })
  .map((all) => all.join('\n'));

test.each([
  ['StatusFile', StatusFile],
  ['LogFile', LogFile],
])('any string round-trips through %s', (_, format) => {
  holds(400, fc.oneof(fc.string({ unit: 'binary' }), hostileText, mangled(samples), shuffled), (text) => {
    const doc = JSON.parse(JSON.stringify(format.parse(text)));
    expect(format.serialize(doc)).toBe(text);
    expect(format.checkEdit(text, text, clock)).toEqual({ ok: true, diagnostics: [], changes: [] });
    for (const { position } of format.lint(text, clock)) expect(position.end.offset).toBeLessThanOrEqual(text.length);
  });
});

describe('an accepted operation keeps the invariants, and changes nothing else', () => {
  test('on any board', () => {
    const moves = fc.constantFrom('claim', 'complete', 'block', 'cancel', 'release', 'unblock', 'reopen', 'removeTask');
    const boards = mangled(fixturesIn('status').map(fixture));
    holds(
      500,
      boards,
      moves,
      fc.nat(9),
      fc.constantFrom('Builder', 'Operator'),
      hostileText,
      (text, move, pick, actor, reason) => {
        const { tasks } = StatusFile.parse(text);
        const target = tasks[pick % tasks.length];
        const result = status[move](text, target?.id ?? 'T1', by(actor, { reason }));
        if (!result.ok) return;
        const kept = new Set(result.text.split(/\r\n?|\n/));
        const lost = text.split(/\r\n?|\n/).flatMap((line, index) => (kept.has(line) ? [] : index + 1));
        expect(lost).toEqual([target.position.start.line]);
      },
    );
  });

  test('on any log', () => {
    holds(300, mangled(fixturesIn('log').map(fixture)), (text) => {
      const result = log.append(text, 'Swept up.', by('Eve'));
      if (!result.ok) return;
      const texts = (source) => LogFile.parse(source).entries.map((entry) => entry.text);
      const isNew = (entry) => entry.endsWith('Swept up.');
      expect(texts(result.text).filter(isNew)).toHaveLength(1);
      expect(texts(result.text).filter((entry) => !isNew(entry))).toEqual(texts(text));
    });
  });
});

describe('any text reads back as given', () => {
  /** What plain remark sees: each heading, each row with its number of cells, and any HTML block. */
  const structure = (text) =>
    toMdast(text).children.flatMap(({ type, children }) => {
      if (type === 'table') return children.map((row) => row.children.length);
      return type === 'heading' || type === 'html' ? type : [];
    });

  test.each([
    ['before dependencies in brackets', release, 'T3'],
    ['in a column of its own', bare('T1 | a | pending | - | -', 'T2 | b | done | - | -'), 'T1'],
    ['in a table with no outer pipes', lines('Task | ID | Status', '---|---|---', 'a | T1 | done'), 'T1'],
  ])('as a title %s', (_, text, id) => {
    const before = values(StatusFile.parse(text).tasks);
    holds(100, hostileText, (title) => {
      const after = status.updateTask(text, id, { title }, by('Ann')).text;
      expect(values(StatusFile.parse(after).tasks)).toEqual(
        before.map((task) => (task.id === id ? { ...task, title: title.trim() } : task)),
      );
      expect(structure(after)).toEqual(structure(text));
    });
  });

  test('in another column', () => {
    const text = table('ID | Notes | Task | Status', 'T1 | x | a | done');
    holds(100, hostileText, (Notes) => {
      const after = status.updateTask(text, 'T1', { fields: { Notes } }, by('Ann')).text;
      expect(StatusFile.parse(after).tasks).toMatchObject([{ title: 'a', fields: { Notes: Notes.trim() } }]);
    });
  });

  test('as a note', () => {
    holds(100, hostileText, (message) => {
      const after = status.note(release, message, by('Ann')).text;
      const texts = StatusFile.parse(after).log.map(({ text }) => text);
      expect(texts).toEqual([`Ann: ${message.trim()}`, 'Builder started T2.', 'File initialized.']);
      expect(structure(after)).toEqual(structure(release));
    });
  });

  test.each(fixturesIn('log'))('as an entry of %s', (path) => {
    const text = fixture(path);
    const [before, size] = [values(LogFile.parse(text).entries), structure(log.append(text, 'x', by('Eve')).text)];
    holds(80, hostileText, (message) => {
      const after = log.append(text, message, by('Eve')).text;
      const entries = values(LogFile.parse(after).entries);
      const isNew = ({ date }) => date === '2026-03-02';
      expect(entries.filter(isNew)).toMatchObject([{ author: 'Eve', text: message.trim() }]);
      expect(entries.filter((entry) => !isNew(entry))).toEqual(before);
      expect(structure(after)).toEqual(size);
    });
  });
});
