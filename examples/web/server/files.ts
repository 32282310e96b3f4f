// All that the server reads from the workspace, and all that it writes.
import { basename } from 'node:path';
import { BlackboardError } from 'blackboard-md';
import { FileError, GitError, updateWorkspace } from 'blackboard-md/node';
import type { Workspace } from 'blackboard-md/workspace';
import { type Action, type Outcome, outcomeOf, perform, refusal, type Snapshot } from '../shared/protocol.ts';
import { isInside } from './guards.ts';

const FORMAT_OF_ACTION = { move: 'status', answer: 'decisions' };

export function snapshotOf(root: string, workspace: Workspace, actor: string): Snapshot {
  const files = workspace.snapshot();
  const withheld: Snapshot['withheld'] = {};
  for (const path of workspace.paths) {
    const error = workspace.errorAt(path);
    if (error) withheld[path] = error.message;
  }
  for (const [path, text] of Object.entries(files)) {
    if (text === true || isInside(root, path)) continue;
    // True stands for a file that exists, without its text.
    files[path] = true;
    withheld[path] = `${path} is a link to a file outside the workspace. Move that file inside to see it here.`;
  }
  const name = basename(root) + (workspace.config.store ? ', on its shared branch' : '');
  return { name, actor, files, withheld };
}

/** Decides on the files as they are under the lock, so an agent's write is never lost. */
export async function write(root: string, action: Action, actor: string): Promise<Outcome> {
  const kind = FORMAT_OF_ACTION[action.type];
  const isTarget = (workspace: Workspace): boolean =>
    workspace.paths.includes(action.path) &&
    workspace.formatOf(action.path)?.kind === kind &&
    isInside(root, action.path);
  try {
    const result = await updateWorkspace(root, (workspace) =>
      isTarget(workspace) ? perform(workspace, action, actor) : { ok: false as const },
    );
    if ('diagnostics' in result) return outcomeOf(result);
    return refusal('unknown-file', `This workspace has no ${kind} file at that path. Reload the page.`);
  } catch (error) {
    if (error instanceof FileError || error instanceof GitError || error instanceof BlackboardError)
      return refusal(error.code, error.message);
    throw error;
  }
}
