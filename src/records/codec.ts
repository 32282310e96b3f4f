// How a field's value is spelled in a cell, a field line or an entry.
import { memoize } from '../markdown/memo.ts';
import { plainText } from '../markdown/plain-text.ts';
import { literal } from '../markdown/print.ts';
import { readDateIn } from './dates.ts';
import { type Finding, quote } from './diagnostic.ts';
import { foldName, isBlank, splitNames } from './names.ts';
import type { Page } from './page.ts';

export interface ReadContext {
  readonly page: Page;
  /** Faults in the text just read. The reader locates them. */
  readonly faults: Finding[];
}

/** What a new text should resemble. */
export interface Style {
  readonly page: Page;
  /** The text that is replaced. Empty in a new record. */
  readonly previous: string;
  /** The distinct texts of this field in other records, nearest table first. */
  readonly samples: () => readonly string[];
}

export interface Codec<Value = unknown> {
  /** Null stands for a missing value. */
  read(text: string, context: ReadContext): Value | null;
  write(value: Value, style: Style): string;
  /** The room that a new table leaves for it. */
  readonly width?: number;
  /** What tells two values apart, where that is less than their whole text. */
  identity?(value: Value): string;
  /** Whether the text is plainly one of this field's words. It shows that the cells of an uneven row line up. */
  recognizes?(text: string): boolean;
}

/** Free text, where a dash is a dash. */
export const textCodec: Codec<string> = {
  read: (text) => text,
  write: (value) => value.trim(),
};

/** Free text, where a dash or `None` is no value. */
export const optionalTextCodec: Codec<string> = {
  read: (text) => (isBlank(text) ? null : text),
  write: textCodec.write,
};

const WRAPPED = /^(\*\*|`)[^*`]+\1$/;

/** Plain text in the bold or backticks that its neighbours have. */
function wrapLike(value: string, { previous, samples }: Style, prefix = ''): string {
  const model = isBlank(previous) ? samples().find((sample) => !isBlank(sample)) : previous;
  const mark = WRAPPED.exec(model ?? '')?.[1] ?? '';
  const text = (prefix !== '' && plainText(model ?? '').startsWith(prefix) ? prefix : '') + value.trim();
  const wrapped = mark + text + mark;
  return plainText(wrapped) === text ? wrapped : literal(text);
}

const BARE_ID = /^[A-Za-z0-9#][A-Za-z0-9.-]*\d$/;

/** A key: its markup is not part of it. */
export const idCodec: Codec<string> = {
  read: (text) => (BARE_ID.test(text) ? text : isBlank(text) ? null : plainText(text).trim()),
  write: (value, style) => wrapLike(value, style),
};

const NOBODY =
  /^[([]?(?:unassigned|unclaimed|unowned|nobody|no one|anyone|any|open|free|sin asignar|não atribuíd[oa]|non assegnat[oa]|nicht zugewiesen|chưa giao|未(?:分配|认领|認領|指派|割当|割り当て)|미정|待(?:分配|认领)|待定|未定|не назначен)[)\]]?$/i;

function nameIn(text: string): string | null {
  const name = plainText(text).trim();
  return isBlank(name) || NOBODY.test(name) ? null : name.replace(/^@(?=.)/, '');
}

const readName = memoize(nameIn);

/** An agent's name. */
export const nameCodec: Codec<string> = {
  read: readName,
  write: (value, style) => wrapLike(value.replace(/^@/, ''), style, '@'),
  identity: foldName,
};

/** An agent at the head of its own line, where a description may follow a bold name. */
export const leadingNameCodec: Codec<string> = {
  ...nameCodec,
  // Each name stands once, so remembering them would gain nothing.
  read: (text) => nameIn(/^\*\*[^*]+\*\*(?= [^(])/.exec(text)?.[0] ?? text),
};

const readNames = memoize((text) =>
  isBlank(text) ? [] : splitNames(text).flatMap((name) => readName(name.replace(/^\*\*(?=[^*]*$)/, '')) ?? []),
);

/** Several agents' names. */
export const namesCodec: Codec<string[]> = {
  read: (text) => [...readNames(text)],
  write: (names) => names.map((name) => literal(name.trim())).join(', '),
};

export const listCodec: Codec<string[]> = {
  read: (text) => (isBlank(text) ? [] : text.split(/[,，、\n]/).flatMap((item) => item.trim() || [])),
  write: (items) => items.map((item) => item.trim()).join(', '),
};

const readDateCell = memoize(readDateIn);

/** One day, as YYYY-MM-DD however it is spelled. */
export const dateCodec: Codec<string> = {
  read(text, { faults }) {
    if (isBlank(text)) return null;
    const { date, fault } = readDateCell(text);
    if (fault) faults.push(fault);
    return date;
  },
  write: (value) => value,
};

/** A date with its time, kept as written. */
export const stampCodec: Codec<string> = {
  read(text, context) {
    dateCodec.read(text, context);
    return isBlank(text) ? null : text;
  },
  write: textCodec.write,
};

export const numberCodec: Codec<number> = {
  read(text, { faults }) {
    if (isBlank(text)) return null;
    const digits = plainText(text).replace('−', '-');
    if (/^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.test(digits)) return Number(digits);
    const message = `${quote(text)} is not a plain number. Write digits only, with a point before any decimals.`;
    faults.push({ code: 'invalid-value', message });
    return null;
  },
  write: (value) => String(value),
};

export const numbersCodec: Codec<number[]> = {
  read: (text, context) =>
    (listCodec.read(text, context) ?? []).flatMap((item) => numberCodec.read(item, context) ?? []),
  write: (numbers) => numbers.join(', '),
};

export function isEmpty(value: unknown): boolean {
  return value === null || value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
}

/** The text for a value. A missing one is written as the column's own mark for nothing. */
export function spellValue(codec: Codec, value: unknown, style: Style): string {
  if (!isEmpty(value)) return codec.write(value, style);
  return codec === textCodec ? '' : (style.samples().find(isBlank) ?? '');
}
