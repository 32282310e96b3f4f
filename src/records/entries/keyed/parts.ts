// The first line of a keyed entry, cut into the fields that it gives: `[ ] R1 2026-03-02 lead → seo: text (open)`.

import { memoize } from '../../../markdown/memo.ts';
import { findStamp, matchAt } from '../../dates.ts';
import { oncePer } from '../../lazy.ts';
import { fieldLabelled, type Model } from '../../model.ts';
import { readByline } from '../author.ts';
import { leadingStamp, SEPARATOR } from '../head.ts';

/** One field's place in the line. */
export interface Part {
  /** Its index in `model.fields`, or -1 for a remark that no field holds. */
  readonly field: number;
  readonly start: number;
  readonly end: number;
  /** With the marks around it, which go when it goes. */
  readonly outer: readonly [start: number, end: number];
}

const ID = new RegExp(
  `([*\`[~]{0,4})([A-Z][A-Za-z]{0,11}(?:-[A-Z]{1,8})?[-_]?\\d{1,8}(?:[a-z]|(?:-\\d{1,4}){1,3})?|(?:ADR|Decision|Question|Finding|Issue|Bug|Request) #?\\d{1,8}|#\\d{1,8}|\\d{1,4}(?=[.):] ))\\b(?![.-]\\w)(:?[*\`\\]~]{0,4})(?:\\([^() ]{1,300}\\))?([.)]?${SEPARATOR})`,
  'y',
);
/** With no separator after it, `S3` is a word of the title, and `D3` an id. */
const SURE_ID = /[-_ #]|^[DFQR]\d/;
const NAME =
  /(?:(?:\*\*)?Agent: )?((?:\p{Extended_Pictographic}\uFE0F? )?[*`]{0,2})([^*`:：|()[\]]{1,60}?)(:?[*`]{0,2})( [[(][^[\]()]{1,80}[\])][*]{0,2})?(?:$|(?<=:\*{0,2}) +|[:：] *| [—–−|·-] )/uy;
const CHECKBOX = /(\[[ xX]\]) +/y;
const LEADING_TAG = new RegExp(
  `(\\*\\*\\[|\\[|\\(|\\*\\*|\`|(?=[A-Z]{3,12}[: ]+[^A-Z ]))([^[\\]()*\`:]{2,24}?)(?:\\]\\*\\*|\\]|\\)|:?\\*\\*|\`|(?=:| [—–|-] ))${SEPARATOR}`,
  'y',
);
const TRAILING_TAGS = [
  /( [[(])((?:[^[\]()]|\((?:[^()]|\([^()]*\))*\))+)[\])]$/,
  /( [—–−|·] | --? )((?:(?! [—–−|·-] ).)+)$/,
  /( )([✅✔☑]\uFE0F?|(?:[✅❌✔☑⚠]\uFE0F? ?|(?<=~~ ))[*]{0,2}[A-Za-z][A-Za-z ]{1,20}[*]{0,2}(?: \([^()]*\))?)$/,
  /([.;,] )([*_]{0,2}\p{L}[\p{L} ]{0,24}[*_]{0,2}:(?:(?![.;] )[^:]|:\d)+)$/u,
];
const MAY_HAVE_TAG = / [[(—–−|·✅❌✔☑⚠-]|~~ |[.;,] [^:]{1,30}:/;
const LABELLED = /^[*_]{0,2}(\p{L}[\p{L} _]{0,24}?)(?:[*_]{0,2}[:：][*_]{0,2} *| (?=\d{4}-))/u;
/** Tags are looked for this far from the end, which bounds the search. */
const TAIL = 240;
const MOST_TAGS = 6;

/** `open in browser` is no status, but these are. */
const CLOSED_BY = /^(?:fixed|resolved|addressed|superseded)(?= (?:in|by|via|on) )/i;

const choiceReader = oncePer((model: Model) =>
  memoize((tag: string) => {
    const words = CLOSED_BY.exec(tag)?.[0] ?? tag.split(' (', 1)[0] ?? '';
    const shorter = words.replace(/[^\p{L}\p{N}]*$/u, '').replace(/(?:^|[^\p{L}\p{N}'_-]+)[\p{L}\p{N}'_-]+$/u, '');
    // Any field would take a lone mark, but a tick is no severity.
    if (/^[✅✔☑]\uFE0F?$/.test(words)) return model.roles.status ?? -1;
    // In `~~open~~ fixed` a status is struck out, and in `~~Crash~~ fixed` the title.
    const struck = /^~~([^~]+)~~/.exec(words)?.[1];
    const isPhrase = (recognizes: (text: string) => boolean): boolean =>
      struck === undefined
        ? recognizes(words) && !(/\p{L}/u.test(shorter) && recognizes(shorter))
        : recognizes(struck) && recognizes(words);
    return words.length > 40
      ? -1
      : model.fields.findIndex(({ codec }) => codec.recognizes && isPhrase(codec.recognizes));
  }),
);

/** The field of which this text is one word or phrase and nothing more, bar a note in brackets. Else -1. */
export function choiceField(model: Model, text: string): number {
  return choiceReader(model)(text);
}

class Line {
  readonly parts: Part[] = [];
  start = 0;
  end: number;
  /** Markup that opened before an id and closes in the title. */
  reopened = '';
  readonly text: string;
  readonly model: Model;

  constructor(text: string, model: Model) {
    this.text = text;
    this.model = model;
    this.end = text.length;
  }

  lacks(field: number | undefined): field is number {
    return field !== undefined && field !== -1 && !this.parts.some((part) => part.field === field);
  }

  /** Takes `length` characters from the front, of which the value starts `offset` in. */
  lead(field: number, offset: number, value: string, length: number): true {
    const start = this.start + offset;
    this.parts.push({ field, start, end: start + value.length, outer: [this.start, this.start + length] });
    this.start += length;
    return true;
  }

  /** Adds a value that stands apart from the title. A date may have its time with it. */
  tag(field: number, start: number, value: string, outer: Part['outer']): void {
    const stamp = field === this.model.roles.date && isStamp(value) ? findStamp(value) : null;
    this.parts.push({ field, start, end: start + (stamp?.time ? stamp.date : value).length, outer });
    if (stamp?.time) this.time(stamp.joiner, stamp.time);
  }

  /** Adds the time of the date that was just added. It goes with the date where the model has no place for it. */
  time(joiner: string, time: string): void {
    const { end } = this.parts.at(-1) as Part;
    const start = end + joiner.length;
    this.parts.push({
      field: this.model.roles.time ?? -1,
      start,
      end: start + time.length,
      outer: [end, start + time.length],
    });
  }
}

export function readParts(text: string, model: Model): Part[] {
  const line = new Line(text.trimEnd(), model);
  for (let count = 0; count < MOST_TAGS && takeTrailing(line); count++);
  const rest = line.text.slice(0, line.end);
  while (takeId(line, rest) || takeStamp(line, rest) || takeTag(line, rest));
  if (model.roles.name !== undefined) takeName(line, rest, model.roles.name);
  else takeByline(line, rest);
  const title = model.roles.title ?? model.roles.text;
  // In `**D-1: title**` the title is what the bold holds.
  const end = line.reopened !== '' && rest.endsWith(line.reopened) ? line.end - line.reopened.length : line.end;
  if (line.lacks(title))
    line.parts.push({ field: title, start: line.start, end: Math.max(end, line.start), outer: [line.start, end] });
  return line.parts;
}

function takeId(line: Line, text: string): boolean {
  const field = line.model.roles.id;
  if (!line.lacks(field)) return false;
  const [whole, opening = '', id = '', closing, separator = ''] = matchAt(ID, text, line.start) ?? [];
  if (whole === undefined || findStamp(id) !== null) return false;
  const isSetOff =
    separator.trim() !== '' || closing !== '' || /^(?:$|[[(\d])/.test(text.charAt(line.start + whole.length));
  if (!isSetOff && !SURE_ID.test(id)) return false;
  if (closing === '') line.reopened = opening.replace('[', ']');
  return line.lead(field, opening.length, id, whole.length);
}

function takeStamp(line: Line, text: string): boolean {
  const field = line.model.roles.date;
  if (!line.lacks(field)) return false;
  const [whole, opening = '', date, joiner = '', time, , closing] = leadingStamp(text, line.start) ?? [];
  if (whole === undefined || date === undefined) return false;
  if (closing === '') line.reopened = opening;
  line.lead(field, opening.length, date, whole.length);
  if (time !== undefined) line.time(joiner, time);
  return true;
}

function takeTag(line: Line, text: string): boolean {
  const [box, mark = ''] = matchAt(CHECKBOX, text, line.start) ?? [];
  const { status } = line.model.roles;
  if (box !== undefined) return line.lead(line.lacks(status) ? status : -1, 0, mark, box.length);
  const [whole, opening = '', word = ''] = matchAt(LEADING_TAG, text, line.start) ?? [];
  const field = whole === undefined ? -1 : choiceField(line.model, word);
  return whole !== undefined && line.lacks(field) && line.lead(field, opening.length, word, whole.length);
}

function takeName(line: Line, text: string, field: number): void {
  const [whole, opening = '', name = '', closing = '', remark = ''] = matchAt(NAME, text, line.start) ?? [];
  if (whole === undefined) return;
  const offset = whole.indexOf(opening + name + closing + remark) + opening.length;
  const start = line.start + offset + name.length + closing.length;
  const end = start + remark.replace(/\*+$/, '').length;
  const inner = text.slice(start + 2, end - 1);
  const isDate = remark !== '' && line.lacks(line.model.roles.date) && isStamp(inner);
  if (isDate) line.tag(line.model.roles.date as number, start + 2, inner, [start, end]);
  else if (remark !== '') line.parts.push({ field: -1, start, end, outer: [start, end] });
  line.lead(field, offset, name, whole.length);
}

function takeByline(line: Line, text: string): void {
  const { author, to } = line.model.roles;
  const rest = text.slice(line.start);
  const byline = line.lacks(author) && /[@[→>]|^From/.test(rest) ? readByline(rest, line.lacks(to)) : null;
  // Before a title, a bare word and a colon is a topic, as in `Auth: use tokens`.
  if (byline === null || author === undefined || (byline.to === undefined && !/^@|^\[[^\]]+\] \|/.test(rest))) return;
  if (byline.to !== undefined && to !== undefined) {
    const start = line.start + rest.indexOf(byline.to, byline.authorAt + byline.author.length);
    line.parts.push({ field: to, start, end: start + byline.to.length, outer: [start, start] });
  }
  line.lead(author, byline.authorAt, byline.author, byline.end);
}

function isStamp(text: string): boolean {
  const stamp = findStamp(text);
  return stamp?.start === 0 && stamp.end === text.length;
}

function takeTrailing(line: Line): boolean {
  const { model } = line;
  const from = Math.max(line.end - TAIL, 0);
  const tail = line.text.slice(from, line.end);
  if (!MAY_HAVE_TAG.test(tail)) return false;
  for (const pattern of TRAILING_TAGS) {
    const match = pattern.exec(tail);
    if (match === null) continue;
    const [, opening = '', tag = ''] = match;
    const [labelling = '', label] = LABELLED.exec(tag) ?? [];
    const labelled = label === undefined ? -1 : fieldLabelled(model, label);
    const value = labelled === -1 ? tag : tag.slice(labelling.length);
    const field = labelled !== -1 ? labelled : isStamp(value) ? model.roles.date : choiceField(model, tag);
    if (!line.lacks(field) || (field === model.roles.title && model.roles.name === undefined)) continue;
    const start = from + match.index + opening.length + tag.length - value.length;
    line.tag(field, start, value, [from + match.index, line.end]);
    line.end = from + match.index;
    return true;
  }
  return false;
}
