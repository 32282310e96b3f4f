// Lines up two sequences in about linear time, however much they differ.
import { diffArrays } from 'diff';
import { type Matching, movedIn } from '../match.ts';

/** The search for the shortest edit is quadratic. A stretch that needs more edits than this counts as replaced. */
const LONGEST_SEARCH = 400;

/** For each later token, the index of the earlier one that it stays in line with, or -1. */
export function align<Token>(before: readonly Token[], after: readonly Token[]): Matching {
  // Tokens that stand once in each, as every record does, fix the frame. Only what repeats needs a search.
  const [earlier, later] = [soleIndexes(before), soleIndexes(after)];
  const matching = Int32Array.from(after, (token) => (later.get(token) === -1 ? -1 : (earlier.get(token) ?? -1)));
  for (const index of movedIn(matching)) matching[index] = -1;
  let [beforeStart, afterStart] = [0, 0];
  for (let index = 0; index <= after.length; index++) {
    const fixed = matching[index] ?? before.length;
    if (fixed === -1) continue;
    if (fixed > beforeStart && index > afterStart) {
      const stretch = [before.slice(beforeStart, fixed), after.slice(afterStart, index)] as const;
      for (const [from, to] of commonIndexes(...stretch)) matching[afterStart + to] = beforeStart + from;
    }
    [beforeStart, afterStart] = [fixed + 1, index + 1];
  }
  return matching;
}

/** The index of each token, or -1 if it repeats. */
function soleIndexes<Token>(tokens: readonly Token[]): Map<Token, number> {
  const indexes = new Map<Token, number>();
  for (const [index, token] of tokens.entries()) indexes.set(token, indexes.has(token) ? -1 : index);
  return indexes;
}

function* commonIndexes<Token>(before: Token[], after: Token[]): Generator<[number, number]> {
  const known = new Set(before);
  if (!after.some((token) => known.has(token))) return;
  let [from, to] = [0, 0];
  for (const { added, removed, count } of diffArrays(before, after, { maxEditLength: LONGEST_SEARCH }) ?? []) {
    for (let step = 0; step < count && !added && !removed; step++) yield [from + step, to + step];
    if (!added) from += count;
    if (!removed) to += count;
  }
}
