import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { finished } from '../node/folder.ts';

export const COMMAND = fileURLToPath(new URL('../../dist/blackboard.cjs', import.meta.url));

/** Runs the built command. A line is split at spaces. */
export function blackboard(cwd, line, { input = '', env = {} } = {}) {
  const args = Array.isArray(line) ? line : line.split(' ').filter(Boolean);
  const child = spawn(process.execPath, [COMMAND, ...args], { cwd, env: { PATH: process.env.PATH, ...env } });
  child.stdin.end(input);
  return finished(child);
}
