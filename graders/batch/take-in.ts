import { hashTree } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Intake, Work } from "../model/work.ts";
import { marksLogIfWhole } from "../store/marks-log.ts";
import {
  type KeptFiles,
  NO_FILES,
  type Origin,
  type StudentRecord,
  submissionOf,
  type UngradedSubmission,
} from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { type KeptSubmission, keepSubmission, keptSubmission, keptWork } from "../store/submissions.ts";
import type { HandedIn } from "../submissions/intake.ts";
import { inMemory } from "../submissions/listing.ts";
import { extensionOf } from "../submissions/paths.ts";
import { contentKeyOf, isSameWork, withArchivesOpened } from "../submissions/same-work.ts";
import { wantedBy } from "../submissions/wanted.ts";
import type { ClassMember } from "./enrol.ts";

/** A submission that is kept, with the work found in it, or why there is none to grade. */
export type TakenIn =
  UngradedSubmission | (KeptFiles & { readonly kind: "work"; readonly origin: Origin; readonly work: Work });

const FINGERPRINT_LENGTH = 12;
const EMPTY = "The submission has no files. Its download or copy may have failed.";

/** Keeps what a student handed in. One whose submission has gone is graded from our copy, and never made absent. */
export async function takeIn(
  store: Store,
  assignment: Assignment,
  member: ClassMember,
  record?: StudentRecord,
): Promise<TakenIn> {
  const { submission, identity } = member;
  if (submission === undefined) return fromCopy(store, assignment, record as StudentRecord);
  const { source, submitted, late, commit } = identity.listed;
  const origin = { file: source, time: submitted, late, commit };
  if (submission.kind !== "files") {
    return { kind: submission.kind === "no-files" ? "held" : submission.kind, reason: submission.reason, origin };
  }
  const listed: HandedIn[] = [];
  const intake = await submission.takeIn(assignment, (handedIn) => listed.push(handedIn));
  const [handedIn] = listed;
  if (handedIn === undefined || handedIn.files.length === 0) {
    return { kind: "held", reason: intake.kind === "held" ? intake.reason : EMPTY, origin };
  }
  const stored = keepSubmission(store, handedIn);
  const earlier = await earlierFingerprint(store, assignment, identity.student, record, {
    ...handedIn,
    stored,
    intake,
  });
  return { ...intake, origin, stored, fingerprint: earlier ?? stored.slice(0, FINGERPRINT_LENGTH) };
}

async function fromCopy(store: Store, assignment: Assignment, record: StudentRecord): Promise<TakenIn> {
  const last = submissionOf(record);
  const { origin, stored, fingerprint = NO_FILES } = last;
  if (last.kind === "held" || stored === undefined) return last as UngradedSubmission;
  return { ...(await keptWork(store, stored, assignment)), origin, stored, fingerprint };
}

interface Present extends HandedIn {
  readonly stored: string;
  readonly intake: Intake;
}

/** The fingerprint that this same work had before, so that its marks stand. */
async function earlierFingerprint(
  store: Store,
  assignment: Assignment,
  student: string,
  record: StudentRecord | undefined,
  present: Present,
): Promise<string | undefined> {
  const { intake } = present;
  const earlier = record ? [submissionOf(record), ...record.submissions.toReversed()] : [];
  const identical = earlier.find(({ stored }) => stored === present.stored);
  if (identical) return identical.fingerprint;
  for (const [stored, fingerprint] of new Map(earlier.map((each) => [each.stored, each.fingerprint]))) {
    if (stored === undefined || !store.files.exists(store.paths.submission(stored))) continue;
    const then = keptSubmission(store, stored);
    if (await (then.gradedOnly ? holdsJustThese(present, then, assignment) : isSameWork(then.files, present.files))) {
      return fingerprint;
    }
  }
  // Format 1 kept no files of a held student, and tied marks to a hash of the files that it graded.
  const [last] = earlier;
  if (intake.kind === "held")
    return last?.kind === "held" && !last.stored && last.reason === intake.reason ? NO_FILES : undefined;
  const ofFormat1 = hashTree(intake.work.folder).slice(0, FINGERPRINT_LENGTH);
  const { marks } = marksLogIfWhole(store, student);
  return marks.some((mark) => "submission" in mark && mark.submission === ofFormat1) ? ofFormat1 : undefined;
}

/** Of a submission that format 1 kept in part: all those files are still there, and no source has come beside them. */
async function holdsJustThese(
  { files, intake }: Present,
  then: KeptSubmission,
  assignment: Assignment,
): Promise<boolean> {
  const now = new Set([...files, ...(await withArchivesOpened(files))].map(contentKeyOf));
  const contents = new Set(then.files.map(contentKeyOf));
  if (![...contents].every((content) => now.has(content))) return false;
  if (intake.kind === "held") return contents.size > 0;
  const { isSource } = wantedBy(assignment);
  const extensions = new Set(then.files.map(({ path }) => extensionOf(path)));
  const isAdded = ([path, bytes]: [string, Uint8Array]): boolean =>
    then.gradedOnly?.missing.includes(path) ||
    ((contents.size === 0 || (isSource(path) && extensions.has(extensionOf(path)))) &&
      !contents.has(contentKeyOf(inMemory(path, bytes))));
  return ![...intake.work.files].some(isAdded);
}
