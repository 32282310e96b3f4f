// A glob as sequences that can be compared. What they cannot express exactly, they express too widely.
import picomatch from 'picomatch/posix.js';
import { memoize } from '../../markdown/memo.ts';
import { globsOf } from './pattern.ts';

/** Any run of characters in a name, or of names in a path. */
export const ANY = Symbol('any');

export interface Character {
  /** `?`, a class in brackets, or the character itself. */
  readonly source: string;
  readonly isLiteral: boolean;
}

export type Sequence<Unit> = readonly (Unit | typeof ANY)[];
export type Name = Sequence<Character>;
export type Shape = Sequence<Name>;

interface Shapes {
  readonly shapes: readonly Shape[];
  /** False if they match more than the glob does. */
  readonly isExact: boolean;
}

const MOST_SHAPES = 64;
const CHOICE = /\{([^{}]*,[^{}]*)\}/;
const CLASS = /(?<!\\)\[[^[\]/\\]+\]/g;
const TOKEN = /\\.|\*+|\[[^[\]/\\]+\]|./gsu;
/** Ranges, extglobs, POSIX classes, and brackets that do not pair up. */
const UNSUPPORTED = /[{}()|[\]"]/;

function expandBraces(glob: string): string[] | null {
  const [done, pending] = [[] as string[], [glob]];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const choice = CHOICE.exec(next);
    if (choice === null) done.push(next);
    else
      for (const option of (choice[1] as string).split(',').reverse()) pending.push(next.replace(CHOICE, () => option));
    if (done.length + pending.length > MOST_SHAPES) return null;
  }
  return done;
}

/** `[id]` is one of two letters, or a folder of that very name. */
function expandClasses(glob: string): string[] {
  let globs = [''];
  let done = 0;
  for (const { 0: own, index } of glob.matchAll(CLASS)) {
    const spellings = [own, `\\${own.slice(0, -1)}\\]`];
    globs = globs.flatMap((start) => spellings.map((spelling) => start + glob.slice(done, index) + spelling));
    done = index + own.length;
    if (globs.length > MOST_SHAPES) return [`${glob.slice(0, glob.search(CLASS))}(`];
  }
  return globs.map((start) => start + glob.slice(done));
}

function nameOf(text: string): Name {
  return (text.match(TOKEN) ?? []).map((token) => {
    if (token.startsWith('*')) return ANY;
    if (token.startsWith('\\')) return { source: token.slice(1), isLiteral: true };
    return { source: token, isLiteral: token !== '?' && !token.startsWith('[') };
  });
}

export const shapesOf: (text: string) => Shapes = memoize((text) => {
  let isExact = true;
  const globs = globsOf(text).flatMap((glob) => (expandBraces(glob) ?? [glob]).flatMap(expandClasses));
  const shapes = globs.map((glob): Shape => {
    const names = glob.split('/');
    const end = names.findIndex((name) => UNSUPPORTED.test(name.replace(CLASS, '').replace(/\\./g, '')));
    const known = (end === -1 ? names : names.slice(0, end)).map((name) => (name === '**' ? ANY : nameOf(name)));
    isExact &&= end === -1;
    return end === -1 ? known : [...known, ANY, [ANY]];
  });
  return { shapes, isExact };
});

const classMatcher = memoize((source) => picomatch(`x${source}`, { nocase: true }));

export function admits({ source, isLiteral }: Character, character: string): boolean {
  if (isLiteral) return source.toLowerCase() === character.toLowerCase();
  return source === '?' || classMatcher(source)(`x${character}`);
}
