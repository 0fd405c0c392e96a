import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { isFile, isFolder, namesIn, readStaffTree, writeAtomically } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { thisBuild } from "../files/installation.ts";
import { inPool } from "../grading/pool.ts";
import type { Progress } from "../grading/progress.ts";
import type { Assignment, LatePolicy } from "../model/assignment.ts";
import { GraderError, UsageError } from "../model/errors.ts";
import { loadSpec } from "../spec/load.ts";
import { claimantsIn, makeClaim } from "../store/claims.ts";
import { COLLECTION_FILE, type Collection, REPOSITORIES_FOLDER, readCollection } from "../submissions/collection.ts";
import { isClutter, isJunk } from "../submissions/junk.ts";
import { groupBy } from "../submissions/paths.ts";
import { type Address, identityOf } from "./address.ts";
import { workKeyOf } from "./examine.ts";
import { usersGit } from "./git.ts";
import { withGroups } from "./groups.ts";
import { Histories } from "./history.ts";
import { type Member, membersOf, type Sheets } from "./members.ts";
import { removeUnfinished } from "./mirror.ts";
import { type HostOptions, PushRecords } from "./push-records.ts";
import { type Collected, type Collecting, collectRepository } from "./repository.ts";

export interface CollectOptions extends Sheets, HostOptions {
  /** A spec's path, or an assignment's id. */
  readonly assignment: string;
  readonly out: string;
  readonly jobs: number;
  /** For a spec with no late policy: ISO 8601, in this machine's zone unless it has an offset. */
  readonly due?: string;
  readonly branch?: string;
  readonly tag?: string;
  readonly late?: boolean;
  readonly commitDates: boolean;
  /** Megabytes, for one repository's whole history. */
  readonly maxSize: number;
  readonly progress?: (repositories: number) => Progress;
}

export interface CollectOutcome {
  readonly assignment: string;
  /** In the roster's order. */
  readonly students: readonly Collected[];
  /** For staff, about the whole class. */
  readonly notes: readonly string[];
}

/** Collects a class's repositories into a folder that `grade` takes as its submissions. */
export async function collectClass(options: CollectOptions): Promise<CollectOutcome> {
  const { out, branch, tag } = options;
  const { assignment, paths } = await loadSpec(options.assignment);
  const policy = policyOf(assignment, options);
  const records = new PushRecords(options);
  usersGit();
  const before = earlierCollection(out, assignment);
  const earlier = new Map(before?.students.map((each) => [each.student.id, each]));
  const { members, notes } = await membersOf(options, policy, earlier);

  const own = join(out, REPOSITORIES_FOLDER);
  mkdirSync(own, { recursive: true });
  const claim = makeClaim(join(own, "locks"));
  try {
    if (claimantsIn(join(own, "locks"), claim).length > 0)
      throw new GraderError(`Another goldstar is collecting into ${out}. Wait for it to finish, or stop it.`);
    removeUnfinished(own);
    const save = (collection: Omit<Collection, "version" | "assignment" | "due">): void => {
      const whole: Collection = { version: 1, assignment: assignment.id, due: assignment.late?.due, ...collection };
      writeAtomically(join(out, COLLECTION_FILE), `${JSON.stringify(whole, null, 2)}\n`, { flush: true });
    };
    let isChanging = false;
    const starter = workKeyOf(new Map([...readStaffTree(paths.starter)].filter(([path]) => !isJunk(path))), assignment);
    const run: Collecting = {
      ...{ out, earlier, records, late: options.late === true, commitDates: options.commitDates },
      named: tag !== undefined ? `refs/tags/${tag}` : branch !== undefined ? `refs/heads/${branch}` : undefined,
      largest: options.maxSize * 2 ** 20,
      course: { assignment, starter },
      courseHash: hashData([
        thisBuild().hash,
        starter,
        assignment.handIn,
        assignment.toolchain,
        assignment.otherLanguages,
      ]),
      histories: new Histories(own),
      beforeChange() {
        const students = [...earlier.values()].map((each) => ({ ...each, basis: undefined }));
        if (!isChanging) save({ unfinished: true, students });
        isChanging = true;
      },
    };
    const students = withGroups(await collectAll(run, members, options), members);
    const onRoster = new Set(members.map(({ student }) => student.id));
    const gone = [...earlier.values()].filter(({ student }) => !onRoster.has(student.id));
    save({ students: students.map(({ warnings: _, wasReached: __, ...stored }) => stored) });
    const dropped =
      gone.length === 0 ? [] : [`No longer on the roster: ${gone.map(({ student }) => student.id).join(", ")}.`];
    return {
      assignment: assignment.id,
      students,
      notes: [...deadlineNotes(members), ...notes, ...dropped, ...records.notes],
    };
  } finally {
    claim.withdraw();
  }
}

async function collectAll(run: Collecting, members: readonly Member[], options: CollectOptions): Promise<Collected[]> {
  const reachable = members.filter(({ address }) => typeof address !== "string");
  const repositories = [...groupBy(reachable, ({ address }) => identityOf(address as Address)).values()];
  const collected = new Map<string, Collected>();
  const progress = options.progress?.(repositories.length);
  try {
    await inPool(repositories, options.jobs, async (sharers) => {
      for (const each of await collectRepository(run, sharers[0].address as Address, sharers))
        collected.set(each.student.id, each);
      progress?.advance(true);
    });
  } finally {
    progress?.end();
    run.histories.save();
  }
  return members.map(({ student, deadline, folder, address }) => {
    const finding = { kind: "unreachable", reason: `${address}`, notes: [] } as const;
    return collected.get(student.id) ?? { student, deadline, folder, finding, warnings: [], wasReached: false };
  });
}

function policyOf(
  { late }: Assignment,
  { due, extensions }: CollectOptions,
): Pick<LatePolicy, "due" | "zone" | "grace"> | undefined {
  if (due !== undefined && late !== undefined)
    throw new UsageError(`The spec's late policy sets the deadline, ${late.due}, so leave out --due.`);
  if (late === undefined && due === undefined && typeof extensions === "string")
    throw new UsageError('Extensions need a deadline. Give the spec a "late" policy, or give --due.');
  return due === undefined ? late : { due, zone: Intl.DateTimeFormat().resolvedOptions().timeZone, grace: 0 };
}

/** Students' folders are replaced, so the folder must be Goldstar's own. */
function earlierCollection(out: string, { id }: Assignment): Collection | undefined {
  if (isFile(out)) throw new UsageError(`${out} is a file. Give --out a folder.`);
  const collection = readCollection(out);
  if (collection !== undefined && collection.assignment !== id)
    throw new UsageError(`${out} holds the collection for ${collection.assignment}. Give ${id} a folder of its own.`);
  if (collection === undefined && !isFolder(join(out, REPOSITORIES_FOLDER)) && !namesIn(out).every(isClutter))
    throw new UsageError(`${out} is not empty, and is not a collection. Give --out a new folder.`);
  return collection;
}

function deadlineNotes(members: readonly Member[]): string[] {
  const open = members.filter(({ until }) => until > Date.now());
  if (open.some(({ until }) => until === Number.POSITIVE_INFINITY))
    return ['There is no deadline, so the latest commits were taken. Give the spec a "late" policy, or give --due.'];
  const who = open.length === members.length ? "" : ` for ${open.length} of them`;
  return open.length === 0 ? [] : [`The deadline has not passed${who}. Collect again when it has.`];
}
