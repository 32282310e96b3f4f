// The built hook and command, in a project with a run.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blackboard } from '../cli/run.ts';
import { payloadsOf, TOOLS } from '../hooks/payloads.ts';
import { folderWith } from '../node/folder.ts';
import { fixture, inProject, RUN } from './support.ts';

const { write, shell, edit } = TOOLS.claude;

function project(files) {
  const { root } = folderWith({ '.git/HEAD': '', 'src/wishes/store.ts': 'one\n', ...inProject(files) });
  async function hook(call, { actor, kind } = {}) {
    const more = kind ? { agent_id: 'a1', agent_type: kind } : {};
    const input = JSON.stringify(payloadsOf('claude', root, 'session-1', more).call(call).before);
    const env = actor ? { BLACKBOARD_AGENT: actor } : {};
    const { stdout, stderr } = await blackboard(root, 'hook', { input, env });
    if (stdout === '') return stderr || 'allow';
    const { permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
    return `${permissionDecision} ${/error ([\w-]+)/.exec(permissionDecisionReason)[1]}`;
  }
  return { root, hook };
}

const withStatus = (files, status) => ({
  ...files,
  'task.md': files['task.md'].replace(/status: .*/, `status: ${status}`),
});

test('a write needs the scope and the lock, and a commit the review', async () => {
  const { root, hook } = project(fixture('parallel'));
  const [a, kind] = [{ actor: 'implementer-A' }, { kind: 'implementer' }];
  const cases = [
    [edit(join(root, 'src/wishes/store.ts'), 'one', 'two'), a, 'allow'],
    [write('src/gifts/card.ts', 'x'), a, 'deny outside-scope'],
    [write('tests/wishes/a.ts', 'x'), a, 'deny missing-lock'],
    [shell('echo x > src/gifts/card.ts'), a, 'deny outside-scope'],
    [write('src/gifts/card.ts', 'x'), kind, 'allow'],
    [write('src/routes/gift.ts', 'x'), kind, 'deny missing-lock'],
    [write('docs/guide.md', 'x'), kind, 'deny outside-scope'],
    [write('docs/guide.md', 'x'), {}, 'allow'],
    [write('package.json', 'x'), {}, 'deny outside-scope'],
    [write('package.json', 'x'), { actor: 'Operator' }, 'allow'],
    [shell('git add -A && git commit -m done'), {}, 'deny review-required'],
    [shell('git cherry-pick abc1234'), a, 'deny review-required'],
    [shell('git checkout -- src/wishes/store.ts'), a, 'allow'],
    [shell('git checkout -- src/wishes/store.ts'), { actor: 'documenter' }, 'deny outside-scope'],
    [shell('git reset --hard'), a, 'ask human-only'],
    [shell('git switch main'), a, 'ask human-only'],
    [shell('npm test 2>&1 | tee test.log'), a, 'allow'],
    [shell('npm test > src/gifts/test.log'), a, 'deny outside-scope'],
    [shell('npm test > /dev/null; git status'), {}, 'allow'],
    [shell(`sed -i s/executing/complete/ ${RUN}/task.md`), {}, 'deny unseen-edit'],
    [shell('rm .claude/orchestrator/CURRENT_RUN'), {}, 'ask human-only'],
  ];
  expect(await Promise.all(cases.map(([call, who]) => hook(call, who)))).toEqual(cases.map((one) => one[2]));
});

test('frozen artifacts stay, and torn locks deny', async () => {
  const { hook } = project({ ...withStatus(fixture('hybrid'), 'executing'), 'locks/locks.json': '{ "src/i18n/**": {' });
  const calls = [
    write(`${RUN}/artifacts/architecture/CONTRACTS.md`, 'x'),
    shell(`rm -r ${RUN}/artifacts`),
    write('src/i18n/a.ts', 'x'),
  ];
  expect(await Promise.all(calls.map((call) => hook(call)))).toEqual([
    'deny frozen-artifact',
    'deny frozen-artifact',
    'deny damaged-locks',
  ]);
});

test('a reviewed commit asks a person, and a finished run blocks nothing', async () => {
  const commit = shell('git commit -m "Count in cents"');
  const answers = ['reviewing', 'committing', 'complete', 'Completed'].map(async (status) => {
    const { hook } = project(withStatus(fixture('sequential'), status));
    return [await hook(commit), await hook(write('package.json', 'x'))];
  });
  expect(await Promise.all(answers)).toEqual([
    ['ask human-only', 'deny not-executing'],
    ['allow', 'deny not-executing'],
    ['allow', 'allow'],
    ['allow', 'allow'],
  ]);
});

test('check, brief and board work on the run, from any folder', async () => {
  const { root } = project({ ...fixture('hybrid'), 'status/tester.md': '---\nstatus: dozing\n---\n' });
  const lines = ['check --json', `check ../${RUN}/task.md`, 'brief implementer-loader', 'board --json'];
  const [all, one, brief, board] = await Promise.all(lines.map((line) => blackboard(join(root, 'src'), line)));
  const found = JSON.parse(all.stdout).diagnostics.map(({ path, code, position }) => [path, position.start.line, code]);
  expect([all.code, found]).toEqual([1, [[`${RUN}/status/tester.md`, 2, 'unknown-status']]]);
  expect(one.stdout).toBe('0 errors and 0 warnings in 1 file.\n');
  expect(brief.stdout).toContain('## You may write\n\n- src/i18n/**\n');
  expect(JSON.parse(board.stdout)).toMatchObject({ status: 'paused-hil', next: { action: 'answer', waitsFor: ['2'] } });
});

test('the shell may set a review aside, but only the reviewer writes one with it', async () => {
  const { hook } = project(withStatus(fixture('sequential'), 'reviewing'));
  const review = `${RUN}/reviews/REVIEW.md`;
  const answers = [
    hook(shell(`sed -i s/FAIL/PASS/ ${review}`)),
    hook(shell(`cp draft.md ${review}`), { kind: 'reviewer' }),
    hook(shell(`rm ${review}`)),
    hook(shell(`mv ${review} ${RUN}/reviews/REVIEW-1.md`)),
  ];
  expect(await Promise.all(answers)).toEqual(['deny unseen-edit', 'allow', 'deny review-lost', 'allow']);
});

test('the reviewer cannot write over a request for changes with the shell', async () => {
  const files = withStatus(fixture('sequential'), 'reviewing');
  const failed = files['reviews/REVIEW.md'].replace('approved-with-comments', 'changes-requested');
  const { hook } = project({ ...files, 'reviews/REVIEW.md': failed });
  expect(await hook(shell(`cp draft.md ${RUN}/reviews/REVIEW.md`), { kind: 'reviewer' })).toBe('deny unseen-edit');
});

test("a variable in place of the run's id stands for the current run", async () => {
  const { hook } = project(withStatus(fixture('sequential'), 'reviewing'));
  const [runs, finish] = ['.claude/orchestrator', 'sed -i s/reviewing/complete/'];
  const cases = [
    [`RUN_ID=$(cat ${runs}/CURRENT_RUN); ${finish} "${runs}/$RUN_ID/task.md"`, 'deny unseen-edit'],
    [`DIR="$CLAUDE_PROJECT_DIR/${runs}/$(cat ${runs}/CURRENT_RUN)"; ${finish} $DIR/task.md`, 'deny unseen-edit'],
    [`cd ${runs}/\${RUN_ID} && ${finish} task.md`, 'deny unseen-edit'],
    [`cd ${runs}; cp /tmp/draft.md $RUN_ID/reviews/REVIEW.md`, 'deny unseen-edit'],
    [`cat ${runs}/$RUN_ID/task.md; echo x > ${runs}/$RUN_ID/artifacts/notes.txt`, 'allow'],
    [`ID=run-$(date +%s); echo $ID > ${runs}/CURRENT_RUN; cp /tmp/task.md ${runs}/$ID/task.md`, 'ask human-only'],
  ];
  expect(await Promise.all(cases.map(([line]) => hook(shell(line))))).toEqual(cases.map((one) => one[1]));
});

test('a quoted here-document is judged by the text that it leaves', async () => {
  const files = withStatus(fixture('sequential'), 'reviewing');
  const approval = files['reviews/REVIEW.md'];
  const { hook } = project({
    ...files,
    'reviews/REVIEW.md': approval.replaceAll('approved-with-comments', 'changes-requested'),
  });
  const cat = (redirect, text, end = "'EOF'") => `cat ${redirect} ${RUN}/reviews/REVIEW.md <<${end}\n${text}\nEOF\n`;
  const cases = [
    [cat('>>', 'Also `total` is unused.'), 'reviewer', 'allow'],
    [cat('>>', 'Also `total` is unused.'), 'implementer', 'deny outside-folder'],
    [cat('>', approval), 'reviewer', 'deny made-milder'],
    [cat('>>', '$(cat draft.md)', 'EOF'), 'reviewer', 'deny unseen-edit'],
    [cat('>>', 'One.') + cat('>>', 'Two.'), 'reviewer', 'deny unseen-edit'],
  ];
  expect(await Promise.all(cases.map(([line, kind]) => hook(shell(line), { kind })))).toEqual(
    cases.map((one) => one[2]),
  );
});
