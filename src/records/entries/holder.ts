import type { Position } from 'unist';
import { appendLines, applyEdits, type Edit, insertLines, removeLines } from '../../markdown/edits.ts';
import { encodeLine } from '../../markdown/escape.ts';
import { lineEnd, lineEnding, lineStart, linesPosition, spanPosition } from '../../markdown/lines.ts';
import { printHeading } from '../../markdown/print.ts';
import type { ReadContext } from '../codec.ts';
import { markOf, printField, readFieldLines, rewriteField } from '../field-lines.ts';
import { lazy } from '../lazy.ts';
import { type Model, readRecord } from '../model.ts';
import type { Page } from '../page.ts';
import type { Home } from '../scope.ts';
import { type AnyRecord, CONFLICT_DAMAGE, type Holder, type Insertion, type Texts, type Verbatim } from '../shape.ts';
import { dayHeading } from './days.ts';
import { itemStart, PLACEHOLDER, type Spot } from './find.ts';
import { isSection } from './keyed/fields.ts';
import { defaultManner, type Manner, mannerOf, printEntry, readsAs } from './print.ts';
import { fieldLinesOf, readEntry } from './read.ts';

const HEAD_ROLES = ['id', 'date', 'time', 'author'] as const;

/** The entries of one part of a file. With no scope, it stands for a section that the first entry will start. */
export class EntriesHolder implements Holder {
  readonly records: AnyRecord[] = [];
  readonly heading = '';
  readonly isTitled = true;
  readonly line: number;
  readonly #page: Page;
  readonly #model: Model;
  readonly #scope: Home | null;
  readonly #spots: Spot[] = [];
  readonly #indexes = lazy(() => new Map(this.records.map((record, index) => [record, index])));
  #isStarted = false;

  constructor(page: Page, model: Model, scope: Home | null, spots: readonly Spot[]) {
    this.#page = page;
    this.#model = model;
    this.#scope = scope;
    this.line = spots[0]?.first ?? page.lines.starts.length;
    const context: ReadContext = { page, faults: [] };
    const texts: (string | undefined)[] = [];
    const { date } = model.roles;
    for (const spot of spots) {
      readEntry(page, model, spot, texts);
      if (spot.group) texts[spot.group.field] ??= spot.group.text;
      if (spot.day && date !== undefined) texts[date] ??= spot.day.head.date;
      const others = model.keepsOthers === 'always' ? {} : undefined;
      const record = readRecord(model, texts, others, linesPosition(page.lines, spot.first, spot.last), context);
      if (record === null) continue;
      this.records.push(record);
      this.#spots.push(spot);
    }
  }

  has(slot: string): boolean {
    return this.#indexOf(slot) !== -1;
  }

  groupOf(record: AnyRecord): string | undefined {
    const { group } = this.#spotOf(record);
    return group && this.#model.fields[group.field]?.name;
  }

  textOf(record: AnyRecord, slot: string): string {
    return this.#textsOf(this.#spotOf(record)).get(slot) ?? '';
  }

