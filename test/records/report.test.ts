import { formatDiagnostics, formatDiff, StatusFile } from 'blackboard-md';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { release } from '../status/boards.ts';
import { by, holds, lines, table } from '../support.ts';

describe('formatDiagnostics', () => {
  const { diagnostics } = StatusFile.claim(release, 'T3', by('Ann'));
  const report = (source) => formatDiagnostics(StatusFile.lint(source), { source }).split('\n');

  test('prints the place, the code, the line with a caret, and the next step', () => {
    expect(formatDiagnostics(diagnostics, { path: 'STATUS.md', source: release }).split('\n')).toEqual([
      'STATUS.md:6:36: error dependency-not-done: T3 cannot start while T2 is in progress with Builder.',
      '  6 | | T3 | Test refunds (T1,T2)      | pending     |          |',
      '    |                                    ^^^^^^^',
      '  see STATUS.md:5:1: T2 is not done.',
      '  next: Take a ready task instead, or first drop the dependency with a logged reason.',
    ]);
  });

  test("a diagnostic's own path comes first, and the source is optional", () => {
    const fault = { ...diagnostics[0], message: 'It is "odd. Very" odd.', related: undefined };
    expect(formatDiagnostics([{ ...fault, path: 'a.md' }, fault], { path: 'b.md' }).split('\n')).toEqual([
      'a.md:6:36: error dependency-not-done: It is "odd. Very" odd.',
      '',
      'b.md:6:36: error dependency-not-done: It is "odd. Very" odd.',
    ]);
    expect(formatDiagnostics([])).toBe('');
  });

  test('the caret allows for wide characters, and control characters are shown', () => {
    expect(report(table('ID | Task | Status', '1 | 設計😀 | zz\x1b[2J')).slice(0, 3)).toEqual([
      '3:14: warning unknown-status: "zz␛[2J" is not a known status.',
      '  3 | | 1 | 設計😀 | zz␛[2J |',
      '    |                ^^^^^^',
    ]);
  });

  test('a long line is cut around the fault', () => {
    const [, line, caret] = report(table('ID | Task | Status', `1 | ${'x'.repeat(20_000)} | zz`));
    expect(line.length).toBeLessThan(140);
    expect(caret.indexOf('^^')).toBe(line.indexOf('zz'));
  });
});

describe('formatDiff', () => {
  test('prints a unified diff', () => {
    expect(formatDiff(lines('a', 'b', 'c', 'd'), lines('a', 'b', 'C', 'd'), { path: 'x.md', context: 1 })).toBe(
      lines('--- a/x.md', '+++ b/x.md', '@@ -2,3 +2,3 @@', ' b', '-c', '+C', ' d'),
    );
    expect(formatDiff('same', 'same')).toBe('');
  });

  test('cannot steer a terminal', () => {
    expect(formatDiff('', 'a\x1b[2J\rb\u202e\n')).toBe(lines('@@ -0,0 +1,1 @@', '+a␛[2J␍b\ufffd'));
  });

  test('applies as a patch', () => {
    const text = fc
      .array(fc.constantFrom('a', 'b', '\n', '\r\n', '- ', '+'), { maxLength: 20 })
      .map((all) => all.join(''));
    holds(200, text, text, (before, after) => {
      expect(applyPatch(before, formatDiff(before, after, { path: 'x' }), { autoConvertLineEndings: false })).toBe(
        after,
      );
    });
  });

  test('even when thousands of lines differ', () => {
    const [before, after] = ['a', 'b'].map((letter) =>
      Array.from({ length: 1500 }, (_, line) => `${letter}${line}\n`).join(''),
    );
    expect(applyPatch(before, formatDiff(before, after))).toBe(after);
  });
});
