import type { Position } from 'unist';
import { type Edit, insertLines } from '../markdown/edits.ts';
import { spanPosition } from '../markdown/lines.ts';
import { fileStart, refuse } from './diagnostic.ts';
import { type FieldLine, printField, readFieldLines, rewriteField } from './field-lines.ts';
import { fieldLabelled, type Model, readRecord } from './model.ts';
import type { Page } from './page.ts';
import { type AnyRecord, CONFLICT_DAMAGE, type Holder, type Texts } from './shape.ts';

/** The `Key: value` lines at the top of a file, above its first table or subheading, as one record. */
export function readFileFields(page: Page, model: Model): Holder[] {
  return [new FileFieldsHolder(page, model)];
}

class FileFieldsHolder implements Holder {
  readonly records: readonly AnyRecord[];
  readonly heading = '';
  readonly line = 0;
  readonly #page: Page;
  readonly #model: Model;
  readonly #lines = new Map<string, FieldLine>();

  constructor(page: Page, model: Model) {
    this.#page = page;
    this.#model = model;
    const title = page.blocks.find(({ type }) => type === 'heading');
    const body = page.blocks.find((block) => page.taken.has(block) || (block.type === 'heading' && block !== title));
    const top = { first: 0, last: (body?.first ?? page.lines.starts.length) - 1 };
    const hasColon = page.exceeded === null && /[:：|]/.test(page.slice(top));
    for (const line of hasColon ? readFieldLines(page, top, (label) => fieldLabelled(model, label) !== -1) : []) {
      const name = model.fields[fieldLabelled(model, line.label)]?.name ?? '';
      if (!this.#lines.has(name)) this.#lines.set(name, line);
    }
    const texts = model.fields.map(({ name }) => this.#lines.get(name)?.value);
    const record = readRecord(model, texts, undefined, fileStart(), { page, faults: [] });
    this.records = record ? [record] : [];
  }

  has(slot: string): boolean {
    return this.#model.fields.some(({ name }) => name === slot);
  }

  textOf(_: AnyRecord, slot: string): string {
    return this.#lines.get(slot)?.value ?? '';
  }

  positionOf(record: AnyRecord, slot: string): Position {
    const line = this.#lines.get(slot);
    return line ? spanPosition(this.#page.lines, line.start, line.end) : record.position;
  }

  damageOf(): string | null {
    return [...this.#lines.values()].some(({ first }) => this.#page.isConflicted(first)) ? CONFLICT_DAMAGE : null;
  }

  rewrite(_: AnyRecord, texts: Texts): Edit[] {
    const page = this.#page;
    const edits: Edit[] = [];
    const like = [...this.#lines.values()].findLast(({ first }) => page.kindOf(first) !== 'frontMatter');
    const added: string[] = [];
    for (const { name, label } of this.#model.fields) {
      const [text, line] = [texts.get(name), this.#lines.get(name)];
      if (text === undefined) continue;
      if (line) edits.push(rewriteField(page, line, text));
      else if (text !== '') added.push(printField(label, text, like?.frame ?? ['', ': ', '']));
    }
    if (added.length === 0) return edits;
    if (like) return [...edits, insertLines(page.lines, like.last + 1, added)];
    const [first, second] = page.blocks;
    const title = first?.type === 'frontMatter' && second?.type === 'heading' ? second : first;
    const before = title?.type === 'heading' || title?.type === 'frontMatter' ? title.last + 1 : 0;
    const isSpaced = page.isBlankLine(before);
    return [...edits, insertLines(page.lines, before, isSpaced && before > 0 ? ['', ...added] : [...added, ''])];
  }

  verbatim = notARecord;
  insert = notARecord;
  remove = notARecord;
}

function notARecord(): never {
  const message = "The file's own fields cannot be changed while one of them is not valid. Correct it by hand.";
  return refuse({ code: 'invalid-value', message });
}
