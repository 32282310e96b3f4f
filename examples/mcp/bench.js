// One claim through each interface, on boards of three sizes. The hook and the command start a process each time.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { StatusFile } from 'blackboard-md';
import { updateFile } from 'blackboard-md/node';

const COMMAND = join(import.meta.dirname, 'node_modules/blackboard-md/dist/blackboard.cjs');
const ROUNDS = 7;
const actor = 'Codex';

async function measure(size) {
  const root = mkdtempSync(join(tmpdir(), 'blackboard-bench-'));
  const path = join(root, 'STATUS.md');
  const tasks = Array.from({ length: size }, (_, index) => ({ id: `T${index + 1}`, title: `Build part ${index}` }));
  writeFileSync(path, StatusFile.create({ tasks }));
  const client = new Client({ name: 'bench', version: '0.0.0' });
  const args = [join(import.meta.dirname, 'server.js'), '--as', actor, root];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  const run = (words, input) => execFileSync(process.execPath, [COMMAND, ...words], { cwd: root, input });
  const payloadFor = (id) => {
    const content = StatusFile.claim(readFileSync(path, 'utf8'), id, { actor }).text;
    const call = { hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input: { file_path: path, content } };
    return JSON.stringify({ ...call, session_id: 'bench', cwd: root });
  };
  // Each prepares its call, so that only the call is timed.
  const ways = {
    Import: (id) => () => updateFile(path, (text) => StatusFile.claim(text, id, { actor })),
    MCP: (id) => async () => {
      const { isError, content } = await client.callTool({ name: 'claim_task', arguments: { id } });
      if (isError) throw new Error(content[0].text);
    },
    Command: (id) => () => run(['claim', id, '--as', actor]),
    Hook: (id) => run.bind(null, ['hook'], payloadFor(id)),
  };
  const medians = [];
  for (const [way, prepare] of Object.values(ways).entries()) {
    const times = [];
    for (let round = 1; round <= ROUNDS; round++) {
      const call = prepare(`T${way * ROUNDS + round}`);
      const start = performance.now();
      await call();
      times.push(performance.now() - start);
    }
    medians.push(times.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(0));
  }
  await client.close();
  rmSync(root, { recursive: true });
  return `| ${size} | ${medians.join(' | ')} |`;
}

console.log('| Tasks | Import, ms | MCP, ms | Command, ms | Hook, ms |\n|---|---|---|---|---|');
for (const size of [30, 1000, 10_000]) console.log(await measure(size));
