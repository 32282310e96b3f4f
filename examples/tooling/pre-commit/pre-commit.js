#!/usr/bin/env node
// Refuses a commit that adds a fault. It reads what is staged, which may differ from the working tree.
import { execFileSync } from 'node:child_process';
import { formatDiagnostics } from 'blackboard-md';
import { openWorkspace } from 'blackboard-md/workspace';

// A commit may hold several moves on one task, by several agents and people. Only a hook sees each of them.
const SINGLE_STEP_RULES = ['human-only', 'not-owner', 'invalid-transition'];

const git = (...args) => execFileSync('git', args, { encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY });
const entries = (...args) =>
  git(...args)
    .split('\0')
    .filter(Boolean);

// A workspace needs only these two functions, so it can stand on git as well as on a disk.
const tree = git('write-tree').trim();
const staged = openWorkspace({
  read: (path) => git('cat-file', 'blob', `${tree}:${path}`),
  list: (folder) =>
    entries('ls-tree', '-z', `${tree}:${folder}`).map((entry) => {
      const name = entry.slice(entry.indexOf('\t') + 1);
      return entry.startsWith('040000') ? `${name}/` : name;
    }),
});

const changed = (...filter) => entries('diff', '--cached', '--name-only', '--no-renames', '-z', ...filter);
const added = new Set(changed('--diff-filter=A'));

const diagnostics = changed()
  .filter((path) => staged.formatOf(path) !== null)
  .flatMap((path) => {
    const before = added.has(path) ? null : git('cat-file', 'blob', `HEAD:${path}`);
    // Each file is judged with the rest of the commit in place, such as the archive that its old entries moved to.
    return staged.with(path, before).checkEdit(path, staged.text(path)).diagnostics;
  })
  .filter(({ code }) => !SINGLE_STEP_RULES.includes(code));

if (diagnostics.length > 0) console.error(formatDiagnostics(diagnostics));
if (diagnostics.some(({ severity }) => severity === 'error')) process.exitCode = 1;
