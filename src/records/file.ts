import { linesPosition } from '../markdown/lines.ts';
import { Collection, FILE_FIELDS } from './collection.ts';
import { type Diagnostic, type Finding, fileStart, inFileOrder, type Located, type Severity } from './diagnostic.ts';
import { lazy } from './lazy.ts';
import type { Model } from './model.ts';
import { Page } from './page.ts';
import type { Settings } from './settings.ts';
import { type AnyRecord, firstLine } from './shape.ts';
import type { Order } from './spec.ts';

/** What every document has. */
export interface BaseDocument<Kind extends string = string> {
  kind: Kind;
  /** The text that was parsed. */
  source: string;
  diagnostics: Diagnostic[];
}

/** What rules and operations may ask about how a file is laid out. */
export interface Layout {
  /** Whether the file has a table or section for this collection, even an empty one. */
  holds(collection: string): boolean;
  /** Whether the record has a place for this field. A table may lack the column. */
  has(record: Located, field: string): boolean;
  /** The field as the file spells it. */
  textOf(record: Located, field: string): string;
  /** Why the record cannot be edited, or null. */
  damageOf(record: Located): string | null;
  orderOf(collection: string): Order;
}

/** All that reading needs to know about a format. */
export interface Grammar {
  readonly kind: string;
  readonly models: readonly Model[];
  readonly settings: Settings;
  /** Reported when the file has no place for the first collection. */
  readonly nothingFound: Finding;
}

const LIMITS = {
  'too-large': 'The file is over 8 MiB, so it is not read. Move its older part to an archive.',
  'too-deep': 'This line is nested deeper than 64 levels, so the file is not read. Flatten it.',
};

/** One text, read with one format. */
export class ParsedFile implements Layout {
  readonly grammar: Grammar;
  readonly page: Page;
  readonly collections = new Map<string, Collection>();
  /** The plain data that users get. It shares its records with the collections. */
  readonly document: () => BaseDocument = lazy(() => this.#document());

  constructor(grammar: Grammar, source: string) {
    const page = new Page(source);
    this.grammar = grammar;
    this.page = page;
    for (const model of grammar.models) this.collections.set(model.name, new Collection(page, model));
    if (page.exceeded) {
      page.report(page.exceeded.line, { code: page.exceeded.code, message: LIMITS[page.exceeded.code] });
      return;
    }
    for (const { first } of page.conflicts) {
      const message = 'A merge left conflict markers here. Keep what is right from both sides, and remove the markers.';
      page.report(first, { code: 'conflict-markers', message });
    }
    const notice = page.generatedNotice();
    if (notice !== null) {
      const message =
        'This file says that it is generated or must not be edited. Change its source, or remove the notice.';
      page.report(notice, { code: 'generated-file', severity: 'warning', message });
    }
    const [first] = this.collections.values();
    if (first?.isFound === false) page.findings.push({ severity: 'warning', ...grammar.nothingFound });
  }

  collection(name: string): Collection {
    const collection = this.collections.get(name);
    if (collection === undefined) throw new TypeError(`The format "${this.grammar.kind}" has no collection "${name}".`);
    return collection;
  }

  collectionOf(record: Located): Collection | undefined {
    for (const collection of this.collections.values()) if (collection.owns(record as AnyRecord)) return collection;
    return undefined;
  }

  holds(collection: string): boolean {
    return this.collection(collection).isFound;
  }

  has(record: Located, field: string): boolean {
    return (
      this.collectionOf(record)
        ?.holderOf(record as AnyRecord)
        ?.has(field) ?? false
    );
  }

  textOf(record: Located, field: string): string {
    return (
      this.collectionOf(record)
        ?.holderOf(record as AnyRecord)
        ?.textOf(record as AnyRecord, field) ?? ''
    );
  }

  damageOf(record: Located): string | null {
    return (
      this.collectionOf(record)
        ?.holderOf(record as AnyRecord)
        ?.damageOf(record as AnyRecord) ?? null
    );
  }

  orderOf(collection: string): Order {
    return this.collection(collection).direction().order;
  }

  /** The name of the record that a finding is about. */
  recordOf({ at, record }: Finding): string | undefined {
    return record ?? (at ? this.collectionOf(at)?.nameOf(at as AnyRecord) || undefined : undefined);
  }

  /** Findings as diagnostics in this file, at their configured levels. */
  diagnose(findings: readonly Finding[]): Diagnostic[] {
    const diagnostics: Diagnostic[] = [];
    for (const finding of findings) {
      const severity = this.grammar.settings.levels[finding.code] ?? finding.severity ?? 'error';
      if (severity !== 'off') diagnostics.push(this.locate(finding, severity));
    }
    return inFileOrder(diagnostics);
  }

  locate(finding: Finding, severity: Severity): Diagnostic {
    const { code, message, at, field, related } = finding;
    const diagnostic: Diagnostic = { code, severity, message, position: this.#positionOf(at, field) };
    const record = this.recordOf(finding);
    if (record !== undefined) diagnostic.record = record;
    if (field !== undefined) diagnostic.field = field;
    if (related)
      diagnostic.related = related.map((place) => ({ message: place.message, position: this.#positionOf(place.at) }));
    return diagnostic;
  }

  #positionOf(at: Located | null | undefined, field?: string): Diagnostic['position'] {
    if (!at?.position) return fileStart();
    const holder = this.collectionOf(at)?.holderOf(at as AnyRecord);
    if (holder) return field === undefined ? at.position : holder.positionOf(at as AnyRecord, field);
    // A record of the other version is shown on the line where it stood.
    const { lines } = this.page;
    const line = Math.min(firstLine(at), lines.starts.length - 1);
    return linesPosition(lines, line, line);
  }

  #document(): BaseDocument {
    const document: Record<string, unknown> = { kind: this.grammar.kind, source: this.page.source };
    for (const [name, { model, records }] of this.collections) {
      if (name !== FILE_FIELDS) document[name] = records;
      else for (const field of model.fields) document[field.name] = records[0]?.[field.name] ?? null;
    }
    document.diagnostics = this.diagnose(this.page.findings);
    return document as unknown as BaseDocument;
  }
}
