import { openWorkspace, scaffold } from 'blackboard-md/workspace';
import { describe, expect, it } from 'vitest';
import { as, codes, fixture, LAYOUTS } from './helpers.ts';

const open = (layout, options) => openWorkspace(fixture(layout), options);
/** An edit that changes nothing, so that only the path is judged. */
const touch = (workspace, path, actor) => workspace.checkEdit(path, workspace.text(path) ?? 'x', as(actor));

describe('who may write', () => {
  it.each([
    ['ops', 'seo', 'seo/new/notes.txt', []],
    ['ops', 'SEO', 'seo/CLAUDE.md', []],
    ['ops', 'seo', 'src/index.ts', []],
    ['ops', 'seo', 'seo-2/CLAUDE.md', ['outside-folder']],
    ['ops', 'seo-2', 'seo/keywords.md', ['outside-folder']],
    ['ops', 'lead', 'seo/keywords.md', ['outside-folder']],
    ['ops', 'stranger', 'seo/keywords.md', ['outside-folder']],
    ['ops', 'Operator', 'seo/keywords.md', []],
    ['ops', null, 'seo/keywords.md', []],
    ['ops', 'lead', 'CLAUDE.md', ['human-only']],
    ['ops', null, 'CLAUDE.md', ['human-only']],
    ['team', 'lead', 'src/cart.ts', ['outside-folder']],
    ['team', 'lead', 'docs/plan.md', []],
    ['team', 'lead', 'MIGRATION-MAP.md', []],
    ['team', 'lead', 'TECHNICAL.md', ['outside-folder']],
    ['team', 'builder-3', 'TECHNICAL.md', []],
    ['team', 'builder', 'src/cart.ts', []],
    ['team', 'builder', 'MIGRATION-MAP.md', ['outside-folder']],
    ['team', 'builder', 'VALIDATION.md', ['outside-folder']],
    ['team', 'validator', 'VALIDATION.md', []],
    ['team', 'validator', 'DECISIONS.md', ['outside-folder']],
    ['team', 'validator', 'HANDOVER.md', []],
    ['folders', 'coordinator', 'tester/todo.md', []],
    ['folders', 'tester', 'tester/todo.md', ['outside-folder']],
    ['folders', 'coordinator', 'tester/state.md', ['outside-folder']],
    ['folders', 'tester', 'tester/role.md', ['human-only']],
    ['folders', 'tester', 'src/role.md', ['outside-folder']],
    ['folders', 'optimizer', '.claude/skills/test/SKILL.md', []],
    ['folders', 'seo-optimizer', '.claude/skills/test/SKILL.md', ['outside-folder']],
    ['folders', 'optimizer', '.claude/settings.json', ['human-only']],
  ])('in %s, %s writing %s gives %j', (layout, actor, path, expected) => {
    expect(codes(touch(open(layout), path, actor))).toEqual(expected);
  });

  it.each([
    'seo/../blog/a.md',
    'blog\\a.md',
    'BLOG/a.md',
    './blog//a.md',
    'blog./a.md',
    'seo\\..\\Blog\\style.md',
    'blog',
  ])('sees through %s', (path) =>
    expect(codes(open('ops').checkEdit(path, null, as('seo')))).toEqual(['outside-folder']),
  );

  it.each(['../ops/blog/a.md', '/blog/a.md', 'C:\\blog\\a.md'])('does not guess at %s', (path) => {
    expect(codes(open('ops').checkEdit(path, '', as('seo')))).toEqual(['outside-workspace']);
  });

  it.each([
    [
      'ops',
      'seo',
      'blog/style.md',
      'seo may not write blog/style.md: only blog or a person may. Leave an insight for blog in ops/INSIGHTS.md instead.',
    ],
    [
      'team',
      'lead',
      'a.ts',
      'lead may not write a.ts: only the other agents or a person may. Give the work to a builder in MIGRATION-MAP.md instead.',
    ],
    [
      'folders',
      'docs',
      'docs/todo.md',
      'docs may not write docs/todo.md: only the coordinator or a person may. Say what you need in docs/state.md, which the coordinator reads.',
    ],
  ])('names the right move in %s', (layout, actor, path, message) => {
    expect(touch(open(layout), path, actor).diagnostics).toMatchObject([{ path, message }]);
  });

  it.each(LAYOUTS)('keeps the settings of %s for a person', (layout) => {
    const workspace = open(layout);
    for (const path of [
      'blackboard.json',
      'a/Blackboard.json',
      '.claude/settings.local.json',
      '.codex/config.toml',
      '.gemini/settings.json',
    ]) {
      expect([null, 'lead', 'Operator'].map((actor) => codes(workspace.checkEdit(path, '{}', as(actor))))).toEqual([
        ['human-only'],
        ['human-only'],
        [],
      ]);
    }
    expect(codes(workspace.checkEdit('blackboard.json', '{"a":1}', as('Operator')))).toEqual(['invalid-config']);
  });

  it('judges the deletion of a folder by what it holds', () => {
    const workspace = openWorkspace({ ...fixture('ops'), '.claude/settings.json': '{}' });
    expect(codes(workspace.checkEdit('ops', null, as('seo')))).toContain('log-rewritten');
    expect(codes(workspace.checkEdit('.claude', null, as('seo')))).toEqual(['human-only']);
  });

  it('gives source code an owner by globs', () => {
    const workspace = open('status', {
      agents: [{ name: 'Builder', owns: ['src/api', 'app/(shop)/**/*.{ts,css}'] }, 'Codex'],
    });
    const paths = ['src/api/a.ts', 'SRC/API/.env', 'app/(shop)/a/b.css', 'src/api-2/a.ts', 'app/shop/a.ts'];
    expect(paths.map((path) => touch(workspace, path, 'Codex').ok)).toEqual([false, false, false, true, true]);
    expect(paths.every((path) => touch(workspace, path, 'builder').ok)).toBe(true);
  });

  it('applies each format’s rules with the workspace’s coordinator', () => {
    const workspace = open('ops');
    const after = workspace.text('ops/STATE.md').replace('Checking German queries', 'Idle');
    expect(
      ['seo', 'seo-2', 'lead'].map((actor) => codes(workspace.checkEdit('ops/state.md', after, as(actor)))),
    ).toEqual([['not-owner'], [], []]);
  });

  it('does not let a board leave the rules by losing its table', () => {
    expect(codes(open('status').checkEdit('features/search/STATUS.md', '# Notes\n', as('Builder')))).toContain(
      'row-removed',
    );
  });

  it('lets entries leave a log only once the archive has them', () => {
    const workspace = open('folders');
    const [first] = workspace.text('tester/log.md').match(/^- .*\n/m);
    const shorter = workspace.text('tester/log.md').replace(first, '');
    const archived = workspace.with('tester/history.log', workspace.text('tester/history.log') + first);
    expect([workspace, archived].map((one) => codes(one.checkEdit('tester/log.md', shorter, as('tester'))))).toEqual([
      ['log-rewritten'],
      [],
    ]);
  });
});

