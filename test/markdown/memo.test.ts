import { expect, test } from 'vitest';
import { memoize } from '../../src/markdown/memo.ts';

function computedKeys(keys: string[], limit?: number): string[] {
  const computed: string[] = [];
  const remember = memoize((key) => void computed.push(key), limit);
  for (const key of keys) remember(key);
  return computed;
}

test('computes a key once, even if its result is undefined', () => {
  expect(computedKeys(['a', 'b', 'a', 'b'])).toEqual(['a', 'b']);
});

test('forgets at its limit', () => {
  expect(computedKeys(['a', 'b', 'c', 'c', 'a'], 2)).toEqual(['a', 'b', 'c', 'a']);
});

test('keeps no huge key', () => {
  const huge = 'a'.repeat(100_000);
  expect(computedKeys([huge, huge])).toEqual([huge, huge]);
});
