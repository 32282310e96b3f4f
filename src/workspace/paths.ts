// Paths inside a workspace: relative, with forward slashes. This file imports nothing, so that a hook can afford it.

/** A path without `.`, `..` and backslashes, or null if it is absolute or leaves the workspace. The root is `''`. */
export function normalizePath(path: string): string | null {
  if (/^(?:[\\/]|[a-z]:)/i.test(path)) return null;
  const names: string[] = [];
  for (const name of path.split(/[\\/]/)) {
    if (name === '' || name === '.') continue;
    if (name !== '..') names.push(name);
    else if (names.pop() === undefined) return null;
  }
  return names.join('/');
}

/** What all spellings of one path share: macOS and Windows ignore case, and Windows a name's final dots and spaces. */
export function foldPath(path: string): string {
  const folded = path.normalize('NFC').toLowerCase();
  return folded.replace(/(?<=[^. /])[. ]+(?=\/|$)|::\$data$/g, '');
}

export function joinPath(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The path itself and each folder above it, nearest first, without the root. */
export function selfAndParents(path: string): string[] {
  const paths: string[] = [];
  for (let rest = path; rest !== ''; rest = parentOf(rest)) paths.push(rest);
  return paths;
}

export function isBelow(folder: string, path: string): boolean {
  return foldPath(path).startsWith(foldPath(joinPath(folder, '')));
}
