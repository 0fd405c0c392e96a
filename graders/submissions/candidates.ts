import type { Listed, Listing } from "./listing.ts";
import { LIKENESSES, type Likeness, likenessOf } from "./names.ts";
import { folderOf, groupBy, nameOf, stemOf } from "./paths.ts";
import { contentOf } from "./repair.ts";
import type { Wanted } from "./wanted.ts";

/** A file that could be one that the spec names. */
export interface Candidate {
  /** The spec's path. */
  readonly name: string;
  readonly file: Listed;
  readonly likeness: Likeness;
  /** Where the spec's paths begin, if this is the file. */
  readonly home: string;
  /** It lies under the folders that the spec's path has, if that has any. */
  readonly placed: boolean;
}

export function candidatesIn(files: Listing, wanted: Wanted): Candidate[] {
  const byName = groupBy(files, ({ path }) => nameOf(path));
  const names = [...wanted.required, ...wanted.optional];
  const found = [...byName].flatMap(([actual, namesakes]) => {
    const likely = names.flatMap((name) => {
      if (actual !== nameOf(name) && wanted.reserved.has(actual)) return [];
      const likeness = likenessOf(actual, nameOf(name));
      if (likeness === undefined) return [];
      // An optional file may really be absent, so a name that is only like it is more likely another file.
      if (likeness === "typo" && !wanted.required.includes(name)) return [];
      return namesakes.map((file) => candidate(name, file, likeness));
    });
    return [...groupBy(likely, ({ file }) => file.path).values()].flatMap(clearest);
  });
  return found.filter((each) => each.likeness === "exact" || !isRightlyNamed(each, wanted));
}

export function rankOf({ likeness }: Candidate): number {
  return LIKENESSES.indexOf(likeness);
}

function candidate(name: string, file: Listed, likeness: Likeness): Candidate {
  const folder = folderOf(file.path);
  const placed = `/${folder}`.endsWith(`/${folderOf(name)}`);
  return { name, file, likeness, placed, home: folder.slice(0, folder.length - (placed ? folderOf(name).length : 0)) };
}

/** One file stands for one name. If it is as like two of them, it stands for neither. */
function clearest(claims: readonly Candidate[]): Candidate[] {
  const cost = (claim: Candidate): number => rankOf(claim) * 10_000 - (claim.placed ? folderOf(claim.name).length : -1);
  const least = Math.min(...claims.map(cost));
  const best = claims.filter((claim) => cost(claim) === least);
  return new Set(best.map(({ name }) => name)).size === 1 ? best : [];
}

/** A file that declares what it is named after, and not what the wanted one is, is another file. */
function isRightlyNamed({ name, file }: Candidate, wanted: Wanted): boolean {
  const declared = wanted.rulesFor(name)?.declaredNames?.(contentOf(file.read())) ?? [];
  return declared.includes(stemOf(file.path)) && !declared.includes(stemOf(name));
}
