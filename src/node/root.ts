// Finds the workspace that a folder lies in, from names alone.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { CONFIG_PATH, mayBeRoot } from '../workspace/governed.ts';
import { SIDECAR } from './sidecar.ts';
import { diskTree } from './tree.ts';

export interface Root {
  folder: string;
  /** False where nothing but a lone STATUS.md can be governed. */
  hasLayout: boolean;
}

/** The path from a folder to something in it, with forward slashes, or null for something outside. */
export function pathWithin(folder: string, path: string): string | null {
  const names = relative(folder, path).split(sep);
  return names[0] === '..' || isAbsolute(relative(folder, path)) ? null : names.join('/');
}

/** A folder and those above it, as far as the top of its repository. Folders that all projects share are no project. */
export function foldersUp(start: string): string[] {
  const shared = [homedir(), tmpdir()];
  const folders = [start];
  for (let folder = start; !existsSync(join(folder, '.git')); folder = dirname(folder)) {
    const parent = dirname(folder);
    if (shared.includes(parent) || dirname(parent) === parent) break;
    folders.push(parent);
  }
  return folders;
}

/**
 * Where a hook keeps its sessions: the nearest folder with a blackboard.json. Else the outermost with a layout's files,
 * since a subfolder can hold a file of the same name by chance. Else the top of the repository, or the nearest folder
 * with a STATUS.md.
 */
export function projectRoot(start: string): Root {
  const folders = foldersUp(resolve(start));
  const holding = (name: string): string | undefined => folders.find((folder) => existsSync(join(folder, name)));
  const marked = holding(CONFIG_PATH) ?? folders.findLast((folder) => mayBeRoot(diskTree(folder)));
  if (marked !== undefined) return { folder: marked, hasLayout: true };
  const folder = holding('.git') ?? holding(`${SIDECAR}/sessions`) ?? holding('STATUS.md') ?? resolve(start);
  return { folder, hasLayout: false };
}

/** A linked git worktree lacks the board that its main tree ignores, and shares that one. */
function mainTreeOf(folder: string): string | null {
  const link = join(folder, '.git');
  if (!statSync(link, { throwIfNoEntry: false })?.isFile()) return null;
  const main = /^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/.exec(readFileSync(link, 'utf8'))?.[1];
  return main !== undefined && existsSync(resolve(folder, main, 'STATUS.md')) ? resolve(folder, main) : null;
}

/** The project's root, except that a lone STATUS.md is a workspace of its own. */
export function workspaceRoot(start: string): Root {
  const root = projectRoot(start);
  const lone = root.hasLayout
    ? undefined
    : foldersUp(resolve(start)).findLast((one) => existsSync(join(one, 'STATUS.md')));
  const main = root.hasLayout || lone !== undefined ? null : mainTreeOf(root.folder);
  return main === null ? { ...root, folder: lone ?? root.folder } : workspaceRoot(main);
}

/** The root of the workspace that a folder lies in, looking upward. */
export function findRoot(start = '.'): string {
  return workspaceRoot(start).folder;
}
