// Finds the tables that hold a collection, and the rows and tables that Markdown does not see as such.
import type { Block, Heading, Table } from '../../markdown/blocks.ts';
import { splitRow } from '../../markdown/cells.ts';
import { mayBeEncoded } from '../../markdown/escape.ts';
import { lineEnd, lineStart } from '../../markdown/lines.ts';
import { excerpt } from '../diagnostic.ts';
import { groupOf } from '../filing.ts';
import type { Field, Model } from '../model.ts';
import { foldBareLabel } from '../names.ts';
import type { Page } from '../page.ts';
import { inferLogColumns, type MappedTable, mapColumns, readCells } from './columns.ts';

const CUT_OFF = 'This row is cut off from its table. Remove the blank line or text above it.';
const DELIMITER = /^[\s>]*\|[\s|:]*-[\s|:-]*$/;

export function findTables(page: Page, model: Model, blocks: readonly Block[]): MappedTable[] {
  const tables: MappedTable[] = [];
  let heading: Heading | undefined;
  let above: MappedTable | null = null;
  for (const block of blocks) {
    if (page.taken.has(block)) continue;
    if (block.type === 'table') {
      above = mapTable(page, model, block, heading);
      if (above) tables.push(above);
    } else if (block.type === 'heading' && block.first === block.last) {
      heading = block;
      above = null;
    } else if (block.type !== 'code' && block.type !== 'html' && block.type !== 'frontMatter') {
      readStrayRows(page, model, block, above);
    }
  }
  const chosen =
    model.spec.dialect?.chooseTables?.(tables, model, page) ?? tables.filter((table) => settleColumns(model, table));
  for (const { block } of chosen) page.taken.add(block);
  return chosen;
}

function isLog({ key, roles }: Model): boolean {
  return key.length === 0 && roles.date !== undefined;
}

function mayHold(model: Model, columns: MappedTable['columns']): boolean {
  const { dialect, holds } = model.spec;
  return (
    dialect?.mayHold?.(columns) ??
    holds?.((field) => columns[field] !== undefined) ??
    model.fields.every(({ name, isRequired }) => !isRequired || columns[name] !== undefined)
  );
}

function settleColumns(model: Model, table: MappedTable): boolean {
  if (!isLog(model)) return true;
  inferLogColumns(model, table);
  return table.columns[model.names.date ?? ''] !== undefined && mayHold(model, table.columns);
}

function mapTable(page: Page, model: Model, block: Table, above: Heading | undefined): MappedTable | null {
  const headers = readCells(page, block.first);
  const columns = mapColumns(model, headers);
  if (!isLog(model) && !mayHold(model, columns)) return null;
  const heading = above ? page.headingText(above) : '';
  const table: MappedTable = { block, heading, headers, labels: headers.map(foldBareLabel), columns, rows: [] };
  const isUnstated = (field: Field | undefined): boolean =>
    field?.codec.recognizes !== undefined && columns[field.name] === undefined;
  const group = model.fields.some(isUnstated) ? groupOf(page, model, above) : undefined;
  if (group && isUnstated(model.fields[group.field])) table.group = group;
  const isPlain = !mayBeEncoded(page.slice(block));
  for (let line = block.first + 2; line <= block.last; line++) {
    if (!page.isConflictMarker(line))
      table.rows.push({ line, cells: readCells(page, line, undefined, isPlain), damage: null });
  }
  return table;
}

/** The offset of a line's first pipe, if only indentation and quote marks come before it. Else -1. */
function leadingPipe({ source, lines }: Page, line: number): number {
  let offset = lineStart(lines, line);
  let code = source.charCodeAt(offset);
  while (code === 32 || code === 9 || code === 62) code = source.charCodeAt(++offset);
  return code === 124 ? offset : -1;
}

function readStrayRows(page: Page, model: Model, block: Block, above: MappedTable | null): void {
  for (let line = block.first; line <= block.last; line++) {
    const pipe = leadingPipe(page, line);
    if (pipe === -1 || page.isConflictMarker(line) || page.kindOf(line) === 'code' || page.kindOf(line) === 'html')
      continue;
    const cells = readCells(page, line, splitRow(page.source, pipe, lineEnd(page.lines, line)));
    const isHeader = cells.length > 1 && mayHold(model, mapColumns(model, cells));
    if (isHeader) reportUnreadTable(page, line, cells);
    if (isHeader || DELIMITER.test(page.text(line + 1).slice(0, 500))) {
      while (line < block.last && leadingPipe(page, line + 1) !== -1) line++;
    } else if (above && cells.length > 1 && !page.source.slice(lineStart(page.lines, line), pipe).includes('>')) {
      above.rows.push({ line, cells, damage: CUT_OFF });
    }
  }
}

function reportUnreadTable(page: Page, line: number, headers: readonly string[]): void {
  const record = excerpt(headers.join(' | '));
  if (page.kindOf(line) === 'table') {
    const message = 'This table is inside a quote or list, so its rows are not read. Move it out if they count.';
    page.report(line, { code: 'nested-table', severity: 'warning', message, record });
  } else {
    const repair = `Give it a blank line above, and under its header a row of ${headers.length} cells such as |---|---|.`;
    page.report(line, { code: 'malformed-table', message: `Markdown does not see a table here. ${repair}`, record });
  }
}
