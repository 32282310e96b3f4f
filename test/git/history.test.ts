import { join } from 'node:path';
import { DecisionsFile, FindingsFile, InsightsFile, RequestsFile, StateFile, StatusFile } from 'blackboard-md';
import { openWorkspace, scaffold } from 'blackboard-md/workspace';
import { afterAll, describe, expect, test } from 'vitest';
import { checkSince } from '../../src/node/git/check-since.ts';
import { save } from '../../src/node/git/save.ts';
import { at, board, done, edit, FIRST } from '../merge/boards.ts';
import { sandbox } from './sandbox.ts';

const box = sandbox();
afterAll(box.remove);

const FILES = {
  ...scaffold({ layout: 'ops', agents: ['lead', 'seo', 'blog'], coordinator: 'lead' }),
  'src/a.js': '1\n',
};
const [STATE, INSIGHTS] = ['ops/STATE.md', 'ops/INSIGHTS.md'];

/** The files after a session of each of these agents. */
function workOf(...agents) {
  const files = { [STATE]: FILES[STATE], [INSIGHTS]: FILES[INSIGHTS] };
  for (const agent of agents) {
    files[STATE] = done(StateFile.setState(files[STATE], { now: `Work of ${agent}` }, at(agent, '09:00')));
    files[INSIGHTS] = done(
      InsightsFile.add(files[INSIGHTS], { to: ['all'], text: `From ${agent}.` }, at(agent, '09:00')),
    );
    files[`${agent}/draft.md`] = `Draft of ${agent}\n`;
  }
  return files;
}

const shown = (repository, version, files) =>
  Object.fromEntries(Object.keys(files).map((path) => [path, repository.git('show', `${version}:${path}`)]));

