import type { Nodes, Root } from 'mdast';
import type { Block, InnerBlock } from './blocks.ts';
import { MAX_DEPTH } from './limits.ts';
import { memoize } from './memo.ts';
import { parseBlocks } from './remark.ts';

/** A part of a piece, by the piece's own lines. A block comes after its items and inner blocks. */
export type Span = { readonly first: number; readonly last: number } & (
  | { readonly role: 'block'; readonly type: Block['type'] }
  | { readonly role: 'inner'; readonly type: InnerBlock['type']; readonly opensItem: boolean }
  | { readonly role: 'item' | 'too-deep'; readonly type: null }
);

export interface Verdict {
  readonly spans: readonly Span[];
  /** Whether the sentinel started a block or an outermost item, so that reading can start afresh there. */
  readonly closed: boolean;
}

/** What remark finds in a piece. Its last line is a sentinel, which stands for the text that follows. */
export function judgePiece(piece: string): Verdict {
  const shapes = piece.split('\n');
  const sentinel = shapes.length - 1;
  const root = parsePiece(piece);
  const block = root.children.at(-1);
  const start = block?.type === 'list' ? block.children.at(-1) : block;
  const closed = start !== undefined && start.type !== 'paragraph' && firstLine(start) === sentinel;
  return { closed, spans: collectSpans(root, shapes.slice(0, -1), closed ? [block, start] : []) };
}

/** The spans of a piece that ends the text with no line ending, which remark reads differently in places. */
export const judgeUnendedPiece = memoize((piece) => collectSpans(parsePiece(piece), piece.split('\n'), []), 256);

export function parsePiece(piece: string): Root {
  // remark would drop a first character that looks like a BOM.
  return parseBlocks(`\uFEFF${piece}`);
}

export function firstLine(node: Nodes): number {
  return (node.position?.start.line ?? 1) - 1;
}

export function lastLine(node: Nodes, shapes: readonly string[], nextItem?: Nodes): number {
  const end = node.position?.end ?? { line: 1, column: 1 };
  // An unclosed block ends after its last line ending, which is on the next line.
  let last = Math.min(end.line - (end.column === 1 ? 2 : 1), shapes.length - 1);
  // In an item, it even takes the marker of the next item.
  if (nextItem) last = Math.min(last, firstLine(nextItem) - 1);
  while (shapes[last] === '') last--;
  return Math.max(last, firstLine(node));
}

export function isContainer(node: Nodes) {
  return node.type === 'blockquote' || node.type === 'listItem' || node.type === 'footnoteDefinition';
}

/** The spans of a tree, but for the nodes in `open`, whose ends a later piece decides. */
export function collectSpans(root: Root, shapes: readonly string[], open: readonly (Nodes | undefined)[]): Span[] {
  const spans: Span[] = [];
  const visit = (siblings: readonly Nodes[], depth: number, itemLine: number): void => {
    for (const [index, node] of siblings.entries()) {
      const { type } = node;
      const previous = siblings[index - 1];
      // remark starts an underlined heading at the definitions above it.
      const overlaps = type === 'heading' && previous?.type === 'definition' && firstLine(node) <= firstLine(previous);
      const first = previous && overlaps ? lastLine(previous, shapes) + 1 : firstLine(node);
      const last = lastLine(node, shapes, type === 'listItem' ? siblings[index + 1] : undefined);
      if (first >= shapes.length) return;
      if (isContainer(node) && depth === MAX_DEPTH) spans.push({ role: 'too-deep', type: null, first, last });
      else if (isContainer(node)) visit(node.children, depth + 1, type === 'listItem' ? first : itemLine);
      else if (node.type === 'list') visit(node.children, depth, itemLine);

      if (open.includes(node)) continue;
      if (depth === 0 && type === 'listItem') spans.push({ role: 'item', type: null, first, last });
      else if (depth === 0) spans.push({ role: 'block', type: type as Block['type'], first, last });
      else if (type === 'code' || type === 'html' || type === 'table' || type === 'heading') {
        spans.push({ role: 'inner', type, first, last, opensItem: first === itemLine });
      }
    }
  };
  visit(root.children, 0, -1);
  return spans;
}
