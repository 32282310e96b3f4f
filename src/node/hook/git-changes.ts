// Git replaces a tracked file when it switches or stashes. That breaks no rule, since git still holds the earlier text.
import type { Write } from '../../hooks/judge.ts';
import { sameText } from '../../hooks/predict.ts';
import type { Decision } from '../../hooks/reply.ts';
import { printable } from '../../records/report.ts';
import { GitError, tryGit } from '../git/run.ts';

function outputOf(root: string, ...args: string[]): string | null {
  try {
    const { status, stdout } = tryGit(root, args);
    return status === 0 ? stdout.toString() : null;
  } catch (error) {
    if (error instanceof GitError) return null;
    throw error;
  }
}

/** What there is to say of a change that git made, or undefined if it was not git's. */
export function reportGitChange(root: string, { path, before, after }: Write): Decision | null | undefined {
  const holds = (commit: string, text: string | null): boolean =>
    sameText(outputOf(root, 'cat-file', 'blob', `${commit}:./${path}`), text);
  if (before === null || !holds('HEAD', after)) return undefined;
  // One line may switch, and go on to branch or commit.
  const moves = outputOf(root, 'reflog', '-4', '--format=%gs')?.split('\n') ?? [];
  const isSwitch = (move: string, age: number): boolean =>
    move.startsWith('checkout: ') && holds(`HEAD@{${age + 1}}`, before) && holds(`HEAD@{${age}}`, after);
  if (moves.some(isSwitch)) return null;
  if (!holds('refs/stash', before)) return undefined;
  const message = `The uncommitted changes to ${path} are now in git's stash, where other agents cannot see them. If you stashed them, pop them before you go on.`;
  return { action: 'inform', message: printable(message) };
}
