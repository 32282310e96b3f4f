// The three versions of anything that is merged.
import { addTo } from '../groups.ts';

export type Side = 'ours' | 'theirs';
export type Version = 'base' | Side;
export type Three<Value> = Record<Version, Value>;

export const SIDES = ['ours', 'theirs'] as const;
export const VERSIONS = ['base', 'ours', 'theirs'] as const;

export function otherSide(side: Side): Side {
  return side === 'ours' ? 'theirs' : 'ours';
}

export function mapThree<From, To>(three: Three<From>, map: (value: From, version: Version) => To): Three<To> {
  return { base: map(three.base, 'base'), ours: map(three.ours, 'ours'), theirs: map(three.theirs, 'theirs') };
}

/** The side whose value stands, or null if the two changed it in different ways. */
export function prevailing<Value>(
  { base, ours, theirs }: Three<Value>,
  same: (a: Value, b: Value) => boolean = Object.is,
): Side | null {
  if (same(theirs, base) || same(ours, theirs)) return 'ours';
  return same(ours, base) ? 'theirs' : null;
}

/** For matters of style, where ours may settle a disagreement. */
export function preferred<Value>(three: Three<Value>): Value {
  return three[prevailing(three) ?? 'ours'];
}

/** Ours without what theirs removed, and with what theirs added, each after the item that it follows there. */
export function mergeLists<Item>(lists: Three<readonly Item[]>): readonly Item[] {
  const side = prevailing(lists, sameList);
  if (side) return lists[side];
  const { base, ours, theirs } = mapThree(lists, (list) => new Set(list));
  const added = new Map<Item | undefined, Item[]>();
  let shared: Item | undefined;
  for (const item of theirs) {
    if (ours.has(item)) shared = item;
    else if (!base.has(item)) addTo(added, shared, item);
  }
  const kept = [...ours].filter((item) => theirs.has(item) || !base.has(item));
  return [...(added.get(undefined) ?? []), ...kept.flatMap((item) => [item, ...(added.get(item) ?? [])])];
}

export function sameList<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a === b || (a.length === b.length && a.every((item, index) => item === b[index]));
}
