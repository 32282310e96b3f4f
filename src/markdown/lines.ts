import type { Point, Position } from 'unist';

/** Where each line of a text stands. Lines count from 0, and line 0 starts after a BOM. */
export interface Lines {
  readonly source: string;
  readonly starts: readonly number[];
  /** Each line's end, before its line ending. A text that ends in a line ending has an empty last line. */
  readonly ends: readonly number[];
}

/** Splits at LF, CRLF and a lone CR, as Markdown does. */
export function splitLines(source: string): Lines {
  const starts: number[] = [];
  const ends: number[] = [];
  let start = source.charCodeAt(0) === 0xfeff ? 1 : 0;
  let feed = source.indexOf('\n');
  let carriage = source.indexOf('\r');
  while (feed !== -1 || carriage !== -1) {
    const end = carriage === -1 || (feed !== -1 && feed < carriage) ? feed : carriage;
    starts.push(start);
    ends.push(end);
    start = end === carriage && feed === end + 1 ? end + 2 : end + 1;
    if (feed !== -1 && feed < start) feed = source.indexOf('\n', start);
    if (end === carriage) carriage = source.indexOf('\r', start);
  }
  starts.push(start);
  ends.push(source.length);
  return { source, starts, ends };
}

export function lineStart(lines: Lines, line: number): number {
  return lines.starts[line] ?? lines.source.length;
}

export function lineEnd(lines: Lines, line: number): number {
  return lines.ends[line] ?? lines.source.length;
}

export function lineText(lines: Lines, line: number): string {
  return lines.source.slice(lineStart(lines, line), lineEnd(lines, line));
}

/** The line ending in use at a line: its own, else that of the line above, else LF. */
export function lineEnding(lines: Lines, line: number): string {
  const ended = Math.min(Math.max(line, 0), lines.starts.length - 2);
  return ended < 0 ? '\n' : lines.source.slice(lineEnd(lines, ended), lineStart(lines, ended + 1));
}

export function lineAt(lines: Lines, offset: number): number {
  let low = 0;
  let high = lines.starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (lineStart(lines, middle) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

function pointAt(lines: Lines, offset: number): Point {
  const line = lineAt(lines, offset);
  return { line: line + 1, column: Math.max(offset - lineStart(lines, line), 0) + 1, offset };
}

export function spanPosition(lines: Lines, start: number, end: number): Position {
  return { start: pointAt(lines, start), end: pointAt(lines, end) };
}

/** The position of whole lines, `last` included. */
export function linesPosition(lines: Lines, first: number, last: number): Position {
  const end = lineEnd(lines, last);
  return {
    start: { line: first + 1, column: 1, offset: lineStart(lines, first) },
    end: { line: last + 1, column: end - lineStart(lines, last) + 1, offset: end },
  };
}
