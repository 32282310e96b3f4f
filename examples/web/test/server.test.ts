import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { gitStore } from 'blackboard-md/node';
import { writeScratch } from '../server/scratch.ts';
import type { Outcome, Snapshot } from '../shared/protocol.ts';
import { sampleFiles } from '../shared/sample.ts';
import { largeBoard, serve, serveFolder } from './setup.ts';

const CLAIM = {
  type: 'move',
  path: 'STATUS.md',
  id: 'T10',
  move: 'claim',
  reason: '',
  expect: { status: 'pending', owner: null },
};

/** Unlike fetch, it sends the path and the Host header as given. */
async function ask(url: string, path: string, headers = {}, body?: string): Promise<IncomingMessage> {
  const method = body === undefined ? 'GET' : 'POST';
  const [response] = await once(request(url, { path, method, headers, agent: false }).end(body), 'response');
  return response;
}

/** The HTTP status, then the codes of the outcome. */
async function post(url: string, action: unknown, headers: object = { origin: url }): Promise<string> {
  const response = await ask(url, '/actions', headers, typeof action === 'string' ? action : JSON.stringify(action));
  const { notes }: Outcome = JSON.parse(await text(response));
  return [response.statusCode, ...notes.map(({ code }) => code)].join(' ');
}

async function firstSnapshot(url: string, isAwaited = (_: Snapshot) => true): Promise<Snapshot> {
  const events = await ask(url, '/events');
  for await (const line of createInterface(events)) {
    if (!line.startsWith('data: ')) continue;
    const snapshot = JSON.parse(line.slice('data: '.length));
    if (!isAwaited(snapshot)) continue;
    events.destroy();
    return snapshot;
  }
  throw new Error('No snapshot was sent.');
}

test('binds to loopback, and answers only to its own Host', async (t) => {
  const { url } = await serve(t);
  const { hostname, port } = new URL(url);
  assert.equal(hostname, '127.0.0.1');
  assert.equal((await ask(url, '/', { host: `localhost:${port}` })).statusCode, 200);
  for (const host of [`other.test:${port}`, `localhost.other.test:${port}`, 'localhost:1'])
    for (const path of ['/', '/events']) assert.equal((await ask(url, path, { host })).statusCode, 403);
});

test('takes a write only from its own Origin', async (t) => {
  const { url, read } = await serve(t);
  const before = read('STATUS.md');
  for (const origin of ['http://other.test', 'http://127.0.0.1:1', 'null']) {
    assert.equal(await post(url, CLAIM, { origin }), '403 forbidden');
    assert.equal((await ask(url, '/events', { origin })).statusCode, 403);
  }
  assert.equal(await post(url, CLAIM, {}), '403 forbidden');
  assert.equal(read('STATUS.md'), before);
  assert.equal(await post(url, CLAIM), '200');
});

test('serves no file by its path', async (t) => {
  const { url } = await serve(t);
  for (const path of ['/STATUS.md', '/../package.json', '/%2e%2e/package.json', '/main.tsx', '//', '/%'])
    assert.equal((await ask(url, path)).statusCode, 404);
});

test('neither reads nor writes outside the workspace, even through a link', async (t) => {
  const outside = await serve(t, { 'STATUS.md': largeBoard(10).replaceAll('Migrate', 'Private') });
  const before = outside.read('STATUS.md');
  const root = writeScratch({ 'STATUS.md': largeBoard(10), '.env': 'Private', 'docs/notes.txt': 'Private' });
  symlinkSync(join(outside.root, 'STATUS.md'), join(root, 'docs/STATUS.md'));
  symlinkSync(outside.root, join(root, 'linked'));
  const { url } = await serveFolder(t, root);

  const snapshot = await firstSnapshot(url);
  assert.deepEqual(Object.keys(snapshot.withheld), ['docs/STATUS.md', 'linked/STATUS.md']);
  assert.doesNotMatch(JSON.stringify(snapshot), /Private/);
  const paths = [`../${basename(outside.root)}/STATUS.md`, join(outside.root, 'STATUS.md'), '.env', 'new/STATUS.md'];
  for (const path of [...paths, 'docs/STATUS.md', 'linked/STATUS.md'])
    assert.equal(await post(url, { ...CLAIM, path }), '409 unknown-file');
  assert.equal(outside.read('STATUS.md'), before);
});

