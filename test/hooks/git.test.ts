import { gitRisk, readEvent } from 'blackboard-md/hooks';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { payloadsOf, TOOLS } from './payloads.ts';

const risksOf = (line) =>
  readEvent(payloadsOf('claude').call(TOOLS.claude.shell(line)).before).commands.flatMap((one) => gitRisk(one) ?? []);

test.each([
  ['git push', 'git push'],
  ['git -C . -c a.b=c --no-pager push origin main', 'git push'],
  ['git add a && git commit -m "done" && /usr/bin/git "push"', 'git push'],
  ['npm test\ngit \\\n  reset --hard', 'git reset'],
  ['A=1 env B=2 timeout 10 git rebase main 2>&1 | tail', 'git rebase'],
  ['bash -lc "cd ops; git push"', 'git push'],
  ['sh <<EOF\ngit push\nEOF', 'git push'],
  ['echo "now $(git push)"', 'git push'],
  ['echo `git push`', 'git push'],
  ['if true; then git push; fi', 'git push'],
  ['cat <<EOF > a\ntext\nEOF\ngit push', 'git push'],
  ['git pull --rebase', 'git pull --rebase'],
  ['git checkout -qf main', 'git checkout -f'],
  ['git branch -D old', 'git branch -D'],
  ['git commit --amend', 'git commit --amend'],
])('%j changes history', (line, label) => {
  expect(risksOf(line).flatMap((risk) => (risk.kind === 'history' ? risk.label : []))).toEqual([label]);
});

test.each([
  ['git add -A', 'stage', null],
  ['git add -A seo/ ops/STATE.md', 'stage', ['seo/', 'ops/STATE.md']],
  ['cd seo && git add .', 'stage', ['seo/.']],
  ['(cd seo && ls); git add .', 'stage', ['.']],
  ['cd seo && git add -A', 'stage', null],
  ['git -C seo add "*.md"', 'stage', ['seo/.']],
  ['git add :/', 'stage', null],
  ['git commit -am "all of it"', 'stage', null],
  ['git commit -m "a note" seo', 'stage', ['seo']],
  ['git restore --staged blog', 'stage', ['blog']],
  ['git restore --source HEAD~1 blog/*.md', 'discard', ['blog/']],
  ['git checkout HEAD -- .', 'discard', ['.']],
  ['git clean -fd', 'discard', ['.']],
  ['git stash', 'discard', null],
  ['git stash push -m mine -- seo', 'discard', ['seo']],
])('%j reaches some files', (line, kind, paths) => {
  expect(risksOf(line)).toMatchObject([{ kind, paths }]);
});

test.each([
  'git status && git log --grep push && git diff -- reset',
  'git commit -m "never git push --force; git reset"',
  'git commit -m --force',
  `git commit -m "$(cat <<'EOF'\nIt's done (really)\ngit push is next\nEOF\n)"`,
  "echo 'git push' # git reset",
  'cat > notes.md <<EOF\ngit push\nEOF',
  'grep -r "git rebase" .',
  'git stash list',
  'git clean -nd',
  'git checkout -b feature',
  'git pull --rebase=false',
  'git push --help',
  'git constructor',
])('%j carries no risk', (line) => {
  expect(risksOf(line)).toEqual([]);
});

test('a broken line hides no command before it', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'"\'`$()<>&|;\\#\n a2-'), maxLength: 40 });
  const property = fc.property(noise, (rest) => risksOf(`git push; ${rest}`)[0].label === 'git push');
  fc.assert(property, { seed: 5, numRuns: 500 });
  expect(risksOf(`${'$('.repeat(50_000)}git push`)).toHaveLength(1);
});
