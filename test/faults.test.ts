// Kinds of fault that task trackers and Markdown tools have shipped. Those that need a disk or a merge are elsewhere.
import { LogFile, StatusFile } from 'blackboard-md';
import { expect, test } from 'vitest';
import { bare, board, entry, handErrors, ids, release, summary } from './status/boards.ts';
import { by, clock, codes, lines, located, log, status, swap, table } from './support.ts';

const OPEN = 'T1 | Build | pending | - | -';
const TAKEN = 'T1 | Build | in_progress | Ann | -';
const claim = (text) => status.claim(text, 'T1', by('Ann'));

test('double claim: the second is refused, and the next ready row is another', () => {
  const first = status.claimNext(board(OPEN, 'T2 | Ship | pending | - | -'), by('Ann'));
  expect(claim(first.text).outcome).toEqual(['already-claimed']);
  expect([first.id, status.claimNext(first.text, by('Ann')).id]).toEqual(['T1', 'T2']);
});

test('stale overwrite: refused, naming what would be lost', () => {
  const old = board(OPEN, 'T2 | Ship | pending | - | -');
  const current = status.addTask(claim(old).text, { title: 'Docs' }, by('Ann')).text;
  const stale = status.claim(old, 'T2', by('Bob')).text;
  const { ok, diagnostics } = StatusFile.checkEdit(current, stale, by('Bob'));
  const messages = Object.fromEntries(diagnostics.map(({ code, message }) => [code, message]));
  expect(ok).toBe(false);
  expect(messages).toMatchObject({
    'row-removed': expect.stringContaining('T3'),
    'not-owner': expect.stringContaining('T1 is in progress with Ann'),
    'log-rewritten': expect.stringContaining('Ann started T1.'),
  });
});

test('stale overwrite: so is a file of only the own row', () => {
  const text = bare(TAKEN, 'T2 | Ship | pending | - | -', 'T3 | Docs | done | - | -');
  expect(handErrors(text, bare('T1 | Build | done | Ann | -'), 'Ann')).toEqual(['row-removed']);
});

test.each([
  ['ID | Hours | Owner', 'T1 | 3 | Bob'],
  ['ID | Status', 'T1 | pending'],
])('wrong table: %s above the tasks is left alone', (header, row) => {
  const above = `${table(header, row)}\n`;
  expect(claim(above + bare(OPEN)).text).toBe(above + bare(TAKEN));
});

test('wrong row: the exact id', () => {
  const others = ['T10 | Follows T1 | pending | - | -', 'T1.1 | T1 | pending | - | -'];
  expect(claim(bare(...others, OPEN)).text).toBe(bare(...others, TAKEN));
});

test('wrong column: found by header', () => {
  const text = (cells) => table('ID | Task | Was | Status | Owner', `T1 | Build | pending | ${cells}`);
  expect(claim(text('pending | -')).text).toBe(text('in_progress | Ann'));
});

test('false success: a missing target is an error', () => {
  expect(claim(bare('T10 | Build | pending | - | -')).outcome).toEqual(['unknown-task']);
});

test('false success and line ends: a CRLF file really changes, and stays CRLF', () => {
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  expect(claim(crlf(board(OPEN))).text).toBe(crlf(claim(board(OPEN)).text));
  expect(status.addTask(crlf(bare(OPEN)), { title: 'Ship' }, by('Ann')).text).toBe(
    crlf(bare(OPEN, 'T2 | Ship | pending | - | -')),
  );
});

test('fence: what it holds is not data, and ends no section', () => {
  const fence = lines(
    '',
    '```md',
    '## Other',
    bare('T9 | Example | pending | - | -'),
    '- 2026-03-02 08:30 − Example.',
    '```',
    '',
  );
  const doc = StatusFile.parse(`${board(OPEN)}${fence}- 2026-03-02 08:00 − Earlier.\n`);
  expect([ids(doc.tasks), doc.log.map(({ text }) => text)]).toEqual([['T1'], ['File initialized.', 'Earlier.']]);
});

test('replacement patterns: written as given', () => {
  const message = "cost $1.50, see $& and $` and $'";
  expect(status.note(release, message, by('Ann')).outcome).toEqual([entry(`Ann: ${message}`)]);
  expect(status.updateTask(bare(OPEN), 'T1', { title: message }, by('Ann')).text).toBe(
    bare(`T1 | ${message} | pending | - | -`),
  );
});

test('split row: a pipe stays in its cell', () => {
  const { text } = status.updateTask(bare(OPEN), 'T1', { title: 'run ls | wc' }, by('Ann'));
  expect(text).toBe(bare('T1 | run ls \\| wc | pending | - | -'));
  expect(summary(text)).toEqual([['T1', 'run ls | wc', 'pending', null, []]]);
});

