import { readFileSync } from 'node:fs';
import { RoleCard } from 'blackboard-md';
import { expect, test } from 'vitest';

const card = readFileSync(new URL('../../fixtures/role-card/seo.md', import.meta.url), 'utf8');
const context = { actor: 'seo' };
const outcome = (result) => (result.ok ? result.text : result.diagnostics.map(({ code }) => code));
const codes = (diagnostics) => diagnostics.map(({ code, field }) => (field ? `${code} ${field}` : code));

test('a card is read', () => {
  expect(RoleCard.parse(card)).toMatchObject({
    name: 'seo',
    startPath: 'seo/CLAUDE.md',
    folder: 'seo',
    plan: '- [ ] Compare pricing pages\n- [ ] Fix the sitemap',
    rules: 'Work only in your folder.\n\n### Ask a person before\n\n- Publishing a page',
    handoff: 'The audit is half done.',
  });
  expect(RoleCard.lint(card)).toEqual([]);
});

test.each([
  ['You are the seo agent, start from seo/CLAUDE.md.', 'seo', 'seo/CLAUDE.md'],
  ['---\na: 1\n---\n# T\n<!-- note -->\n\nyou are the Web Shop agent. Start from shop/', 'Web Shop', 'shop/'],
  ['> **You are the seo agent, start from seo/CLAUDE.md.**', 'seo', 'seo/CLAUDE.md'],
  ['You are the `seo_2` agent,\nstart from [seo/role.md](role.md), then read on.', 'seo_2', 'seo/role.md'],
  ['You are the seo agent, start from [your card](seo/role.md).', 'seo', 'seo/role.md'],
  ['You are the **seo agent**, start from **seo/CLAUDE.md**.', 'seo', 'seo/CLAUDE.md'],
  ['Intro.\n\n**Opener:** “You are the seo agent, start from C:\\work\\seo.”', 'seo', 'C:\\work\\seo'],
  ['Opener: `You are the seo agent, start from seo/CLAUDE.md`', 'seo', 'seo/CLAUDE.md'],
  ['Opener:\n\n> You are the seo agent, start from `my docs/a.md`', 'seo', 'my docs/a.md'],
  ['You are the seo agent, start from ./', 'seo', './'],
  ['You are the seo agent.', 'seo', null],
  ['You are the <name> agent, start from <path>.', null, null],
  ['You are the Coder. Spawn the writer agent.', null, null],
  ['Never think that you are the blog agent, start from blog/.', null, null],
  ['Hello.\n\nYou are the seo agent, start from seo/.', null, null],
  ['```\nYou are the seo agent, start from seo/.\n```', null, null],
])('the first sentence of %j', (text, name, startPath) => {
  expect(RoleCard.parse(text)).toMatchObject({ name, startPath });
});

test('a card that does not name its agent is caught and repaired', () => {
  const unnamed = card.replace(/Say this.*/, 'You write for search engines.');
  expect(codes(RoleCard.lint(unnamed))).toEqual(['unnamed-card']);
  for (const before of [card, null]) expect(outcome(RoleCard.checkEdit(before, unnamed))).toEqual(['unnamed-card']);
  expect(RoleCard.setHandoff(unnamed, 'Still works.', context).ok).toBe(true);
  const repaired = outcome(RoleCard.setName(unnamed, { name: 'seo', startPath: 'seo/CLAUDE.md' }, context));
  expect(repaired).toBe(unnamed.replace('You write', 'You are the seo agent, start from seo/CLAUDE.md.\n\nYou write'));
  expect(RoleCard.lint(repaired)).toEqual([]);
});

test('the warnings', () => {
  expect(codes(RoleCard.lint('You are the seo agent.\n\n## Plan\n'))).toEqual([
    'missing-start-path',
    'missing-section rules',
    'missing-section handoff',
  ]);
  const long = card + 'x\n'.repeat(100);
  expect(codes(RoleCard.lint(long))).toEqual(['card-too-long']);
  expect(RoleCard.configure({ maxLines: 200 }).lint(long)).toEqual([]);
  expect(codes(RoleCard.lint(''))).toContain('unnamed-card');
  expect(RoleCard.checkEdit(card, null).ok).toBe(true);
});

test('a new card is clean', () => {
  const text = RoleCard.create({ name: 'seo', startPath: 'seo/CLAUDE.md', folder: 'seo/', rules: '- Stay in seo/.' });
  expect(text).toBe(
    '# seo agent\n\nYou are the seo agent, start from seo/CLAUDE.md.\n\nFolder: seo/\n\n## Plan\n\n## Rules\n\n- Stay in seo/.\n\n## Handoff\n',
  );
  expect(RoleCard.lint(text)).toEqual([]);
  expect(() => RoleCard.create({})).toThrow(/name/);
});

