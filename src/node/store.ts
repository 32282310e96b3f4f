import { resolve } from 'node:path';
import { refuse } from '../records/diagnostic.ts';
import { lazy } from '../records/lazy.ts';
import { CONFIG_PATH } from '../workspace/governed.ts';
import type { Workspace } from '../workspace/index.ts';
import { readText } from './read.ts';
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
  const chosen = lazy(async () => {
    const { config } = readWorkspace(root);
    if (config.store) return (await import('./git/shared-workspace.ts')).branchStore(root, config.store);
    // A claim made on disk by mistake would look like a success, and no other clone would see it.
    if (/"store"\s*:\s*[^\s[]/.test(readText(resolve(root, CONFIG_PATH)) ?? '')) {
      const message = `${CONFIG_PATH} names a store, but the setting cannot be read. Write it as "store": { "remote": "origin", "branch": "blackboard" }, in valid JSON.`;
      refuse({ code: 'invalid-config', message });
    }
    return diskStore(root);
  });
  return {
    open: async () => (await chosen()).open(),
    update: async (path, change, options) => (await chosen()).update(path, change, options),
    updateWorkspace: async (change) => (await chosen()).updateWorkspace(change),
  };
}

/** The files in the folder itself, whatever blackboard.json says. */
export function diskStore(root: string): Store {
  return {
    open: async () => readWorkspace(root),
    update: (path, change, options) => updateFile(resolve(root, path), change, options),
    updateWorkspace: (change) => updateWorkspace(root, change),
  };
}
