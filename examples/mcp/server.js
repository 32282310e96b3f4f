// One server speaks for one agent, so a model cannot act under another's name.
import { realpathSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { findRoot } from 'blackboard-md/node';
import { openSession } from './session.js';
import { registerTools } from './tools.js';

const { values, positionals } = parseArgs({ options: { as: { type: 'string' } }, allowPositionals: true });
const actor = values.as ?? process.env.BLACKBOARD_AGENT;
if (!actor) {
  console.error('Usage: node server.js --as <agent> [folder]');
  process.exit(2);
}
// A mistyped folder must fail here, and not lead to a workspace above it.
const session = openSession(findRoot(realpathSync(positionals[0] ?? '.')), actor);

serveStdio(() => {
  const instructions = `You are the ${actor} agent. Call brief first, and claim a task before you work on it.`;
  const server = new McpServer({ name: 'blackboard', version: '0.1.0' }, { instructions });
  registerTools(server, session);
  return server;
});
