import { StatusFile } from 'blackboard-md';
import { describe, expect, test } from 'vitest';
import { by, clock, codes, status } from '../support.ts';
import { bare, board, logged } from './boards.ts';

const heldBy = (owner) => bare(`T1 | a | in_progress | ${owner} | -`);
const faults = (text) => codes(StatusFile.lint(text, clock));

describe('a slash', () => {
  test.each(['claude/fix-login', 'anthropic/claude-opus', 'pool/12ab34-docs', 'ann/add-dark-mode'])(
    'is part of the name %s',
    (owner) => {
      expect(faults(heldBy(owner))).toEqual([]);
      expect(status.complete(heldBy(owner), 'T1', by(owner.split('/')[0])).outcome).toEqual(['not-owner']);
    },
  );

  test.each(['Ann/Bob', 'claude/codex', 'seo/content-writer', 'seo-agent/blog-agent'])('joins two in %s', (owner) => {
    expect(faults(heldBy(owner))).toEqual(['multiple-owners']);
  });
});

describe('a date after an owner', () => {
  test.each([
    ['Ann 2026-03-02T09:00+01:00', 'Ann'],
    ['Ann — 2026-03-02', 'Ann'],
    ['Ann, 2026-03-02', 'Ann'],
    ['Ann (api) 2026-03-02 09:00 - started', 'Ann'],
    ['Ann (api) 2026-03-02 09:00', 'Ann (api)'],
  ])('leaves %j to %s', (owner, actor) => {
    const text = logged(board(`T1 | a | in_progress | ${owner} | -`), `${actor}: half way.`);
    expect(faults(text)).toEqual([]);
    expect(status.complete(text, 'T1', by(actor)).codes).toEqual([]);
    expect(status.release(text, 'T1', by('Bob', { reason: 'mine now' })).outcome).toEqual(['not-owner']);
  });

  test('hides no second owner', () => {
    expect(faults(heldBy('Ann 2026-03-01, Bob 2026-03-02'))).toEqual(['multiple-owners']);
  });
});
