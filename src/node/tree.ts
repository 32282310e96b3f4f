import { type Dirent, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FileTree } from '../workspace/governed.ts';
import { readText } from './read.ts';
import { SIDECAR } from './sidecar.ts';

function isFolder(entry: Dirent, folder: string): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  try {
    return statSync(join(folder, entry.name)).isDirectory();
  } catch {
    return false;
  }
}

function namesIn(folder: string): string[] {
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name !== SIDECAR);
    return entries.map((entry) => (isFolder(entry, folder) ? `${entry.name}/` : entry.name));
  } catch {
    // A folder that is gone, or closed to this user, holds nothing that this user could change.
    return [];
  }
}

/** A folder on disk, read no further than asked. Each subfolder is listed once. */
export function diskTree(root: string): FileTree {
  const listings = new Map<string, string[]>();
  return {
    read: (path) => readText(join(root, path)),
    list(folder) {
      const names = listings.get(folder) ?? namesIn(join(root, folder));
      listings.set(folder, names);
      return names;
    },
  };
}
