// Inputs on which recursion would overflow the stack, and a quadratic step would not end.
import { StatusFile } from 'blackboard-md';
import { expect, test } from 'vitest';
import { by, clock, codes } from '../support.ts';
import { bare } from './boards.ts';

const boardOf = (count, dependency) =>
  bare() + Array.from({ length: count }, (_, id) => `| T${id} | a | pending | - | ${dependency(id)} |\n`).join('');

test('a chain of 40,000', () => {
  const doc = StatusFile.parse(boardOf(40_000, (id) => (id === 0 ? '-' : `T${id - 1}`)));
  expect(StatusFile.blockers(doc, 'T39999').length).toBe(39_999);
  expect(StatusFile.criticalPath(doc).length).toBe(40_000);
});

test('a cycle of 40,000 is one short diagnostic', () => {
  const diagnostics = StatusFile.lint(
    boardOf(40_000, (id) => `T${(id + 1) % 40_000}`),
    clock,
  );
  expect(codes(diagnostics)).toEqual(['dependency-cycle']);
  expect(diagnostics[0].message.length).toBeLessThan(200);
});

test('5,000 changes in one draft', () => {
  const text = boardOf(5000, () => '-');
  const finishAll = (draft) => {
    for (const task of draft.tasks) task.status = 'done';
  };
  expect(StatusFile.update(text, finishAll, by('Ann')).text === text.replaceAll('pending', 'done')).toBe(true);
});

test.each([
  ['too-large', 'x'.repeat(8 * 1024 * 1024 + 1)],
  ['too-deep', `${'> '.repeat(100)}x\n`],
])('a file that is %s is refused, and kept as it is', (code, rest) => {
  const small = bare('T1 | a | pending | - | -');
  const text = `${small}\n${rest}`;
  expect(codes(StatusFile.lint(text, clock))).toEqual([code]);
  expect(codes(StatusFile.claim(text, 'T1', by('Ann')).diagnostics)).toEqual([code]);
  expect(codes(StatusFile.checkEdit(small, text).diagnostics)).toEqual([code]);
  expect(StatusFile.serialize(StatusFile.parse(text)) === text).toBe(true);
});
