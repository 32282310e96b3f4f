import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DecisionsFile } from 'blackboard-md';
import { scaffold } from 'blackboard-md/workspace';
import { expect, test } from 'vitest';
import { boardOf, folderWith } from '../node/folder.ts';
import { openWindow } from '../node/window.ts';
import { blackboard } from './run.ts';

const SECRET = 'sk-live-4711';

/** The files that hold the secret, kept copies included. */
const leaks = (root) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name), 'utf8').includes('4711'))
    .map(({ name }) => name);

const teamOf = (layout) => folderWith(scaffold({ layout, agents: ['lead', 'validator'], coordinator: 'lead' }));

test.each([
  ['status', `note ${SECRET}`, 'STATUS.md'],
  ['ops', `insight ${SECRET}|x --to all`, 'ops/INSIGHTS.md'],
  ['ops', `ask ${SECRET}?`, 'ops/DECISIONS.md'],
  ['team', `decide ${SECRET}`, 'DECISIONS.md'],
  ['team', `finding ${SECRET}`, 'VALIDATION.md'],
  ['team', `log ${SECRET}`, 'PROGRESS.md'],
])('in `%s`, what %j wrote is found and gone', async (layout, line, path) => {
  const { root, read } = teamOf(layout);
  await blackboard(root, `${line} --as lead`);
  const at =
    read(path)
      .split('\n')
      .findIndex((text) => text.includes(SECRET)) + 1;
  const run = await blackboard(root, 'redact live-47 --as Operator');
  expect(run).toEqual({ code: 0, stdout: `Redacted ${path}:${at}.\n`, stderr: '' });
  expect(read(path)).toContain('[redacted by Operator]');
  expect(leaks(root)).toEqual([]);
});

const TWICE = `${boardOf(1).replace('Step 1', SECRET)}- 2026-03-02 08:00 − Ann: ${SECRET}\n- 2026-03-02 07:00 − Bob: Use ${SECRET}\n`;
const LEFT = 'The text also stands at STATUS.md:5. Put [redacted] in its place there.\n';

test.each([
  [`${SECRET} --as Ann`, 1, '', 'error human-only: Only a person may redact. Ask one to run this command.\n'],
  [
    `${SECRET} --as Operator`,
    2,
    '',
    'error wrong-use: That text is in 2 records: STATUS.md:10, STATUS.md:11.\n  next: Give a longer piece, or add --all.\n',
  ],
  [`${SECRET} --all --dry-run --as Operator`, 0, 'Would redact STATUS.md:10, STATUS.md:11.\n', LEFT],
  [
    'sk-test --as Operator',
    1,
    '',
    'error unknown-entry: No entry, finding or answer holds that text.\n  next: Give a piece of it as it is written.\n',
  ],
])('`redact %s` changes nothing, and quotes nothing', async (line, code, stdout, stderr) => {
  const { root, read } = folderWith({ 'STATUS.md': TWICE });
  expect(await blackboard(root, `redact ${line}`)).toEqual({ code, stdout, stderr });
  expect(read('STATUS.md')).toBe(TWICE);
});

test('--all takes every record, and names the places that are left', async () => {
  const { root, read } = folderWith({ 'STATUS.md': TWICE });
  const { stdout } = await blackboard(root, `redact ${SECRET} --all --json --as Operator`);
  const places = (...lines) => lines.map((line) => ({ path: 'STATUS.md', line }));
  expect(JSON.parse(stdout)).toEqual({ ok: true, redacted: places(10, 11), left: places(5), diagnostics: [] });
  expect(read('STATUS.md')).toBe(TWICE.replace(/(?:Ann|Bob): .*/g, '[redacted by Operator]'));
});

test('an answer stays if the text is in its question', async () => {
  const { root, read } = teamOf('team');
  await blackboard(root, `decide Yes --question ${SECRET} --as lead`);
  const before = read('DECISIONS.md');
  expect((await blackboard(root, `redact ${SECRET} --as Operator`)).stderr).toBe(
    'error unknown-entry: No entry, finding or answer holds that text.\n  next: Put [redacted] in its place at DECISIONS.md:5.\n',
  );
  expect(read('DECISIONS.md')).toBe(before);
});

test('a superseding decision is redacted and stays in force, and no folder keeps a copy', async () => {
  const { root, read } = teamOf('ops');
  for (const line of [
    'decide A --as Operator',
    `decide ${SECRET} --supersedes D1 --as Operator`,
    `end --handoff ${SECRET} --as lead`,
    'end --handoff clean --as lead',
    `redact ${SECRET} --as Operator`,
  ])
    expect((await blackboard(root, line)).code).toBe(0);
  expect(DecisionsFile.settled(read('ops/DECISIONS.md')).map(({ answer }) => answer)).toEqual([
    '[redacted by Operator] (supersedes D1)',
  ]);
  expect(leaks(root)).toEqual([]);
});

test('a place that holds the text with escapes is listed', async () => {
  const { root } = folderWith({
    'STATUS.md': `${boardOf(1).replace('Step 1', 'a\\|b')}- 2026-03-02 08:00 − Ann: a|b\n`,
  });
  expect((await blackboard(root, 'redact a|b --as Operator')).stderr).toBe(LEFT);
});

test.each([
  ['in a row that is claimed', 'claim T2'],
  ['in the reason for a block', 'block T1 token:[REDACTED]'],
])('a mark %s is no redaction, so the copies stay', async (_, line) => {
  const { root, read, write } = folderWith({
    'STATUS.md': boardOf(3).replace('Step 2', 'Show [redacted]').replace('Step 3', SECRET),
  });
  const lose = () => write('STATUS.md', read('STATUS.md').replace(/.*4711.*\n/, ''));
  await openWindow(root, 'a', { actor: 'Ann' }).runs(['shell', 'sh tidy.sh'], lose);
  const kept = () => readdirSync(join(root, '.blackboard/kept')).length;
  const before = kept();
  expect((await blackboard(root, `${line} --as Bob`)).code).toBe(0);
  expect([before, kept()]).toEqual([1, 1]);
});
