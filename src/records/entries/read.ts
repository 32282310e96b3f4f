// The texts of one entry, from its first line, its field lines and the rest of its body.
import { decodeLine } from '../../markdown/escape.ts';
import { findStamp } from '../dates.ts';
import { type FieldLine, onOneLine, readFieldLines } from '../field-lines.ts';
import { fieldLabelled, type Model } from '../model.ts';
import type { Page } from '../page.ts';
import { readBody } from './body.ts';
import type { Spot } from './find.ts';
import { keyedFields } from './keyed/fields.ts';
import { readKeyedEntry } from './keyed/read.ts';

const NO_FIELDS: ReadonlyMap<number, FieldLine> = new Map();

/** The field lines of an entry by the index of their field. What its first line gives is not looked for. */
export function fieldLinesOf(page: Page, model: Model, spot: Spot): Map<number, FieldLine> {
  if (spot.parts) return keyedFields(page, model, spot, spot.parts);
  const { roles } = model;
  const { head } = spot;
  const settled = new Set([-1, roles.time, roles.title ?? roles.text]);
  for (const role of ['id', 'date', 'author', 'to'] as const) if (head[role] !== undefined) settled.add(roles[role]);
  const found = new Map<number, FieldLine>();
  if (model.fields.every((_, index) => settled.has(index))) return found;
  const isWanted = (label: string): boolean => !settled.has(fieldLabelled(model, label));
  const lines = readFieldLines(page, { first: spot.body, last: spot.last }, isWanted);
  for (const line of lines.flatMap((whole) => onOneLine(page, whole, isWanted))) {
    const index = fieldLabelled(model, line.label);
    if (!found.has(index)) found.set(index, line);
  }
  return found;
}

/** Fills `texts` in the order of `model.fields`. */
export function readEntry(page: Page, model: Model, spot: Spot, texts: (string | undefined)[]): void {
  const { roles } = model;
  const { head } = spot;
  for (let index = 0; index < model.fields.length; index++) texts[index] = undefined;
  if (spot.parts) {
    readKeyedEntry(page, model, spot, spot.parts, texts);
    return;
  }
  if (roles.id !== undefined) texts[roles.id] = head.id;
  if (roles.date !== undefined) texts[roles.date] = head.date;
  if (roles.time !== undefined) texts[roles.time] = head.time;
  if (roles.author !== undefined) texts[roles.author] = head.author;
  if (roles.to !== undefined) texts[roles.to] = head.to;
  const title = decodeLine(head.title.trimEnd());
  if (spot.last < spot.body) {
    const index = roles.title ?? roles.text;
    // An entry says something, so a lone word before the date is its text.
    const isLoneWord = title === '' && head.to === undefined && head.authorAt < head.dateAt;
    if (index !== undefined) texts[index] = isLoneWord ? (head.author ?? '') : title;
    if (isLoneWord && roles.author !== undefined) texts[roles.author] = undefined;
    return;
  }
  const written = page.slice({ first: spot.body, last: spot.last });
  const fields = /[:：|]/.test(written) ? fieldLinesOf(page, model, spot) : NO_FIELDS;
  for (const [index, { value }] of fields) texts[index] = value;
  if (roles.time !== undefined && fields.has(roles.date ?? -1)) {
    texts[roles.time] = findStamp(texts[roles.date ?? -1] ?? '')?.time ?? undefined;
  }
  const body = readBody(page, spot, [...fields.values()]);
  if (roles.title !== undefined) texts[roles.title] = title;
  if (roles.text === undefined) return;
  if (roles.title === undefined) texts[roles.text] = `${title}\n${body}`.trim();
  else texts[roles.text] ??= body.trim();
}
