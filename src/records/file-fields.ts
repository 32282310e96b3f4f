// The values of a whole file, as one record: from its front matter, its first lines, or places of their own.
import type { Position } from 'unist';
import type { LineRange } from '../markdown/blocks.ts';
import { type Edit, insertLines } from '../markdown/edits.ts';
import { linesPosition, spanPosition } from '../markdown/lines.ts';
import type { Codec } from './codec.ts';
import { fileStart } from './diagnostic.ts';
import { type Field, fieldLabelled, type Model, readRecord } from './model.ts';
import { type Entry, findYamlBlocks, keysIn, readEntries, writeEntries } from './outline/front-matter.ts';
import { type Labelled, printLabelled, readLabelled, rewriteLabelled } from './outline/labelled.ts';
import { jsonCodec, type Place } from './outline/places.ts';
import type { Page } from './page.ts';
import { type AnyRecord, CONFLICT_DAMAGE, type Holder, type Texts } from './shape.ts';

/** The keys of the front matter, and the `Key: value` lines above the file's first table or subheading. */
export function readFileFields(page: Page, model: Model): Holder[] {
  return [new KeyedFields(page, model)];
}

/** A reader of fields that each have a place of their own. */
export function readPlaces(
  find: (page: Page, model: Model) => Readonly<Record<string, Place>>,
): (page: Page, model: Model) => Holder[] {
  return (page, model) => [new PlacedFields(page, model, find(page, model))];
}

abstract class FileFields {
  records: readonly AnyRecord[] = [];
  readonly heading = '';
  readonly line = 0;
  protected readonly page: Page;
  protected readonly model: Model;

  constructor(page: Page, model: Model) {
    this.page = page;
    this.model = model;
  }

  /** A value that is not valid is reported and read as missing. The others stay usable, and it can be set anew. */
  protected read(fields: readonly Field[], texts: readonly (string | undefined)[]): void {
    const { page, model } = this;
    const record: AnyRecord = { position: fileStart() };
    const known = page.findings.length;
    for (const [index, field] of fields.entries()) {
      const own = readRecord({ ...model, fields: [field] }, [texts[index]], undefined, record.position, {
        page,
        faults: [],
      });
      record[field.name] = own?.[field.name] ?? (field.isList && !field.isNullable ? [] : null);
    }
    for (const finding of page.findings.slice(known)) finding.at = record;
    this.records = [record];
  }

  has(slot: string): boolean {
    return this.model.fields.some(({ name }) => name === slot);
  }

  verbatim = notARecord;
  insert = notARecord;
  remove = notARecord;
}

class PlacedFields extends FileFields implements Holder {
  readonly #places: Readonly<Record<string, Place>>;

  constructor(page: Page, model: Model, places: Readonly<Record<string, Place>>) {
    super(page, model);
    this.#places = places;
    const texts = model.fields.map(({ name }) => places[name]?.text);
    this.read(model.fields, texts);
  }

  textOf(_: AnyRecord, slot: string): string {
    return this.#places[slot]?.text ?? '';
  }

  positionOf(record: AnyRecord, slot: string): Position {
    const span = this.#places[slot]?.span;
    return span ? spanPosition(this.page.lines, span.start, span.end) : record.position;
  }

  damageOf(): null {
    return null;
  }

  rewrite(record: AnyRecord, texts: Texts): Edit[] {
    const textOf = (slot: string): string => texts.get(slot) ?? this.textOf(record, slot);
    const changed = this.model.fields.filter(({ name }) => texts.has(name));
    return changed.flatMap(({ name }) => this.#places[name]?.rewrite(textOf(name), textOf) ?? []);
  }
}

class KeyedFields extends FileFields implements Holder {
  readonly #blocks: readonly LineRange[];
  readonly #entries: readonly Entry[];
  /** The entry of each field that the front matter has. A later block overrides an earlier one. */
  readonly #keys = new Map<string, Entry>();
  readonly #lines: Labelled;

