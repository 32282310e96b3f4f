import * as char from './characters.ts';
import { judgeUnendedPiece, type Span } from './judge.ts';
import { PROSE } from './line-content.ts';
import { EMPTY_PIECE, verdictOn, withLine } from './piece-cache.ts';
import { shortenPiece } from './shorten.ts';

/** Takes the spans of one piece, and the run that each line of the piece stands for. False stops the reading. */
export type SpanReader = (spans: readonly Span[], runs: readonly number[]) => boolean;

/** remark is not linear in the number of lines, so it sees about this many at most. */
const PIECE_LINES = 48;
/** Past this many lines a piece is shortened even if that may misread it, as with a link title of such a length. */
const MOST_PIECE_LINES = 1024;
/** A longer line counts as several. */
const LINE_LENGTH = 128;

const HEADING = '#';
const PLAIN_ITEM = /^(?:[-+*]|\d+[.)]) x$/;
const INDENTED_PROSE = /^ *x$/;
const FENCE = /^(?:`{3,}[^`]*$|~{3})/;

/**
 * Cuts the skeleton into pieces that recur from text to text, and has remark judge each. Every cut is a guess: it holds
 * only if remark starts something new at the sentinel that follows the piece.
 */
export function readPieces(shapes: readonly string[], read: SpanReader, pieceLines = PIECE_LINES): void {
  let piece = EMPTY_PIECE;
  let runs: number[] = [];
  let fewest = 0;
  let most = pieceLines;
  for (let run = 0; run < shapes.length; ) {
    const shape = shapes[run] ?? '';
    piece = withLine(piece, shape);
    runs.push(run);
    if (runs.length === 1 && isFence(shape)) {
      run = skipFenceBody(shapes, run);
      fewest = 2;
    } else if (runs.length === 1 && shape === PROSE) run = skipParagraphBody(shapes, run);
    else run++;

    const next = shapes[run];
    if (next === undefined && shape !== '') {
      read(judgeUnendedPiece(piece.text.slice(0, -1)), runs);
      return;
    }
    const sentinel = next === undefined ? HEADING : runs.length < fewest ? undefined : sentinelFor(shape, next);
    if (sentinel !== undefined) {
      const { closed, spans } = verdictOn(piece, sentinel);
      if (closed || next === undefined) {
        if (!read(spans, runs)) return;
        piece = EMPTY_PIECE;
        runs = [];
        fewest = 0;
        most = pieceLines;
        continue;
      }
      // Doubling keeps the cost of asking again linear.
      fewest = runs.length * 2;
    }

    if (runs.length < most && piece.text.length < most * LINE_LENGTH) continue;
    const { spans, kept, faithful } = shortenPiece(piece.text);
    if (!faithful && most < MOST_PIECE_LINES && !spans.some((span) => span.role === 'too-deep')) {
      most *= 2;
      continue;
    }
    if (!read(spans, runs)) return;
    const longRuns = runs;
    runs = kept.map(({ line }) => longRuns[line] ?? 0);
    piece = kept.reduce((start, line) => withLine(start, line.shape), EMPTY_PIECE);
    fewest = 0;
    most = Math.max(runs.length, Math.ceil(piece.text.length / LINE_LENGTH)) * 2 + pieceLines;
  }
}

/** A line that closes whatever `shape` closes, if `shape` is likely to start a top-level block or item. */
function sentinelFor(above: string, shape: string): string | undefined {
  if (shape === '') return undefined;
  if (shape === HEADING || shape === '- x') return shape;
  const code = shape.charCodeAt(0);
  if (code === char.SPACE) return undefined;
  if (shape !== '---' && (char.isBullet(code) || char.isDigit(code))) return PLAIN_ITEM.test(shape) ? shape : undefined;
  if (isFence(shape) || shape === '[^x]: x') return HEADING;
  if (above !== '' && above !== HEADING) return undefined;
  // Markers inside a new container depend on what the container interrupts.
  return (code === char.GREATER_THAN && shape !== '> x') || shape.startsWith('[^') ? undefined : HEADING;
}

function isFence(shape: string): boolean {
  const code = shape.charCodeAt(0);
  return (code === char.BACKTICK || code === char.TILDE) && FENCE.test(shape);
}

/** The first run after a top-level fence that may close it, or else the last run with text. */
function skipFenceBody(shapes: readonly string[], opening: number): number {
  const marks = shapes[opening]?.slice(0, 3) ?? '';
  let lastText = opening + 1;
  for (let run = opening + 1; run < shapes.length; run++) {
    if (shapes[run]?.includes(marks)) return run;
    if (shapes[run] !== '') lastText = run;
  }
  return lastText;
}

/** In a top-level paragraph, indentation means nothing: of the prose that follows, only the last run is needed. */
function skipParagraphBody(shapes: readonly string[], opening: number): number {
  let end = opening + 1;
  while (shapes[end] && INDENTED_PROSE.test(shapes[end] ?? '')) end++;
  return Math.max(end - 1, opening + 1);
}
