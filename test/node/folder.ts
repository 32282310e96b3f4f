import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder of files that lasts for one test. */
export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'blackboard-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  return { root, path, write, read: (name) => readFileSync(path(name), 'utf8') };
}

export function finished(child) {
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (data) => (output[name] += data));
  return new Promise((resolve) => child.on('close', (code, signal) => resolve({ code: signal ?? code, ...output })));
}

const built = (name) => JSON.stringify(new URL(`../../dist/${name}.js`, import.meta.url).href);

/** The arguments for Node to run a script against the built package. */
export function scriptArguments(script) {
  const imports = `import * as fs from 'node:fs'; import * as disk from ${built('node')}; import * as formats from ${built('index')};`;
  return ['--input-type=module', '-e', imports + script];
}

export function startScript(script, cwd) {
  return spawn(process.execPath, scriptArguments(script), { cwd });
}

export function firstOutput(child) {
  return new Promise((resolve) => child.stdout.once('data', resolve));
}

export function boardOf(count) {
  const rows = Array.from({ length: count }, (_, index) => `| T${index + 1} | Step ${index + 1} | pending | |\n`);
  return `# Status\n\n| ID | Task | Status | Owner |\n|---|---|---|---|\n${rows.join('')}\n## Log\n\n- 2026-03-02 09:00 − File initialized.\n`;
}
