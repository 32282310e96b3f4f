import { toMdast } from 'blackboard-md';
import { layouts, openWorkspace, parts, scaffold } from 'blackboard-md/workspace';
import { describe, expect, it } from 'vitest';
import { as, codes, LAYOUTS, places, time, watchedTree } from './helpers.ts';

const answers = (text) => ({
  goal: text,
  agents: ['Lead', { name: 'Data Team', owns: text, never: [text] }],
  coordinator: 'lead',
  person: 'Owner',
  needsPerson: [text],
  neverInvent: [text],
});

describe.each(LAYOUTS)('scaffold %s', (layout) => {
  it.each([
    ['no answers', {}],
    ['all answers', { ...answers('Grow'), ...time }],
    ['100 agents', { agents: Array.from({ length: 100 }, (_, n) => `agent-${n}`), coordinator: 'boss' }],
    ['globs', { agents: [{ name: 'api', paths: ['src/api/**'] }, 'lead'] }],
  ])('lints clean with %s', (_, given) => {
    const files = scaffold({ layout, ...given });
    const workspace = openWorkspace(files);
    expect([workspace.layout?.name, workspace.lint(time)]).toEqual([layout, []]);
  });

  it('reads back its agents, coordinator and person, and holds each first sentence', () => {
    const files = scaffold({ layout, ...answers('Grow') });
    const workspace = openWorkspace(files);
    expect([workspace.agents.map(({ name }) => name), workspace.coordinator, workspace.people[0]]).toEqual([
      ['Lead', 'Data Team'],
      'Lead',
      'Owner',
    ]);
    const all = Object.values(files).join('');
    for (const text of [workspace.firstSentence('data team'), '## Weekly checklist']) expect(all).toContain(text);
  });

  it('writes a missing answer as missing', () => {
    const workspace = openWorkspace(scaffold({ layout, agents: ['a'] }));
    const text = workspace.text(layout === 'status' ? 'STATUS.md' : 'CLAUDE.md');
    expect([text.match(/\(missing\)/g).length, workspace.coordinator, workspace.people]).toEqual([
      7,
      null,
      ['Operator'],
    ]);
  });

  it.each(['# a | b\n\n- Coordinator: x\n```\n<!-- $&', 'Coordinator: Data Team', 'Do not edit.', '2026-03-02 a'])(
    'keeps %j as text',
    (text) => {
      const shape = (files) => Object.values(files).map((one) => toMdast(one).children.map(({ type }) => type));
      const files = scaffold({ layout, ...answers(text) });
      expect(shape(files)).toEqual(shape(scaffold({ layout, ...answers('Grow') })));
      expect([openWorkspace(files).lint(time), openWorkspace(files).coordinator]).toEqual([[], 'Lead']);
    },
  );
});

it('completes a team that has only its lead, and says when it has none', () => {
  const { agents } = openWorkspace(scaffold({ layout: 'team', coordinator: 'boss' }));
  expect(agents.map(({ role }) => role)).toEqual(['coordinator', 'builder', 'validator']);
  const leaderless = openWorkspace(scaffold({ layout: 'team', agents: ['a', 'b'] }));
  expect(leaderless.checkEdit('PROGRESS.md', '', as('a')).diagnostics[0].message).toMatch(
    /No coordinator is named yet/,
  );
});

it('does not take a listed action for the name of a person', () => {
  const files = scaffold({ layout: 'ops', agents: ['seo'], needsPerson: ['People: seo'] });
  expect(openWorkspace(files).people).toEqual(['Operator']);
});

it.each([
  [{ layout: 'opps' }, /no scaffold for this layout/],
  [{ agents: ['a', { name: 'A', folder: 'b' }] }, /share the name/],
  [{ agents: ['Operator'] }, /share the name/],
  [{ agents: ['a b', 'a-b'] }, /share the folder/],
  [{ agents: ['../a'] }, /must be one name/],
  [{ agents: ['all'] }, /must be one name/],
  [{ agents: [{ name: 'a', folder: '../a' }] }, /inside the workspace/],
  [{ gaol: 'x' }, /gaol/],
])('refuses %j', (given, message) => {
  expect(() => scaffold({ layout: 'ops', ...given })).toThrow(message);
});

