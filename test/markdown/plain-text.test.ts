import fc from 'fast-check';
import type { Nodes } from 'mdast';
import { expect, test } from 'vitest';
import { toMdast } from '../../src/markdown/mdast.ts';
import { plainText } from '../../src/markdown/plain-text.ts';

test.each([
  ['**A1**', 'A1'],
  ['`T-1`', 'T-1'],
  ['[T-1](x.md "title")', 'T-1'],
  ['![a *chart*](x.png)', 'a chart'],
  ['~~old~~ _new_', 'old new'],
  ['a \\| b &amp; c', 'a | b & c'],
  ['one<br>two<BR />three', 'one\ntwo\nthree'],
  ['done <!-- by hand -->', 'done'],
  ['<https://example.com/_a_>', 'https://example.com/_a_'],
  ['*one*\n\n    two', 'one\n\ntwo'],
  ['# **a**', '# a'],
  ['- *a*', '- a'],
  ['1. `a`', '1. a'],
  ['  padded ', 'padded'],
])('strips %j', (markdown, text) => {
  expect(plainText(markdown)).toBe(text);
});

test.each([
  'Array<string>',
  'src/*.ts',
  'src/**',
  'snake_case_name',
  'TASK_01',
  '[x] done',
  '[a]: b',
  '***',
  '<div>',
  '',
])('keeps %j', (text) => {
  expect(plainText(text)).toBe(text);
});

function textOf(node: Nodes): string {
  if (node.type === 'break') return '\n';
  if (node.type === 'image') return node.alt ?? '';
  if (node.type === 'html') return node.value.replace(/^<!--.*/s, '').replace(/^<br\s*\/?>$/, '\n');
  if ('value' in node) return node.value;
  return 'children' in node ? node.children.map(textOf).join('') : '';
}

// biome-ignore format: one row for each kind of part
const PARTS = [
  'a', 'T-1', 'two words', '42', 'é', '名', '𝒜', '😀', '\uE000', '\uE001', ' ', ' ', '\t', '\u00A0', '\n', '.', ',', ':', '/', '-', '"',
  '*', '*', '**', '_', '_', '__', '`', '``', '~', '~~', '\\', '[', '![', ']', '](', '](x.md)', '(', ')',
  'http', 'https://', '://', 'www', 'www.', 'a.com', '@', '&amp;', '&', '<', '>', '<br>', '<b>', '<!--', '-->',
];

test('gives the text that remark finds in a paragraph', () => {
  const inline = fc.string({ unit: fc.constantFrom(...PARTS), maxLength: 12, size: 'max' });
  const property = fc.property(inline, (text) => {
    const markdown = text.trim();
    const blocks = toMdast(markdown).children;
    fc.pre(blocks.length === 1 && blocks[0]?.type === 'paragraph');
    expect(plainText(markdown)).toBe(blocks.map(textOf).join('').trim());
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('reads a long text in parts', () => {
  expect(plainText('Some **bold** text. '.repeat(5000))).toBe('Some bold text. '.repeat(5000).trim());
  const unclosed = '[a *b '.repeat(15_000).trim();
  expect(plainText(unclosed)).toBe(unclosed);
});
