import { execSync } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { payloadsOf, TOOLS } from '../hooks/payloads.ts';
import { boardOf, folderWith } from '../node/folder.ts';
import { opsFiles } from '../node/window.ts';
import { blackboard, COMMAND } from './run.ts';

const json = async (root, line) => JSON.parse((await blackboard(root, `${line} --json`)).stdout);

test.each([
  ['status', 'STATUS.md'],
  ['ops', 'seo/CLAUDE.md'],
  ['team', 'CLAUDE.md'],
  ['folders', 'seo/role.md'],
])('`%s` lints clean, and a second run changes nothing', async (layout, start) => {
  const { root } = folderWith();
  const line = `init --layout ${layout} --agents lead,seo --coordinator lead --hooks claude,codex,gemini`;
  const first = await json(root, line);
  expect(first.sentences).toContain(`You are the seo agent, start from ${start}`);
  expect(first.paths.includes('.gitignore')).toBe(layout === 'status');
  expect(await json(root, 'check')).toEqual({ ok: true, diagnostics: [] });
  for (const again of [line, 'init'])
    expect(await json(root, again)).toMatchObject({ paths: [], sentences: first.sentences });
});

test('nothing is overwritten', async () => {
  const { root, read } = folderWith({
    'STATUS.md': boardOf(1),
    '.gitignore': 'dist\r\n.env',
    '.claude/settings.json': '{\n  "model": "mine"\n}\n',
  });
  await json(root, 'init --layout status --hooks claude');
  expect([read('STATUS.md'), read('.gitignore')]).toEqual([boardOf(1), 'dist\r\n.env']);
  expect(JSON.parse(read('.claude/settings.json'))).toMatchObject({ model: 'mine', hooks: { PreToolUse: [{}] } });
});

test('damaged settings and a dry run write nothing at all', async () => {
  const { root } = folderWith({ '.claude/settings.json': '{' });
  expect((await json(root, 'init --hooks claude')).diagnostics[0].code).toBe('invalid-settings');
  expect((await json(root, 'init --dry-run')).paths).toEqual(['STATUS.md', '.gitignore']);
  expect(readdirSync(root)).toEqual(['.claude']);
});

test.each([
  ['claude', '.claude/settings.json', 'PreToolUse', true],
  ['claude', '.claude/settings.json', 'PreToolUse', false],
  ['codex', '.codex/hooks.json', 'PreToolUse', true],
  ['gemini', '.gemini/settings.json', 'BeforeTool', true],
])('the line that is installed for %s runs (%#)', async (host, settings, event, isLocal) => {
  const { root, path, read } = folderWith({ 'STATUS.md': boardOf(1), 'src/a.ts': '' });
  execSync('git init -q', { cwd: root });
  mkdirSync(path('node_modules'));
  if (isLocal) symlinkSync(dirname(dirname(COMMAND)), path('node_modules/blackboard-md'));
  await json(root, `init --hooks ${host}`);
  const { command } = JSON.parse(read(settings)).hooks[event][0].hooks[0];
  expect(command.includes(COMMAND)).toBe(!isLocal);
  const input = JSON.stringify(payloadsOf(host, root).call(TOOLS[host].write('STATUS.md', 'Gone.\n')).before);
  const env = { PATH: process.env.PATH, CLAUDE_PROJECT_DIR: root, GEMINI_PROJECT_DIR: root };
  expect(execSync(command, { cwd: path('src'), input, env, encoding: 'utf8' })).toMatch(/"deny".*row-removed/);
});

test('beside a CLAUDE.md that is there, no answer is lost', async () => {
  const { root, read } = folderWith({ 'CLAUDE.md': '# Ours\n' });
  const { kept, unwritten } = await json(root, 'init --layout ops --agents lead,seo --coordinator lead --person Dana');
  expect([kept, unwritten.text, read('CLAUDE.md')]).toEqual([
    ['CLAUDE.md'],
    expect.stringContaining('Dana'),
    '# Ours\n',
  ]);
  expect(JSON.parse(read('blackboard.json'))).toEqual({
    agents: ['lead', 'seo'],
    coordinator: 'lead',
    people: ['Dana', 'Operator'],
  });
});

test('an answer that cannot be written is refused', async () => {
  const codeOf = async (root, line) => (await json(root, line)).diagnostics?.[0]?.code;
  expect(await codeOf(folderWith({ 'STATUS.md': 'Prose.\n' }).root, 'init')).toBe('no-tasks');
  const { root } = folderWith(opsFiles());
  expect([await codeOf(root, 'init --agents ads'), await codeOf(root, 'init --person Dana')]).toEqual([
    'unknown-agent',
    'invalid-argument',
  ]);
  expect((await json(root, 'add-agent ads --as Operator')).paths).toContain('ads/CLAUDE.md');
});
