import { readFileSync } from 'node:fs';

export const SHAPES = ['table', 'headings', 'bullets'];

export const sample = (kind, shape = 'table') =>
  readFileSync(new URL(`../../fixtures/${kind}/${shape}.md`, import.meta.url), 'utf8');

export const by = (actor, more = {}) => ({ actor, now: '2026-03-05T10:00:00Z', timeZone: 'UTC', ...more });

export const codes = (result) => (result.diagnostics ?? result).map(({ code }) => code);

/** The values of records, without what is missing and without their place in the file. */
export const values = (records) =>
  records.map(({ position, fields, ...record }) =>
    Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null)),
  );

/** The new text of an operation, which must be accepted, and must pass as a hand edit by the same actor. */
export function run(format, operation, text, ...args) {
  const result = format[operation](text, ...args);
  const verdict = result.ok ? format.checkEdit(text, result.text, { actor: args.at(-1).actor }) : result;
  if (!verdict.ok) throw new Error(JSON.stringify(verdict.diagnostics.map(({ code, message }) => [code, message])));
  return result.text;
}
