import { readdirSync, symlinkSync } from 'node:fs';
import { StatusFile } from 'blackboard-md';
import { scaffold } from 'blackboard-md/workspace';
import { describe, expect, test } from 'vitest';
import { boardOf, folderWith } from './folder.ts';
import { gist, openWindow, opsFiles } from './window.ts';

const taken = StatusFile.claim(boardOf(3), 'T1', { actor: 'Ada' }).text;
const [ROW] = /^\| T1 .*$/m.exec(taken);
const FINISH = [ROW, ROW.replace('in_progress', 'done')];

describe.each(['claude', 'codex', 'gemini'])('an edit through %s', (host) => {
  test.each([
    ['LF', taken],
    ['CRLF and a BOM', `\ufeff${taken.replaceAll('\n', '\r\n')}`],
  ])('is judged for its actor, with %s', async (_, text) => {
    const { root } = folderWith({ 'a/b/c/STATUS.md': text });
    const tries = (actor) => openWindow(root, actor, { host, actor }).tries('edit', 'a/b/c/STATUS.md', ...FINISH);
    expect([await tries('Ada'), await tries('Bo')]).toEqual([null, 'deny not-owner']);
  });

  test('cannot write back an old copy, whoever makes it', async () => {
    const { root, path } = folderWith({ 'STATUS.md': taken });
    expect(await openWindow(root, 'a', { host }).tries('write', path('STATUS.md'), boardOf(3))).toMatch(
      /^deny .*log-rewritten/,
    );
  });
});

test('unrelated files and a STATUS.md of prose get no answer', async () => {
  const { root, path } = folderWith({ 'src/a.ts': 'a', 'docs/STATUS.md': 'All is well.\n' });
  const window = openWindow(root, 'a');
  expect([await window.start(), await window.runs(['write', path('src/a.ts'), 'b'], () => {})]).toEqual([null, null]);
  expect(readdirSync(root)).toEqual(['docs', 'src']);
  expect(await window.tries('write', path('docs/STATUS.md'), 'All is lost.\n')).toBe(null);
});

test('a path is judged where it leads, from any working folder', async () => {
  const { root, path } = folderWith({ ...opsFiles(), 'seo/deep/a.md': '', 'blog/logo.png': Buffer.from([0xff]) });
  symlinkSync('../blog', path('seo/link'));
  const tries = (cwd, file) => openWindow(cwd, 'a', { actor: 'seo' }).tries('write', file, 'x');
  const foreign = ['blog/new/a.md', 'seo/../blog/a.md', 'seo/link/a.md', 'BLOG/a.md', 'blog/logo.png'];
  for (const file of foreign) expect([file, await tries(root, file)]).toEqual([file, 'deny outside-folder']);
  expect(await tries(path('seo/deep'), '../../blog/a.md')).toBe('deny outside-folder');
  expect(await tries(folderWith().root, path('blog/a.md'))).toBe('deny outside-folder');
  expect([await tries(root, 'seo/a.md'), await tries(root, 'blog-2/a.md')]).toEqual([null, null]);
});

test('what only a person may change is put to the person, who is not overruled afterwards', async () => {
  const { root, write, read } = folderWith(opsFiles());
  const window = openWindow(root, 'a');
  expect(await window.tries('write', '.claude/settings.json', '{}')).toBe('ask human-only');
  const text = `${read('CLAUDE.md')}\nMore.\n`;
  const { decision, end } = await window.begin('write', 'CLAUDE.md', text);
  write('CLAUDE.md', text);
  expect([gist(decision), await end()]).toEqual(['ask human-only', null]);
});

test("another agent's folder is not read in `folders`", async () => {
  const { root } = folderWith(scaffold({ layout: 'folders', agents: ['lead', 'a', 'b'], coordinator: 'lead' }));
  const { tries } = openWindow(root, 'a', { actor: 'a' });
  expect([
    await tries('read', 'b/memory.md'),
    await tries('shell', 'cat b/memory.md'),
    await tries('read', 'a/memory.md'),
  ]).toEqual(['deny outside-folder', 'deny outside-folder', null]);
});

