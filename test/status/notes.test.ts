import { FindingsFile, RequestsFile } from 'blackboard-md';
import { expect, test } from 'vitest';
import { by, checked, table } from '../support.ts';

const finding = (cell) => table('ID | Severity | Finding | Status', `F1 | low | Slow | ${cell}`);
const request = (cell) => table('ID | To | Request | Status', `R1 | Ann | Help | ${cell}`);
const read = (records) => records.map(({ status, note }) => [status, note]);

test('a note takes back the word of a finding or request, as it does that of a task', () => {
  expect(read(FindingsFile.parse(finding('Fixed (partial)')).findings)).toEqual([['unknown', 'partial']]);
  expect(read(RequestsFile.parse(request('Done (reverted)')).requests)).toEqual([['unknown', 'reverted']]);
});

test.each([
  ['a1b2c3', 'a1b2c3'],
  ['partial refunds only', 'note: partial refunds only'],
  ['reverted', 'note: reverted'],
  ['2/5 were real', 'note: 2/5 were real'],
  ['note: twice', 'note: note: twice'],
])('the note %j is written as %j and reads back', (note, written) => {
  const resolved = checked(FindingsFile).resolve(finding('open'), 'F1', by('Ann', { note })).text;
  const done = checked(RequestsFile).setStatus(request('open'), 'R1', 'done', by('Ann', { note })).text;
  expect([resolved, done]).toEqual([finding(`resolved (${written})`), request(`done (${written})`)]);
  expect(read([...FindingsFile.parse(resolved).findings, ...RequestsFile.parse(done).requests])).toEqual([
    ['resolved', note],
    ['done', note],
  ]);
});

test.each([
  ['## F1: Slow\n\n**Severity:** low\n**Status:** open\n'],
  ['## F1: Slow [open]\n\n**Severity:** low\n'],
  ['- [ ] F1: Slow (low)\n'],
])('a note cannot dismiss the finding that it resolves in %j', (text) => {
  const resolved = checked(FindingsFile).resolve(text, 'F1', by('Ann', { note: 'duplicate' })).text;
  expect(read(FindingsFile.parse(resolved).findings)).toEqual([['resolved', 'duplicate']]);
});