describe('save', () => {
  test('commits one agent’s files and rows, and leaves the rest staged or not as it was', async () => {
    const repository = box.repository(FILES);
    repository.write({ ...workOf('blog'), 'src/a.js': '2\n' });
    repository.git('add', STATE, 'src/a.js');
    const all = { ...workOf('blog', 'seo'), 'src/a.js': '3\n' };
    repository.write(all);
    expect(await save(repository.cwd, { actor: 'SEO' })).toEqual({
      commit: repository.git('rev-parse', 'HEAD').trim(),
      saved: [INSIGHTS, STATE, 'seo/draft.md'],
      left: ['blog/draft.md', INSIGHTS, STATE, 'src/a.js'],
      mixed: [],
    });
    expect(shown(repository, 'HEAD', workOf('seo'))).toEqual(workOf('seo'));
    const staged = { [STATE]: all[STATE], [INSIGHTS]: workOf('seo')[INSIGHTS], 'src/a.js': '2\n' };
    expect(shown(repository, '', staged)).toEqual(staged);
    expect(Object.keys(all).map(repository.read)).toEqual(Object.values(all));
    expect(repository.git('log', '-1', '--format=%B').trim()).toBe('Save the work of seo\n\nBlackboard-Agent: seo');
    expect(await save(repository.cwd, { actor: 'seo' })).toMatchObject({ commit: null, saved: [] });
  });

  test("replaces the agent's own staged row, and keeps another's staged", async () => {
    const repository = box.repository(FILES);
    repository.write({ [STATE]: workOf('blog', 'seo')[STATE] });
    repository.git('add', STATE);
    const later = edit(repository.read(STATE), 'Work of seo', 'More of seo');
    repository.write({ [STATE]: later });
    await save(repository.cwd, { actor: 'seo' });
    expect(repository.git('show', `:${STATE}`)).toBe(later);
  });

  test('stops where committing the staged version would undo it', async () => {
    const repository = box.repository({ ...FILES, 'STATUS.md': board() });
    const head = repository.git('rev-parse', 'HEAD');
    const claimed = (actor) => ({ 'STATUS.md': done(StatusFile.claim(board(), 'T2', at(actor, '09:00'))) });
    repository.write(claimed('blog'));
    repository.git('add', 'STATUS.md');
    repository.write(claimed('seo'));
    await expect(save(repository.cwd, { actor: 'seo' })).rejects.toMatchObject({ code: 'staged-conflict' });
    expect(repository.git('rev-parse', 'HEAD')).toBe(head);
  });

  test("names a file in which a new row already holds another's cell", async () => {
    const path = 'ops/REQUESTS.md';
    const repository = box.repository(FILES);
    const asked = done(RequestsFile.add(FILES[path], { to: ['seo'], text: 'Audit' }, at('blog', '09:00')));
    repository.write({ [path]: done(RequestsFile.setStatus(asked, 'R1', 'done', at('seo', '09:05'))) });
    expect(await save(repository.cwd, { actor: 'blog' })).toEqual({
      commit: null,
      saved: [],
      left: [path],
      mixed: [path],
    });
    expect((await save(repository.cwd, { actor: 'lead', paths: [path] })).saved).toEqual([path]);
  });

  test('saves the rest where a question of its own has been answered and superseded', async () => {
    const [path, person] = ['ops/DECISIONS.md', at('Operator', '09:05')];
    const repository = box.repository(FILES);
    const answered = done(
      DecisionsFile.answer(done(DecisionsFile.ask(FILES[path], 'Host?', at('seo', '09:00'))), 'D1', 'A', person),
    );
    repository.write({ [path]: done(DecisionsFile.supersede(answered, 'D1', { answer: 'B' }, person)), 'seo/a': '1' });
    const { saved, mixed } = await save(repository.cwd, { actor: 'seo' });
    expect([saved, mixed]).toEqual([['seo/a'], [path]]);
  });

  test('all agents saving at once leave nothing behind, in a subfolder and with CRLF on disk', async () => {
    const inside = (files) =>
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [`my team/${path}`, text.replaceAll('\n', '\r\n')]),
      );
    const repository = box.repository({
      ...inside(FILES),
      '.gitattributes': '* text eol=crlf\n',
      'my team/seo/old.md': '',
    });
    repository.write({ ...inside(workOf('seo', 'blog', 'lead')), 'my team/seo/old.md': null });
    await Promise.all(['seo', 'blog', 'lead'].map((actor) => save(join(repository.cwd, 'my team'), { actor })));
    expect([repository.git('status', '--porcelain'), repository.git('rev-list', '--count', 'HEAD')]).toEqual([
      '',
      '4\n',
    ]);
  });

  test('makes a first commit, and takes named paths only if the agent may write them', async () => {
    const repository = box.repository();
    repository.write(FILES);
    await expect(save(repository.cwd, { actor: 'seo', paths: ['blog'] })).rejects.toMatchObject({
      code: 'outside-folder',
    });
    await expect(save(repository.cwd, { actor: 'ads' })).rejects.toMatchObject({ code: 'unknown-agent' });
    expect((await save(repository.cwd, { actor: 'seo', paths: ['src'] })).saved).toEqual([
      STATE,
      'seo/CLAUDE.md',
      'src/a.js',
    ]);
  });

  test('changes nothing if a hook objects, a merge is under way or the index is locked', async () => {
    const repository = box.repository(FILES);
    const head = repository.git('rev-parse', 'HEAD');
    repository.write(workOf('seo'));
    const obstacles = {
      '.git/hooks/pre-commit': 'hook-refused',
      '.git/MERGE_HEAD': 'merge-in-progress',
      '.git/index.lock': 'git-failed',
    };
    for (const [path, code] of Object.entries(obstacles)) {
      repository.script(path, 'exit 1');
      await expect(save(repository.cwd, { actor: 'seo' })).rejects.toMatchObject({ code });
      repository.write({ [path]: null });
      expect(repository.git('rev-parse', 'HEAD')).toBe(head);
    }
  });
});

