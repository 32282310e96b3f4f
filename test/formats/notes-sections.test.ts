import { NotesFile } from 'blackboard-md';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { by, codes, holds, swap } from '../support.ts';

const context = by('Builder');
const outcome = (result) => (result.ok ? result.text : codes(result.diagnostics));
const set = (text, title, body) => outcome(NotesFile.setSection(text, title, body, context));

describe('subsections', () => {
  const todo = '# Todo\n\n## Next\n\n### API\n- [ ] a\n\n### Web\n- [ ] b\n\n---\n\n## Done\n- [x] c\n';

  test.each([todo, '## Next\n\n\\```\n\n\\### x\n\n### y\n', 'Todo\n====\nNext\n----\nx\n\n---\n### y ###\n'])(
    'writing back what was read changes nothing in %j',
    (text) => {
      for (const { title } of NotesFile.parse(text).sections) {
        expect(set(text, title, NotesFile.section(text, title))).toBe(text);
      }
    },
  );

  test('only what differs is edited', () => {
    const next = NotesFile.section(todo, 'Next');
    expect(set(todo, 'Next', swap(next, '[ ] b', '[x] b'))).toBe(swap(todo, '[ ] b', '[x] b'));
    expect(set(todo, 'Next', `${next}\n\n### Docs\n- [ ] d`)).toBe(swap(todo, '] b\n', '] b\n\n### Docs\n- [ ] d\n'));
    expect(set(todo, 'Next', '### API\n- [ ] a')).toBe(swap(todo, '### Web\n- [ ] b\n\n', ''));
  });

  test.each([
    ['## A\n', 'A', '### B\n\nb\n\n## C\n\nc', '## A\n\n### B\n\nb\n\n\\## C\n\nc\n'],
    ['## A\n', 'B', 'b\n\n### C\n\nc', '## A\n\n## B\n\nb\n\n### C\n\nc\n'],
    ['## A\n', 'A', '```\n### B\n```', '## A\n\n```\n### B\n```\n'],
    ['## A\n\n\\### B\n', 'A', '### B\n\nb', '## A\n\n\\### B\n\nb\n'],
    ['## A\na\n## Z\n', 'A', 'a\n### B\nb\n### C', '## A\na\n\n### B\nb\n\n### C\n\n## Z\n'],
    ['## A\n\n```\n## B\n```\n', 'A', '## B', '## A\n\n\\## B\n'],
    ['# T\n\nold\n\n## A\n\na\n', 'T', 'new', '# T\n\nnew\n\n## A\n\na\n'],
    ['# T\n\n## A\n\na\n\n## B\n', 'T', '## A\n\nnew', '# T\n\n## A\n\nnew\n'],
  ])('in %j, %j set to %j', (text, title, body, expected) => {
    expect(set(text, title, body)).toBe(expected);
  });

  test('any outline replaces any other, and the rest of the file stays', () => {
    const block = fc.constantFrom('### A', '### B', '#### A', 'text', '- [ ] item', 'Key: value');
    const body = fc.array(block, { maxLength: 6 }).map((blocks) => blocks.join('\n\n'));
    const file = (text) => ['# T', '## Next', text, '## Done', 'done\n'].filter(Boolean).join('\n\n');
    holds(300, body, body, (old, fresh) => {
      expect(set(file(old), 'Next', fresh)).toBe(file(fresh));
    });
  });

  test('a subsection does not take the name of a section', () => {
    const text = set('## Done\n\n## ⚠️ Risks\n\nNone.\n', 'Done', '### Risks\n\nListed.');
    expect(['Risks', ['Done', 'Risks']].map((title) => NotesFile.section(text, title))).toEqual(['None.', 'Listed.']);
  });

  test('fields and items are found in subsections, after those of the section itself', () => {
    const text = '## Next\n- [ ] a\n### API\nOwner: x\n- [ ] a\n- [ ] b\n## Later\n- [ ] b\n';
    const inNext = { ...context, section: 'Next' };
    expect(outcome(NotesFile.checkItem(text, 'a', inNext))).toBe(swap(text, '[ ] a', '[x] a'));
    for (const item of ['b', 2]) {
      expect(outcome(NotesFile.checkItem(text, item, inNext))).toBe(swap(text, '[ ] b', '[x] b'));
    }
    expect(NotesFile.field(text, 'Owner', inNext)).toBe('x');
    expect(outcome(NotesFile.setField(text, 'Owner', 'y', inNext))).toBe(swap(text, ': x', ': y'));
  });
});

describe('titles', () => {
  test.each([
    'Next steps (priority order)',
    '3. Next steps',
    '🚀 Next Steps — March',
    'Next steps: API',
    'Next steps（急）',
  ])('%j is found without its number and remark', (title) => {
    const text = `## ${title}\n\n- [ ] a\n`;
    expect(outcome(NotesFile.addItem(text, { text: 'b', section: 'Next steps' }, context))).toBe(`${text}- [ ] b\n`);
  });

  test('the whole title wins, and a remark that is given counts', () => {
    const text = '## Log (May)\n\na\n\n## Log (June)\n\nb\n';
    expect(set(text, 'Log', 'c')).toEqual(['ambiguous-section']);
    expect(set(text, 'Log (July)', 'c')).toBe(`${text}\n## Log (July)\n\nc\n`);
    expect(NotesFile.section(`${text}\n## Log\n\nc\n`, 'log')).toBe('c');
  });
});

describe.each([
  '---\n*Last updated: Monday*',
  '***\n\nSee also ../CLAUDE.md',
  '[a]: https://example.com',
  '[^1]: Why.',
])('the footer %j', (footer) => {
  const file = (body) => `## A\n\n${body}\n\n${footer}\n`;

  test('is no part of the last section, and stays last', () => {
    expect(NotesFile.section(file('a'), 'A')).toBe('a');
    expect(set(file('a'), 'A', 'b')).toBe(file('b'));
    expect(set(file('a'), 'B', 'b')).toBe(file('a\n\n## B\n\nb'));
    expect(outcome(NotesFile.addItem(file('a'), { text: 'b' }, context))).toBe(file('a\n\n- [ ] b'));
  });

  test('cannot be made by a value', () => {
    for (const title of ['A', 'B']) {
      expect(NotesFile.section(set('## A\n', title, `a\n\n${footer}`), title)).toBe(`a\n\n${footer}`);
    }
  });
});

test('a footer keeps its fields, and other text under a rule stays in its section', () => {
  const text = '## A\n\na\n\n---\n\nb\n\n---\n*Last updated: Monday*\n';
  expect(NotesFile.section(text, 'A')).toBe('a\n\n---\n\nb');
  expect(outcome(NotesFile.setField(text, 'Last updated', 'Friday', context))).toBe(swap(text, 'Monday', 'Friday'));
});
