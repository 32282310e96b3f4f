import { readFileSync, rmSync } from 'node:fs';
import { StatusFile } from 'blackboard-md';
import { updateFile } from 'blackboard-md/node';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sandbox } from '../git/sandbox.ts';
import { boardOf, folderWith } from './folder.ts';
import { gist, openWindow, opsFiles } from './window.ts';

const start = StatusFile.claim(boardOf(3), 'T1', { actor: 'Ada' }).text;
const claim = (text, id, actor) => StatusFile.claim(text, id, { actor }).text;
const finish = (text) => StatusFile.complete(text, 'T1', { actor: 'Ada' }).text;
const withoutT3 = (text) => text.replace(/\| T3 .*\n/, '');
const keptText = ({ message }) => readFileSync(/kept in (.*)/.exec(message)[1], 'utf8');

function setUp(host = 'claude') {
  const folder = folderWith({ 'STATUS.md': start });
  const [ada, bo] = ['Ada', 'Bo'].map((actor) => openWindow(folder.root, actor, { host, actor }));
  const change = (edit) => () => folder.write('STATUS.md', edit(folder.read('STATUS.md')));
  return { ...folder, ada, bo, change };
}

describe('a shell write', () => {
  test.each(['claude', 'codex', 'gemini'])(
    'through %s is reported with a copy, which may be put back',
    async (host) => {
      const { bo, change } = setUp(host);
      const withoutT1 = (text) => text.replace(/\| T1 .*\n/, '');
      const decision = await bo.runs(['shell', 'sed -i /T1/d STATUS.md'], change(withoutT1));
      expect([gist(decision), keptText(decision)]).toEqual([expect.stringMatching(/^deny .*row-removed/), start]);
      expect(
        await bo.runs(
          ['write', 'STATUS.md', start],
          change(() => start),
        ),
      ).toBe(null);
    },
  );

  test.each([
    ['python3 - <<EOF\nopen("STATUS.md", "w")\nEOF', 'inform row-removed'],
    ['npm run tidy', 'inform row-removed'],
    ['cat STATUS.md', 'inform row-removed'],
  ])('during %j is %j', async (line, expected) => {
    const { bo, change } = setUp();
    expect(gist(await bo.runs(['shell', line], change(withoutT3)))).toBe(expected);
  });

  test('that is legal passes', async () => {
    const { bo, change } = setUp();
    expect(
      await bo.runs(
        ['shell', 'sed -i s/a/b/ STATUS.md'],
        change((text) => claim(text, 'T2', 'Bo')),
      ),
    ).toBe(null);
  });

  test('is seen although the command failed, or a later write hides it', async () => {
    const { bo, change, path } = setUp();
    const { end } = await bo.begin('shell', 'sed -i /T3/d STATUS.md; blackboard note hi; false');
    change(withoutT3)();
    await updateFile(path('STATUS.md'), (text) => StatusFile.note(text, 'hi', { actor: 'Bo' }));
    expect(gist(await end({ hook_event_name: 'PostToolUseFailure' }))).toBe('inform row-removed');
  });

  test('that removes what marks the workspace is still judged by it', async () => {
    const { root, path } = folderWith(opsFiles());
    const seo = openWindow(root, 'a', { actor: 'seo' });
    const remove = () => rmSync(path('ops'), { recursive: true });
    expect(gist(await seo.runs(['shell', 'python3 remove.py ops/STATE.md'], remove))).toBe(
      'inform row-removed not-owner human-only',
    );
  });
});

test('an inexact edit is judged afterwards', async () => {
  const { bo, change } = setUp('gemini');
  expect(gist(await bo.runs(['edit', 'STATUS.md', '|T3|Step 3|pending||', ''], change(withoutT3)))).toBe(
    'deny row-removed',
  );
});

