import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitRow } from '../../src/markdown/cells.ts';
import { describeOutline, describeRemark } from './compare.ts';

test.each([
  ['| a | b |', [' a ', ' b ']],
  ['  a | b ', ['a ', ' b ']],
  ['  | a ||  ', [' a ', '']],
  ['| a \\| b | c \\\\| d \\|', [' a \\| b ', ' c \\\\', ' d \\|']],
  ['| `a|b` |', [' `a', 'b` ']],
  ['no pipe', ['no pipe']],
  ['|', ['']],
])('splits %j and looks at no other line', (row, expected) => {
  const source = `| above \\\n${row}\n| below |`;
  const start = source.indexOf('\n') + 1;
  const offsets = splitRow(source, start, start + row.length);
  const cells = offsets.flatMap((offset, at) => (at % 2 === 0 ? [source.slice(offset, offsets[at + 1])] : []));
  expect(cells).toEqual(expected);
});

test('splits rows and headers as remark does', () => {
  const row = fc.string({ unit: fc.constantFrom('|', '|', '\\', ' ', '\t', 'a', '`'), maxLength: 10 });
  const property = fc.property(row, row, fc.constantFrom('|-', '-|-', '|-|-|-|'), (header, body, delimiter) => {
    const source = `${header}\n${delimiter}\n\n| a |\n|---|\n${body}\n`;
    expect(describeOutline(source)).toEqual(describeRemark(source));
  });
  fc.assert(property, { seed: 1, numRuns: 700 });
});