describe('who may read', () => {
  it.each([
    ['tester', 'tester/history.log', true],
    ['tester', 'design/state.md', false],
    ['tester', 'tester/../Design', false],
    ['tester', 'BOARD.md', false],
    ['tester', 'src/a.ts', true],
    ['coordinator', 'design/state.md', true],
    ['optimizer', 'tester/history.log', true],
    ['optimizer', 'tester/memory.md', false],
    ['Operator', 'tester/memory.md', true],
    [null, 'tester/memory.md', true],
  ])('in folders, %s reading %s is %s', (actor, path, ok) => {
    expect(open('folders').checkRead(path, { actor }).ok).toBe(ok);
  });

  it('is everyone in ops', () => {
    expect(open('ops').checkRead('blog/CLAUDE.md', { actor: 'seo' })).toEqual({ ok: true, diagnostics: [] });
  });
});

describe('ways round ownership', () => {
  const withAgents = (agents) =>
    openWorkspace({ ...fixture('ops'), 'src/api/a.ts': '', 'blackboard.json': JSON.stringify({ agents }) });

  it('survives a typo in blackboard.json, and warns of it', () => {
    const workspace = withAgents([{ name: 'seo', owns: ['src/**'] }, { name: 'blog', foldr: 'x' }, { folder: 'x' }]);
    expect(codes(touch(workspace, 'src/a.ts', 'blog'))).toEqual(['outside-folder', 'invalid-config', 'invalid-config']);
    expect([workspace.ownerOf('blog/a'), touch(workspace, 'blog/a', 'blog').ok]).toEqual(['blog', true]);
  });

  it('puts a folder before a glob, and a narrow glob before a wide one', () => {
    const workspace = withAgents([
      { name: 'seo', owns: ['**/*.css', 'src/**'] },
      { name: 'blog', owns: ['src/api/**'] },
    ]);
    const paths = ['blog/a.css', 'src/api/a.css', 'src/a.ts'];
    expect(paths.map((path) => workspace.ownerOf(path))).toEqual(['blog', 'blog', 'seo']);
    expect(paths.map((path) => touch(workspace, path, 'seo').ok)).toEqual([false, false, true]);
    expect(codes(workspace.checkEdit('src', null, as('seo')))).toEqual(['outside-folder']);
  });

  it('gives no folder to a card that the root file does not name', () => {
    expect(
      open('ops').with('src/CLAUDE.md', 'You are the squat agent, start from src/CLAUDE.md').ownerOf('src/a.ts'),
    ).toBe(null);
  });

  it.each([
    ['ops', 'seo', 'seo/CLAUDE.md'],
    ['folders', 'docs', 'docs/memory.md'],
  ])('in %s, keeps %s from deleting %s', (layout, actor, path) => {
    expect([actor, 'Operator'].map((name) => codes(open(layout).checkEdit(path, null, as(name))))).toEqual([
      ['human-only'],
      [],
    ]);
  });

  it('refuses an old copy of the handover', () => {
    const workspace = open('team');
    const stale = workspace.text('HANDOVER.md').replace('Compared the catalogue again. It matches.', 'No session yet.');
    expect(
      ['builder', 'validator', 'lead'].map((name) => codes(workspace.checkEdit('HANDOVER.md', stale, as(name)))),
    ).toEqual([['not-owner'], [], []]);
  });

  it('lets a kind name its writer', () => {
    const workspace = open('ops', { files: { pricing: { path: 'pricing/**', write: ['seo'] } } });
    expect(['seo', 'blog'].map((name) => touch(workspace, 'pricing/a', name).ok)).toEqual([true, false]);
  });

  it('refuses a search of the folder that holds the other agents', () => {
    const agents = ['a', 'b'].map((name) => ({ name, folder: `agents/${name}` }));
    expect(codes(openWorkspace(scaffold({ layout: 'folders', agents })).checkRead('agents', { actor: 'a' }))).toEqual([
      'outside-folder',
    ]);
  });
});
