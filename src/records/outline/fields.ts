// The `fields` shape: every `Key: value` of a file, as `name`, `value` and `section`.
import type { Position } from 'unist';
import type { LineRange } from '../../markdown/blocks.ts';
import { type Edit, insertLines } from '../../markdown/edits.ts';
import { decodeBlock } from '../../markdown/escape.ts';
import { lineEnd, lineEnding, lineStart, spanPosition } from '../../markdown/lines.ts';
import { memoize } from '../../markdown/memo.ts';
import { plainText } from '../../markdown/plain-text.ts';
import { quote, refuse } from '../diagnostic.ts';
import {
  type FieldLine,
  fieldsOn,
  isRow,
  labelOf,
  markOf,
  printField,
  readFieldLines,
  rewriteField,
  withValue,
} from '../field-lines.ts';
import type { Model } from '../model.ts';
import type { Page } from '../page.ts';
import type { AnyRecord, Holder, Insertion, Texts } from '../shape.ts';
import { itemsOf, startsField } from './checklist.ts';
import { aboveFooter, footerOf } from './footer.ts';
import { type LineSpot, LinesHolder } from './lines-holder.ts';
import { type Part, partsFor, partsOf, topPart } from './parts.ts';

interface Field extends LineSpot {
  readonly line: FieldLine;
  /** All the fields of its line. */
  readonly mates: readonly FieldLine[];
  /** The last line of the list that is nested under it, or else its own last. */
  readonly reach: number;
  /** On the last field of a nested list, the field that holds the list. */
  closes?: Field;
}

const PLAIN: FieldLine['frame'] = ['', ': ', ''];
const LIST_LINE = /^[ \t]*(?:[-+*]|\d{1,9}[.)])[ \t]/;
/** An item with nothing in it that would need escaping, or that would be a record of its own. */
const PLAIN_ITEM = /^[ \t]*(?:[-+*]|\d{1,9}[.)]) (?!\[.\]|```|\d+[.)] )(?:\*\*)?[\p{L}\p{N}`[][^\\<&|\r]*$/u;

/** Without markup, only a few words are a name. More are a sentence that happens to hold a colon. */
const isShortName = memoize((label) => /^[^\s,;!?"“—]+(?: [^\s,;!?"“—]+){0,3} ?$/.test(label) && !/\. /.test(label));

export function readFields(page: Page, model: Model): Holder[] {
  const fields: Field[] = [];
  for (const part of partsFor(page, model)) {
    const { body } = aboveFooter(page, part);
    if (body === null) continue;
    // An item's own lines are its text, and a checklist is no value.
    let { first } = body;
    for (const item of itemsOf(page).get(part) ?? []) {
      collect(page, part, { first, last: item.first - 1 }, fields);
      first = item.last + 1;
    }
    collect(page, part, { first, last: body.last }, fields);
  }
  const footer = footerOf(page);
  // Like the text above the first heading, the footer has no title.
  if (!model.spec.section) collect(page, { ...(partsOf(page)[0] as Part), ...footer }, footer, fields);
  return [new FieldsHolder(page, model).read(fields)];
}

function collect(page: Page, part: Part, range: LineRange, fields: Field[]): void {
  if (range.last < range.first) return;
  for (const line of readFieldLines(page, range, hasWord)) {
    if (!isField(page, line)) {
      collect(page, part, { first: line.first + 1, last: line.last }, fields);
      continue;
    }
    const own = aboveNested(page, line);
    const mates = fieldsOn(page, own, hasWord);
    for (const mate of mates)
      fields.push({ first: own.first, last: own.last, part, line: mate, mates, reach: line.last });
    if (own === line) continue;
    const outer = fields.at(-1);
    collect(page, part, { first: own.last + 1, last: line.last }, fields);
    (fields.at(-1) as Field).closes = outer;
  }
}

