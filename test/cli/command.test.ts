import { readdirSync } from 'node:fs';
import { RequestsFile, StatusFile } from 'blackboard-md';
import { readWorkspace } from 'blackboard-md/node';
import { scaffold } from 'blackboard-md/workspace';
import { describe, expect, test } from 'vitest';
import { boardOf, folderWith } from '../node/folder.ts';
import { opsFiles } from '../node/window.ts';
import { blackboard } from './run.ts';

/** Runs lines that must succeed, and gives what they print. */
async function printed(cwd, lines) {
  const outputs = [];
  for (const line of lines) {
    const { code, stdout, stderr } = await blackboard(cwd, line);
    expect([line, code, stderr]).toEqual([line, 0, '']);
    outputs.push(stdout.trimEnd());
  }
  return outputs;
}

const agents = Array.from({ length: 32 }, (_, index) => `agent-${index}`);

test('of 32 processes that claim one task, one wins', async () => {
  const { root, read } = folderWith({ 'STATUS.md': boardOf(1) });
  const runs = await Promise.all(agents.map((name) => blackboard(root, `claim T1 --json --as ${name}`)));
  const { tasks, log } = StatusFile.parse(read('STATUS.md'));
  const outcomes = runs.map(({ code, stdout }) => [code, JSON.parse(stdout).diagnostics[0]?.code]);
  expect(outcomes).toEqual(agents.map((name) => (name === tasks[0].owner ? [0, undefined] : [1, 'already-claimed'])));
  expect(log).toHaveLength(2);
});

test('32 processes that take the next task get 32 different ones', async () => {
  const { root, read } = folderWith({ 'STATUS.md': boardOf(32) });
  const runs = await Promise.all(agents.map((name) => blackboard(root, `claim --next --json --as ${name}`)));
  const owners = new Map(StatusFile.parse(read('STATUS.md')).tasks.map(({ id, owner }) => [id, owner]));
  expect(runs.map(({ stdout }) => owners.get(JSON.parse(stdout).id))).toEqual(agents);
});

test('tasks go through their life, from a folder below the board', async () => {
  const { path, read } = folderWith({ 'STATUS.md': boardOf(1), 'src/STATUS.md': 'All is well.\n' });
  const lines = [
    'acknowledge',
    'add Ship it --depends-on T1',
    'claim t1',
    'block T1 no keys',
    'unblock T1',
    'claim --next',
  ];
  lines.push('release T1', 'done T1 at last', 'ready', 'claim T2', 'submit T2', 'cancel T2 --reason late', 'reopen T2');
  const outputs = await printed(
    path('src'),
    [...lines, 'note bye'].map((line) => `${line} --as Ada`),
  );
  expect([outputs[1], outputs[2], outputs[5], outputs[8]]).toEqual([
    'Added T2 in ../STATUS.md.',
    'Claimed T1 in ../STATUS.md.',
    'Claimed T1 in ../STATUS.md.',
    'T2\tShip it',
  ]);
  expect(
    StatusFile.parse(read('STATUS.md'))
      .log.map(({ text }) => text)
      .reverse(),
  ).toEqual([
    'File initialized.',
    'Ada acknowledged the protocol.',
    'Ada started T1.',
    'Ada blocked T1: no keys',
    'Ada unblocked T1.',
    'Ada started T1.',
    'Ada released T1.',
    'Ada finished T1: at last',
    'Ada started T2.',
    'Ada submitted T2 for review.',
    'Ada cancelled T2: late',
    'Ada reopened T2.',
    'Ada: bye',
  ]);
});

