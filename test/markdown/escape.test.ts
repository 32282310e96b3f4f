import { plainText, toMdast } from 'blackboard-md';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  decodeBlock,
  decodeCell,
  decodeLine,
  encodeBlock,
  encodeCell,
  encodeLine,
  headingLine,
  opensBlock,
} from '../../src/markdown/escape.ts';
import { holds, hostileText, table } from '../support.ts';

const trimmed = hostileText.map((text) => text.trim());

test.each([
  ['`src/a.ts` and src/** and C:\\dir $&', '`src/a.ts` and src/** and C:\\dir $&'],
  ['a | b', 'a \\| b'],
  ['a \\| b', 'a \\\\\\| b'],
  ['a\nb', 'a<br>b'],
  ['a<br>b', 'a\\<br>b'],
  ['a\\\nb', 'a\\\\<br>b'],
  ['a\r\nb', 'a&#13;<br>b'],
  ['a <!-- b', 'a \\<!-- b'],
])('in a cell, %j is written %j', (value, written) => {
  expect([encodeCell(value), decodeCell(written)]).toEqual([written, value]);
});

test('a break typed by hand is a newline in any spelling', () => {
  expect(decodeCell('a<BR>b<br/>c<br />d')).toBe('a\nb\nc\nd');
});

test('a cell decodes to its value, and remark sees one cell', () => {
  holds(300, trimmed, (value) => {
    expect(decodeCell(encodeCell(value))).toBe(value);
    const [{ children: rows }, ...rest] = toMdast(table('A | B', `${encodeCell(value)} | end`)).children;
    expect([rest, rows.map(({ children }) => children.length)]).toEqual([[], [2, 2]]);
  });
});

test('a line decodes to its value, and shielded where it opens a block it is one paragraph', () => {
  holds(300, trimmed, fc.boolean(), (value, isShielded) => {
    expect(decodeLine(encodeLine(value, isShielded))).toBe(value);
    const line = encodeLine(value, opensBlock(encodeLine(value)));
    expect(toMdast(line).children.map(({ type }) => type)).toEqual(['paragraph']);
  });
});

test('a shielded line displays the same', () => {
  expect(encodeLine('# 1 | 2', true)).toBe('&#35; 1 | 2');
  expect(plainText(encodeLine('😀 a', true))).toBe('😀 a');
});

test('a block keeps paragraphs, lists and closed fences, and escapes the rest', () => {
  const kept = ['Text', '', '- item', '', '```sh', '# comment', '```'];
  expect(encodeBlock([...kept, '# Title', '---', '<!--', '```'].join('\n'))).toEqual([
    ...kept,
    '\\# Title',
    '\\---',
    '\\<!--',
    '\\```',
  ]);
  expect(encodeBlock('Date: today\nSee: this', (line) => line.startsWith('Date'))).toEqual([
    'Date\\: today',
    'See: this',
  ]);
});

test('a block decodes to its value, adds no heading and swallows none', () => {
  holds(300, trimmed, (value) => {
    const encoded = encodeBlock(value, (line) => line.includes('Date'));
    expect(decodeBlock(encoded.join('\r\n'))).toBe(value);
    const blocks = toMdast(`# A\n\n${encoded.join('\n')}\n\n# B\n`).children;
    expect(blocks.map(({ type }) => type).filter((type) => ['heading', 'table', 'html'].includes(type))).toEqual([
      'heading',
      'heading',
    ]);
  });
});

test('a heading keeps a final #', () => {
  expect(toMdast(headingLine(2, 'Issue #')).children).toMatchObject([{ depth: 2, children: [{ value: 'Issue #' }] }]);
});
