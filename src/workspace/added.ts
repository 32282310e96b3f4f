/** The items that `later` has more of than `earlier`, by their identity. */
export function added<Item, Later extends Item>(
  earlier: readonly Item[],
  later: readonly Later[],
  identify: (item: Item) => string,
): Later[] {
  const known = new Map<string, number>();
  for (const item of earlier) known.set(identify(item), (known.get(identify(item)) ?? 0) + 1);
  return later.filter((item) => {
    const count = known.get(identify(item)) ?? 0;
    known.set(identify(item), count - 1);
    return count <= 0;
  });
}
