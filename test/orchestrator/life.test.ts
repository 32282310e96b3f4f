import { createRun, openRun } from 'blackboard-md/orchestrator';
import { expect, test } from 'vitest';
import { errors, RUN } from './support.ts';

const PLAN = {
  pattern: 'hybrid',
  risk: 'medium',
  summary: 'Design first, then build both halves at once.',
  stages: [
    { name: 'Design', agents: ['architect'], outputs: ['artifacts/architecture/CONTRACTS.md'] },
    { name: 'Build', agents: ['implementer-A', 'implementer-B'], parallel: true },
    { name: 'Close', agents: ['reviewer', 'git-coordinator'] },
  ],
  files: [
    { agent: 'architect', paths: ['src/cart/types.ts'] },
    { agent: 'implementer-A', paths: ['src/cart/**', 'tests/cart/**'] },
    { agent: 'implementer-B', paths: ['src/pay/**'] },
  ],
  criteria: [{ text: 'An order can be paid' }],
};
const PASS = [{ name: 'tests', result: 'pass' }];
const BLOCKING = {
  checks: PASS,
  findings: [{ severity: 'blocking', location: 'src/pay/card.ts:9', text: 'It logs the number.' }],
};

/** Drives a run. It is opened afresh from its files for every step, as after an interruption. */
function driver(minutesPerStep = 1) {
  const files = {};
  let minute = 0;
  const context = (actor) => ({
    ...(typeof actor === 'string' ? { actor } : actor),
    now: Date.UTC(2026, 2, 2, 9, minute),
  });
  const run = () => openRun(files);
  const keep = (result, actor) => {
    expect(result.diagnostics).toEqual([]);
    for (const { path, after } of result.writes) {
      if (after === null) delete files[path];
      else files[path] = after;
    }
    expect(
      run()
        .lint(context(actor))
        .filter(({ code }) => code !== 'review-limit'),
    ).toEqual([]);
    minute += minutesPerStep;
    return result;
  };
  keep(createRun(files, 'Add a checkout.', context('supervisor'), { run: 'run-1' }), 'supervisor');
  const call = (actor, name, args) => run()[name](...args, context(actor));
  return {
    files,
    run,
    does: (actor, name, ...args) => keep(call(actor, name, args), actor),
    refused: (actor, name, ...args) => errors(call(actor, name, args)),
    writes: (actor, path) => errors(run().checkEdit(path, 'text', { actor })),
    next: () => {
      const { action, by, waitsFor } = run().next(context('supervisor'));
      return [action, by, ...waitsFor].join(' ');
    },
  };
}

const S = 'supervisor';
const PERSON = { actor: S, onBehalfOf: 'Operator' };

function inReview(minutesPerStep) {
  const life = driver(minutesPerStep);
  const { does } = life;
  does(S, 'plan', {
    stages: [{ name: 'Fix', agents: ['implementer'] }],
    files: [{ agent: 'implementer', paths: ['src/**'] }],
  });
  does(PERSON, 'approve');
  does(S, 'startStage', 1);
  does(S, 'spawn', { id: 'implementer', task: 'Fix it.' });
  does('implementer', 'heartbeat', { status: 'done' });
  does(S, 'finishStage', 1);
  does(S, 'requestReview');
  return life;
}

