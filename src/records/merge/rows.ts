// Rows and headers merge cell by cell, as written, so that notes, markup and padding come along.
import { splitRow } from '../../markdown/cells.ts';
import { displayWidth } from '../../markdown/width.ts';
import { isBlank } from '../names.ts';
import { guardEdges } from '../table/layout.ts';
import type { Unit } from './units.ts';
import { mapThree, mergeLists, preferred, prevailing, sameList, type Three } from './versions.ts';

/** One line of a table, and the columns that it was written for. */
export interface Row {
  readonly text: string;
  readonly columns: readonly string[];
}

type Rows = Three<Row | undefined>;

/** The merged line, or the column that stands in the way. A damaged row names none. */
export type MergedRow = { text: string } | { text: null; column?: string; isRemoved?: boolean };

interface Cells {
  readonly opening: string;
  readonly closing: string;
  /** With their padding. */
  readonly cells: ReadonlyMap<string, string>;
}

export function rowOf(unit: Unit | undefined, text = unit?.text ?? ''): Row | undefined {
  return unit?.table && { text, columns: unit.table.columns };
}

/** Null for a row whose cells do not line up with its header. */
function cellsOf({ text, columns }: Row): Cells | null {
  const bounds = splitRow(text, 0, text.replace(/\r?\n?$/, '').length);
  if (bounds.length !== 2 * columns.length) return null;
  const cells = new Map(columns.map((column, index) => [column, text.slice(bounds[2 * index], bounds[2 * index + 1])]));
  return { opening: text.slice(0, bounds[0]), closing: text.slice(bounds.at(-1)), cells };
}

/** A cell without its padding. The dashes of a delimiter are padding too. */
function contentOf(cell = ''): string {
  return cell.trim().replace(/^(:?)-+(:?)$/, '$1-$2');
}

/** Whether the later row says anything that the earlier one did not. */
export function isRowEdited(before: Row, after: Row): boolean {
  if (before.text === after.text) return false;
  const [old, now] = [cellsOf(before), cellsOf(after)];
  if (old === null || now === null) return true;
  return [...now.cells].some(([column, cell]) =>
    old.cells.has(column) ? contentOf(cell) !== contentOf(old.cells.get(column)) : !isBlank(cell.trim()),
  );
}

/** Merges the versions of a row into the columns of `header`. A side that lacks the row has no say. */
export function mergeRow(rows: Rows, header: Row): MergedRow {
  const { ours = rows.theirs as Row, theirs = ours } = rows;
  const both = { base: rows.base, ours, theirs };
  const side = prevailing(both, (a, b) => a?.text === b?.text);
  if (side && sameList(both[side].columns, header.columns)) return { text: both[side].text };
  const split = mapThree(both, (row) => row && cellsOf(row));
  if (!split.ours || !split.theirs) return side ? { text: both[side].text } : { text: null };
  const merged = new Map<string, string>();
  for (const column of new Set([...ours.columns, ...theirs.columns])) {
    const cells = mapThree(split, (row) => row?.cells.get(column));
    const cell = mergeCell(cells);
    if (cell === null) return { text: null, column };
    const isNews = contentOf(cell) !== contentOf(cells.base) && !isBlank(cell.trim());
    if (isNews && !header.columns.includes(column)) return { text: null, column, isRemoved: true };
    merged.set(column, cell);
  }
  const opening = preferred(mapThree(split, (row) => row?.opening)) ?? '';
  const closing = preferred(mapThree(split, (row) => row?.closing)) ?? '';
  return { text: printCells({ opening, closing, cells: merged }, header) };
}

function mergeCell({ base, ours, theirs }: Three<string | undefined>): string | null {
  if (ours === undefined || theirs === undefined) return ours ?? theirs ?? '';
  const cells = { base: base ?? '', ours, theirs };
  const exact = prevailing(cells);
  if (exact) return cells[exact];
  const side = prevailing(mapThree(cells, (cell) => contentOf(cell)));
  if (side === null) return null;
  const [written, repadded] = side === 'ours' ? [ours, theirs] : [theirs, ours];
  if (contentOf(ours) === contentOf(theirs) || base === undefined) return written;
  const text = ` ${written.trim()} `;
  return text + ' '.repeat(Math.max(displayWidth(repadded) - displayWidth(text), 0));
}

function printCells({ opening, closing, cells }: Cells, header: Row): string {
  const titles = cellsOf(header)?.cells;
  const widthOf = (column: string): number => displayWidth(titles?.get(column) ?? '');
  const isAligned = [...cells].every(([column, cell]) => displayWidth(cell) === widthOf(column));
  const printed = header.columns.map((column, index, { length }) => {
    const cell = cells.get(column) ?? ' '.repeat(isAligned ? widthOf(column) : 1);
    return guardEdges(cell, index === 0 && !opening.includes('|'), index === length - 1 && !closing.includes('|'));
  });
  return opening + printed.join('|') + closing;
}

/** The header and delimiter with the columns of both sides, or null if they cannot be merged. */
export function mergeHeader(units: Three<Unit | undefined>): { header: Row; text: string } | null {
  const { ours = units.theirs, theirs = ours } = units;
  const columns = mergeLists(mapThree({ base: units.base, ours, theirs }, (unit) => unit?.table?.columns ?? []));
  const [titles, delimiter] = [0, 1].map((line) => {
    const rows = mapThree(units, (unit) => rowOf(unit, unit?.text.split(/(?<=\n|\r(?!\n))/)[line]));
    return mergeRow(rows, { text: '', columns }).text;
  });
  return titles && delimiter ? { header: { text: titles, columns }, text: titles + delimiter } : null;
}
