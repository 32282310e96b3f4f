// New entries in the manner of an existing one. Each attempt is read back, and the first that holds is used.

import { encodeBlock, encodeLine, headingLine, opensBlock } from '../../markdown/escape.ts';
import { lineStart } from '../../markdown/lines.ts';
import { findStamp } from '../dates.ts';
import { refuse } from '../diagnostic.ts';
import { type FieldLine, labelOf, printField } from '../field-lines.ts';
import { type Field, fieldLabelled, type Model } from '../model.ts';
import { looksLikeFooter } from '../outline/footer.ts';
import { Page } from '../page.ts';
import type { Texts } from '../shape.ts';
import type { Role } from '../spec.ts';
import { findEntries, type Spot } from './find.ts';
import { type Head, readHead } from './head.ts';
import { onlyKeyedSpot } from './keyed/items.ts';
import { keyedAttempts } from './keyed/print.ts';
import { fieldLinesOf, readEntry } from './read.ts';

/** How the entries of a file look. */
export interface Manner {
  readonly shape: Spot['shape'];
  /** A list marker with its spaces, or nothing. */
  readonly marker: string;
  readonly depth: number;
  /** The first line of the sample. */
  readonly sample: string;
  readonly fields: ReadonlyMap<number, FieldLine>;
  readonly hasBlankUnderHeading: boolean;
}

type Parts = Record<Exclude<Role, 'name' | 'status'>, string>;

const LONGEST_TITLE = 120;

export function mannerOf(page: Page, model: Model, spot: Spot): Manner {
  return {
    shape: spot.shape,
    marker: spot.shape === 'bullets' ? page.source.slice(lineStart(page.lines, spot.first), spot.start) : '',
    depth: spot.depth,
    sample: page.source.slice(spot.start, spot.end),
    fields: fieldLinesOf(page, model, spot),
    hasBlankUnderHeading: page.isBlankLine(spot.body),
  };
}

export function defaultManner(model: Model, marker: string, depth: number): Manner {
  const shape = model.shapes.find((name) => name === 'bullets' || name === 'headings' || name === 'lines') ?? 'bullets';
  return {
    shape,
    marker: shape === 'bullets' ? marker : '',
    depth,
    sample: '',
    fields: new Map(),
    hasBlankUnderHeading: true,
  };
}

/** Whether these lines alone are one entry with these texts. */
export function readsAs(model: Model, lines: readonly string[], texts: Texts): boolean {
  const page = new Page(`# Title\n\n${lines.join('\n').trimStart()}`);
  const scope = { heading: null, blocks: page.blocks, isKept: () => true, home: null };
  const [spot, extra] = model.key.length > 0 ? [onlyKeyedSpot(page, model)] : findEntries(page, model, scope);
  if (spot === undefined || extra !== undefined) return false;
  const read: (string | undefined)[] = [];
  readEntry(page, model, spot, read);
  return model.fields.every(({ name }, index) => {
    const [got = '', wanted = ''] = [read[index], texts.get(name)];
    // A labelled date is read with its time.
    return got === wanted || (index === model.roles.date && wanted !== '' && got.startsWith(`${wanted} `));
  });
}

export function printEntry(model: Model, texts: Texts, manner: Manner): string[] {
  const ways = (model.key.length > 0 ? keyedAttempts : attempts)(model, texts, manner);
  for (const lines of ways) if (readsAs(model, lines, texts)) return lines;
  const message = `These values cannot be written as one of this file's ${model.name}. Give a date and a plain name.`;
  return refuse({ code: 'unwritable-value', message });
}

function* attempts(model: Model, texts: Texts, manner: Manner): Generator<string[]> {
  const { roles, names } = model;
  const isInHead = (index: number): boolean => Object.values(roles).includes(index) && !manner.fields.has(index);
  const part = (role: Role): string => (isInHead(roles[role] ?? -1) ? (texts.get(names[role] ?? '') ?? '') : '');
  const parts: Parts = {
    id: part('id'),
    date: part('date'),
    time: part('time'),
    author: part('author'),
    to: part('to'),
    title: part('title'),
    text: part('text'),
  };
  const fieldLines = printFields(model, texts, manner, isInHead);
  if (manner.fields.has(roles.date ?? -1)) parts.time = '';
  const sample = readHead(manner.sample, roles);
  for (const [title, body] of splits(parts, manner, sample, roles.title !== undefined)) {
    const bodyLines = body === '' ? [] : encodeBlock(body, (line) => leavesBody(model, line));
    for (const isShielded of [false, true]) {
      for (const head of heads(model, { ...parts, title: encodeLine(title, isShielded) }, manner, sample)) {
        if (manner.shape !== 'headings') {
          const rest = [...fieldLines, ...bodyLines.map((line) => `${' '.repeat(manner.marker.length)}${line}`)];
          if (!opensBlock(head)) yield [manner.marker + head, ...rest];
          continue;
        }
        const gap = manner.hasBlankUnderHeading ? [''] : [];
        // A body that continues the title brings its own blank line, or none.
        const bodyGap = title === '' || roles.title !== undefined ? (fieldLines.length > 0 ? [''] : gap) : [];
        const rest = [
          ...(fieldLines.length > 0 ? [...gap, ...fieldLines] : []),
          ...(body === '' ? [] : [...bodyGap, ...bodyLines]),
        ];
        yield [headingLine(manner.depth, head), ...rest];
      }
    }
  }
}