test('a hybrid run goes from its task to the commit, and every gate refuses until its time', () => {
  const { files, run, does, refused, writes, next } = driver();
  expect(next()).toBe('classify supervisor');
  expect(errors(createRun(files, 'Another.', { actor: S }))).toEqual(['run-active']);
  expect(refused(PERSON, 'approve')).toEqual(['missing-plan']);
  does(S, 'classify', {
    scope: 'medium',
    type: 'feature',
    risk: 'medium',
    parallelism: 'shared-core',
    novelty: 'greenfield',
  });
  const clashing = [...PLAN.files, { agent: 'implementer-B', paths: ['**/*.test.ts'] }];
  expect(refused(S, 'plan', { ...PLAN, files: clashing })).toEqual(['scope-overlap']);
  does(S, 'plan', PLAN);
  does(S, 'submitPlan');

  expect(next()).toBe('approve person');
  expect(refused(S, 'startStage', 1)).toEqual(['plan-not-approved']);
  expect(refused(S, 'spawn', { id: 'architect', task: 'Design.' })).toEqual(['plan-not-approved']);
  expect(refused(S, 'acquire', 'architect', ['src/cart/types.ts'])).toEqual(['plan-not-approved']);
  expect(refused(S, 'resume')).toEqual(['plan-not-approved']);
  expect(writes('architect', 'src/cart/types.ts')).toEqual(['plan-not-approved']);
  expect(refused(S, 'approve')).toEqual(['human-only']);
  does(PERSON, 'approve');

  expect(next()).toBe('startStage supervisor');
  expect(refused(S, 'startStage', 2)).toEqual(['stage-order']);
  expect(refused(S, 'requestReview')).toEqual(['work-unfinished']);
  does(S, 'startStage', 1);
  expect(refused(S, 'spawn', { id: 'implementer-A', task: 'Build.' })).toEqual(['stage-order']);
  expect(refused(S, 'spawn', { id: 'stranger', task: 'Build.' })).toEqual(['unknown-agent']);
  expect(writes('architect', 'src/cart/types.ts')).toEqual(['missing-lock']);
  does(S, 'spawn', { id: 'architect', task: 'Design.', criteria: ['The types compile'] });
  expect(refused(S, 'spawn', { id: 'architect', task: 'Again.' })).toEqual(['already-spawned']);
  const contracts = `${RUN}/artifacts/architecture/CONTRACTS.md`;
  expect([writes('architect', 'src/cart/types.ts'), writes('architect', contracts)]).toEqual([[], []]);
  expect(writes('architect', 'src/cart/total.ts')).toEqual(['outside-scope']);
  files[contracts] = '# Contracts\n';

  const question = { question: 'Prices in cents?', category: 'schema', options: ['Cents', 'Decimals'] };
  expect(does('architect', 'ask', question).id).toBe('1');
  expect(next()).toBe('answer person 1');
  expect(writes('architect', 'src/cart/types.ts')).toEqual(['not-executing']);
  expect(refused(S, 'resume')).toEqual(['open-question']);
  expect(refused(S, 'answer', 1, { text: 'Cents.' })).toEqual(['human-only']);
  does(PERSON, 'answer', 1, { text: 'Cents.', option: 'a' });
  expect(refused(PERSON, 'answer', 1, { text: 'Decimals.' })).toEqual(['decision-rewritten']);

  expect(refused(S, 'finishStage', 1)).toEqual(['work-unfinished']);
  does('architect', 'heartbeat', { status: 'done', summary: 'The types stand.', filesModified: ['src/cart/types.ts'] });
  expect(next()).toBe('finishStage supervisor');
  does(S, 'finishStage', 1);
  expect(writes('architect', contracts)).toEqual(['frozen-artifact']);

  does(S, 'startStage', 2);
  expect(next()).toBe('spawn supervisor implementer-A implementer-B');
  does(S, 'spawn', { id: 'implementer-A', task: 'The cart.' });
  does(S, 'spawn', { id: 'implementer-B', task: 'The payment.' });
  const child = { id: 'implementer-A.tester', task: 'Test the cart.', paths: ['tests/cart/*.ts'] };
  expect(refused('implementer-A', 'spawn', { ...child, paths: ['tests/**'] })).toEqual(['outside-scope']);
  expect(refused('implementer-B', 'spawn', child)).toEqual(['not-supervisor']);
  does('implementer-A', 'spawn', child);
  expect(refused('implementer-A', 'spawn', { ...child, id: 'implementer-A.b', paths: ['tests/cart/a*'] })).toEqual([
    'scope-overlap',
  ]);
  expect([writes(child.id, 'tests/cart/a.ts'), writes(child.id, 'src/cart/a.ts')]).toEqual([[], ['outside-scope']]);
  expect(refused(S, 'acquire', 'implementer-B', ['src/pay/a.ts', 'src/cart/a.ts'])).toEqual(['lock-conflict']);
  expect(refused('implementer-B', 'release', 'implementer-A', null)).toEqual(['not-supervisor']);

  expect(refused(S, 'release', 'implementer-Z', null)).toEqual(['unknown-agent']);

  const message = { to: 'implementer-A', subject: 'The total', text: 'Is tax included?' };
  const { path } = does('implementer-B', 'send', message);
  expect(does('implementer-B', 'send', message).path).toBe(`${RUN}/messages/from-implementer-B-to-implementer-A--2.md`);
  expect(run().brief('implementer-A').text).not.toContain('Is tax included?');
  expect(refused('implementer-B', 'relay', path)).toEqual(['not-supervisor']);
  does(S, 'relay', path);
  expect(run().brief('implementer-A').text).toContain('Is tax included?');

  for (const id of ['implementer-A', 'implementer-B']) does(id, 'heartbeat', { status: 'done' });
  expect(next()).toBe('wait supervisor implementer-A.tester');
  does(child.id, 'heartbeat', { status: 'done' });
  does(S, 'finishStage', 2);
  expect(Object.values(does(S, 'archive', null).files).map((text) => text === null)).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(files[`${RUN}/locks/locks.json`]).toBe('{}\n');

  expect(refused('reviewer', 'recordReview', { checks: PASS })).toEqual(['not-reviewing']);
  expect(refused(PERSON, 'confirm')).toEqual(['invalid-transition']);
  does(S, 'requestReview');
  expect(errors(run().checkCommit())).toEqual(['review-required']);
  expect(refused(PERSON, 'confirm')).toEqual(['review-required']);
  expect(refused(S, 'recordReview', { checks: PASS })).toEqual(['not-reviewer']);
  const red = [{ name: 'tests', result: 'fail', details: '2 of 40' }];
  expect(refused('reviewer', 'recordReview', { verdict: 'approved', checks: red })).toEqual(['failed-check']);
  expect(does('reviewer', 'recordReview', { checks: red })).toMatchObject({
    verdict: 'changes-requested',
    needsPerson: false,
  });
  expect(refused(PERSON, 'confirm')).toEqual(['review-required']);

  expect(next()).toBe('resume supervisor');
  does(S, 'resume');
  expect(next()).toBe(`spawn supervisor ${RUN}/reviews/REVIEW.md`);
  does(S, 'spawn', { id: 'implementer-B', task: 'Make the tests pass.' });
  expect(writes('implementer-B', 'src/pay/card.ts')).toEqual([]);
  does('implementer-B', 'heartbeat', { status: 'done' });
  expect(next()).toBe('requestReview supervisor');
  does(S, 'requestReview');
  does('reviewer', 'recordReview', { checks: PASS, findings: [{ severity: 'comment', text: 'A long name.' }] });

  expect(next()).toBe('confirm person');
  expect(errors(run().checkCommit())).toEqual(['human-only']);
  expect(writes('implementer-B', 'src/pay/card.ts')).toEqual(['not-executing']);
  const commits = [{ sha: 'abc1234', message: 'Add a checkout' }];
  expect([refused(S, 'confirm'), refused(S, 'commit', commits)]).toEqual([['human-only'], ['human-only']]);
  does(PERSON, 'confirm');
  expect(errors(run().checkCommit())).toEqual([]);
  does('git-coordinator', 'commit', commits);
  expect([run().status, next(), writes('anyone', 'src/other.ts')]).toEqual(['complete', 'none ', []]);
  expect(createRun(files, 'Another.', { actor: S, now: '2026-03-03T08:00:05Z', timeZone: 'UTC' }).id).toBe(
    'run-20260303-080005',
  );

  const shown = Object.entries(files).map(([name, text]) => `==> ${name}\n${text}`);
  expect(shown.sort().join('\n')).toMatchSnapshot();
});

