// A JSON object whose keys name records: `{ "key": { "field": "value" } }`. An edit touches only its own value or entry.
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Position } from 'unist';
import type { Edit } from '../markdown/edits.ts';
import { lineAt, lineEnding, lineStart, spanPosition } from '../markdown/lines.ts';
import { type Finding, quote, refuse } from './diagnostic.ts';
import { type Field, fieldLabelled, type Model, readRecord } from './model.ts';
import { foldLabel } from './names.ts';
import type { Page } from './page.ts';
import type { AnyRecord, Holder, Insertion, Texts, Verbatim } from './shape.ts';

const REPAIR = 'Read it again in case it was being written, or else write it whole again';

export function readJsonMap(page: Page, model: Model): Holder[] {
  return [new JsonMap(page, model)];
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function parse(source: string): { root: Node | undefined; error: ParseError | undefined } {
  const errors: ParseError[] = [];
  try {
    // A BOM becomes a space, so that offsets hold.
    const root = parseTree(source.replace(/^\uFEFF/, ' '), errors, { disallowComments: true });
    return { root, error: errors[0] };
  } catch (error) {
    // The parser recurses, and thousands of open brackets overflow the stack.
    if (error instanceof RangeError) return { root: undefined, error: undefined };
    throw error;
  }
}

class JsonMap implements Holder {
  readonly records: AnyRecord[] = [];
  readonly heading = '';
  readonly line = 0;
  readonly #page: Page;
  readonly #model: Model;
  readonly #root: Node | undefined;
  readonly #entries: readonly Node[];
  readonly #indexes = new Map<AnyRecord, number>();
  #fault: Finding | undefined;
  readonly #removed = new Set<number>();
  /** How many entries this write has put into an object with none to stand beside. */
  #started = 0;

  constructor(page: Page, model: Model) {
    this.#page = page;
    this.#model = model;
    const { root, error } = page.exceeded ? { root: undefined, error: undefined } : parse(page.source);
    this.#root = root;
    this.#entries = root?.type === 'object' ? (root.children ?? []) : [];
    if (page.exceeded) return;
    if (page.source.trim() === '') this.#report('empty', 0, 0, `The file is empty, which is not JSON. ${REPAIR}.`);
    else if (error) {
      const problem = foldLabel(printParseErrorCode(error.error));
      this.#report('syntax', error.offset, error.length, `The JSON breaks off here (${problem}). ${REPAIR}.`);
    } else if (root?.type !== 'object') this.#report('syntax', 0, 0, `The file is not a JSON object. ${REPAIR}.`);
    for (const [index, entry] of this.#entries.entries()) {
      if (error === undefined || endOf(entry) < error.offset) this.#read(entry, index);
    }
  }

  has(slot: string): boolean {
    return this.#model.fields.some(({ name }) => name === slot);
  }

  textOf(record: AnyRecord, slot: string): string {
    return this.#textIn(this.#entryOf(record), slot) ?? '';
  }

  positionOf(record: AnyRecord, slot: string): Position {
    const node = this.#nodeIn(this.#entryOf(record), slot);
    return node ? spanPosition(this.#page.lines, node.offset, endOf(node)) : record.position;
  }

  damageOf(): string | null {
    return this.#fault?.message ?? null;
  }

  verbatim(record: AnyRecord): Verbatim {
    const entry = this.#entryOf(record);
    return { frame: 'json', lines: [this.#page.source.slice(entry.offset, endOf(entry))] };
  }

  rewrite(record: AnyRecord, texts: Texts): Edit[] {
    const entry = this.#entryOf(record);
    const last = entry.children?.[1]?.children?.at(-1) as Node;
    return this.#model.fields.flatMap((field) => {
      const text = texts.get(field.name);
      if (text === undefined) return [];
      const node = this.#nodeIn(entry, field.name);
      if (node) return { start: node.offset, end: endOf(node), text: JSON.stringify(text || null) };
      return { start: endOf(last), end: endOf(last), text: `,${this.#gapBefore(last)}${printPair(field, text)}` };
    });
  }

  insert({ texts, verbatim, beside, side }: Insertion): Edit {
    const root = this.#soundRoot();
    const like = beside ? this.#entryOf(beside) : this.#entries[0];
    const gap = like ? this.#gapBefore(like) : `${lineEnding(this.#page.lines, 0)}  `;
    const text = verbatim?.frame === 'json' ? verbatim.lines.join('') : this.#print(texts, like, gap);
    const at = (start: number, added: string): Edit => ({ start, end: start, text: added });
    if (beside === null || like === undefined)
      return at(root.offset + 1, (this.#started++ > 0 ? ',' : '') + gap + text);
    return side === 'after' ? at(endOf(like), `,${gap}${text}`) : at(like.offset, `${text},${gap}`);
  }

  /** The entry itself. `finish` takes its comma, once it is known which neighbours stay. */
  remove(record: AnyRecord): Edit {
    this.#soundRoot();
    const entry = this.#entryOf(record);
    this.#removed.add(this.#indexes.get(record) as number);
    return { start: entry.offset, end: endOf(entry), text: '' };
  }

  finish(): Edit[] {
    const root = this.#soundRoot();
    const entries = this.#entries;
    const firstKept = entries.findIndex((_, index) => !this.#removed.has(index));
    const cut = (start: number, end: number, text = ''): Edit => ({ start, end, text });
    const edits = [...this.#removed].flatMap((index) => {
      const [above, own, below] = [entries[index - 1], entries[index] as Node, entries[index + 1]];
      if (above && firstKept !== -1 && firstKept < index) return cut(endOf(above), own.offset);
      return below ? cut(endOf(own), below.offset) : [];
    });
    const [inside, closing] = [root.offset + 1, endOf(root) - 1];
    const [first, last] = [entries[0], entries.at(-1)];
    if (firstKept === -1 && first && last) {
      edits.push(cut(inside, first.offset));
      if (this.#started === 0) edits.push(cut(endOf(last), closing));
    } else if (firstKept === -1) edits.push(cut(inside, closing, lineEnding(this.#page.lines, 0)));
    else if (this.#started > 0) edits.push(cut(inside, inside, ','));
    // The same text may be written again, with other changes.
    this.#removed.clear();
    this.#started = 0;
    return edits.filter(({ start, end, text }) => start < end || text !== '');
  }

  #read(entry: Node, index: number): void {
    const [key, value] = entry.children ?? [];
    const position = spanPosition(this.#page.lines, entry.offset, endOf(entry));
    if (value?.type !== 'object') {
      const fields = this.#model.fields.slice(1).map(({ label }) => label);
      const message = `The entry ${quote(key?.value ?? '')} is not an object. Give it the keys ${fields.join(', ')}.`;
      this.#page.findings.push({ code: 'invalid-value', message, record: key?.value, at: { position } });
      return;
    }
    const texts = this.#model.fields.map(({ name }) => this.#textIn(entry, name));
    const record = readRecord(this.#model, texts, undefined, position, { page: this.#page, faults: [] });
    if (record === null) return;
    this.records.push(record);
    this.#indexes.set(record, index);
  }

  #report(record: string, offset: number, length: number, message: string): void {
    const position = spanPosition(this.#page.lines, offset, offset + length);
    this.#fault = { code: 'invalid-json', message, record, at: { position } };
    this.#page.findings.push(this.#fault);
  }

  #soundRoot(): Node {
    return this.#fault ? refuse(this.#fault) : (this.#root as Node);
  }

  #entryOf(record: AnyRecord): Node {
    return this.#entries[this.#indexes.get(record) as number] as Node;
  }

  /** The first field is the entry's key. As in `JSON.parse`, the last of two equal names counts. */
  #nodeIn({ children: [key, value] = [] }: Node, slot: string): Node | undefined {
    const index = this.#model.fields.findIndex(({ name }) => name === slot);
    if (index === 0) return key;
    const isOwn = (pair: Node): boolean => fieldLabelled(this.#model, pair.children?.[0]?.value ?? '') === index;
    return value?.children?.findLast(isOwn)?.children?.[1];
  }

  #textIn(entry: Node, slot: string): string | undefined {
    const node = this.#nodeIn(entry, slot);
    if (node === undefined || node.type === 'null') return undefined;
    return node.type === 'string' ? node.value : this.#page.source.slice(node.offset, endOf(node));
  }

  /** The line break and indent before a node, or the space before one that shares its line. */
  #gapBefore({ offset }: Node): string {
    const { lines, source } = this.#page;
    const line = lineAt(lines, offset);
    const indent = source.slice(lineStart(lines, line), offset);
    if (line > 0 && !/\S/.test(indent)) return lineEnding(lines, line - 1) + indent;
    return source[offset - 1] === ' ' ? ' ' : '';
  }

  /** A new entry, laid out as its neighbour is. */
  #print(texts: Texts, like: Node | undefined, gap: string): string {
    const [key, ...fields] = this.#model.fields as [Field, ...Field[]];
    const pair = like?.children?.[1]?.children?.[0];
    const inner = pair ? this.#gapBefore(pair) : `${gap}  `;
    const isSpread = /[\r\n]/.test(inner);
    const pairs = fields.flatMap((field) => {
      const text = texts.get(field.name);
      return text ? printPair(field, text) : [];
    });
    const body = inner + pairs.join(isSpread ? `,${inner}` : ', ') + (isSpread ? gap : inner);
    return `${JSON.stringify(texts.get(key.name) ?? '')}: {${body}}`;
  }
}

function printPair({ label }: Field, text: string): string {
  return `${JSON.stringify(label)}: ${JSON.stringify(text)}`;
}