  positionOf(record: AnyRecord, slot: string): Position {
    const span = this.#spanOf(this.#spotOf(record), slot);
    return span ? spanPosition(this.#page.lines, span.start, span.end) : record.position;
  }

  damageOf(record: AnyRecord): string | null {
    return this.#page.isConflicted(this.#spotOf(record).first) ? CONFLICT_DAMAGE : null;
  }

  verbatim(record: AnyRecord): Verbatim {
    const spot = this.#spotOf(record);
    const text = this.#page.slice(spot);
    if (spot.day === undefined || spot.head.date !== undefined) return { frame: frameOf(spot), lines: splitText(text) };
    // Away from its day's heading, an entry needs the date in its own line.
    const at = spot.start - lineStart(this.#page.lines, spot.first) + spot.head.timeAt;
    return { frame: frameOf(spot), lines: splitText(`${text.slice(0, at)}${spot.day.head.date} ${text.slice(at)}`) };
  }

  /** Replaces only the changed parts where the entry then reads back, and otherwise prints it anew. */
  rewrite(record: AnyRecord, texts: Texts): Edit[] {
    const [page, model] = [this.#page, this.#model];
    const spot = this.#spotOf(record);
    const wanted = new Map([...this.#textsOf(spot), ...texts]);
    const start = lineStart(page.lines, spot.first);
    const { date, time } = this.#stampSlots(spot);
    // A labelled date has its time beside it.
    const changed = new Map(texts);
    if (changed.delete(time) || changed.has(date)) changed.set(date, `${wanted.get(date)} ${wanted.get(time)}`.trim());
    const edits: Edit[] = [];
    const missing = new Map<string, string>();
    for (const [slot, text] of changed) {
      const edit = this.#partEdit(spot, slot, text);
      if (edit) edits.push(edit);
      else missing.set(slot, text);
    }
    const added = missing.size > 0 ? this.#addFields(spot, missing) : undefined;
    if (added) edits.push(added);
    const local = edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start }));
    if (added !== null && readsAs(model, splitText(applyEdits(page.slice(spot), local)), wanted)) return edits;
    const lines = printEntry(model, wanted, mannerOf(page, model, spot));
    return [{ start, end: lineEnd(page.lines, spot.last), text: lines.join(lineEnding(page.lines, spot.first)) }];
  }

  insert({ texts, verbatim, beside, side, under }: Insertion): Edit {
    const page = this.#page;
    if (beside === null) return this.#insertFirst(texts, verbatim);
    const spot = this.#spotOf(beside);
    if (spot.day) return this.#insertInDays(texts, spot, spot.day, beside, side);
    const lines =
      verbatim?.frame === frameOf(spot) ? verbatim.lines : printEntry(this.#model, texts, this.#mannerNear(spot));
    if (under !== undefined) return insertLines(page.lines, under + 1, ['', ...lines]);
    const gap = this.#gapNear(spot);
    if (side === 'before') return insertLines(page.lines, spot.first, [...lines, ...gap]);
    return insertLines(page.lines, spot.last + 1, [...gap, ...lines]);
  }

  /** Takes the gap after the entry with it, or for the last of a run leaves the gap that sets off what follows. */
  remove(record: AnyRecord): Edit {
    const index = this.#indexes().get(record) ?? 0;
    const spot = this.#spotOf(record);
    const gap = this.#gapBetween(spot, this.#spots[index + 1]);
    return removeLines(this.#page.lines, { first: spot.first, last: spot.last + (gap?.length ?? 0) });
  }

  /** Beside an entry of the same day, and otherwise under a heading of its own. */
  #insertInDays(texts: Texts, spot: Spot, day: Spot, beside: AnyRecord, side: Insertion['side']): Edit {
    const [page, model] = [this.#page, this.#model];
    const slot = model.names.date ?? '';
    const date = texts.get(slot) ?? '';
    const item = printEntry(model, new Map(texts).set(slot, ''), mannerOf(page, model, spot));
    if (date === beside[slot]) return insertLines(page.lines, side === 'before' ? spot.first : spot.last + 1, item);
    const lines = [...dayHeading(page, day, date), ...item];
    return side === 'before'
      ? insertLines(page.lines, day.first, [...lines, ''])
      : insertLines(page.lines, spot.last + 1, ['', ...lines]);
  }

  #insertFirst(texts: Texts, verbatim: Verbatim | undefined): Edit {
    const [page, model, scope] = [this.#page, this.#model, this.#scope];
    const above = scope?.blocks.findLast(({ type }) => type !== 'thematicBreak') ?? scope?.heading;
    // Another marker keeps the entries out of a list that stands above them.
    const isPlaceholder =
      above?.type === 'list' &&
      above.first === above.last &&
      PLACEHOLDER.test(page.source.slice(itemStart(page, above.first), lineEnd(page.lines, above.first)));
    const marker =
      above?.type === 'list' && !isPlaceholder && page.text(above.first).trimStart().startsWith('-') ? '* ' : '- ';
    const manner = defaultManner(model, marker, Math.min((scope?.heading?.depth ?? (scope ? 1 : 2)) + 1, 6));
    const lines = verbatim && !verbatim.frame.includes('\n') ? verbatim.lines : printEntry(model, texts, manner);
    const { title, intro } = model.spec.section ?? {};
    const opening = scope || title === undefined ? [] : [printHeading(2, title), '', ...(intro ? [intro, ''] : [])];
    const first = above
      ? insertLines(page.lines, above.last + 1, isPlaceholder && manner.shape === 'bullets' ? lines : ['', ...lines])
      : appendLines(page.lines, [...opening, ...lines]);
    if (!this.#isStarted) {
      this.#isStarted = true;
      return first;
    }
    // Further entries of the same change follow the first, at the same place.
    const isHeading = lines[0]?.startsWith('#');
    const before = above
      ? above.last + 1
      : page.lines.starts.length - Number(page.text(page.lines.starts.length - 1) === '');
    return insertLines(page.lines, before, isHeading ? ['', ...lines] : lines);
  }

  /** The manner of the nearest stamped entry of the same shape. */
  #mannerNear(spot: Spot): Manner {
    const isModel = ({ shape, head }: Spot): boolean =>
      shape === spot.shape && head.date !== undefined && head.isSeparable;
    const [page, model] = [this.#page, this.#model];
    const like = isModel(spot)
      ? spot
      : ((spot === this.#spots[0] ? this.#spots.find(isModel) : this.#spots.findLast(isModel)) ?? spot);
    const { marker, depth } = mannerOf(page, model, spot);
    const numbered =
      spot === this.#spots.at(-1) ? marker.replace(/\d+/, (number) => String(Number(number) + 1)) : marker;
    return { ...mannerOf(page, model, like), marker: numbered, depth };
  }

  /** What separates entries here: nothing, a blank line, or a rule. */
  #gapNear(spot: Spot): string[] {
    const index = spot === this.#spots[0] ? 0 : this.#spots.lastIndexOf(spot) - 1;
    const [upper, lower] = this.#spots.slice(index, index + 2);
    const gap = upper?.shape === lower?.shape && upper ? this.#gapBetween(upper, lower) : null;
    // A bare line straight under a list would become part of it.
    if (spot.shape === 'lines' && spot.last > spot.first && !gap?.length) return [''];
    return gap?.filter((line, at) => line !== '' || gap[at - 1] !== '') ?? (spot.shape === 'headings' ? [''] : []);
  }

  #gapBetween(upper: Spot, lower: Spot | undefined): string[] | null {
    if (lower === undefined) return null;
    const gap: string[] = [];
    for (let line = upper.last + 1; line < lower.first; line++) {
      if (!this.#page.isBlankLine(line) && this.#page.kindOf(line) !== 'thematicBreak') return null;
      gap.push(this.#page.text(line).trim());
    }
    return gap;
  }

  /** The date and time fields, where one field line holds both. Otherwise names that no field has. */
  #stampSlots(spot: Spot): { date: string; time: string } {
    const { roles, names } = this.#model;
    const { date, time } = names;
    const isInHead = spot.parts?.some(({ field }) => field === roles.date) ?? spot.head.date !== undefined;
    return date === undefined || time === undefined || isInHead ? { date: '', time: '' } : { date, time };
  }

  #partEdit(spot: Spot, slot: string, text: string): Edit | null {
    const own = fieldLinesOf(this.#page, this.#model, spot).get(this.#indexOf(slot));
    if (own) return rewriteField(this.#page, own, text);
    const span = this.#spanOf(spot, slot);
    return span && { ...span, text: encodeLine(text) };
  }

  /** New field lines under the entry's last one, or else at the top of its body. Null for what is no field line. */
  #addFields(spot: Spot, texts: Texts): Edit | null {
    const [page, model] = [this.#page, this.#model];
    const like = [...fieldLinesOf(page, model, spot).values()].at(-1);
    const { name, title, text: body } = model.names;
    const hasText = texts.has(body ?? '') || (name === undefined && texts.has(title ?? ''));
    if ((like === undefined && !spot.parts) || hasText) return null;
    const isItem = spot.shape === 'bullets';
    const above = like?.last ?? (isItem ? spot.last : spot.body - 1);
    const indent = ' '.repeat(isItem ? spot.start - lineStart(page.lines, spot.first) : 0);
    // A field that the format does not know still shows the manner.
    const others = isItem || like ? [] : readFieldLines(page, { first: spot.body, last: spot.last }, () => true);
    const frame = (like ?? others.find((field) => markOf(field) === '**'))?.frame ?? [`${indent}- **`, ':** ', ''];
    const lines = [...texts].map(([slot, text]) =>
      printField(model.fields[this.#indexOf(slot)]?.label ?? slot, text, frame),
    );
    const gap = (like ? isSection(like) : !isItem) ? '\n' : '';
    // Text straight under a new list item would become part of it.
    const closing = !like && !isItem && spot.last > above && !page.isBlankLine(above + 1) ? '\n' : '';
    const text = `\n${gap}${lines.join(like && isSection(like) ? '\n\n' : '\n')}${closing}`;
    const end = lineEnd(page.lines, above);
    return { start: end, end, text: text.replaceAll('\n', lineEnding(page.lines, above)) };
  }

  #spanOf(spot: Spot, slot: string): { start: number; end: number } | null {
    const { roles } = this.#model;
    const { head, start } = spot;
    const index = this.#indexOf(slot);
    if (spot.parts) {
      const part = spot.parts.find(({ field }) => field === index);
      const own = fieldLinesOf(this.#page, this.#model, spot).get(index);
      if (own) return { start: own.start, end: own.end };
      return part && part.end > part.start ? { start: start + part.start, end: start + part.end } : null;
    }
    const role = HEAD_ROLES.find((candidate) => roles[candidate] === index && head[candidate] !== undefined);
    if (role) return { start: start + head[`${role}At`], end: start + head[`${role}At`] + (head[role]?.length ?? 0) };
    if (index === (roles.title ?? roles.text)) return { start: start + head.titleAt, end: start + head.titleEnd };
    const field = fieldLinesOf(this.#page, this.#model, spot).get(index);
    return field ? { start: field.start, end: field.end } : null;
  }

  #textsOf(spot: Spot): Map<string, string> {
    const texts: (string | undefined)[] = [];
    readEntry(this.#page, this.#model, spot, texts);
    return new Map(this.#model.fields.map(({ name }, index) => [name, texts[index] ?? '']));
  }

  #indexOf(slot: string): number {
    return this.#model.fields.findIndex(({ name }) => name === slot);
  }

  #spotOf(record: AnyRecord): Spot {
    // New entries go beside the first or the last, which needs no index.
    const index = record === this.records[0] ? 0 : record === this.records.at(-1) ? -1 : this.#indexes().get(record);
    return this.#spots.at(index ?? 0) as Spot;
  }
}

function frameOf({ shape, depth }: Spot): string {
  return `${shape} ${depth}`;
}

function splitText(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