describe('save, of changes that name no author', () => {
  const TEAM = scaffold({ layout: 'team', agents: ['lead', 'builder', 'builder-2', 'validator'] });
  const [MAP, HANDOVER, FINDINGS] = ['MIGRATION-MAP.md', 'HANDOVER.md', 'VALIDATION.md'];
  const savedBy = async ({ cwd }, actor, options) => (await save(cwd, { actor, ...options })).saved;
  const faults = ({ cwd }, ref) => checkSince(ref, { root: cwd }).diagnostics;
  function handedOver(files, ...agents) {
    const now = { ...files };
    for (const agent of agents) {
      const handoff = `Done.\n\n### Next\n\n- More of ${agent}`;
      Object.assign(now, openWorkspace(now).endSession({ handoff }, at(agent, '09:00')).files);
    }
    return now;
  }
  const reported = (files) => done(FindingsFile.report(files[FINDINGS], { text: 'Slow' }, at('validator', '09:00')));

  test('leaves a builder’s row of the map to the lead', async () => {
    const repository = box.repository(TEAM);
    repository.write(openWorkspace(TEAM).assign({ to: 'builder', text: 'Parser' }, at('lead', '09:00')).files);
    expect(await save(repository.cwd, { actor: 'builder' })).toEqual({
      commit: null,
      saved: [],
      left: [MAP],
      mixed: [],
    });
    expect(await savedBy(repository, 'lead')).toEqual([MAP]);
  });

  test.each([
    ['has a section for each agent', TEAM],
    ['has none yet', { ...TEAM, [HANDOVER]: '# Handover\n' }],
  ])('takes the own section of a handover that %s', async (_, files) => {
    const repository = box.repository(files);
    repository.write(handedOver(files, 'builder-2', 'builder'));
    await savedBy(repository, 'builder-2');
    expect(repository.git('show', `HEAD:${HANDOVER}`)).toBe(handedOver(files, 'builder-2')[HANDOVER]);
    expect(await savedBy(repository, 'lead')).toEqual([]);
    await savedBy(repository, 'builder');
    expect([repository.git('status', '--porcelain'), faults(repository, 'HEAD~2')]).toEqual(['', []]);
  });

  test('refuses a named file that holds another’s section', async () => {
    const repository = box.repository(TEAM);
    repository.write(handedOver(TEAM, 'builder', 'validator'));
    await expect(savedBy(repository, 'builder', { paths: [HANDOVER] })).rejects.toMatchObject({ code: 'not-owner' });
    expect(await savedBy(repository, 'lead', { paths: [HANDOVER] })).toEqual([HANDOVER]);
  });

  test('gives findings to the only validator, but not their triage', async () => {
    const repository = box.repository(TEAM);
    repository.write({ [FINDINGS]: reported(TEAM) });
    expect([await savedBy(repository, 'lead'), await savedBy(repository, 'validator')]).toEqual([[], [FINDINGS]]);
    const triaged = FindingsFile.triage(reported(TEAM), 'F1', { severity: 'high' }, at('lead', '09:05'));
    repository.write({ [FINDINGS]: done(triaged) });
    expect(await savedBy(repository, 'validator')).toEqual([]);
  });

  test('gives unsigned findings to neither of two validators', async () => {
    const files = scaffold({ layout: 'team', agents: ['lead', 'validator', 'validator-2'] });
    const repository = box.repository(files);
    repository.write({ [FINDINGS]: reported(files) });
    expect(await savedBy(repository, 'validator')).toEqual([]);
  });

  test.each(['lead', 'blog'])('lets %s save an answer given on behalf of a person', async (actor) => {
    const path = 'ops/DECISIONS.md';
    const asked = done(DecisionsFile.ask(FILES[path], 'Which colour?', at('blog', '09:00')));
    const repository = box.repository({ ...FILES, [path]: asked });
    repository.write({ [path]: done(DecisionsFile.answer(asked, 'D1', 'Blue', at('Operator', '09:05'))) });
    expect(await savedBy(repository, actor)).toEqual([]);
    const relayed = { ...at(actor, '09:05'), onBehalfOf: 'Operator' };
    repository.write({ [path]: done(DecisionsFile.answer(asked, 'D1', 'Blue', relayed)) });
    expect([await savedBy(repository, 'seo'), await savedBy(repository, actor)]).toEqual([[], [path]]);
    expect([repository.git('status', '--porcelain'), faults(repository, 'HEAD~1')]).toEqual(['', []]);
  });

  test('gives the generated board to the coordinator', async () => {
    const repository = box.repository(FILES);
    const { path, text } = openWorkspace(FILES).board();
    repository.write({ [path]: text });
    expect([await savedBy(repository, 'seo'), await savedBy(repository, 'lead')]).toEqual([[], [path]]);
  });

  test.each(['ops', 'folders'])('lets a person save a new agent of %s whole', async (layout) => {
    const files = scaffold({ layout, agents: ['lead', 'seo'], coordinator: 'lead' });
    const repository = box.repository(files);
    repository.write({ ...openWorkspace(files).addAgent('ads', at('Operator', '09:00')).files, 'seo/draft.md': 'A\n' });
    await savedBy(repository, 'Operator');
    expect(repository.git('status', '--porcelain')).toBe('?? seo/draft.md\n');
  });
});