/** The ways to share the text between the first line and the body, the most natural first. */
function splits(
  { title, text, author }: Parts,
  manner: Manner,
  sample: Head,
  hasTitle: boolean,
): [title: string, body: string][] {
  if (hasTitle) return [[title, text]];
  if (manner.shape !== 'headings') return [[text, '']];
  const [line = ''] = text.split('\n', 1);
  const inBody: [string, string] = ['', text];
  const inBoth: [string, string] = [line, text.slice(line.length + 1)];
  const prefersBody = line.length > LONGEST_TITLE || (manner.sample !== '' && sample.title === '' && author === '');
  return [...(prefersBody ? [inBody, inBoth] : [inBoth, inBody]), [text, '']];
}

/** Whether this line would not be read as part of an entry's body. */
export function leavesBody(model: Model, line: string): boolean {
  return fieldLabelled(model, labelOf(line) ?? '') !== -1 || looksLikeFooter(line);
}

export function printFields(
  model: Model,
  texts: Texts,
  manner: Manner,
  isInHead: (index: number) => boolean,
): string[] {
  const { roles, fields } = model;
  const indent = ' '.repeat(manner.marker.length);
  const [like] = manner.fields.values();
  // The fields that the sample has come in its order, and the others after them.
  const order = new Set([...manner.fields.keys(), ...fields.keys()]);
  const lines = [...order].flatMap((index) => {
    const { name, label } = fields[index] as Field;
    const time = index === roles.date ? texts.get(model.names.time ?? '') : undefined;
    const text = texts.get(name) ?? '';
    if (text === '' || isInHead(index)) return [];
    const own = manner.fields.get(index);
    return printField(
      own?.label ?? label,
      time ? text + (findStamp(own?.value ?? '')?.joiner === 'T' ? 'T' : ' ') + time : text,
      (own ?? like)?.frame ?? [`${indent}- **`, ':** ', ''],
    );
  });
  if (lines[0]?.startsWith('|')) return ['| Field | Value |', '|---|---|', ...lines];
  // A subheading with its value needs a blank line above it.
  const sectionsLast = lines.toSorted((a, b) => Number(a.startsWith('#')) - Number(b.startsWith('#')));
  return sectionsLast.flatMap((line, index) => (line.startsWith('#') && index > 0 ? `\n${line}` : line).split('\n'));
}

/** First lines: the sample with its parts swapped, then plain forms. */
function* heads(model: Model, parts: Parts, manner: Manner, sample: Head): Generator<string> {
  const { id, date, time, author, to, title } = parts;
  const bylines = to !== '' ? [`${author} → ${to}:`] : author !== '' ? [`${author}:`, `@${author}:`] : [''];
  const join = (separator: string, ...pieces: string[]): string =>
    pieces.filter((piece) => piece !== '').join(separator);
  const ownByline =
    sample.author !== undefined && sample.authorAt >= sample.bylineAt && sample.authorAt < sample.titleAt;
  const fits = (['id', 'date', 'time'] as const).every((role) => (sample[role] === undefined) === (parts[role] === ''));
  // A new title must not run into a date that follows it.
  const isSetOff =
    sample.dateAt < sample.titleEnd ||
    sample.dateAt < sample.titleAt ||
    /[—–−|·([（-]/.test(manner.sample.slice(sample.titleEnd, sample.dateAt));
  if (fits && isSetOff && sample.isSeparable && manner.sample !== '') {
    const swap = (rest: string, from: number, swapsAuthor: boolean): string =>
      swapParts(manner.sample, sample, parts, rest, from, swapsAuthor);
    if (sample.author !== undefined && author !== '' && (sample.to === undefined) === (to === '')) {
      yield swap(title, sample.titleAt, true);
    }
    if (sample.author === undefined || ownByline) {
      for (const byline of bylines) yield swap(join(' ', byline, title), sample.bylineAt, false);
    }
  }
  const stamp = join(' ', date, time);
  const lead = manner.shape === 'lines' && stamp !== '' ? `[${stamp}]` : stamp;
  const own = manner.shape === 'lines' || to !== '' ? ' ' : ` ${model.spec.separator ?? '—'} `;
  for (const separator of [own, ' — ']) {
    for (const byline of bylines) yield join(separator, id, lead, join(' ', byline, title));
  }
}

/** The sample line with new parts in the places of the old, and `rest` from `from` to the end of its title. */
function swapParts(line: string, sample: Head, parts: Parts, rest: string, from: number, swapsAuthor: boolean): string {
  const spans: [start: number, end: number, text: string][] = [];
  for (const role of ['id', 'date', 'time', 'author'] as const) {
    const [old, at] = [sample[role], sample[`${role}At`]];
    if (old !== undefined && (role !== 'author' || swapsAuthor)) spans.push([at, at + old.length, parts[role]]);
  }
  if (swapsAuthor && sample.to !== undefined) {
    const at = line.indexOf(sample.to, sample.authorAt + (sample.author?.length ?? 0));
    spans.push([at, at + sample.to.length, parts.to]);
  }
  const lacksSeparator = rest !== '' && from === line.length && !line.endsWith(' ');
  spans.push([from, sample.titleEnd, lacksSeparator ? `${line.endsWith(':') ? '' : ' —'} ${rest}` : rest]);
  let result = sample.tailAt === -1 ? line : line.slice(0, sample.tailAt).replace(/ ?[—–−|·•:-]? ?$/, '');
  for (const [start, end, text] of spans.sort((a, b) => b[0] - a[0]))
    result = result.slice(0, start) + text + result.slice(end);
  return result.trim();
}
