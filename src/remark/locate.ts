// A vfile's path may be absolute, relative or from Windows, and a browser has no node:path to ask.
import { normalizePath } from '../workspace/paths.ts';

export interface Location {
  /** From the top of the file system, without its first slash or its drive. */
  full: string;
  /** From the root, or null for a file outside it. */
  relative: string | null;
}

const TOP = /^(?:[a-z]:)?[\\/]+/i;

function fromTop(path: string): string {
  return normalizePath(path.replace(TOP, '')) ?? '';
}

export function locate(path: string, cwd: string, root = cwd): Location {
  const full = fromTop(TOP.test(path) ? path : `${cwd}/${path}`);
  const folder = fromTop(root);
  if (folder === '') return { full, relative: full };
  return { full, relative: full.startsWith(`${folder}/`) ? full.slice(folder.length + 1) : null };
}
