import { readFileSync } from 'node:fs';
import { StatusFile } from 'blackboard-md';
import { expect, test } from 'vitest';

const board = readFileSync('fixtures/status/release.md', 'utf8');
const now = '2026-03-02T10:00:00Z';
const by = (actor, more = {}) => ({ actor, now, reason: 'Agreed.', ...more });
const codes = (before, after, options) =>
  StatusFile.checkEdit(before, after, { now, ...options }).diagnostics.map(({ code }) => code);

test.each([
  ['a release and a claim', 'not-owner', (text) => StatusFile.release(text, 'T2', by('Builder')), 'T2'],
  ['a reopening and a claim', 'invalid-transition', (text) => StatusFile.reopen(text, 'T1', by('Eve')), 'T1'],
  [
    'a dropped dependency and a claim',
    'dependency-not-done',
    (text) => StatusFile.updateTask(text, 'T3', { dependsOn: [] }, by('Eve')),
    'T3',
  ],
])('%s are legal across a span, but not as one edit', (_, code, first, id) => {
  const after = StatusFile.claim(first(board).text, id, by('Eve')).text;
  expect(codes(board, after)).toContain(code);
  expect(StatusFile.checkEdit(board, after, { now, span: true }).ok).toBe(true);
});

test('a span excuses no step that the log does not record', () => {
  expect(codes(board, board.replace('| Builder ', '| Eve     '), { span: true })).toEqual(['not-owner']);
});
