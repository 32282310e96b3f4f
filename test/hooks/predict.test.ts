import { readEvent } from 'blackboard-md/hooks';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { patchOf, payloadsOf, TOOLS } from './payloads.ts';

const editsOf = (call, host = 'claude') => readEvent(payloadsOf(host).call(call).before).edits;
const edited = (text, input) => editsOf(['Edit', { file_path: 'a.md', ...input }])[0].apply(text);

describe('an edit', () => {
  test.each([
    ['one match', 'a b c', 'b', 'x', 'a x c'],
    ['replacement patterns', 'a b', 'b', '$& $1 $$', 'a $& $1 $$'],
    ['CRLF', 'a\r\nb\r\nc\r\n', 'b\nc', 'x\ny\nz', 'a\r\nx\r\ny\r\nz\r\n'],
    ['a match that starts at a line ending', 'a\r\nb\r\n', '\nb\n', '\n', 'a\r\n'],
    ['mixed endings', 'a\r\nb\nc\r\n', 'c', 'x', 'a\r\nb\nx\r\n'],
    ['a BOM', '\ufeffa', 'a', 'b', '\ufeffb'],
    ['curly quotes', 'say “it’s”', `"it's"`, 'no', 'say no'],
    ['a new file', null, '', 'new', 'new'],
    ['no match', 'a', 'b', 'x', undefined],
    ['two matches', 'a a', 'a', 'x', undefined],
    ['a missing file', null, 'a', 'x', undefined],
    ['an empty search in a filled file', 'a', '', 'x', undefined],
    ['a field of the wrong type', 'a', 'a', 3, undefined],
  ])('with %s', (_, text, old_string, new_string, expected) => {
    expect(edited(text, { old_string, new_string })).toBe(expected);
  });

  test.each(['replace_all', 'allow_multiple'])('with %s', (flag) => {
    expect(edited('a\r\na\r\n', { old_string: 'a', new_string: 'b', [flag]: true })).toBe('b\r\nb\r\n');
  });

  test('of several steps is applied in order, all or none', () => {
    const step = (old_string, new_string) => ({ old_string, new_string });
    const [{ apply }] = editsOf(['MultiEdit', { file_path: 'a.md', edits: [step('a', 'b'), step('bb', 'c')] }]);
    expect([apply('ab'), apply('a')]).toEqual(['c', undefined]);
  });

  test('of a CRLF file is that of its LF twin', () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n'), minLength: 1 });
    const crlf = (some) => some.replaceAll('\n', '\r\n');
    const property = fc.property(text, text, text, text, (start, search, end, replacement) => {
      const whole = `\n${start}${search}${end}`;
      const input = { old_string: search, new_string: replacement, replace_all: true };
      expect(edited(crlf(whole), input)).toBe(crlf(whole.split(search).join(replacement)));
    });
    fc.assert(property, { seed: 5 });
  });
});

describe('a patch', () => {
  const patch = (...lines) => editsOf(['apply_patch', { command: patchOf(...lines) }], 'codex');

  test.each([
    ['the first hit', 'a\nb\na\n', ['@@', '-a', '+x'], 'x\nb\na\n'],
    ['an anchor', 'a\nb\na\n', ['@@ b', '-a', '+x'], 'a\nb\nx\n'],
    ['no opening mark', 'a\nb', [' a', '+x'], 'a\nx\nb\n'],
    ['two chunks', 'a\nb\na\n', ['@@', '-a', '+x', '@@', '-a', '+y'], 'x\nb\ny\n'],
    ['the end of the file', 'a\nb\na\n', ['@@', '-a', '+x', '*** End of File'], 'a\nb\nx\n'],
    ['only additions, which go last', 'a\nb\n', ['@@ a', '+x'], 'a\nb\nx\n'],
    ['an exact hit after a loose one', ' a\na\n', ['@@', '-a', '+x'], ' a\nx\n'],
    ['a dash for a minus sign, which rewrites the line', '1 − a\n', ['@@', ' 1 - a', '+x'], '1 - a\nx\n'],
    ['a last empty line', 'a\n', ['@@', '-a', '+x', ''], 'x\n'],
    ['CRLF and a BOM', '\ufeffa\r\nb\r\n', ['@@', '-a', '+x'], '\ufeffx\r\nb\r\n'],
    ['a marker as context', '*** End Patch\n', ['@@', ' *** End Patch', '+x'], '*** End Patch\nx\n'],
    ['lines that are not there', 'a\n', ['@@', '-b'], undefined],
    ['an anchor that is not there', 'a\n', ['@@ b', '-a'], undefined],
  ])('with %s', (_, text, lines, expected) => {
    expect(patch('*** Update File: a.md', ...lines)[0].apply(text)).toBe(expected);
  });

  test('adds, deletes and moves', () => {
    const move = ['*** Update File: c.md', '*** Move to: d.md', '@@', '-a', '+x'];
    const edits = patch('*** Add File: a.md', '+one', '+', '*** Delete File: b.md', ...move);
    expect(edits.map(({ path, from, apply }) => [path, from, apply('a\n')])).toEqual([
      ['a.md', undefined, 'one\n\n'],
      ['b.md', undefined, null],
      ['d.md', 'c.md', 'x\n'],
      ['c.md', undefined, null],
    ]);
  });

  test('is found in a shell command', () => {
    const line = `cd docs && apply_patch <<'EOF'\n${patchOf('*** Add File: a.md', "+it's")}EOF`;
    const edits = editsOf(TOOLS.codex.shell(line), 'codex');
    expect(edits.map(({ path, apply }) => [path, apply(null)])).toEqual([['docs/a.md', "it's\n"]]);
  });
});
