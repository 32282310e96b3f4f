import * as fs from 'node:fs';
import { StatusFile } from 'blackboard-md';
import { findRoot, readWorkspace, updateFile, updateWorkspace, watchWorkspace } from 'blackboard-md/node';
import { openWorkspace } from 'blackboard-md/workspace';
import { expect, onTestFinished, test, vi } from 'vitest';
import { boardOf, finished, folderWith, startScript } from './folder.ts';
import { opsFiles } from './window.ts';

test('readWorkspace agrees with the map, and reports a file that is not UTF-8', () => {
  const { root, write } = folderWith(opsFiles());
  expect(readWorkspace(root).brief('seo')).toEqual(openWorkspace(opsFiles()).brief('seo'));
  write('ops/INSIGHTS.md', Buffer.from([0xff]));
  expect(
    readWorkspace(root)
      .lint()
      .map(({ path, code }) => [path, code]),
  ).toEqual([['ops/INSIGHTS.md', 'unreadable-file']]);
});

test('readWorkspace reads only the files of the layout', async () => {
  const { root } = folderWith({ 'STATUS.md': boardOf(1), 'src/a/b/c/notes.md': '', 'node_modules/x/STATUS.md': '' });
  const script = `const seen = new Set();
    for (const name of ['readFileSync', 'readdirSync']) {
      const real = fs[name];
      fs.default[name] = (path, options) => (seen.add(path.slice(process.cwd().length)), real(path, options));
    }
    (await import('node:module')).syncBuiltinESMExports();
    disk.readWorkspace().lint();
    console.log(JSON.stringify([...seen].sort()));`;
  expect(JSON.parse((await finished(startScript(script, root))).stdout)).toEqual([
    '',
    '/STATUS.md',
    '/src',
    '/src/a',
    '/src/a/b',
  ]);
});

test('findRoot is not misled by a file of the same name, and stops at the top of a repository', () => {
  const { root, path } = folderWith({
    ...opsFiles(),
    'seo/docs/validation.md': '',
    'site/.git/HEAD': '',
    'site/a/STATUS.md': '',
  });
  expect(['seo/docs', 'site', 'site/a/b'].map((folder) => findRoot(path(folder)))).toEqual([
    root,
    path('site'),
    path('site/a'),
  ]);
});

test('updateWorkspace decides again on what the files hold once they are locked', async () => {
  const { root, read, write } = folderWith(opsFiles());
  let runs = 0;
  const result = await updateWorkspace(root, (workspace) => {
    const ended = workspace.endSession({ handoff: 'Done.', state: { now: 'Idle' } }, { actor: 'seo' });
    if (runs++ === 0) write('ops/STATE.md', `${read('ops/STATE.md')}\nA late remark.\n`);
    return ended;
  });
  expect(result.files).toEqual({ 'seo/CLAUDE.md': read('seo/CLAUDE.md'), 'ops/STATE.md': read('ops/STATE.md') });
  expect(read('ops/STATE.md')).toMatch(/Idle.*A late remark/s);
});

test('watchWorkspace follows replacements, new folders and deletions', async () => {
  const { root, path, write } = folderWith({ 'STATUS.md': boardOf(2) });
  const seen = [];
  const listener = (workspace, changed) =>
    seen.push([...changed, StatusFile.ready(workspace.text('STATUS.md')).length]);
  const watcher = watchWorkspace(root, listener, { delay: 1 });
  onTestFinished(() => watcher.close());
  const claim = (id) => updateFile(path('STATUS.md'), (text) => StatusFile.claim(text, id, { actor: 'Ada' }));
  const steps = [
    () => claim('T1'),
    () => claim('T2'),
    () => write('new/STATUS.md', boardOf(1)),
    () => fs.rmSync(path('new'), { recursive: true }),
  ];
  for (const [index, step] of steps.entries()) {
    write('unrelated.txt', `${index}`);
    await step();
    await vi.waitUntil(() => seen.length > index + 1, { timeout: 20_000, interval: 5 });
  }
  expect(seen).toEqual([
    ['STATUS.md', 2],
    ['STATUS.md', 1],
    ['STATUS.md', 0],
    ['new/STATUS.md', 0],
    ['new/STATUS.md', 0],
  ]);
});
