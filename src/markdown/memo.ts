/** A longer key is unlikely to come again, and would crowd out those that do. */
const LONGEST_KEY = 4096;

/** Remembers the results of a pure function, for at most `limit` keys. Callers share a result and must not change it. */
export function memoize<T>(compute: (key: string) => T, limit = 2048): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    if (key.length > LONGEST_KEY) return compute(key);
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as T;
    // The result may hold slices of its key, so it is computed from the copy too.
    const ownKey = detach(key);
    const result = compute(ownKey);
    // Starting over costs a hit nothing, whereas tracking recent use would cost every hit a write.
    if (results.size >= limit) results.clear();
    results.set(ownKey, result);
    return result;
  };
}

/** A slice keeps its whole parent alive. Joining and slicing again makes the engine copy the characters. */
export function detach(text: string): string {
  return ` ${text}`.slice(1);
}