test('the third failed review goes to a person, who may override findings but no failed check', () => {
  const { run, does, refused, next } = inReview();
  for (const _ of [1, 2]) {
    expect(does('reviewer', 'recordReview', BLOCKING).needsPerson).toBe(false);
    expect(refused(PERSON, 'override', 'Fine.')).toEqual(['early-override']);
    does(S, 'resume');
    does(S, 'requestReview');
  }
  expect(does('reviewer', 'recordReview', { checks: [{ name: 'lint', result: 'fail' }] }).needsPerson).toBe(true);
  expect(next()).toBe(`decide person ${RUN}/reviews/REVIEW.md`);
  expect(refused(S, 'resume')).toEqual(['human-only']);
  expect(refused(PERSON, 'override', 'Fine.')).toEqual(['failed-check']);
  does(PERSON, 'resume');
  does(S, 'requestReview');
  does('reviewer', 'recordReview', BLOCKING);
  expect(refused(S, 'override', 'Fine.')).toEqual(['human-only']);
  does(PERSON, 'override', 'The log is local.');
  expect(run().workspace.files('review')[0].doc).toMatchObject({
    verdict: 'changes-requested',
    overriddenBy: 'supervisor (on behalf of Operator)',
    overrideReason: 'The log is local.',
  });
  does(PERSON, 'confirm');
  expect(run().checkCommit().ok).toBe(true);
});