/** A list under a label that has its value beside it is no part of that value. */
function aboveNested(page: Page, line: FieldLine): FieldLine {
  if (line.last === line.first || standsAlone(page, line)) return line;
  let last = line.first;
  while (last < line.last && !LIST_LINE.test(page.text(last + 1)) && !startsField(page.text(last + 1))) last++;
  const end = lineStart(page.lines, last) + page.text(last).trimEnd().length;
  return last === line.last ? line : withValue(page, { ...line, last }, line.start, end);
}

function standsAlone({ lines }: Page, { first, start }: FieldLine): boolean {
  return start === lineEnd(lines, first);
}

/** The offsets of a field with its label and markup, but without what opens its line. */
function extentOf(line: FieldLine): { start: number; end: number } {
  const { label, start, end, frame } = line;
  return { start: start - (markOf(line) + label + frame[1]).length, end: end + frame[2].length };
}

function hasWord(label: string): boolean {
  return /\p{L}/u.test(label);
}

function isField(page: Page, { first, last, label, value, frame: [opening, between] }: FieldLine): boolean {
  const kind = page.kindOf(first);
  if (kind !== undefined) return kind === 'table';
  if (value === '') return isMarked(opening, label) && !introducesBlock(page, first);
  // The colon of an address or a time has no space after it.
  return isMarked(opening, label) && (between !== ':' || last > first);
}

