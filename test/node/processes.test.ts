import { spawn } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { LogFile } from 'blackboard-md';
import { updateFile } from 'blackboard-md/node';
import { expect, test } from 'vitest';
import { finished, firstOutput, folderWith, scriptArguments, startScript } from './folder.ts';

const FREEZE = `fs.writeSync(1, 'now'); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`;
const REPORT = `.catch((error) => console.log(error.code, error.message));`;

/** A script's start that replaces one function of node:fs, to stop the writer at an exact moment. */
const patch = (name, body) => `
  const real = fs.${name};
  fs.default.${name} = (...args) => { ${body} };
  (await import('node:module')).syncBuiltinESMExports();`;

async function kill(child) {
  child.kill('SIGKILL');
  await finished(child);
}

test('1,000 appends from 8 processes lose none', async () => {
  const { root, read } = folderWith({ 'log.md': '# Log\n\n- 2026-03-02 09:00 — Ada: start\n' });
  const script = (writer) => `await Promise.all(Array.from({ length: 125 }, (_, index) =>
    disk.updateFile('log.md', (text) => text + '- 2026-03-02 09:01 — Ada: ' + (${writer} * 125 + index) + '\\n', { timeout: 100000 })));`;
  const runs = await Promise.all(Array.from({ length: 8 }, (_, writer) => finished(startScript(script(writer), root))));
  expect(runs).toEqual(Array(8).fill({ code: 0, stdout: '', stderr: '' }));
  const numbers = LogFile.parse(read('log.md')).entries.map(({ text }) => Number(text));
  expect(numbers.slice(1).sort((a, b) => a - b)).toEqual([...Array(1000).keys()]);
});

test('a slow writer keeps its lock, and one killed in mid-write leaves a whole file and no lock', async () => {
  const { root, path, read } = folderWith({ 'a.md': 'old\n' });
  const tear = patch(
    'writeFileSync',
    `if (typeof args[0] !== 'number') return real(...args); real(args[0], 'ne'); ${FREEZE}`,
  );
  const child = startScript(`${tear} await disk.updateFile('a.md', () => 'new');`, root);
  await firstOutput(child);
  const append = (timeout) => updateFile(path('a.md'), (text) => `${text}next\n`, { timeout });
  const refusal = await append(50).catch((error) => error.code);
  await kill(child);
  expect([refusal, read('a.md'), read('.blackboard/a.md.new')]).toEqual(['lock-timeout', 'old\n', 'ne']);
  await append(0);
  expect(read('a.md')).toBe('old\nnext\n');
  expect(readdirSync(path('.blackboard'))).toEqual(['.gitignore', 'a.md.last', 'a.md.lock']);
});

test('a crash between two files leaves moved text in both', async () => {
  const { root, read } = folderWith({ 'log.md': 'one\ntwo\n', 'old.md': '' });
  const move = `({ ok: true, files: { 'log.md': 'two\\n', 'old.md': 'one\\n' } })`;
  const stop = patch('renameSync', `real(...args); ${FREEZE}`);
  const child = startScript(`${stop} await disk.updateFiles(['log.md', 'old.md'], () => ${move});`, root);
  await firstOutput(child);
  await kill(child);
  expect([read('log.md'), read('old.md')]).toEqual(['one\ntwo\n', 'one\n']);
});

test('a full disk changes no file', async () => {
  const { root, path, read } = folderWith({ 'a.md': 'a', 'b.md': 'b' });
  const full = patch('writeFileSync', `real(args[1] === 'B' ? '/dev/full' : args[0], args[1]);`);
  const write = `await disk.updateFiles(['a.md', 'b.md'], () => ({ ok: true, files: { 'a.md': 'A', 'b.md': 'B' } }))`;
  const { stdout } = await finished(startScript(full + write + REPORT, root));
  expect(stdout).toBe(
    `write-failed ${path('b.md')} was not changed: the disk is full. Free some space, then try again.\n`,
  );
  expect([read('a.md'), read('b.md')]).toEqual(['a', 'b']);
  expect(readdirSync(path('.blackboard'))).toEqual(['.gitignore', 'a.md.lock', 'b.md.lock']);
});

test('a write that the kernel cuts short changes nothing', async () => {
  const { root, read } = folderWith({ 'a.md': 'a' });
  const script = scriptArguments(`await disk.updateFile('a.md', () => 'x'.repeat(100000))${REPORT}`);
  const child = spawn('sh', ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, ...script], { cwd: root });
  expect((await finished(child)).stdout).toMatch(/^write-failed .* limit on file size/);
  expect(read('a.md')).toBe('a');
});

test.each([
  ['folder', 0o555, 0o666],
  ['file', 0o777, 0o444],
])('a read-only %s gives a clear error', async (_, folderMode, fileMode) => {
  const { root, path, read } = folderWith({ 'in/a.md': 'a', 'warm.md': '' });
  chmodSync(root, 0o755);
  chmodSync(path('in/a.md'), fileMode);
  chmodSync(path('in'), folderMode);
  // Root may write anywhere, so the script stops being root once the lock has loaded.
  const unprivileged = `await disk.updateFile('warm.md', String); if (process.getuid() === 0) process.setuid(65534);`;
  const { stdout } = await finished(
    startScript(`${unprivileged} await disk.updateFile('in/a.md', () => 'b')${REPORT}`, root),
  );
  chmodSync(path('in'), 0o755);
  expect(stdout).toBe(
    `write-failed ${path('in/a.md')} was not changed: the file or its folder is read-only for this user. Get write permission, then try again.\n`,
  );
  expect(read('in/a.md')).toBe('a');
});

test('where the lock cannot load, reading works and writing gives the cause', async () => {
  const { root } = folderWith({ 'a.md': 'a' });
  const script = scriptArguments(
    `console.log(disk.readText('a.md')); await disk.updateFile('a.md', () => 'b')${REPORT}`,
  );
  const { stdout } = await finished(spawn(process.execPath, ['--no-addons', ...script], { cwd: root }));
  expect(stdout).toMatch(
    /^a\nlock-unavailable .*a\.md was not changed: the file lock did not load \(Cannot load .*addon/,
  );
});
