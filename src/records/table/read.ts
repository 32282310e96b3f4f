// The rows of one table as records.
import { linesPosition } from '../../markdown/lines.ts';
import type { ReadContext } from '../codec.ts';
import { findStamp } from '../dates.ts';
import { excerpt } from '../diagnostic.ts';
import { type Model, readRecord } from '../model.ts';
import { isBlank } from '../names.ts';
import type { Page } from '../page.ts';
import type { AnyRecord } from '../shape.ts';
import { type MappedTable, otherColumns, type Row } from './columns.ts';

export interface ReadTable {
  readonly records: AnyRecord[];
  /** The row of each record. */
  readonly rows: Row[];
  readonly others: readonly [name: string, column: number][];
}

const ASIDE = /^(?:[*_]*[(（].*[)）][*_]*|([*_])[^*_]+\1)$/s;
const TEMPLATE = /^(?:<[^>]*>|\{.*\}|\S*XXX|[A-Z]{1,4}-?\?+|YYYY-MM-DD.*)$/s;
const NONE_YET = /^(?:(?:none|nothing|no [a-z ]{1,24}) (?:yet|so far|open|pending)|nothing|empty)\.?$/i;
const BOLD = /^\*\*.*\*\*$/s;

export function readTable(page: Page, model: Model, table: MappedTable): ReadTable {
  const columns = model.fields.map(({ name }) => table.columns[name] ?? -1);
  const others = otherColumns(table);
  const { date = -1, time = -1 } = model.roles;
  const timeIsInDate = columns[time] === -1 && columns[date] !== undefined;
  const keyColumn = table.columns[model.key[0]?.name ?? ''] ?? columns[date] ?? -1;
  const context: ReadContext = { page, faults: [] };
  const texts = new Array<string | undefined>(columns.length);
  const result: ReadTable = { records: [], rows: [], others };
  for (const row of table.rows) {
    if (row.cells.length === 1 && table.headers.length > 1 && !isBlank(row.cells[0] ?? '')) {
      const message = 'This line is not a row, but Markdown makes it part of the table. Put a blank line above it.';
      page.report(row.line, { code: 'malformed-row', message, record: excerpt(row.cells.join()) });
      continue;
    }
    if (holdsNoRecord(row.cells, keyColumn, table.headers)) continue;
    if (row.cells.length !== table.headers.length) salvage(row, model, table, keyColumn);
    const { cells } = row;
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index] as number;
      texts[index] = column === -1 ? undefined : cells[column];
    }
    if (table.group) texts[table.group.field] ??= table.group.text;
    if (timeIsInDate) texts[time] = findStamp(texts[date] ?? '')?.time ?? undefined;
    let fields: Record<string, string> | undefined;
    if (model.keepsOthers !== 'never') {
      fields = {};
      for (const [name, column] of others) if (column < cells.length) fields[name] = cells[column] as string;
    }
    const position = linesPosition(page.lines, row.line, row.line);
    const known = page.findings.length;
    const record = readRecord(model, texts, fields, position, context);
    if (row.damage !== null) {
      // A cell that could not be read is no second fault.
      const own = page.findings.splice(known).filter(({ field }) => (table.columns[field ?? ''] ?? 0) < cells.length);
      page.findings.push(...own, { code: 'malformed-row', message: row.damage, at: record ?? { position } });
    }
    if (record === null) continue;
    result.records.push(record);
    result.rows.push(row);
  }
  return result;
}

/** An empty or placeholder row, a repeated header, or a bold label above a group of rows. */
function holdsNoRecord(cells: readonly string[], keyColumn: number, headers: readonly string[]): boolean {
  const key = cells[keyColumn] ?? '';
  const start = key.charCodeAt(0);
  const end = key.charCodeAt(key.length - 1);
  // Nearly every real row has a key that ends in a digit.
  if (start >= 48 && end >= 48 && end <= 57) return false;
  if (TEMPLATE.test(key) || cells.every((cell, column) => cell === headers[column])) return true;
  const filled = cells.filter((cell) => !isBlank(cell) && !/^:?-+:?$/.test(cell));
  const [first] = filled;
  if (first === undefined) return true;
  return (
    (filled.length === 1 && (BOLD.test(first) || NONE_YET.test(first))) ||
    ((isBlank(key) || filled.length === 1) && ASIDE.test(first))
  );
}

/** Marks an uneven row as damaged, and keeps only the cells that surely stand in their own column. */
function salvage(row: Row, model: Model, { headers, columns }: MappedTable, keyColumn: number): void {
  const count = `This row has ${row.cells.length} cells and its header has ${headers.length}.`;
  const isShort = row.cells.length < headers.length;
  row.damage ??= `${count} ${isShort ? 'Add the missing cells.' : 'Write a | inside a cell as \\|, or remove the extra cells.'}`;
  const cells = isShort ? row.cells : rejoinCode(row.cells);
  const fits = !isShort && cells.slice(headers.length).every(isBlank) && cells.length >= headers.length;
  const anchor = model.fields.find(({ name, codec }) => codec.recognizes?.(cells[columns[name] ?? -1] ?? ''));
  const anchored = columns[anchor?.name ?? ''];
  if (fits && (cells.length === headers.length || anchored !== undefined)) row.cells = cells;
  else if (anchored === undefined) row.cells = cells.slice(0, Math.max(keyColumn, 0) + 1);
  else row.cells = isShort ? cells : cells.slice(0, anchored + 1);
}

/** Undoes the split at a bare pipe inside a code span. */
function rejoinCode(cells: readonly string[]): string[] {
  const joined: string[] = [];
  let isOpen = false;
  for (const cell of cells) {
    joined.push(isOpen ? `${joined.pop()} | ${cell}` : cell);
    if (cell.split('`').length % 2 === 0) isOpen = !isOpen;
  }
  return isOpen ? [...cells] : joined;
}
