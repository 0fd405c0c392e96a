import { hashData } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Tree } from "../model/data.ts";
import type { Finding } from "../submissions/collection.ts";
import { Held } from "../submissions/listing.ts";
import { listOf, nameOf } from "../submissions/paths.ts";
import { contentOf } from "../submissions/repair.ts";
import { wantedBy } from "../submissions/wanted.ts";
import { lastDatedBy, lastOnTime, latestWithTime, type Rules, type Timed } from "./choose-commit.ts";
import { type CommitFiles, filesOf } from "./commit-files.ts";
import { type Bounds, refIn } from "./evidence.ts";
import { type Objects, TooLarge } from "./objects.ts";
import type { Refs } from "./refs.ts";

/** All that a finding rests on, but for the assignment. It is plain data, so that its hash can stand for it. */
export interface Question extends Rules {
  readonly repository: string;
  readonly refs: Refs;
  /** The full name of the branch or tag that staff asked for. */
  readonly named?: string;
  readonly bounds: Bounds;
  /** Work that came after the deadline is taken too. */
  readonly late: boolean;
}

export interface Course {
  readonly assignment: Assignment;
  /** `workKeyOf` the starter. */
  readonly starter: string;
}

export interface Examined {
  readonly finding: Finding;
  readonly files?: Tree;
}

const MOST_BRANCHES = 20;
const NO_WORK = "";
/** What a new repository may hold before its student has touched it. */
const SCAFFOLDING = /(?:^|\/)\.|\.md$|^licen[sc]e/i;

/** Decides what one repository holds for one deadline. */
export async function examine(objects: Objects, question: Question, course: Course): Promise<Examined> {
  try {
    return await examined(objects, question, course);
  } catch (error) {
    if (error instanceof TooLarge)
      return without("held", "A commit or a folder in the repository is too large to read.");
    if (error instanceof Held) return without("held", error.message);
    throw error;
  }
}

async function examined(objects: Objects, question: Question, course: Course): Promise<Examined> {
  const { repository, refs, named, bounds, late } = question;
  const ref = refIn(refs, named);
  const { taken: onTime, backdated, unproven } = await lastOnTime(objects, bounds, question);
  const read = async (timed: Timed | undefined): Promise<(Timed & CommitFiles & { key: string }) | undefined> => {
    const commit = timed && (await objects.commit(timed.commit));
    if (timed === undefined || commit === undefined) return undefined;
    const found = await filesOf(objects, commit);
    return { ...timed, ...found, key: workKeyOf(found.files, course.assignment) };
  };
  let taken = await read(onTime);
  const newer = bounds.latest.commit !== onTime?.commit ? bounds.latest.commit : undefined;
  if (late && newer !== undefined) {
    const latest = await read(await latestWithTime(objects, bounds, question));
    if (latest === undefined) return without("held", NOTHING_PROVEN);
    // A late change that touches no graded file is no reason for a penalty.
    if (latest.key !== taken?.key) taken = latest;
  }
  const isLate = taken !== undefined && taken.commit !== onTime?.commit;
  const notes = [
    ...(backdated === undefined ? [] : [backdatedNote(backdated, isLate)]),
    ...(unproven && taken && !isLate ? ["A newer commit may have been on time, but only its own date says so."] : []),
  ];
  const isWork = (key: string | undefined): boolean => key !== undefined && key !== NO_WORK && key !== course.starter;
  const others =
    named === undefined || !isWork(taken?.key) ? await otherBranches(objects, question, course, taken) : [];
  const elsewhere = others.filter(({ key }) => isWork(key) && key !== taken?.key).map(({ name }) => shortName(name));
  const otherBranch = `There is work on another branch, which was not taken: ${listOf(elsewhere, 5)}.`;

  if (taken !== undefined && isWork(taken.key)) {
    const { commit: id, evidence, files } = taken;
    const time = new Date(taken.time).toISOString().replace(/\.\d+Z$/, "Z");
    const all = [
      ...notes,
      ...(evidence === "commit-date" && question.deadline !== Number.POSITIVE_INFINITY ? [UNVERIFIED] : []),
      ...(newer !== undefined && !late && backdated !== newer && !unproven
        ? ["Commits after the deadline were not taken."]
        : []),
      ...(elsewhere.length > 0 ? [otherBranch] : []),
      ...taken.notes,
    ];
    return { files, finding: { kind: "work", commit: { repository, ref: ref ?? "", id, time, evidence }, notes: all } };
  }
  if (Object.keys(refs.tips).length === 0) return without("absent", "The repository is empty.");
  if (unproven) return without("held", NOTHING_PROVEN, notes);
  if (named !== undefined && !(named in refs.tips)) {
    const reason = `The repository has no ${question.isTag ? "tag" : "branch"} ${shortName(named)}.`;
    return without(elsewhere.length > 0 ? "held" : "absent", reason, elsewhere.length > 0 ? [otherBranch] : []);
  }
  if (elsewhere.length > 0) return without("held", otherBranch, notes);
  // The work may be in what could not be taken.
  if (taken?.notes.length) return without("held", `No work was found. ${taken.notes.join(" ")}`, notes);
  const lateOnes =
    newer !== undefined && !late ? ["There are commits after the deadline, which --late would take."] : [];
  const byThen = lateOnes.length > 0 ? " by the deadline" : "";
  const reason =
    taken === undefined ? `Nothing had been pushed${byThen}.` : `The repository held only the starter${byThen}.`;
  return without("absent", reason, [...notes, ...lateOnes]);
}

