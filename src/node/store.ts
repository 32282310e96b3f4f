import { resolve } from 'node:path';
import type { Workspace } from '../workspace/index.ts';
import { type FilesOutcome, type Outcome, type UpdateOptions, updateFile } from './update.ts';
import { readWorkspace, updateWorkspace } from './workspace.ts';

/** Where a workspace's files are kept. Paths are relative to its root. */
export interface Store {
  /** The files as they are now. */
  open(): Promise<Workspace>;
  update<Result extends Outcome>(
    path: string,
    change: (text: string) => Result,
    options?: UpdateOptions,
  ): Promise<Result>;
  updateWorkspace<Result extends FilesOutcome>(change: (workspace: Workspace) => Result): Promise<Result>;
}

/** The store of the workspace in this folder. The command reads and writes through nothing else. */
export function storeAt(root: string): Store {
  return {
    open: async () => readWorkspace(root),
    update: (path, change, options) => updateFile(resolve(root, path), change, options),
    updateWorkspace: (change) => updateWorkspace(root, change),
  };
}
