// Ordinary git habits that must not split a board or lose an entry.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LogFile, StatusFile } from 'blackboard-md';
import { checkSince, storeAt, updateWorkspace } from 'blackboard-md/node';
import { openWorkspace } from 'blackboard-md/workspace';
import { afterAll, expect, test } from 'vitest';
import { COMMAND } from '../cli/run.ts';
import { sandbox } from './sandbox.ts';

const box = sandbox();
afterAll(box.remove);

const boardWith = (title) => StatusFile.create({ tasks: [{ id: 'T1', title }] });
const config = '{ "store": { "remote": "origin", "branch": "work" } }';
const claimIn = (root, actor) => storeAt(root).update('STATUS.md', (text) => StatusFile.claim(text, 'T1', { actor }));
const run = (cwd, ...args) => spawnSync(process.execPath, [COMMAND, ...args], { cwd, encoding: 'utf8' });

test('updateWorkspace decides on the shared branch', async () => {
  const clone = box.cloneOf(box.bare());
  clone.write({ 'blackboard.json': config, 'STATUS.md': boardWith('One') });
  await claimIn(clone.cwd, 'Ann');
  const context = { actor: 'Bob' };
  const { diagnostics } = await updateWorkspace(clone.cwd, (workspace) =>
    workspace.change(context, (change) => change.apply('STATUS.md', (board, text) => board.claim(text, 'T1', context))),
  );
  expect(diagnostics.map(({ code }) => code)).toEqual(['already-claimed']);
});

test('two workspaces of one repository stay apart on the branch', async () => {
  const clone = box.cloneOf(box.bare());
  for (const name of ['x', 'y'])
    clone.write({ [`${name}/blackboard.json`]: config, [`${name}/STATUS.md`]: boardWith(name) });
  await claimIn(join(clone.cwd, 'x'), 'Ann');
  expect((await storeAt(join(clone.cwd, 'y')).open()).text('STATUS.md')).toBe(boardWith('y'));
});

test('a deleted branch is not started anew from the old copy', async () => {
  const clone = box.cloneOf(box.bare());
  clone.write({ 'blackboard.json': config, 'STATUS.md': boardWith('One') });
  await claimIn(clone.cwd, 'Ann');
  await storeAt(clone.cwd).open();
  clone.git('push', '--quiet', 'origin', ':work');
  await expect(claimIn(clone.cwd, 'Bob')).rejects.toThrow('has been deleted');
});

test("a merge that throws the other side's entries away is caught", () => {
  const log = LogFile.append(LogFile.create(), 'One', { actor: 'Ann' }).text;
  const files = '{ "layout": "status", "files": { "progress": { "path": "PROGRESS.md", "format": "log" } } }';
  const repository = box.repository({ 'blackboard.json': files, 'PROGRESS.md': log });
  repository.git('branch', 'feature');
  repository.commit({ 'PROGRESS.md': LogFile.append(log, 'Two', { actor: 'Ann' }).text });
  repository.git('switch', '--quiet', 'feature');
  repository.commit({ 'a.txt': 'a' });
  repository.git('merge', '--quiet', '--no-edit', '--strategy=ours', 'main');
  expect(checkSince('main', { root: repository.cwd }).diagnostics.map(({ code }) => code)).toEqual(['log-rewritten']);
});

test("a linked worktree claims on its main tree's ignored board", () => {
  const repository = box.repository({ '.gitignore': 'STATUS.md\n.claude\n' });
  repository.write({ 'STATUS.md': boardWith('One') });
  repository.git('worktree', 'add', '--quiet', '.claude/worktrees/w');
  expect(run(join(repository.cwd, '.claude/worktrees/w'), 'claim', 'T1', '--as', 'Ann').status).toBe(0);
  expect(StatusFile.parse(repository.read('STATUS.md')).tasks.map(({ owner }) => owner)).toEqual(['Ann']);
  const nested = { 'STATUS.md': boardWith('One'), 'w/.git': 'gitdir: elsewhere', 'w/STATUS.md': boardWith('Two') };
  expect(openWorkspace(nested).paths).toEqual(['STATUS.md']);
});

test('a command of your own replaces the installed hook', () => {
  const { cwd } = box.repository();
  run(cwd, 'init', '--hooks', 'claude');
  run(cwd, 'init', '--hooks', 'claude', '--command', 'node hook.mjs');
  const { hooks } = JSON.parse(readFileSync(join(cwd, '.claude/settings.json'), 'utf8'));
  expect(new Set(Object.values(hooks).flatMap((groups) => groups.map((group) => group.hooks[0].command)))).toEqual(
    new Set(['node hook.mjs']),
  );
});
