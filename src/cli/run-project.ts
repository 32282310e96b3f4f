// `check`, `brief` and `board` in a project with an orchestrator run.
import { join } from 'node:path';
import { realPath } from '../node/read.ts';
import { pathWithin } from '../node/root.ts';
import { findRunRoot } from '../node/run-root.ts';
import { diskTree } from '../node/tree.ts';
import type { RunView } from '../orchestrator/view.ts';
import type { Project } from './project.ts';

interface RunProject extends Project {
  run: RunView;
}

/** The same call on the run that CURRENT_RUN names. One that is over gives way to a workspace. */
export async function runProject(project: Project): Promise<RunProject | null> {
  const given = project.file === undefined ? undefined : join(project.root, project.file);
  const root = findRunRoot(given ?? realPath('.'));
  if (root === null) return null;
  const run = (await import('../orchestrator/view.ts')).viewRun(diskTree(root));
  const file = given === undefined ? undefined : (pathWithin(root, given) ?? '');
  const isMeant =
    file === undefined ? run.isActive || project.workspace.layout === null : run.workspace.formatOf(file) !== null;
  return isMeant ? { ...project, root, file, run, workspace: run.workspace } : null;
}
