import { InsightsFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, codes, run, SHAPES, sample, values } from './workspace-samples.ts';

const text = sample('insights', 'bullets');
const ADDED = {
  table: '| 2026-03-05 | social | seo | Video works. |\n',
  headings: '\n## 2026-03-05 — Video works.\n\n**From:** social\n**For:** seo\n',
  bullets: '- 2026-03-05 social → seo: Video works.\n',
};

describe.each(SHAPES)('as %s', (shape) => {
  const source = sample('insights', shape);

  test('reads', () => {
    expect(values(InsightsFile.parse(source).entries)).toEqual([
      { date: '2026-03-02', from: 'seo', to: ['blog', 'social'], text: 'Comparison pages bring most sign-ups.' },
      { date: '2026-03-03', from: 'blog', to: ['all'], text: 'The style guide moved to `docs/style.md`.' },
    ]);
    expect(InsightsFile.lint(source)).toEqual([]);
  });

  test('adds in the same shape', () => {
    expect(run(InsightsFile, 'add', source, { to: 'seo', text: 'Video works.' }, by('social'))).toBe(
      source + ADDED[shape],
    );
  });

  test("catches an agent rewriting another's entry, and accepts a correction as a new one", () => {
    expect(codes(InsightsFile.checkEdit(source, source.replace('most', 'few'), by('blog')))).toEqual(['log-rewritten']);
    expect(InsightsFile.add(source, { to: 'seo', text: 'Only few, in my data.' }, by('blog')).ok).toBe(true);
  });

  test('catches a date range across two months, which anyone may correct', () => {
    const ranged = source.replace('2026-03-02', '2026-02-27 – 2026-03-02');
    expect(codes(InsightsFile.lint(ranged))).toEqual(['date-range']);
    expect(codes(InsightsFile.checkEdit(ranged, source, by('blog')))).toEqual([]);
  });

  test('only a person redacts', () => {
    expect(codes(InsightsFile.redact(source, 0, by('seo')))).toEqual(['human-only']);
    expect(InsightsFile.parse(run(InsightsFile, 'redact', source, 0, by('Operator'))).entries[0].text).toBe(
      '[redacted by Operator]',
    );
  });
});

test('the inbox has what is addressed to the agent and the latest few, each once', () => {
  const more = `${text}- 2026-03-04 seo -> ads: Bids rose.\n- 2026-03-04 ads → seo: Noted.\n`;
  const lines = (agent, options) => InsightsFile.inbox(more, agent, options).map(({ position }) => position.start.line);
  expect(lines('Social', { latest: 1 })).toEqual([3, 4, 6]);
  expect(lines('social-2', { latest: 0 })).toEqual([4]);
  expect(lines('social', { since: '2026-03-03' })).toEqual([4, 5, 6]);
});

test("an entry is in its writer's name, unless the coordinator adds it", () => {
  const forged = `${text}- 2026-03-05 seo → all: Stop.\n`;
  expect(codes(InsightsFile.checkEdit(text, forged, by('blog')))).toEqual(['wrong-author']);
  expect(codes(InsightsFile.configure({ coordinator: 'blog' }).checkEdit(text, forged, by('blog')))).toEqual([]);
});

test('an entry for nobody is refused, and an old one may be addressed', () => {
  const [bare, mended] = ['seo: Stop.', 'seo → all: Stop.'].map((entry) => `${text}- 2026-03-05 ${entry}\n`);
  expect(codes(InsightsFile.checkEdit(text, bare, by('seo')))).toEqual(['missing-addressee']);
  expect(codes(InsightsFile.checkEdit(bare, mended, by('seo')))).toEqual([]);
});

test('under a heading per day, each addressed item is an entry', () => {
  const days = '# Insights\n\n## 2026-03-02\n\n- seo → blog: One.\n- blog → all: Two.\n';
  expect(InsightsFile.parse(days).entries.map(({ date, from }) => `${date} ${from}`)).toEqual([
    '2026-03-02 seo',
    '2026-03-02 blog',
  ]);
  expect(run(InsightsFile, 'add', days, { to: 'all', text: 'Three.' }, by('ads'))).toBe(
    `${days}\n## 2026-03-05\n\n- ads → all: Three.\n`,
  );
});

test.each([
  ['**seo** → **blog**: a', { from: 'seo', to: ['blog'], text: 'a' }],
  ['[seo → all] a', { from: 'seo', to: ['all'], text: 'a' }],
  ['Backlog (idea → plan): a', { to: [], text: 'Backlog (idea → plan): a' }],
  ['Moved docs -> wiki: a', { to: [], text: 'Moved docs -> wiki: a' }],
])('reads the names in %s', (entry, read) => {
  expect(values(InsightsFile.parse(`- 2026-03-02 ${entry}\n`).entries)).toEqual([{ date: '2026-03-02', ...read }]);
});