describe('checkSince', () => {
  const faults = ({ cwd }, ref, options) =>
    checkSince(ref, { root: cwd, ...options }).diagnostics.map(
      ({ path, severity, code }) => `${path} ${severity} ${code}`,
    );

  function branchOf(files) {
    const repository = box.repository(files);
    repository.git('switch', '--quiet', '--create', 'work');
    return repository;
  }

  test('steps that are legal one by one pass, though their sum would not', () => {
    const repository = branchOf({ 'STATUS.md': board() });
    for (const [move, actor] of [
      ['reopen', 'Ann'],
      ['claim', 'Bob'],
    ]) {
      repository.commit({
        'STATUS.md': done(StatusFile[move](repository.read('STATUS.md'), 'T1', at(actor, '09:00'))),
      });
    }
    expect(StatusFile.checkEdit(board(), repository.read('STATUS.md')).ok).toBe(false);
    expect(faults(repository, 'main')).toEqual([]);
  });

  test('a fault counts until it is mended, and what main did meanwhile does not', () => {
    const repository = branchOf({ 'STATUS.md': board() });
    repository.commit({ 'STATUS.md': edit(board(), `${FIRST}\n`, '') });
    repository.git('switch', '--quiet', 'main');
    repository.commit({ 'STATUS.md': done(StatusFile.note(board(), 'Later.', at('Ann', '09:00'))) });
    repository.git('switch', '--quiet', 'work');
    expect(faults(repository, 'main')).toEqual(['STATUS.md error log-rewritten']);
    repository.commit({ 'STATUS.md': board() });
    expect(faults(repository, 'main')).toEqual([]);
  });

  test('judges the index or the work tree', () => {
    const repository = box.repository({ 'STATUS.md': board() });
    repository.write({ 'STATUS.md': null });
    expect(faults(repository, 'HEAD', { staged: true })).toEqual([]);
    const lost = ['STATUS.md error log-rewritten', 'STATUS.md error row-removed', 'STATUS.md warning no-tasks'];
    expect(faults(repository, 'HEAD').sort()).toEqual(lost);
    repository.git('add', '--all');
    expect(faults(repository, 'HEAD', { staged: true }).sort()).toEqual(lost);
  });

  test('a commit that names its agent is judged as that agent’s, and any other may be a person’s', () => {
    const repository = branchOf(FILES);
    repository.commit({ 'CLAUDE.md': `${FILES['CLAUDE.md']}\nBe brief.\n`, 'blog/logo.png': Buffer.from([255, 0]) });
    expect(faults(repository, 'main')).toEqual(['CLAUDE.md warning human-only']);
    repository.commit(workOf('blog'), 'Work\n\nBlackboard-Agent: seo');
    expect(faults(repository, 'main')).toEqual([
      'CLAUDE.md warning human-only',
      'blog/draft.md error outside-folder',
      'ops/INSIGHTS.md error wrong-author',
      'ops/STATE.md error not-owner',
    ]);
  });

  test.each(['nowhere', '--all'])('%s is no ref', (ref) => {
    expect(() => faults(box.repository(FILES), ref)).toThrow('is no commit of this clone');
  });
});
