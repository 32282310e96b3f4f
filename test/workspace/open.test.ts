import {
  globsToLoad,
  hasGovernedName,
  mayBeGoverned,
  mayBeRoot,
  openWorkspace,
  scaffold,
} from 'blackboard-md/workspace';
import picomatch from 'picomatch';
import { describe, expect, it } from 'vitest';
import { as, codes, errors, fixture, LAYOUTS, places, time, watchedTree } from './helpers.ts';

const names = ({ agents }) => agents.map(({ name }) => name);
const configured = (config, layout = 'ops') => ({
  ...fixture(layout),
  'blackboard.json': JSON.stringify(config, null, 2),
});

describe('detection', () => {
  it.each([
    ['status', null, ['Builder', 'Reviewer', 'Codex']],
    ['ops', 'lead', ['lead', 'seo', 'seo-2', 'blog', 'social', 'email', 'ads', 'support', 'analytics']],
    ['team', 'lead', ['lead', 'builder', 'builder-2', 'validator']],
    [
      'folders',
      'coordinator',
      ['coordinator', 'research', 'design', 'backend', 'frontend', 'tester', 'docs', 'release', 'optimizer'],
    ],
  ])('finds the layout, coordinator and agents of %s', (layout, coordinator, agents) => {
    const workspace = openWorkspace(fixture(layout));
    expect([workspace.layout.name, workspace.coordinator, names(workspace)]).toEqual([layout, coordinator, agents]);
    expect(errors(fixture(layout))).toEqual([]);
  });

  it('takes each STATUS.md with tasks as its own board, and no other', () => {
    const workspace = openWorkspace(new Map(Object.entries(fixture('status'))));
    expect(workspace.paths).toEqual(['features/checkout/STATUS.md', 'features/search/STATUS.md']);
    expect(workspace.checkEdit('docs/STATUS.md', 'Anything', as('Codex'))).toEqual({ ok: true, diagnostics: [] });
  });

  it('finds agents by their cards where the root file names none', () => {
    const files = {
      ...fixture('ops'),
      'CLAUDE.md': '# Ops\n',
      'src/CLAUDE.md': 'Use tabs.\n',
      'blog/CLAUDE.md': '# Blog\n',
    };
    const workspace = openWorkspace(files);
    expect(names(workspace)).toEqual([
      'ads',
      'analytics',
      'blog',
      'email',
      'lead',
      'seo-2',
      'seo',
      'social',
      'support',
    ]);
    expect([workspace.coordinator, workspace.ownerOf('src/a.ts'), workspace.ownerOf('blog/a')]).toEqual([
      'lead',
      null,
      'blog',
    ]);
  });

  it.each([
    '| Area | Directory |\n|-|-|\n| **Growth** (coordinator) | `marketing/growth/` |\n| Help | [help/](help/CLAUDE.md) |',
    '**Coordinator:** `Growth`\n\n## Areas\n\n- **Growth**: `marketing/growth/` for ads\n- Help: help/CLAUDE.md',
  ])('reads a root file as people write it: %s', (root) => {
    const { agents } = openWorkspace({ ...scaffold({ layout: 'ops' }), 'CLAUDE.md': `# Ops\n\n${root}\n` });
    expect(agents).toEqual([
      { name: 'Growth', folder: 'marketing/growth', role: 'coordinator', owns: [] },
      { name: 'Help', folder: 'help', role: null, owns: [] },
    ]);
  });

  it('finds agent folders under agents/, with no root file', () => {
    const { 'CLAUDE.md': _, ...rest } = scaffold({
      layout: 'folders',
      agents: ['coordinator', 'qa'].map((name) => ({ name, folder: `agents/${name}` })),
    });
    const workspace = openWorkspace(rest);
    expect([workspace.coordinator, workspace.agent('QA').folder, workspace.lint(time)]).toEqual([
      'coordinator',
      'agents/qa',
      [],
    ]);
  });

  it('says so when no layout matches, and still guards a new board', () => {
    const workspace = openWorkspace({ 'STATUS.md': '# All is well\n', 'ops/STATE.md': 'Prose.\n', 'CLAUDE.md': '' });
    expect([workspace.layout, codes(workspace.lint())]).toEqual([null, ['unknown-layout']]);
    expect(() => workspace.board()).toThrow(/match no layout/);
    const twice = '| ID | Task | Status |\n|-|-|-|\n| T1 | a | done |\n| T1 | b | done |\n';
    expect(codes(workspace.checkEdit('a/STATUS.md', twice))).toEqual(['duplicate-id']);
  });

  it('takes no two chance names for a layout, and no unreadable board for none', () => {
    expect(openWorkspace({ 'prompts/role.md': 'You are the support agent.', 'prompts/todo.md': '' }).layout).toBe(null);
    expect(places(openWorkspace(watchedTree({ 'STATUS.md': new Error('not UTF-8') }).tree).lint())).toEqual([
      'STATUS.md unreadable-file',
    ]);
  });

  it('says so when two match, and holds an edit to both', () => {
    const files = { ...fixture('team'), ...fixture('ops') };
    const workspace = openWorkspace(files);
    expect(workspace.lint(time).map(({ message }) => message)).toEqual([
      'These files match more than one layout: ops, team. Name the right one as "layout" in blackboard.json.',
    ]);
    expect(['blog/a.md', 'PROGRESS.md'].map((path) => workspace.checkEdit(path, '', as('seo')).ok)).toEqual([
      false,
      false,
    ]);
    expect(openWorkspace(files, { layout: 'ops' }).diagnostics).toEqual([]);
  });

  it.each(LAYOUTS)('reads %s alike with CRLF, a BOM and other spellings of its paths', (layout) => {
    const files = fixture(layout);
    const saved = Object.entries(files).map(([path, text]) => [
      `.\\${path.replaceAll('/', '\\')}`,
      `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    ]);
    const [clean, other] = [files, Object.fromEntries(saved)].map((one) => openWorkspace(one));
    const seen = (one) => [
      one.agents,
      places(one.lint(time)),
      one.board(time).text,
      names(one).map((name) => one.brief(name, time).text),
    ];
    expect(seen(other)).toEqual(seen(clean));
  });
});

describe('blackboard.json', () => {
  it('overrides what is detected, and the second argument overrides it', () => {
    const store = { remote: 'origin', branch: 'board' };
    const files = configured({
      coordinator: 'seo',
      people: ['Owner'],
      agents: ['seo', { name: 'writer', folder: './blog/' }],
      store,
    });
    const workspace = openWorkspace(files);
    expect([workspace.coordinator, workspace.people, workspace.ownerOf('blog/a'), workspace.config.store]).toEqual([
      'seo',
      ['Owner'],
      'writer',
      store,
    ]);
    expect(openWorkspace(files, { coordinator: 'writer' }).coordinator).toBe('writer');
  });

  it('moves files, adds words and sets levels and options', () => {
    const {
      'ops/STATE.md': state,
      'ops/BOARD.md': _,
      ...files
    } = configured({
      paths: { state: 'shared/NOW.md' },
      words: { done: ['shipped'] },
      levels: { overdue: 'error' },
      options: { state: { staleAfterDays: 30 } },
    });
    const requests = files['ops/REQUESTS.md'].replace('in_progress', 'shipped');
    const found = openWorkspace({ ...files, 'shared/NOW.md': state, 'ops/REQUESTS.md': requests }).lint(time);
    expect(found.map(({ code, severity }) => [code, severity])).toEqual([['overdue', 'error']]);
  });

  it.each([
    [{ agents: ['a', { name: 'b', owns: [3] }] }, 'agents.1.owns.0', 7],
    [{ coordinater: 'a' }, 'coordinater', 2],
    [{ layout: 'opps' }, 'layout', 2],
    [{ levels: { overdue: 'loud' } }, 'levels.overdue', 3],
    [{ paths: { stat: 'a.md' } }, 'paths.stat', 3],
    [{ columns: { Owner: ['Lane'] } }, 'columns.Owner', 3],
    [{ paths: { state: '../a.md' } }, 'paths.state', 3],
    [{ options: { state: { staleAfterDays: -1 } } }, 'options.state', 3],
    [{ store: { remote: '--upload-pack', branch: 'b' } }, 'store.remote', 3],
  ])('names and locates the wrong key in %j, and keeps the rest', (config, key, line) => {
    const workspace = openWorkspace(configured({ ...config, people: ['Owner'] }));
    const found = workspace.lint(time).filter(({ code }) => code === 'invalid-config');
    expect(found).toMatchObject([
      { path: 'blackboard.json', message: expect.stringContaining(`(${key}: `), position: { start: { line } } },
    ]);
    expect([workspace.layout.name, workspace.people]).toEqual(['ops', ['Owner']]);
  });

  it.each(['{\n"people": [', '[]', 'null', ''])('reports %j and goes on', (text) => {
    expect(errors({ ...fixture('ops'), 'blackboard.json': text })).toEqual(['blackboard.json invalid-config']);
  });

  it('throws for wrong options, which are the fault of the calling program', () => {
    expect(() => openWorkspace({}, { people: 'Owner' })).toThrow(/people: /);
    expect(() => openWorkspace({ '../a.md': '' })).toThrow(/not inside the workspace/);
  });
});

describe('reading little', () => {
  const repository = { 'node_modules/a/STATUS.md': '', 'src/a/b/c/c/d.ts': '', 'src/index.ts': '' };

  it('judges one path from the root file and the layout’s proof alone', () => {
    const { tree, read } = watchedTree({ ...fixture('ops'), ...repository });
    expect(codes(openWorkspace(tree).checkEdit('blog/style.md', '', as('seo')))).toEqual(['outside-folder']);
    expect(read).toEqual(['ops/STATE.md', 'CLAUDE.md']);
  });

  it.each(LAYOUTS)('lints %s without walking the repository, and its snapshot opens alike', (layout) => {
    const { tree, read, listed } = watchedTree({ ...fixture(layout), ...repository });
    const workspace = openWorkspace(tree);
    expect(workspace.lint(time)).toEqual(openWorkspace(fixture(layout)).lint(time));
    expect([
      ...read.filter((path) => path in repository),
      ...listed.filter((path) => /^node_modules|^src\/a\/b\/c/.test(path)),
    ]).toEqual([]);
    expect(openWorkspace(workspace.snapshot()).lint(time)).toEqual(workspace.lint(time));
  });

  it.each(LAYOUTS)('names the globs to load for %s, in stages', (layout) => {
    const files = { ...fixture(layout), ...repository };
    let loaded = {};
    for (let stage = 0; stage < 2; stage++) {
      const isWanted = picomatch(globsToLoad(loaded), { ignore: 'node_modules/**' });
      loaded = Object.fromEntries(Object.entries(files).filter(([path]) => isWanted(path)));
    }
    expect(openWorkspace(loaded).paths).toEqual(openWorkspace(files).paths);
    expect(Object.keys(loaded).filter((path) => path in repository)).toEqual([]);
  });

  it.each(LAYOUTS)('never calls a path of %s unrelated that the rules would refuse', (layout) => {
    const { 'social/CLAUDE.md': _, ...files } = fixture(layout);
    const [{ tree }, workspace] = [watchedTree(files), openWorkspace(files)];
    const paths = [
      ...Object.keys(files),
      'src/a.ts',
      'BLOG/a',
      'social/a',
      'Tester\\a\\b',
      '.claude/skills/a',
      'a/.codex/hooks.json',
      'new/role.md',
    ];
    const refused = paths.filter((path) =>
      ['seo', 'lead', 'builder'].some((actor) => !workspace.checkEdit(path, 'x', as(actor)).ok),
    );
    expect(refused.length).toBeGreaterThan(2);
    expect(refused.filter((path) => !mayBeGoverned(path, tree))).toEqual([]);
    expect([mayBeRoot(tree), mayBeGoverned('src/a.ts', tree)]).toEqual([layout !== 'status', layout === 'team']);
  });

  it('knows governed names on any system', () => {
    const paths = ['C:\\a\\Status.MD', '/a/.claude/settings.json', '/a/settings.json', 'README.md'];
    expect(paths.map(hasGovernedName)).toEqual([true, true, false, false]);
  });
});
