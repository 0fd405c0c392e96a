import { judgeObserved } from "../grading/judge.ts";
import { checkNamed } from "../marking/decide.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import type { Counted, Observations } from "../model/observation.ts";
import { recordOf } from "../store/directory.ts";
import { submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";

/** Picks, of what was observed of a stored submission, the checks that are to run again. */
export type Rerun = (submission: string, observations: Observations) => Promise<readonly Counted[]>;

/**
 * Reads the words of `--rerun`: `all`, `failed`, a check's key or a student's id. Words of one kind add up, and kinds
 * narrow each other. A student stands for their files, so a group is run again together and keeps one grade.
 */
export function rerunOf(words: readonly string[], store: Store, assignment: Assignment): Rerun {
  const named = words.filter((word) => word !== "all" && word !== "failed");
  const keys = named.filter((word) => word.includes("/")).map((key) => checkNamed(assignment, key).key);
  const submissions = named.filter((word) => !word.includes("/")).map((id) => submissionFor(store, id));
  const checks = checksOf(assignment).filter(({ key }) => keys.length === 0 || keys.includes(key));
  return async (submission, observations) => {
    if (submissions.length > 0 && !submissions.includes(submission)) return [];
    const chosen: Counted[] = [];
    for (const check of checks) {
      const observed = observations[check.key];
      if (observed?.kind !== "observed") continue;
      const spared = words.includes("failed") && (await judgeObserved(assignment, check, observed)).status === "passed";
      if (!spared) chosen.push(observed);
    }
    return chosen;
  };
}

function submissionFor(store: Store, id: string): string | undefined {
  try {
    return submissionOf(recordOf(store, id)).stored;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`--rerun takes all, failed, a student's id, or a check as <line>/<check>. ${error.message}`);
  }
}
