// One server speaks for one agent, so a model cannot act under another's name.
import { existsSync, realpathSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { findRoot } from 'blackboard-md/node';
import { openSession } from './session.js';
import { registerTools } from './tools.js';

function sessionFromArguments() {
  try {
    const { values, positionals } = parseArgs({ options: { as: { type: 'string' } }, allowPositionals: true });
    const [actor, [folder = '.', extra]] = [values.as ?? process.env.BLACKBOARD_AGENT, positionals];
    if (!actor) throw new Error('No agent is named, by --as or BLACKBOARD_AGENT.');
    if (extra !== undefined) throw new Error(`One server takes one folder, and ${extra} is a second.`);
    // A mistyped folder must fail here, and not lead to a workspace above it.
    if (!existsSync(`${folder}/`)) throw new Error(`${folder} is not a folder.`);
    return openSession(findRoot(realpathSync(folder)), actor);
  } catch (error) {
    console.error(`${error.message}\nUsage: node server.js --as <agent> [folder]`);
    process.exit(2);
  }
}

const session = sessionFromArguments();

function createServer() {
  const instructions = `You are the ${session.actor} agent. Call brief first, and claim a task before you work on it.`;
  const server = new McpServer({ name: 'blackboard', version: '0.1.0' }, { instructions });
  registerTools(server, session);
  return server;
}

// Standard output carries the protocol, and the SDK reports a transport's faults only to `onerror`.
serveStdio(createServer, { onerror: console.error });
