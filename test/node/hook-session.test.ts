import { StatusFile } from 'blackboard-md';
import { CONTEXT_LIMITS } from 'blackboard-md/hooks';
import { readWorkspace, updateFile, updateWorkspace } from 'blackboard-md/node';
import { describe, expect, test } from 'vitest';
import { boardOf, folderWith } from './folder.ts';
import { gist, openWindow as openPlainWindow, opsFiles } from './window.ts';

const probe = ({ path }) => path === 'probe' && 'No.';
const openWindow = (root, session, options) => openPlainWindow(root, session, { rules: [probe], ...options });

/** The name under which a window is refused. */
async function nameOf(window) {
  const { decision } = await window.begin('write', 'probe', 'x');
  return /You act as (.*)\./.exec(decision.message)?.[1] ?? null;
}

describe('the actor', () => {
  const subagent = (root, agent_type, options) =>
    openWindow(root, 'a', { payload: { agent_id: 'sub', agent_type }, ...options });

  test('is bound by an opening sentence, for that session only, unless the environment names it', async () => {
    const { root } = folderWith(opsFiles());
    const window = openWindow(root, 'a');
    expect(await nameOf(window)).toBe(null);
    await window.prompt('You are the SEO agent, start from seo/CLAUDE.md');
    await window.prompt('Tell blog: "You are the blog agent"');
    const others = [openWindow(root, 'b'), openWindow(root, 'a', { actor: 'lead' })];
    expect(await Promise.all([window, ...others].map((one) => nameOf(one)))).toEqual(['seo', null, 'lead']);
  });

  test('is never a person or a stranger by its own word', async () => {
    const window = openWindow(folderWith(opsFiles()).root, 'a');
    await window.prompt('You are the Operator agent');
    expect((await window.prompt('You are the best agent')).message).toContain('"best" is not one of them');
    expect(await nameOf(window)).toBe(null);
  });

  test("of a subagent is its opening's, else its definition's, else its parent's", async () => {
    const opening = JSON.stringify({ type: 'user', message: { role: 'user', content: 'You are the lead agent.' } });
    const names = [];
    for (const [type, files] of [
      ['blog', { '.transcripts/a/subagents/agent-sub.jsonl': `${opening}\n{}` }],
      ['blog', {}],
      ['Explore', {}],
    ]) {
      const { root } = folderWith({ ...opsFiles(), ...files });
      const parent = openWindow(root, 'a');
      await parent.prompt('You are the seo agent');
      names.push(await nameOf(subagent(root, type)), await nameOf(parent));
    }
    expect(names).toEqual(['lead', 'seo', 'blog', 'seo', 'seo', 'seo']);
  });

  const row = (text) => text.replace('| T1 | Step 1 | pending | |', '| T1 | Step 1 | in_progress | Ada |');
  const claim = (text) => StatusFile.claim(text, 'T1', { actor: 'Ada' }).text;

  test.each([
    ['a claim by hand', 'write', row, 'Ada'],
    ['an acknowledgment', 'write', (text) => StatusFile.acknowledge(text, { actor: 'Ada' }).text, 'Ada'],
    ['a claim by the command', 'blackboard claim T1 --as Ada', claim, 'Ada'],
    ["another's claim during a command", 'npm test', claim, null],
    ['a claim for a person', 'write', (text) => row(text).replace('Ada', 'Operator'), null],
  ])('after %s', async (_, line, change, expected) => {
    const { root, write } = folderWith({ 'STATUS.md': boardOf(2) });
    const [window, text] = [openWindow(root, 'a'), change(boardOf(2))];
    await window.runs(line === 'write' ? ['write', 'STATUS.md', text] : ['shell', line], () =>
      write('STATUS.md', text),
    );
    expect(await nameOf(window)).toBe(expected);
  });
});

