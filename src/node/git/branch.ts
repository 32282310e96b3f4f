// One branch of a remote: fetching its tip, and pushing a commit onto it without force.
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { commitOf, failure, GitError, git, gitRemote, reasonOf, tryGit, withoutCredentials } from './run.ts';

/** The longest wait for one answer of the remote. */
const ANSWER_TIMEOUT = 30_000;
const UNANSWERED_PUSHES = 3;
const LOCAL_LOCK_TRIES = 50;
const LOCKED = /cannot lock ref|failed to (?:lock|update ref)|incorrect old value|reference already exists/;
const FETCH = [
  'fetch',
  '--no-tags',
  '--no-prune',
  '--refmap=',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
  '--no-auto-gc',
];
const PUSH = ['push', '--porcelain', '--no-follow-tags', '--recurse-submodules=no'];

/** `lost` means that another writer was first. With `unanswered`, the commit may or may not have arrived. */
interface Push {
  readonly outcome: 'landed' | 'lost' | 'refused' | 'unanswered';
  readonly reason: string;
}

export class RemoteBranch {
  /** How messages name it. */
  readonly name: string;
  readonly #cwd: string;
  readonly #remote: string;
  readonly #ref: string;
  /** A ref outside the user's branches, so that each fetch brings only what is new. */
  readonly #copy: string;

  constructor(cwd: string, remote: string, branch: string) {
    this.name = `the branch ${branch} of ${withoutCredentials(remote)}`;
    this.#cwd = cwd;
    this.#remote = remote;
    this.#ref = `refs/heads/${branch}`;
    this.#copy = `refs/blackboard/${createHash('sha256').update(`${remote}\n${branch}`).digest('hex').slice(0, 16)}`;
  }

  /** The tip, or null if the remote has no such branch yet. */
  async fetch(): Promise<string | null> {
    const args = [...FETCH, '--', this.#remote, `+${this.#ref}:${this.#copy}`];
    for (let tries = 1; ; tries++) {
      const run = await gitRemote(this.#cwd, args, ANSWER_TIMEOUT);
      if (run.status === 0) return git(this.#cwd, ['rev-parse', this.#copy]);
      if (run.stderr.includes("couldn't find remote ref")) return this.#missing();
      const isLocked = LOCKED.test(run.stderr);
      if (run.stderr.startsWith('fatal: not a git repository') || (isLocked && tries === LOCAL_LOCK_TRIES)) {
        throw failure(this.#cwd, args, run);
      }
      if (!isLocked) {
        const message = `Could not reach ${this.name} (${reasonOf(run)}), and a change counts only once it is there. Check the connection and your access, then try again.`;
        throw new GitError('store-offline', message);
      }
      // Another agent of this clone is fetching too.
      await sleep(Math.random() * 50);
    }
  }

  /** True once the remote has the commit, and false once it never can. */
  async deliver(commit: string, parent: string | null): Promise<boolean> {
    const unsure = (reason: string): GitError =>
      new GitError(
        'store-unsure',
        `A push to ${this.name} was not confirmed (${reason}). Read the branch to see whether it has the change, before you act on it or repeat it.`,
      );
    for (let pushes = 1; ; pushes++) {
      const { outcome, reason } = await this.#push(commit);
      if (outcome === 'landed') return true;
      if (outcome === 'lost' && pushes === 1) return false;
      if (outcome === 'refused' && pushes === 1) {
        throw new GitError(
          'store-refused',
          `Nothing was changed: ${this.name} refused the push (${reason}). Get the right to push there, or set another branch.`,
        );
      }
      const tip = await this.fetch().catch(() => {
        throw unsure(reason);
      });
      if (tip !== parent) return this.#holds(tip, commit);
      // The first push may still be on its way. Sending the same commit again cannot apply it twice.
      if (pushes === UNANSWERED_PUSHES) throw unsure(reason);
    }
  }

  /** Starting a deleted branch anew would hand out its claimed tasks again. */
  #missing(): null {
    if (commitOf(this.#cwd, this.#copy) === null) return null;
    const remote = withoutCredentials(this.#remote);
    const message = `Nothing was changed: ${this.name} has been deleted. Restore it with "git push ${remote} ${this.#copy}:${this.#ref}", or start anew after "git update-ref -d ${this.#copy}".`;
    throw new GitError('store-refused', message);
  }

  async #push(commit: string): Promise<Push> {
    const run = await gitRemote(this.#cwd, [...PUSH, '--', this.#remote, `${commit}:${this.#ref}`], ANSWER_TIMEOUT);
    const verdict = /^!\t[^\t]*\t(.*)/m.exec(run.stdout.toString())?.[1] ?? '';
    const reason = reasonOf({ ...run, stderr: `${verdict}\n${run.stderr}` });
    if (run.status === 0) return { outcome: 'landed', reason };
    if (verdict.startsWith('[rejected]')) return { outcome: 'lost', reason };
    if (!verdict.startsWith('[remote rejected]')) return { outcome: 'unanswered', reason };
    return { outcome: LOCKED.test(verdict + run.stderr) ? 'lost' : 'refused', reason };
  }

  #holds(tip: string | null, commit: string): boolean {
    if (tip === null) return false;
    const args = ['merge-base', '--is-ancestor', commit, tip];
    const run = tryGit(this.#cwd, args);
    if (run.status !== 0 && run.status !== 1) throw failure(this.#cwd, args, run);
    return run.status === 0;
  }
}