test('an approval does not outlive further work', () => {
  const { files, run, does, refused } = inReview();
  does('reviewer', 'recordReview', { checks: PASS });
  const task = `${RUN}/task.md`;
  const byHand = files[task].replace('status: reviewing', 'status: executing');
  expect(errors(run().checkEdit(task, byHand, { actor: S }))).toEqual(['stale-review']);
  does(S, 'resume');
  does(S, 'requestReview');
  expect(refused(PERSON, 'confirm')).toEqual(['review-required']);
});

test('reopening a stage thaws its artifacts', () => {
  const { does, writes } = inReview();
  does(S, 'resume');
  expect(writes('implementer', `${RUN}/artifacts/stage-1/notes.md`)).toEqual(['frozen-artifact']);
  does(S, 'reopenStage', 1, 'The notes are wrong.');
  expect(writes('implementer', `${RUN}/artifacts/stage-1/notes.md`)).toEqual([]);
});

test.each([1, 0])('next() leads through the rework of a reopened stage, with %i minutes between steps', (minutes) => {
  const { does, next } = inReview(minutes);
  const steps = [
    ['reviewer', 'recordReview', BLOCKING],
    [S, 'resume'],
    [S, 'reopenStage', 1, 'It logs the number.'],
    [S, 'spawn', { id: 'implementer', task: 'Mask it.' }],
    ['implementer', 'heartbeat', { status: 'done' }],
    [S, 'finishStage', 1],
    [S, 'requestReview'],
  ];
  const advised = [...steps, ...steps].map((step) => does(...step) && next());
  const round = [
    'resume supervisor',
    `spawn supervisor ${RUN}/reviews/REVIEW.md`,
    'spawn supervisor implementer',
    'wait supervisor implementer',
    'finishStage supervisor',
    'requestReview supervisor',
    'recordReview reviewer',
  ];
  expect(advised).toEqual([...round, ...round]);
});

test('an abort is a person’s, and ends even a run with torn locks', () => {
  const { files, does, refused, writes } = inReview();
  files[`${RUN}/locks/locks.json`] = '{ "src/**": { "agent';
  expect(refused(S, 'abort', 'Not needed.')).toEqual(['human-only']);
  expect(refused({ ...PERSON, expect: { status: 'executing' } }, 'abort', 'Not needed.')).toEqual(['stale-view']);
  expect(Object.keys(does(PERSON, 'abort', 'Not needed.').files)).toEqual([
    `${RUN}/task.md`,
    `${RUN}/status/ABORT.md`,
    `${RUN}/locks/locks.json`,
    '.claude/orchestrator/CURRENT_RUN',
  ]);
  expect([writes(null, 'src/a.ts'), refused(S, 'startStage', 1)]).toEqual([[], ['no-run']]);
});
