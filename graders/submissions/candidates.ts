import type { Listed, Listing } from "./listing.ts";
import { LIKENESSES, type Likeness, likenessOf, stemIn } from "./names.ts";
import { extensionOf, folderOf, groupBy, nameOf, stemOf } from "./paths.ts";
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

/** What a browser adds to the name of a file of a kind that it does not know. */
const BROWSER_ENDING = /\.(?:json|txt)$/;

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
  const likely = found.filter((each) => each.likeness === "exact" || !isRightlyNamed(each, wanted));
  return [...likely, ...renamed(files, wanted, likely)];
}

/**
 * For a name that nothing is like, where such files are named freely: those whose names hold it, as `Copy of lab1`
 * does, or else any, if the spec asks for no other of the kind. `lab2` is not `lab1` renamed, but other work.
 */
function renamed(files: Listing, wanted: Wanted, found: readonly Candidate[]): Candidate[] {
  const absent = wanted.required.filter((name) => !found.some((each) => each.name === name));
  const claims = absent.flatMap((name) => {
    const extension = extensionOf(name);
    if (!wanted.rules.some(({ namedFreely }) => namedFreely?.includes(extension))) return [];
    const spare = files.filter(({ path }) => {
      const isTaken = wanted.reserved.has(nameOf(path)) || found.some(({ file }) => file.path === path);
      return !isTaken && path.toLowerCase().replace(BROWSER_ENDING, "").endsWith(extension);
    });
    const like = (file: Listed): ReturnType<typeof stemIn> => stemIn(nameOf(file.path), stemOf(name));
    const named = spare.filter((file) => like(file) === "held");
    const isOnly =
      [...wanted.required, ...wanted.optional].filter((one) => extensionOf(one) === extension).length === 1;
    const chosen = named.length > 0 || !isOnly ? named : spare.filter((file) => like(file) === "absent");
    return chosen.map((file) => candidate(name, file, "typo"));
  });
  return [...groupBy(claims, ({ file }) => file.path).values()].flatMap(clearest);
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
