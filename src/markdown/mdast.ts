import type { Nodes, Root } from 'mdast';
import type { Point } from 'unist';
import { countFrontMatterLines } from './front-matter.ts';
import { lineEnd, lineStart, linesPosition, spanPosition, splitLines } from './lines.ts';
import { parseAll } from './remark.ts';

/**
 * The full mdast tree, from remark with GFM. Offsets count a BOM, so they slice `source`, and front matter is a `yaml`
 * node. This is plain remark: it is slow on large texts and knows no limits.
 */
export function toMdast(source: string): Root {
  const lines = splitLines(source);
  const bodyLine = countFrontMatterLines(lines);
  const bodyStart = lineStart(lines, bodyLine);
  if (bodyStart === 0) return parseAll(source);

  // remark drops one BOM without counting it. Given one of ours, it counts every character of the body.
  const root = parseAll(`\uFEFF${source.slice(bodyStart)}`);
  shiftPositions(root, bodyLine, bodyStart);
  root.position = spanPosition(lines, lineStart(lines, 0), source.length);
  if (bodyLine > 0) {
    const value = source.slice(lineStart(lines, 1), lineEnd(lines, bodyLine - 2));
    root.children.unshift({ type: 'yaml', value, position: linesPosition(lines, 0, bodyLine - 1) });
  }
  return root;
}

function shiftPositions(root: Root, lines: number, characters: number): void {
  const shift = ({ line, column, offset = 0 }: Point): Point => ({
    line: line + lines,
    column,
    offset: offset + characters,
  });
  const pending: Nodes[] = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.position) node.position = { start: shift(node.position.start), end: shift(node.position.end) };
    if ('children' in node) for (const child of node.children) pending.push(child);
  }
}
