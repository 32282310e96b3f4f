import type { Block, Heading, InnerBlock, LineRange } from './blocks.ts';
import * as char from './characters.ts';
import type { Skeleton } from './fold.ts';
import type { Span } from './judge.ts';
import { type Lines, lineEnd, lineStart } from './lines.ts';
import { readPieces } from './pieces.ts';

export interface Unfolded {
  readonly blocks: Block[];
  /** The line at which remark found too many levels, or -1. */
  readonly tooDeep: number;
}

/** Turns remark's verdicts on a skeleton into blocks of the real lines. */
export function unfoldBlocks(lines: Lines, { shapes, firstLines }: Skeleton, pieceLines?: number): Unfolded {
  const blocks: Block[] = [];
  let items: LineRange[] = [];
  let inner: InnerBlock[] = [];
  let tooDeep = -1;

  function addBlock(type: Block['type'], first: number, last: number): void {
    if (type === 'heading') {
      blocks.push(first === last ? markedHeading(lines, first) : underlinedHeading(lines, first, last));
    } else if (type === 'list') {
      // The list may have begun in an earlier piece.
      blocks.push({ type, first: items[0]?.first ?? first, last, items, inner });
      items = [];
      inner = [];
    } else if (type === 'blockquote' || type === 'footnoteDefinition') {
      blocks.push({ type, first, last, inner });
      inner = [];
    } else blocks.push({ type, first, last });
  }

  function addSpans(spans: readonly Span[], runs: readonly number[]): boolean {
    for (const span of spans) {
      const run = runs[span.first] ?? 0;
      const first = firstLines[run] ?? 0;
      const last = (firstLines[(runs[span.last] ?? 0) + 1] ?? 0) - 1;
      // In a run of items, every line is one, and the last item gets what follows the run.
      const lastItem = (firstLines[run + 1] ?? 0) - 1;
      if (span.role === 'block') addBlock(span.type, first, last);
      else if (span.role === 'inner') inner.push({ type: span.type, first: span.opensItem ? lastItem : first, last });
      else if (span.role === 'item') {
        for (let line = first; line < lastItem; line++) items.push({ first: line, last: line });
        items.push({ first: lastItem, last });
      } else {
        tooDeep = first;
        return false;
      }
    }
    return true;
  }

  readPieces(shapes, addSpans, pieceLines);
  return { blocks, tooDeep };
}

function markedHeading(lines: Lines, line: number): Heading {
  const { source } = lines;
  const end = lineEnd(lines, line);
  const marksStart = char.skipSpaces(source, lineStart(lines, line), end);
  const marksEnd = char.skipRun(source, marksStart, end, char.HASH);
  const textStart = char.skipSpaces(source, marksEnd, end);
  let textEnd = char.skipSpacesBack(source, textStart, end);
  let closingMarks = textEnd;
  while (closingMarks > textStart && source.charCodeAt(closingMarks - 1) === char.HASH) closingMarks--;
  if (char.isSpace(source.charCodeAt(closingMarks - 1))) textEnd = char.skipSpacesBack(source, textStart, closingMarks);
  return { type: 'heading', first: line, last: line, depth: marksEnd - marksStart, textStart, textEnd };
}

function underlinedHeading(lines: Lines, first: number, last: number): Heading {
  const { source } = lines;
  const underline = char.skipSpaces(source, lineStart(lines, last), lineEnd(lines, last));
  const depth = source.charCodeAt(underline) === char.EQUALS ? 1 : 2;
  const textStart = char.skipSpaces(source, lineStart(lines, first), lineEnd(lines, first));
  const textEnd = char.skipSpacesBack(source, textStart, lineEnd(lines, last - 1));
  return { type: 'heading', first, last, depth, textStart, textEnd };
}
