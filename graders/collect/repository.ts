import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isFolder, writeTree } from "../files/disk.ts";
import { hashBytes, hashData } from "../files/hash.ts";
import type { Tree } from "../model/data.ts";
import { type CollectedStudent, type Finding, REPOSITORIES_FOLDER } from "../submissions/collection.ts";
import { type Address, identityOf } from "./address.ts";
import { boundsOf, refIn } from "./evidence.ts";
import { type Course, type Examined, examine, type Question } from "./examine.ts";
import { GitError } from "./git.ts";
import { type Histories, refsOf } from "./history.ts";
import type { Member } from "./members.ts";
import { type Fetching, fetchCommit, updateMirror } from "./mirror.ts";
import { Objects } from "./objects.ts";
import { HostError, type PushRecords } from "./push-records.ts";

/** What all the repositories of one run of `collect` share. */
export interface Collecting extends Pick<Question, "named" | "late" | "commitDates">, Pick<Fetching, "largest"> {
  readonly out: string;
  readonly course: Course;
  /** A hash of what the course decides in a finding. */
  readonly courseHash: string;
  readonly histories: Histories;
  readonly records: PushRecords;
  /** By student id. */
  readonly earlier: ReadonlyMap<string, CollectedStudent>;
  /** Called before a student's folder is changed, since the collection's file is then out of date. */
  beforeChange(): void;
}

export interface Collected extends CollectedStudent {
  /** For this run only: what could not be reached, though an earlier collection stands in for it. */
  readonly warnings: readonly string[];
  readonly wasReached: boolean;
}

/** Fetches one repository, and writes the work of each student who has it. */
export async function collectRepository(
  run: Collecting,
  remote: Address,
  members: readonly Member[],
): Promise<Collected[]> {
  const { histories, named, late, commitDates } = run;
  const key = identityOf(remote);
  const mirror = join(run.out, REPOSITORIES_FOLDER, `${hashBytes(key).slice(0, 16)}.git`);
  const fetching = { mirror, remote, largest: run.largest };
  const { failure, warnings } = await update(run, fetching, key);
  const history = histories.of(key);
  const seen = history.sightings.at(-1);
  const objects = new Objects(mirror);

  const collectedFor = async (member: Member): Promise<Pick<Collected, "finding" | "basis">> => {
    // What was seen after the deadline settles what was on time, whatever has become of the repository since.
    if (seen === undefined || (failure !== undefined && (seen.last <= member.until || !isFolder(mirror))))
      return { finding: unreachable(remote, failure) };
    const question: Question = {
      ...{ repository: remote.url, refs: refsOf(seen), named, late, commitDates, deadline: member.until },
      isTag: named?.startsWith("refs/tags/") === true,
      bounds: boundsOf(history, named, member.until),
    };
    const basis = hashData([question, run.courseHash]);
    const last = run.earlier.get(member.student.id);
    if (last?.basis === basis && (last.finding.kind !== "work" || isFolder(join(run.out, member.folder)))) return last;
    const { finding, files } = await answer(objects, fetching, question, run.course);
    run.beforeChange();
    replaceFolder(run.out, member.folder, files);
    return { finding, basis: finding.kind === "work" || finding.kind === "absent" ? basis : undefined };
  };

  try {
    const collected: Collected[] = [];
    for (const member of members) {
      const { student, deadline, folder } = member;
      const { finding, basis } = await collectedFor(member);
      const stands = failure !== undefined && finding.kind !== "unreachable";
      const all = stands ? [`${unreachable(remote, failure).reason} What was collected before is used.`] : warnings;
      collected.push({ student, deadline, folder, finding, basis, warnings: all, wasReached: failure === undefined });
    }
    return collected;
  } finally {
    await objects.close();
  }
}

async function update({ histories, records, named }: Collecting, fetching: Fetching, key: string) {
  const { sightings, pushes } = histories.of(key);
  const last = sightings.at(-1);
  try {
    const refs = await updateMirror(fetching, last && refsOf(last));
    histories.addSighting(key, refs, Date.now());
    const ref = refIn(refs, named);
    const isExplained = pushes.findLast((push) => push.ref === ref)?.after === refs.tips[ref ?? ""];
    if (ref !== undefined && !isExplained) histories.addPushes(key, await records.read(fetching.remote, ref));
    return { warnings: [] };
  } catch (error) {
    if (error instanceof GitError) return { failure: error.message, warnings: [] };
    if (error instanceof HostError)
      return { warnings: [`The host's record of pushes could not be read: ${error.message}.`] };
    throw error;
  }
}

async function answer(objects: Objects, fetching: Fetching, question: Question, course: Course): Promise<Examined> {
  const { onTime, after } = question.bounds;
  try {
    for (const commit of new Set([onTime?.commit, after?.commit])) {
      if (commit === undefined || (await objects.read(commit, Number.POSITIVE_INFINITY)) !== undefined) continue;
      const isGone = await fetchCommit(fetching, commit).then(
        () => false,
        (error: unknown) => error instanceof GitError || Promise.reject(error),
      );
      const reason = `The repository was at commit ${commit.slice(0, 8)} around the deadline, but a force-push has removed that.`;
      if (isGone) return { finding: { kind: "held", reason, notes: [] } };
    }
    return await examine(objects, question, course);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return { finding: { kind: "held", reason: `The repository cannot be read. ${error.message}`, notes: [] } };
  }
}

function unreachable({ url }: Address, failure: string | undefined): Finding & { readonly reason: string } {
  return { kind: "unreachable", reason: `The repository ${url} could not be fetched: ${failure}`, notes: [] };
}

/** With no files, the student has no folder. Every version that it held is still in the repository's copy. */
function replaceFolder(out: string, name: string, files: Tree | undefined): void {
  const partial = join(out, REPOSITORIES_FOLDER, `.partial-${hashBytes(name)}`);
  if (files !== undefined) writeTree(partial, files);
  rmSync(join(out, name), { recursive: true, force: true });
  if (files !== undefined) renameSync(partial, join(out, name));
}
