// A file cut into the units that merge: records, table headers, the file's own fields, and lines of prose.
import type { LineRange } from '../../markdown/blocks.ts';
import { lineStart } from '../../markdown/lines.ts';
import { FILE_FIELDS } from '../collection.ts';
import type { Located } from '../diagnostic.ts';
import type { ParsedFile } from '../file.ts';
import { findYamlBlocks, keysIn } from '../outline/front-matter.ts';
import { type AnyRecord, firstLine, lastLine } from '../shape.ts';
import type { Clash } from './conflict.ts';
import { type Lineage, type Lineages, nameOf } from './lineage.ts';
import type { Table } from './tables.ts';
import type { Three } from './versions.ts';

/** Lines that the format knows as one thing. */
export interface Span extends LineRange {
  readonly kind: 'row' | 'header' | 'record' | 'field' | 'prose' | 'heading';
  /** What it is known by in every version. Prose is known only by its text. */
  readonly key?: Lineage | string;
  readonly lineage?: Lineage;
  readonly table?: Table;
  /** The spans within it, as a section holds its checklist. */
  readonly inner: Span[];
}

export interface Unit extends Span {
  readonly file: ParsedFile;
  /** Its place among the units of its version. */
  readonly index: number;
  /** Its lines, with their endings. */
  readonly text: string;
  /** The blank lines above it, and between two records also a rule. */
  readonly lead: string;
  /** Its table, or else the heading above it. A record whose place changes has moved. */
  readonly place: string;
}

/** One unit through the three versions. */
export interface Slot extends Three<Unit | undefined> {
  clash?: Clash;
}

export function unitOf({ ours, theirs, base }: Slot): Unit {
  return (ours ?? theirs ?? base) as Unit;
}

export function isProse({ key }: Span): boolean {
  return key === undefined;
}

export function labelOf({ lineage, key, kind, text }: Unit): string {
  if (lineage) return nameOf(lineage);
  return kind === 'field' ? String(key) : (text.split(/[\r\n]/, 1)[0] as string);
}

/** The outermost spans of a file, in order. Of two that overlap without nesting, the first counts. */
export function spansOf(file: ParsedFile, lineages: Lineages, tables: ReadonlyMap<object, Table>): Span[] {
  const spans: Span[] = [];
  for (const [name, collection] of file.collections) {
    for (const holder of collection.holders) {
      const table = tables.get(holder);
      if (table) {
        spans.push({ kind: 'header', first: holder.line, last: holder.line + 1, key: table.key, table, inner: [] });
      }
      for (const record of name === FILE_FIELDS ? [] : holder.records) {
        const [lineage, kind] = [lineages.get(record), table ? 'row' : 'record'] as const;
        spans.push({ kind, first: firstLine(record), last: lastLine(record), key: lineage, lineage, table, inner: [] });
      }
    }
  }
  const outermost: Span[] = [];
  const open: Span[] = [];
  for (const span of spans.concat(fieldSpans(file)).sort((a, b) => a.first - b.first || b.last - a.last)) {
    while ((open.at(-1)?.last ?? Infinity) < span.first) open.pop();
    const parent = open.at(-1);
    if (parent && span.last > parent.last) continue;
    (parent?.inner ?? outermost).push(span);
    open.push(span);
  }
  return outermost;
}

/** The keys of the front matter, and the file's own fields that are one line each. */
function fieldSpans({ collections, page }: ParsedFile): Span[] {
  const spans = new Map<string, Span>();
  const add = (key: string, first: number, last: number): void => {
    if (!spans.has(key)) spans.set(key, { kind: 'field', key, first, last, inner: [] });
  };
  for (const block of findYamlBlocks(page, false)) {
    for (let line = block.first + 1; line < block.last; line++) {
      const [first, [key]] = [line, keysIn(page, { first: line - 1, last: line + 1 })];
      while (line + 1 < block.last && /^\s+\S|^- /.test(page.text(line + 1))) line++;
      if (key !== undefined) add(key, first, line);
    }
  }
  const collection = collections.get(FILE_FIELDS);
  const record = collection?.records[0];
  for (const { name } of collection && record ? collection.model.fields : []) {
    const at = { position: collection?.holders[0]?.positionOf(record as AnyRecord, name) } as Located;
    const isLine = at.position !== record?.position && firstLine(at) === lastLine(at);
    if (isLine && page.kindOf(firstLine(at)) !== 'frontMatter' && !collection?.model.spec.views?.includes(name)) {
      add(name, firstLine(at), lastLine(at));
    }
  }
  return [...spans.values()];
}

/** The units of some lines: these spans, and each other line that is not blank. */
export function unitsOf(file: ParsedFile, { first, last, inner }: Pick<Span, 'first' | 'last' | 'inner'>): Unit[] {
  const { page } = file;
  const between = (from: number, to: number): string =>
    page.source.slice(lineStart(page.lines, from), lineStart(page.lines, to));
  const units: Unit[] = [];
  let [next, heading] = [0, ''];
  const partsRecords = (line: number): boolean => {
    const [above, below] = [units.at(-1), inner[next]];
    if (page.kindOf(line) !== 'thematicBreak' || above?.kind !== 'record' || below?.kind !== 'record') return false;
    return between(line + 1, below.first).trim() === '';
  };
  for (let line = first; line <= last; line++) {
    let span = inner[next];
    if (span?.first === line) next++;
    else if (page.isBlankLine(line) || partsRecords(line)) continue;
    else span = { kind: page.kindOf(line) === 'heading' ? 'heading' : 'prose', first: line, last: line, inner: [] };
    if (span.kind === 'heading') heading = page.text(line);
    units.push({
      kind: span.kind,
      first: line,
      last: span.last,
      key: span.key,
      lineage: span.lineage,
      table: span.table,
      inner: span.inner,
      file,
      index: units.length,
      text: between(line, span.last + 1),
      lead: between((units.at(-1)?.last ?? first - 1) + 1, line),
      place: span.table?.key ?? heading,
    });
    line = span.last;
  }
  return units;
}

/** A text without its spacing, for telling an edit from a change of padding. */
export function wordsOf(text: string): string {
  return text.replace(/\s+/g, '');
}
