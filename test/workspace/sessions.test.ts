// Several sessions of each layout, through the public API alone.
import { NotesFile } from 'blackboard-md';
import { openWorkspace } from 'blackboard-md/workspace';
import { describe, expect, it } from 'vitest';
import { as, codes, errors, fixture, ids, part, places, play, time } from './helpers.ts';

const end = (files, actor, session, now) =>
  play(files, as(actor, now), (workspace, context) => workspace.endSession(session, context));
const assign = (files, actor, directive) =>
  play(files, as(actor), (workspace, context) => workspace.assign(directive, context));
const operate = (files, actor, path, operation) =>
  play(files, as(actor), (workspace, context) =>
    workspace.change(context, (change) => change.apply(path, (format, text) => operation(format, text, context))),
  );
const brief = (files, name) => openWorkspace(files).brief(name, time);
const owed = (files, before, name) => places(openWorkspace(files).checkEndOfSession(before, name, time));

it('plays ops: a directive, the work, an insight, a question and a new area', () => {
  const start = assign(fixture('ops'), 'lead', { to: 'social', text: 'Announce the guide', due: '2026-03-13' });
  expect(ids(brief(start, 'social'), 'requests')).toEqual(['R5']);
  expect(owed(start, start, 'social')).toEqual(['social/CLAUDE.md missing-handoff', 'ops/STATE.md missing-state']);

  let files = end(start, 'social', {
    plan: 'Watch the replies.',
    handoff: 'The guide is announced.',
    state: { now: 'Reading replies' },
    requests: { R5: 'done' },
    insights: [{ to: 'blog', text: 'Readers want a template.' }],
    questions: ['May we boost the post?'],
  });
  expect([owed(files, start, 'social'), ids(brief(files, 'social'), 'requests')]).toEqual([[], []]);
  expect(brief(files, 'social').text).toContain('The guide is announced.');
  expect(part(brief(files, 'blog'), 'inbox').items[0]).toMatchObject({
    from: 'social',
    text: 'Readers want a template.',
  });
  expect(ids(brief(files, 'Operator'), 'questions')).toEqual(['D2', 'D3']);

  files = operate(files, 'Operator', 'ops/DECISIONS.md', (file, text, context) =>
    file.answer(text, 'D2', 'Yes.', context),
  );
  files = end(files, 'ads', { state: { now: 'Moving the budget' }, requests: { R3: 'done' } });
  expect(part(brief(files, 'Operator'), 'blockers').items).toEqual([]);

  files = play(files, as('Operator'), (workspace, context) =>
    workspace.addAgent({ name: 'Partner Sales', owns: 'Resellers' }, context),
  );
  files = assign(files, 'lead', { to: 'all', text: 'Send your figures' });
  expect(ids(brief(files, 'partner sales'), 'requests')).toEqual(['R6']);
  expect(openWorkspace(files).firstSentence('partner sales')).toBe(
    'You are the Partner Sales agent, start from partner-sales/CLAUDE.md',
  );
  expect(errors(files)).toEqual([]);
});

it('plays folders: to-dos, sessions past the rotation, the dashboard and a new agent', () => {
  const start = assign(fixture('folders'), 'coordinator', {
    to: ['docs'],
    text: 'Write the search help',
    due: '2026-03-20',
  });
  expect(brief(start, 'docs').text).toContain('- [ ] Write the search help (due 2026-03-20)');
  expect(owed(start, start, 'docs')).toEqual(['docs/state.md missing-state', 'docs/log.md missing-log-entry']);

  let files = start;
  for (let page = 1; page <= 22; page++) {
    const session = {
      state: { now: `Page ${page}` },
      log: `Wrote help page ${page}`,
      memory: page < 3 ? `Fact ${page}` : undefined,
    };
    files = end(files, 'docs', session, `2026-03-12T11:${10 + page}:00Z`);
  }
  const workspace = openWorkspace(files);
  expect(['log', 'history'].map((key) => workspace.files(key, 'docs')[0].doc.entries.length)).toEqual([20, 2]);
  expect([files['docs/memory.md'], owed(files, start, 'docs')]).toEqual([
    '# Memory\n\n## Learned\n\nFact 1\n\nFact 2\n',
    [],
  ]);
  expect(workspace.repeatedWork()[0]).toMatchObject({ agent: 'docs', count: 22 });

  const next = workspace.endSession({ log: { action: 'Rested', wokeAt: '2026-03-11T23:30:00Z' } }, as('docs'));
  expect(Object.keys(next.files)).toEqual(['docs/history.log', 'docs/log.md']);
  expect(next.files['docs/log.md']).toContain('- 2026-03-11 23:30 — @docs: Rested (sleep 2026-03-12 12:00)\n');

  files = end(files, 'coordinator', { dashboard: { progress: '2 of 7 to-dos done' } });
  expect(brief(files, 'Operator').text).toContain('- Progress: 2 of 7 to-dos done');
  files = play(files, { ...as('coordinator'), onBehalfOf: 'Operator' }, (one, context) =>
    one.addAgent('security', context),
  );
  expect([openWorkspace(files).ownerOf('security/a'), openWorkspace(files).lint(time)]).toEqual(['security', []]);
});

