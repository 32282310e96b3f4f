// Every `js` block of a page runs, in order, as one program against the built package.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { toMdast } from 'blackboard-md';
import { expect, onTestFinished, test } from 'vitest';

const pages = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];

function programOf(page) {
  const blocks = toMdast(readFileSync(page, 'utf8')).children.filter(({ type }) => type === 'code');
  const parts = blocks.map(({ lang, meta, value }) => {
    const name = /name=(\w+)/.exec(meta ?? '')?.[1];
    if (name) return `const ${name} = ${JSON.stringify(`${value}\n`)};`;
    return lang === 'js' ? value.replace(/^( *)(.+); \/\/ => (.+)$/gm, '$1assertEqual($2, $3);') : '';
  });
  return blocks.some(({ lang }) => lang === 'js') ? parts.join('\n') : null;
}

function run(program) {
  const folder = mkdtempSync(join(tmpdir(), 'blackboard-docs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'node_modules'));
  mkdirSync(join(folder, 'work'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/blackboard-md'), 'junction');
  for (const name of ['zod', 'unified', 'remark-parse', 'remark-stringify']) {
    symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name), 'junction');
  }
  const path = join(folder, 'page.mjs');
  writeFileSync(path, `import { deepStrictEqual as assertEqual } from 'node:assert';\n${program}\nconsole.log('ran');`);
  return execFileSync(process.execPath, [path], {
    cwd: join(folder, 'work'),
    env: { ...process.env, TZ: 'UTC' },
    encoding: 'utf8',
  });
}

test.each(pages.filter(programOf))('the examples of %s run', (page) => {
  expect(run(programOf(page))).toMatch(/ran\n$/);
});

test('the demo prints what the README shows', () => {
  const output = execFileSync(process.execPath, ['examples/demo.js'], { encoding: 'utf8' });
  const shown = toMdast(readFileSync('README.md', 'utf8')).children.find(({ lang }) => lang === 'text');
  expect(output.slice(output.indexOf('# Codex')).trim()).toBe(shown.value);
});
