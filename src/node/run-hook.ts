// The hook's part in an orchestrator run. It stands beside the workspace's, since a project may have both.
import { dirname } from 'node:path';
import type { HookEvent } from '../hooks/event.ts';
import { commitFolder, gitRisk } from '../hooks/git.ts';
import type { Decision } from '../hooks/reply.ts';
import type { ShellCommand } from '../hooks/shell.ts';
import { writtenPaths } from '../hooks/shell-files.ts';
import { spellingsOf } from './hook/site.ts';
import { realPath } from './read.ts';
import { findRunRoot, mayBeActive } from './run-root.ts';

function riskyFolder(command: ShellCommand): string | null {
  const risk = gitRisk(command);
  return risk && risk.kind !== 'stage' ? risk.folder : null;
}

/** The projects with a run that this call writes or commits in, or in which a session starts. */
export function runRootsOf(event: HookEvent): string[] {
  if (event.moment !== 'before-tool' && event.moment !== 'start') return [];
  const files = [...event.edits.map(({ path }) => path), ...event.commands.flatMap(writtenPaths)];
  const folders = [
    ...files.flatMap((path) => spellingsOf(event, path).map(dirname)),
    ...event.commands
      .flatMap((command) => commitFolder(command) ?? riskyFolder(command) ?? [])
      .flatMap((path) => spellingsOf(event, path)),
    ...(event.moment === 'start' ? [realPath(event.cwd)] : []),
  ];
  const roots = [...new Set(folders)].flatMap((folder) => findRunRoot(folder) ?? []);
  return [...new Set(roots)];
}

export async function answerInRun(event: HookEvent, root: string, actor: string | undefined): Promise<Decision | null> {
  return mayBeActive(root) ? (await import('./run-judging.ts')).answer(event, root, actor) : null;
}
