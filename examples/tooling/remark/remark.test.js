import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { sandbox } from '../sandbox.js';

const CLI = join(import.meta.dirname, '../node_modules/remark-cli/cli.js');
const PLUGINS = ['remark-gfm', 'blackboard-md/remark'].map((name) => fileURLToPath(import.meta.resolve(name)));
const CLEAN = '| ID | Task | Status | Depends on |\n|-|-|-|-|\n| T1 | Move src/** | pending | |\n';
const FAULTY = `${CLEAN}| T2 | Ship | pending | T9 |\n`;

/** Runs remark-cli, and returns its status and each message as place, level and rule. */
function remark(cwd, args, input) {
  const { status, stderr } = spawnSync(process.execPath, [CLI, '--no-color', ...args], {
    cwd,
    input,
    encoding: 'utf8',
  });
  const lines = stderr.matchAll(/^([\d:-]+) +(error|warning) .* ([\w-]+) +blackboard-md$/gm);
  return [status, ...Array.from(lines, (match) => match.slice(1).join(' '))];
}

const project = (files) => sandbox({ '.remarkrc.json': JSON.stringify({ plugins: PLUGINS }), ...files });

test('an error fails the run, at its place after a BOM too', () => {
  const root = project({ 'a/STATUS.md': FAULTY, 'b/STATUS.md': `\uFEFF${FAULTY}`, 'README.md': FAULTY });
  assert.deepEqual(remark(root, ['.']), [
    1,
    '4:25-4:27 error unknown-dependency',
    '4:25-4:27 error unknown-dependency',
  ]);
});

test('--output reprints other files, and keeps a board as it is', () => {
  const board = `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`;
  const root = project({ 'STATUS.md': board, 'README.md': '- _a_\n' });
  assert.deepEqual(remark(root, ['.', '--output']), [0]);
  assert.equal(readFileSync(join(root, 'STATUS.md'), 'utf8'), board);
  assert.equal(readFileSync(join(root, 'README.md'), 'utf8'), '* *a*\n');
});

test('--use finds the plugin by its name, and gives it options', () => {
  const args = ['--no-config', '--use', 'blackboard-md/remark=format:"status"'];
  assert.deepEqual(remark(import.meta.dirname, args, FAULTY), [1, '4:25-4:27 error unknown-dependency']);
});

test('the configuration here reports warnings, which fail only a frail run', () => {
  const warnings = ['5:24-5:31 warning unknown-status', '6:24-6:28 warning dependency-not-done'];
  assert.deepEqual(remark(join(import.meta.dirname, '..'), ['remark']), [0, ...warnings]);
  assert.deepEqual(remark(import.meta.dirname, ['.', '--frail']), [1, ...warnings]);
});

test('the configuration here knows a format of our own', () => {
  const risks = '| ID | Risk | Level | Plan |\n|-|-|-|-|\n| R1 | Fraud | high | - |\n';
  assert.deepEqual(remark(import.meta.dirname, ['--file-path', 'RISKS.md'], risks), [
    1,
    '3:23-3:24 error missing-plan',
  ]);
});
