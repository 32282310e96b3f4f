// Every figure is a ratio between contenders that take turns in one process, so the machine's speed cancels out.

import MarkdownIt from 'markdown-it';
import { Lexer } from 'marked';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkStringify from 'remark-stringify';
import { unified } from 'unified';

const markdownIt = new MarkdownIt({ html: true });
const remark = unified().use(remarkParse).use(remarkGfm).use(remarkStringify).freeze();

export const rivals = {
  marked: (text) => Lexer.lex(text, { gfm: true }),
  markdownIt: (text) => markdownIt.parse(text, {}),
  remark: (text) => remark.parse(text),
  roundTrip: (text) => remark.stringify(remark.parse(text)),
};

export const SIZES = [100, 1000, 10_000];

/** A seeded source of whole numbers below a bound. */
export function randomSource(seed) {
  let state = seed * 2_654_435_761 + 1;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** Distinct inputs of one size, as flat strings, the way a file is read. */
export function inputsOf(make, size) {
  const count = Math.max(2, Math.min(12, Math.round(4000 / size)));
  return Array.from({ length: count }, (_, seed) => Buffer.from(make(size, seed + 1)).toString());
}

function onePass(run, inputs) {
  const start = performance.now();
  for (const input of inputs) run(input);
  return (performance.now() - start) / inputs.length;
}

/** The median milliseconds per input of each contender, after a warm-up. */
export function race(contenders, inputs, milliseconds = 500) {
  const entries = Object.entries(contenders).map(([name, run]) => ({ name, run, times: [] }));
  for (const { run } of entries) {
    const end = performance.now() + milliseconds / 2;
    do onePass(run, inputs);
    while (performance.now() < end);
  }
  for (let round = 0; round < 5; round++) {
    for (const { run, times } of entries) {
      const end = performance.now() + milliseconds / 5;
      do times.push(onePass(run, inputs));
      while (performance.now() < end);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)]));
}

/** For remark, which is too slow to repeat on large inputs. */
export function timeSlow(run, inputs) {
  const [first] = inputs;
  return first.length < 50_000 ? race({ run }, inputs.slice(0, 2), 200).run : onePass(run, [first]);
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The bytes that a result keeps alive. */
export function retained(make, copies = 3) {
  globalThis.gc();
  const before = process.memoryUsage().heapUsed;
  const results = Array.from({ length: copies }, make);
  globalThis.gc();
  return (process.memoryUsage().heapUsed - before) / results.length;
}

export const ms = (value) => value.toFixed(value < 10 ? 2 : 0);

/** A ratio, marked if it misses its target. */
export const atLeast = (ratio, target) => `${ratio.toFixed(ratio < 20 ? 1 : 0)}x${ratio < target ? ' MISS' : ''}`;
export const atMost = (ratio, target) => `${ratio.toFixed(ratio < 3 ? 2 : 1)}x${ratio > target ? ' MISS' : ''}`;

/** Prints rows of like objects as a Markdown table. */
export function printTable(title, rows) {
  const headers = Object.keys(rows[0]);
  const lines = [headers, headers.map(() => '---'), ...rows.map((row) => headers.map((header) => row[header]))];
  console.log(`\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}