test.each([
  ['git push', 'deny git-history'],
  ['git switch other', 'deny git-history'],
  ['git switch -c new other', 'deny git-history'],
  ['git checkout other', 'deny git-history'],
  ['git reset origin/main', 'deny git-history'],
  ['git reset --hard HEAD~ --', 'deny git-history'],
  ['git reset HEAD -- seo/a.md; git reset HEAD seo/a.md', null],
  ['git reset -- blog', 'deny git-shared-work'],
  ['grep -rn TODO . --exclude-dir .blackboard; rg -g .blackboard -A 2 TODO', null],
  ['grep -r -A 2 TODO .blackboard', 'deny hook-state'],
  ['git revert HEAD', 'deny git-history'],
  ['git switch -c new && git checkout seo && git checkout -- seo/gone.md', null],
  ['cd $(mktemp -d) && git init && git add -A', null],
  ['d=$(mktemp -d); cd "$d"; git add -A', null],
  ['f=$(mktemp); cd "$(git rev-parse --show-toplevel)"; git add -A', 'deny git-shared-work'],
  ['git add -A', 'deny git-shared-work'],
  ['git stash', 'deny git-shared-work'],
  ['git clean -fd', 'deny git-shared-work'],
  ['git add blog/post.md', 'deny git-shared-work'],
  ['git restore ops/STATE.md', 'deny git-shared-work'],
  ['git add -A seo ops/STATE.md && git commit -m done', null],
  ['cd seo && git clean -fd && git restore .', null],
  ['git -C ../elsewhere push', null],
  ['echo hi > blog/post.md', 'deny outside-folder'],
  ['rm -r blog', 'deny outside-folder'],
  ['dir=blog; file="$dir/post.md"; echo hi > $file', 'deny outside-folder'],
  ['export dir=blog; for dir in seo; do touch $dir/a; done; other=blog ls; touch $other/a', null],
  ['cp blog/post.md seo/ && sed -i -e s/a/b/ -e s/c/d/ seo/post.md 2>/dev/null', null],
  ['rm -rf ops', 'deny human-only row-removed not-owner'],
  ['rm -rf b*', 'deny outside-folder'],
  ['sed -i s/a/b/ */*.md', 'deny outside-folder'],
  ['rm ./*lo*/CLAUDE.md', 'deny outside-folder'],
  ["sed -i 's/.*/x/' s*/*.md; rm -f */absent.md", null],
  ['rm -rf .git', 'deny git-history'],
  ['rm -rf .blackboard', 'deny hook-state'],
  ['cp -t blog seo/a.md', 'deny outside-folder'],
  ['git mv blog/CLAUDE.md seo/', 'deny git-shared-work'],
  ['cd "$somewhere" && git push', 'deny git-history'],
  ['cd blog; echo $((1>2)); [[ a > b ]]; cd -; touch y; rm -rf dist', null],
  ['cd blog; cd "$TMPDIR"; touch y', null],
  ['git add "$file" C*.md', null],
  ['blackboard state idle --as seo', null],
  ['blackboard --as seo --json redact key --on-behalf-of Operator', 'ask human-only'],
  ['blackboard redact --help', null],
  ['cd $CLAUDE_PROJECT_DIR/seo && git add .', null],
  ['cd "$(git rev-parse --show-toplevel)/blog" && git add .', 'deny git-shared-work'],
  ['pushd blog; cat p.md; popd; echo a > seo/x.md', null],
  ['D=seo; (D=blog; cat $D/p.md); echo a > $D/x', null],
  ['D=seo; if false; then D=blog; fi; echo a > $D/x', null],
  ["cat > seo/run.md <<'EOF'\n  EOF\n  git push\nEOF", null],
  ['cat > seo/run.md <<-EOF\n\tEOF\ngit push', 'deny git-history'],
  ['blackboard redact key --as seo --on-behalf-of Operator', 'ask human-only'],
  ['blackboard add-agent ads --on-behalf-of Operator', 'ask human-only'],
  ['npx blackboard state idle --as=blog', 'deny wrong-actor'],
  ['BLACKBOARD_AGENT=Operator blackboard answer D1 yes', 'ask human-only'],
])('in `ops`, seo running %j gets %j', async (line, expected) => {
  const { root } = folderWith(opsFiles());
  expect(await openWindow(root, 'a', { actor: 'seo' }).tries('shell', line)).toBe(expected);
});

test('the lead of a `team` may keep the output of a command, and writes no code', async () => {
  const { tries } = openWindow(folderWith(scaffold({ layout: 'team' })).root, 'a', { actor: 'lead' });
  expect([await tries('shell', 'npm test > out.log'), await tries('shell', 'echo 1 > a.js')]).toEqual([
    null,
    'deny outside-folder',
  ]);
});

