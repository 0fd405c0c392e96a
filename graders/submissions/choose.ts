import { type Candidate, rankOf } from "./candidates.ts";
import { LIMITS } from "./limits.ts";
import { Held } from "./listing.ts";
import { commonFolder, folderOf, groupBy, segmentsOf } from "./paths.ts";
import { contentOf } from "./repair.ts";

export interface Choice {
  /** One for each name that was found. */
  readonly chosen: readonly Candidate[];
  /** Folders that hold another copy of the work. Nothing is taken from them. */
  readonly rivals: readonly string[];
  /** Copies with other contents that lost to the chosen ones. */
  readonly passedOver: readonly Candidate[];
}

const SPARE =
  /(?:^|[^a-z])(?:old|backups?|bak|copy|starter|skeleton|templates?|examples?|build|out|dist|bin)(?![a-z])/i;

export function isSpare(folder: string): boolean {
  return SPARE.test(folder);
}

/**
 * Settles each name among its candidates. Two copies are compared by the folders where their paths part, and the
 * folder that loses is dropped whole, so that two versions of the work are never mixed.
 */
export function choose(candidates: readonly Candidate[], names: readonly string[]): Choice {
  let left = bestInEachFolder(candidates);
  const rivals: string[] = [];
  const passedOver: Candidate[] = [];
  for (const name of names) {
    const copies = left.filter((each) => each.name === name).length;
    if (copies > LIMITS.copies) throw new Held(`There are ${copies} files that could be ${name}. Hand in only one.`);
    /** Each copy that has tied, with the one that it tied with. */
    const ties = new Map<Candidate, Candidate>();
    for (;;) {
      const waiting = left.filter((each) => each.name === name && !ties.has(each));
      const [a, b] = waiting;
      if (a === undefined || b === undefined) break;
      const [winner, loser] = contest(a, b, left);
      if (winner === undefined || loser === undefined) {
        // A third copy may yet beat both.
        ties.set(b, a);
        continue;
      }
      const branch = branchOf(loser, winner);
      const whole = !winner.file.path.startsWith(branch) && loser.placed;
      if (whole) rivals.push(branch);
      if (!same(winner, loser)) passedOver.push(loser);
      left = left.filter((each) => each !== loser && !(whole && each.file.path.startsWith(branch)));
      ties.clear();
    }
    const [tie] = [...ties].map(([tied, first]) => [first, tied] as const);
    if (tie !== undefined) {
      const [a, b] = difference(sideOf(tie[0], tie[1], left), sideOf(tie[1], tie[0], left)) ?? tie;
      throw ambiguity(a.name, a.file.path, b.file.path);
    }
  }
  return { chosen: left, rivals, passedOver };
}

export function ambiguity(what: string, one: string, other: string): Held {
  return new Held(
    `Both ${one} and ${other} could be ${what}, and they differ. Keep only the one to be graded.`,
    one === other ? undefined : [one, other],
  );
}

function bestInEachFolder(candidates: readonly Candidate[]): Candidate[] {
  return [...groupBy(candidates, ({ name, file }) => `${name}\0${folderOf(file.path)}`).values()].flatMap((group) => {
    const best = Math.min(...group.map(rankOf));
    return group.filter((each) => rankOf(each) === best);
  });
}

/** The winner, then the loser; nothing where it takes a person to say. */
function contest(a: Candidate, b: Candidate, all: readonly Candidate[]): Candidate[] {
  const [sideA, sideB] = [sideOf(a, b, all), sideOf(b, a, all)];
  const count = (side: readonly Candidate[]): number => new Set(side.map(({ name }) => name)).size;
  const fuller = count(sideA) - count(sideB);
  const current = Number(isSpare(ownPart(b, a))) - Number(isSpare(ownPart(a, b)));
  const higher = Number(b.home.startsWith(a.home)) - Number(a.home.startsWith(b.home));
  // A full backup beside an unfinished newer copy is for a person to settle.
  const merit = fuller * current < 0 ? 0 : current || fuller || rankOf(b) - rankOf(a) || higher;
  const lead = Number(a.placed) - Number(b.placed) || merit || (difference(sideA, sideB) ? 0 : fuller || 1);
  return lead > 0 ? [a, b] : lead < 0 ? [b, a] : [];
}

/** The first file that the two sides both have, with different contents. */
function difference(one: readonly Candidate[], other: readonly Candidate[]): [Candidate, Candidate] | undefined {
  for (const a of one) {
    const b = other.find((each) => each.name === a.name && !same(a, each));
    if (b !== undefined) return [a, b];
  }
  return undefined;
}

function sideOf(own: Candidate, other: Candidate, all: readonly Candidate[]): Candidate[] {
  const [mine, theirs] = [branchOf(own, other), branchOf(other, own)];
  if (mine === theirs) return [own];
  const within = (folder: string, { file }: Candidate): boolean => file.path.startsWith(folder);
  if (!theirs.startsWith(mine)) return all.filter((each) => within(mine, each));
  // The upper copy counts what lies beside it, and what other subfolders add that the lower one also has.
  const lower = new Set(all.filter((each) => within(theirs, each)).map(({ name }) => name));
  return all.filter(
    (each) => within(mine, each) && !within(theirs, each) && (each.home === own.home || lower.has(each.name)),
  );
}

/** The folder in which this copy's path leaves the other's, or their common folder if it lies right there. */
function branchOf(own: Candidate, other: Candidate): string {
  const [first] = segmentsOf(ownPart(own, other));
  return commonFolder([own.home, other.home]) + (first === undefined ? "" : `${first}/`);
}

function ownPart(own: Candidate, other: Candidate): string {
  return own.home.slice(commonFolder([own.home, other.home]).length);
}

function same(a: Candidate, b: Candidate): boolean {
  return contentOf(a.file.read()) === contentOf(b.file.read());
}
