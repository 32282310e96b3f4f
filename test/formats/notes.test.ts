import { readFileSync } from 'node:fs';
import { defineFormat, NotesFile } from 'blackboard-md';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { holds } from '../support.ts';

const handover = readFileSync(new URL('../../fixtures/notes/handover.md', import.meta.url), 'utf8');
const context = { actor: 'Builder' };
const bare = (records) => records.map(({ position, ...values }) => values);
const outcome = (result) => (result.ok ? result.text : result.diagnostics.map(({ code }) => code));
const summary = ({ changes }) =>
  changes.map(({ type, collection, record, field, implied }) =>
    [type, collection, record, field, implied && 'implied'].filter(Boolean).join(' '),
  );
const edited = (text, change) => outcome(NotesFile.update(text, change));

describe('reading', () => {
  test('a handover', () => {
    const { frontMatter, sections, fields, items, diagnostics } = NotesFile.parse(handover);
    expect(frontMatter).toEqual({ project: 'shop', version: 1.1, tags: ['web', 'payments'] });
    expect(sections.map(({ title, depth, text }) => [title, depth, text.split('\n').length])).toEqual([
      ['Handover', 1, 2],
      ['Done', 2, 5],
      ['Next', 2, 3],
      ['Risks', 3, 5],
    ]);
    expect(bare(fields)).toEqual([
      { name: 'Branch', value: '`checkout`', section: 'Handover' },
      { name: 'Owner', value: 'Builder', section: 'Handover' },
    ]);
    expect(bare(items)).toEqual([
      { text: 'Add the payment form', checked: true, section: 'Next' },
      { text: 'Test refunds', checked: false, section: 'Next' },
      { text: 'Partial refunds', checked: false, section: 'Next' },
    ]);
    expect(diagnostics).toEqual([]);
  });

  test.each([
    ['**Key:** v', [['Key', 'v']]],
    ['- **Key**: v', [['Key', 'v']]],
    ['状态：完成', [['状态', '完成']]],
    ['| Field | Value |\n|---|---|\n| **Key** | v |', [['Key', 'v']]],
    ['**Files:**\n- a\n- b', [['Files', '- a\n- b']]],
    [
      '- Owner:\n- Due: Monday',
      [
        ['Owner', ''],
        ['Due', 'Monday'],
      ],
    ],
    ['This is what we found there: nothing\n  - Key: v', [['Key', 'v']]],
    ['See https://example.com at 10:30', []],
    ['**Steps:**\n- [ ] Note: a', []],
    ['Run:\n```\nKey: v\n```', []],
    ['<!--\nKey: v\n-->', []],
  ])('the fields of %j', (text, expected) => {
    expect(NotesFile.parse(text).fields.map(({ name, value }) => [name, value])).toEqual(expected);
  });

  test.each([
    [
      '1. [X] a\n2. [~] b',
      [
        ['a', true],
        ['b', false],
      ],
    ],
    ['> * [ ] a', [['a', false]]],
    ['- [ ] a long\n  line\n  Owner: me', [['a long line', false]]],
    ['- [ ]\n- [x](link)\n\n<!--\n- [ ] a\n-->', []],
  ])('the items of %j', (text, expected) => {
    expect(NotesFile.parse(text).items.map(({ text, checked }) => [text, checked])).toEqual(expected);
  });

  test.each(['```', '<!--'])('an unclosed %s is reported, and nothing is written into it', (opening) => {
    const text = `# A\n\n${opening}\n\n## B\n`;
    expect(NotesFile.lint(text).map(({ code, position }) => [code, position.start.line])).toEqual([
      ['unclosed-block', 3],
    ]);
    expect(outcome(NotesFile.setSection(text, 'B', 'x', context))).toEqual(['unwritable-value']);
  });

  test('a banner is a heading, and keeps its lines', () => {
    const text = '=====\nSTATE\n=====\n\nFine.\n';
    expect(NotesFile.section(text, 'State')).toBe('Fine.');
    expect(edited(text, ({ sections }) => Object.assign(sections[0], { title: 'NOW' }))).toBe(
      text.replace('STATE', 'NOW'),
    );
  });

  test('queries', () => {
    const text = '## 🚀 Next\n\nA\n\n### Web\n\nOwner: x\n\n## Later\n\n### Web\n\nOwner: y\n';
    expect(NotesFile.section(text, 'next')).toBe('A\n\n### Web\n\nOwner: x');
    expect(NotesFile.section(text, ['Later', 'Web'])).toBe('Owner: y');
    expect(NotesFile.field(handover, 'Project')).toBe('shop');
    expect(NotesFile.section(text, 'Never')).toBe(null);
    expect(
      [undefined, ['Later', 'Web'], 'Never'].map((section) => NotesFile.field(text, 'owner', { section })),
    ).toEqual(['x', 'y', null]);
  });

  test('the length is limited only where it is configured', () => {
    const [fits, long] = [80, 81].map((lines) => 'x\n'.repeat(lines));
    const Root = NotesFile.configure({ maxLines: 80 });
    expect([NotesFile.lint(long), Root.lint(fits)]).toEqual([[], []]);
    expect(Root.lint(long)).toMatchObject([{ code: 'card-too-long', severity: 'warning' }]);
  });
});

