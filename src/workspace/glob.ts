import picomatch from 'picomatch/posix.js';
import { memoize } from '../markdown/memo.ts';
import { baseName, foldPath, parentOf } from './paths.ts';

const MAGIC = /[*?[{]/;

export function isGlob(pattern: string): boolean {
  return MAGIC.test(pattern);
}

/** The shapes that layouts use are compared as strings, so that a hook seldom compiles a pattern. */
const compile = memoize((glob): ((path: string) => boolean) => {
  if (glob === '**') return () => true;
  if (glob === '*') return (path) => !path.includes('/');
  if (!isGlob(glob)) return (path) => path === glob;
  const [start, end] = [parentOf(glob), glob.slice(3)];
  if (glob.startsWith('**/') && !isGlob(end)) return (path) => path === end || path.endsWith(`/${end}`);
  if (baseName(glob) === '**' && !isGlob(start)) return (path) => path === start || path.startsWith(`${start}/`);
  // Round brackets are common in folder names, and would be a group.
  const isMatch = picomatch(glob.replace(/[()|]/g, '\\$&'), { dot: true, nonegate: true });
  return (path) => isMatch(path);
});

/** Whether a normalized path matches a glob, whatever the case of either. */
export function matchesGlob(glob: string, path: string): boolean {
  return compile(foldPath(glob))(foldPath(path));
}

/** Whether a path is, or lies in, what a pattern names: `src/api` owns `src/api/users.ts`. */
export function liesIn(glob: string, path: string): boolean {
  return matchesGlob(glob, path) || (!glob.endsWith('**') && matchesGlob(`${glob}/**`, path));
}
