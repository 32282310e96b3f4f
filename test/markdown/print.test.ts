import { plainText } from 'blackboard-md';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { literal, printHeading } from '../../src/markdown/print.ts';
import { holds } from '../support.ts';

test.each([
  ['qa_bot 2', 'qa_bot 2'],
  ['R&D', 'R&D'],
  ['*star*', '\\*star\\*'],
  ['~~gone~~', '\\~\\~gone\\~\\~'],
  ['&amp;', '\\&amp;'],
])('the name %j is written %j', (name, written) => {
  expect(literal(name)).toBe(written);
});

test('any name displays as itself', () => {
  const pieces = fc.constantFrom('a', ' b', '*', '_', '`', '~~', '[', '](x)', '<b>', '&lt;', '\\', '#', '!');
  holds(300, fc.array(pieces, { minLength: 1, maxLength: 6 }), (all) => {
    const name = all.join('').trim();
    expect(plainText(literal(name))).toBe(name);
  });
});

test.each([
  [1, 'Build status', '# Build status'],
  [2, ' Two\n## lines ', '## Two ## lines'],
  [3, '*Issue* #', '### \\*Issue\\* \\#'],
])('a heading of depth %i for %j is %j', (depth, text, line) => {
  expect(printHeading(depth, text)).toBe(line);
});