describe('operations', () => {
  test.each([
    ['## A\n\nold\n\n### B\n\nb\n', 'a', 'new', '## A\n\nnew\n'],
    ['## A\n\nold\n\n---\n\n## B\n', 'A', '', '## A\n\n---\n\n## B\n'],
    ['# T\nt\n## A\na\n', 'B', 'b', '# T\nt\n## A\na\n\n## B\nb\n'],
    ['## A\n\n## B\n', ['A', 'C'], 'c', '## A\n\n### C\n\nc\n\n## B\n'],
    ['## A\n', 'A', '| a |\n|---|\n\n<!-- b -->', '## A\n\n| a |\n|---|\n\n<!-- b -->\n'],
    ['## A\n', 'A', '# x\n```', '## A\n\n\\# x\n\\```\n'],
    ['## A\n', '', 'top', 'top\n\n## A\n'],
    ['top\n\n## A\n', '', '', '## A\n'],
    ['', 'A', 'a', '## A\n\na\n'],
    ['## A\n## A\n', 'A', 'a', ['ambiguous-section']],
    ['## A\n\n<<<<<<< a\n- x\n=======\n- y\n>>>>>>> b\n', 'A', 'a', ['conflict-markers']],
  ])('setSection in %j: %j', (text, title, body, expected) => {
    expect(outcome(NotesFile.setSection(text, title, body, context))).toEqual(expected);
  });

  test('setSection edits only the lines that differ', () => {
    const { edits } = NotesFile.setSection('## A\n\na\nb\nc\n', 'A', 'a\nB\nc', context);
    expect(edits).toEqual([{ start: 8, end: 9, text: 'B' }]);
  });

  test.each([
    ['- **Last run**: 1\n', 'last_run', '2', undefined, '- **Last run**: 2\n'],
    ['# T\n\n## A\n\n- **B**: 1\n', 'C', '2', undefined, '# T\n\n## A\n\n- **B**: 1\n- **C**: 2\n'],
    [
      '# T\n\n## A\n',
      'The name of the next big step',
      '2',
      undefined,
      '# T\n\n**The name of the next big step:** 2\n\n## A\n',
    ],
    ['## A\nB: 1\n## C\nB: 1\n', 'B', '2', 'C', '## A\nB: 1\n## C\nB: 2\n'],
    ['A: 1\nB: 2\n', 'A', null, undefined, 'B: 2\n'],
    ['## A\nB: 1\n## C\nB: 1\n', 'B', '2', undefined, ['ambiguous-field']],
    ['---\nstatus: a\n---\n', 'Status', 'b', undefined, '---\nstatus: b\n---\n'],
    ['- A: 1\n\n  more\n', 'B', '2', undefined, '- A: 1\n\n  more\n- B: 2\n'],
    ['top\n\n## A\nB: 1\n', 'C', '2', '', 'top\n\nC: 2\n\n## A\nB: 1\n'],
    ['A: 1\n', 'B', null, undefined, ['unknown-field']],
    ['A: 1\n', 'B', '2', 'C', ['unknown-section']],
    ['A: 1\n', 'B\n# C', '2', undefined, ['invalid-value']],
  ])('setField in %j: %j', (text, name, value, section, expected) => {
    expect(outcome(NotesFile.setField(text, name, value, { ...context, section }))).toEqual(expected);
  });

  test.each([
    ['* [x] a\n  * [ ] b\n    more\n\nEnd\n', undefined, '* [x] a\n  * [ ] b\n    more\n* [ ] new\n\nEnd\n'],
    ['9. [ ] a\n', undefined, '9. [ ] a\n10. [ ] new\n'],
    ['- [ ] a\n\n- [ ] b\n', undefined, '- [ ] a\n\n- [ ] b\n\n- [ ] new\n'],
    ['## A\n\n## B\n\n+ [ ] b\n', 'A', '## A\n\n+ [ ] new\n\n## B\n\n+ [ ] b\n'],
    ['# T\n', 'A', '# T\n\n## A\n\n- [ ] new\n'],
    ['# A\n\n## C\n\n- [ ] a\n\n# B\n\n## C\n', ['B', 'C'], '# A\n\n## C\n\n- [ ] a\n\n# B\n\n## C\n\n- [ ] new\n'],
  ])('addItem to %j', (text, section, expected) => {
    expect(outcome(NotesFile.addItem(text, { text: 'new', section }, context))).toEqual(expected);
  });

  test('checkItem', () => {
    const text = '- [X] a\n- [ ] **b**\n- [ ] c\n- [ ] c\n';
    const check = (item) => outcome(NotesFile.checkItem(text, item, context));
    expect(check('B')).toBe(text.replace('[ ] **b', '[X] **b'));
    expect(check(3)).toBe('- [X] a\n- [ ] **b**\n- [ ] c\n- [X] c\n');
    expect(['a', 'c', 'd', 4].flatMap(check)).toEqual([
      'already-checked',
      'ambiguous-item',
      'unknown-item',
      'unknown-item',
    ]);
    expect(outcome(NotesFile.uncheckItem(text, 'a', context))).toBe(text.replace('X', ' '));
    expect(outcome(NotesFile.checkItem(text, 1, { ...context, expect: { text: 'c' } }))).toEqual(['stale-view']);
  });
});

