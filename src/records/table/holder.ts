import type { Position } from 'unist';
import { type Edit, insertLines, removeLines } from '../../markdown/edits.ts';
import { lineEnd, lineStart, spanPosition } from '../../markdown/lines.ts';
import { findStamp } from '../dates.ts';
import { refuse } from '../diagnostic.ts';
import { lazy } from '../lazy.ts';
import type { Model } from '../model.ts';
import type { Page } from '../page.ts';
import { firstNotBefore } from '../search.ts';
import {
  type AnyRecord,
  CONFLICT_DAMAGE,
  firstLine,
  type Holder,
  type Insertion,
  OTHERS,
  type Texts,
  type Verbatim,
} from '../shape.ts';
import { cellBounds, type MappedTable, type Row } from './columns.ts';
import { alignedWidths, guardEdges, isCompactRow, keptWidth, padCell, printRow } from './layout.ts';
import { readTable } from './read.ts';

/** One table's records, and the edits that change them cell by cell. */
export class TableHolder implements Holder {
  readonly records: readonly AnyRecord[];
  readonly heading: string;
  readonly line: number;
  /** The column of each slot. */
  readonly slots: ReadonlyMap<string, number>;
  readonly #page: Page;
  readonly #table: MappedTable;
  readonly #rows: readonly Row[];
  /** The date and time fields, where they share a column. */
  readonly #stamp: { date: string; time: string } | null;
  /** The field that the heading above gives to every row. */
  readonly #group: string | undefined;
  readonly #widths: () => number[];

  constructor(page: Page, model: Model, table: MappedTable) {
    const { records, rows, others } = readTable(page, model, table);
    const slots = new Map(others.map(([name, column]) => [`${OTHERS}.${name}`, column]));
    for (const [name, column] of Object.entries(table.columns)) if (column !== undefined) slots.set(name, column);
    const { date = '', time } = model.names;
    this.records = records;
    this.heading = table.heading;
    this.line = table.block.first;
    this.slots = slots;
    this.#page = page;
    this.#table = table;
    this.#rows = rows;
    this.#stamp = time !== undefined && slots.has(date) && !slots.has(time) ? { date, time } : null;
    this.#group = model.fields[table.group?.field ?? -1]?.name;
    this.#widths = lazy(() => alignedWidths(page, table));
  }

  has(slot: string): boolean {
    return this.slots.has(slot) || slot === this.#stamp?.time || slot === this.#group;
  }

  groupOf(): string | undefined {
    return this.#group;
  }

  textOf(record: AnyRecord, slot: string): string {
    if (slot === this.#stamp?.time) return String(record[slot] ?? '');
    return this.#rowOf(record).cells[this.slots.get(slot) ?? -1] ?? '';
  }

  positionOf(record: AnyRecord, slot: string): Position {
    const column = this.slots.get(slot) ?? -1;
    const bounds = cellBounds(this.#page, firstLine(record));
    const [start, end] = [bounds[2 * column], bounds[2 * column + 1]];
    if (start === undefined || end === undefined) return record.position;
    const cell = this.#page.source.slice(start, end);
    const from = cell.trim() === '' ? start : end - cell.trimStart().length;
    return spanPosition(this.#page.lines, from, from + cell.trim().length);
  }

  damageOf(record: AnyRecord): string | null {
    return this.#page.isConflicted(firstLine(record)) ? CONFLICT_DAMAGE : this.#rowOf(record).damage;
  }

  verbatim(record: AnyRecord): Verbatim {
    return { frame: this.#frame(), lines: [this.#page.text(firstLine(record))] };
  }

  rewrite(record: AnyRecord, texts: Texts): Edit[] {
    const page = this.#page;
    const line = firstLine(record);
    if (texts.has(this.#group ?? '')) {
      const message = `Here the heading gives the ${this.#group}. Move the row under another heading, or add a column for it.`;
      refuse({ code: 'missing-column', message, at: record });
    }
    const bounds = cellBounds(page, line);
    return [...this.#byColumn(texts, record)].map(([column, text]) => {
      const [start = 0, end = 0] = bounds.slice(2 * column);
      const old = page.source.slice(start, end);
      const cell = padCell(text, old, keptWidth(old, this.#widths()[column] ?? 0), isCompactRow(page, line));
      const isFirstAndBare = column === 0 && !page.source.slice(lineStart(page.lines, line), start).includes('|');
      const isLastAndBare = end === bounds.at(-1) && !page.source.slice(end, lineEnd(page.lines, line)).includes('|');
      return { start, end, text: guardEdges(cell, isFirstAndBare, isLastAndBare) };
    });
  }

  insert({ texts, verbatim, beside, side, under }: Insertion): Edit {
    const { block, headers } = this.#table;
    const isSound = beside !== null && this.damageOf(beside) === null;
    const cells = this.#byColumn(texts, null);
    const row = headers.map((_, column) => cells.get(column) ?? '');
    const lines =
      verbatim?.frame === this.#frame()
        ? verbatim.lines
        : [printRow(this.#page, isSound ? firstLine(beside) : block.first, row, this.#widths())];
    if (under !== undefined)
      return insertLines(this.#page.lines, under + 1, ['', ...this.#frame().split('\n'), ...lines]);
    const isInTable = beside !== null && firstLine(beside) <= block.last;
    const before = isInTable ? firstLine(beside) + Number(side === 'after') : beside ? block.last + 1 : block.first + 2;
    return insertLines(this.#page.lines, before, lines);
  }

  remove(record: AnyRecord): Edit {
    return removeLines(this.#page.lines, { first: firstLine(record), last: firstLine(record) });
  }

  #frame(): string {
    const { first } = this.#table.block;
    return `${this.#page.text(first)}\n${this.#page.text(first + 1)}`;
  }

  #byColumn(texts: Texts, record: AnyRecord | null): Map<number, string> {
    const cells = new Map<number, string>();
    for (const [slot, text] of texts) {
      const column = this.slots.get(slot);
      if (column !== undefined) cells.set(column, text);
    }
    const { date, time } = this.#stamp ?? {};
    if (date !== undefined && time !== undefined && (texts.has(date) || texts.has(time))) {
      const model = record ?? this.records[0];
      const joiner = findStamp(model ? this.textOf(model, date) : '')?.joiner || ' ';
      const parts = [date, time].map((slot) => texts.get(slot) ?? String(record?.[slot] ?? ''));
      cells.set(this.slots.get(date) ?? 0, parts.filter((part) => part !== '').join(joiner));
    }
    return cells;
  }

  #rowOf(record: AnyRecord): Row {
    const line = firstLine(record);
    return this.#rows[
      Math.min(
        firstNotBefore(this.#rows, (row) => row.line < line),
        this.#rows.length - 1,
      )
    ] as Row;
  }
}
