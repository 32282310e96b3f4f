import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { StatusFile } from 'blackboard-md';
import { afterAll, expect, test } from 'vitest';
import { gitStore } from '../../src/node/git/store.ts';
import { at, board, done } from '../merge/boards.ts';
import { sandbox } from './sandbox.ts';

const box = sandbox();
afterAll(box.remove);

async function shared(text = board()) {
  const remote = box.bare();
  const clone = box.cloneOf(remote);
  const store = gitStore({ cwd: clone.cwd });
  await store.update('STATUS.md', (initial) => initial, { initial: text });
  const commits = () => Number(remote.git('rev-list', '--count', 'blackboard'));
  return { remote, clone, store, commits, shown: () => remote.git('show', 'blackboard:STATUS.md') };
}

const claim = (text) => StatusFile.claim(text, 'T2', at('Bob', '09:00'));

test('a claim is on the remote, and the clone is as it was', async () => {
  const { clone, store, shown, commits } = await shared();
  clone.commit({ 'a.txt': 'one' });
  clone.write({ 'a.txt': 'staged' });
  clone.git('add', 'a.txt');
  clone.write({ 'a.txt': 'unstaged' });
  const state = () => [
    clone.git('status', '--porcelain=2', '--branch'),
    clone.git('branch', '-v'),
    clone.read('a.txt'),
  ];
  const before = state();
  expect(await store.update('STATUS.md', claim)).toEqual(claim(board()));
  expect([shown(), await store.read('STATUS.md'), state()]).toEqual([done(claim(board())), shown(), before]);
  expect((await store.update('STATUS.md', claim)).diagnostics.map(({ code }) => code)).toEqual(['already-claimed']);
  await store.update('STATUS.md', (text) => text);
  expect(commits()).toBe(2);
});

test('of the very same claim from several windows and clones, one wins', async () => {
  const { remote, clone } = await shared();
  const clones = [clone, clone, box.cloneOf(remote), box.cloneOf(remote)];
  const results = await Promise.all(clones.map(({ cwd }) => gitStore({ cwd }).update('STATUS.md', claim)));
  expect(results.map(({ ok }) => ok).sort()).toEqual([false, false, false, true]);
});

test('eight clones drain 40 tasks, each claimed once and after its dependencies', async () => {
  const tasks = Array.from({ length: 40 }, (_, index) => ({
    id: `T${index + 1}`,
    title: `Step ${index + 1}`,
    dependsOn: index < 10 ? [] : [`T${index - 9}`, `T${1 + ((index * 7) % 10)}`],
  }));
  const { remote, shown, commits } = await shared(StatusFile.create({ tasks, log: [] }));
  const work = async (actor) => {
    const store = gitStore({ cwd: box.cloneOf(remote).cwd });
    const update = (change) => store.update('STATUS.md', change, { timeout: 100_000 });
    const claimed = [];
    for (let isOver = false; !isOver; ) {
      const result = await update((text) => {
        isOver = StatusFile.parse(text).tasks.every(({ status }) => status !== 'pending');
        return StatusFile.claimNext(text, { actor });
      });
      if (result.ok) {
        claimed.push([result.id, actor]);
        done(await update((text) => StatusFile.complete(text, result.id, { actor })));
      } else if (!isOver) await sleep(300);
    }
    return claimed;
  };
  const claims = (await Promise.all(Array.from('ABCDEFGH', work))).flat();
  const doc = StatusFile.parse(shown());
  expect(doc.tasks.map(({ id, owner, status }) => [id, owner, status]).sort()).toEqual(
    claims.map((one) => [...one, 'done']).sort(),
  );
  const events = doc.log.map(({ text }) => text.slice(2, -1)).reverse();
  const early = tasks.filter(({ id, dependsOn }) =>
    dependsOn.some((other) => events.indexOf(`finished ${other}`) > events.indexOf(`started ${id}`)),
  );
  expect([events.length, early, commits()]).toEqual([80, [], 81]);
});

test('several files change in one commit, or not at all', async () => {
  const { store, commits } = await shared();
  const files = { 'ops/a "b".md': '\uFEFFé\r\n', 'STATUS.md': null };
  await store.updateFiles(Object.keys(files), () => ({ ok: false }));
  await expect(store.updateFiles(['STATUS.md'], () => ({ ok: true, files }))).rejects.toThrow(RangeError);
  expect(commits()).toBe(1);
  await store.updateFiles(Object.keys(files), () => ({ ok: true, files }));
  expect([await store.files(), commits()]).toEqual([{ 'ops/a "b".md': '\uFEFFé\r\n' }, 2]);
  await expect(store.updateAll(() => ({ ok: true, files: { ops: 'x' } }))).rejects.toMatchObject({
    code: 'not-a-file',
  });
  await expect(store.update('STATUS.md', claim)).rejects.toMatchObject({ code: 'missing-file' });
  await expect(store.read('../STATUS.md')).rejects.toThrow(RangeError);
});

test('offline is an error, and nothing is decided', async () => {
  const { clone, store } = await shared();
  clone.git('remote', 'set-url', 'origin', join(box.home, 'gone'));
  await expect(store.update('STATUS.md', () => expect.unreachable())).rejects.toMatchObject({ code: 'store-offline' });
});

test('a protected branch refuses at once', async () => {
  const { remote, store } = await shared();
  remote.script('hooks/pre-receive', 'exit 1');
  await expect(store.update('STATUS.md', claim)).rejects.toMatchObject({ code: 'store-refused' });
});

test('a push whose answer was lost is found, and not made again', async () => {
  const { remote, store, shown, commits } = await shared();
  // The hook's parent is the remote's own process, which ends after it has moved the branch and before it answers.
  remote.script('hooks/reference-transaction', '[ "$1" != committed ] || kill $PPID');
  expect(await store.update('STATUS.md', claim)).toEqual(claim(board()));
  expect([shown(), commits()]).toEqual([done(claim(board())), 2]);
});

test('a push that is never confirmed is no success', async () => {
  const { remote, store, shown } = await shared();
  remote.script('hooks/pre-receive', 'kill $PPID');
  await expect(store.update('STATUS.md', claim)).rejects.toMatchObject({ code: 'store-unsure' });
  expect(shown()).toBe(board());
});

test('a writer that keeps losing gives up', async () => {
  const { remote, store } = await shared();
  const overtaken = (text) => {
    remote.git(
      'branch',
      '--force',
      'blackboard',
      remote.git('commit-tree', '-p', 'blackboard', '-m', 'First', 'blackboard^{tree}').trim(),
    );
    return claim(text);
  };
  await expect(store.update('STATUS.md', overtaken, { timeout: 200 })).rejects.toMatchObject({ code: 'store-busy' });
});

test.each([
  { remote: '--all' },
  { branch: '-f' },
  { branch: 'a:main' },
  { branch: 'a b' },
  { branch: '*' },
  { branch: 'a..b' },
])('%j is no name', (options) => {
  expect(() => gitStore(options)).toThrow('is not valid');
});
