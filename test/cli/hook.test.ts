import { spawn } from 'node:child_process';
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { payloadsOf, TOOLS } from '../hooks/payloads.ts';
import { boardOf, finished, folderWith } from '../node/folder.ts';
import { opsFiles } from '../node/window.ts';
import { blackboard, COMMAND } from './run.ts';

const containing = (text) => expect.stringContaining(text);
const permission = (permissionDecision, code) => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: containing(code) },
});
const context = (hookEventName, text) => ({
  hookSpecificOutput: { hookEventName, additionalContext: containing(text) },
});
const decided = (decision, text) => ({ decision, reason: containing(text) });

test.each([
  ['claude', 'UserPromptSubmit', permission('deny', 'outside-folder'), permission('ask', 'human-only'), 'block'],
  ['codex', 'UserPromptSubmit', permission('deny', 'outside-folder'), permission('deny', 'human-only'), 'block'],
  ['gemini', 'BeforeAgent', decided('deny', 'outside-folder'), decided('deny', 'human-only'), 'deny'],
])('a session of %s goes through the built command', async (host, promptEvent, denial, question, stop) => {
  const { root, write } = folderWith(opsFiles());
  const window = payloadsOf(host, root);
  const send = async (payload) => {
    const { code, stdout, stderr } = await blackboard(root, `hook --host ${host}`, { input: JSON.stringify(payload) });
    expect([code, stderr]).toEqual([0, '']);
    return stdout === '' ? null : JSON.parse(stdout);
  };
  const writing = (path) => window.call(TOOLS[host].write(path, 'Text.\n'));
  expect(await send(window.start())).toEqual(context('SessionStart', 'no name yet'));
  expect(await send(window.prompt('You are the seo agent'))).toEqual(context(promptEvent, '# Briefing for seo'));
  expect(await send(writing('blog/a.md').before)).toEqual(denial);
  expect(await send(writing('CLAUDE.md').before)).toEqual(question);
  const { before, after } = writing('seo/a.md');
  expect(await send(before)).toBe(null);
  write('seo/a.md', 'Text.\n');
  expect(await send(after)).toBe(null);
  expect([await send(window.stop()), await send(window.stop(true))]).toEqual([decided(stop, 'Write back'), null]);
});

test('BLACKBOARD_AGENT names the actor', async () => {
  const { root } = folderWith(opsFiles());
  const input = JSON.stringify(payloadsOf('claude', root).call(TOOLS.claude.write('blog/a.md', 'x')).before);
  const run = async (name) => (await blackboard(root, 'hook', { input, env: { BLACKBOARD_AGENT: name } })).stdout;
  expect([await run('blog'), await run('seo')]).toEqual(['', containing('outside-folder')]);
});

test.each(['hook', 'hook --host nobody'])('%j with a broken payload blocks nothing', async (line) => {
  expect(await blackboard(folderWith().root, line, { input: '{' })).toMatchObject({ code: 1, stdout: '' });
});

test('an unrelated file loads no format, and damaged saved code changes no answer', async () => {
  const { root, path } = folderWith({ 'project/STATUS.md': boardOf(1) });
  cpSync(COMMAND, path('blackboard.cjs'));
  cpSync(join(dirname(COMMAND), 'command'), path('command'), {
    recursive: true,
    filter: (one) => !one.endsWith('.cache'),
  });
  const saved = () => readdirSync(path('command')).filter((name) => name.endsWith('.cache'));
  const run = (file) => {
    const child = spawn(process.execPath, [path('blackboard.cjs'), 'hook'], { cwd: root });
    child.stdin.end(JSON.stringify(payloadsOf('claude', path('project')).call(TOOLS.claude.write(file, 'x')).before));
    return finished(child);
  };
  const hasLoadedFormats = () => saved().some((name) => name.startsWith('judging'));
  expect([await run('a.ts'), hasLoadedFormats()]).toEqual([{ code: 0, stdout: '', stderr: '' }, false]);
  const first = await run('STATUS.md');
  expect([first.stdout, hasLoadedFormats(), await run('STATUS.md')]).toEqual([containing('row-removed'), true, first]);
  for (const name of saved()) writeFileSync(path(`command/${name}`), 'damaged');
  expect(await run('STATUS.md')).toEqual(first);
});
