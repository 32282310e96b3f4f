// Large and hostile inputs just below the limits, and the refusals past them.
// Each case runs in a process of its own with a capped heap, so that its peak memory is its own.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { plainText, StatusFile } from 'blackboard-md';
import { atMost, median, ms, printTable } from './harness.ts';

const MEMORY_MB = 512;
const context = { actor: 'Ann', now: '2026-03-02T10:00:00Z', timeZone: 'UTC' };

const repeated = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('\n');
const row = (id, title, dependsOn = '') => `| T${id} | ${title} | pending | | ${dependsOn} |`;
const board = (rows) => `| ID | Task | Status | Owner | Depends on |\n|---|---|---|---|---|\n${rows}\n`;
const codesOf = (text) => StatusFile.lint(text, context).map(({ code }) => code);
const reports = (code) => (text) => assert(codesOf(text).includes(code));

const CASES = {
  'Tasks: lint, claim and checkEdit': {
    size: 50_000,
    make: (size) => board(repeated(size, (id) => row(id, `Build part ${id}`, id > 1 ? `T${id - 1}` : ''))),
    run(text) {
      assert.deepEqual(codesOf(text), []);
      assert(StatusFile.checkEdit(text, StatusFile.claim(text, 'T1', context).text, context).ok);
    },
  },
  'Tasks in one dependency cycle': {
    size: 40_000,
    make: (size) => board(repeated(size, (id) => row(id, `Build part ${id}`, `T${(id % size) + 1}`))),
    run: reports('dependency-cycle'),
  },
  'Ids in one range': {
    size: 1_000_000_000,
    make: (size) => board(row(1, 'Ship', `T2-T${size}`)),
    run: (text) => assert(!StatusFile.claim(text, 'T1', context).ok),
  },
  'Bytes of unclosed markup in one cell': {
    size: 100_000,
    make: (size) => board(row(1, '[a](*b _<c'.repeat(size / 10))),
    run(text) {
      assert(plainText(StatusFile.parse(text).tasks[0].title).length > 0);
      assert(StatusFile.claim(text, 'T1', context).ok);
    },
  },
  'Headings after an unclosed comment': {
    size: 30_000,
    make: (size) => `<!--\n${repeated(size, (id) => `## Part ${id}\n`)}`,
    run: reports('no-tasks'),
  },
  'Refused: bytes past 8 MiB': {
    size: 10_000_000,
    make: (size) => 'a'.repeat(8 * 2 ** 20 + size),
    run: reports('too-large'),
  },
  'Refused: levels': { size: 1_000_000, make: (size) => `${'>'.repeat(size)} a\n`, run: reports('too-deep') },
};

function time({ make, run }, size) {
  const times = [1, 2, 3, 4, 5].map((round) => {
    const text = Buffer.from(`# Round ${round}\n\n${make(size)}`).toString();
    const start = performance.now();
    run(text);
    return performance.now() - start;
  });
  return median(times);
}

function measure(name) {
  const { size } = CASES[name];
  time(CASES[name], size / 10);
  const [small, large] = [time(CASES[name], size / 10), time(CASES[name], size)];
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  return {
    Case: name,
    Size: size.toLocaleString('en'),
    'A tenth, ms': ms(small),
    'Whole, ms': ms(large),
    Growth: atMost(large / small, 13),
    'Peak RSS, MB': `${peak}${peak > MEMORY_MB ? ' MISS' : ''}`,
  };
}

function measureApart(name) {
  const flags = [`--max-old-space-size=${MEMORY_MB}`, ...process.execArgv];
  const options = { env: { ...process.env, LIMITS_CASE: name }, encoding: 'utf8', timeout: 120_000 };
  return JSON.parse(execFileSync(process.execPath, [...flags, fileURLToPath(import.meta.url)], options));
}

if (process.env.LIMITS_CASE) console.log(JSON.stringify(measure(process.env.LIMITS_CASE)));
else printTable(`Limits, with a heap of ${MEMORY_MB} MB`, Object.keys(CASES).map(measureApart));
