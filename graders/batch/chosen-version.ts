// Staff's choice between two versions of the work in one submission.

import { hashData } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Intake } from "../model/work.ts";
import { marksLogIfWhole } from "../store/marks-log.ts";
import type { KeptFiles } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { keepSubmission, keptSubmission, keptWork } from "../store/submissions.ts";

/** The fingerprint of the submission itself, whichever version of it was chosen. */
export function beforeChoice(fingerprint: string): string {
  return fingerprint.replace(/\..*/, "");
}

/** What staff have left out of this submission so far. */
export function leftOutOf(store: Store, student: string, fingerprint: string): readonly string[] {
  const { choices = [] } = marksLogIfWhole(store, student);
  return choices.findLast(({ submission }) => submission === beforeChoice(fingerprint))?.leftOut ?? [];
}

/**
 * A kept submission as staff's last choice leaves it. Each version has a fingerprint of its own, so a mark for one
 * never counts for the other.
 */
export async function asChosen(
  store: Store,
  assignment: Assignment,
  student: string,
  kept: KeptFiles,
): Promise<Intake & KeptFiles> {
  const leftOut = leftOutOf(store, student, kept.fingerprint);
  const { files, packaging: earlier } = keptSubmission(store, kept.stored);
  const { leftOut: _, ...packaging } = earlier;
  const isChosen = leftOut.length > 0;
  const stored = keepSubmission(store, { files, packaging: isChosen ? { ...packaging, leftOut } : packaging });
  const fingerprint = beforeChoice(kept.fingerprint) + (isChosen ? `.${hashData(leftOut).slice(0, 6)}` : "");
  return { ...(await keptWork(store, stored, assignment)), stored, fingerprint };
}
