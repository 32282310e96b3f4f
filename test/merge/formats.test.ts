import {
  DecisionsFile,
  FindingsFile,
  InsightsFile,
  NotesFile,
  RequestsFile,
  RoleCard,
  StateFile,
  StatusFile,
} from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { at, board, done, edit } from './boards.ts';
import { CARD, NOTES, SAMPLES } from './samples.ts';

/** Runs operations, each given as its name, its arguments and its actor. */
function run(format, text, ...steps) {
  return steps.reduce(
    (before, [name, ...args]) => done(format[name](before, ...args.slice(0, -1), at(args.at(-1), '09:00'))),
    text,
  );
}

/** Every two of the steps merge into what one of their two orders writes. */
function expectIndependent(format, base, steps) {
  for (const [index, one] of steps.entries()) {
    for (const other of steps.slice(index + 1)) {
      const [ours, theirs] = [run(format, base, one), run(format, base, other)];
      const { text } = format.merge(base, ours, theirs);
      const inTurn = [run(format, ours, other), run(format, theirs, one)];
      expect(text).toBe(inTurn.find((one) => one === text) ?? inTurn[0]);
      expect(format.merge(base, theirs, ours).text).toBe(text);
    }
  }
}

function conflictsOf(format, base, one, other) {
  const { conflicts } = format.merge(base, run(format, base, one), run(format, base, other));
  return conflicts.map(({ code, ours, theirs }) => [code, ours, theirs]);
}

test('notes: sections, fields and items on the same lines', () => {
  expectIndependent(NotesFile, NOTES, [
    ['checkItem', 'Write', 'a'],
    ['checkItem', 'Draft', 'a'],
    ['setField', 'Owner', 'Bob', 'a'],
    ['setField', 'Status', 'done', 'a'],
    ['setField', 'Reviewer', 'Cy', 'a'],
    ['setField', 'Budget', '3', 'a'],
    ['setFrontMatter', 'phase', 'two', 'a'],
    ['setFrontMatter', 'risk', 'low', 'a'],
    ['setFrontMatter', 'scope', 'wide', 'a'],
    ['addItem', { text: 'Print', section: 'To do' }, 'a'],
    ['addItem', { text: 'Send', section: 'To do' }, 'a'],
    ['addItem', { text: 'Send', section: 'Later' }, 'a'],
    ['addItem', { text: 'Rest', section: 'Later' }, 'a'],
    ['setSection', 'Ideas', 'Third.', 'a'],
    ['setSection', ['Ideas', 'Wild'], 'Fly.', 'a'],
    ['setSection', 'Risks', 'None.', 'a'],
  ]);
});

test('notes: a renamed section or item takes the other side’s edit', () => {
  const steps = [
    ['checkItem', 'Write', 'a'],
    ['addItem', { text: 'Print', section: 'To do' }, 'a'],
  ];
  const rename = (text) => edit(text, '## To do', '## Work');
  const theirs = run(NotesFile, NOTES, ...steps);
  expect(NotesFile.merge(NOTES, rename(NOTES), theirs).text).toBe(rename(theirs));
  expect(NotesFile.merge(NOTES, edit(NOTES, 'Write', 'Write it'), theirs).text).toBe(edit(theirs, 'Write', 'Write it'));
});

test('notes: one field or key set twice conflicts on its line alone', () => {
  const twice = (...step) => conflictsOf(NotesFile, NOTES, [...step, 'x', 'a'], [...step, 'z', 'a']);
  expect(twice('setField', 'Owner')).toEqual([['both-changed', 'Owner: x\n', 'Owner: z\n']]);
  expect(twice('setField', 'New')).toEqual([['both-changed', 'New: x\n', 'New: z\n']]);
  expect(twice('setFrontMatter', 'new')).toEqual([['both-changed', 'new: x\n', 'new: z\n']]);
});

describe('notes: what is nested stays under its item', () => {
  const merged = (base, ours, theirs) => {
    const [one, other] = [NotesFile.merge(base, ours, theirs), NotesFile.merge(base, theirs, ours)];
    expect(other.ok).toBe(one.ok);
    if (one.ok) expect(other.text).toBe(one.text);
    return one.ok ? one.text : one.conflicts.map(({ code, ours, theirs }) => [code, ours, theirs]);
  };

  test.each([
    ['- [ ] b\n', '  - [ ] b1\n'],
    ['- [ ] b\n', '  - a note\n'],
    ['- b\n', '  - [ ] b1\n'],
    ['- [ ] b\n  - [ ] b1\n', '  - [ ] b2\n  - [ ] b3\n'],
  ])('%j is removed, and gains %j', (item, added) => {
    const rest = '## Next\n\n- [ ] a\n';
    expect(merged(rest + item, rest, rest + item + added)).toEqual([['changed-and-removed', '', item + added]]);
  });

  test('the item moves', () => {
    const [a, b, c, b1] = ['- [ ] a\n', '- [ ] b\n', '- [ ] c\n', '  - [ ] b1\n'];
    expect(merged(a + c + b, b + a + c, a + c + b + b1)).toEqual([['changed-and-removed', '', b1]]);
  });

  test('the item is ticked, or gets a neighbour', () => {
    const [base, note] = ['- [ ] a\n', '  - a note\n'];
    expect(merged(base, '- [x] a\n', base + note)).toBe(`- [x] a\n${note}`);
    expect(merged(base, `${base}- [ ] b\n`, base + note)).toBe(`${base}${note}- [ ] b\n`);
  });
});

