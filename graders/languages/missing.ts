import { distance } from "fastest-levenshtein";
import type { Tree } from "../model/data.ts";
import type { Fault } from "../model/observation.ts";

export function missingFile(name: string, files: Tree): Fault {
  const advice = nearMissAdvice(name, [...files.keys()]);
  return { cause: "missing", reason: `${name} is missing.`, ...(advice && { advice }) };
}

/** Points at a name that differs only by a slip of the keyboard, by letter case or by underscores. */
export function nearMissAdvice(wanted: string, names: readonly string[]): string | undefined {
  const plain = (name: string): string => name.slice(0, 200).toLowerCase().replaceAll("_", "");
  const numbersIn = (name: string): string => (name.match(/\d+/g) ?? []).map(Number).join();
  const allowed = Math.min(2, Math.floor(wanted.replace(/\.\w+$/, "").length / 3));
  const [nearest] = names
    // A name with another number in it, such as `part2` for `part1`, is another name.
    .filter((name) => name !== wanted && numbersIn(name) === numbersIn(wanted))
    .map((name) => ({ name, apart: distance(plain(name), plain(wanted)) }))
    .filter(({ apart }) => apart <= allowed)
    .sort((a, b) => a.apart - b.apart || (a.name < b.name ? -1 : 1));
  return nearest && `Found ${nearest.name}, expected ${wanted}. The name must match exactly.`;
}
