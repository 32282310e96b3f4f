// What stays under .blackboard/.
import { readdirSync, statSync } from 'node:fs';
import { InsightsFile } from 'blackboard-md';
import { updateFile } from 'blackboard-md/node';
import { scaffold } from 'blackboard-md/workspace';
import { describe, expect, test } from 'vitest';
import { folderWith } from './folder.ts';
import { gist, openWindow, opsFiles } from './window.ts';

/** The kinds of file in any .blackboard/ that hold this text. */
function copiesOf(text, { root, path, read }) {
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter(
    (name) => name.includes('.blackboard') && statSync(path(name)).isFile() && read(name).includes(text),
  );
  return files.map((name) => /kept|baseline|call|broken|last/.exec(name)?.[0] ?? name).sort();
}

describe('a redacted text', () => {
  const PATH = 'ops/INSIGHTS.md';
  const redact = (text) => InsightsFile.redact(text, 0, { actor: 'Operator' }).text;

  async function setUp() {
    const folder = folderWith(opsFiles());
    const { root, path, read, write } = folder;
    const [seo, blog] = [openWindow(root, 'a', { actor: 'seo' }), openWindow(root, 'b')];
    const add = (said) =>
      updateFile(path(PATH), (text) => InsightsFile.add(text, { to: 'all', text: said }, { actor: 'seo' }));
    await add('The key is hunter2');
    const whole = read(PATH);
    await blog.runs(['shell', `sed -i /key/d ${PATH}`], () => write(PATH, whole.replace(/.*key.*\n/, '')));
    write(PATH, whole);
    await add('Short titles win');
    await seo.begin('shell', 'sleep 100');
    expect(copiesOf('hunter2', folder)).toEqual(['baseline', 'broken', 'call', 'kept', 'last']);
    return { ...folder, seo, blog, add };
  }

  test('is gone once updateFile has written', async () => {
    const folder = await setUp();
    await updateFile(folder.path(PATH), redact);
    expect(copiesOf('hunter2', folder)).toEqual([]);
  });

  test('is gone after an edit that a person has approved', async () => {
    const folder = await setUp();
    const text = redact(folder.read(PATH));
    await folder.blog.runs(['write', PATH, text], () => folder.write(PATH, text));
    expect(copiesOf('hunter2', folder)).toEqual([]);
  });

  test("is gone at the next command after a person's editor, and later copies stay", async () => {
    const folder = await setUp();
    folder.write(PATH, redact(folder.read(PATH)));
    await folder.blog.runs(['shell', 'ls'], () => {});
    expect(copiesOf('hunter2', folder)).toEqual([]);
    await folder.seo.runs(['write', 'seo/a.md', 'A'], () => folder.write('seo/a.md', 'A'));
    await folder.seo.runs(['shell', 'ls'], () => {});
    expect(gist(await folder.seo.stop())).toBe('deny missing-handoff missing-state');
  });

  const overwrite = (folder, mark) => folder.write(PATH, folder.read(PATH).replace('hunter2', mark));

  test('is gone when an editor puts the bare mark over it, between calls or during one', async () => {
    const [between, during] = [await setUp(), await setUp()];
    overwrite(between, '[redacted]');
    await between.blog.runs(['shell', 'ls'], () => {});
    const decision = await during.blog.runs(['shell', 'npm test'], () => overwrite(during, '[redacted]'));
    expect([copiesOf('hunter2', between), copiesOf('hunter2', during)]).toEqual([[], []]);
    expect(JSON.stringify(decision)).not.toContain('hunter2');
  });

  test('is neither quoted nor kept again when an editor puts something else over it', async () => {
    const folder = await setUp();
    const { message } = await folder.blog.runs(['shell', 'npm test'], () => overwrite(folder, '***'));
    expect(message).toMatchInlineSnapshot(`
      "ops/INSIGHTS.md changed while your last call ran, and now breaks a rule. If that was not your doing, leave it and tell a person.

      ops/INSIGHTS.md:3:25: error log-rewritten: An earlier entry was changed or removed.
        next: Do not restore it unasked: a person who is taking out a secret should put [redacted] in its place."
    `);
    expect(copiesOf('hunter2', folder)).toEqual(['baseline', 'broken', 'call', 'kept', 'last']);
  });

  test('is not assumed from a new entry that holds the mark', async () => {
    const folder = await setUp();
    await folder.add('The token is [redacted]');
    await folder.blog.runs(['shell', 'ls'], () => {});
    expect(copiesOf('hunter2', folder)).toEqual(['baseline', 'broken', 'call', 'kept', 'last']);
  });
});

test("a session's baseline holds no private file of another agent", async () => {
  const files = scaffold({ layout: 'folders', agents: ['lead', 'a', 'b'] });
  const folder = folderWith({ ...files, 'b/state.md': '# State\n\n- Now: Surprise\n' });
  const window = openWindow(folder.root, 'a', { actor: 'a' });
  await window.runs(['write', 'a/x.txt', 'X'], () => folder.write('a/x.txt', 'X'));
  expect(copiesOf('Surprise', folder)).toEqual([]);
  expect(gist(await window.stop())).toBe('deny missing-state missing-log-entry');
});
