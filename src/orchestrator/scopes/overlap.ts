// Whether two globs can match one path, which need not exist, and whether one lies within others.
import { quote } from '../../records/diagnostic.ts';
import { addTo } from '../../records/groups.ts';
import { selfAndParents } from '../../workspace/paths.ts';
import { covers, fixedEnd, fixedStart, fixedStems } from './pattern.ts';
import { ANY, admits, type Character, type Name, type Sequence, type Shape, shapesOf } from './tokens.ts';

export interface Overlap {
  /** A path that both match. Null if none was found, but one cannot be ruled out. */
  path: string | null;
}

interface Algebra<Unit> {
  /** What one step of `ANY` stands for. */
  readonly anything: Unit;
  /** What is written where both sides take any run. */
  readonly filler: readonly string[];
  meet(a: Unit, b: Unit): string | null;
}

/** Walks both sequences at once. Each pair of places is tried once, so the time is the product of their lengths. */
function intersect<Unit>(
  a: Sequence<Unit>,
  b: Sequence<Unit>,
  { anything, filler, meet }: Algebra<Unit>,
): string[] | null {
  const tried = new Set<number>();
  const from = (i: number, j: number): string[] | null => {
    const [x, y] = [a[i], b[j]];
    if (x === undefined && y === undefined) return [];
    if (tried.has(i * (b.length + 1) + j)) return null;
    tried.add(i * (b.length + 1) + j);
    const skipped = (x === ANY ? from(i + 1, j) : null) ?? (y === ANY ? from(i, j + 1) : null);
    if (x === ANY && y === ANY) return skipped && [...filler, ...skipped];
    if (skipped || x === undefined || y === undefined) return skipped;
    const unit = meet(x === ANY ? anything : (x as Unit), y === ANY ? anything : (y as Unit));
    const rest = unit === null ? null : from(x === ANY ? i : i + 1, y === ANY ? j : j + 1);
    return rest && [unit as string, ...rest];
  };
  return from(0, 0);
}

const CHARACTERS: Algebra<Character> = {
  anything: { source: '?', isLiteral: false },
  filler: ['x'],
  meet(a, b) {
    // Two classes that share a character share one that either names, or else one outside both.
    const named = [a, b].flatMap(({ source }) => [...source]);
    const neighbours = named.flatMap((own) => [-1, 1].map((step) => String.fromCharCode(own.charCodeAt(0) + step)));
    const literal = [a, b].find(({ isLiteral }) => isLiteral);
    const candidates = literal ? [literal.source] : ['x', '0', '_', ...named, ...neighbours];
    return candidates.find((own) => own !== '/' && admits(a, own) && admits(b, own)) ?? null;
  },
};

const NAMES: Algebra<Name> = {
  anything: [ANY],
  filler: [],
  meet: (a, b) => intersect(a, b, CHARACTERS)?.join('') || null,
};

/** Most pairs differ in their fixed parts, which costs far less to see than a walk. */
function plainlyDiffer(a: string, b: string): boolean {
  const [endA, endB, stemsB] = [fixedEnd(a), fixedEnd(b), fixedStems(b)];
  if (!endA.endsWith(endB) && !endB.endsWith(endA)) return true;
  return fixedStems(a).some((stem, index) => {
    const other = stemsB[index] ?? '';
    return !stem.startsWith(other) && !other.startsWith(stem);
  });
}

/** A path that both can match, or null if there is none. */
export function overlap(a: string, b: string): Overlap | null {
  if (plainlyDiffer(a, b)) return null;
  let found: Overlap | null = null;
  for (const one of shapesOf(a).shapes) {
    for (const other of shapesOf(b).shapes) {
      const path = intersect(one, other, NAMES)?.join('/');
      if (path === undefined) continue;
      // The matcher has the last word on an example.
      if (covers(a, path) && covers(b, path)) return { path };
      found = { path: null };
    }
  }
  return found;
}

export function overlapInWords(a: string, b: string, { path }: Overlap): string {
  const both = a === b ? `${quote(a)} covers` : `${quote(a)} and ${quote(b)} both cover`;
  return path === null ? `${quote(a)} and ${quote(b)} may cover one path` : `${both} ${quote(path)}`;
}

/** The pairs that overlap, the earlier of each first. Only globs whose fixed starts lie on one path are compared. */
export function* overlappingPairs<Item extends { path: string }>(
  items: readonly Item[],
  mayClash: (a: Item, b: Item) => boolean,
): Generator<[earlier: Item, later: Item, found: Overlap]> {
  const byStart = new Map<string, number[]>();
  for (const [index, { path }] of items.entries()) addTo(byStart, fixedStart(path), index);
  for (const [index, item] of items.entries()) {
    const own = fixedStart(item.path);
    for (const start of [...selfAndParents(own), '']) {
      for (const otherIndex of byStart.get(start) ?? []) {
        if (start === own && otherIndex >= index) break;
        const other = items[otherIndex] as Item;
        const found =
          plainlyDiffer(item.path, other.path) || !mayClash(item, other) ? null : overlap(item.path, other.path);
        if (found) yield otherIndex < index ? [other, item, found] : [item, other, found];
      }
    }
  }
}

/** Whether `wide` matches `narrow` when the wildcards of `narrow` are taken as symbols. */
function subsumes<Unit>(wide: Sequence<Unit>, narrow: Sequence<Unit>, holds: (a: Unit, b: Unit) => boolean): boolean {
  let reached = narrow
    .map(() => false)
    .concat(false)
    .fill(true, 0, 1);
  for (const unit of wide) {
    const first = reached.indexOf(true);
    if (first === -1) return false;
    const before = reached;
    reached = before.map((_, index) => {
      if (unit === ANY) return index >= first;
      const own = narrow[index - 1];
      return own !== undefined && own !== ANY && before[index - 1] === true && holds(unit, own);
    });
  }
  return reached.at(-1) === true;
}

function holdsCharacter(wide: Character, narrow: Character): boolean {
  return narrow.isLiteral ? admits(wide, narrow.source) : !wide.isLiteral && ['?', narrow.source].includes(wide.source);
}

function holdsShape(wide: Shape, narrow: Shape): boolean {
  return subsumes(wide, narrow, (a, b) => subsumes(a, b, holdsCharacter));
}

/** Whether all that a glob matches provably lies in a scope. */
export function liesWithin(glob: string, scope: readonly string[]): boolean {
  if (scope.includes(glob)) return true;
  const wide = scope.map(shapesOf).flatMap(({ shapes, isExact }) => (isExact ? shapes : []));
  const { shapes } = shapesOf(glob);
  return shapes.length > 0 && shapes.every((narrow) => wide.some((shape) => holdsShape(shape, narrow)));
}
