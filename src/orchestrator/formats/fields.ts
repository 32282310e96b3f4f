// The kinds of value that the files of a run share.
import * as z from 'zod/mini';
import { choiceCodec } from '../../records/choice.ts';
import { type Codec, textCodec } from '../../records/codec.ts';
import type { Situation } from '../../records/context.ts';
import type { Finding } from '../../records/diagnostic.ts';
import type { BaseDocument } from '../../records/file.ts';
import { lazy } from '../../records/lazy.ts';
import { isBlank } from '../../records/names.ts';
import type { Words } from '../../records/vocabulary.ts';

export const text = z.nullable(z.string());
export const list = z.array(z.string());
export const count = z.nullable(z.number());

export function oneOf<const Values extends readonly string[]>(values: Values) {
  return z.nullable(z.enum(values));
}

/** The present, as every file of a run writes it. */
export function stamp({ now }: Pick<Situation, 'now'>): string {
  return now.toISOString().replace(/\.\d+Z$/, 'Z');
}

/** Each field's key in the front matter: `runId` is `run_id`. */
export function snakeKeys(schema: z.ZodMiniObject, others: Record<string, string[]> = {}): Record<string, string[]> {
  const snake = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(Object.keys(schema.shape).map((name) => [name, others[name] ?? [snake(name)]]));
}

/** One of a few words. Any other is null and a fault, which is an error where a gate depends on the word. */
export function wordCodec(
  field: string,
  values: readonly string[],
  words: Words = {},
  severity: Finding['severity'] = 'error',
): Codec<string> {
  const choice = lazy(() => choiceCodec(field, values, words));
  return {
    read(written, { page, faults }) {
      if (values.includes(written)) return written;
      if (written === '') return null;
      // A template's `a | b | c` that was left as it is names no one of them.
      const value = /^<|\|/.test(written) ? null : choice().read(written, { page, faults: [] });
      const message = `${JSON.stringify(written.slice(0, 60))} is not a known ${field}. Write one of ${values.join(', ')}.`;
      if (value === null) faults.push({ code: `unknown-${field}`, severity, message });
      return value;
    },
    write: (value, style) =>
      values.includes(style.previous) || style.previous === '' ? value : choice().write(value, style),
  };
}

/** Free text in which `none` is a word like any other. */
export const proseCodec: Codec<string> = { read: (written) => written || null, write: textCodec.write };

/** An estimate, of which the first number counts: `~12` or `5-7 steps`. */
export const estimateCodec: Codec<number> = {
  read(written) {
    const [digits] = /\d{1,9}/.exec(written) ?? [];
    return digits === undefined ? null : Number(digits);
  },
  write: String,
};

/** Text copied from a page has no-break spaces, which part words as any space does. */
export function plainSpaces(written: string): string {
  return written.replaceAll('\xA0', ' ');
}

/** The parts of a list, which commas inside braces and brackets do not split. */
function splitList(written: string, separator: RegExp): string[] {
  const items = [''];
  let depth = 0;
  for (const character of written) {
    if ('{(['.includes(character)) depth++;
    else if ('})]'.includes(character)) depth = Math.max(depth - 1, 0);
    if (character === '\n') depth = 0;
    if (depth === 0 && separator.test(character)) items.push('');
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim().replace(/^(?:[-+*]|\d+\.) +/, '')).filter(Boolean);
}

/** A path without its backticks, its escapes, and a remark after it. Asterisks are globs, never bold. */
function barePath(written: string): string | null {
  const path = /^\*{0,2}`([^`]+)`/.exec(written)?.[1] ?? written.split(/ \(| [—–] | - /, 1)[0] ?? '';
  const isNothing =
    /^\(.*\)$|^(?:none|nothing|no files)\b(?![./])/i.test(path) || (isBlank(path) && !/^[*.]/.test(path));
  return isNothing ? null : path.trim().replace(/\\([*_[\]])/g, '$1');
}

export const pathsCodec: Codec<string[]> = {
  read: (written) =>
    splitList(plainSpaces(written).replace(/` (?:and |or )?`/g, '`, `'), /[,;\n]/).flatMap(
      (item) => barePath(item) ?? [],
    ),
  write(paths, { previous, samples }) {
    const isCode = (previous || (samples()[0] ?? '')).startsWith('`');
    return paths.map((path) => (isCode ? `\`${path}\`` : path)).join(', ');
  },
};

export function splitAgents(written: string): string[] {
  const names = splitList(plainSpaces(written).replace(/ (?:and|then|&|->|\|\|) /g, ', '), /[,;\n+→∥‖]/);
  return names.flatMap((name) => {
    const id = /^[(*`@ ]*([\w\xC0-\u1FFF\u3040-\uD7FF][\w\xC0-\u1FFF\u3040-\uD7FF.-]*)/.exec(
      name.replace(/^\d+ ?[x×]? /, ''),
    )?.[1];
    // `(a ∥ b)` groups agents, where `a (docs)` remarks on one.
    if (/^\(.*[,∥‖].*\)$/.test(name) && !name.slice(1).includes('(')) return splitAgents(name.slice(1, -1));
    return id === undefined || isBlank(id) ? [] : id.replace(/\.$/, '');
  });
}

export const agentsCodec: Codec<string[]> = { read: splitAgents, write: (names) => names.join(', ') };

export const MODES = ['write', 'read'] as const;

export const modeCodec: Codec<string> = {
  read(written, { faults }) {
    const [word = ''] = plainSpaces(written).toLowerCase().replace(/[*`]/g, '').split(' (');
    if (/^(?:read(?:[- ]?only)?|ro?)$/.test(word)) return 'read';
    if (/^(?:(?:read ?[/+,& -] ?|r\/?)?w(?:rite)?|create|modify|edit|exclusive)\b/.test(word)) return 'write';
    const message = `${JSON.stringify(written.slice(0, 60))} is not a mode. Write "write" or "read".`;
    if (!isBlank(written)) faults.push({ code: 'unknown-mode', message });
    return null;
  },
  write: (mode) => mode,
};

/** The check that these fields have values. A field that could not be read has been reported already. */
export function requires<Doc extends BaseDocument>(
  fields: Partial<Record<keyof Doc & string, string>>,
  severity: Finding['severity'] = 'error',
): (input: { doc: Doc }) => Finding[] {
  return ({ doc }) => {
    const isUnread = doc.diagnostics.some(
      (one) => one.severity === 'error' && /^invalid-(?:front|value)/.test(one.code),
    );
    if (doc.source.trim() === '' || isUnread) return [];
    return Object.entries(fields).flatMap(([field, key]) => {
      if (doc[field as keyof Doc] !== null || doc.diagnostics.some((one) => one.field === field)) return [];
      return { code: 'missing-field', severity, field, message: `The file does not state its ${key}. Add it.` };
    });
  };
}

/** For `lint` alone, since an edit takes a file that does not exist for an empty one. */
export function isWritten({ doc }: { doc: BaseDocument }): Finding[] {
  const message = 'The file is empty, as after a write that broke off. Write it again.';
  return doc.source.trim() === '' ? [{ code: 'empty-file', message }] : [];
}