describe('no blame falls on an agent', () => {
  const line = ['shell', 'sed -i s/nothing/much/ STATUS.md'];

  test("for another's command", async () => {
    const { bo, path } = setUp();
    expect(await bo.runs(line, () => updateFile(path('STATUS.md'), finish))).toBe(null);
  });

  test("for another's edit, whether or not its own hook has run yet", async () => {
    const edit = ['write', 'STATUS.md', finish(start)];
    const [one, two] = [setUp(), setUp()];
    expect(
      await one.bo.runs(line, () =>
        one.ada.runs(
          edit,
          one.change(() => edit[2]),
        ),
      ),
    ).toBe(null);
    expect(await two.bo.runs(line, () => two.ada.begin(...edit).then(two.change(() => edit[2])))).toBe(null);
  });

  test("for a person's edit during a command, or between two calls", async () => {
    const { bo, change } = setUp();
    expect(await bo.runs(['shell', 'npm test'], change(finish))).toBe(null);
    change(withoutT3)();
    expect(await bo.runs(line, () => {})).toBe(null);
  });

  test("for a person's edit just before its own", async () => {
    const { bo, change } = setUp();
    const both = change((text) => finish(text).replace('Step 2', 'Second step'));
    expect(await bo.runs(['edit', 'STATUS.md', 'Step 2', 'Second step'], both)).toBe(null);
  });
});

describe('two edits that race past their checks', () => {
  const [hers, his] = [claim(start, 'T2', 'Ada'), claim(start, 'T2', 'Bo')];

  async function race() {
    const { ada, bo, write } = setUp();
    const [first, second] = [await ada.begin('write', 'STATUS.md', hers), await bo.begin('write', 'STATUS.md', his)];
    expect([first.decision, second.decision]).toEqual([null, null]);
    write('STATUS.md', hers);
    return { first, second, overwrite: () => write('STATUS.md', his) };
  }

  test('are caught at the second', async () => {
    const { first, second, overwrite } = await race();
    expect(await first.end()).toBe(null);
    overwrite();
    const decision = await second.end();
    expect([gist(decision), keptText(decision)]).toEqual([expect.stringMatching(/^deny .*log-rewritten/), hers]);
  });

  test('are caught at the first, if both land before either hook', async () => {
    const { first, second, overwrite } = await race();
    overwrite();
    expect(await second.end()).toBe(null);
    const decision = await first.end();
    expect([decision.action, keptText(decision)]).toEqual(['inform', hers]);
    expect(decision.message).toMatch(/^Another write to STATUS.md has replaced your edit\./);
  });

  test('are caught by the text that the host found', async () => {
    const { second, overwrite } = await race();
    overwrite();
    expect(gist(await second.end({ tool_response: { originalFile: hers } }))).toMatch(/^deny .*log-rewritten/);
  });
});

test('a board that moves has lost nothing', async () => {
  const { bo, path, write } = setUp();
  const move = () => write('docs/STATUS.md', start) ?? rmSync(path('STATUS.md'));
  expect(await bo.runs(['shell', 'mv STATUS.md docs'], move)).toBe(null);
});

test("a program that is given a path is not blamed for a person's edit", async () => {
  const { root, read, write } = folderWith(opsFiles());
  const { runs } = openWindow(root, 'a', { actor: 'seo' });
  const during = (path) => runs(['shell', 'md5sum CLAUDE.md'], () => write(path, `${read(path)}\nMore.\n`));
  expect([await during('lead/CLAUDE.md'), gist(await during('CLAUDE.md'))]).toEqual([null, 'inform human-only']);
});

test("another's declined call does not hide a fault", async () => {
  const { ada, bo, change } = setUp();
  const line = ['shell', 'sed -i s/a/b/ STATUS.md'];
  await ada.begin(...line);
  expect(gist(await bo.runs(line, change(finish)))).toBe('inform not-owner');
  await ada.prompt('No, leave it.');
  expect(gist(await bo.runs(line, change(withoutT3)))).toBe('deny row-removed');
});

test('what git still holds after a switch or a stash is not lost', async () => {
  const repositories = sandbox();
  onTestFinished(repositories.remove);
  const { cwd, git, commit, write } = repositories.repository({ 'STATUS.md': boardOf(3) });
  commit({ 'STATUS.md': start });
  const { runs } = openWindow(cwd, 'a', { actor: 'Bo' });
  const run = async (line) => gist(await runs(['shell', `git ${line}`], () => git(...line.split(' '))));
  expect([await run('checkout -b old HEAD~'), await run('switch main')]).toEqual([null, null]);
  write({ 'STATUS.md': claim(start, 'T2', 'Cy') });
  expect([await run('stash'), await run('stash pop'), await run('restore .')]).toEqual([
    'inform',
    null,
    'inform log-rewritten',
  ]);
  const tidy = () => commit({ 'STATUS.md': withoutT3(start) });
  expect(gist(await runs(['shell', 'npm run tidy && git commit -am tidy'], tidy))).toBe('inform row-removed');
});
