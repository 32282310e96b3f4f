import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Heading, List, Nodes, TableRow } from 'mdast';
import type { Block, LineRange } from '../../src/markdown/blocks.ts';
import { splitRow } from '../../src/markdown/cells.ts';
import { type Lines, lineEnd, lineStart, lineText, splitLines } from '../../src/markdown/lines.ts';
import { toMdast } from '../../src/markdown/mdast.ts';
import { readOutline } from '../../src/markdown/outline.ts';

// Both readings of a text in one form, so that they can be compared whole.

export function describeOutline(source: string, blocks: readonly Block[] = readOutline(source).blocks): object[] {
  const lines = splitLines(source);
  return blocks.map((block) => {
    if (block.type === 'heading') {
      const { textStart, textEnd, ...rest } = block;
      return { ...rest, text: textStart === textEnd ? null : [textStart, textEnd] };
    }
    if (block.type !== 'table') return block;
    const rows: string[][] = [];
    for (let line = block.first; line <= block.last; line++) {
      if (line !== block.first + 1) rows.push(cellsOfLine(lines, line));
    }
    return { ...block, rows };
  });
}

function cellsOfLine(lines: Lines, line: number): string[] {
  const offsets = splitRow(lines.source, lineStart(lines, line), lineEnd(lines, line));
  const cells: string[] = [];
  for (let at = 0; at < offsets.length; at += 2) cells.push(trim(lines.source.slice(offsets[at], offsets[at + 1])));
  return cells;
}

export function describeRemark(source: string): object[] {
  const lines = splitLines(source);
  return toMdast(source).children.map((node, index, siblings) => {
    const block = {
      type: node.type === 'yaml' ? 'frontMatter' : node.type,
      ...range(lines, node, siblings[index - 1]),
    };
    switch (node.type) {
      case 'heading':
        return { ...block, depth: node.depth, text: headingText(lines, node) };
      case 'table':
        return { ...block, rows: node.children.map((row) => cellsOfRow(source, row)) };
      case 'list':
        return { ...block, items: itemRanges(lines, node), inner: innerBlocks(lines, node) };
      case 'blockquote':
      case 'footnoteDefinition':
        return { ...block, inner: innerBlocks(lines, node) };
      default:
        return block;
    }
  });
}

/** remark's lines, less trailing blank ones, and less the definitions that it counts into an underlined heading. */
function range(lines: Lines, node: Nodes, previous?: Nodes): LineRange {
  if (!node.position) throw new Error(`A ${node.type} has no position`);
  const { start, end } = node.position;
  const first = Math.max(start.line - 1, previous?.type === 'definition' ? range(lines, previous).last + 1 : 0);
  return withoutBlankEnd(lines, first, end.line - (end.column === 1 ? 2 : 1));
}

/** remark runs an item that ends in an unclosed block on into the next item's marker. */
function itemRanges(lines: Lines, list: List): LineRange[] {
  const items = list.children.map((item) => range(lines, item));
  return items.map(({ first, last }, index) => {
    const next = items[index + 1]?.first ?? last + 1;
    return withoutBlankEnd(lines, first, Math.min(last, next - 1));
  });
}

function withoutBlankEnd(lines: Lines, first: number, end: number): LineRange {
  let last = end;
  while (last > first && trim(lineText(lines, last)) === '') last--;
  return { first, last };
}

function innerBlocks(lines: Lines, parent: Nodes): object[] {
  if (!('children' in parent) || parent.type === 'paragraph') return [];
  const siblings: Nodes[] = parent.children;
  return siblings.flatMap((node, index) =>
    ['code', 'html', 'table', 'heading'].includes(node.type)
      ? [{ type: node.type, ...range(lines, node, siblings[index - 1]) }]
      : innerBlocks(lines, node),
  );
}

function headingText(lines: Lines, heading: Heading): (number | undefined)[] | null {
  if (heading.children.length === 0) return null;
  const start = heading.children[0]?.position?.start.offset;
  const end = heading.children.at(-1)?.position?.end.offset;
  if (start !== undefined && end !== undefined) return [start, end];
  // GFM drops the positions of text in which it finds a bare link late.
  const own = readOutline(lines.source).blocks.find((block) => block.last + 1 === heading.position?.end.line);
  return own?.type === 'heading' ? [start ?? own.textStart, end ?? own.textEnd] : null;
}

/** remark counts into a cell the pipe before it, and into the last cell the closing pipe too. */
function cellsOfRow(source: string, row: TableRow): string[] {
  return row.children.map((cell, index) => {
    const text = trim(source.slice(cell.position?.start.offset, cell.position?.end.offset)).replace(/^\|/, '');
    return trim(index === row.children.length - 1 ? text.replace(/(?<=(?:^|[^\\])(?:\\\\)*)\|$/, '') : text);
  });
}

function trim(text: string): string {
  return text.replace(/^[ \t]+|[ \t]+$/g, '');
}

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

/** The inputs of the examples in a CommonMark or GFM specification. */
export function specExamples(spec: string): string[] {
  const examples = spec.matchAll(/^`{32} example.*\n([\s\S]*?)^\.\n/gm);
  return Array.from(examples, ([, input = '']) => input.replaceAll('→', '\t'));
}
