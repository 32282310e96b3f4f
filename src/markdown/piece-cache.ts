import { judgePiece, type Verdict } from './judge.ts';
import { detach } from './memo.ts';

/** Some reduced lines. Pieces form a tree by their lines, so that finding a known one builds no string. */
export interface Piece {
  /** The lines, each with a line ending. */
  readonly text: string;
  longer: Map<string, Piece> | undefined;
  verdict: Verdict | undefined;
}

/** The tree starts over at about this many bytes. */
const MOST_BYTES = 4_000_000;
const BYTES_PER_PIECE = 300;

export const EMPTY_PIECE: Piece = { text: '', longer: undefined, verdict: undefined };
let bytes = 0;

export function withLine(piece: Piece, shape: string): Piece {
  return piece.longer?.get(shape) ?? addPiece(piece, detach(shape));
}

export function verdictOn(piece: Piece, sentinel: string): Verdict {
  const whole = withLine(piece, sentinel);
  if (whole.verdict === undefined) {
    whole.verdict = judgePiece(whole.text.slice(0, -1));
    spend(whole.text.length * 2 + whole.verdict.spans.length * 64);
  }
  return whole.verdict;
}

function addPiece(piece: Piece, shape: string): Piece {
  const longer: Piece = { text: `${piece.text}${shape}\n`, longer: undefined, verdict: undefined };
  piece.longer ??= new Map();
  piece.longer.set(shape, longer);
  spend(BYTES_PER_PIECE + shape.length * 2);
  return longer;
}

function spend(more: number): void {
  bytes += more;
  if (bytes <= MOST_BYTES) return;
  EMPTY_PIECE.longer = undefined;
  bytes = 0;
}