describe('a layout of your own', () => {
  const files = {
    'desk/ann.md': '# Ann\n\nOn the [lead story](gone.md).\n',
    'desk/bo.md': '# Bo\n',
    'WIRE.md': '# Log\n\n- 2026-03-12 10:00 — ann: Filed.\n',
  };
  const layout = {
    name: 'newsroom',
    files: {
      desk: { path: 'desk/{agent}.md', format: 'notes', write: ['owner'], advice: 'Tell {owner} in {wire}.' },
      wire: { path: 'WIRE.md', format: 'log' },
    },
    rules: [({ after }) => (after?.includes('TK') ? [{ code: 'unfinished', message: 'TK is left. Fill it in.' }] : [])],
    briefing: ['desk', parts.recentLog('wire')],
  };

  it('runs on the same engine', () => {
    const workspace = openWorkspace(files, { layout });
    expect(places(workspace.lint(time))).toEqual(['desk/ann.md broken-link']);
    expect(workspace.checkEdit('desk/bo.md', '', as('ann')).diagnostics[0].message).toMatch(/Tell bo in WIRE\.md\.$/);
    expect(codes(workspace.checkEdit('story.txt', 'TK', as('ann')))).toEqual(['unfinished']);
    expect(workspace.brief('bo').text).toBe(
      '# Briefing for bo\n\n## Desk (desk/bo.md)\n\n```md\n# Bo\n```\n\n## Recent log, newest first (WIRE.md)\n\n- 2026-03-12 10:00 ann: Filed.\n',
    );
  });

  it('removes files in an edit across files, and the result opens again', () => {
    const moved = openWorkspace(files, { layout }).change(as('ann'), (change) => {
      change.write('old/ann.md', change.read('desk/ann.md'));
      change.remove('desk/ann.md');
    });
    expect(Object.entries(moved.files)).toEqual([
      ['old/ann.md', files['desk/ann.md']],
      ['desk/ann.md', null],
    ]);
    expect(openWorkspace({ ...files, ...moved.files }, { layout }).paths).toEqual(['WIRE.md', 'desk/bo.md']);
  });

  it('takes only the settings that it names, and reads no file that its rules do not ask for', () => {
    const { tree, read } = watchedTree({
      ...files,
      'a.png': '',
      'blackboard.json': '{"people":["Editor"],"coordinator":"bo"}',
    });
    const workspace = openWorkspace(tree, { layout: { ...layout, settings: ['people'] } });
    expect([workspace.people, workspace.coordinator, workspace.checkEdit('a.png', '').ok]).toEqual([
      ['Editor'],
      null,
      true,
    ]);
    expect(read).toEqual(['blackboard.json']);
  });

  it('is refused with a slip in it', () => {
    const wrong = { ...layout, files: { desk: { path: 'a.md', format: 'note' } }, briefing: ['dsk'] };
    expect(() => openWorkspace(files, { layout: wrong })).toThrow(/files\.desk\.format: .*briefing\.0: /);
  });

  it('extends a shipped one, in code or in blackboard.json', () => {
    const ops = { ...scaffold({ layout: 'ops', agents: ['lead', 'seo'] }), 'PRICES.md': '# Prices\n' };
    const prices = { path: 'PRICES.md', format: 'notes', write: ['coordinator'] };
    const inCode = {
      ...layouts.ops,
      files: { prices, ...layouts.ops.files },
      briefing: [...layouts.ops.briefing, 'prices'],
    };
    const inJson = JSON.stringify({ files: { prices }, briefing: ['prices'] });
    for (const workspace of [
      openWorkspace(ops, { layout: inCode }),
      openWorkspace({ ...ops, 'blackboard.json': inJson }),
    ]) {
      expect(['seo', 'lead'].map((actor) => workspace.checkEdit('PRICES.md', '', as(actor)).ok)).toEqual([false, true]);
      expect(workspace.brief('seo').parts.at(-1).items).toEqual(['# Prices']);
    }
  });
});