describe('a field changes alone', () => {
  const pairs = (text) => NotesFile.parse(text).fields.map(({ name, value }) => `${name}=${value}`);
  const set = (text, name, value) => outcome(NotesFile.setField(text, name, value, context));
  const LONG = 'we moved the checkout to the new provider and then found that the';

  test.each([
    '**A:** 1 | **B:** 2 | **C:** 3',
    'A: 1 | B: 2 | C: 3',
    '- **A**: 1 · **B**: 2 · **C**: 3',
    '> **A:** 1, **B:** 2, **C:** 3',
    '**A: 1** | **B: 2** | **C: 3**',
    '_A: 1 • B: 2 • C: 3_',
    'A：1｜B：2｜C：3',
  ])('on the shared line %j', (line) => {
    const text = `Top.\n\n${line}\n\nEnd.\n`;
    expect(pairs(text)).toEqual(['A=1', 'B=2', 'C=3']);
    for (const [index, name] of [...'ABC'].entries()) {
      expect(set(text, name, 'x')).toBe(text.replace(String(index + 1), 'x'));
      expect(pairs(set(text, name, null))).toEqual(pairs(text).toSpliced(index, 1));
    }
    expect(edited(text, ({ fields }) => Object.assign(fields[1], { name: 'Z' }))).toBe(text.replace('B', 'Z'));
    expect(edited(text, ({ fields }) => fields.splice(0))).toBe('Top.\n\n\nEnd.\n');
  });

  test.each([
    ['Run: `a | grep: b`', ['Run=`a | grep: b`']],
    ['Tests: 5 (unit: 3 | e2e: 2)', ['Tests=5 (unit: 3 | e2e: 2)']],
    ['Docs: wiki | https://example.com | at 10:30', ['Docs=wiki | https://example.com | at 10:30']],
    ['Branch: main, Last commit: abc; see: below', ['Branch=main', 'Last commit=abc; see: below']],
    ['**A:** | **B:** 2', ['A=', 'B=2']],
    [`Why: ${LONG}\nrefunds fail\nnpm test shows it`, [`Why=${LONG}\nrefunds fail`]],
    ['- Database: Postgres\n  - Port: 5432', ['Database=Postgres', 'Port=5432']],
  ])('the values of %j', (text, expected) => {
    expect(pairs(text)).toEqual(expected);
  });

  test.each([
    ['- **A:** 1 | **B:** 2\n', 'A', null, '- **B:** 2\n'],
    ['- **A:** 1 | **B:** 2\n', 'B', null, '- **A:** 1\n'],
    ['**A:** | **B:** 2\n', 'A', '1', '**A:** 1 | **B:** 2\n'],
    ['A: 1 | B: 2\n', 'C', '3', 'A: 1 | B: 2\nC: 3\n'],
    ['A: 1\n', 'A', 'x | B: 2', 'A: x | B\\: 2\n'],
    ['A: 1\nnpm test must pass.\n', 'A', '2', 'A: 2\nnpm test must pass.\n'],
    ['A: 1\nnpm test must pass.\n', 'A', LONG, `A: ${LONG}  \nnpm test must pass.\n`],
    ['A: 1 <!-- 1 or 2 -->\n', 'A', '2', 'A: 2 <!-- 1 or 2 -->\n'],
    ['A: 1<br>\nB: 2\n', 'A', '2', 'A: 2<br>\nB: 2\n'],
    ['**A: 1** — ask first\n', 'A', '2', '**A: 2** — ask first\n'],
    ['**A: 1** — ask first\n', 'A', null, 'ask first\n'],
    ['- A: 1\n  - why\n  - B: 2\n', 'A', '3', '- A: 3\n  - why\n  - B: 2\n'],
    ['- A: 1\n  - B: 2\n  - why\n', 'C', '3', '- A: 1\n  - B: 2\n  - why\n- C: 3\n'],
    ['- A: 1\n  - why\n', 'A', null, ['unwritable-value']],
    ['**Files:**\n- a\n- b\n', 'Files', '- a\n- c', '**Files:**\n- a\n- c\n'],
    ['- Files:\n  - a\n', 'Files', '- a\n  - c', '- Files:\n  - a\n  - c\n'],
  ])('in %j, %j set to %j', (text, name, value, expected) => {
    expect(set(text, name, value)).toEqual(expected);
  });

  test('any value reads back from a shared line', () => {
    const piece = fc.constantFrom(
      ' | ',
      ' · ',
      ' ',
      ', ',
      '**',
      '_',
      'Key',
      ':',
      ': ',
      '\\',
      '\n',
      '<!--',
      '-->',
      '<br>',
    );
    const values = fc.array(piece, { maxLength: 8 }).map((pieces) => `x${pieces.join('')}x`);
    holds(500, values, fc.constantFrom('A', 'B'), (value, name) => {
      const expected = name === 'A' ? [`A=${value}`, 'B=2'] : ['A=1', `B=${value}`];
      expect(pairs(set('**A:** 1 | **B:** 2\n', name, value))).toEqual(expected);
    });
  });

  test('so does a field of your own format', () => {
    const Own = defineFormat({
      kind: 'own',
      records: {},
      fields: { schema: z.object({ branch: z.string().nullable() }) },
    });
    const text = '# T\n\nOwner: Bob | Branch: main | PR: 12\n';
    expect(Own.serialize({ ...Own.parse(text), branch: 'dev' })).toBe(text.replace('main', 'dev'));
  });
});