describe('a briefing', () => {
  test('reaches a subagent at its first call, and its work is then its own', async () => {
    const opening = JSON.stringify({ message: { content: [{ type: 'text', text: 'You are the blog agent.' }] } });
    const { root } = folderWith({ ...opsFiles(), '.transcripts/a/subagents/agent-sub.jsonl': opening });
    const [parent, helper] = [openPlainWindow(root, 'a'), openPlainWindow(root, 'a', { payload: { agent_id: 'sub' } })];
    await parent.prompt('You are the seo agent');
    const { decision, end } = await helper.begin('write', 'src/a.ts', 'x');
    await end();
    expect(decision).toEqual({ action: 'inform', message: readWorkspace(root).brief('blog').text });
    expect([await parent.stop(), (await helper.stop()).action]).toEqual([null, 'deny']);
  });

  test.each(['claude', 'codex', 'gemini'])('reaches %s with the name, and again after compaction', async (host) => {
    const { root } = folderWith(opsFiles());
    const window = openWindow(root, 'a', { host });
    const expected = { action: 'inform', message: readWorkspace(root).brief('seo').text };
    expect((await window.start()).message).toContain('the agents lead, seo, blog. This session has no name yet.');
    expect([await window.prompt('You are the seo agent'), await window.start('compact')]).toEqual([expected, expected]);
  });

  test("keeps within the host's limit", async () => {
    const { root } = folderWith({ 'STATUS.md': boardOf(900) });
    const { message } = await openWindow(root, 'a', { host: 'codex' }).start();
    expect(message).toBe(readWorkspace(root).brief(null, { budget: CONTEXT_LIMITS.codex }).text);
  });
});

describe('the end of a turn', () => {
  async function setUp() {
    const { root, write } = folderWith(opsFiles());
    const window = openWindow(root, 'a');
    await window.prompt('You are the seo agent');
    let count = 0;
    const work = (path = 'seo/page.html', by = window) =>
      by.runs(['write', path, `${++count}`], () => write(path, `${count}`));
    const end = (workspace) =>
      workspace.endSession({ handoff: `Page ${count}.`, state: { now: `Page ${count}` } }, { actor: 'seo' });
    const writeBack = () => window.runs(['shell', 'blackboard end'], () => updateWorkspace(root, end));
    return { root, write, window, work, writeBack };
  }

  test('asks nothing of a session that only read, whatever others changed', async () => {
    const { root, window, work } = await setUp();
    await window.runs(['shell', 'ls'], () => work('blog/a.md', openWindow(root, 'b', { actor: 'blog' })));
    expect(await window.stop()).toBe(null);
  });

  test.each(['seo/page.html', 'src/app.ts'])('asks once after a change to %s', async (path) => {
    const { window, work } = await setUp();
    await work(path);
    expect(gist(await window.stop())).toMatch(/^deny \w/);
    await work(path);
    expect([await window.stop(true), await window.stop()]).toEqual([null, null]);
  });

  test('asks nothing once the session has written back, until it works again', async () => {
    const { window, work, writeBack } = await setUp();
    await work();
    await writeBack();
    expect(await window.stop()).toBe(null);
    await work();
    await writeBack();
    await work();
    expect(gist(await window.stop())).toMatch(/^deny \w/);
  });

  test("holds the parent to a nameless subagent's work", async () => {
    const { root, window, work } = await setUp();
    const helper = openWindow(root, 'a', { payload: { agent_id: 'sub' } });
    await work('seo/page.html', helper);
    expect([await helper.stop(), (await window.stop()).action]).toEqual([null, 'deny']);
  });

  test('insists on the log entry of a status change', async () => {
    const { root, read, write } = folderWith({ 'STATUS.md': boardOf(2) });
    const window = openWindow(root, 'a');
    const edit = (old, text) =>
      window.runs(['edit', 'STATUS.md', old, text], () => write('STATUS.md', read('STATUS.md').replace(old, text)));
    await edit('Step 1 | pending | |', 'Step 1 | in_progress | Ada |');
    await edit('- 2026-03-02 09:00', '- 2026-03-02 09:05 − Ada started T1.\n- 2026-03-02 09:00');
    await edit('in_progress', 'done');
    expect(gist(await window.stop())).toBe('deny missing-log-entry');
  });

  describe.each([
    ['frees a task', '| T1 |\n', '| |\n', 'T2', 'inform missing-log-entry'],
    [
      "finishes a person's task",
      'Approve | pending',
      'Approve | done',
      'T1',
      'inform missing-log-entry planned-for-other',
    ],
  ])('of a session that %s by hand', (_, old, text, id, warned) => {
    const board = `| ID | Task | Status | Owner | Depends on |\n|---|---|---|---|---|
| T1 | Approve | pending | Operator | |\n| T2 | Spend | pending | | T1 |\n\n## Log\n\n- 2026-03-02 09:00 − File initialized.\n`;

    async function editAndClaim() {
      const { root, read, write, path } = folderWith({ 'STATUS.md': board });
      const window = openWindow(root, 'a', { actor: 'Bo' });
      const edit = () => write('STATUS.md', read('STATUS.md').replace(old, text));
      expect(gist(await window.runs(['edit', 'STATUS.md', old, text], edit))).toBe(warned);
      const run = (operation, word) =>
        window.runs(['shell', `blackboard ${operation}`], () =>
          updateFile(path('STATUS.md'), (now) => StatusFile[operation](now, word, { actor: 'Bo' })),
        );
      await run('claim', 'T2');
      return { window, run };
    }

    test('asks for the entry, which a claim is not', async () => {
      const { message } = await (await editAndClaim()).window.stop();
      expect(message.match(/error missing-log-entry: \w+/g)).toEqual([`error missing-log-entry: ${id}`]);
    });

    test('asks nothing once the log names the row', async () => {
      const { window, run } = await editAndClaim();
      await run('note', `${id} was agreed by phone.`);
      expect(await window.stop()).toBe(null);
    });
  });
});

