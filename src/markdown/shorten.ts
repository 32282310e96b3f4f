import type { Nodes, Root } from 'mdast';
import { collectSpans, firstLine, isContainer, lastLine, parsePiece, type Span } from './judge.ts';
import { memoize } from './memo.ts';

/** A long piece with no place to cut, as what is finished and a few lines that leave the same blocks open. */
export interface Shortened {
  readonly spans: readonly Span[];
  readonly kept: readonly { readonly line: number; readonly shape: string }[];
  /** Whether any text that follows reads the same after the kept lines as after the whole piece. */
  readonly faithful: boolean;
}

/** Stands in for a container's finished content: it leaves nothing open and is no inner block. */
const FILLER = '___';

export const shortenPiece = memoize((piece): Shortened => {
  const shapes = piece.split('\n').slice(0, -1);
  const root = parsePiece(piece);
  const path = lastPath(root);
  const leaf = path.at(-1) ?? root;
  const parent = path.at(-2) ?? root;
  const above = 'children' in parent ? parent.children.at(-2) : undefined;
  const definition = mayBeTitle(leaf, above, shapes) ? above : undefined;
  const resume = firstLine(definition ?? leaf);
  const leafLast = lastLine(leaf, shapes);

  const kept = new Map<number, string>();
  for (const node of path) {
    const line = firstLine(node);
    if (!isContainer(node) || line >= resume) continue;
    const content = node.children[0]?.position?.start;
    const shape = shapes[line] ?? '';
    kept.set(line, content?.line === line + 1 ? shape.slice(0, content.column - 1) + FILLER : shape);
  }
  // A block is set by its first two lines, and the next line can only change the meaning of the last.
  for (const line of [resume, resume + 1, leafLast - 1, leafLast, shapes.length - 2, shapes.length - 1]) {
    const shape = shapes[line];
    if (line >= resume && shape !== undefined) kept.set(line, shape);
  }

  const lines = [...kept.keys()].sort((a, b) => a - b);
  const keptPath = lastPath(parsePiece(lines.map((line) => `${kept.get(line)}\n`).join('')));
  const mayDefine = definition !== undefined || (leaf.type !== 'code' && shapes[resume]?.includes('['));
  const cutsDefinition = mayDefine && leafLast - resume > 3;
  // What the second line makes of code or text depends on what the first line closed.
  const isText = leaf.type === 'paragraph' || leaf.type === 'definition';
  const followsBlock = isText && shapes[resume - 1] && above && above.type !== 'definition';
  const isUnsettled = leaf.type === 'code' ? leafLast === resume : followsBlock && resume === shapes.length - 1;
  // Without the definitions above it, an indented definition would be code.
  const leansOnAbove = definition !== undefined && shapes[resume]?.includes('    ');
  const staysOpen = describe(keptPath, (line) => lines[line]) === describe(path, (line) => line);
  return {
    spans: collectSpans(root, shapes, [...path, definition]),
    kept: lines.map((line) => ({ line, shape: kept.get(line) ?? '' })),
    faithful: staysOpen && !cutsDefinition && !isUnsettled && !leansOnAbove,
  };
}, 256);

/** The last block, its last child and so on: all that can still be open. */
function lastPath(root: Root): Nodes[] {
  const path: Nodes[] = [];
  for (let node: Nodes | undefined = root.children.at(-1); node; ) {
    path.push(node);
    node = isContainer(node) || node.type === 'list' ? node.children.at(-1) : undefined;
  }
  return path;
}

/** Text right under a definition may yet turn out to be its title. */
function mayBeTitle(leaf: Nodes, above: Nodes | undefined, shapes: readonly string[]): boolean {
  const isText = leaf.type === 'paragraph' || leaf.type === 'heading';
  return isText && above?.type === 'definition' && lastLine(above, shapes) + 1 >= firstLine(leaf);
}

function describe(path: readonly Nodes[], lineOf: (line: number) => number | undefined): string {
  // A list starts at its first item, which need not be kept.
  return path.map((node) => (node.type === 'list' ? node.type : `${node.type} ${lineOf(firstLine(node))}`)).join();
}
