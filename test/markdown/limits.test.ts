import { describe, expect, test } from 'vitest';
import type { Block, LineRange } from '../../src/markdown/blocks.ts';
import { MAX_BYTES } from '../../src/markdown/limits.ts';
import { readOutline } from '../../src/markdown/outline.ts';

const MANY = 50_000;

function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

function text(count: number, line: (index: number) => string): string {
  return `${times(count, line).join('\n')}\n`;
}

function read(source: string) {
  const { blocks, exceeded } = readOutline(source);
  return exceeded ? { blocks, exceeded } : blocks;
}

function list(items: LineRange[]): Block {
  return { type: 'list', first: 0, last: items.at(-1)?.last ?? 0, items, inner: [] };
}

describe('size', () => {
  test('counts bytes of UTF-8', () => {
    const refused = { blocks: [], exceeded: { code: 'too-large', line: 0 } };
    expect(read('é'.repeat(MAX_BYTES / 2))).toEqual([{ type: 'paragraph', first: 0, last: 0 }]);
    expect(read(`${'é'.repeat(MAX_BYTES / 2)}a`)).toEqual(refused);
    expect(read('\n'.repeat(MAX_BYTES + 1))).toEqual(refused);
  });
});

describe('depth', () => {
  const nestings: [string, (depth: number) => string, number][] = [
    ['quotes', (depth) => `${'>'.repeat(depth)} a`, 0],
    ['items on one line', (depth) => `${'- '.repeat(depth)}a`, 0],
    ['footnotes', (depth) => `${'[^a]: '.repeat(depth)}a`, 0],
    ['indented items', (depth) => text(depth, (level) => `${'  '.repeat(level)}- a`), 64],
    ['items indented by tabs', (depth) => text(depth, (level) => `${'\t'.repeat(level)}1. a`), 64],
    ['quotes after a fence in a comment', (depth) => `<!--\n~~~\n-->\n${'>'.repeat(depth)} a\n`, 3],
  ];

  test.each(nestings)('takes 64 %s and no more', (_, nest, line) => {
    expect(readOutline(nest(64)).exceeded).toBeNull();
    for (const depth of [65, 1000])
      expect(read(nest(depth))).toEqual({ blocks: [], exceeded: { code: 'too-deep', line } });
  });

  test('takes long rules, deep indentation and marks in code', () => {
    expect(read('- '.repeat(100))).toEqual([{ type: 'thematicBreak', first: 0, last: 0 }]);
    expect(read(`${' '.repeat(500)}- a`)).toEqual([{ type: 'code', first: 0, last: 0 }]);
    expect(read(`    ${'>'.repeat(100)}`)).toEqual([{ type: 'code', first: 0, last: 0 }]);
    expect(read(`~~~\n${'>'.repeat(100)}\n~~~`)).toEqual([{ type: 'code', first: 0, last: 2 }]);
  });
});

describe('large texts', () => {
  const cases: [string, string, Block[]][] = [
    [
      'headings after an unclosed comment',
      `<!--\n${text(30_000, (n) => `# ${n}`)}`,
      [{ type: 'html', first: 0, last: 30_000 }],
    ],
    ['unclosed brackets in a line in doubt', `${'[a '.repeat(33_000)}\n:-\n`, [{ type: 'table', first: 0, last: 1 }]],
    ['wrapped items', text(MANY, () => '- a\n  b'), [list(times(MANY, (n) => ({ first: 2 * n, last: 2 * n + 1 })))]],
    ['numbered items', text(MANY, (n) => `${n}. a`), [list(times(MANY, (n) => ({ first: n, last: n })))]],
    ['loose items', text(MANY, () => '- a\n'), [list(times(MANY, (n) => ({ first: 2 * n, last: 2 * n })))]],
    ['items in one item', `- a\n${text(MANY, () => '  - b\n    c')}`, [list([{ first: 0, last: 2 * MANY }])]],
    ['rows', `| a |\n|---|\n${text(MANY, (n) => `| ${n} |`)}`, [{ type: 'table', first: 0, last: MANY + 1 }]],
    ['blank lines', `${'\n'.repeat(1e6)}a`, [{ type: 'paragraph', first: 1e6, last: 1e6 }]],
    ['bracketed times', text(MANY, (n) => `[${n}] text`), [{ type: 'paragraph', first: 0, last: MANY - 1 }]],
    ['definitions', text(MANY, (n) => `[${n}]: y`), times(MANY, (n) => ({ type: 'definition', first: n, last: n }))],
  ];

  test.each(cases)('%s', (_, source, blocks) => {
    expect(read(source)).toEqual(blocks);
  });
});
