import { resolve } from 'node:path';
import { refuse } from '../records/diagnostic.ts';
import { isStoreKey } from '../workspace/config.ts';
import { CONFIG_PATH } from '../workspace/governed.ts';
import type { Workspace } from '../workspace/index.ts';
import { type FilesOutcome, type Outcome, type UpdateOptions, updateFile } from './update.ts';
import { readWorkspace, type StoreOptions, updateOnDisk } from './workspace.ts';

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

/** The branch that blackboard.json names, or null. */
async function branchOf(root: string, onDisk: Workspace, options: StoreOptions): Promise<Store | null> {
  const { store } = onDisk.config;
  if (store) return (await import('./git/shared-workspace.ts')).branchStore(root, store, options.workspace);
  // A claim made on disk by mistake would look like a success, and no other clone would see it.
  const error = onDisk.errorAt(CONFIG_PATH);
  if (error) throw error;
  const fault = onDisk.exists(CONFIG_PATH) && onDisk.diagnostics.find(({ field }) => isStoreKey(field));
  return fault ? refuse({ code: fault.code, message: fault.message }) : null;
}

/** Where this folder's workspace is kept: the branch that blackboard.json names, or else the folder itself. */
export function storeAt(root: string, options: StoreOptions = {}): Store {
  const read = (): Workspace => readWorkspace(root, options.workspace);
  let branch: Promise<Store | null> | undefined;
  const chosen = async (): Promise<Store> => {
    branch ??= branchOf(root, read(), options);
    return (await branch) ?? diskStore(root, options);
  };
  return {
    async open() {
      // One reading serves both to choose and, on disk, as the answer.
      const onDisk = read();
      branch ??= branchOf(root, onDisk, options);
      return (await branch)?.open() ?? onDisk;
    },
    update: async (path, change, how) => (await chosen()).update(path, change, how),
    updateWorkspace: async (change) => (await chosen()).updateWorkspace(change),
  };
}

/** The files in the folder itself, whatever blackboard.json says. */
export function diskStore(root: string, options: StoreOptions = {}): Store {
  return {
    open: async () => readWorkspace(root, options.workspace),
    update: (path, change, how) => updateFile(resolve(root, path), change, { timeout: options.timeout, ...how }),
    updateWorkspace: (change) => updateOnDisk(root, change, options),
  };
}

/**
 * Runs an edit across files, such as `endSession`, and writes all of its files or none, wherever they are kept.
 * `change` may run several times.
 */
export function updateWorkspace<Result extends FilesOutcome>(
  root: string,
  change: (workspace: Workspace) => Result,
  options?: StoreOptions,
): Promise<Result> {
  return storeAt(root, options).updateWorkspace(change);
}