test('the files of `ops` are written, shown and checked', async () => {
  const { root, path, read } = folderWith(opsFiles());
  const outputs = await printed(path('seo'), [
    'insight Short titles win --to blog --as seo',
    'request Audit the site --to seo,blog --as lead',
    'reply R1 done --as seo',
    'state Auditing --as seo',
    'ask Buy ads? --as seo',
    'answer D1 No --as seo --on-behalf-of Operator',
    'decide Later --supersedes D1 --as Operator',
    'assign Write a post --to blog --as lead',
    'end --handoff Audited --state Idle --as seo',
    'board --write',
    'check',
    'brief blog',
    'board',
  ]);
  expect(outputs).toEqual([
    'Left the insight in ../ops/INSIGHTS.md.',
    'Requested R1 in ../ops/REQUESTS.md.',
    'Updated R1 in ../ops/REQUESTS.md.',
    'Wrote the state in ../ops/STATE.md.',
    'Asked D1 in ../ops/DECISIONS.md.',
    'Answered D1 in ../ops/DECISIONS.md.',
    'Recorded D2 in ../ops/DECISIONS.md.',
    'Assigned R2 in ../ops/REQUESTS.md.',
    'Wrote back in CLAUDE.md, ../ops/STATE.md.',
    'Wrote ../ops/BOARD.md.',
    '0 errors and 0 warnings in 8 files.',
    readWorkspace(root).brief('blog').text.trimEnd(),
    read('ops/BOARD.md').trimEnd(),
  ]);
  expect(outputs.at(-2)).toMatch(/Audit the site.*Write a post.*Short titles win/s);
});

test("the layout's rules of access bind the command too", async () => {
  const { root } = folderWith(scaffold({ layout: 'team' }));
  const lines = ['finding Slow --component api --as validator', 'resolve F1 --as lead', 'log Began --as lead'];
  expect(await printed(root, lines)).toEqual([
    'Reported F1 in VALIDATION.md.',
    'Resolved F1 in VALIDATION.md.',
    'Logged in PROGRESS.md.',
  ]);
  expect(await blackboard(root, 'log Began --as builder')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('outside-folder'),
  });
});

test('--dry-run shows the change and touches nothing', async () => {
  const { root, read } = folderWith({ 'plan.md': boardOf(1) });
  const { stdout } = await blackboard(root, 'claim T1 --file plan.md --dry-run', { env: { BLACKBOARD_AGENT: 'Ada' } });
  expect(stdout).toMatch(/^--- a\/plan.md\n.*\n\+\| T1 \| Step 1 \| in_progress \| Ada \|\n/s);
  expect([readdirSync(root), read('plan.md')]).toEqual([['plan.md'], boardOf(1)]);
});

describe('the exit status', () => {
  const twice = boardOf(2).replace('| T2 |', '| T1 |');
  const files = { 'a/STATUS.md': boardOf(1), 'b/STATUS.md': twice, 'c.md': Buffer.from([0xff]), 'd.md': 'Prose.\n' };

  test.each([
    ['--help', 0, undefined],
    ['check a/STATUS.md', 0, undefined],
    ['check', 1, 'duplicate-id'],
    ['ready --file b/STATUS.md', 1, 'duplicate-id'],
    ['ready --file d.md', 1, 'no-tasks'],
    ['claim T9 --as Ada --file a/STATUS.md', 1, 'unknown-task'],
    ['claim T1 --as Ada --file c.md', 1, 'not-utf8'],
    ['claim T1 --as Ada --file e.md', 1, 'missing-file'],
    ['claim T1 --as Ada', 2, 'wrong-use'],
    ['claim T1 --file a/STATUS.md', 2, 'wrong-use'],
    ['claim T1 --next --as Ada --file a/STATUS.md', 2, 'wrong-use'],
    ['claim T1 T2', 2, 'wrong-use'],
    ['done', 2, 'wrong-use'],
    ['check --next', 2, 'wrong-use'],
    ['check --nope', 2, 'wrong-use'],
    ['toString', 2, 'wrong-use'],
    ['', 2, 'wrong-use'],
  ])('of %j is %i', async (line, status, fault) => {
    const { code, stdout } = await blackboard(folderWith(files).root, `${line} --json`);
    expect([code, JSON.parse(stdout).diagnostics?.[0]?.code]).toEqual([status, fault]);
  });
});

