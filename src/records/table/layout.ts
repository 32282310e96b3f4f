// Padding: a table that aligns its columns stays aligned, and no other gets padded.
import { encodeCell, opensBlock } from '../../markdown/escape.ts';
import { lineEnd, lineStart } from '../../markdown/lines.ts';
import { displayWidth } from '../../markdown/width.ts';
import type { Page } from '../page.ts';
import { cellBounds, type MappedTable } from './columns.ts';

const SAMPLED_ROWS = 12;

/** A line's cells with their padding, as written. */
function paddedCells(page: Page, line: number): string[] {
  const bounds = cellBounds(page, line);
  return Array.from({ length: bounds.length / 2 }, (_, index) =>
    page.source.slice(bounds[2 * index], bounds[2 * index + 1]),
  );
}

function isPadded(cell: string): boolean {
  return cell.trim() === '' ? cell.length > 2 : cell.startsWith('  ') || cell.endsWith('  ');
}

/** The width between the pipes of each aligned column, and 0 for the others. */
export function alignedWidths(page: Page, { block, rows }: MappedTable): number[] {
  const header = paddedCells(page, block.first);
  const sample = rows.slice(0, SAMPLED_ROWS).map(({ line }) => paddedCells(page, line));
  const lines = [header, paddedCells(page, block.first + 1), ...sample];
  const widths = header.map(displayWidth);
  const fitting = (cells: readonly string[], column: number): boolean =>
    displayWidth(cells[column] ?? '') === widths[column];
  // Widths can agree by chance, so there must be padding too. A header and delimiter agree in most tables.
  const isMeant = lines.some((cells) => cells.some((cell, column) => isPadded(cell) && fitting(cells, column)));
  const voters = sample.length > 0 ? sample : lines;
  return widths.map((width, column) =>
    isMeant && voters.filter((cells) => fitting(cells, column)).length * 2 >= voters.length ? width : 0,
  );
}

/** A cell with this text, padded like `model` and to `width` if it fits. */
export function padCell(value: string, model: string, width: number, isCompact: boolean): string {
  const text = encodeCell(value);
  const isEmpty = model.trim() === '';
  const lead = isEmpty ? Number(!isCompact) : model.length - model.trimStart().length;
  const trail = isEmpty ? Number(!isCompact) : model.length - model.trimEnd().length;
  // A backslash must not touch the next pipe.
  const after = trail > 0 || text.endsWith('\\') ? ' ' : '';
  const core = (lead > 0 ? ' ' : '') + text + after;
  const fill = ' '.repeat(Math.max(width - displayWidth(core), 0));
  if (text === '' && width === 0) return isCompact ? '' : ' ';
  return lead > 1 && trail <= 1 ? fill + core : core + fill;
}

/** The width that a changed cell keeps. */
export function keptWidth(cell: string, aligned: number): number {
  return aligned || (isPadded(cell) ? displayWidth(cell) : 0);
}

export function isCompactRow(page: Page, line: number): boolean {
  return !/\| | \|/.test(page.text(line));
}

/** The outer pipes that a row needs for this text at its edges, where it has none. */
export function guardEdges(cell: string, isFirstAndBare: boolean, isLastAndBare: boolean): string {
  const text = cell.trim();
  const opens = isFirstAndBare && (text === '' || opensBlock(text) || cell.startsWith(' '));
  return (opens ? '|' : '') + cell + (isLastAndBare && text === '' ? ' |' : '');
}

/** A new row that resembles the row at line `like`. */
export function printRow(page: Page, like: number, texts: readonly string[], widths: readonly number[]): string {
  const bounds = cellBounds(page, like);
  const models = paddedCells(page, like);
  const opening = page.source.slice(lineStart(page.lines, like), bounds[0]);
  const closing = page.source.slice(bounds.at(-1), lineEnd(page.lines, like)).trimEnd();
  const cells = texts.map((text, column) => {
    const cell = padCell(text, models[column] ?? '', widths[column] ?? 0, isCompactRow(page, like));
    return guardEdges(cell, column === 0 && !opening.includes('|'), column === texts.length - 1 && closing === '');
  });
  return opening + cells.join('|') + closing;
}

/** The header and delimiter of a new table, wide enough for these rows. */
export function printTable(
  headers: readonly string[],
  rows: readonly (readonly string[])[],
  least: readonly number[],
): string[] {
  const widths = headers.map((header, column) => {
    const start = Math.max(displayWidth(encodeCell(header)), least[column] ?? 0, 3);
    const widest = rows.reduce((width, row) => Math.max(width, displayWidth(encodeCell(row[column] ?? ''))), start);
    // One very long value should not pad every other row.
    return Math.min(widest, Math.max(start, 60)) + 2;
  });
  const cells = [
    widths.map((width, column) => padCell(headers[column] ?? '', '', width, false)),
    widths.map((width) => '-'.repeat(width)),
  ];
  return cells.map((line) => `|${line.join('|')}|`);
}
