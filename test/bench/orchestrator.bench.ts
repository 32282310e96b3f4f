// `lint` and `board` as a run grows, and the hook inside a run beside bare Node.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openRun } from 'blackboard-md/orchestrator';
import { payloadsOf, TOOLS } from '../hooks/payloads.ts';
import { inProject } from '../orchestrator/support.ts';
import { atMost, median, ms, printTable, race } from './harness.ts';

const now = '2026-03-02T10:00:00Z';
const at = (second) => new Date(Date.UTC(2026, 2, 2, 9, 55, second % 300)).toISOString().replace('.000', '');
const front = (keys) =>
  `---\n${Object.entries(keys)
    .map(([key, value]) => `${key}: ${value}\n`)
    .join('')}---\n\n`;

function runOf(agents, messages, seed, status = 'executing') {
  const ids = Array.from({ length: agents }, (_, index) => `implementer-${seed}x${index}`);
  const lock = (id) => [`src/${id}/**`, { agent_id: id, mode: 'write', acquired_at: at(0) }];
  const rows = ids.map((id) => `| ${id} | src/${id}/**, tests/${id}/*.ts | write |\n`).join('');
  const files = {
    'task.md': `${front({ run_id: 'run-1', started_at: at(seed), status })}# Task\n\nBuild it all.\n`,
    'plan/PLAN.md': `${front({ created_at: at(seed), pattern: 'parallel', agent_count: agents, risk: 'low' })}# Plan\n\n### Stage 1 — Build\n- Agents: ${ids.join(', ')}\n\n## File Plan\n\n| Agent | Allowed paths | Mode |\n|---|---|---|\n${rows}`,
    'locks/locks.json': JSON.stringify(Object.fromEntries(ids.map(lock)), null, 2),
  };
  for (const [index, id] of ids.entries()) {
    files[`status/${id}.md`] =
      `${front({ agent_id: id, status: 'working', last_update: at(index) })}## Log\n[${at(index)}] working — step ${index}\n`;
    files[`messages/to-${id}.md`] =
      `${front({ type: 'assignment', to: id, created_at: at(0) })}# Assignment\n\n## File Scope\n- \`src/${id}/**\`\n`;
  }
  for (let index = 0; index < messages; index++) {
    const [from, to] = [ids[index % agents], ids[(index + 1) % agents]];
    const keys = { type: 'peer-message', from, to, created_at: at(index), subject: `Point ${index}` };
    files[`messages/from-${from}-to-${to}--${index}.md`] = `${front(keys)}# Point ${index}\n\nIs ${seed} settled?\n`;
  }
  return inProject(files);
}

const sizes = [
  [10, 100],
  [10, 1000],
  [100, 1000],
];
const times = sizes.map(([agents, messages]) => {
  const inputs = [1, 2, 3].map((seed) => runOf(agents, messages, seed));
  if (openRun(inputs[0]).lint({ now }).length > 0) throw new Error('The run of the benchmark has faults.');
  return race(
    { lint: (files) => openRun(files).lint({ now }), board: (files) => openRun(files).board({ now }) },
    inputs,
    300,
  );
});
printTable(
  'A growing run',
  sizes.map(([agents, messages], index) => ({
    Agents: agents,
    Messages: messages,
    'lint, ms': ms(times[index].lint),
    'Over the first': atMost(times[index].lint / times[0].lint, 13),
    'board, ms': ms(times[index].board),
    'Over the first ': atMost(times[index].board / times[0].board, 13),
  })),
);

const command = fileURLToPath(new URL('../../dist/blackboard.cjs', import.meta.url));
const top = mkdtempSync(join(tmpdir(), 'blackboard-bench-'));

function projectOf(name, files) {
  for (const [path, text] of Object.entries({ '.git/HEAD': '', 'empty.cjs': '', ...files })) {
    mkdirSync(dirname(join(top, name, path)), { recursive: true });
    writeFileSync(join(top, name, path), text);
  }
  return join(top, name);
}

const [active, over] = [projectOf('active', runOf(10, 1000, 1)), projectOf('over', runOf(10, 0, 1, 'complete'))];
const hook = (cwd, call, expected) => ({
  cwd,
  args: [command, 'hook', '--host', 'claude'],
  input: JSON.stringify(payloadsOf('claude', cwd).call(call).before),
  expected,
});
const { write, shell } = TOOLS.claude;
const cases = [
  ['Bare Node', Infinity, { cwd: active, args: ['empty.cjs'], expected: /^$/ }],
  ['A write in scope', 1.6, hook(active, write('src/implementer-1x0/a.ts', 'x'), /^$/)],
  ['A write out of scope', 1.6, hook(active, write('src/implementer-1x1/a.ts', 'x'), /outside-scope/)],
  ['A commit before the review', 1.6, hook(active, shell('git commit -m x'), /review-required/)],
  ['A write after the run', 1.15, hook(over, write('src/a.ts', 'x'), /^$/)],
];

function compare(title, env) {
  const timeOf = ([name, , { cwd, args, input, expected }]) => {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd,
      input,
      env: { ...env, HOME: top, BLACKBOARD_AGENT: 'implementer-1x0' },
      encoding: 'utf8',
    });
    if (status !== 0 || !expected.test(stdout)) throw new Error(`${name} gave ${status}: ${stdout}${stderr}`);
    return performance.now() - start;
  };
  const rounds = Array.from({ length: 2 + Number(process.env.ROUNDS ?? 21) }, () => cases.map(timeOf)).slice(2);
  const medians = cases.map((_, index) => median(rounds.map((round) => round[index])));
  printTable(
    title,
    cases.map(([name, target], index) => ({
      Run: name,
      'Median, ms': ms(medians[index]),
      Ratio: atMost(medians[index] / medians[0], target),
    })),
  );
}

compare('The hook in a run of 10 agents and 1,000 messages', process.env);
const { NODE_EXTRA_CA_CERTS, ...others } = process.env;
if (NODE_EXTRA_CA_CERTS) compare('The same without NODE_EXTRA_CA_CERTS', others);
rmSync(top, { recursive: true });
