// The files of a workspace, from a map or a tree. Each folder is listed and each text is read once, when first needed.
import { isGlob, matchesGlob } from './glob.ts';
import type { FileTree } from './governed.ts';
import { baseName, foldPath, joinPath, normalizePath, parentOf, selfAndParents } from './paths.ts';

/** A text, null for no file, or true for a file that exists but was not loaded, such as the target of a link. */
export type FileContent = string | null | true;

/** Contents by relative path. */
export type FileMap = Readonly<Record<string, FileContent>> | ReadonlyMap<string, FileContent>;

export type Files = FileMap | FileTree;

/** How many folders deep `**` looks in a tree, where every look costs a system call. */
const TREE_DEPTH = 3;
const NEVER_SEARCHED = new Set(['node_modules', '.git']);

interface Entry {
  readonly name: string;
  readonly isFolder: boolean;
}

function isTree(files: Files): files is FileTree {
  return typeof (files as FileTree).read === 'function' && typeof (files as FileTree).list === 'function';
}

function treeOf(files: FileMap): FileTree {
  const contents = new Map<string, unknown>();
  const folders = new Map<string, Set<string>>();
  for (const [key, content] of files instanceof Map ? files : Object.entries(files)) {
    const path = normalizePath(key);
    if (!path) throw new TypeError(`The path "${key}" is not inside the workspace. Give paths relative to its root.`);
    if (content === null || content === undefined) continue;
    contents.set(path, content);
    for (const own of selfAndParents(path)) {
      const names = folders.get(parentOf(own)) ?? new Set();
      folders.set(parentOf(own), names.add(baseName(own) + (own === path && !key.endsWith('/') ? '' : '/')));
    }
  }
  return {
    list: (folder) => folders.get(folder) ?? [],
    read(path) {
      const text = contents.get(path);
      if (typeof text === 'string') return text;
      throw new Error(text === true ? 'its text was not loaded' : 'it was not given as a string');
    },
  };
}

export class FileStore {
  readonly #tree: FileTree;
  readonly #depth: number;
  readonly #folders = new Map<string, Map<string, Entry[]>>();
  readonly #texts = new Map<string, string | null | Error>();

  constructor(files: Files, depth = isTree(files) ? TREE_DEPTH : Number.POSITIVE_INFINITY) {
    if (typeof files !== 'object' || files === null)
      throw new TypeError('Expected a map from path to text, or an object with read and list.');
    this.#tree = isTree(files) ? files : treeOf(files);
    this.#depth = depth;
  }

  /** The file or folder at a normalized path, under the spelling that it really has. */
  locate(path: string): { path: string; isFolder: boolean } | null {
    let found = { path: '', isFolder: true };
    for (const name of path === '' ? [] : path.split('/')) {
      const spellings = found.isFolder ? this.#entries(found.path).get(foldPath(name)) : undefined;
      const entry = spellings?.find((other) => other.name === name) ?? spellings?.[0];
      if (entry === undefined) return null;
      found = { path: joinPath(found.path, entry.name), isFolder: entry.isFolder };
    }
    return found;
  }

  /** Any path as the files spell it, or null if it is outside. */
  spelled(given: string): string | null {
    const path = normalizePath(given);
    return path === null ? null : (this.locate(path)?.path ?? path);
  }

  hasFile(path: string): boolean {
    return this.locate(path)?.isFolder === false;
  }

  hasFolder(path: string): boolean {
    return this.locate(path)?.isFolder === true;
  }

  /** The text, null if there is no such file, or the error that reading it gave. */
  read(path: string): string | null | Error {
    if (!this.#texts.has(path)) {
      const file = this.locate(path);
      if (file === null || file.isFolder) return null;
      this.#texts.set(path, file.path === path ? this.#fetch(path) : this.read(file.path));
    }
    return this.#texts.get(path) ?? null;
  }

  /** The files that match a glob, in a fixed order. Only the folders that the glob reaches are listed. */
  find(glob: string, from = ''): string[] {
    const found = new Set<string>();
    const names = glob.split('/');
    const start = this.locate(from);
    const pending = start?.isFolder ? [{ folder: start.path, index: 0, depth: 0 }] : [];
    for (const { folder, index, depth } of pending) {
      const name = names[index] ?? '*';
      // A worktree or another repository inside this one has boards of its own.
      if (name === '**' && depth > 0 && this.#entries(folder).has('.git')) continue;
      if (name === '**') pending.push({ folder, index: index + 1, depth });
      for (const entry of this.#matching(folder, name)) {
        const path = joinPath(folder, entry.name);
        if (name === '**') {
          if (entry.isFolder && depth < this.#depth) pending.push({ folder: path, index, depth: depth + 1 });
        } else if (index < names.length - 1) {
          if (entry.isFolder) pending.push({ folder: path, index: index + 1, depth });
        } else if (!entry.isFolder) found.add(path);
      }
    }
    return [...found].sort();
  }

  /** The same files with these written, or removed where the text is null. */
  with(writes: ReadonlyMap<string, string | null>): FileStore {
    const written = treeOf(writes);
    const list = (folder: string): string[] => {
      const staying = [...this.#entries(folder).values()]
        .flat()
        .filter(({ name, isFolder }) => isFolder || writes.get(joinPath(folder, name)) !== null);
      return [
        ...new Set([...staying.map(({ name, isFolder }) => (isFolder ? `${name}/` : name)), ...written.list(folder)]),
      ];
    };
    const read = (path: string): string | null => {
      const found = writes.has(path) ? (writes.get(path) ?? null) : this.read(path);
      if (found instanceof Error) throw found;
      return found;
    };
    return new FileStore({ list, read }, this.#depth);
  }

  #matching(folder: string, name: string): Entry[] {
    const entries = this.#entries(folder);
    if (!isGlob(name)) return entries.get(foldPath(name)) ?? [];
    return [...entries.values()].flat().filter((one) => !NEVER_SEARCHED.has(one.name) && matchesGlob(name, one.name));
  }

  #entries(folder: string): Map<string, Entry[]> {
    let entries = this.#folders.get(folder);
    if (entries === undefined) {
      entries = new Map();
      for (const listed of [...this.#tree.list(folder)].sort()) {
        const name = listed.replace(/\/$/, '');
        const [key, entry] = [foldPath(name), { name, isFolder: name !== listed }];
        if (entries.get(key)?.push(entry) === undefined) entries.set(key, [entry]);
      }
      this.#folders.set(folder, entries);
    }
    return entries;
  }

  #fetch(path: string): string | null | Error {
    try {
      return this.#tree.read(path);
    } catch (error) {
      return error instanceof Error ? error : new Error(String(error));
    }
  }
}
