import { matchesPattern } from "../compare/pattern.ts";
import { hashBytes } from "../files/hash.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Tree } from "../model/data.ts";
import { inEachLanguage } from "../model/in-language.ts";
import type { Work } from "../model/work.ts";
import { Held, type Listing } from "./listing.ts";
import { mainFilesAmong } from "./main-file.ts";
import { extensionOf, listOf, nameOf } from "./paths.ts";
import { contentOf } from "./repair.ts";
import { type Wanted, wantedBy } from "./wanted.ts";
import { workIn } from "./work.ts";

interface Reading {
  readonly assignment: Assignment;
  readonly work: Work;
  /** The files that this language requires, as far as they were found. */
  readonly sources: Tree;
}

/** By which a starter file is known again, however it was saved. */
export function starterHash(bytes: Uint8Array): string {
  return hashBytes(contentOf(bytes));
}

/** Finds the work, in whichever of the assignment's languages it is. Work in two of them is held, never guessed at. */
export function workInAnyLanguage(listing: Listing, assignment: Assignment, numberedByLms: boolean): Work {
  const { otherLanguages, starterHashes = [] } = assignment;
  if (otherLanguages === undefined) return workIn(listing, wantedBy(assignment), numberedByLms);
  const all = inEachLanguage(assignment);
  const firstLineOf = ({ assignment: { toolchain } }: Reading): string | undefined =>
    otherLanguages.find((other) => other.toolchain === toolchain)?.firstLine;
  const fitsFirstLine = (reading: Reading): boolean => {
    const pattern = firstLineOf(reading);
    const lines = [...reading.sources.values()].map((bytes) => contentOf(bytes).split("\n", 1)[0] ?? "");
    return pattern === undefined || lines.some((line) => matchesPattern(line, pattern, false));
  };
  const possible = all
    .filter((one) => mayHold(listing, wantedBy(one)))
    .map((one) => readingOf(one, workIn(listing, wantedBy(one), numberedByLms)))
    .filter((reading) => reading.sources.size > 0 && fitsFirstLine(reading));
  const isOutbid = (reading: Reading): boolean =>
    firstLineOf(reading) === undefined &&
    possible.some((other) => firstLineOf(other) && originsOf(other).join() === originsOf(reading).join());
  const isStarter = ({ sources }: Reading): boolean =>
    [...sources.values()].every((bytes) => starterHashes.includes(starterHash(bytes)));
  const begun = preferring(possible, (reading) => !isOutbid(reading) && !isStarter(reading));
  const [chosen, rival] = preferring(begun, ({ work }) => work.missing.length === 0);
  if (chosen === undefined) return withNoLanguage(listing, all, numberedByLms);
  if (rival !== undefined && !isStarter(rival)) {
    const both = [chosen, rival].map((one) => `${one.assignment.toolchain.language} (${listOf(originsOf(one))})`);
    throw new Held(`There is work in both ${both.join(" and ")}. Keep only the one to be graded.`);
  }
  return {
    ...chosen.work,
    program: { language: chosen.assignment.toolchain.language, main: mainOf(chosen, starterHashes) },
  };
}

/** Looking for the work takes long, and most languages are ruled out by the endings of the files. */
function mayHold(listing: Listing, { required, globs }: Wanted): boolean {
  return listing.some(
    ({ path }) =>
      required.some((name) => `${nameOf(path)}.`.toLowerCase().includes(`${extensionOf(name)}.`)) ||
      globs.some((glob) => glob.required && (glob.glob.includes("/") || glob.matches(nameOf(path)))),
  );
}

function readingOf(assignment: Assignment, work: Work): Reading {
  const { required, globs } = wantedBy(assignment);
  const isRequired = (path: string): boolean =>
    required.includes(path) ||
    globs.some((glob) => glob.required && [path, nameOf(path)].some((name) => glob.matches(name)));
  return { assignment, work, sources: new Map([...work.files].filter(([path]) => isRequired(path))) };
}

function originsOf({ work, sources }: Reading): string[] {
  return [...sources.keys()].map((path) => work.origins[path] ?? path);
}

function preferring<T>(items: readonly T[], isBetter: (item: T) => boolean): readonly T[] {
  return items.some(isBetter) ? items.filter(isBetter) : items;
}

/** Undefined where the spec names it. */
function mainOf({ assignment, sources }: Reading, starterHashes: readonly string[]): string | undefined {
  if (checksOf(assignment).every(({ scene }) => scene.main !== undefined)) return undefined;
  const [main, ...others] = mainFilesAmong(
    new Map(preferring([...sources], ([, bytes]) => !starterHashes.includes(starterHash(bytes)))),
  );
  if (others.length === 0) return main;
  const name = `main${extensionOf(main ?? "")}`;
  throw new Held(`Any of ${listOf([main ?? "", ...others])} could start the program. Call the one that does ${name}.`);
}

function withNoLanguage(listing: Listing, all: readonly Assignment[], numberedByLms: boolean): Work {
  const [first] = all as [Assignment];
  const work = workIn(listing, wantedBy(first), numberedByLms);
  const names = [...new Set(all.map(({ handIn }) => handIn.files.join(" and ")))].join(", or ");
  return {
    ...work,
    program: { language: first.toolchain.language, main: first.handIn.files[0] },
    notes: [...work.notes, `No program was found. Hand in ${names}.`],
  };
}
