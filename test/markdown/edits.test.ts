import { applyEdits } from 'blackboard-md';
import { expect, test } from 'vitest';
import { appendLines, insertLines, removeLines } from '../../src/markdown/edits.ts';
import { splitLines } from '../../src/markdown/lines.ts';

const edit = (start, end, text = '') => ({ start, end, text });

test('edits refer to the input in UTF-16 offsets, in any order', () => {
  const edits = Object.freeze([edit(4, 5, '$&'), edit(0, 2, 'x')]);
  expect(applyEdits('😀 abc', edits)).toBe('x a$&c');
  expect(applyEdits('abc', [])).toBe('abc');
});

test('insertions at one offset keep their order, before a replacement there', () => {
  expect(applyEdits('abc', [edit(1, 2, 'B'), edit(1, 1, '1'), edit(1, 1, '2')])).toBe('a12Bc');
});

test.each([[[edit(0, 2), edit(1, 3)]], [[edit(2, 4)]], [[edit(-1, 0)]], [[edit(2, 1)]], [[edit(0.5, 1)]]])(
  '%j throws',
  (edits) => expect(() => applyEdits('abc', edits)).toThrow(RangeError),
);

test.each([
  ['a\nb\n', 1, 'a\nx\nb\n'],
  ['a\r\nb\r\n', 0, 'x\r\na\r\nb\r\n'],
  ['a\nb\r\nc\n', 2, 'a\nb\r\nx\r\nc\n'],
  ['a\r\nb', 2, 'a\r\nb\r\nx'],
  ['\ufeffa\n', 0, '\ufeffx\na\n'],
])('a line inserted in %j above line %i gives %j', (text, line, expected) => {
  expect(applyEdits(text, [insertLines(splitLines(text), line, ['x'])])).toBe(expected);
});

test.each([
  ['', 'x\n'],
  ['a\n', 'a\n\nx\n'],
  ['a\n\n', 'a\n\nx\n'],
  ['a\r\nb', 'a\r\nb\r\n\r\nx'],
])('a block appended to %j gives %j', (text, expected) => {
  expect(applyEdits(text, [appendLines(splitLines(text), ['x'])])).toBe(expected);
});

test('removed lines take their endings along, and leave a BOM', () => {
  const text = '\ufeffa\r\nb\nc\n';
  expect(applyEdits(text, [removeLines(splitLines(text), { first: 0, last: 1 })])).toBe('\ufeffc\n');
});
