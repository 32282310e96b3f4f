// Runs git with a list of arguments. No shell is ever involved.
import { execFile, spawnSync } from 'node:child_process';

export type GitErrorCode =
  | 'git-failed'
  | 'not-a-repository'
  | 'unknown-ref'
  | 'merge-in-progress'
  | 'hook-refused'
  | 'staged-conflict'
  | 'store-offline'
  | 'store-refused'
  | 'store-busy'
  | 'store-unsure';

/** Git could not do its part. The message says why, and what to do next. */
export class GitError extends Error {
  override readonly name = 'GitError';
  readonly code: GitErrorCode;

  constructor(code: GitErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export interface Run {
  /** Null if git was ended before it answered. */
  readonly status: number | null;
  readonly stdout: Buffer;
  readonly stderr: string;
}

interface RunOptions {
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
}

/** Messages in English, because a few are read. No prompt, because an agent cannot answer one. */
function environment(more?: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...process.env, LANGUAGE: 'en', GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', ...more };
}

export function tryGit(cwd: string, args: readonly string[], { input, env }: RunOptions = {}): Run {
  const { status, stdout, stderr, error } = spawnSync('git', args, {
    cwd,
    input,
    env: environment(env),
    maxBuffer: Infinity,
  });
  if (error && status === null) {
    throw new GitError(
      'git-failed',
      `git did not run in ${cwd} (${error.message}). Check that folder, and that git is installed.`,
    );
  }
  return { status, stdout, stderr: stderr.toString() };
}

/** The output of a command that must succeed. */
export function gitBytes(cwd: string, args: readonly string[], options?: RunOptions): Buffer {
  const run = tryGit(cwd, args, options);
  if (run.status !== 0) throw failure(cwd, args, run);
  return run.stdout;
}

/** The same as text, without its last line ending. */
export function git(cwd: string, args: readonly string[], options?: RunOptions): string {
  return gitBytes(cwd, args, options).toString().replace(/\n$/, '');
}

/** The items of an output that `-z` has separated. */
export function gitList(cwd: string, args: readonly string[], options?: RunOptions): string[] {
  return gitBytes(cwd, args, options).toString().split('\0').slice(0, -1);
}

/** For a command that talks to a remote, and so may take long or never end. */
export function gitRemote(cwd: string, args: readonly string[], timeout: number): Promise<Run> {
  return new Promise((resolve) => {
    const options = { cwd, env: environment(), timeout, encoding: 'buffer' } as const;
    const child = execFile('git', args, options, (error, stdout, stderr) => {
      const status = typeof error?.code === 'number' ? error.code : null;
      resolve({
        status: error ? status : 0,
        stdout,
        stderr: stderr.toString() || (error?.killed ? 'no answer in time' : (error?.message ?? '')),
      });
    });
    child.stdin?.end();
  });
}

export function failure(cwd: string, args: readonly string[], run: Run): GitError {
  if (run.stderr.startsWith('fatal: not a git repository')) {
    return new GitError(
      'not-a-repository',
      `${cwd} is not in a git repository. Run this in a clone, or run git init first.`,
    );
  }
  return new GitError('git-failed', `git ${args[0]} failed: ${reasonOf(run)}. Remove the cause, then try again.`);
}

/** What git said, on one line and without any password in an address. */
export function reasonOf({ stderr }: Run): string {
  const lines = stderr.split('\n').map((line) =>
    line
      .replace(/^(?:fatal|error): /, '')
      .trim()
      .replace(/\.$/, ''),
  );
  const said = lines.filter((line) => line !== '' && !line.startsWith('hint:')).slice(0, 3);
  return withoutCredentials(said.join('; '));
}

export function withoutCredentials(text: string): string {
  return text.replace(/:\/\/[^/@\s]*@/g, '://');
}

/** The commit that a name stands for, or null. */
export function commitOf(cwd: string, name: string): string | null {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`];
  const run = tryGit(cwd, args);
  if (run.status === 128) throw failure(cwd, args, run);
  return run.status === 0 ? run.stdout.toString().trim() : null;
}