  constructor(page: Page, model: Model) {
    super(page, model);
    const { frontMatter } = model.spec;
    // Front matter that holds none of the fields is another tool's, and so are its faults.
    const isOwn = (block: LineRange): boolean => keysIn(page, block).some((key) => fieldLabelled(model, key) !== -1);
    this.#blocks = findYamlBlocks(page, frontMatter === 'appended').filter(
      (block) => (frontMatter && block.first === 0) || isOwn(block),
    );
    this.#entries = this.#blocks.flatMap((block) => readEntries(page, block));
    for (const entry of this.#entries) {
      const field = model.fields[fieldLabelled(model, entry.key)];
      if (field) this.#keys.set(field.name, entry);
    }
    this.#lines = this.#readLines();
    this.read(
      model.fields.map((field) => this.#asRead(field)),
      model.fields.map(({ name }) => this.#textAt(name)),
    );
  }

  textOf(_: AnyRecord, slot: string): string {
    return this.#textAt(slot) ?? '';
  }

  positionOf(record: AnyRecord, slot: string): Position {
    const { lines } = this.page;
    const [entry, line] = [this.#keys.get(slot), this.#lines.get(slot)];
    if (entry) return linesPosition(lines, entry.first, entry.last);
    return line ? spanPosition(lines, line.start, line.end) : record.position;
  }

  damageOf(): string | null {
    const places = [...this.#keys.values(), ...this.#lines.values()];
    return places.some(({ first }) => this.page.isConflicted(first)) ? CONFLICT_DAMAGE : null;
  }

  /** A value for the front matter travels as JSON, so that a list stays a list and a number a number. */
  codecOf({ name, codec }: Field): Codec {
    if (!this.#isInYaml(name)) return codec;
    const isWord = (value: unknown): boolean => typeof value === 'string' && codec !== jsonCodec;
    return { ...codec, write: (value, style) => JSON.stringify(isWord(value) ? codec.write(value, style) : value) };
  }

  rewrite(_: AnyRecord, texts: Texts): Edit[] {
    const { page, model } = this;
    const values = new Map<string, unknown>();
    for (const { name, isList } of model.fields) {
      const text = texts.get(name);
      if (text === undefined || !this.#isInYaml(name)) continue;
      const key = this.#keys.get(name)?.key ?? model.spec.columns?.[name]?.[0] ?? name;
      values.set(key, jsonCodec.read(text, { page, faults: [] }) ?? (isList ? [] : null));
    }
    const others = new Map([...texts].filter(([name]) => !this.#isInYaml(name)));
    return [
      ...writeEntries(page, this.#blocks, this.#entries, values),
      ...rewriteLabelled(page, model, this.#lines, others, (missing) => this.#startLines(missing)),
    ];
  }

  #isInYaml(name: string): boolean {
    if (this.#keys.has(name) || this.#lines.has(name)) return this.#keys.has(name);
    return Boolean(this.model.spec.frontMatter) || (this.#keys.size > 0 && this.#lines.size === 0);
  }

  #textAt(name: string): string | undefined {
    const entry = this.#keys.get(name);
    if (entry === undefined) return this.#lines.get(name)?.value;
    const wantsJson = this.model.spec.codecs?.[name] === jsonCodec;
    return (wantsJson ? undefined : entry.value?.text?.trim()) ?? entry.value?.json;
  }

  /** A YAML list or map is a value already, and only its schema can judge it. */
  #asRead(field: Field): Field {
    const isStructured = this.#keys.get(field.name)?.value?.text === null;
    return isStructured || field.codec === jsonCodec ? { ...field, codec: jsonCodec, isProven: false } : field;
  }

  #readLines(): Labelled {
    const { page, model } = this;
    const title = page.blocks.find(({ type }) => type === 'heading');
    const body = page.blocks.find((block) => page.taken.has(block) || (block.type === 'heading' && block !== title));
    const [start] = page.blocks;
    const first = start?.type === 'frontMatter' ? start.last + 1 : 0;
    const top = { first, last: (body?.first ?? page.lines.starts.length) - 1 };
    // Where front matter is the rule, the text below it is prose, whatever it looks like.
    const isProse = model.spec.frontMatter && this.#blocks.length > 0;
    if (isProse || page.exceeded !== null || !/[:：|]/.test(page.slice(top))) return new Map();
    return readLabelled(page, model, top);
  }

  #startLines(texts: Texts): Edit {
    const { page } = this;
    const added = printLabelled(this.model, texts, ['', ': ', '']);
    const [first, second] = page.blocks;
    const title = first?.type === 'frontMatter' && second?.type === 'heading' ? second : first;
    const before = title?.type === 'heading' || title?.type === 'frontMatter' ? title.last + 1 : 0;
    const isSpaced = page.isBlankLine(before);
    return insertLines(page.lines, before, isSpaced && before > 0 ? ['', ...added] : [...added, '']);
  }
}

function notARecord(): never {
  throw new TypeError("A file's own fields are one record, which cannot be added, moved or removed.");
}
