// The one reader of labelled values: `**Key:** v`, `- **Key**: v`, `- Key: v`, `Key：v` and two-column tables.
import type { LineRange } from '../markdown/blocks.ts';
import type { Edit } from '../markdown/edits.ts';
import { decodeLine, encodeCell, encodeLine } from '../markdown/escape.ts';
import { lineEnd, lineStart } from '../markdown/lines.ts';
import { escapeLabels, laterLabels, unescapeLabels } from './outline/later-labels.ts';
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
  const written = unescapeLabels(source.slice(start, end).trim());
  return decodeLine(written.includes('\r') ? written.replace(/\r\n?/g, '\n') : written);
}

/** `rest` is what follows the label on a line that is no row. */
type Wanted = (label: string, rest?: string) => boolean;

/** The fields among these lines whose label is wanted. Code holds none. */
export function readFieldLines(page: Page, range: LineRange, isWanted: Wanted): FieldLine[] {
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

/** Every wanted field, also where several share a line. A value leaves out the remark that follows it. */
export function readEachField(page: Page, range: LineRange, isWanted: (label: string) => boolean): FieldLine[] {
  const fields: FieldLine[] = [];
  for (const line of readFieldLines(page, range, (label, rest = '') => isWanted(label) || mayBeField(rest))) {
    for (const field of fieldsOn(page, line, isWanted)) if (isWanted(field.label)) fields.push(field);
    if (isWanted(line.label) || line.last === line.first) continue;
    for (const field of readEachField(page, { first: line.first + 1, last: line.last }, isWanted)) fields.push(field);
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

function readLine(page: Page, line: number, limit: number, isWanted: Wanted): FieldLine | null {
  const text = page.text(line);
  const match = mayBeField(text) ? FIELD.exec(text) : null;
  if (match === null) return null;
  const { 0: head, 1: opening = '', 2: mark = '', 3: label = '', 4: between = '' } = match;
  const rest = text.slice(head.length).trimEnd();
  if (!isWanted(label, rest)) return null;
  // Markup that opens before the label may close only after the value: `_Key: value_`, `<!-- key: value -->`.
  const closer = opening.includes('<!--') ? '-->' : between.includes(mark) ? '' : mark;
  const written = closer !== '' && rest.endsWith(closer) ? rest.slice(0, -closer.length).trimEnd() : rest;
  const start = lineStart(page.lines, line) + head.length;
  const last = closer === '' ? lastOfValue(page, line, limit, written === '') : line;
  const end = last === line ? start + written.length : lineEnd(page.lines, last);
  const value = valueBetween(page, start, end);
  return { first: line, last, label, value, start, end, frame: [opening, between, rest.slice(written.length)] };
}

/** A value runs on through wrapped lines and those indented under it, and through a list that it introduces. */
function lastOfValue(page: Page, line: number, limit: number, standsAlone: boolean): number {
  const indentOf = (text: string): number => text.length - text.trimStart().length;
  const own = page.text(line);
  const takesList = (standsAlone || own.endsWith(':')) && !/^\s*[-+*] /.test(own);
  let [last, isWrapped] = [line, false];
  while (last < limit && !page.isBlankLine(last + 1) && page.kindOf(last + 1) === undefined) {
    const next = page.text(last + 1);
    const isItem = /^(?:[-+*]|\d+[.)]) /.test(next);
    isWrapped = !standsAlone && !isItem && wrapsOnto(page.text(last), next, isWrapped);
    if (indentOf(next) <= indentOf(own) && !isWrapped && !(takesList && isItem)) break;
    last++;
  }
  return last;
}

/** Few people wrap their text at fewer columns. */
const NARROWEST_WRAP = 60;

/** Hard-wrapped prose fills its line with words, and goes on in lower case. Two final spaces end it. */
function wrapsOnto(line: string, next: string, isWrapped: boolean): boolean {
  if (!(isWrapped || /^\p{Ll}/u.test(next)) || line.endsWith('  ') || labelOf(next) !== undefined) return false;
  const isFull = line.length + next.search(/\s|$/) >= NARROWEST_WRAP;
  return isFull && (isWrapped || (line.split(' ', 6).length > 5 && !/[.!?]$/.test(line)));
}

export function withValue(page: Page, line: FieldLine, start: number, end: number): FieldLine {
  return { ...line, start, end, value: valueBetween(page, start, end) };
}

/** The markup around a label. */
export function markOf({ frame }: FieldLine): string {
  return /[*_`]*$/.exec(frame[0])?.[0] ?? '';
}

/** The markup that is still open after the label, as in `**Key: value**`. */
function openMark(field: FieldLine): string {
  const mark = markOf(field);
  return field.frame[1].includes(mark) ? '' : mark;
}

/** Splits `**Date:** 2026-03-02 | **From:** lead`. The first field is always returned. */
export function onOneLine(page: Page, line: FieldLine, isWanted: (label: string) => boolean): FieldLine[] {
  if (!mayBeField(line.value) || isRow(line)) return [line];
  const written = page.source.slice(line.start, Math.min(line.end, lineEnd(page.lines, line.first)));
  const isBold = markOf(line).length === 2;
  const later = laterLabels(written).filter(({ label, isLoose, mark }) =>
    // After a bold name, a plain word and a colon is more likely prose.
    isBold && mark === '' && (isLoose || label === label.toLowerCase()) ? false : !isLoose || isWanted(label),
  );
  if (later.length === 0) return [line];
  const [opening, , closing] = line.frame;
  const prefix = opening.slice(0, opening.length - markOf(line).length);
  const heads = later.map(
    ({ mark, label, between, end }): FieldLine => ({
      ...line,
      label,
      start: line.start + end,
      frame: [prefix + mark, between, closing],
    }),
  );
  const fields = [line, ...heads].map((field, index): FieldLine => {
    const next = later[index];
    const end = next ? Math.max(line.start + next.start, field.start) : line.end;
    const [mark, [, between]] = [openMark(field), field.frame];
    if (mark === '') return withValue(page, opening.includes('<!--') ? field : framed(field, ''), field.start, end);
    if (page.source.endsWith(mark, end)) return withValue(page, framed(field, mark), field.start, end - mark.length);
    // What is still open at the next field is around the whole line.
    return withValue(page, next ? { ...field, frame: [prefix, between, ''] } : field, field.start, end);
  });
  return fields.filter(({ label }, index) => index === 0 || isWanted(label));
}

function framed(field: FieldLine, closing: string): FieldLine {
  return { ...field, frame: [field.frame[0], field.frame[1], closing] };
}

/** The fields of a line, without the comment, line break or prose that follows the last value. */
export function fieldsOn(page: Page, line: FieldLine, isWanted: (label: string) => boolean): FieldLine[] {
  const fields = onOneLine(page, line, isWanted);
  fields.push(withoutRemark(page, fields.pop() as FieldLine));
  return fields;
}

const REMARK = /(?<![\\ ]) {0,8}(?:<!--(?:(?!<!--).)*-->|<br ?\/?>)$/i;

function withoutRemark(page: Page, field: FieldLine): FieldLine {
  const { start, end, frame } = field;
  // Markup that is open leaves nothing but the colon and a space after the label.
  const mark = frame[1].length <= 2 && frame[2] === '' && frame[0] !== '' ? openMark(field) : '';
  if (isRow(field) || (mark === '' && page.source[end - 1] !== '>')) return field;
  const written = page.source.slice(start, end);
  const length = written.search(mark === '' ? REMARK : new RegExp(`[${mark[0]}]{${mark.length}}(?!\\w)`));
  return length === -1 ? field : withValue(page, mark === '' ? field : framed(field, mark), start, start + length);
}

export function isRow({ frame }: Pick<FieldLine, 'frame'>): boolean {
  return frame[0] === '| ';
}

function encodeValue(value: string): string {
  return escapeLabels(encodeLine(value));
}

export function rewriteField(page: Page, field: FieldLine, value: string): Edit {
  const { start, end } = field;
  if (isRow(field)) return { start, end, text: ` ${encodeCell(value)} ` };
  const needsSpace = start === end || field.last > field.first ? !/[\s：]/.test(page.source.charAt(start - 1)) : false;
  const text = (needsSpace && value !== '' ? ' ' : '') + encodeValue(value);
  const line = page.source.slice(lineStart(page.lines, field.first), start) + text;
  // A longer value must not take in the prose under it, and an empty one leaves no space before its separator.
  const wraps = end === lineEnd(page.lines, field.last) && wrapsOnto(line, page.text(field.last + 1), false);
  const touches = start === end && /[|·•<]/.test(page.source.charAt(end));
  return { start, end, text: text + (wraps ? '  ' : touches ? ' ' : '') };
}

/** A new field line in this frame. */
export function printField(label: string, value: string, frame: FieldLine['frame']): string {
  const [opening, between, closing] = frame;
  const spaced = /[\s：]$/.test(between) ? between : `${between} `;
  return (opening + label + spaced + (isRow({ frame }) ? encodeCell(value) : encodeValue(value)) + closing).trimEnd();
}
