import { expect, test } from 'vitest';
import { by, fixture, lines, status, table } from '../support.ts';

const written = (result) => result.diff.filter((line) => line.startsWith('+')).map((line) => line.slice(1));

test.each([
  ['Todo', 'Done', 'In Progress'],
  ['`pending`', '`done`', '`in_progress`'],
  ['**NOT-STARTED**', '**DONE**', '**IN-PROGRESS**'],
  ['⬜ Todo', '✅ Done', '🔄 In Progress'],
  ['todo', 'doing', 'doing'],
  ['Todo', '🚧 WIP (half way)', '🚧 WIP'],
  ['未着手', '完了', '作業中'],
  ['Pendente', 'Concluído', 'Em andamento'],
])('a claim of %s beside %s writes %s', (cell, neighbour, expected) => {
  const text = table('ID | Task | Status', `T1 | a | ${neighbour}`, `T2 | b | ${cell}`);
  expect(written(status.claim(text, 'T2', by('Ann')))).toEqual([`| T2 | b | ${expected} |`]);
});

test("a file of bare emoji gets its legend's", () => {
  expect(written(status.claim(fixture('status/legend.md'), '1.3', by('Ann')))).toEqual([
    '| 1.3 | Sample the soil | 🟡 |',
  ]);
});

test('alignment is kept by display width', () => {
  const text = fixture('status/chinese.md');
  expect(written(status.claim(text, '3', by('小周')))).toEqual(['| 3    | 更新文档 | 🔄 进行中 | 小周   | 1      |']);
  expect(written(status.addTask(text, { title: '复盘', dependsOn: ['4'] }, by('小周')))).toEqual([
    '| 5    | 复盘     | ⬜ 待开始 |        | 4      |',
  ]);
});

test('a new row follows right alignment', () => {
  const text = lines('|  ID | Task  | Status |', '|----:|:------|:-------|', '|   9 | Dig   | todo   |');
  expect(written(status.addTask(text, { title: 'Fill' }, by('Ann')))).toEqual(['|  10 | Fill  | todo   |']);
});

test('an id that leads the title keeps its markup, and a new one gets it', () => {
  const text = fixture('status/leading-ids.md');
  expect(written(status.updateTask(text, 'A2', { title: 'Show gaps' }, by('Ann')))).toEqual([
    '| **A2** Show gaps (A1) | Not started | |',
  ]);
  expect(written(status.addTask(text, { title: 'Print' }, by('Ann')))).toEqual(['| **A4** Print | Not started | |']);
});

test('a name gets the @ of its neighbours', () => {
  const text = table('ID | Task | Status | Owner', 'T1 | a | done | @mira', 'T2 | b | pending | -');
  expect(written(status.claim(text, 'T2', by('ann')))).toEqual(['| T2 | b | in_progress | @ann |']);
});

test.each([
  ['with no padding', '|ID|Task|Status|\n|-|-|-|\n|T1|a|pending|\n', '|T1|a|done|', '|T2|b|pending|'],
  ['with no outer pipes', 'ID | Task | Status\n---|---|---\nT1 | a | pending\n', 'T1 | a | done', 'T2 | b | pending'],
])('a table %s stays so', (_, text, changed, added) => {
  expect(written(status.complete(text, 'T1', by('Ann')))).toEqual([changed]);
  expect(written(status.addTask(text, { title: 'b' }, by('Ann')))).toEqual([added]);
});

test('a file with no final newline still has none', () => {
  const text = table('ID | Task | Status', 'T1 | a | pending').trimEnd();
  expect(status.addTask(text, { title: 'b' }, by('Ann')).text).toBe(`${text}\n| T2 | b | pending |`);
});

test("a log entry follows the file's bullet, separator and direction", () => {
  const text =
    table('ID | Task | Status', 'T1 | a | pending') +
    lines('', '## History', '', '* 2026-02-27: One.', '* 2026-02-28: Two.');
  expect(status.complete(text, 'T1', by('Ann')).text).toBe(
    `${text.replace('pending', 'done')}* 2026-03-02: Ann finished T1.\n`,
  );
});

test.each([
  ['Not started yet', 'complete', 'Done'],
  ['Ready to start', 'complete', 'Done'],
  ['Ready to print', 'complete', 'Done (was ready to print)'],
  ['Claimed by Bob', 'release', 'Pending (was claimed by Bob)'],
  ['waiting on API keys', 'unblock', 'pending (was waiting on API keys)'],
  ['Bloqueado por claves', 'unblock', 'Pendente (bloqueado por claves)'],
  ['doing (partial)', 'complete', 'done (was partial)'],
  ['🔄 60%', 'complete', '✅ (was 60%)'],
  ['todo — see the plan', 'complete', 'done — see the plan'],
])('after %j, %s writes %j', (cell, move, expected) => {
  const text = table('ID | Task | Status', `T1 | a | ${cell}`);
  expect(written(status[move](text, 'T1', by('Bob')))).toEqual([`| T1 | a | ${expected} |`]);
});

test('a word that owes its meaning to its note is not copied', () => {
  const text = table('ID | Task | Status', "T1 | a | Closed (won't fix)", 'T2 | b | Open');
  expect(written(status.cancel(text, 'T2', by('Ann', { reason: 'x' })))).toEqual(['| T2 | b | Cancelled |']);
});

test.each(['Legend: `[ ]` todo · `[~]` in progress · `[x]` done', '- `[ ]` todo\n- `[~]` in progress\n- `[x]` done'])(
  'the legend %j gives a third box',
  (legend) => {
    const text = `${legend}\n\n${table('ID | Task | Status', 'T1 | a | [ ]')}`;
    const claimed = status.claim(text, 'T1', by('Ann'));
    expect(written(claimed)).toEqual(['| T1 | a | [~] |']);
    expect(written(status.complete(claimed.text, 'T1', by('Ann')))).toEqual(['| T1 | a | [x] |']);
  },
);

test.each([
  ['Legend: `📋 Backlog` · `🔄 Doing` · `✅ Done`', '✅ Done', '📋 Backlog'],
  ['Statuses: Ready · In progress · Shelved · Verified.', 'Shelved', 'Ready'],
  ['**Statuses:** Ready, In progress, Verified', 'verified', 'ready'],
  ['## Legend\n\n- Queued: nobody has it\n- Doing\n- Done', 'Done', 'Queued'],
  ['Status: ready', 'Done', 'Pending'],
  ['## Status\n\n- Open the port\n- Started the server\n- Fixed the build', 'Done', 'Pending'],
])('under %j and beside %j, a new task is %j', (legend, cell, expected) => {
  const text = `${legend}\n\n${table('ID | Task | Status', `T1 | a | ${cell}`)}`;
  expect(written(status.addTask(text, { title: 'b' }, by('Ann')))).toEqual([`| T2 | b | ${expected} |`]);
});
