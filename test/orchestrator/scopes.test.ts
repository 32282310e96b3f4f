import { covers, liesWithin, overlap } from 'blackboard-md/orchestrator';
import fc from 'fast-check';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';

test.each([
  ['src/auth/**', '**/*.test.ts', 'src/auth/x.test.ts'],
  ['src/*/index.ts', 'src/api/**', 'src/api/index.ts'],
  ['src/{a,b}/**', 'src/[b-d]/*.css', 'src/b/x.css'],
  ['src/*/Cart*', 'src/a/c*', 'src/a/Cartx'],
  ['docs', 'docs/api.md', 'docs/api.md'],
  ['./Docs/', 'docs/*.md', 'Docs/x.md'],
  ['app/[id]/**', 'app/*/page.tsx', 'app/i/page.tsx'],
  ['app/(shop)/[...slug]/**', '**/page.tsx', 'app/(shop)/[...slug]/page.tsx'],
  ['.github/**', '**/*.yml', '.github/x.yml'],
])('%s and %s both cover %s', (a, b, path) => {
  expect(overlap(a, b)).toEqual({ path });
});

test.each([
  ['src/auth/**', 'src/authz/**'],
  ['src/*.ts', 'src/**/*.css'],
  ['README.md', '**/*.ts'],
  ['tests/auth/*', 'tests/auth/scaffold/**'],
  ['app/(shop)/**', 'app/shop/**'],
  ['src/[a-c]*', 'src/[d-f]*'],
  ['src/*/cart/**', 'src/*/pay/**'],
  ['src/cart-*.ts', 'src/pay-*.ts'],
])('%s and %s share nothing', (a, b) => {
  expect(overlap(a, b)).toBeNull();
});

test('an overlap that cannot be ruled out is reported without a path', () => {
  expect(overlap('src/!(a)/**', 'src/a/**')).toEqual({ path: null });
  expect(overlap('src/!(a)/**', 'docs/**')).toBeNull();
  expect(overlap('{a,b}'.repeat(40), 'c')).toEqual({ path: null });
});

const NAMES = ['a', 'b', 'c', 'aa', 'ab', 'ba', 'bb', 'a.b', '.a', 'aba'];
const below = (folders) => folders.flatMap((folder) => NAMES.map((name) => `${folder}/${name}`));
const PATHS = [...NAMES, ...below(NAMES), ...below(below(NAMES))];

const piece = fc.constantFrom(
  'a',
  'b',
  'a',
  'b',
  '*',
  '?',
  '[ab]',
  '[^a]',
  '[b-c]',
  '{a,b}',
  '{a,ba}',
  '.b',
  '@(a|bb)',
);
const name = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join('').replace(/\*+/g, '*'));
const glob = fc
  .array(fc.oneof({ arbitrary: name, weight: 3 }, fc.constant('**')), { minLength: 1, maxLength: 3 })
  .map((names) => names.join('/'))
  .filter((text) => /[*?[{@]/.test(text));

/** Plain picomatch, except that a final `**` is what lies below a folder. */
const memo = new Map();
const matches = (text) => {
  if (!memo.has(text)) {
    const isMatch = picomatch(text.replace(/\*\*$/, '**/*'), { dot: true });
    memo.set(text, new Set(PATHS.filter((path) => isMatch(path))));
  }
  return memo.get(text);
};

test('overlap and containment agree with matching every short path', () => {
  const seen = { path: 0, none: 0, unsure: 0, within: 0 };
  fc.assert(
    fc.property(glob, glob, (a, b) => {
      const shared = [...matches(a)].filter((path) => matches(b).has(path));
      const found = overlap(a, b);
      if (found === null) expect(shared).toEqual([]);
      else if (found.path !== null) expect([covers(a, found.path), covers(b, found.path)]).toEqual([true, true]);
      else if (!(a + b).includes('@')) expect(shared).toEqual([]);
      const isWithin = liesWithin(a, [b]);
      if (isWithin) expect(shared.length).toBe(matches(a).size);
      seen[found === null ? 'none' : found.path === null ? 'unsure' : 'path']++;
      seen.within += Number(isWithin);
    }),
    { seed: 7, numRuns: 2000 },
  );
  expect(Math.min(seen.path, seen.none, seen.within)).toBeGreaterThan(100);
});
