// What a path in a scope or a lock stands for, and whether it covers a file.
import picomatch from 'picomatch/posix.js';
import { memoize } from '../../markdown/memo.ts';
import { quote } from '../../records/diagnostic.ts';
import { foldPath, normalizePath } from '../../workspace/paths.ts';

const LONGEST = 1024;
/** A matcher backtracks, so its time is a power of this. */
const MOST_STARS_IN_A_NAME = 4;
const MOST_GLOBSTARS = 4;
const MAGIC = /[*?[{]|[@+!]\(/;
/** Route folders such as `(shop)` and `[...slug]` are names, though a matcher would take them for patterns. */
const ROUTE_NAME = /(?<![@+!*?])\([^()|/]*\)|\[{1,2}\.{3}\w+\]{1,2}/g;

export function isPattern(text: string): boolean {
  return MAGIC.test(text.replace(ROUTE_NAME, ''));
}

/** Why a text cannot be a path of a scope, with the repair, or null. */
export function scopeFault(text: string): string | null {
  const shown = quote(text);
  if (text.startsWith('!'))
    return `${shown} is an exclusion, which a scope cannot hold. List the paths that are allowed.`;
  if (normalizePath(text) === null || /(?:^|\/)\.\.(?:\/|$)|^~\//.test(text))
    return `${shown} is not a path inside the project. Give it relative to the project's root.`;
  if (/\s/.test(text) && /\*/.test(text))
    return `${shown} mixes a glob with words. Give bare globs with commas between them.`;
  const names = text.slice(0, LONGEST).split('/');
  const hasManyStars = names.some((name) => (name.match(/\*+/g)?.length ?? 0) > MOST_STARS_IN_A_NAME);
  if (text.length > LONGEST || hasManyStars || names.filter((name) => name === '**').length > MOST_GLOBSTARS)
    return `${shown} is too long or has too many wildcards. Split it into simpler globs.`;
  return null;
}

/**
 * The globs that a path of a scope stands for. `src/` and `src/**` are all that lies below `src`. A plain path is a
 * file if its name has an extension, and otherwise a file or a folder.
 */
export const globsOf: (text: string) => readonly string[] = memoize((text) => {
  if (scopeFault(text) !== null) return [];
  const path = (normalizePath(text) as string).normalize('NFC');
  const escaped = path.replace(ROUTE_NAME, (name) => name.replace(/[()[\]]/g, '\\$&'));
  if (path === '') return ['**/*'];
  if (/(?:^|\/)\*\*$/.test(path)) return [`${escaped}/*`];
  if (/[\\/]$/.test(text)) return [`${escaped}/**/*`];
  return isPattern(path) || /[^/]\.\w+$/.test(path) ? [escaped] : [escaped, `${escaped}/**/*`];
});

/** The folders, and perhaps the name, that every match starts with. They are folded. */
export const fixedStart: (text: string) => string = memoize((text) => {
  const names = (normalizePath(text) ?? '').split('/');
  const end = names.findIndex(isPattern);
  return foldPath((end === -1 ? names : names.slice(0, end)).join('/'));
});

/** What every match ends with, folded. */
export const fixedEnd: (text: string) => string = memoize((text) => {
  const [only = '', other] = globsOf(text);
  return other === undefined ? (/(?<![\w.-])[\w.-]*$/.exec(only)?.[0].toLowerCase() ?? '') : '';
});

/** What each name of every match starts with, folded, as far as the names are plain and stand at a fixed depth. */
export const fixedStems: (text: string) => readonly string[] = memoize((text) => {
  const names = (globsOf(text)[0] ?? '').toLowerCase().split('/');
  const end = names.findIndex((name) => name.includes('**') || !/^[\w.*?-]+$/.test(name));
  return (end === -1 ? names : names.slice(0, end)).map((name) => name.replace(/[*?].*/, ''));
});

const matcherOf = memoize((text) => picomatch([...globsOf(text)], { dot: true, nocase: true, nonegate: true }));

/** Whether a path of a scope covers this file, whatever the case of either. */
export function covers(text: string, path: string): boolean {
  const file = foldPath(normalizePath(path) ?? '');
  const start = fixedStart(text);
  // Most pairs differ in their first folders, and compiling a glob costs far more than that look.
  if (file === '' || (start !== '' && !`${file}/`.startsWith(`${start}/`)) || globsOf(text).length === 0) return false;
  return matcherOf(text)(file);
}
