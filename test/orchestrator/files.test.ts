import {
  checkpoints,
  LocksFile,
  MessageFile,
  openRun,
  PlanFile,
  ReviewFile,
  SkillFile,
  TaskFile,
  TestResultsFile,
} from 'blackboard-md/orchestrator';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bare, errors, fixture, inProject, RUN } from './support.ts';

const [parallel, sequential, hybrid] = ['parallel', 'sequential', 'hybrid'].map(fixture);
const now = '2026-03-02T09:30:00Z';
const as = (actor) => ({ actor, now });
const located = (run) =>
  run.lint({ now }).map(({ path, position, code, severity }) => `${path}:${position.start.line} ${severity} ${code}`);

describe.each([
  ['parallel', parallel, ['status/implementer-B.md:1 warning stalled-agent']],
  ['sequential', sequential, []],
  ['hybrid', hybrid, []],
])('the %s run', (_, files, faults) => {
  test('reads into its documents and its board', () => {
    const run = openRun(files);
    expect(located(run)).toEqual(faults);
    expect(run.board({ now }).text).toMatchSnapshot();
    const filled = (_, value) => (value === null || value?.length === 0 ? undefined : value);
    const documents = run.workspace.paths.map(
      (path) => `${path} ${JSON.stringify(bare(run.workspace.file(path).doc), filled)}`,
    );
    expect(documents.join('\n')).toMatchSnapshot();
  });

  test('reads alike in a project, and as Windows saves it', () => {
    const saved = Object.entries(inProject(files)).map(([path, text]) => [
      path,
      `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    ]);
    const run = openRun(new Map(saved));
    expect(located(run)).toEqual(faults.map((fault) => `${RUN}/${fault}`));
    expect(run.board({ now }).text).toBe(openRun(files).board({ now }).text);
  });
});

test('a run that only prompts drove goes on under the operations', () => {
  let run = openRun(hybrid);
  expect(errors(run.checkEdit('artifacts/architecture/CONTRACTS.md', 'x'))).toEqual(['frozen-artifact']);
  run = run.after(run.answer('Q2', { text: 'none' }, as('Operator')));
  for (const id of ['implementer-loader', 'implementer-csv-to-json'])
    run = run.after(run.heartbeat({ status: 'done' }, as(id)));
  run = run.after(run.finishStage(2, as('supervisor')));
  expect(run.board({ now }).stages.map(({ state }) => state)).toEqual(['finished', 'finished', 'pending']);
  expect([run.next({ now }).action, located(run)]).toEqual(['startStage', []]);
});

test.each([
  ['locks/locks.json', '{\n  "src/wishes/**": {\n    "agent_id": "impl', '3 error invalid-json', 'damaged-locks'],
  ['locks/locks.json', '', '1 error invalid-json', 'damaged-locks'],
  ['locks/locks.json', '[]', '1 error invalid-json', 'damaged-locks'],
  ['locks/locks.json', '{\n"src/gifts/**": "implementer-B"}', '2 error invalid-value', 'damaged-locks'],
  ['locks/locks.json', '{\n"src/gifts/**": {"mode": "write"}}', '2 error invalid-value', 'damaged-locks'],
  ['task.md', '---\nrun_id: a\nstatus: running along\n---\n', '3 error unknown-status', 'damaged-run'],
  ['task.md', '---\nrun_id: a\nstatus: [executing\n---\n', '3 error invalid-front-matter', 'damaged-run'],
  ['task.md', '---\nrun_id: a\nstatus: executing\n', '1 error invalid-front-matter', 'damaged-run'],
  ['task.md', '', '1 error empty-file', 'damaged-run'],
])('%s as %j is a located error, and lets no write pass', (path, text, fault, code) => {
  const run = openRun({ ...parallel, [path]: text });
  expect(located(run).filter((one) => one.startsWith(path))).toEqual([`${path}:${fault}`]);
  expect(errors(run.checkEdit('src/wishes/a.ts', 'x', as('implementer-A')))).toEqual([code]);
  expect(run.next({ now }).action).toBe('repair');
  // Nothing in an empty task.md shows that the plan was approved.
  const repairer = path === 'task.md' && text === '' ? 'Operator' : 'supervisor';
  expect(errors(run.checkEdit(path, parallel[path], as(repairer)))).toEqual([]);
});

test('damaged locks are never "nothing is locked"', () => {
  const torn = hybrid['locks/locks.json'].slice(0, 150);
  expect(() => LocksFile.on(torn, 'locales/da.json')).toThrow(/breaks off/);
  expect(errors(LocksFile.acquire(torn, 'tester', ['locales/da.json'], as('supervisor')))).toEqual(['invalid-json']);
  expect(openRun({ ...hybrid, 'locks/locks.json': torn }).board({ now }).locks).toBeNull();
  expect(errors(LocksFile.parse('{"a":'.repeat(50_000)))).toEqual(['invalid-json']);
});

test('any change to the locks gives the JSON that was meant, in the layout that it had', () => {
  const lock = (agent_id) => ({ agent_id, mode: 'write' });
  const names = fc.uniqueArray(fc.constantFrom('a.ts', 'b.ts', 'c "q".ts', 'd.ts', 'é.ts'));
  fc.assert(
    fc.property(names, names, fc.constantFrom(2, 4, '\t', 0), (had, wanted, indent) => {
      const print = (paths) => JSON.stringify(Object.fromEntries(paths.map((path) => [path, lock('x')])), null, indent);
      const draft = LocksFile.parse(print(had));
      draft.locks = wanted.map((path) => draft.locks.find((one) => one.path === path) ?? { path, agent: 'x' });
      const text = LocksFile.serialize(draft);
      expect(JSON.stringify(JSON.parse(text), null, indent)).toBe(print(wanted));
      if (indent === 2 || (indent !== 0 && had.length > 0)) expect(text).toBe(print(wanted));
    }),
    { seed: 7, numRuns: 300 },
  );
});

describe('merging locks', () => {
  const print = (locks, indent = 2) => {
    const entries = Object.entries(locks).map(([path, agent_id]) => [path, { agent_id, note: 'kept' }]);
    return `${JSON.stringify(Object.fromEntries(entries), null, indent)}\n`;
  };
  const [a, b, c] = [{ 'a/**': 'x' }, { 'b/**': 'y' }, { 'c/**': 'z' }];

  test.each([
    [{}, a, b, { ...a, ...b }],
    [null, a, b, { ...a, ...b }],
    [a, { ...a, ...b }, { ...a, ...c }, { ...a, ...b, ...c }],
    [a, {}, { ...a, ...b }, b],
    [{ ...a, ...b }, a, b, {}],
    [{ ...a, ...b }, a, { 'a/**': 'w', ...b }, { 'a/**': 'w' }],
  ])('%j, %j and %j give %j', (base, ours, theirs, merged) => {
    for (const indent of [2, '\t', 0]) {
      const texts = [base, ours, theirs].map((locks) => locks && print(locks, indent));
      expect(LocksFile.configure({}).merge(...texts)).toEqual({ ok: true, text: print(merged, indent), conflicts: [] });
    }
  });

  test.each([
    [{}, a, { 'a/**': 'y' }, 'same-new-id'],
    [{}, a, { 'a/b.ts': 'y' }, 'lock-conflict'],
    [{ ...a, ...b }, b, { 'a/**': 'z', ...b }, 'changed-and-removed'],
  ])('%j, %j and %j conflict', (base, ours, theirs, code) => {
    const { conflicts } = LocksFile.merge(print(base), print(ours), print(theirs));
    expect(conflicts.map((conflict) => conflict.code)).toEqual([code]);
  });
});

test('no-break spaces part words, and colour codes hide no result', () => {
  const pasted = (text) => text.replaceAll('~', '\xA0');
  const { stages } = PlanFile.parse(pasted('## Stage~1\n- Agents: tester~and~documenter\n- Outputs: a.md~(new)\n'));
  const { scope } = MessageFile.parse(pasted('## File Scope\n- src/a.ts~(read~only)\n'));
  const { log } = TaskFile.parse(pasted('## Log\n[2026-03-02T09:00:00Z]~executing~—~Approved.\n'));
  const { checks } = TestResultsFile.parse(pasted('PASS~—~8 tests\n\x1B[31mFAIL\x1B[0m — cart.test.ts\n'));
  expect(bare([stages[0].agents, stages[0].outputs, scope, log, checks])).toEqual([
    ['tester', 'documenter'],
    ['a.md'],
    [{ paths: ['src/a.ts'], mode: 'read' }],
    [{ at: '2026-03-02T09:00:00Z', event: 'executing', text: 'Approved.' }],
    [
      { name: null, result: 'pass', details: '8 tests' },
      { name: null, result: 'fail', details: 'cart.test.ts' },
    ],
  ]);
});

test.each([
  ['- tests: PASS', true],
  ['- **tests**: ✅ 40 passed, 0 failed', true],
  ['- lint: PASS (3 warnings)', true],
  ['- tests: 38 passing, 2 failing', false],
  ['- tests: PASS — 38 passed, 2 failed', false],
  ['- tests: PASS / FAIL', false],
  ['- tests: ERROR — could not start', false],
  ['- tests: FAILURE', false],
  ['- tests: `npm test` failed', false],
  ['- `npm test` failed', false],
  ['- tests: not passing', false],
  ['- tests: did not PASS', false],
  ['- tests: ✗', false],
  ['- tests: timed out', false],
  ['- tests: exit code 1', false],
  ['- tests: 38/40 passed', false],
  ['- tests: see below', false],
  ['- typecheck: PASS with 3 errors', false],
  ['| Check | Command | Result |\n|-|-|-|\n| tests | npm test | Fail |', false],
  ['```\ntests: FAIL\n```', false],
  ['- lint: PASS\n\n## Automated Check Results\n- tests: FAIL', false],
  ['- lint: PASS\n\n## 2. Automated Checks\n- tests: FAIL', false],
  ['- lint: PASS\n\n## Test Results\n- tests: FAIL', false],
  ['- lint: PASS\n\n## More\n**Automated Checks**\n- tests: FAIL', false],
  ['- tests: PASS\n\n## Findings\n### Blocking\n#### Comments are not escaped\nIn the form.', false],
  ['- tests: PASS\n\n## Findings\n### Blocking\n1. Nothing, not even the gateway, validates the token', false],
  ['## Checklist Result\n| Section | Result |\n|-|-|\n| Security | ❌ |', false],
  ['## Previous blocking findings (unresolved)\n- A leak', false],
  ['- tests: PASS — 40 passed, 0 FAILED', true],
  ['- tests: PASS — 401 failure path covered', true],
  ['- tests: PASS (covers 3 failure modes)', true],
  ['- tests: 40/40 passed', true],
  ['- lint: no errors', true],
  ['- tests: PASS\n\n```\n✓ fails without a token\n```', true],
  ['## Previous blocking findings (resolved)\n1. A leak', true],
  ['- tests: PASS\n\n## Findings\n### 🔴 Blocking\nNo blocking issues were found.', true],
  ['- tests: PASS\n\n## Findings\n### 🔴 Blocking\nThere are no blocking findings.', true],
  ['- tests: PASS\n\n## Findings\n### 🔴 Blocking\nNone this cycle.', true],
  ['- tests: PASS\n\n## Findings\n### 🔴 Blocking\nNone remaining from cycle 1.', true],
  ['- tests: PASS\n\n## Findings\n### 🔴 Blocking\n(none)', true],
  ['- tests: PASS\n\n## Findings\n### 🔴 Blocking\n—', true],
  ['- tests: PASS\n\n## Findings\n### 🔴 Blocking\n1. ~~**a.ts:1** — fixed~~', true],
  ['- tests:\u00a038 passing, 2\u00a0failing', false],
  ['- ❌ tests: see below', false],
  ['- typecheck: 3 errors', false],
  ['| Check | Result | Note |\n|---|---|---|\n| tests | Failed | flaky |', false],
  ['- tests: PASS\n\n### Blocking\n_No blocking issues found._', true],
  ['- tests: PASS\n\n### Blocking\nNone of the tests cover refunds.', false],
  ['- tests: PASS\n\n### 🔴 Blocking\n#### 1. A leak\nIn the cache.', false],
  ['- tests: PASS\n\n## Findings\n**Blocking:**\n- A leak', false],
  ['- tests: PASS\n\n### Non-blocking\n- A name', true],
])('a review that says approved above %j approves: %s', (body, approves) => {
  expect(ReviewFile.approves(`---\nverdict: approved\n---\n\n# Review\n\n## Automated Checks\n${body}\n`)).toBe(
    approves,
  );
});

test('an overlap in the plan names a path, and a stage that is not parallel only warns', () => {
  const plan = parallel['plan/PLAN.md'].replace('docs/**, README.md', '**/*.md');
  const [first] = PlanFile.lint(plan);
  expect([first.position.start.line, first.message]).toEqual([
    37,
    'implementer-A and documenter are both in stage 1, and "src/wishes/**" and "**/*.md" both cover "src/wishes/x.md". Narrow one of the scopes, or put the agents in different stages.',
  ]);
  expect(PlanFile.lint(plan.replace('stage: yes', 'stage: no')).map(({ severity }) => severity)).toEqual([
    'warning',
    'warning',
    'warning',
  ]);
});

test.each([
  ['plan/PLAN.md', (text) => text.replace('docs/**', 'docs/**, site/**'), 'supervisor', ['human-only']],
  ['plan/PLAN.md', (text) => text.replace('docs/**', 'docs/*.md'), 'supervisor', []],
  ['plan/PLAN.md', (text) => text.replace('docs/**', 'docs/*.md'), 'documenter', ['outside-folder']],
  ['task.md', (text) => text.replace('executing', 'reviewing'), 'supervisor', ['work-unfinished']],
  ['task.md', (text) => text.replace('executing', 'awaiting-approval'), 'documenter', ['not-supervisor']],
  ['task.md', (text) => text.replace('executing', 'error'), 'supervisor', ['human-only']],
  ['status/documenter.md', (text) => text.replace('status: blocked', 'status: done'), 'implementer-A', ['not-owner']],
  ['task.md', (text) => text.replace('status:', 'failed_reviews: 3\nstatus:'), 'supervisor', ['uncounted-review']],
  ['status/documenter.md', () => '---\nstatus: done\n---\n', 'documenter', []],
  ['messages/to-implementer-A.md', (text) => text.replace('[ ]', '[x]'), 'implementer-A', []],
  [
    'messages/to-implementer-A.md',
    (text) => text.replace('wishes/*`', 'wishes/**`'),
    'implementer-A',
    ['not-supervisor'],
  ],
  ['messages/to-implementer-A.md', (text) => text.replace('src/wishes', 'src'), 'supervisor', ['outside-scope']],
  [
    'messages/from-documenter-to-supervisor.md',
    (text) => text.replace('final', 'last'),
    'documenter',
    ['message-rewritten'],
  ],
  ['messages/from-documenter-to-supervisor.md', (text) => `${text}\nAnd the ports.\n`, 'documenter', []],
  ['messages/from-documenter-to-supervisor.md', (text) => `${text}\nAnd the ports.\n`, 'tester', ['wrong-author']],
  ['messages/from-documenter-to-supervisor.md', () => null, 'supervisor', ['message-lost']],
])('an edit by hand of %s (%#)', (path, change, actor, expected) => {
  expect(errors(openRun(parallel).checkEdit(path, change(parallel[path]), as(actor)))).toEqual(expected);
});

test('a question stays, a child is declared, and a red result under an approval is shown', () => {
  expect(errors(openRun(hybrid).checkEdit('hil/QUESTION-2.md', null, as('supervisor')))).toEqual(['human-only']);
  expect(errors(openRun(parallel).checkEdit('src/wishes/a.ts', '', as('implementer-A.b')))).toEqual(['unknown-agent']);
  expect(located(openRun({ ...sequential, 'artifacts/tests/RESULTS.md': '- unit: FAIL' }))).toEqual([
    'artifacts/tests/RESULTS.md:1 warning outdated-result',
  ]);
});

test('the index agrees with the questions', () => {
  const index = hybrid['hil/INDEX.md'];
  expect(located(openRun({ ...hybrid, 'hil/INDEX.md': index.replace('pending', 'answered') }))).toEqual([
    'hil/INDEX.md:4 error index-mismatch',
  ]);
  expect(located(openRun({ ...hybrid, 'hil/INDEX.md': index.replace(/\| 2 .*\n/, '') }))).toEqual([
    'hil/INDEX.md:1 warning index-mismatch',
  ]);
});

test('a colon in a description is read, with a warning', () => {
  const doc = SkillFile.parse('---\nname: esm\ndescription: Use it often: it helps.\n---\n');
  expect([doc.description, doc.diagnostics.map(({ severity }) => severity)]).toEqual([
    'Use it often: it helps.',
    ['warning'],
  ]);
});

test.each([
  '# Big\n\n## Log\n[2026-03-02T09:00:00Z] complete — x',
  '---\nstatus: complete\n---',
  'none',
  '## File Scope\n- `**`',
])('%j stays text in a task and a message', (text) => {
  const task = TaskFile.parse(TaskFile.create({ status: 'planning', text }));
  const message = MessageFile.parse(MessageFile.create({ type: 'assignment', text }));
  expect([task.text, task.status, task.log, message.text, message.scope]).toEqual([text, 'planning', [], text, []]);
});

test.each([
  [{ files: ['src/author.ts', 'docs/tables.md'], commands: ['npm install', 'git push'], cost: 1 }, []],
  [{ files: ['src/userSession.ts', 'db/001.sql'] }, ['authentication src/userSession.ts', 'schema db/001.sql']],
  [
    {
      files: [
        { path: 'package.json', before: '{"dependencies":{"a":"^1.0.0"}}', after: '{"dependencies":{"a":"^1.2.0"}}' },
      ],
    },
    [],
  ],
  [
    {
      files: [
        {
          path: 'package.json',
          before: '{"dependencies":{"a":"^1.0.0"}}',
          after: '{"dependencies":{"a":"^2.0.0","b":"3"}}',
        },
      ],
    },
    ['dependency a@2,b@3'],
  ],
  [{ files: [{ path: 'a.ts', before: 'x\n'.repeat(51), after: 'x\n' }] }, []],
  [{ files: [{ path: 'a.ts', before: 'x\n'.repeat(52), after: 'x\n' }] }, ['deletion 51 lines']],
  [{ commands: ['git -C a push --force'] }, ['irreversible git -C a push --force']],
  [{ files: [{ path: 'a.ts', after: null }], scope: ['src/**'] }, ['deletion a.ts', 'scope a.ts']],
  [
    { commands: ['git push origin main --force'], cost: 5, publicApi: true },
    ['schema as stated', 'irreversible git push origin main --force', 'cost 5'],
  ],
])('checkpoints of change %#', (change, expected) => {
  expect(checkpoints(change).map(({ condition, evidence }) => `${condition} ${evidence}`)).toEqual(expected);
});

describe('no side file lifts a gate', () => {
  const review = sequential['reviews/REVIEW.md']
    .replaceAll('approved-with-comments', 'changes-requested')
    .replace('typecheck: PASS', 'typecheck: FAIL');
  const failed = (status) => ({
    ...sequential,
    'task.md': sequential['task.md'].replace('complete', status),
    'reviews/REVIEW.md': review,
    'reviews/REVIEW-1.md': review,
  });
  const byHand = (files, path, after, actor = 'supervisor') => errors(openRun(files).checkEdit(path, after, as(actor)));

  test('a failed check stays, and a failed review counts', () => {
    expect(byHand(failed('changes-requested'), 'reviews/REVIEW.md', review.replace('FAIL', 'PASS'))).toEqual([
      'not-reviewer',
    ]);
    expect(byHand(failed('reviewing'), 'reviews/REVIEW.md', null)).toEqual(['uncounted-review']);
    expect(openRun(failed('reviewing')).next({ now }).action).toBe('resume');
  });

  test('frozen artifacts outlast a plan edit and the deletion of their folder', () => {
    expect(
      byHand(hybrid, 'plan/PLAN.md', hybrid['plan/PLAN.md'].replace('Stage 1 — Design', 'Stage 1 — Draft')),
    ).toEqual(['frozen-artifact']);
    expect([byHand(hybrid, 'artifacts', null), byHand(hybrid, 'artifacts/stage-2', null)]).toEqual([
      ['frozen-artifact'],
      [],
    ]);
  });

  test("a question with no number ends at a person's word", () => {
    const files = { ...parallel, 'task.md': hybrid['task.md'], 'hil/QUESTION.md': hybrid['hil/QUESTION-2.md'] };
    const resumed = hybrid['task.md'].replace('paused-hil', 'executing');
    expect([byHand(files, 'task.md', resumed), byHand(files, 'task.md', resumed, 'Operator')]).toEqual([
      ['human-only'],
      [],
    ]);
    expect(openRun({ ...files, 'task.md': resumed }).board({ now }).questions).toEqual([]);
  });
});
