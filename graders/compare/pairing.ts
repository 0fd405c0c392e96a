/** The first expected item that has no partner, and the first actual item that is left over. */
export interface Unpaired<T> {
  readonly missing?: T;
  readonly extra?: T;
}

/**
 * Pairs items off in any order. Undefined when all pair off. Under a tolerance an item may suit several partners,
 * so an earlier pair is re-seated where that makes room.
 */
export function unpaired<T>(
  expected: readonly T[],
  actual: readonly T[],
  agree: (expected: T, actual: T) => boolean,
): Unpaired<T> | undefined {
  const partnerOf = new Map<number, T>();
  const twins = new Map<string, number[]>();
  for (const [index, item] of actual.entries()) {
    const key = JSON.stringify(item);
    (twins.get(key) ?? twins.set(key, []).get(key))?.push(index);
  }
  const rest = expected.filter((item) => {
    const twin = twins.get(JSON.stringify(item))?.pop();
    if (twin !== undefined) partnerOf.set(twin, item);
    return twin === undefined;
  });
  const seat = (item: T, tried: Set<number>): boolean => {
    const suits = (index: number): boolean => !tried.has(index) && agree(item, actual[index] as T);
    let place = actual.findIndex((_, index) => !partnerOf.has(index) && suits(index));
    if (place < 0)
      place = actual.findIndex((_, index) => suits(index) && seat(partnerOf.get(index) as T, tried.add(index)));
    if (place >= 0) partnerOf.set(place, item);
    return place >= 0;
  };
  const missing = rest.findIndex((item) => !seat(item, new Set()));
  if (missing < 0 && partnerOf.size === actual.length) return undefined;
  const later = missing < 0 ? [] : rest.slice(missing + 1, missing + 20);
  return {
    missing: rest[missing],
    extra: actual.find((item, index) => !partnerOf.has(index) && !later.some((other) => agree(other, item))),
  };
}