const UNVERIFIED = "The time of the work is unverified: it is the commit's own date, which the student's computer set.";
const NOTHING_PROVEN = "Only the commit's own date says when this work came, and --no-commit-dates was given.";

function backdatedNote(commit: string, isTaken: boolean): string {
  const outcome = isTaken ? "It counts as late" : "It was not taken";
  return `Commit ${commit.slice(0, 8)} claims to be on time, but was absent from the repository after the deadline. ${outcome}.`;
}

function without(kind: "held" | "absent", reason: string, notes: readonly string[] = []): Examined {
  return { finding: { kind, reason, notes } };
}

/** Each other branch as it claims to have been at the deadline, if it then had commits that were not taken. */
async function otherBranches(objects: Objects, question: Question, { assignment }: Course, taken: Timed | undefined) {
  const { refs, named, late, deadline } = question;
  const names = Object.keys(refs.tips).filter((name) => name.startsWith("refs/heads/") && name !== refIn(refs, named));
  const found: { name: string; key: string }[] = [];
  for (const name of names.slice(0, MOST_BRANCHES)) {
    const until = late ? Number.POSITIVE_INFINITY : deadline;
    const commit = await lastDatedBy(objects, refs.tips[name], { deadline: until, isTag: false });
    if (commit === undefined || (taken && (await objects.isIn(commit.id, taken.commit)))) continue;
    const key = await filesOf(objects, commit).then(
      ({ files }) => workKeyOf(files, assignment),
      (error: unknown) => (error instanceof Held ? commit.id : Promise.reject(error)),
    );
    found.push({ name, key });
  }
  return found;
}

/** The same for two sets of files that differ only in how they were saved, or in scaffolding that the spec does not ask for. */
export function workKeyOf(files: Tree, assignment: Assignment): string {
  const { reserved, globs } = wantedBy(assignment);
  const isAskedFor = (path: string): boolean =>
    reserved.has(nameOf(path)) || globs.some(({ matches }) => matches(path));
  const own = [...files].filter(([path]) => !SCAFFOLDING.test(path) || isAskedFor(path));
  return own.length === 0 ? NO_WORK : hashData(own.map(([, bytes]) => hashData(contentOf(bytes))).sort());
}

export function shortName(ref: string): string {
  return ref.replace(/^refs\/(?:heads|tags)\//, "");
}