test('collateral change: one cell grows, and no other byte changes', () => {
  const text = `${release}\nLint src/*.ts and lib/*.ts  \n\n\n* odd_bullet\t\n`;
  const title = 'Announce the launch on every channel';
  expect(status.updateTask(text, 'T4', { title }, by('Ann')).text).toBe(
    swap(text, 'Announce the launch (T3) ', `${title} (T3)`),
  );
});

test('lost note: it survives a status change', () => {
  const text = (word) => bare(`T1 | Build | ${word} (waiting on keys) | Ann | -`);
  expect(status.complete(text('in_progress'), 'T1', by('Ann')).text).toBe(text('done'));
});

test('repeat: a done task is not completed again', () => {
  const { text } = status.complete(board(TAKEN), 'T1', by('Ann'));
  expect(status.complete(text, 'T1', by('Ann', { now: '2026-03-03T10:00:00Z' })).outcome).toEqual([
    'invalid-transition',
  ]);
});

test('BOM: offsets and front matter are right', () => {
  const start = `\ufeff${lines('---', 'last_compacted_at: 2026-03-01 08:00', '---')}`;
  const doc = StatusFile.parse(start + bare(OPEN));
  expect(doc.lastCompactedAt).toBe('2026-03-01 08:00');
  expect(doc.source.slice(doc.tasks[0].position.start.offset, doc.tasks[0].position.end.offset)).toBe(`| ${OPEN} |`);
  expect(claim(start + bare(OPEN)).text).toBe(start + bare(TAKEN));
  expect(claim(`\ufeff${bare(OPEN)}`).text).toBe(`\ufeff${bare(TAKEN)}`);
});

test('time zone: 18:00 in Los Angeles is that local day', () => {
  const evening = by('Ann', { now: '2026-03-03T02:00:00Z', timeZone: 'America/Los_Angeles' });
  expect(log.append('', 'Good night.', evening).text).toBe('- 2026-03-02 18:00 — Ann: Good night.\n');
});

test('side door: a general update is under the same rules', () => {
  const start = (draft) => {
    Object.assign(draft.tasks[2], { status: 'in_progress', owner: 'Ann' });
  };
  expect(status.update(release, start, by('Ann')).outcome).toEqual(['dependency-not-done']);
  expect(status.updateTask(release, 'T3', { status: 'in_progress' }, by('Ann')).outcome).toEqual([
    'dependency-not-done',
  ]);
  expect(status.move(release, 'T2', 'in_progress', by('Ann')).outcome).toEqual(['already-claimed']);
});

test('one bad value: the other rows are listed', () => {
  const doc = StatusFile.parse(bare(OPEN, 'T2 | broken', 'T3 | Docs | pending | - | -'));
  expect([ids(StatusFile.ready(doc)), located(doc.diagnostics)]).toEqual([['T1', 'T3'], ['4: malformed-row']]);
});

test('nothing recognised: says that no task table was found', () => {
  const prose = '# Status\n\nAll is going well.\n';
  expect(StatusFile.lint(prose, clock)).toMatchObject([
    { code: 'no-tasks', message: expect.stringContaining('No task table was found') },
  ]);
  expect([claim(prose).outcome, status.claimNext(prose, by('Ann')).outcome]).toEqual([['no-tasks'], ['no-tasks']]);
});

test('same new id: neither row is hidden', () => {
  const text = bare(OPEN, 'T1 | Something else | pending | - | -');
  const doc = StatusFile.parse(text);
  expect([doc.tasks.map(({ title }) => title), codes(doc.diagnostics)]).toEqual([
    ['Build', 'Something else'],
    ['duplicate-id'],
  ]);
  expect(claim(text).outcome).toEqual(['duplicate-id']);
  expect(handErrors(text, swap(text, 'T1 | Something', 'T2 | Something'), 'Bob')).toEqual([]);
});

test.each(['[', '(', '*a ', '`', '\\', '<'])('quadratic pattern: 50,000 times %j is read and written', (piece) => {
  const text = `x${piece.repeat(50_000)}x`;
  expect(StatusFile.parse(StatusFile.addTask(release, { title: text }, by('Ann')).text).tasks[4].title).toBe(text);
  expect(StatusFile.parse(bare(Array(5).fill(text).join(' | '))).tasks).toMatchObject([{ status: 'unknown' }]);
  expect(LogFile.parse(LogFile.append('', text, by('Ann')).text).entries[0].text).toBe(text);
});
