// The `fields` shape: every `Key: value` of a file, as `name`, `value` and `section`.
import type { LineRange } from '../../markdown/blocks.ts';
import { type Edit, insertLines } from '../../markdown/edits.ts';
import { decodeBlock } from '../../markdown/escape.ts';
import { lineEnd, lineStart } from '../../markdown/lines.ts';
import { memoize } from '../../markdown/memo.ts';
import { plainText } from '../../markdown/plain-text.ts';
import { quote, refuse } from '../diagnostic.ts';
import { type FieldLine, labelOf, onOneLine, printField, readFieldLines, rewriteField } from '../field-lines.ts';
import type { Model } from '../model.ts';
import type { Page } from '../page.ts';
import type { Holder, Insertion, Texts } from '../shape.ts';
import { itemsOf } from './checklist.ts';
import { type LineSpot, LinesHolder } from './lines-holder.ts';
import { endOfText, type Part, partsFor, topPart } from './parts.ts';

interface Field extends LineSpot {
  readonly line: FieldLine;
}

const PLAIN: FieldLine['frame'] = ['', ': ', ''];
const LIST_LINE = /^[ \t]*(?:[-+*]|\d{1,9}[.)])[ \t]/;

/** Without markup, only a few words are a name. More are a sentence that happens to hold a colon. */
const isShortName = memoize((label) => /^[^\s,;!?"“—]+(?: [^\s,;!?"“—]+){0,3} ?$/.test(label) && !/\. /.test(label));

export function readFields(page: Page, model: Model): Holder[] {
  const fields: Field[] = [];
  for (const part of partsFor(page, model)) {
    if (part.body === null) continue;
    // An item's own lines are its text, and a checklist is no value.
    let { first } = part.body;
    for (const item of itemsOf(page).get(part) ?? []) {
      collect(page, part, { first, last: item.first - 1 }, fields);
      first = item.last + 1;
    }
    collect(page, part, { first, last: part.body.last }, fields);
  }
  return [new FieldsHolder(page, model).read(fields)];
}

function collect(page: Page, part: Part, range: LineRange, fields: Field[]): void {
  if (range.last < range.first) return;
  for (const line of readFieldLines(page, range, hasWord)) {
    if (isField(page, line)) fields.push({ first: line.first, last: line.last, part, line: ownPart(page, line) });
    else collect(page, part, { first: line.first + 1, last: line.last }, fields);
  }
}

/** Of `**Owner:** A | **Date:** today`, the first field's value is only `A`. */
function ownPart(page: Page, line: FieldLine): FieldLine {
  if (!line.frame[0].endsWith('**') || !line.value.includes(' **')) return line;
  const [own, next] = onOneLine(page, line, hasWord);
  return own && next?.frame[0].endsWith('**') ? own : line;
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
  const isRow = frame[0].startsWith('|');
  const line = printField(name, value, isRow || isMarked(frame[0], name) ? frame : [`${frame[0]}**`, ':** ', '']);
  if (hasWord(name) && labelOf(`${name}: `) === name && !name.includes('\n')) return line;
  const message = `${quote(name)} cannot name a field. Give up to 48 characters on one line that start with a letter, without : * \` | \\ or square brackets.`;
  return refuse({ code: 'invalid-value', message });
}

/** The text of a section that holds just this field. */
export function fieldText(name: string, value: string): string {
  return decodeBlock(print(name, value, PLAIN));
}

class FieldsHolder extends LinesHolder<Field> {
  protected textAt({ line, part }: Field, slot: string): string | undefined {
    if (slot === 'name')
      return line.frame[0] === '| ' ? plainText(line.label).replace(/[:：]$/, '') : line.label.trimEnd();
    if (slot === 'section') return part.title || undefined;
    return slot === 'value' ? line.value : undefined;
  }

  protected rewriteAt({ line }: Field, texts: Texts): Edit[] {
    const { page } = this;
    const [name, value = line.value] = [texts.get('name'), texts.get('value')];
    if (name === undefined) return [rewriteField(page, line, value)];
    const [start, end] = [lineStart(page.lines, line.first), lineEnd(page.lines, line.last)];
    return [{ start, end, text: print(name, value, line.frame) }];
  }

  protected insertBeside({ first, last, line }: Field, { texts, side }: Insertion): Edit {
    const printed = print(texts.get('name') ?? '', texts.get('value') ?? '', line.frame);
    if (side === 'before') return insertLines(this.page.lines, first, [printed]);
    // Straight under a list, a plain line would become part of it.
    const needsGap = last > first && !LIST_LINE.test(printed);
    return insertLines(this.page.lines, this.#endOfItem(first, last) + 1, needsGap ? ['', printed] : [printed]);
  }

  protected start(part: Part, texts: Texts): { line: string; before: number } {
    const like = this.spots.find(({ line }) => /^(?:[-+*] )?[*_`]*$/.test(line.frame[0]));
    const line = print(texts.get('name') ?? '', texts.get('value') ?? '', like?.line.frame ?? PLAIN);
    // After the text, so that a role card's first sentence stays first.
    return { line, before: endOfText(part) };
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
