// The built command, as git and a shell run it.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { StatusFile } from 'blackboard-md';
import { afterAll, describe, expect, test } from 'vitest';
import { at, board, done, edit } from '../merge/boards.ts';
import { sandbox } from './sandbox.ts';

const COMMAND = fileURLToPath(new URL('../../dist/blackboard.cjs', import.meta.url));
const box = sandbox();
afterAll(box.remove);

function run({ cwd }, args, input) {
  const env = { ...process.env, BLACKBOARD_AGENT: '' };
  return spawnSync(process.execPath, [COMMAND, ...args], { cwd, env, input, encoding: 'utf8' });
}

const claim = (text, id, actor, time) => done(StatusFile.claim(text, id, at(actor, time)));

describe('the merge driver', () => {
  const PATH = "it's a plan/STATUS.md";
  const ours = claim(board(), 'T2', 'Bob', '09:00');
  const theirs = claim(board(), 'T3', 'Cy', '09:05');

  /** On main, with a branch `other` beside it. */
  function forked(base, one, other) {
    const repository = box.repository({ [PATH]: base });
    run(repository, ['init']);
    repository.commit({ '.gitignore': '' });
    repository.git('switch', '--quiet', '--create', 'other');
    repository.commit({ [PATH]: other });
    repository.git('switch', '--quiet', 'main');
    repository.commit({ [PATH]: one });
    return repository;
  }

  test.each(['merge', 'rebase', 'cherry-pick'])('%s joins neighbouring claims', (verb) => {
    const repository = forked(board(), ours, theirs);
    repository.git(verb, 'other');
    expect(repository.git('show', `HEAD:${PATH}`)).toBe(claim(ours, 'T3', 'Cy', '09:05'));
  });

  test('a double claim stops the merge, and says why', () => {
    const twice = claim(board(), 'T2', 'Cy', '09:05');
    const repository = forked(board(), ours, twice);
    repository.write({ '.git/info/attributes': 'STATUS.md conflict-marker-size=9\n' });
    const { status, stderr } = repository.attempt('merge', 'other');
    expect([status, stderr]).toEqual([
      1,
      `${PATH}:6:1: error double-claim: T2 was claimed on both sides, by Bob and by Cy.\n  next: Keep one claim, and tell the other agent to stop.\n`,
    ]);
    expect(repository.read(PATH)).toBe(StatusFile.merge(board(), ours, twice, { markerSize: 9 }).text);
  });

  test('a file that is no board, or no UTF-8, merges by line', () => {
    for (const start of ['Fine.\n', board()]) {
      const version = (a, b) => Buffer.from(`${a}\n\n${start}\n${start === 'Fine.\n' ? '' : 'é'}\n\n${b}\n`, 'latin1');
      const repository = forked(version('a', 'b'), version('A', 'b'), version('a', 'B'));
      repository.git('merge', 'other');
      expect(repository.read(PATH)).toBe(version('A', 'B').toString());
    }
  });

  test('with the command gone, both sides are still in the file', () => {
    const repository = forked(board(), ours, theirs);
    const line = repository.git('config', 'merge.blackboard.driver').trim();
    repository.git('config', 'merge.blackboard.driver', edit(line, 'blackboard.cjs', 'gone.cjs'));
    expect(repository.attempt('merge', 'other').status).toBe(1);
    expect(repository.read(PATH).match(/started T\d|^<{7}/gm)).toEqual([
      '<<<<<<<',
      '<<<<<<<',
      'started T2',
      'started T3',
    ]);
  });

  test('init adds to .gitattributes once', () => {
    const repository = box.repository({ '.gitattributes': '* text=auto\r\n' });
    for (const _ of [1, 2]) run(repository, ['init']);
    expect(repository.read('.gitattributes')).toBe('* text=auto\r\n\r\nSTATUS.md merge=blackboard\r\n');
  });
});

test('with a store in blackboard.json, commands and briefings use the branch', () => {
  const remote = box.bare();
  const [first, second] = [box.cloneOf(remote), box.cloneOf(remote)];
  const config = { 'blackboard.json': '{ "store": { "remote": "origin", "branch": "work" } }' };
  first.write({ ...config, 'STATUS.md': board() });
  second.write(config);
  expect(run(first, ['claim', 'T2', '--as', 'Bob']).stdout).toBe(
    'Claimed T2 in STATUS.md, on the branch work of origin.\n',
  );
  expect(first.read('STATUS.md')).toBe(board());
  expect(run(second, ['claim', 'T2', '--as', 'Cy']).stderr).toContain('already-claimed');
  const event = {
    hook_event_name: 'UserPromptSubmit',
    session_id: 's',
    cwd: second.cwd,
    prompt: 'You are the Bob agent',
  };
  const told = JSON.parse(run(second, ['hook'], JSON.stringify(event)).stdout).hookSpecificOutput.additionalContext;
  expect([told, run(second, ['brief', 'Bob']).stdout]).toEqual([
    expect.stringContaining('Build'),
    expect.stringContaining('Build'),
  ]);
  const byHand = {
    ...event,
    cwd: first.cwd,
    hook_event_name: 'PreToolUse',
    tool_name: 'Write',
    tool_input: { file_path: `${first.cwd}/STATUS.md`, content: claim(board(), 'T2', 'Cy', '09:05') },
  };
  expect(run(first, ['hook'], JSON.stringify(byHand)).stdout).toContain('is kept on the branch work of origin');

  // A mistyped setting must not turn a shared claim into a local one.
  first.write({ 'blackboard.json': '{ "store": { "remote": "origin" } }' });
  expect([run(first, ['claim', 'T3', '--as', 'Cy']).status, first.read('STATUS.md')]).toEqual([1, board()]);
});

test('save, and check --since', () => {
  const repository = box.repository();
  run(repository, ['init', '--layout', 'ops', '--agents', 'lead,seo', '--coordinator', 'lead']);
  repository.commit({});
  repository.write({ 'seo/a.md': 'A\n', 'lead/b.md': 'B\n' });
  const saved = run(repository, ['save', '--as', 'seo', 'Add', 'a']).stdout;
  const [id, subject] = repository.git('log', '-1', '--format=%h%n%s', '--abbrev=7').split('\n');
  expect([saved, subject]).toEqual([
    `Saved in ${id}: seo/a.md.\nChanges remain in lead/b.md. Name a file with --include if all of its changes are yours.\n`,
    'Add a',
  ]);
  const codes = (...args) =>
    JSON.parse(run(repository, ['check', '--json', '--since', 'HEAD~', ...args]).stdout).diagnostics.map(
      ({ code }) => code,
    );
  expect([codes(), codes('--as', 'seo'), codes('--as', 'seo', '--staged')]).toEqual([[], ['outside-folder'], []]);
});
