// A file whose own fields stand partly in its front matter and partly in sections of its text.
import type { Position } from 'unist';
import type { Edit } from '../../markdown/edits.ts';
import { lineEnd, lineStart } from '../../markdown/lines.ts';
import { plainText } from '../../markdown/plain-text.ts';
import { printHeading } from '../../markdown/print.ts';
import type { Codec } from '../codec.ts';
import { refuse } from '../diagnostic.ts';
import { readFileFields, readPlaces } from '../file-fields.ts';
import { type Field, fieldLabelled, type Model } from '../model.ts';
import { foldBareLabel } from '../names.ts';
import type { Page } from '../page.ts';
import { type AnyRecord, firstLine, type Holder, type Insertion, type Texts, type Verbatim } from '../shape.ts';
import { insertBlock, readBody, rewriteBody } from './body.ts';
import { findYamlBlocks } from './front-matter.ts';
import { type Part, partsOf } from './parts.ts';
import { namedSection, type Place } from './places.ts';
import { printEntry } from './yaml.ts';

export interface BodySpec {
  /** The fields that stand in the text. All others are keys of the front matter. */
  places?(page: Page): Readonly<Record<string, Place>>;
  /** Fields whose line is read as it stands when a `: ` in its text makes it invalid YAML, with a warning. */
  lenient?: readonly string[];
  /** When this field is first set, the changed keys go to a second block at the end, and the first stays as it is. */
  appends?: string;
}

export function readFrontAndBody(spec: BodySpec = {}): (page: Page, model: Model) => Holder[] {
  return (page, model) => [new FrontAndBody(page, model, spec)];
}

/** The sections below the title whose folded heading matches. */
export function partsTitled(page: Page, pattern: RegExp): Part[] {
  return partsOf(page).filter(({ depth, title }) => depth > 1 && pattern.test(foldBareLabel(title)));
}

export function sectionPlace(page: Page, title: string, pattern: RegExp): Place {
  return namedSection(page, title, partsTitled(page, pattern));
}

/** The text of one part, without its subsections. */
export function bodyPlace(page: Page, part: Part): Place {
  const { body } = part;
  return {
    text: readBody(page, body),
    span: body ? { start: lineStart(page.lines, body.first), end: lineEnd(page.lines, body.last) } : undefined,
    rewrite: (text) => [rewriteBody(page, part, body, text)],
  };
}

/** The first heading of depth 1, as plain text. */
export function titlePlace(page: Page): Place {
  const parts = partsOf(page);
  const { heading, title } = parts.find(({ depth }) => depth === 1) ?? {};
  if (!heading)
    return { text: undefined, rewrite: (text) => [insertBlock(page, parts[0]?.first ?? 0, [printHeading(1, text)])] };
  const span = { start: lineStart(page.lines, heading.first), end: lineEnd(page.lines, heading.last) };
  return { text: plainText(title ?? ''), span, rewrite: (text) => [{ ...span, text: printHeading(1, text) }] };
}

class FrontAndBody implements Holder {
  readonly records: readonly AnyRecord[];
  readonly heading = '';
  readonly line = 0;
  readonly #page: Page;
  readonly #model: Model;
  readonly #spec: BodySpec;
  readonly #front: Holder;
  readonly #body: Holder;

  constructor(page: Page, model: Model, spec: BodySpec) {
    this.#page = page;
    this.#model = model;
    this.#spec = spec;
    const places = spec.places?.(page) ?? {};
    const only = (isPlaced: boolean): Model => ({
      ...model,
      fields: model.fields.filter(({ name }) => name in places === isPlaced),
    });
    [this.#front] = readFileFields(page, only(false)) as [Holder];
    [this.#body] = readPlaces(() => places)(page, only(true)) as [Holder];
    const [[record], [placed]] = [this.#front.records, this.#body.records];
    this.records = record && placed ? [Object.assign(record, placed)] : [];
    for (const finding of page.findings) if (placed && finding.at === placed) finding.at = record;
    if (record) this.#readLeniently(record);
    this.#reportUnread();
  }

  has(slot: string): boolean {
    return this.#holderOf(slot).has(slot);
  }

  codecOf(field: Field): Codec {
    return this.#holderOf(field.name).codecOf?.(field) ?? field.codec;
  }

  textOf(record: AnyRecord, slot: string): string {
    return this.#holderOf(slot).textOf(record, slot);
  }

  positionOf(record: AnyRecord, slot: string): Position {
    return this.#holderOf(slot).positionOf(record, slot);
  }

  damageOf(record: AnyRecord): string | null {
    return this.#front.damageOf(record);
  }

  rewrite(record: AnyRecord, texts: Texts): Edit[] {
    const torn = this.#page.findings.find(({ code, record }) => code === 'invalid-front-matter' && record === '---');
    if (torn) refuse(torn);
    const own = (holder: Holder): Texts => new Map([...texts].filter(([slot]) => holder.has(slot)));
    const appends = texts.has(this.#spec.appends ?? '') && findYamlBlocks(this.#page, true).length === 1;
    const front = appends ? [this.#append(own(this.#front))] : this.#front.rewrite(record, own(this.#front));
    return [...front, ...this.#body.rewrite(record, own(this.#body))];
  }

  verbatim(record: AnyRecord): Verbatim {
    return this.#front.verbatim(record);
  }

  insert(insertion: Insertion): Edit {
    return this.#front.insert(insertion);
  }

  remove(record: AnyRecord): Edit {
    return this.#front.remove(record);
  }

  #holderOf(slot: string): Holder {
    return this.#body.has(slot) ? this.#body : this.#front;
  }

  #append(texts: Texts): Edit {
    const entries = this.#model.fields.flatMap(({ name, label }) => {
      const json = texts.get(name);
      return json ? printEntry(this.#model.spec.columns?.[name]?.[0] ?? label.toLowerCase(), JSON.parse(json)) : [];
    });
    return insertBlock(this.#page, (partsOf(this.#page).at(-1) as Part).last + 1, ['---', ...entries, '---']);
  }

  #readLeniently(record: AnyRecord): void {
    for (const finding of this.#page.findings) {
      const name = this.#model.fields[fieldLabelled(this.#model, finding.record ?? '')]?.name ?? '';
      if (finding.code !== 'invalid-front-matter' || !finding.at || !this.#spec.lenient?.includes(name)) continue;
      const line = firstLine(finding.at);
      const text = /^[\w-]+: +([\p{L}\p{N}].*)$/u.exec(this.#page.text(line))?.[1];
      if (!text?.includes(': ') || /^\s/.test(this.#page.text(line + 1)) || /twice/.test(finding.message)) continue;
      record[name] = text.trim();
      finding.severity = 'warning';
      finding.message = `The ${name} holds ": ", which strict YAML readers reject. Put the value in quotes.`;
    }
  }

  /** Without this, a write that broke off would read as a whole file with fewer keys. */
  #reportUnread(): void {
    const page = this.#page;
    const opens = page.text(0).replace('\uFEFF', '').trimEnd() === '---' && /^[\w-]+(?::|$)/.test(page.text(1));
    if (!opens || page.exceeded || page.blocks[0]?.type === 'frontMatter') return;
    const message = 'The front matter that starts here is not closed. End it with a line of three hyphens.';
    page.report(0, { code: 'invalid-front-matter', message, record: '---' });
  }
}
