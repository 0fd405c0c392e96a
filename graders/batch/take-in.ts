import type { Assignment } from "../model/assignment.ts";
import type { Work } from "../model/work.ts";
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
import { keepSubmission, keptWork } from "../store/submissions.ts";
import type { HandedIn } from "../submissions/intake.ts";
import { asChosen, beforeChoice, leftOutOf } from "./chosen-version.ts";
import type { ClassMember } from "./enrol.ts";
import { fingerprintFor } from "./fingerprint.ts";

/** A submission that is kept, with the work found in it, or why there is none to grade. */
export type TakenIn =
  UngradedSubmission | (KeptFiles & { readonly kind: "work"; readonly origin: Origin; readonly work: Work });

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
  const fingerprint = await fingerprintFor(
    store,
    assignment,
    identity.student,
    { ...handedIn, stored, intake },
    record,
  );
  const kept = { stored, fingerprint: beforeChoice(fingerprint) };
  const isChosen = leftOutOf(store, identity.student, fingerprint).length > 0;
  return { ...(isChosen ? await asChosen(store, assignment, identity.student, kept) : { ...intake, ...kept }), origin };
}

/** The same from our copy of their last submission. */
export async function fromCopy(store: Store, assignment: Assignment, record: StudentRecord): Promise<TakenIn> {
  const last = submissionOf(record);
  const { origin, stored, fingerprint = NO_FILES } = last;
  if (stored !== undefined && marksLogIfWhole(store, record.student).choices) {
    return { ...(await asChosen(store, assignment, record.student, { stored, fingerprint })), origin };
  }
  if (last.kind === "held" || stored === undefined) return last as UngradedSubmission;
  return { ...(await keptWork(store, stored, assignment)), origin, stored, fingerprint };
}