test('git is free in other layouts, and where its rule is off', async () => {
  const off = { ...opsFiles(), 'blackboard.json': '{ "levels": { "git-history": "off" } }' };
  for (const files of [{ 'STATUS.md': taken }, off]) {
    expect(await openWindow(folderWith(files).root, 'a').tries('shell', 'git push')).toBe(null);
  }
});

describe('a fault', () => {
  test('denies a governed file with its cause, and nothing else', async () => {
    const { root } = folderWith({ 'STATUS.md': Buffer.from('café', 'latin1'), 'a.txt': Buffer.from([0xff]) });
    const window = openWindow(root, 'a');
    const { decision } = await window.begin('edit', 'STATUS.md', 'c', 'd');
    expect([gist(decision), decision.message]).toEqual(['deny hook-failed', expect.stringContaining('is not UTF-8')]);
    expect([await window.tries('edit', 'a.txt', 'a', 'b'), await window.tries('shell', 'ls')]).toEqual([null, null]);
  });

  test('of the sidecar blocks no unrelated command', async () => {
    const { root } = folderWith({ 'STATUS.md': taken, '.blackboard': 'not a folder' });
    expect(await openWindow(root, 'a').tries('shell', 'npm test')).toBe('inform hook-failed');
  });
});

test("a rule of one's own runs beside the others", async () => {
  const { root } = folderWith({ 'STATUS.md': taken });
  const rules = [({ path, after, actor }) => after?.includes('TBD') && `${actor} left TBD in ${path}. Finish it.`];
  const window = openWindow(root, 'a', { actor: 'Bo', rules });
  expect((await window.begin('write', 'a.md', 'TBD')).decision.message).toBe(
    "The workspace's rules refuse this, and nothing was changed. You act as Bo.\n\na.md:1:1: error custom-rule: Bo left TBD in a.md.\n  next: Finish it.",
  );
  expect(await window.tries('edit', 'STATUS.md', ...FINISH)).toBe('deny not-owner');
  const broken = openWindow(root, 'a', { rules: [() => JSON.parse('{')] });
  expect([await broken.tries('edit', 'STATUS.md', ...FINISH), await broken.tries('write', 'a.md', '')]).toEqual([
    'deny hook-failed',
    'inform hook-failed',
  ]);
});

test.each([
  ['rm STATUS.md', /^deny .*row-removed/],
  ['rm -rf .', /^deny .*row-removed/],
  ['mv STATUS.md old.md', /^deny .*row-removed/],
  ['git clean -fdx', /^deny git-shared-work$/],
  ['git stash --all', /^deny git-shared-work$/],
  ['git clean -fdx -e STATUS.md && git clean -fdX dist && mv STATUS.md docs/', /^null$/],
])('beside a lone board, %j gets %s', async (line, expected) => {
  const { root } = folderWith({ 'STATUS.md': taken });
  expect(String(await openWindow(root, 'a').tries('shell', line))).toMatch(expected);
});

test.each([
  ['blackboard brief b', 'deny outside-folder'],
  ['cat .blackboard/sessions/a/baseline', 'deny hook-state'],
  ['blackboard brief a; grep b a/todo.md; rg -e b src; cat .blackboard/kept/a.md', null],
])('in `folders`, a running %j gets %j', async (line, expected) => {
  const { root } = folderWith(scaffold({ layout: 'folders', agents: ['lead', 'a', 'b'], coordinator: 'lead' }));
  expect(await openWindow(root, 'a', { actor: 'a' }).tries('shell', line)).toBe(expected);
});

test('a name holds in a worktree and in a nested repository', async () => {
  const copy = Object.entries({ ...opsFiles(), '.git': '' }).map(([path, text]) => [
    `.claude/worktrees/w/${path}`,
    text,
  ]);
  const { root, path } = folderWith({ ...opsFiles(), ...Object.fromEntries(copy), 'blog/site/.git': '' });
  await openWindow(root, 'a').prompt('You are the seo agent');
  expect(await openWindow(path('.claude/worktrees/w'), 'a').tries('write', 'blog/q', 'x')).toBe('deny outside-folder');
  expect(await openWindow(path('blog/site'), 'a').tries('write', 'q', 'x')).toBe('deny outside-folder');
});

test("with no workspace, the hosts' settings are not guarded", async () => {
  expect(await openWindow(folderWith().root, 'a').tries('write', '.claude/settings.json', '{}')).toBe(null);
});
