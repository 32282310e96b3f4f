// Tables as texts: their rows, and which column holds which field.
import type { Table } from '../../markdown/blocks.ts';
import { splitRow } from '../../markdown/cells.ts';
import { decodeCell } from '../../markdown/escape.ts';
import { lineEnd, lineStart } from '../../markdown/lines.ts';
import { plainText } from '../../markdown/plain-text.ts';
import { findStamp } from '../dates.ts';
import type { Group } from '../filing.ts';
import type { Model } from '../model.ts';
import { foldBareLabel, isBlank } from '../names.ts';
import type { Page } from '../page.ts';

export interface Row {
  readonly line: number;
  /** Trimmed and decoded. */
  cells: string[];
  /** What is wrong with the row, and the repair. */
  damage: string | null;
}

export interface MappedTable {
  readonly block: Table;
  readonly heading: string;
  readonly headers: readonly string[];
  /** The headers, folded. */
  readonly labels: readonly string[];
  /** The column of each field that has one. */
  readonly columns: Record<string, number | undefined>;
  /** What the heading above says of each row, in place of a column. */
  group?: Group | undefined;
  rows: Row[];
}

export function cellBounds({ source, lines }: Page, line: number): number[] {
  return splitRow(source, lineStart(lines, line), lineEnd(lines, line));
}

export function readCells(page: Page, line: number, bounds = cellBounds(page, line), isPlain = false): string[] {
  const { source } = page;
  const cells = new Array<string>(bounds.length >> 1);
  for (let index = 0; index < cells.length; index++) {
    let start = bounds[2 * index] as number;
    let end = bounds[2 * index + 1] as number;
    while (start < end && source.charCodeAt(start) === 32) start++;
    while (end > start && source.charCodeAt(end - 1) === 32) end--;
    const first = source.charCodeAt(start);
    const last = source.charCodeAt(end - 1);
    const text = source.slice(start, end);
    const trimmed = first > 32 && first < 127 && last > 32 && last < 127 ? text : text.trim();
    cells[index] = isPlain ? trimmed : decodeCell(trimmed);
  }
  return cells;
}

/** Gives each field the free column with its best label. */
export function mapColumns({ fields }: Model, headers: readonly string[]): MappedTable['columns'] {
  const labels: (string | null)[] = headers.map(foldBareLabel);
  const columns: MappedTable['columns'] = {};
  for (const field of fields) {
    const label = field.labels.find((candidate) => labels.includes(candidate));
    if (label === undefined) continue;
    columns[field.name] = labels.indexOf(label);
    labels[labels.indexOf(label)] = null;
  }
  return columns;
}

/** A log's date and text columns go by too many names to list, so their values decide. */
export function inferLogColumns({ names }: Model, { columns, headers, rows }: MappedTable): void {
  const { date, time, text } = names;
  if (date === undefined || text === undefined) return;
  const sample = rows.slice(0, 20);
  const cellsIn = (column: number): string[] =>
    sample.map(({ cells }) => cells[column] ?? '').filter((cell) => !isBlank(cell));
  const isDated = (column: number): boolean =>
    cellsIn(column).length > 0 && cellsIn(column).every((cell) => (findStamp(cell)?.start ?? Infinity) <= 2);
  const timeColumn = columns[time ?? ''];
  if (columns[date] === undefined) {
    const holdsDates = timeColumn !== undefined && (isDated(timeColumn) || cellsIn(timeColumn).length === 0);
    columns[date] = holdsDates ? timeColumn : [0, 1].find(isDated);
    if (holdsDates) delete columns[time ?? ''];
  }
  const free = [...headers.keys()].filter((column) => !Object.values(columns).includes(column));
  const length = (column: number): number => cellsIn(column).join('').length;
  columns[text] ??= free.reduce<number | undefined>(
    (a, b) => (a === undefined || length(b) >= length(a) ? b : a),
    undefined,
  );
}

/** The slots of the columns that no field has, with a number after a repeated header. */
export function otherColumns({ headers, columns }: MappedTable): [name: string, column: number][] {
  const mapped = new Set(Object.values(columns));
  const seen = new Set(['__proto__']);
  return headers.flatMap((header, column) => {
    if (mapped.has(column)) return [];
    const plain = plainText(header);
    const name = plain === '' || seen.has(plain) ? `${plain} ${column + 1}`.trim() : plain;
    seen.add(name);
    return [[name, column]];
  });
}
