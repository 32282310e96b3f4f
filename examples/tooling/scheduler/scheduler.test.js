import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { StatusFile } from 'blackboard-md';
import { sandbox } from '../sandbox.js';
import { drain } from './scheduler.js';

const JOB = `
import { appendFileSync } from 'node:fs';
export default function run({ id, title }) {
  if (title === 'Fail') throw new Error('No disk | left');
  if (title === 'Crash') process.kill(process.pid, 'SIGKILL');
  appendFileSync(new URL('ran.txt', import.meta.url), id + ' ');
}`;

async function schedule(tasks) {
  const root = sandbox({ 'STATUS.md': StatusFile.create({ tasks }), 'job.mjs': JOB, 'ran.txt': '' });
  const left = await drain(join(root, 'STATUS.md'), { job: pathToFileURL(join(root, 'job.mjs')) });
  const read = (name) => readFileSync(join(root, name), 'utf8');
  return { left, ran: read('ran.txt').trim().split(' '), board: read('STATUS.md') };
}

test('every task runs once, after its dependencies', async () => {
  const tasks = Array.from({ length: 40 }, (_, index) => ({
    id: `T${index}`,
    title: 'Work',
    dependsOn: index < 4 ? [] : [`T${index - 4}`, `T${index >> 2}`].filter((id, at, ids) => ids.indexOf(id) === at),
  }));
  const { left, ran, board } = await schedule(tasks);
  assert.deepEqual(left, []);
  assert.deepEqual(ran.toSorted(), tasks.map(({ id }) => id).sort());
  const early = tasks.filter(({ id, dependsOn }) => dependsOn.some((other) => ran.indexOf(other) > ran.indexOf(id)));
  assert.deepEqual(early, []);
  assert.deepEqual(StatusFile.lint(board), []);
  assert.equal(StatusFile.parse(board).log.length, 80);
});

test("a failure, a crash and a person's claim hold up only what depends on them", async () => {
  const { left, ran, board } = await schedule([
    { id: 'T1', title: 'Fail' },
    { id: 'T2', title: 'Crash' },
    { id: 'T3', title: 'Sign', status: 'in_progress', owner: 'Operator' },
    { id: 'T4', title: 'Wait', dependsOn: ['T1', 'T2', 'T3'] },
    { id: 'T5', title: 'Work' },
  ]);
  assert.deepEqual(ran, ['T5']);
  assert.deepEqual(
    left.map(({ id, status }) => `${id} ${status}`),
    ['T1 blocked', 'T2 blocked', 'T3 in_progress', 'T4 pending'],
  );
  assert.match(StatusFile.history(board, 'T1').at(-1).entry.text, /No disk \| left/);
  assert.match(StatusFile.history(board, 'T2').at(-1).entry.text, /SIGKILL/);
});
