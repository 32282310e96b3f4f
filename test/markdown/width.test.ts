import { expect, test } from 'vitest';
import { displayWidth } from '../../src/markdown/width.ts';

test.each([
  ['', 0],
  ['done', 4],
  ['Готово', 6],
  ['e\u0301', 1],
  ['a\u200bb', 2],
  ['设计 a', 6],
  ['완료', 4],
  ['ｱ：', 3],
  ['✅', 2],
  ['✓', 1],
  ['⏸️', 2],
  ['👍🏽', 2],
  ['👩‍💻', 2],
  ['🇯🇵🇧🇷', 4],
  ['1️⃣', 2],
])('%j takes %i columns', (text, width) => {
  expect(displayWidth(text)).toBe(width);
});