function isMarked(opening: string, label: string): boolean {
  return /[*_`]$/.test(opening) || isShortName(label);
}

/** A label with no value may be the caption of the code, table or list under it. */
function introducesBlock(page: Page, line: number): boolean {
  const next = page.isBlankLine(line + 1) ? line + 2 : line + 1;
  const [own, below] = [line, next].map((at) => LIST_LINE.exec(page.text(at))?.[0].length ?? 0) as [number, number];
  return page.kindOf(next) === 'code' || page.kindOf(next) === 'table' || below > own;
}

function print(name: string, value: string, frame: FieldLine['frame']): string {
  const line = printField(
    name,
    value,
    isRow({ frame }) || isMarked(frame[0], name) ? frame : [`${frame[0]}**`, ':** ', ''],
  );
  if (hasWord(name) && labelOf(`${name}: `) === name && !name.includes('\n')) return line;
  const message = `${quote(name)} cannot name a field. Give up to 48 characters on one line that start with a letter, without : * \` | \\ or square brackets.`;
  return refuse({ code: 'invalid-value', message });
}

/** The text of a section that holds just this field. */
export function fieldText(name: string, value: string): string {
  return decodeBlock(print(name, value, PLAIN));
}

class FieldsHolder extends LinesHolder<Field> {
  readonly #removed = new Set<FieldLine>();
  /** The bullets of shared lines that have lost all their fields. */
  readonly #openings: Edit[] = [];

  protected override positionAt(field: Field): Position {
    if (field.mates.length === 1) return super.positionAt(field);
    const { start, end } = extentOf(field.line);
    return spanPosition(this.page.lines, start, end);
  }

  protected textAt({ line, part }: Field, slot: string): string | undefined {
    if (slot === 'name') return isRow(line) ? plainText(line.label).replace(/[:：]$/, '') : line.label.trimEnd();
    if (slot === 'section') return part.title || undefined;
    return slot === 'value' ? line.value : undefined;
  }

  protected rewriteAt({ line }: Field, texts: Texts): Edit[] {
    const { page } = this;
    const [name, value = line.value] = [texts.get('name'), texts.get('value')];
    if (name === undefined) return [this.#rewriteList(line, value) ?? rewriteField(page, line, value)];
    if (isRow(line)) {
      const [start, end] = [lineStart(page.lines, line.first), lineEnd(page.lines, line.last)];
      return [{ start, end, text: print(name, value, line.frame) }];
    }
    return [{ ...extentOf(line), text: print(name, value, [markOf(line), line.frame[1], line.frame[2]]) }];
  }

  /** A list under a label stays a list, where the new value is one too. */
  #rewriteList(line: FieldLine, value: string): Edit | undefined {
    const { page } = this;
    const top = page.text(line.first + 1);
    if (line.last === line.first || !standsAlone(page, line) || !LIST_LINE.test(top)) return undefined;
    const indent = top.slice(0, top.search(/\S/));
    const items = (indent + value).split('\n');
    if (!items.every((item) => item.startsWith(indent) && PLAIN_ITEM.test(item))) return undefined;
    const text = items.join(lineEnding(page.lines, line.first));
    return { start: lineStart(page.lines, line.first + 1), end: line.end, text };
  }

  /** Of a line that holds more, a field takes only itself and one separator. */
  override remove(record: AnyRecord): Edit {
    const { line, mates, last } = this.spotOf(record);
    const { start, end } = extentOf(line);
    const index = mates.indexOf(line);
    const kept = mates.find((mate, at) => at < index && !this.#removed.has(mate));
    const next = mates[index + 1];
    this.#removed.add(line);
    if (kept) return { start: extentOf(mates[index - 1] as FieldLine).end, end, text: '' };
    if (next) return { start, end: extentOf(next).start, text: '' };
    const rest = isRow(line) ? '' : this.page.source.slice(end, lineEnd(this.page.lines, last));
    const gap = /^[\s,;.—–-]*(?=[^\s,;.—–<*_-])/.exec(rest)?.[0];
    if (gap !== undefined) return { start, end: end + gap.length, text: '' };
    if (index === 0) return super.remove(record);
    this.#openings.push({
      start: lineStart(this.page.lines, line.first),
      end: extentOf(mates[0] as FieldLine).start,
      text: '',
    });
    return { start, end: lineStart(this.page.lines, last + 1), text: '' };
  }

  finish(): Edit[] {
    for (const [index, { line, mates, last, reach }] of this.#removed.size > 0 ? this.spots.entries() : []) {
      if (reach === last || line !== mates.at(-1) || !mates.every((mate) => this.#removed.has(mate))) continue;
      const next = this.spots[index + 1];
      if (next?.first === last + 1 && this.#removed.has(next.line)) continue;
      const message = `The lines under ${quote(line.label)} would end up under something else. Move or remove them first.`;
      refuse({ code: 'unwritable-value', message, at: this.records[index] });
    }
    return this.#openings.filter(({ start, end }) => start < end);
  }

  protected insertBeside(field: Field, { texts, side }: Insertion): Edit {
    const { first, reach: last, line } = side === 'before' ? field : (field.closes ?? field);
    const printed = print(texts.get('name') ?? '', texts.get('value') ?? '', line.frame);
    if (side === 'before') return insertLines(this.page.lines, first, [printed]);
    // Straight under a list, a plain line would become part of it.
    const needsGap = last > first && !LIST_LINE.test(printed);
    return insertLines(this.page.lines, this.#endOfItem(first, last) + 1, needsGap ? ['', printed] : [printed]);
  }

  protected printFirst(texts: Texts): string {
    const like = this.spots.find(({ line }) => /^(?:[-+*] )?[*_`]*$/.test(line.frame[0]));
    return print(texts.get('name') ?? '', texts.get('value') ?? '', like?.line.frame ?? PLAIN);
  }

  /** The paragraphs indented under a bullet stay with it. */
  #endOfItem(first: number, last: number): number {
    const { page } = this;
    const indent = LIST_LINE.exec(page.text(first))?.[0].length;
    const isProse = (line: number): boolean =>
      page.text(line).search(/\S/) >= (indent ?? Number.POSITIVE_INFINITY) && labelOf(page.text(line)) === undefined;
    let end = last;
    while (isProse(end + 1) || (page.isBlankLine(end + 1) && isProse(end + 2))) end++;
    return end;
  }

  protected home(): Part {
    return topPart(this.page);
  }
}
