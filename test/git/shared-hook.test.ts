// The hook in a workspace whose files are on a shared branch.
import { installHooks } from 'blackboard-md/hooks';
import { storeAt, updateWorkspace } from 'blackboard-md/node';
import { afterAll, expect, test } from 'vitest';
import { gist, openWindow, opsFiles } from '../node/window.ts';
import { sandbox } from './sandbox.ts';

const box = sandbox();
afterAll(box.remove);

function setUp() {
  const clone = box.cloneOf(box.bare());
  clone.write({ ...opsFiles(), 'blackboard.json': '{ "store": { "remote": "origin", "branch": "work" } }' });
  const window = openWindow(clone.cwd, 'a', { actor: 'seo' });
  const work = () => window.runs(['write', 'seo/a.md', 'A'], () => clone.write({ 'seo/a.md': 'B' }));
  const end = (handoff) =>
    updateWorkspace(clone.cwd, (all) => all.endSession({ handoff, state: { now: handoff } }, { actor: 'seo' }));
  return { clone, window, work, end };
}

test('the end of a turn asks for what the branch lacks', async () => {
  const { window, work, end } = setUp();
  await work();
  await end('First');
  expect(await window.stop()).toBe(null);
  await work();
  expect(gist(await window.stop())).toBe('deny missing-handoff');
});

test("a read of an outdated copy gets the branch's text", async () => {
  const { clone, window, end } = setUp();
  await end('First');
  const text = (await storeAt(clone.cwd).open()).text('ops/STATE.md');
  const message = `ops/STATE.md is kept on the branch work of origin, and its copy here is ignored. The branch has:\n\n${text}`;
  expect((await window.begin('read', 'ops/STATE.md')).decision).toEqual({ action: 'deny', message });
  clone.write({ 'ops/STATE.md': text });
  expect(await window.tries('shell', 'cat ops/STATE.md ops/INSIGHTS.md')).toBe(null);
});

test('a hook that was installed before the store was set gains the reading tools', () => {
  const options = { host: 'claude', command: 'blackboard hook' } as const;
  const wider = { ...options, reads: true };
  expect(installHooks(installHooks('', options), wider)).toBe(installHooks('', wider));
});

test.each([
  [
    '{ "store": { "remote": "origin" } }',
    'A setting in blackboard.json is not valid (store.branch: must be a git name, such as origin or blackboard), so no command can tell where the shared files are. Ask a person to correct it.',
  ],
  [
    '{ "store": "origin" }',
    'A setting in blackboard.json is not valid (store: must hold a "remote" and a "branch"), so no command can tell where the shared files are. Ask a person to correct it.',
  ],
  [
    '{ "store": { "remote": "origin", "branch": "work" }, }',
    'blackboard.json is not valid JSON (property name expected), so no command can tell where the shared files are. Ask a person to correct it, with no comments or trailing commas.',
  ],
])('%s is refused with its cause', async (config, message) => {
  const { cwd } = box.repository({ 'blackboard.json': config });
  await expect(storeAt(cwd).open()).rejects.toMatchObject({ code: 'invalid-config', message });
});

test('an agent or a file that is named store is no store', async () => {
  const { cwd } = box.repository({ 'blackboard.json': '{ "files": { "store": { "path": "STORE.md" } } }' });
  expect((await storeAt(cwd).open()).config.store).toBe(undefined);
});
