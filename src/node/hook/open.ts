import type { Workspace } from '../../workspace/index.ts';
import { readWorkspace } from '../workspace.ts';
import type { Site } from './site.ts';

/** The workspace whose rules and briefings a hook uses. `Site.mayGovern` must say yes to all that it could refuse. */
export function workspaceOf({ root, options }: Site): Workspace {
  return readWorkspace(root, options.workspace);
}
