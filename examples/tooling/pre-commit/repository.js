// A throwaway repository with the check installed, for the demo and the tests.
import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sandbox } from '../sandbox.js';

export const BOARD = `| ID | Task         | Status      | Owner   | Depends on |
|----|--------------|-------------|---------|------------|
| T1 | Add checkout | in_progress | Builder |            |
| T2 | Test refunds | pending     |         | T1         |

## Log

- 2026-03-02 09:15 Builder started T1.
`;

export function repository(files) {
  const root = sandbox(files);
  const settings = [
    'user.name=Example',
    'user.email=example@example.com',
    'commit.gpgsign=false',
    'core.hooksPath=.git/hooks',
  ];
  const git = (...args) =>
    spawnSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], { cwd: root, encoding: 'utf8' });
  git('init');
  symlinkSync(join(import.meta.dirname, 'pre-commit.js'), join(root, '.git/hooks/pre-commit'));
  git('add', '.');
  return {
    git,
    write: (path, text) => writeFileSync(join(root, path), text),
    commit: (...flags) => git('commit', '--message', 'Update', ...flags),
  };
}