test.each([
  ['# You’re the Fay agent', 'Fay'],
  ['You are the Fay agent. Begin.', 'Fay'],
  ['You are the Ada agent for this feature', 'Ada'],
  ['You are the coding agent for this repo', null],
])('where any name may join, %j names %j', async (prompt, name) => {
  const { root } = folderWith({ 'STATUS.md': StatusFile.claim(boardOf(1), 'T1', { actor: 'Ada' }).text });
  const window = openWindow(root, 'a');
  await window.prompt(prompt);
  expect(await nameOf(window)).toBe(name);
});

test("a subagent's first call waits for a transcript that lags", async () => {
  const { root, write } = folderWith({ ...opsFiles(), '.transcripts/a.jsonl': '{}' });
  await openWindow(root, 'a').prompt('You are the seo agent');
  const verdict = openPlainWindow(root, 'a', { payload: { agent_id: 'sub' } }).tries('write', 'seo/a.md', 'x');
  await new Promise((resume) => setTimeout(resume, 30));
  write(
    '.transcripts/a/subagents/agent-sub.jsonl',
    JSON.stringify({ message: { content: 'You are the blog agent.' } }),
  );
  expect(await verdict).toBe('deny outside-folder');
});

test.each([
  ['Ann: Starting T1 now', null],
  ['Ann: T1 looks hard', 'deny missing-log-entry'],
])('a row that is changed after the entry %j gets %j at the end of the turn', async (entry, expected) => {
  const { root, read, write } = folderWith({ 'STATUS.md': `${boardOf(1)}- 2026-03-02 08:00 − ${entry}\n` });
  const window = openWindow(root, 'a', { actor: 'Ann' });
  const text = read('STATUS.md').replace(/pending *\| *\|/, 'in_progress | Ann |');
  await window.runs(['write', 'STATUS.md', text], () => write('STATUS.md', text));
  expect([read('STATUS.md').includes('in_progress'), gist(await window.stop())]).toEqual([true, expected]);
});