test('refuses what is no action, or one for another kind of file', async (t) => {
  const { url } = await serve(t);
  for (const body of ['{', 'null', { ...CLAIM, move: 'serialize' }])
    assert.equal(await post(url, body), '400 invalid-argument');
  assert.equal(await post(url, { ...CLAIM, reason: 'x'.repeat(70_000) }), '413 too-large');
  assert.equal(await post(url, { ...CLAIM, path: 'ops/STATE.md' }), '409 unknown-file');
  assert.equal(await post(url, { ...CLAIM, id: 'T99' }), '409 unknown-task');
});

test('lets one of two racing claims win', async (t) => {
  const { url } = await serve(t);
  assert.deepEqual((await Promise.all([post(url, CLAIM), post(url, CLAIM)])).sort(), ['200', '409 stale-view']);
});

test('says why a file cannot be read', async (t) => {
  const root = writeScratch(sampleFiles());
  writeFileSync(join(root, 'ops/REQUESTS.md'), Buffer.from([0x7c, 0xff, 0x7c]));
  const { url } = await serveFolder(t, root);
  assert.match((await firstSnapshot(url)).withheld['ops/REQUESTS.md'] ?? '', /is not UTF-8/);
});

test('shows and writes a shared branch, and says when it is out of reach', { timeout: 60_000 }, async (t) => {
  const root = writeScratch({ 'blackboard.json': '{ "store": { "remote": "origin", "branch": "blackboard" } }' });
  const remote = writeScratch({});
  t.after(() => rmSync(remote, { recursive: true }));
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, stdio: 'pipe' });
  git('init');
  git('init', '--bare', join(remote, 'shop.git'));
  git('remote', 'add', 'origin', join(remote, 'shop.git'));
  git('config', 'user.name', 'Example');
  git('config', 'user.email', 'example@example.com');
  const store = gitStore({ cwd: root });
  await store.update('STATUS.md', () => largeBoard(10), { initial: '' });
  const { url } = await serveFolder(t, root);
  const showing = (text: string) => firstSnapshot(url, ({ files }) => files['STATUS.md'] === text);

  assert.deepEqual((await showing(largeBoard(10))).withheld, {});
  assert.equal(await post(url, CLAIM), '200');
  const claimed = largeBoard(10).replace('10 | pending |  |', '10 | in_progress | Operator |');
  assert.equal(await store.read('STATUS.md'), claimed);
  await showing(claimed);
  await store.update('STATUS.md', () => largeBoard(11));
  await showing(largeBoard(11));

  renameSync(join(remote, 'shop.git'), join(remote, 'moved.git'));
  assert.equal(await post(url, CLAIM), '409 store-offline');
  const { files, withheld } = await firstSnapshot(url, (snapshot) => 'blackboard.json' in snapshot.withheld);
  assert.match(withheld['blackboard.json'] ?? '', /^Could not reach the branch blackboard of origin/);
  assert.equal(files['STATUS.md'], largeBoard(11));
});

test('the command serves a scratch sample, and removes it on exit', async (t) => {
  const child = spawn(process.execPath, ['--import', 'tsx', 'server/main.ts', '--port', '0']);
  t.after(() => child.kill());
  const [output] = await once(child.stdout, 'data');
  const [, url = '', folder = ''] = /Board: +(.+)\nFolder: (.+)\n/.exec(String(output)) ?? [];
  assert.match(String((await firstSnapshot(url)).files['STATUS.md']), /^# Shop launch/);
  child.kill();
  await once(child, 'exit');
  assert.equal(existsSync(folder), false);
});
