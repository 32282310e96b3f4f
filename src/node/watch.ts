// Folders are watched, not files, because an atomic replacement gives a file a new inode.
import { type FSWatcher, watch } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CONFIG_PATH } from '../workspace/governed.ts';
import { openWorkspace, type Workspace, type WorkspaceOptions } from '../workspace/index.ts';
import { systemCode } from './errors.ts';
import { isMissing, realPath } from './read.ts';
import { diskTree } from './tree.ts';

export interface WatchOptions {
  /** How long to gather changes before reading again, in milliseconds. 50 unless set. */
  delay?: number;
  workspace?: WorkspaceOptions;
  /** Gets a fault that comes after the start, such as the system's limit on watches. Without it, the fault is thrown. */
  onError?: (error: unknown) => void;
}

export interface Watcher {
  close(): void;
}

type Contents = Map<string, string | null>;

function contentsOf(workspace: Workspace): Contents {
  const paths = [CONFIG_PATH, ...workspace.paths].filter((path) => workspace.exists(path));
  return new Map(paths.map((path) => [path, workspace.errorAt(path) ? null : workspace.text(path)]));
}

function rethrow(error: unknown): never {
  throw error;
}

/**
 * Calls `listener` at once, and again whenever a file of the workspace is changed, added or removed.
 * `changed` holds those paths, and at first all of them.
 */
export function watchWorkspace(
  root: string,
  listener: (workspace: Workspace, changed: string[]) => void,
  { delay = 50, workspace: options, onError = rethrow }: WatchOptions = {},
): Watcher {
  const top = resolve(root);
  let watchers = new Map<string, FSWatcher>();
  let known: Contents | undefined;
  let timer: NodeJS.Timeout | undefined;
  let isClosed = false;

  const schedule = (): void => {
    timer ??= setTimeout(() => {
      timer = undefined;
      try {
        refresh();
      } catch (error) {
        onError(error);
      }
    }, delay);
  };
  const observe = (folder: string): void => {
    if (isClosed || watchers.has(folder)) return;
    try {
      watchers.set(folder, watch(folder, schedule).on('error', schedule));
    } catch (error) {
      if (!isMissing(error) && systemCode(error) !== 'EACCES') throw error;
    }
  };
  // Each folder is watched before it is read, so no change falls between the two.
  const open = (): Workspace => {
    const tree = diskTree(top);
    const list = (folder: string): Iterable<string> => {
      observe(join(top, folder));
      return tree.list(folder);
    };
    const read = (path: string): string | null => {
      observe(dirname(realPath(join(top, path))));
      return tree.read(path);
    };
    return openWorkspace({ list, read }, options);
  };
  const refresh = (): void => {
    // A folder may have been replaced too, so no watcher is kept.
    for (const watcher of watchers.values()) watcher.close();
    watchers = new Map();
    const workspace = open();
    const [earlier, later] = [known, contentsOf(workspace)];
    const paths = new Set([...later.keys(), ...(earlier?.keys() ?? [])]);
    const changed = [...paths].filter((path) => earlier?.get(path) !== later.get(path)).sort();
    known = later;
    if (earlier === undefined || changed.length > 0) listener(workspace, changed);
  };
  const close = (): void => {
    isClosed = true;
    clearTimeout(timer);
    for (const watcher of watchers.values()) watcher.close();
  };

  try {
    refresh();
  } catch (error) {
    close();
    throw error;
  }
  return { close };
}
