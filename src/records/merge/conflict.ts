// What a conflict is, and how a merged text shows it.
import { spanPosition, splitLines } from '../../markdown/lines.ts';
import { type Diagnostic, quote } from '../diagnostic.ts';
import type { Side } from './versions.ts';

/** Two edits that cannot both stand. Its position is that of its markers in the merged text. */
export interface MergeConflict extends Diagnostic {
  /** What each side has between the markers. It is empty where that side has nothing. */
  ours: string;
  theirs: string;
}

export interface MergeResult {
  /** False if there is any conflict. */
  ok: boolean;
  /** The merged file, with both sides of each conflict between markers. */
  text: string;
  conflicts: MergeConflict[];
}

export type Clash = Pick<Diagnostic, 'code' | 'message' | 'record' | 'field'>;

export interface Dispute extends Record<Side, string> {
  readonly clash: Clash;
}

/** A merged text is made of settled lines and disputes. */
export type Piece = string | Dispute;

export function isDispute(piece: Piece): piece is Dispute {
  return typeof piece !== 'string';
}

export function textClash(): Clash {
  const message = 'Both sides changed these lines. Write one version that keeps what each meant.';
  return { code: 'both-changed', message };
}

export function bothChanged(record: string, field?: string): Clash {
  const what = field === undefined ? quote(record) : `the ${field} of ${quote(record)}`;
  const message = `Both sides changed ${what}. Keep one version, or combine the two.`;
  return { code: 'both-changed', message, record, ...(field !== undefined && { field }) };
}

export function sameNewId(record: string): Clash {
  const message = `Each side added a different ${quote(record)}. Keep both and give one a new id, or combine them if they are one thing.`;
  return { code: 'same-new-id', message, record };
}

export function changedAndRemoved(record: string, what = 'it'): Clash {
  const message = `One side wrote ${quote(record)}, and the other removed ${what}. Decide whether it stays.`;
  return { code: 'changed-and-removed', message, record };
}

/** The text in which one side wins every dispute. */
export function settleFor(side: Side, pieces: readonly Piece[]): string {
  return pieces.map((piece) => (isDispute(piece) ? piece[side] : piece)).join('');
}

export function printMarkers(pieces: readonly Piece[], markerSize: number, ending: string): MergeResult {
  const marker = (mark: string, label = ''): string => mark.repeat(markerSize) + label + ending;
  const marked: { dispute: Dispute; start: number; end: number }[] = [];
  let text = '';
  for (const piece of pieces) {
    const start = text.length;
    if (isDispute(piece)) {
      text += marker('<', ' ours') + piece.ours + marker('=') + piece.theirs + marker('>', ' theirs');
      marked.push({ dispute: piece, start, end: text.length - ending.length });
    } else text += piece;
  }
  if (marked.length === 0) return { ok: true, text, conflicts: [] };
  const lines = splitLines(text);
  // A broken rule marks each record that has a part in it, and is reported at the first.
  const conflicts = new Map<Clash, MergeConflict>();
  for (const { dispute, start, end } of marked) {
    const { ours, theirs, clash } = dispute;
    const position = spanPosition(lines, start, end);
    const first = conflicts.get(clash);
    if (first === undefined) conflicts.set(clash, { ...clash, severity: 'error', position, ours, theirs });
    else {
      first.related ??= [];
      first.related.push({ message: 'Part of the same conflict.', position });
    }
  }
  return { ok: false, text, conflicts: [...conflicts.values()] };
}
