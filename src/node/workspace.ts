import { resolve } from 'node:path';
import { openWorkspace, type Workspace, type WorkspaceOptions } from '../workspace/index.ts';
import { diskTree } from './tree.ts';
import { type FilesOutcome, updateFiles, type WaitOptions } from './update.ts';

/**
 * The workspace in a folder. Each file is read once, when first needed, and no file that the layout does not name.
 * Call it again to see later changes.
 */
export function readWorkspace(root = '.', options?: WorkspaceOptions): Workspace {
  return openWorkspace(diskTree(resolve(root)), options);
}

export interface StoreOptions extends WaitOptions {
  workspace?: WorkspaceOptions;
}

/** `change` runs at least twice: once to learn which files it writes, and again on what they hold once locked. */
export async function updateOnDisk<Result extends FilesOutcome>(
  root: string,
  change: (workspace: Workspace) => Result,
  { timeout, workspace }: StoreOptions = {},
): Promise<Result> {
  const locked = new Set<string>();
  for (;;) {
    const decide = (): FilesOutcome & { result: Result; wanted: string[] } => {
      const result = change(readWorkspace(root, workspace));
      const wanted = result.ok ? Object.keys(result.files).filter((path) => !locked.has(path)) : [];
      return result.ok && wanted.length === 0
        ? { ok: true, files: result.files, result, wanted }
        : { ok: false, result, wanted };
    };
    const { result, wanted } = await updateFiles([...locked], decide, { root, timeout });
    if (wanted.length === 0) return result;
    for (const path of wanted) locked.add(path);
  }
}