test('notes: fields that share a line', () => {
  const base = '# T\n\n**A:** 1 | **B:** 2 | **C:** 3\n';
  expectIndependent(
    NotesFile,
    base,
    [...'ABCD'].map((name) => ['setField', name, 'x', 'a']),
  );
  expect(conflictsOf(NotesFile, base, ['setField', 'B', 'x', 'a'], ['setField', 'B', 'y', 'a'])).toEqual([
    ['both-changed', '**A:** 1 | **B:** x | **C:** 3\n', '**A:** 1 | **B:** y | **C:** 3\n'],
  ]);
});

test('role cards', () => {
  expectIndependent(RoleCard, CARD, [
    ['setHandoff', 'Half done.', 'seo'],
    ['checkItem', 'Audit', 'seo'],
    ['checkItem', 'Fix', 'seo'],
    ['setName', { name: 'search' }, 'seo'],
  ]);
  expect(conflictsOf(RoleCard, CARD, ['setHandoff', 'A.', 'seo'], ['setHandoff', 'B.', 'seo'])).toEqual([
    ['both-changed', 'A.\n', 'B.\n'],
  ]);
});

test('requests, where one id has several rows', () => {
  const base = run(RequestsFile, RequestsFile.create(), ['add', { to: ['seo', 'blog'], text: 'Audit' }, 'lead']);
  const ask = (to) => ['add', { to: [to], text: `For ${to}` }, 'lead'];
  expectIndependent(RequestsFile, base, [
    ['setStatus', 'R1', 'done', 'seo'],
    ['setStatus', 'R1', 'in_progress', 'blog'],
    ask('seo'),
  ]);
  expect(conflictsOf(RequestsFile, base, ask('seo'), ask('blog')).map(([code]) => code)).toEqual(['same-new-id']);
});

test('insights, state, decisions and findings', () => {
  const tell = (from) => ['add', { to: ['all'], text: `From ${from}.` }, from];
  expectIndependent(InsightsFile, SAMPLES.insights.text, [tell('seo'), tell('blog')]);
  const states = ['seo', 'blog', 'ads', 'mail'].map((agent) => ['setState', { now: `Work of ${agent}` }, agent]);
  expectIndependent(StateFile, SAMPLES.state.text, states);
  expectIndependent(StateFile, StateFile.create(), states);
  expectIndependent(DecisionsFile, run(DecisionsFile, DecisionsFile.create(), ['ask', 'Where?', 'seo']), [
    ['answer', 'D1', 'Ours', 'Operator'],
    ['ask', 'When?', 'seo'],
  ]);
  expectIndependent(FindingsFile, SAMPLES.findings.text, [
    ['resolve', 'F1', 'lead'],
    ['report', { component: 'db', severity: 'low', text: 'Odd' }, 'validator'],
  ]);
});

describe('changesBy', () => {
  test('takes an agent’s rows and entries, in its own words', () => {
    const base = board();
    const bob = (text) =>
      edit(
        run(StatusFile, text, ['claim', 'T2', 'Bob'], ['note', 'Waiting for T3.', 'Bob']),
        'in_progress | Bob',
        'in_progress (slow) | Bob',
      );
    const all = edit(bob(run(StatusFile, base, ['claim', 'T3', 'Bob 2'])), '# Status', '# Ours');
    expect(StatusFile.changesBy('bob', base, all)).toBe(bob(base));
    expect(StatusFile.changesBy('Bob 2', base, all)).toBe(run(StatusFile, base, ['claim', 'T3', 'Bob 2']));
    expect(StatusFile.changesBy('Cy', base, all)).toBe(base);
  });

  test('a row that names nobody goes with the entry that names it', () => {
    const blocked = done(StatusFile.block(board(), 'T3', { ...at('Cy', '09:00'), reason: 'No keys.' }));
    expect(StatusFile.changesBy('Cy', board(), blocked)).toBe(blocked);
  });

  test('a request is added by its sender and moved by its addressee', () => {
    const ask = ['add', { to: ['seo'], text: 'Audit' }, 'lead'];
    const base = run(RequestsFile, RequestsFile.create(), ask);
    const finish = ['setStatus', 'R1', 'done', 'seo'];
    const all = run(RequestsFile, base, ask, finish);
    expect(RequestsFile.changesBy('lead', base, all)).toBe(run(RequestsFile, base, ask));
    expect(RequestsFile.changesBy('seo', base, all)).toBe(run(RequestsFile, base, finish));
  });

  test('a new file keeps its frame', () => {
    const { text } = SAMPLES.insights;
    expect(InsightsFile.changesBy('seo', null, text)).toBe(edit(text, '- 2026-03-02 blog → all: Guide moved.\n', ''));
  });
});