test('no control character of a file, and no colour, reaches a pipe', async () => {
  const title = '\u001b[2J\u009b\u202eStep';
  const { root } = folderWith({ 'STATUS.md': `${boardOf(1).replace('Step 1', title)}- 2026-02-30 − ${title}\n` });
  const runs = await Promise.all(
    ['ready --json', 'ready', 'check', 'board', 'brief', 'done T1 --as A --dry-run'].map((line) =>
      blackboard(root, line),
    ),
  );
  expect(JSON.parse(runs[0].stdout).tasks[0].title).toBe(title);
  for (const { stdout, stderr } of runs) expect(stdout + stderr).not.toMatch(/(?![\t\n])[\p{Cc}\u202e]/u);
});

test.each([
  ['ops', 'note hi --as seo', 'missing-file'],
  ['ops', 'insight hi --to seo --as soe', 'unknown-agent'],
  ['ops', 'check .', undefined],
  ['folders', 'brief lead --as seo', 'outside-folder'],
  ['folders', 'board --as seo', 'outside-folder'],
])('in `%s`, %j gives %s', async (layout, line, fault) => {
  const { root } = folderWith(scaffold({ layout, agents: ['lead', 'seo'], coordinator: 'lead' }));
  expect(JSON.parse((await blackboard(root, `${line} --json`)).stdout).diagnostics[0]?.code).toBe(fault);
});

test('`log` rotates a full log', async () => {
  const full = `# Log\n\n${'- 2026-03-02 09:00 — seo: Worked.\n'.repeat(20)}`;
  const { root } = folderWith({ ...scaffold({ layout: 'folders', agents: ['lead', 'seo'] }), 'seo/log.md': full });
  expect(await printed(root, ['log More --as seo'])).toEqual(['Logged in seo/history.log, seo/log.md.']);
});

test.each([
  ['request x --to seo --due friday', 'wrong-use: "friday" is not a date. Give --due as YYYY-MM-DD.'],
  ['assign x --to seo --due 2026-02-30', 'wrong-use: "2026-02-30" is not a date. Give --due as YYYY-MM-DD.'],
  ['brief --budget x', 'wrong-use: "x" is not a number of characters. Give a whole number above 0.'],
  ['end', 'wrong-use: There is nothing to write back. Give some of: --state, --plan, --handoff.'],
  ['end --log x', 'wrong-use: The ops layout has no place for --log. Give some of: --state, --plan, --handoff.'],
  ['assign x --to ads', 'unknown-agent: "ads" is no agent of this workspace.\n  next: Use one of: lead, seo, blog.'],
  [
    'claim T1',
    'missing-file: This ops workspace has no task board. Hand out work with "blackboard assign", and record yours with "blackboard insight" or "blackboard end".',
  ],
  [
    'state -x',
    'wrong-use: There is no flag -x. See "blackboard <command> --help". Text that starts with a dash goes after all flags and "--", or for a flag after "=".',
  ],
])('in `ops`, %j says what to do', async (line, said) => {
  expect((await blackboard(folderWith(opsFiles()).root, `${line} --as lead`)).stderr).toBe(`error ${said}\n`);
});

test('a request to all has a row for each other agent', async () => {
  const { root, read } = folderWith(opsFiles());
  await printed(root, ['request Report --to all --as lead']);
  expect(RequestsFile.parse(read('ops/REQUESTS.md')).requests.map(({ to }) => to)).toEqual(['seo', 'blog']);
});

test('a write warns of a setting that is ignored', async () => {
  const { root } = folderWith({ 'STATUS.md': boardOf(1), 'blackboard.json': '{ "stroe": {} }' });
  expect(await blackboard(root, 'claim T1 --as Ada')).toEqual({
    code: 0,
    stdout: 'Claimed T1 in STATUS.md.\n',
    stderr:
      'blackboard.json:1:12: warning invalid-config: A setting in blackboard.json is not valid (stroe: unknown key), so it is ignored.\n  next: Ask a person to correct it.\n',
  });
});
