import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sandbox } from '../sandbox.js';
import { askHook, BOARD } from './host.js';

const root = sandbox({ 'STATUS.md': BOARD });

test('code needs a claim', () => {
  assert.match(askHook(root, 'Codex', 'src/cart.js', ''), /claim-first: You have no task in progress/);
  assert.equal(askHook(root, 'builder', 'src/cart.js', ''), null);
});

test('a person and other files need none', () => {
  assert.equal(askHook(root, 'Operator', 'src/cart.js', ''), null);
  assert.equal(askHook(root, 'Codex', 'docs/cart.md', ''), null);
});

test('the shipped rules still hold', () => {
  const early = BOARD.replace('pending     |        ', 'in_progress | Codex  ');
  assert.match(askHook(root, 'Codex', 'STATUS.md', early), /dependency-not-done/);
});