describe('one edit is one change', () => {
  test.each([
    ['[ ] Test', '[x] Test', ['set items Test refunds checked']],
    ['** Builder', '** Lead', ['set fields Owner value']],
    ['## Next', '## Later', ['set sections Next title']],
    ['shop ', 'site ', ['set file frontMatter']],
    ['- [x] Add the payment form\n', '', ['remove items Add the payment form']],
    [
      '- [x] Add the payment form\n',
      'Soon.\n',
      ['set sections Next text', 'remove items Add the payment form implied'],
    ],
  ])('%j to %j', (from, to, expected) => {
    expect(summary(NotesFile.checkEdit(handover, handover.replace(from, to)))).toEqual(expected);
  });
});

describe('drafts', () => {
  test('several parts at once', () => {
    const text = edited(handover, (draft) => {
      draft.frontMatter.tags.push('eu');
      draft.fields[1].value = 'Lead';
      draft.sections[1].text = draft.sections[1].text.replace('test cards', 'real cards');
      draft.sections[2].title = 'Later';
      draft.items[2].checked = true;
      draft.sections.pop();
    });
    const expected = handover
      .replace('payments]', 'payments, eu]')
      .replace('Builder', 'Lead')
      .replace('test cards', 'real cards')
      .replace('Next', 'Later')
      .replace('[ ] Partial', '[x] Partial');
    expect(text).toBe(expected.slice(0, expected.indexOf('\n### Risks')));
  });

  test('sections move with their own lines, and items go to the section that they name', () => {
    const text = '## A\n\n- [ ] a\n\n## B\n\n- [ ] b\n';
    expect(edited(text, ({ sections }) => sections.reverse())).toBe('## B\n\n- [ ] b\n\n## A\n\n- [ ] a\n');
    expect(edited(text, ({ items }) => items.push({ text: 'c', checked: true, section: 'A' }))).toBe(
      text.replace('a\n', 'a\n- [x] c\n'),
    );
  });

  test('a text and something inside it cannot both change', () => {
    const both = (draft) => {
      draft.sections[2].text += '\n\nSoon.';
      draft.items[1].checked = true;
    };
    expect(edited(handover, both)).toEqual(['overlapping-changes']);
  });

  test('create', () => {
    const text = NotesFile.create({
      title: 'To do',
      frontMatter: { owner: 'seo' },
      sections: [{ title: 'Now', text: 'This week.' }, { title: 'Later' }],
      fields: [
        { name: 'Phase', value: '2' },
        { name: 'Goal', value: 'Ship' },
      ],
      items: [
        { text: 'a', checked: true, section: 'Now' },
        { text: 'b', section: 'Now' },
      ],
    });
    expect(text).toBe(
      '---\nowner: seo\n---\n\n# To do\n\nPhase: 2\nGoal: Ship\n\n## Now\n\nThis week.\n\n- [x] a\n- [ ] b\n\n## Later\n',
    );
  });

  test('any edit of one list reads back as the draft, and is not refused', () => {
    const source = 'top\n\n# T\n\nA: 1\nB: 2\n\n## C\n- [ ] a\n- [x] b\n## D\n\n## E\n\ntext\n\n- [ ] c\n- [ ] d\n';
    const fresh = {
      sections: () => ({ title: 'N', depth: 2, text: 'n' }),
      fields: () => ({ name: 'N', value: 'n' }),
      items: () => ({ text: 'n', checked: false }),
    };
    const step = fc.tuple(fc.constantFrom('add', 'remove', 'move', 'set'), fc.nat(5), fc.nat(5));
    const own = (records) => records.map(({ position, section, ...values }) => values);
    const property = fc.property(
      fc.constantFrom(...Object.keys(fresh)),
      fc.array(step, { maxLength: 4 }),
      fc.boolean(),
      (name, steps, isEnded) => {
        const draft = NotesFile.parse(isEnded ? source : source.trimEnd());
        const list = draft[name];
        // The text above the first heading can stand nowhere else.
        const top = name === 'sections' ? list.splice(0, 1) : [];
        for (const [type, from, to] of steps) {
          if (type === 'add') list.splice(to, 0, fresh[name]());
          else if (type === 'set') Object.assign(list[from] ?? {}, fresh[name]());
          else if (type === 'remove') list.splice(from, 1);
          else if (name !== 'items') list.splice(to, 0, ...list.splice(from, 1));
        }
        list.unshift(...top);
        expect(own(NotesFile.parse(NotesFile.serialize(draft))[name])).toEqual(own(list));
      },
    );
    fc.assert(property, { seed: 3, numRuns: Number(process.env.CONTRACT_RUNS ?? 300) });
  });
});
