import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { TestContext } from 'node:test';
import { type Browser, chromium, type Page } from 'playwright-core';
import { writeScratch } from '../server/scratch.ts';
import { startServer } from '../server/server.ts';
import { sampleFiles } from '../shared/sample.ts';

/** A server of the test's own, on a scratch workspace. Both go when the test ends. */
export function serve(test: TestContext, files = sampleFiles(), actor?: string) {
  return serveFolder(test, writeScratch(files), actor);
}

export async function serveFolder(test: TestContext, root: string, actor?: string) {
  const server = await startServer({ root, actor });
  test.after(() => {
    server.close();
    rmSync(root, { recursive: true });
  });
  const read = (path: string): string => readFileSync(join(root, path), 'utf8');
  const edit = (path: string, change: (text: string) => string): void =>
    writeFileSync(join(root, path), change(read(path)));
  return { ...server, root, read, edit };
}

export function launch(): Promise<Browser> {
  const candidates = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error('There is no chromium on PATH. Install it, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Opens a page, on which any uncaught error fails the test. */
export async function visit(test: TestContext, browser: Browser, url: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

/** Tasks in 25 strands that wait for each other, the first fifth of them done. */
export function largeBoard(size: number): string {
  const rows = Array.from({ length: size }, (_, index) => {
    const id = index + 1;
    const earlier = (id % 3 === 0 ? [id - 25, id - 27] : [id - 25]).filter((other) => other > 0);
    const [status, owner] = id <= size / 5 ? ['done', `agent-${id % 7}`] : ['pending', ''];
    return `| T${id} | Migrate module ${id} | ${status} | ${owner} | ${earlier.map((other) => `T${other}`).join(', ')} |`;
  });
  return `| ID | Task | Status | Owner | Depends on |\n|---|---|---|---|---|\n${rows.join('\n')}\n`;
}
