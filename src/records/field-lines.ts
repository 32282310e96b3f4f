// The one reader of labelled values: `**Key:** v`, `- **Key**: v`, `- Key: v`, `Key：v` and two-column tables.
import type { LineRange } from '../markdown/blocks.ts';
import type { Edit } from '../markdown/edits.ts';
import { decodeLine, encodeCell, encodeLine } from '../markdown/escape.ts';
import { lineEnd, lineStart } from '../markdown/lines.ts';
import type { Page } from './page.ts';
import { cellBounds, readCells } from './table/columns.ts';

export interface FieldLine extends LineRange {
  readonly label: string;
  /** Decoded. */
  readonly value: string;
  /** The offsets of the value as written. */
  readonly start: number;
  readonly end: number;
  /** What stands before the label, between it and the value, and after the value. */
  readonly frame: readonly [string, string, string];
}

const FIELD =
  /^((?:[ \t]{0,12}(?:>|[-+*](?= )|<!--)){0,3}[ \t]{0,12}([*_`]{0,2}))([\p{L}\p{N}][^:：*`|\\[\]]{0,47}?)((?:\2[:：]|[:：]\2|[:：])[ \t]*)/u;

/** The label of a line that reads as a field. */
export function labelOf(line: string): string | undefined {
  return mayBeField(line) ? FIELD.exec(line)?.[3] : undefined;
}

/** The pattern backtracks through every line of prose, which this spares most. */
function mayBeField(line: string): boolean {
  return line.includes(':') || line.includes('：');
}

function valueBetween({ source }: Page, start: number, end: number): string {
  const written = source.slice(start, end).trim();
  return decodeLine(written.includes('\r') ? written.replace(/\r\n?/g, '\n') : written);
}

/** The fields among these lines whose label is wanted. Code holds none. */
export function readFieldLines(page: Page, range: LineRange, isWanted: (label: string) => boolean): FieldLine[] {
  const fields: FieldLine[] = [];
  for (let line = range.first; line <= range.last; line++) {
    const kind = page.kindOf(line);
    if (kind === 'code' || kind === 'heading' || lineStart(page.lines, line) === lineEnd(page.lines, line)) continue;
    const field = kind === 'table' ? readRow(page, line, isWanted) : readLine(page, line, range.last, isWanted);
    if (field === null) continue;
    fields.push(field);
    line = field.last;
  }
  return fields;
}

function readRow(page: Page, line: number, isWanted: (label: string) => boolean): FieldLine | null {
  const bounds = cellBounds(page, line);
  if (bounds.length !== 4 || page.kindOf(line - 1) !== 'table') return null;
  const [label = '', value = ''] = readCells(page, line, bounds);
  if (!isWanted(label)) return null;
  const [start = 0, end = 0] = bounds.slice(2);
  return { first: line, last: line, label, value, start, end, frame: ['| ', ' | ', ' |'] };
}

function readLine(page: Page, line: number, limit: number, isWanted: (label: string) => boolean): FieldLine | null {
  const text = page.text(line);
  const match = mayBeField(text) ? FIELD.exec(text) : null;
  if (match === null) return null;
  const { 0: head, 1: opening = '', 2: mark = '', 3: label = '', 4: between = '' } = match;
  if (!isWanted(label)) return null;
  const rest = text.slice(head.length).trimEnd();
  // Markup that opens before the label may close only after the value: `_Key: value_`, `<!-- key: value -->`.
  const closer = opening.includes('<!--') ? '-->' : between.includes(mark) ? '' : mark;
  const written = closer !== '' && rest.endsWith(closer) ? rest.slice(0, -closer.length).trimEnd() : rest;
  const start = lineStart(page.lines, line) + head.length;
  const last = closer === '' ? lastOfValue(page, line, limit, written === '') : line;
  const end = last === line ? start + written.length : lineEnd(page.lines, last);
  const value = valueBetween(page, start, end);
  return { first: line, last, label, value, start, end, frame: [opening, between, rest.slice(written.length)] };
}

/** A value runs on through wrapped lines and those indented under it, and through the list under a label that stands alone. */
function lastOfValue(page: Page, line: number, limit: number, standsAlone: boolean): number {
  const indentOf = (text: string): number => text.length - text.trimStart().length;
  const own = page.text(line);
  const takesList = standsAlone && !/^\s*[-+*] /.test(own);
  let [last, isWrapped] = [line, false];
  while (last < limit && !page.isBlankLine(last + 1) && page.kindOf(last + 1) === undefined) {
    const next = page.text(last + 1);
    const isItem = /^(?:[-+*]|\d+[.)]) /.test(next);
    // Hard-wrapped prose goes on in lower case, and then to the end of its paragraph.
    isWrapped = !standsAlone && !isItem && (isWrapped || /^\p{Ll}/u.test(next)) && labelOf(next) === undefined;
    if (indentOf(next) <= indentOf(own) && !isWrapped && !(takesList && isItem)) break;
    last++;
  }
  return last;
}

const NEXT_ON_LINE = / +[|·•] +(\*{0,2})(\p{L}[^:：*|]{0,40}?)(\*{0,2}[:：]\*{0,2} *)/gu;

export function withValue(page: Page, line: FieldLine, start: number, end: number): FieldLine {
  return { ...line, start, end, value: valueBetween(page, start, end) };
}

/** Splits `**Date:** 2026-03-02 | **From:** lead`. */
export function onOneLine(page: Page, line: FieldLine, isWanted: (label: string) => boolean): FieldLine[] {
  const written = page.source.slice(line.start, line.end);
  const others = /[|·•]/.test(written) ? [...written.slice(0, 1000).matchAll(NEXT_ON_LINE)] : [];
  if (others[0] === undefined) return [line];
  const endOf = (index: number): number => line.start + (others[index]?.index ?? written.length);
  const rest = others.flatMap(({ 0: whole, 1: mark = '', 2: label = '', 3: between = '', index }, at) => {
    const field: FieldLine = { ...line, label, frame: [line.frame[0].replace(/\*+$/, '') + mark, between, ''] };
    return isWanted(label) ? withValue(page, field, line.start + index + whole.length, endOf(at + 1)) : [];
  });
  return [withValue(page, line, line.start, endOf(0)), ...rest];
}

function isRow({ frame }: Pick<FieldLine, 'frame'>): boolean {
  return frame[0] === '| ';
}

export function rewriteField(page: Page, field: FieldLine, value: string): Edit {
  const { start, end } = field;
  if (isRow(field)) return { start, end, text: ` ${encodeCell(value)} ` };
  const needsSpace = start === end || field.last > field.first ? !/[\s：]/.test(page.source.charAt(start - 1)) : false;
  return { start, end, text: (needsSpace && value !== '' ? ' ' : '') + encodeLine(value) };
}

/** A new field line in this frame. */
export function printField(label: string, value: string, frame: FieldLine['frame']): string {
  const [opening, between, closing] = frame;
  const spaced = /[\s：]$/.test(between) ? between : `${between} `;
  return (opening + label + spaced + (isRow({ frame }) ? encodeCell(value) : encodeLine(value)) + closing).trimEnd();
}
