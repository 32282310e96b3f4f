// What the tests of all formats share: small builders, and the invariants that every operation must keep.
import { readdirSync, readFileSync } from 'node:fs';
import { applyEdits, formatDiff, LogFile, StatusFile } from 'blackboard-md';
import fc from 'fast-check';
import { expect } from 'vitest';

const FIXTURES = new URL('../fixtures/', import.meta.url);

export const fixture = (path) => readFileSync(new URL(path, FIXTURES), 'utf8');
export const fixturesIn = (folder) => readdirSync(new URL(folder, FIXTURES)).map((name) => `${folder}/${name}`);

export const clock = { now: '2026-03-02T10:00:00Z', timeZone: 'UTC' };
export const by = (actor, more = {}) => ({ actor, ...clock, ...more });

export const lines = (...all) => `${all.join('\n')}\n`;

/** An unaligned table. Each argument is a row without its outer pipes. */
export const table = (header, ...rows) =>
  lines(`| ${header} |`, `|${'---|'.repeat(header.split('|').length)}`, ...rows.map((row) => `| ${row} |`));

/** A replacement that fails where there is nothing to replace, so that no test judges an edit that was not made. */
export function swap(text, old, replacement) {
  expect(text).toContain(old);
  return text.replace(old, () => replacement);
}

/** Each diagnostic's code, with `(w)` after a warning. */
export const codes = (diagnostics) =>
  diagnostics.map(({ code, severity }) => (severity === 'warning' ? `${code} (w)` : code));

/** Each diagnostic's line and code. */
export const located = (diagnostics) =>
  codes(diagnostics).map((code, index) => `${diagnostics[index].position.start.line}: ${code}`);

export const values = (records) => records.map(({ position: _, ...rest }) => rest);

export const changedLines = (before, after) =>
  formatDiff(before, after, { context: 0 })
    .split('\n')
    .filter((line) => /^[-+]/.test(line));

/** The codes that refuse an edit by hand. None means that it is legal. */
export function errorsOf(format, before, after, context) {
  const { ok, diagnostics } = format.checkEdit(before, after, context);
  const errors = codes(diagnostics.filter(({ severity }) => severity === 'error'));
  expect(ok).toBe(errors.length === 0);
  return errors.sort();
}

function checkDiagnostics(diagnostics, text) {
  for (const { message, position } of diagnostics) {
    expect(message).toMatch(/\.$/);
    expect(position.start.offset).toBeLessThanOrEqual(position.end.offset);
    expect(position.end.offset).toBeLessThanOrEqual(text.length);
  }
}

/** Whatever an edit replaces lies on the lines of a record that changed, or is the space around one that went. */
function checkMinimal(input, { edits, changes }) {
  const spans = changes.flatMap(({ before }) => (before ? [before.position] : []));
  for (const { start, end } of edits) {
    if (start === end || changes.some(({ collection }) => collection === 'file')) continue;
    let outside = input.slice(start, end).split('');
    for (const span of spans)
      outside = outside.map((unit, at) =>
        start + at >= span.start.offset && start + at < span.end.offset ? '' : unit,
      );
    expect(outside.join('')).toMatch(/^[\s-]*$/);
  }
}

function checkAccepted(format, input, result, context) {
  expect(applyEdits(input, result.edits)).toBe(result.text);
  expect(result.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  checkDiagnostics(result.diagnostics, result.text);
  checkMinimal(input, result);
  const { actor, now, timeZone } = context;
  const verdict = format.checkEdit(input, result.text, { actor, now, timeZone, archive: result.archive });
  expect(verdict.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(verdict.changes).toEqual(result.changes);
  expect(format.serialize(format.parse(result.text))).toBe(result.text);
  if (input.includes('\r\n') && !/(?<!\r)\n/.test(input)) expect(result.text).not.toMatch(/(?<!\r)\n/);
}

function checkRefused(input, result) {
  expect(Object.keys(result)).toEqual(['ok', 'diagnostics']);
  expect(result.diagnostics.map(({ severity }) => severity)).toContain('error');
  checkDiagnostics(result.diagnostics, input);
}

/**
 * The format's operations, each checked against the invariants. A result also has `codes`, `diff` (its changed lines)
 * and `outcome`: the diff if it was accepted, the codes if it was refused.
 */
export function checked(format) {
  const operation =
    (name) =>
    (input, ...args) => {
      const result = format[name](input, ...args);
      if (result.ok) checkAccepted(format, input, result, args.at(-1));
      else checkRefused(input, result);
      const diff = result.ok ? changedLines(input, result.text) : undefined;
      return { ...result, diff, codes: codes(result.diagnostics), outcome: diff ?? codes(result.diagnostics) };
    };
  return new Proxy({}, { get: (_, name) => operation(name) });
}

export const status = checked(StatusFile);
export const log = checked(LogFile);

const HOSTILE = [
  ...['|', '\\|', '\\', '\n', '\r', '\r\n', '\n\n', '\t', ' ', '    ', '\u00a0', '\u2028', '\ufeff', '\0', '😀', '設'],
  ...['$&', '$1', '<!--', '-->', '<br>', '<div>', '&#13;', '&#35;', '&amp;', '`', '```', '~~~', '*', '**', '_'],
  ...['#', '## ', '- ', '1. ', '> ', '---', '===', '[', ']', '(', ')', '[x] ', '[a]: ', ':', ': ', ' — ', '|---|'],
  ...['a', 'T1', ' (T1)', ' (T9)', 'Ann: ', '2026-03-01', '09:00', '**Date:** ', 'None', '...', 'YYYY-MM-DD'],
  ...['<<<<<<< ours', '=======', '>>>>>>> theirs'],
];

/** Text made of the pieces that mean something to Markdown or to a reader of records. */
export const hostileText = fc
  .array(fc.constantFrom(...HOSTILE), { minLength: 1, maxLength: 6 })
  .map((pieces) => pieces.join(''))
  .filter((text) => text.trim() !== '');

export const holds = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 20260302, numRuns });
