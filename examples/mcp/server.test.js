import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { DecisionsFile } from 'blackboard-md';
import { readWorkspace, updateFile } from 'blackboard-md/node';
import { scaffold } from 'blackboard-md/workspace';

const SERVER = join(import.meta.dirname, 'server.js');
const BOARD = `| ID | Task    | Status      | Owner | Depends on |
|----|---------|-------------|-------|------------|
| T1 | Draft   | pending     |       |            |
| T2 | Publish | pending     |       | T1         |
`;
const OPS = {
  ...scaffold({ layout: 'ops', agents: ['lead', 'seo', 'blog'], coordinator: 'lead' }),
  'STATUS.md': BOARD,
};

/** A workspace on disk, and a client with its own server process for each agent. */
async function start(t, files, ...agents) {
  const root = mkdtempSync(join(tmpdir(), 'blackboard-mcp-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const clients = agents.map(() => new Client({ name: 'test', version: '0.0.0' }));
  t.after(async () => {
    await Promise.all(clients.map((client) => client.close()));
    rmSync(root, { recursive: true });
  });
  const serve = (agent) => new StdioClientTransport({ command: process.execPath, args: [SERVER, '--as', agent, root] });
  await Promise.all(clients.map((client, index) => client.connect(serve(agents[index]))));
  return [root, ...clients];
}

async function call(client, name, values = {}) {
  const result = await client.callTool({ name, arguments: values });
  if (result.isError) throw new Error(result.content[0].text);
  return result.structuredContent ?? result.content[0].text;
}

async function list(client, name, ...fields) {
  const { records } = await call(client, name);
  return records.map((record) => fields.map((field) => record[field]));
}

test('lists its tools, and briefs the agent', async (t) => {
  const [root, seo] = await start(t, OPS, 'seo');
  const { tools } = await seo.listTools();
  const names = (readOnly) =>
    tools.filter((tool) => !tool.annotations.readOnlyHint !== readOnly).map(({ name }) => name);
  assert.deepEqual(names(true), ['brief', 'ready_tasks', 'read_insights', 'open_requests', 'read_questions']);
  assert.deepEqual(names(false), [
    'claim_task',
    'finish_task',
    'block_task',
    'return_task',
    'add_insight',
    'add_request',
    'update_request',
    'ask_question',
  ]);
  const additive = tools.filter(({ annotations }) => annotations.destructiveHint === false).map(({ name }) => name);
  assert.deepEqual(additive, ['add_insight', 'add_request', 'ask_question']);
  assert.equal(await call(seo, 'brief'), readWorkspace(root).brief('seo').text);
  assert.equal(await call(seo, 'brief', { budget: 400 }), readWorkspace(root).brief('seo', { budget: 400 }).text);
});

test('works through a board, changing only the cells that it must', async (t) => {
  const [root, seo, blog] = await start(t, OPS, 'seo', 'blog');
  assert.deepEqual(await list(seo, 'ready_tasks', 'id', 'title'), [['T1', 'Draft']]);
  await assert.rejects(call(seo, 'claim_task', { id: 'T2' }), /STATUS.md:4:\d+: error dependency-not-done/);
  assert.deepEqual(await call(seo, 'claim_task'), {
    id: 'T1',
    diff: `--- a/STATUS.md
+++ b/STATUS.md
@@ -3,1 +3,1 @@
-| T1 | Draft   | pending     |       |            |
+| T1 | Draft   | in_progress | seo   |            |
`,
    warnings: '',
  });
  await assert.rejects(call(blog, 'finish_task', { id: 'T1' }), /not-owner/);
  await call(seo, 'finish_task', { id: 'T1' });
  await call(blog, 'claim_task', { id: 'T2' });
  await call(blog, 'block_task', { id: 'T2', reason: 'No images yet.' });
  assert.equal(
    readFileSync(join(root, 'STATUS.md'), 'utf8'),
    BOARD.replace('pending     |      ', 'done        | seo  ').replace('pending     |      ', 'blocked     | blog '),
  );
});

test('of two servers that race, one gets the claim and neither loses an insight', async (t) => {
  const [, ...clients] = await start(t, OPS, 'seo', 'blog');
  const claims = await Promise.allSettled(clients.map((client) => call(client, 'claim_task', { id: 'T1' })));
  assert.deepEqual(claims.map(({ status }) => status).sort(), ['fulfilled', 'rejected']);
  assert.match(claims.find(({ reason }) => reason).reason.message, /already-claimed/);

  const texts = ['a | b', 'c\n# d', 'e', 'f', 'g', 'h'];
  await Promise.all(texts.map((text, index) => call(clients[index % 2], 'add_insight', { to: ['all'], text })));
  assert.deepEqual((await list(clients[0], 'read_insights', 'text')).flat().sort(), texts);
});

test('carries requests between agents, and questions to a person', async (t) => {
  const [root, seo, blog] = await start(t, OPS, 'seo', 'blog');
  const { id } = await call(seo, 'add_request', { to: ['blog'], text: 'Add alt texts', due: '2099-01-31' });
  assert.deepEqual(await list(blog, 'open_requests', 'id', 'from', 'due'), [[id, 'seo', '2099-01-31']]);
  await assert.rejects(call(seo, 'update_request', { id, status: 'done' }), /not-owner/);
  await call(blog, 'update_request', { id, status: 'done' });
  assert.deepEqual(await list(blog, 'open_requests', 'id'), []);

  const question = await call(seo, 'ask_question', { question: 'May we buy ads?' });
  assert.deepEqual(await list(seo, 'read_questions', 'question', 'status'), [['May we buy ads?', 'open']]);
  const answer = (text) => DecisionsFile.answer(text, question.id, 'No.', { actor: 'Operator' });
  await updateFile(join(root, 'ops/DECISIONS.md'), answer);
  assert.deepEqual(await list(seo, 'read_questions', 'answer', 'status'), [['No.', 'settled']]);
});

test('refuses bad calls, and writes nothing', async (t) => {
  const files = { ...OPS, 'blog/STATUS.md': BOARD, 'notes.md': BOARD };
  const [root, seo, stranger] = await start(t, files, 'seo', 'sales');
  await assert.rejects(call(seo, 'block_task', { id: 'T1' }), /reason/);
  await assert.rejects(call(seo, 'claim_task', { file: 'STATUS.md', actor: 'lead' }), /validation/i);
  await assert.rejects(call(seo, 'claim_task'), /one of: STATUS.md, blog\/STATUS.md/);
  await assert.rejects(call(seo, 'claim_task', { file: 'notes.md' }), /one of: STATUS.md, blog\/STATUS.md/);
  await assert.rejects(call(seo, 'claim_task', { file: 'blog/STATUS.md' }), /outside-folder/);
  await assert.rejects(call(seo, 'add_insight', { to: ['sales'], text: 'Hello' }), /unknown-agent/);
  await assert.rejects(call(stranger, 'claim_task', { file: 'STATUS.md' }), /unknown-agent/);
  for (const [path, text] of Object.entries(files)) assert.equal(readFileSync(join(root, path), 'utf8'), text);
});

test('serves a lone board, and tells of its damage', async (t) => {
  const [, codex] = await start(t, { 'STATUS.md': `${BOARD}| T3 | Cut off |\n` }, 'Codex');
  assert.match((await call(codex, 'ready_tasks')).faults, /^STATUS.md:5:1: error/);
  assert.equal((await call(codex, 'claim_task')).id, 'T1');
  await assert.rejects(call(codex, 'read_insights'), /no insights file/);
});

test('says why it does not start', () => {
  const cases = [
    [[], 'No agent is named, by --as or BLACKBOARD_AGENT.'],
    [['--as'], "Option '--as <value>' argument missing"],
    [['--as', 'seo', 'missing'], 'missing is not a folder.'],
    [['--as', 'seo', SERVER], `${SERVER} is not a folder.`],
    [['--as', 'seo', 'my', 'shop'], 'One server takes one folder, and shop is a second.'],
  ];
  for (const [args, reason] of cases) {
    const { status, stderr } = spawnSync(process.execPath, [SERVER, ...args], { env: {}, encoding: 'utf8' });
    assert.deepEqual([status, stderr], [2, `${reason}\nUsage: node server.js --as <agent> [folder]\n`]);
  }
});
