import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { foldRuns } from '../../src/markdown/fold.ts';
import { splitLines } from '../../src/markdown/lines.ts';
import { readOutline } from '../../src/markdown/outline.ts';
import { reduceLines } from '../../src/markdown/reduce.ts';
import { unfoldBlocks } from '../../src/markdown/unfold.ts';
import { describeOutline, describeRemark, filesUnder } from './compare.ts';
import { documents } from './documents.ts';

function expectAgreement(source: string, name?: string): void {
  expect(describeOutline(source), name).toEqual(describeRemark(source));
}

test('gives each top-level block with its lines', () => {
  const source = '# Status #\n\n| a |\n|---|\n| 1 |\n\n- one\n- two\n  ```\n  - code\n  ```\n\n\n> # Quoted\n';
  expect(readOutline(source).blocks).toEqual([
    { type: 'heading', first: 0, last: 0, depth: 1, textStart: 2, textEnd: 8 },
    { type: 'table', first: 2, last: 4 },
    {
      type: 'list',
      first: 6,
      last: 10,
      items: [
        { first: 6, last: 6 },
        { first: 7, last: 10 },
      ],
      inner: [{ type: 'code', first: 8, last: 10 }],
    },
    { type: 'blockquote', first: 13, last: 13, inner: [{ type: 'heading', first: 13, last: 13 }] },
  ]);
});

describe('agrees with plain remark', () => {
  test('on the fixtures', () => {
    const folder = fileURLToPath(new URL('../../fixtures', import.meta.url));
    const files = existsSync(folder) ? filesUnder(folder).filter((file) => file.endsWith('.md')) : [];
    for (const file of files) expectAgreement(readFileSync(file, 'utf8'), file);
  });

  test('on shuffled lines', () => {
    fc.assert(
      fc.property(documents, (source) => expectAgreement(source)),
      { seed: 1, numRuns: 1500 },
    );
  });

  test('when pieces are shortened at every chance', () => {
    const property = fc.property(documents, (text) => {
      const source = `\n${text}`;
      const lines = splitLines(source);
      const { blocks } = unfoldBlocks(lines, foldRuns(reduceLines(lines, 0)), 2);
      expect(describeOutline(source, blocks)).toEqual(describeRemark(source));
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });

  test.each([
    ['an unclosed fence before the next item', '- ```\n- a\n- b\n'],
    ['an underline below a run of items', '- a\n- b\n  ===\n'],
    ['an underline below a definition', '[a]: b\ntext\n===\n'],
    ['a quote mark that ends a declaration', '<!DOCTYPE\n> a\n> b\n'],
    ['a lazy tag with no last line ending', '> a\n</b>'],
    ['a number in an item that interrupts', 'a\n1. 10. b\n1. 10. b\n       ===\n'],
    ['a target that looks like reduced prose', '[a]:\nx\nx\n'],
    ['a row that looks like a delimiter', '| a | b |\n|---|---|\n| - | - |\n'],
    ['a label too long for a definition', `[${'a'.repeat(1001)}]: b\n\n[^${'a'.repeat(1001)}]: b\n`],
    ['a title of many lines', `[a]: b "\n${'one\ntwo\n'.repeat(100)}"\n`],
    ['a huge line that ends HTML', `<pre>\n${'a '.repeat(5000)}</pre>${' b'.repeat(5000)}\n# c\n`],
    ['a long item', `- a\n${'  - b\n    c\n\n  > ```\n  > d\n'.repeat(60)}- e\n`],
  ])('on %s', (_, source) => expectAgreement(source));
});

describe('front matter', () => {
  test.each([
    ['---\nname: a\n---\n# A\n', 'frontMatter 0-2, heading 3-3'],
    ['\uFEFF---\r\n# note\r\n\r\nname:\r\n  - a\r\n...\r\ntext', 'frontMatter 0-5, paragraph 6-6'],
    ['---\n---\n---\n', 'frontMatter 0-1, thematicBreak 2-2'],
    ['---\nname: |\n  ```\n---\n- a\n', 'frontMatter 0-3, list 4-4'],
    ['---\n\nSome text.\n\n---\n', 'thematicBreak 0-0, paragraph 2-2, thematicBreak 4-4'],
    ['---\n# Title\n---\n', 'thematicBreak 0-0, heading 1-1, thematicBreak 2-2'],
    ['---\n**Owner**: a\n\n---\n', 'thematicBreak 0-0, paragraph 1-1, thematicBreak 3-3'],
    ['---\nname: a\n', 'thematicBreak 0-0, paragraph 1-1'],
    ['\n---\nname: a\n---\n', 'thematicBreak 1-1, heading 2-3'],
  ])('%j', (source, expected) => {
    const blocks = readOutline(source).blocks.map(({ type, first, last }) => `${type} ${first}-${last}`);
    expect(blocks.join(', ')).toBe(expected);
    expectAgreement(source);
  });
});
