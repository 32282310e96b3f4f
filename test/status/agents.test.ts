import { StatusFile } from 'blackboard-md';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { by, clock, codes, holds, status } from '../support.ts';
import { board } from './boards.ts';

const AGENTS = ['Ann', 'Ann-2', 'Bob'];
const IDS = ['T1', 'T2', 'T3', 'T4'];
const start = board(
  'T1 | a | pending | - | -',
  'T2 | b | pending | Bob | T1',
  'T3 | c | pending | - | -',
  'T4 | d | pending | - | T2, T3',
);

const move =
  (name) =>
  (text, { id }, context) =>
    status[name](text, id, context);
const STEPS = {
  ...Object.fromEntries(
    ['claim', 'complete', 'block', 'release', 'unblock', 'reopen'].map((name) => [name, move(name)]),
  ),
  claimNext: (text, _, context) => status.claimNext(text, context),
  depend: (text, { id, other }, context) => status.updateTask(text, id, { dependsOn: [other] }, context),
  draft: (text, { id, word, owner }, context) =>
    status.update(text, (draft) => void Object.assign(draft.tasks[IDS.indexOf(id)], { status: word, owner }), context),
  byHand(text, { id, word, owner }, context) {
    const after = text.replace(new RegExp(`^(\\| ${id} \\| . \\|)[^|]*\\|[^|]*`, 'm'), `$1 ${word} | ${owner} `);
    return { ok: StatusFile.checkEdit(text, after, context).ok, text: after };
  },
};

const step = fc.record({
  name: fc.constantFrom(...Object.keys(STEPS)),
  actor: fc.constantFrom(...AGENTS),
  id: fc.constantFrom(...IDS),
  other: fc.constantFrom(...IDS),
  word: fc.constantFrom('pending', 'in_progress', 'done'),
  owner: fc.constantFrom(...AGENTS, 'Ann, Bob'),
});

test('agents acting at random never start blocked work, share a task or take one from another', () => {
  let starts = 0;
  holds(60, fc.array(step, { minLength: 25, maxLength: 25 }), (steps) => {
    let text = start;
    for (const { name, actor, ...choice } of steps) {
      const result = STEPS[name](text, choice, by(actor, { reason: 'why' }));
      if (!result.ok) continue;
      const [before, after] = [text, result.text].map((source) => StatusFile.parse(source).tasks);
      for (const [index, task] of after.entries()) {
        const old = before[index];
        const isTaken = old.status === 'in_progress' && old.owner !== actor;
        // A claim made by hand may have no date, and anyone may release such a claim.
        if (isTaken && task.status !== 'pending') expect([task.status, task.owner]).toEqual([old.status, old.owner]);
        if (task.status === 'in_progress') expect(AGENTS).toContain(task.owner);
        if (task.status === old.status || !['in_progress', 'done'].includes(task.status)) continue;
        starts++;
        expect(after.filter(({ id, status }) => old.dependsOn.includes(id) && status !== 'done')).toEqual([]);
      }
      text = result.text;
    }
    expect(codes(StatusFile.lint(text, clock)).filter((code) => !code.endsWith('(w)'))).toEqual([]);
  });
  expect(starts).toBeGreaterThan(100);
});
