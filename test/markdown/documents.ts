import fc from 'fast-check';

/**
 * Lines of every kind, and above all those whose meaning depends on their neighbours.
 * A checkbox always has its bullet: under an empty item, a bare one fails an assertion in remark's development build.
 */
// biome-ignore format: one row for each kind of line
const CONTENTS = [
  '', '', '', '', '', '', ' ', '\t', '     ',
  'Builder started T2.', 'words', 'more words  ', '2026-03-02 09:15 − note', '**bold** text', '#tag', '→ next', '\uFEFFmark',
  '[2026-03-02T09:15Z] text', '- [ ] open', '- [x] done', '+1', '1234567890. long', '\\- escaped', '`code`', '~~gone~~',
  '# One', '## Two ##', '###### Six', '####### seven', '#', '## #', '# a#', '#\tTab \\#', '# a | b',
  '---', '--', '-', '===', '= =', '***', '* * *', '- - -', '_ _ _', '__', '*', '1.', '--- ',
  '```', '```ts', '````', '``` a`b', '~~~', '~~~ a`b', '~~~~ ', '``',
  '| a | b |', '| a | b |', 'a | b', '| a |', '|', '||', '| a \\| b | c |', '| a \\\\| b |', 'a |  ', '| a | b | c',
  '|---|---|', '|---|---|', '--- | :-:', '|-|', ':-', '-|', '|-||', '| - | - | - |', '|: -|',
  '<!-- note -->', '<!--', '-->', 'a --> b', '# a --> b', '| --> | b |', '<!-->', '<?php', 'a ?>', '<!DOCTYPE', 'a > b',
  '<![CDATA[', ']]>', ']]]>', '<pre>', 'a </PRE> b', '<script>a</script>', '<div>', '</div> text', '<div', '<br/>',
  '<a href="x">', '<name> said so', '<a b="-->">', '<b> --> c', '<pre/> a', '<', '<https://example.com>',
  '[a]: b', '[a]: b "title"', '[a]:', '[a]: <b c>', '[a]: b "open', 'shut"', '"title"', '(title) more', '[open', 'shut]: b',
  '[09:15]: work began', '[ ]: b', '[a\\]]: b', '[a]: (b', '[a]: b-->', '[^a b]: c', '[^]: c',
];

// biome-ignore format: one row for each kind of prefix
const PREFIXES = [
  ' ', '  ', '  ', '   ', '    ', '      ', '\t',
  '- ', '- ', '- ', '* ', '+ ', '-\t', '-    ', '-     ', '1. ', '2. ', '1) ', '10. ', '01. ',
  '> ', '> ', '>', '>\t', '[^note]: ',
];

const prefix = fc.array(fc.constantFrom(...PREFIXES), { maxLength: 3 }).map((parts) => parts.join(''));
const content = fc.constantFrom(...CONTENTS);
const line = fc.tuple(fc.oneof(fc.constant(''), fc.constantFrom('', ...PREFIXES), prefix), content);
const repeats = fc.constantFrom(1, 1, 1, 1, 1, 1, 2, 3);
const run = fc.tuple(line, repeats).map(([parts, count]) => new Array<string>(count).fill(parts.join('')));

/** A table is too unlikely to come about by chance. */
const table = fc
  .tuple(fc.constantFrom('', '', '  ', '> '), fc.array(content, { maxLength: 3 }))
  .map(([indent, rows]) => ['| a | b |', '|---|---|', ...rows].map((row) => indent + row));

const lines = fc
  .array(fc.oneof({ arbitrary: run, weight: 15 }, { arbitrary: table, weight: 1 }), { maxLength: 14, size: 'max' })
  .map((groups) => groups.flat());

/** Shuffled lines, with any line ending, and with or without a BOM and a last line ending. */
export const documents: fc.Arbitrary<string> = fc
  .tuple(lines, fc.constantFrom('\n', '\n', '\r\n', '\r'), fc.constantFrom('', '', '', '\uFEFF'), fc.boolean())
  .map(([texts, ending, bom, ended]) => bom + texts.join(ending) + (ended ? ending : ''));
