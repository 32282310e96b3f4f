import * as char from './characters.ts';
import { MAX_DEPTH } from './limits.ts';
import { isRule } from './line-content.ts';

/** The indentation and the quote, list and footnote markers that a line may start with. */
export interface Prefix {
  /** With tabs as spaces, and numbers and footnote labels in one standard form each. */
  readonly shape: string;
  /** The offset at which the line's content starts. */
  readonly end: number;
}

const LONGEST_NUMBER = 9;
const LONGEST_FOOTNOTE_LABEL = 1000;
const FOOTNOTE = /\[\^(?:[^[\]\\ \t\r\n]|\\[[\]\\]|\\(?![[\]\\])){1,1000}\]:/y;

export function readPrefix(source: string, start: number, end: number): Prefix {
  let shape = '';
  let column = 0;
  let at = start;
  for (let depth = 0; ; depth++) {
    const gapStart = column;
    for (; at < end && char.isSpace(source.charCodeAt(at)); at++) {
      column += source.charCodeAt(at) === char.TAB ? 4 - (column % 4) : 1;
    }
    if (column > gapStart) shape += spaces(column - gapStart);
    const markerEnd = at < end && depth <= MAX_DEPTH ? skipMarker(source, at, end) : at;
    if (markerEnd === at) return { shape, end: at };
    shape += markerShape(source, at, markerEnd);
    column += markerEnd - at;
    at = markerEnd;
  }
}

const SHORT_GAPS = ['', ' ', '  ', '   ', '    '];

function spaces(count: number): string {
  return SHORT_GAPS[count] ?? ' '.repeat(count);
}

/** Where the marker at `start` ends, or `start` if there is none. */
function skipMarker(source: string, start: number, end: number): number {
  const code = source.charCodeAt(start);
  if (code === char.GREATER_THAN) return start + 1;
  if (code === char.LEFT_BRACKET) return skipFootnoteLabel(source, start);
  let at = start;
  if (char.isDigit(code)) {
    while (at - start < LONGEST_NUMBER && char.isDigit(source.charCodeAt(at))) at++;
    const closer = source.charCodeAt(at);
    if (closer !== char.DOT && closer !== char.RIGHT_PAREN) return start;
  } else if (!char.isBullet(code) || isRule(source, start, end)) return start;
  at++;
  return at === end || char.isSpace(source.charCodeAt(at)) ? at : start;
}

function skipFootnoteLabel(source: string, start: number): number {
  if (source.charCodeAt(start + 1) !== char.CARET) return start;
  FOOTNOTE.lastIndex = start;
  const fits = FOOTNOTE.test(source) && FOOTNOTE.lastIndex - start - '[^]:'.length < LONGEST_FOOTNOTE_LABEL;
  return fits ? FOOTNOTE.lastIndex : start;
}

/** Of a number, only the width counts, and whether it is 1, which alone can interrupt a paragraph. */
function markerShape(source: string, start: number, end: number): string {
  const code = source.charCodeAt(start);
  if (end === start + 1) return source.charAt(start);
  if (code === char.LEFT_BRACKET) return '[^x]:';
  const digits = end - start - 1;
  return (digits === 1 && code === char.ONE ? '1' : '222222222'.slice(0, digits)) + source.charAt(end - 1);
}
