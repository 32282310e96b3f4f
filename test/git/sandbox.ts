// Repositories in a temporary folder, out of reach of the machine's git settings.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export function sandbox() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'blackboard-git-')));
  const config = join(home, 'gitconfig');
  writeFileSync(
    config,
    '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[core]\nfsync = none\neditor = true\n',
  );
  for (const name of Object.keys(process.env)) if (name.startsWith('GIT_')) delete process.env[name];
  Object.assign(process.env, {
    GIT_CONFIG_GLOBAL: config,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CEILING_DIRECTORIES: home,
    GIT_ALLOW_PROTOCOL: 'file',
  });
  let count = 0;
  const create = (...args) => {
    const repository = repositoryAt(join(home, `repository ${++count}`));
    mkdirSync(repository.cwd);
    repository.git('init', '--quiet', '--template=', ...args);
    return repository;
  };
  return {
    home,
    bare: () => create('--bare'),
    /** A repository with these files committed, or with no commit at all. */
    repository(files) {
      const repository = create();
      if (files) repository.commit(files);
      return repository;
    },
    cloneOf(remote) {
      const clone = create();
      clone.git('remote', 'add', 'origin', remote.cwd);
      return clone;
    },
    remove: () => rmSync(home, { recursive: true, force: true }),
  };
}

function repositoryAt(cwd) {
  const attempt = (...args) => spawnSync('git', args, { cwd, encoding: 'utf8' });
  const git = (...args) => {
    const { status, stdout, stderr } = attempt(...args);
    if (status !== 0) throw new Error(`git ${args.join(' ')}: ${stdout}${stderr}`);
    return stdout;
  };
  const write = (files, mode) => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      if (text === null) rmSync(join(cwd, path));
      else writeFileSync(join(cwd, path), text, { mode });
    }
  };
  return {
    cwd,
    attempt,
    git,
    write,
    read: (path) => readFileSync(join(cwd, path), 'utf8'),
    script: (path, body) => write({ [path]: `#!/bin/sh\n${body}\n` }, 0o755),
    commit(files, message = 'Edit') {
      write(files);
      git('add', '--all');
      git('commit', '--quiet', '--message', message);
    },
  };
}