it('plays team: a component, a finding, its triage and the handovers', () => {
  let files = play(fixture('team'), as('Operator'), (workspace, context) =>
    workspace.addAgent({ name: 'Search', paths: ['src/search'] }, context),
  );
  files = assign(files, 'lead', { to: 'search', text: 'Search page' });
  files = operate(files, 'validator', 'VALIDATION.md', (file, text, context) =>
    file.report(text, { component: 'Search page', severity: 'low', text: 'No hint' }, context),
  );
  files = operate(files, 'lead', 'VALIDATION.md', (file, text, context) =>
    file.triage(text, 'F4', { severity: 'high' }, context),
  );
  expect(['own-tasks', 'findings'].map((id) => ids(brief(files, 'Search'), id))).toEqual([['T6'], ['F4']]);
  expect(codes(openWorkspace(files).checkEdit('src/search/a.ts', '', as('builder')))).toEqual(['outside-folder']);

  const start = files;
  files = end(files, 'Search', { handoff: 'The hint is added.' });
  expect([owed(files, start, 'Search'), owed(files, start, 'lead')]).toEqual([
    [],
    ['HANDOVER.md missing-handoff', 'PROGRESS.md missing-log-entry'],
  ]);
  files = end(files, 'lead', { handoff: 'Search is next.', log: 'Triaged F4.' });
  expect([owed(files, start, 'lead'), errors(files), openWorkspace(files).roleOf('validator')]).toEqual([
    [],
    [],
    'validator',
  ]);
});

it('keeps the subsections of a memory, and lets no handover speak for another agent', () => {
  const learned = end(fixture('folders'), 'docs', { memory: 'One.\n\n### Tools\n\nTwo.' });
  const memory = end(learned, 'docs', { memory: 'Three.' })['docs/memory.md'];
  expect(memory.slice(memory.indexOf('One.'))).toBe('One.\n\n### Tools\n\nTwo.\n\nThree.\n');

  const handed = end(fixture('team'), 'builder', {
    handoff: '### Validator\n\nCheck the hint.\n\n### Next\n\nPaging.',
  });
  expect(NotesFile.section(handed['HANDOVER.md'], 'builder')).toBe(
    '**Validator**\n\nCheck the hint.\n\n### Next\n\nPaging.',
  );
});

it('plays status: two boards with the same ids, and a change with no log entry', () => {
  const path = 'features/checkout/STATUS.md';
  let files = operate(fixture('status'), 'Builder', path, (board, text, context) =>
    board.complete(text, 'T2', context),
  );
  expect(ids(brief(files, 'Reviewer'), 'ready')).toEqual(['T4', 'T3', 'T5']);
  expect(part(brief(files, 'Codex'), 'own-tasks')).toMatchObject({
    path: 'features/search/STATUS.md',
    items: [{ id: 'T2' }],
  });

  const start = files;
  files = { ...files, [path]: files[path].replace('pending     | Reviewer', 'in_progress | Reviewer') };
  expect([owed(files, start, 'Reviewer'), owed(files, start, 'Builder')]).toEqual([[`${path} missing-log-entry`], []]);
  expect(codes(openWorkspace(files).endSession({ log: 'Started T4.' }, as('Reviewer')))).toEqual(['ambiguous-board']);
  files = end({ [path]: files[path] }, 'Reviewer', { log: 'Started T4.' });
  expect(owed(files, start, 'Reviewer')).toEqual([]);
});

describe('all files or none', () => {
  it.each([
    [
      'ops',
      (one) => one.endSession({ handoff: 'x', requests: { R3: 'done' } }, as('seo')),
      'ops/REQUESTS.md not-owner',
    ],
    [
      'ops',
      (one) => one.endSession({ handoff: 'x', insights: [{ to: 'blgo', text: 'x' }] }, as('seo')),
      'ops/INSIGHTS.md unknown-agent',
    ],
    ['ops', (one) => one.endSession({ memory: 'x' }, as('seo')), '. invalid-argument'],
    ['ops', (one) => one.endSession({ insights: 'x' }, as('seo')), '. invalid-argument'],
    ['ops', (one) => one.endSession({}, as('seo')), '. invalid-argument'],
    ['ops', (one) => one.endSession({ plan: 'x' }), '. invalid-argument'],
    ['ops', (one) => one.endSession({ plan: 'x' }, as('nobody')), '. unknown-agent'],
    ['ops', (one) => one.assign({ to: ['seo', 'nobody'], text: 'x' }, as('lead')), '. unknown-agent'],
    ['ops', (one) => one.addAgent('legal', as('lead')), 'CLAUDE.md human-only'],
    ['ops', (one) => one.addAgent('SEO', as('Operator')), '. duplicate-agent'],
    ['ops', (one) => one.addAgent({ name: 'legal', folder: 'seo/legal' }, as('Operator')), '. duplicate-agent'],
    [
      'ops',
      (one) => one.with('legal/CLAUDE.md', 'Ours').addAgent('legal', as('Operator')),
      'legal/CLAUDE.md file-exists',
    ],
    ['team', (one) => one.endSession({ handoff: 'x', log: 'x' }, as('builder')), 'PROGRESS.md outside-folder'],
    ['folders', (one) => one.assign({ to: 'docs', text: 'x' }, as('tester')), 'docs/todo.md outside-folder'],
  ])('refuses in %s, case %#', (layout, edit, expected) => {
    const result = edit(openWorkspace(fixture(layout)));
    expect([result.ok, result.files, places(result)]).toEqual([false, undefined, [expected]]);
  });

  it('needs only the duty paths from the start of a session', () => {
    const workspace = openWorkspace(fixture('ops'));
    const copies = Object.fromEntries(workspace.dutyPaths('seo').map((path) => [path, workspace.text(path)]));
    expect(Object.keys(copies)).toEqual(['seo/CLAUDE.md', 'ops/STATE.md']);
    expect(workspace.checkEndOfSession(copies, 'seo', time)).toEqual(
      workspace.checkEndOfSession(workspace, 'seo', time),
    );
  });
});
