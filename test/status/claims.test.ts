import { StatusFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, codes, lines, status, swap, table } from '../support.ts';
import { bare, board, handErrors, logged } from './boards.ts';

const claimed = (owner, entry) => bare(`T1 | a | in_progress | ${owner} | -`) + lines('', '## Log', '', entry);
const releaseAt = (text, time) =>
  status.release(text, 'T1', by('Eve', { reason: 'silent', now: `2026-03-02T${time}:00Z` })).codes;

describe('what dates a claim', () => {
  test.each([
    ...['T1 claimed by Bob', '(Bob) started T1', '🤖 Bob started T1', 'T1: Bob is on it', 'Started T1'],
    ...['Lead assigned T1 to Bob', 'Lead: handed T1 to Bob', 'Update: Bob took T1', 'T1 | Bob | tests pass'],
  ])('%j does', (words) => {
    const text = claimed('Bob', `- 2026-03-02 09:55 — ${words}`);
    expect([releaseAt(text, '13:54'), releaseAt(text, '13:56')]).toEqual([['not-owner'], []]);
  });

  test.each(['T1\n- **Agent:** Bob', 'Refactoring\nAuthor: Bob'])('so does the heading %j', (words) => {
    const text = claimed('Bob', `### 2026-03-02 09:55 — ${words}`);
    expect([releaseAt(text, '13:54'), releaseAt(text, '13:56')]).toEqual([['not-owner'], []]);
  });

  test.each(['Eve: Bob has left T1', 'T1 claimed by Bob 2', 'T1 claimed by Bobby', 'T10 claimed by Ann', 'T1 is slow'])(
    '%j does not',
    (words) => {
      expect(releaseAt(claimed('Bob', `- 2026-03-02 09:55 — ${words}`), '10:00')).toEqual([]);
    },
  );

  test.each([
    ['T1 claimed by Bob', 'Bob', 'claim'],
    ['T1 was finished by **Design Agent** at noon.', 'Design Agent', 'complete'],
    ['T1 blocked by T2', null, 'block'],
    ['T1 was not claimed by Bob', null, 'note'],
    ['Bob started by reading T1', 'Bob', 'claim'],
    ['🤖 Bob started T1', 'Bob', 'claim'],
  ])('the history of %j', (words, actor, action) => {
    const events = StatusFile.history(claimed('Bob', `- 2026-03-02 09:55 — ${words}`), 'T1');
    expect(events.map((event) => [event.actor, event.action])).toEqual([[actor, action]]);
  });
});

describe('an owner with a remark', () => {
  const text = claimed('Bob (since 09:00)', '- 2026-03-02 09:55 — Bob: half way');

  test('holds the claim, and keeps it alive', () => {
    const finish = (actor) => status.complete(text, 'T1', by(actor)).codes;
    expect(['Bob', 'Eve', 'Bob (docs)'].map(finish)).toEqual([[], ['not-owner'], ['not-owner']]);
    expect(releaseAt(text, '10:00')).toEqual(['not-owner']);
  });

  test('is the only agent who may change the remark', () => {
    const plain = swap(text, 'Bob (since 09:00)', 'Bob');
    expect(['Bob', null, 'Eve'].map((actor) => handErrors(text, plain, actor))).toEqual([[], [], ['not-owner']]);
    expect(['Bob', null, 'Eve'].map((actor) => handErrors(plain, text, actor))).toEqual([[], [], ['not-owner']]);
  });
});

describe('an unknown word', () => {
  const waiting = (cells) => bare('T1 | a | in_progress | Ann | -', `T2 | b | ${cells} | T1`);
  const open = (cells) => board(`T1 | a | ${cells} | -`);

  test.each([
    ['pending | -', '🟡 Partial | Bob', 'Bob', ['dependency-not-done']],
    ['pending | -', '🟡 Partial | Bob', null, ['dependency-not-done']],
    ['🟡 Partial | -', '🟡 Partial | Bob', 'Bob', ['dependency-not-done']],
    ['pending | -', 'Assigned | Bob', 'Operator', []],
    ['pending | Bob', '⏳ | Bob', 'Bob', []],
  ])('on a waiting task, from %j to %j by %s', (from, to, actor, errors) => {
    expect(handErrors(waiting(from), waiting(to), actor)).toEqual(errors);
  });

  test("does not let another's name go in silence", () => {
    const { diagnostics } = StatusFile.checkEdit(open('60% | Ann'), open('60% | Bob'), by('Bob'));
    expect(codes(diagnostics)).toEqual(['planned-for-other (w)']);
  });

  test("is no way to start a task in another's name", () => {
    const correct = (actor) => handErrors(open('soon | Ann'), open('in_progress | Ann'), actor);
    expect(['Bob', 'Ann', 'Operator', null].map(correct)).toEqual([['not-owner'], [], [], []]);
    expect(handErrors(open('soon | Ann'), open('pending | Ann'), 'Bob')).toEqual([]);
  });

  test('may be corrected by anyone where the file shows the claim', () => {
    const dated = table('ID | Task | Status | Owner | Started', 'T1 | a | in_porgress | Ann | 2026-03-02');
    for (const text of [dated, logged(open('in_porgress | Ann'), 'Ann started T1.')])
      expect(handErrors(text, swap(text, 'in_porgress', 'in_progress'), 'Bob')).toEqual([]);
  });
});
