// Whole processes beside bare Node. To add `tasks-axi start`, set TASKS_AXI to that package's script.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { StatusFile } from 'blackboard-md';
import { scaffold } from 'blackboard-md/workspace';
import { payloadsOf, TOOLS } from '../hooks/payloads.ts';
import { board } from './documents.ts';
import { atMost, median, ms, printTable } from './harness.ts';

const ROUNDS = Number(process.env.ROUNDS ?? 21);
const WARM_UP = 2;
const command = fileURLToPath(new URL('../../dist/blackboard.cjs', import.meta.url));
const top = mkdtempSync(join(tmpdir(), 'blackboard-bench-'));
const [plain, ops] = [join(top, 'plain'), join(top, 'ops')];

function write(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

const repository = { '.git/HEAD': '', 'src/app.ts': 'one\n', 'empty.cjs': '' };
write(plain, repository);
write(ops, { ...repository, ...scaffold({ layout: 'ops', agents: ['lead', 'seo', 'blog'], coordinator: 'lead' }) });

function hook(cwd, call, expected = /^$/, moment = 'before') {
  const input = JSON.stringify(payloadsOf('claude', cwd).call(call)[moment]);
  return { cwd, args: [command, 'hook', '--host', 'claude'], input, expected };
}

function freshBoard(round) {
  const text = board(30, round + 1);
  write(plain, { 'STATUS.md': text });
  return text;
}

function backlog(round) {
  const tasks = StatusFile.parse(board(30, round + 1)).tasks.map(
    ({ id, title }) => `- [ ] ${id.toLowerCase()} - ${title}\n`,
  );
  write(plain, { 'backlog.md': `# Backlog\n\n## In flight\n\n## Queued\n${tasks.join('')}\n## Done\n` });
  return { cwd: plain, args: [process.env.TASKS_AXI, 'start', 't30'], expected: /t30/ };
}

const { edit, write: rewrite, shell } = TOOLS.claude;
const claimed = (text) => StatusFile.claim(text, 'T30', { actor: 'seo' }).text;
const cases = [
  ['Bare Node', Infinity, () => ({ cwd: plain, args: ['empty.cjs'], expected: /^$/ })],
  ['Hook, unrelated file', 1.15, () => hook(plain, edit(join(plain, 'src/app.ts'), 'one', 'two'))],
  ['Hook, unrelated file in `ops`', 1.15, () => hook(ops, edit(join(ops, 'src/app.ts'), 'one', 'two'))],
  ['Hook, shell command in `ops`', Infinity, () => hook(ops, shell('npm test'))],
  ['Hook, 30 tasks', 1.6, (round) => hook(plain, rewrite(join(plain, 'STATUS.md'), claimed(freshBoard(round))))],
  [
    'Hook, 30 tasks, denied',
    1.6,
    (round) =>
      hook(plain, rewrite(join(plain, 'STATUS.md'), freshBoard(round).replace(/\| T30 .*\n/, '')), /row-removed/),
  ],
  ["Hook, another's folder in `ops`", 1.6, () => hook(ops, rewrite(join(ops, 'blog/post.md'), 'x'), /outside-folder/)],
  [
    '`claim`, 30 tasks',
    1.6,
    (round) => freshBoard(round) && { cwd: plain, args: [command, 'claim', 'T30'], expected: /^Claimed T30/ },
  ],
  ...(process.env.TASKS_AXI ? [['`tasks-axi start`, 30 tasks', Infinity, backlog]] : []),
];

function timeOf(name, { cwd, args, input, expected }, env) {
  const options = { cwd, input, env: { ...env, HOME: top, BLACKBOARD_AGENT: 'seo' }, encoding: 'utf8' };
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  if (status !== 0 || !expected.test(stdout)) throw new Error(`${name} gave ${status}: ${stdout}${stderr}`);
  return performance.now() - start;
}

function compare(title, env) {
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, (_, round) =>
    cases.map(([name, , prepare]) => timeOf(name, prepare(round), env)),
  );
  const medians = cases.map((_, index) => median(rounds.slice(WARM_UP).map((times) => times[index])));
  const rows = cases.map(([name, target], index) => ({
    Run: name,
    'Median, ms': ms(medians[index]),
    'Over bare Node, ms': (medians[index] - medians[0]).toFixed(1),
    Ratio: atMost(medians[index] / medians[0], target),
  }));
  printTable(title, rows);
}

compare('Whole processes', process.env);
// This setting more than doubles Node's own start, which flatters every ratio.
const { NODE_EXTRA_CA_CERTS, ...others } = process.env;
if (NODE_EXTRA_CA_CERTS) compare('Whole processes, without NODE_EXTRA_CA_CERTS', others);
rmSync(top, { recursive: true });
