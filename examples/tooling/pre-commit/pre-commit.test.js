import assert from 'node:assert/strict';
import { test } from 'node:test';
import { StatusFile } from 'blackboard-md';
import { scaffold } from 'blackboard-md/workspace';
import { BOARD, repository } from './repository.js';

const REWRITTEN = BOARD.replace('Builder started', 'Codex started');

function outcome({ status, stderr }) {
  return [status, ...Array.from(stderr.matchAll(/: error ([\w-]+):/g), ([, code]) => code)];
}

test('a first commit, and the work of several agents, pass', () => {
  const files = scaffold({ layout: 'ops', agents: ['Builder', 'Codex'] });
  const { write, commit } = repository({ ...files, 'STATUS.md': BOARD });
  assert.deepEqual(outcome(commit()), [0]);
  const finished = StatusFile.complete(BOARD, 'T1', { actor: 'Builder' });
  write('STATUS.md', StatusFile.claim(finished.text, 'T2', { actor: 'Codex' }).text);
  assert.deepEqual(outcome(commit('--all')), [0]);
});

test('several moves on one task pass as one commit', () => {
  const { write, commit } = repository({ 'STATUS.md': BOARD });
  commit();
  let board = BOARD;
  const move = (name, actor) => {
    board = StatusFile[name](board, 'T1', { actor, reason: 'As agreed.' }).text;
    write('STATUS.md', board);
  };
  move('release', 'Builder');
  move('claim', 'Codex');
  assert.deepEqual(outcome(commit('--all')), [0]);
  move('block', 'Codex');
  commit('--all');
  move('unblock', 'Operator');
  move('claim', 'Builder');
  assert.deepEqual(outcome(commit('--all')), [0]);
});

test('what is staged counts, and not the working tree', () => {
  const { git, write, commit } = repository({ 'café plans/STATUS.md': BOARD, 'code.js': '' });
  commit();
  write('café plans/STATUS.md', REWRITTEN);
  write('code.js', 'export {};');
  git('add', 'code.js');
  assert.deepEqual(outcome(commit()), [0]);
  assert.deepEqual(outcome(commit('--all')), [1, 'log-rewritten']);
  git('add', '.');
  write('café plans/STATUS.md', BOARD);
  assert.deepEqual(outcome(commit()), [1, 'log-rewritten']);
});

test('a new fault blocks, and an old one does not', () => {
  const faulty = BOARD.replace('| T1         |', '| T9         |');
  const { write, commit } = repository({ 'STATUS.md': faulty });
  assert.deepEqual(outcome(commit()), [1, 'unknown-dependency']);
  commit('--no-verify');
  write('STATUS.md', StatusFile.complete(faulty, 'T1', { actor: 'Builder' }).text);
  assert.deepEqual(outcome(commit('--all')), [0]);
});

test('a board with open work cannot be deleted', () => {
  const { git, commit } = repository({ 'STATUS.md': BOARD });
  commit();
  git('rm', 'STATUS.md');
  assert.deepEqual(outcome(commit()), [1, 'log-rewritten', 'row-removed']);
});
