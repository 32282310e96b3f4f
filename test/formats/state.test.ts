import { StateFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, codes, run, SHAPES, sample, values } from './workspace-samples.ts';

const text = sample('state');
const ADDED = {
  table: '| ads | Bidding | — | 2026-03-05 |\n',
  headings: '\n## ads\n\n- Now: Bidding\n- Blocked by: —\n- Updated: 2026-03-05\n',
  bullets: '- **ads**: Bidding (2026-03-05)\n',
};

describe.each(SHAPES)('as %s', (shape) => {
  const source = sample('state', shape);

  test('reads', () => {
    expect(values(StateFile.parse(source).agents)).toEqual([
      { agent: 'seo', now: 'Auditing titles', updated: '2026-03-02' },
      { agent: 'blog', now: 'Drafting the launch post', blockedBy: 'the price list', updated: '2026-03-03' },
    ]);
    expect(StateFile.lint(source, by('seo'))).toEqual([]);
  });

  test("writes the actor's line, or adds it", () => {
    expect(run(StateFile, 'setState', source, { now: 'Resting' }, by('SEO'))).toBe(
      source.replace('Auditing titles', 'Resting').replace('03-02', '03-05'),
    );
    expect(run(StateFile, 'setState', source, { now: 'Bidding' }, by('ads'))).toBe(source + ADDED[shape]);
  });

  test('sets and clears what blocks', () => {
    const blocked = run(StateFile, 'setState', source, { now: 'Waiting', blockedBy: 'keys' }, by('seo'));
    const cleared = run(StateFile, 'setState', blocked, { now: 'Posting' }, by('blog'));
    expect(StateFile.parse(cleared).agents.map(({ blockedBy }) => blockedBy)).toEqual(['keys', null]);
  });

  test("catches an agent rewriting another's line", () => {
    const rewritten = source.replace('Auditing', 'Ignoring');
    expect(codes(StateFile.checkEdit(source, rewritten, by('blog')))).toEqual(['not-owner']);
    expect(codes(StateFile.setState(source, { now: 'Idle' }, by('blog', { for: 'seo' })))).toEqual(['not-owner']);
    expect(codes(StateFile.checkEdit(source, rewritten, by('Operator')))).toEqual([]);
    expect(
      run(StateFile, 'setState', source, { now: 'Paused' }, by('blog', { for: 'seo', onBehalfOf: 'Operator' })),
    ).toContain('Paused — blog (on behalf of Operator)');
  });
});

test('a doubled line is refused until one goes, which anyone may do', () => {
  const doubled = `${text}| SEO | Old work | | 2026-03-01 |\n`;
  expect(codes(StateFile.lint(doubled, by('seo')))).toEqual(['duplicate-agent']);
  expect(codes(StateFile.setState(doubled, { now: 'x' }, by('seo')))).toEqual(['duplicate-agent']);
  expect(codes(StateFile.checkEdit(doubled, text, by('blog')))).toEqual([]);
});

test('each agent of the roster needs a line, and anyone may add an empty one', () => {
  const rostered = StateFile.configure({ agents: ['seo', 'blog', 'ads'] });
  expect(codes(rostered.lint(text, by('seo')))).toEqual(['missing-agent']);
  expect(codes(rostered.setState(text, { now: 'x' }, by('seo')))).toEqual([]);
  expect(codes(rostered.checkEdit(text, `${text}| ads | | | |\n`, by('seo')))).toEqual([]);
  expect(codes(rostered.checkEdit(text, text.replace(/.*Auditing.*\n/, '')))).toEqual(['missing-agent', 'row-removed']);
});

test('a line goes stale after seven whole days', () => {
  const lint = (day) => codes(StateFile.lint(text, { now: `2026-03-${day}T12:00:00Z`, timeZone: 'UTC' }));
  expect([lint('09'), lint('10')]).toEqual([[], ['stale-state']]);
});

test('a time beside the date is kept up', () => {
  const timed = '## seo [Search]\n**Status:** busy\n**Working on:** titles\n**Updated:** 2026-03-02 08:00 UTC\n';
  expect(run(StateFile, 'setState', timed, { now: 'links' }, by('seo'))).toBe(
    timed.replace('titles', 'links').replace('02 08', '05 10'),
  );
});

test.each([
  '# State\n\n- Phase: 2\n- Branch: main\n',
  '# State\n\n## Deployment\nStatus: green\n',
  '# State\n\n- Database: Postgres\n- Hosting: Fly\n',
  '# State\n\nAll is well.\n',
])("a project's state is in no known shape: %j", (source) => {
  expect(codes(StateFile.parse(source))).toEqual(['no-agents']);
  expect(codes(StateFile.setState(source, { now: 'x' }, by('seo')))).toEqual(['no-agents']);
});

test('an item may have its date after the name, and what blocks it in its last sentence', () => {
  const source =
    '- **seo** (2026-03-02): Writing. Blocked by: blog\n- **blog** (2026-03-01): Idle. Blocked by: nothing\n';
  expect(values(StateFile.parse(source).agents)).toEqual([
    { agent: 'seo', now: 'Writing', blockedBy: 'blog', updated: '2026-03-02' },
    { agent: 'blog', now: 'Idle', updated: '2026-03-01' },
  ]);
  expect(run(StateFile, 'setState', source, { now: 'Editing', blockedBy: 'ads' }, by('seo'))).toBe(
    source.replace('(2026-03-02): Writing. Blocked by: blog', '(2026-03-05): Editing. Blocked by: ads'),
  );
});
