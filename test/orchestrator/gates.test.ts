// Careless routes round the gates, each edit made by hand on what the last one left.
import { openRun } from 'blackboard-md/orchestrator';
import { expect, test } from 'vitest';
import { errors, fixture } from './support.ts';

const [parallel, sequential, hybrid] = ['parallel', 'sequential', 'hybrid'].map(fixture);
const S = 'supervisor';
const MESSAGE = 'messages/from-documenter-to-supervisor.md';
const [PLAN, REVIEW, RESULTS] = ['plan/PLAN.md', 'reviews/REVIEW.md', 'artifacts/tests/RESULTS.md'];

const swap = (from, to) => (text) => text.replaceAll(from, to);
const rejected = sequential[REVIEW].replaceAll('approved-with-comments', 'changes-requested');
const red = rejected.replace('typecheck: PASS', 'typecheck: FAIL');
const blocked = `${rejected}\n### Blocking\n1. It leaks.\n`;
const at = (status, more) => ({ ...sequential, 'task.md': sequential['task.md'].replace('complete', status), ...more });
const testing = at('executing', { [RESULTS]: '- unit: FAIL\n', 'status/tester.md': '---\nstatus: working\n---\n' });

/** The errors of each edit. A step's change is a function of the text, a new text, or null. */
function route(files, steps) {
  let run = openRun(files);
  return steps.map(([actor, path, change]) => {
    const after = typeof change === 'function' ? change(run.workspace.text(path)) : change;
    expect(after).not.toBe(run.workspace.text(path));
    const verdict = run.checkEdit(path, after, { actor });
    if (verdict.ok) run = run.after({ files: { [path]: after } });
    return errors(verdict).join(' ') || 'ok';
  });
}

test.each([
  [MESSAGE, 'documenter', parallel, 'not-supervisor'],
  [MESSAGE, S, parallel, 'message-lost'],
  [PLAN, S, parallel, 'human-only'],
  ['hil/QUESTION-2.md', S, hybrid, 'human-only'],
  [REVIEW, 'reviewer', at('reviewing', { [REVIEW]: red }), 'review-lost'],
  [RESULTS, 'implementer', testing, 'made-milder'],
])('emptying %s is deleting it, for %s', (path, actor, files, code) => {
  const steps = ['', '\n', null].map((text) => [actor, path, text]);
  expect(route(files, steps)).toEqual([code, code, code]);
});

test.each([
  ['a failed check', at('reviewing', { [REVIEW]: red }), 'reviewer', REVIEW, rejected, 'made-milder'],
  ['a blocking finding', at('reviewing', { [REVIEW]: blocked }), 'reviewer', REVIEW, rejected, 'made-milder'],
  ['a verdict', at('reviewing', { [REVIEW]: rejected }), 'reviewer', REVIEW, sequential[REVIEW], 'made-milder'],
  ['a test result', testing, 'implementer', RESULTS, swap('FAIL', 'PASS'), 'made-milder'],
  ['the risk of the plan', hybrid, S, PLAN, swap(/risk: .*/g, 'risk: low'), 'human-only'],
  ['the classified risk', at('executing'), S, 'plan/CLASSIFICATION.md', swap('medium —', 'low —'), 'human-only'],
  ['a stage', parallel, S, PLAN, swap('### Stage 2', '### Later'), 'human-only'],
  ['a success criterion', parallel, S, PLAN, swap(/- \[ \].*\n/g, ''), 'human-only'],
  ['an exit criterion', parallel, 'implementer-A', 'messages/to-implementer-A.md', swap('[ ]', ''), 'not-supervisor'],
  ['a chosen option', hybrid, S, 'hil/QUESTION-1.md', swap('old keys stay', 'old keys go'), 'decision-rewritten'],
  ['the type of a message', parallel, S, MESSAGE, swap('type: escalation', 'type: broadcast'), 'message-rewritten'],
])('only a person takes back %s', (_, files, actor, path, change, code) => {
  const steps = [actor, 'Operator'].map((name) => [name, path, change]);
  expect(route(files, steps)).toEqual([code, 'ok']);
});

test.each([
  ['a reviewer finds more', at('reviewing', { [REVIEW]: rejected }), 'reviewer', REVIEW, red],
  ['the tester runs the tests again', testing, 'tester', RESULTS, swap('FAIL', 'PASS')],
  ['the risk rises', hybrid, S, PLAN, swap(/risk: .*/g, 'risk: high')],
  ['no plan is approved yet', at('planning'), S, 'plan/CLASSIFICATION.md', swap('medium —', 'low —')],
])('a record changes when %s', (_, files, ...step) => {
  expect(route(files, [step])).toEqual(['ok']);
});

test('a new round of review starts once the last review is set aside, and the copy stays', () => {
  const review = [S, 'task.md', swap('executing', 'reviewing')];
  expect(
    route(at('executing', { [REVIEW]: red }), [
      review,
      [S, 'reviews/REVIEW-1.md', red],
      [S, REVIEW, null],
      [S, 'reviews/REVIEW-1.md', swap('FAIL', 'PASS')],
      [S, 'reviews/REVIEW-1.md', null],
      review,
      ['reviewer', REVIEW, sequential[REVIEW]],
    ]),
  ).toEqual(['stale-review', 'ok', 'ok', 'review-lost', 'review-lost', 'ok', 'ok']);
});

test('an archived message may move, but its last copy stays', () => {
  expect(
    route(parallel, [
      [S, 'messages/archive/a.md', parallel[MESSAGE]],
      [S, MESSAGE, null],
      [S, 'messages/archive/a.md', null],
      [S, 'messages/archive/b.md', parallel[MESSAGE]],
      [S, 'messages/archive/a.md', null],
    ]),
  ).toEqual(['ok', 'ok', 'message-lost', 'ok', 'ok']);
});

test('an agent sends nothing of a type that may be rewritten later', () => {
  const step = ['documenter', 'messages/from-documenter-to-tester.md', '---\ntype: broadcast\n---\n\n# Stop\n'];
  expect(route(parallel, [step])).toEqual(['not-supervisor']);
});