test.each(['a_b_', '*x*', 'Dr. Who', 'agent', 'review agent', '写手', 'impl-A.tester', '[x]'])(
  'the name %j reads back',
  (name) => {
    const values = { name, startPath: `${name}/CLAUDE.md`, folder: name };
    expect(RoleCard.parse(RoleCard.create(values))).toMatchObject(values);
  },
);

test('setHandoff and setPlan replace their section, or add it', () => {
  const result = RoleCard.setHandoff(card, 'Done.', context);
  expect(result.text).toBe(card.replace('The audit is half done.', 'Done.'));
  expect(result.changes).toMatchObject([{ collection: 'sections', record: 'Handoff', field: 'text', to: 'Done.' }]);
  const short = 'You are the seo agent, start from seo/.\n';
  expect(outcome(RoleCard.setPlan(short, '- [ ] a', context))).toBe(`${short}\n## Plan\n\n- [ ] a\n`);
  expect(outcome(RoleCard.setHandoff(`${short}## Handoff\n### Monday\nold\n## End\n`, 'new', context))).toBe(
    `${short}## Handoff\nnew\n## End\n`,
  );
  expect(outcome(RoleCard.setHandoff(`${card}\n## Handoff\n`, 'new', context))).toEqual(['ambiguous-section']);
});

test('a plan takes subsections, and none of them becomes another part of the card', () => {
  const { plan } = RoleCard.parse(card);
  const withPlan = (text) => card.replace(plan, text);
  for (const write of [
    (text, body) => RoleCard.setPlan(text, body, context),
    (text, body) => RoleCard.setSection(text, 'Plan', body, context),
  ]) {
    const weeks = '### Week 2\n\n- b\n\n### Handoff\n\nDirectory: web/';
    const { text } = write(card, weeks);
    expect(text).toBe(withPlan(weeks));
    expect(RoleCard.parse(text)).toMatchObject({ plan: weeks, handoff: 'The audit is half done.', folder: 'seo' });
    expect(write(text, weeks).edits).toEqual([]);
    expect(outcome(write(card, '### Week 2\n\n## Week 3'))).toBe(withPlan('### Week 2\n\n\\## Week 3'));
    const top = 'You are the seo agent.\n\n## Plan\n';
    expect(outcome(write(top, '### Week 2\n\n### Rules'))).toBe(`${top}\n### Week 2\n\n\\### Rules\n`);
    expect(RoleCard.parse(write(`${top}\n## Constraints\n\nr\n`, '### Rules\n\nx').text).rules).toBe('r');
  }
});

test('a footer outlasts the handoff', () => {
  const text = `${card}\n---\nSee also ../CLAUDE.md\n`;
  expect(outcome(RoleCard.setHandoff(text, 'Done.', context))).toBe(text.replace('The audit is half done.', 'Done.'));
});

test.each([
  ['You are the blog agent. Write.', 'You are the seo agent, start from seo/a.md. Write.'],
  ['You are the blog agent for posts.', 'You are the seo agent (start from seo/a.md) for posts.'],
  ['You are the blog agent, who writes.', 'You are the seo agent (start from seo/a.md), who writes.'],
  ['You are the **blog agent**\nfor posts.', 'You are the **seo agent** (start from seo/a.md)\nfor posts.'],
  ['You are the blog agent (start from `b`).', 'You are the seo agent (start from `seo/a.md`).'],
])('setName keeps the sentence %j whole', (text, expected) => {
  expect(outcome(RoleCard.setName(text, { name: 'seo', startPath: 'seo/a.md' }, context))).toBe(expected);
});

test('a start path leaves with its brackets', () => {
  const draft = RoleCard.parse('You are the seo agent (start from seo/a.md) for posts.');
  expect(RoleCard.serialize({ ...draft, startPath: null })).toBe('You are the seo agent for posts.');
});

test('other headings can be configured', () => {
  const Card = RoleCard.configure({ columns: { handoff: ['Next session'] } });
  expect(Card.parse('## Next session\n\nGo on.').handoff).toBe('Go on.');
});

test('a draft changes each value in its place', () => {
  const result = RoleCard.update(card, (draft) => {
    Object.assign(draft, { name: 'blog', startPath: 'blog/CLAUDE.md', rules: `${draft.rules}\n- Paying` });
    draft.items[0].checked = true;
  });
  expect(outcome(result)).toBe(
    card.replaceAll('seo', 'blog').replace('a page', 'a page\n- Paying').replace('[ ]', '[x]'),
  );
});
