import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { StatusFile } from 'blackboard-md';
import { readText, updateFile, updateFiles } from 'blackboard-md/node';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { boardOf, folderWith } from './folder.ts';

const append = (text) => `${text}more\n`;

describe('updateFile', () => {
  test('writes an accepted result, and returns a refusal without writing', async () => {
    const { path, read } = folderWith({ 'STATUS.md': boardOf(2) });
    const claim = (actor) => updateFile(path('STATUS.md'), (text) => StatusFile.claim(text, 'T1', { actor }));
    const first = await claim('Ada');
    expect((await claim('Bo')).diagnostics.map(({ code }) => code)).toEqual(['already-claimed']);
    expect(read('STATUS.md')).toBe(first.text);
  });

  test('keeps a BOM, CRLF, the mode and a symbolic link', async () => {
    const { path, read } = folderWith({ 'real/a.md': '\ufeffone\r\n' });
    fs.chmodSync(path('real/a.md'), 0o660);
    fs.symlinkSync('real/a.md', path('link.md'));
    await updateFile(path('link.md'), append);
    expect(read('real/a.md')).toBe('\ufeffone\r\nmore\n');
    expect(fs.statSync(path('real/a.md')).mode & 0o777).toBe(0o660);
    expect(fs.readlinkSync(path('link.md'))).toBe('real/a.md');
  });

  test('creates a file only when given its initial text, also through a dangling link', async () => {
    const { root, path, read } = folderWith();
    await expect(updateFile(path('typo/a.md'), append)).rejects.toMatchObject({ code: 'missing-file' });
    expect(fs.readdirSync(root)).toEqual([]);
    fs.symlinkSync('new/a.md', path('link.md'));
    await updateFile(path('link.md'), append, { initial: 'start\n' });
    expect(read('new/a.md')).toBe('start\nmore\n');
  });

  test.each([
    ['Latin-1', Buffer.from('café', 'latin1')],
    ['UTF-16', Buffer.from('\ufeffcafe', 'utf16le')],
  ])('refuses %s by name and leaves it untouched', async (_, bytes) => {
    const { path } = folderWith({ 'a.md': bytes });
    await expect(updateFile(path('a.md'), append)).rejects.toMatchObject({
      code: 'not-utf8',
      message: `${path('a.md')} is not UTF-8 text. Save it as UTF-8, then try again.`,
    });
    expect(fs.readFileSync(path('a.md'))).toEqual(bytes);
  });

  test('refuses a folder and a file over the limit', () => {
    const { root, path } = folderWith({ 'big.md': Buffer.alloc(8 * 1024 * 1024 + 1) });
    expect(() => readText(root)).toThrow('is not a file');
    expect(() => readText(path('big.md'))).toThrow('larger than 8 MiB');
  });

  test('decides again when an editor saves meanwhile', async () => {
    const { path, read, write } = folderWith({ 'a.md': 'one\n' });
    await updateFile(path('a.md'), (text) => {
      if (text === 'one\n') write('a.md', 'two\n');
      return append(text);
    });
    expect(read('a.md')).toBe('two\nmore\n');
  });

  test('gives up on a file that never rests', async () => {
    const { path, write } = folderWith({ 'a.md': '' });
    const restless = (text) => write('a.md', `${text}x`) ?? 'mine';
    await expect(updateFile(path('a.md'), restless, { timeout: 30 })).rejects.toMatchObject({ code: 'file-busy' });
  });

  test('takes the lock again if its file is deleted', async () => {
    const { path, read } = folderWith({ 'a.md': '' });
    let calls = 0;
    await updateFile(path('a.md'), (text) => {
      if (calls++ === 0) fs.rmSync(path('.blackboard'), { recursive: true });
      return append(text);
    });
    expect([calls, read('a.md')]).toEqual([2, 'more\n']);
  });

  test('frees the lock when the change throws or is asynchronous', async () => {
    const { path, read } = folderWith({ 'a.md': '' });
    await expect(updateFile(path('a.md'), () => JSON.parse('{'))).rejects.toThrow(SyntaxError);
    await expect(updateFile(path('a.md'), async () => 'x')).rejects.toThrow('not a promise');
    await updateFile(path('a.md'), append, { timeout: 0 });
    expect(read('a.md')).toBe('more\n');
  });

  test('leaves nothing for git to see', async () => {
    const { root, path } = folderWith({ 'a.md': '' });
    execFileSync('git', ['init', '-q'], { cwd: root });
    await updateFile(path('a.md'), append);
    expect(execFileSync('git', ['status', '--porcelain', '-uall'], { cwd: root, encoding: 'utf8' })).toBe('?? a.md\n');
  });
});

describe('updateFiles', () => {
  test('changes, creates and deletes', async () => {
    const { root, path, read } = folderWith({ 'a.md': 'a', 'b.md': 'b' });
    const move = (files) => ({ ok: true, files: { 'a.md': null, 'b.md': 'B', 'new/c.md': files['a.md'] } });
    await updateFiles(['a.md', 'b.md', 'new/c.md'], move, { root });
    expect([readText(path('a.md')), read('b.md'), read('new/c.md')]).toEqual([null, 'B', 'a']);
  });

  test('writes no file that it has not locked', async () => {
    const { root, read } = folderWith({ 'a.md': 'a' });
    const stray = () => ({ ok: true, files: { 'a.md': 'A', 'b.md': 'B' } });
    await expect(updateFiles(['a.md'], stray, { root })).rejects.toThrow('b.md, which is not locked');
    expect(read('a.md')).toBe('a');
  });
});

test('nothing is written that would not read back', async () => {
  const { root, path, read } = folderWith({ 'a.md': 'a' });
  fs.symlinkSync('a.md', path('b.md'));
  await expect(updateFile(path('a.md'), () => 'x'.repeat(9_000_000))).rejects.toMatchObject({ code: 'too-large' });
  await expect(updateFile(path('a.md'), () => '\ud83d')).rejects.toMatchObject({ code: 'not-utf8' });
  const both = () => ({ ok: true, files: { 'a.md': '1', 'b.md': '2' } });
  await expect(updateFiles(['a.md', 'b.md'], both, { root })).rejects.toThrow('one file under two paths');
  expect(read('a.md')).toBe('a');
});

test('a lock that Windows reports as busy is waited for', async () => {
  const { path, read } = folderWith({ 'a.md': '' });
  const addon = createRequire(import.meta.url)(
    `fs-native-extensions/prebuilds/${process.platform}-${process.arch}/fs-native-extensions.node`,
  );
  const tryLock = vi.spyOn(addon, 'tryLock').mockImplementationOnce(() => {
    throw Object.assign(new Error('resource busy or locked'), { code: 'EBUSY' });
  });
  onTestFinished(() => tryLock.mockRestore());
  await updateFile(path('a.md'), append);
  expect([read('a.md'), tryLock.mock.calls.length]).toEqual(['more\n', 2]);
});
