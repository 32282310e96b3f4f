// Edges of the rules and the writer, where a small slip in a condition would otherwise go unnoticed.
import { LogFile, StatusFile } from 'blackboard-md';
import { expect, test } from 'vitest';
import { by, codes, status, swap, table } from '../support.ts';

const board = (...rows) =>
  `${table('ID | Task | Status | Owner | Depends on', ...rows)}\n## Log\n\n- 2026-03-01 09:00 − Ann started T1.\n`;
const judged = (before, after, actor = 'Ann') => codes(StatusFile.checkEdit(before, after, by(actor)).diagnostics);

test.each([
  ['Ann', 'Ann', []],
  ['Ann', 'Operator', []],
  ['', 'Bob', []],
  ['Ann', 'Bob', ['missing-reason']],
])('a stale claim of "%s" is released by %s with no reason', (owner, actor, expected) => {
  expect(status.release(board(`T1 | Plan | in_progress | ${owner} |`), 'T1', by(actor)).codes).toEqual(expected);
});

test('an owner who types an unknown status is only warned', () => {
  const text = board('T1 | Plan | in_progress | Ann |');
  expect(judged(text, swap(text, 'in_progress', 'simmering')).sort()).toEqual([
    'missing-log-entry (w)',
    'unknown-status (w)',
  ]);
});

test('a refusal points at no more than eight dependencies, and only at those that exist', () => {
  const ids = Array.from({ length: 10 }, (_, index) => `T${index + 2}`);
  const text = board(
    `T1 | Ship | pending | | T99, ${ids.join(', ')}`,
    ...ids.map((id) => `${id} | Build | pending | |`),
  );
  const [refusal] = status.claim(text, 'T1', by('Ann')).diagnostics;
  expect(refusal.related.map(({ message }) => message)).toEqual(ids.slice(0, 7).map((id) => `${id} is not done.`));
});

test('a task in an old cycle can be retitled', () => {
  const text = board('T1 | Plan | pending | | T2', 'T2 | Build | pending | | T1');
  expect(judged(text, swap(text, 'Plan', 'Plan it'))).toEqual([]);
});

test.each([
  ['rewrite another cell', '2026-03-01 | Ann | [redacted by Operator] | Something else'],
  ['drop the author', '2026-03-01 | | [redacted by Operator] | Keys'],
])('a redaction is no cover to %s', (_, row) => {
  const entries = (only) => table('Date | Author | Entry | Detail', only);
  const { diagnostics } = LogFile.checkEdit(entries('2026-03-01 | Ann | Leaked | Keys'), entries(row), by('Operator'));
  expect(codes(diagnostics)).toEqual(['log-rewritten']);
});

test('a moved row keeps its own padding, and a change made to it on the way', () => {
  const tasks = (...rows) => table('ID | Task | Status', ...rows);
  const [plan, build, ship] = ['T1 |  Plan   | pending', 'T2 | Build | pending', 'T3 | Ship | pending'];
  const draft = StatusFile.parse(tasks(plan, build, ship));
  draft.tasks.push(draft.tasks.shift());
  expect(StatusFile.serialize(draft)).toBe(tasks(build, ship, plan));
  draft.tasks[2].title = 'Review';
  expect(StatusFile.serialize(draft)).toBe(tasks(build, ship, 'T1 | Review | pending'));
});
