import { hashData } from "../files/hash.ts";
import type { Mark } from "../gradebook/marks.ts";
import { GraderError } from "../model/errors.ts";
import type { MarksLog } from "../store/mark-records.ts";
import { commentsOnWork, marksInForce } from "../store/marks-log.ts";
import { OBSERVATION_LOST, observationsOf } from "../store/observations.ts";
import {
  fingerprintOf,
  type KeptScore,
  NO_FILES,
  type Revision,
  type StoredSubmission,
  type StudentRecord,
  submissionOf,
} from "../store/record.ts";
import { assess } from "./assess.ts";
import type { OpenRun } from "./open-run.ts";
import type { Rules } from "./rules.ts";

/*
 * A student who is promised the higher score gets the better of two rubrics. The earlier one is scored again under
 * today's marks and lateness, so the promise covers students who still await marks, and hides no later penalty.
 */

/** What stands for a student in this run. `wish` is `--keep-higher`, `--no-keep-higher`, or neither. */
export async function keptNow(
  run: OpenRun,
  record: StudentRecord,
  log: MarksLog,
  earlier: Revision,
  now: { readonly submission: StoredSubmission; readonly wish: boolean | undefined },
): Promise<readonly KeptScore[]> {
  const { previous } = run;
  const then = submissionOf(record, earlier);
  const [old, present] = [fingerprintOf(then), fingerprintOf(now.submission)];
  const replaced = old !== NO_FILES && now.submission.kind === "work" && old !== present;
  if (now.wish === undefined) return replaced ? [] : earlier.kept;
  if (!now.wish || previous === undefined) return [];
  const rubric: KeptScore = { assignment: previous.assignment, submission: earlier.submission };
  // A mark that was given while this run was under way had no part in the earlier score.
  const logThen = { ...log, marks: log.marks.filter((mark) => mark.run < run.number) };
  const again = await floorOf(run, record, logThen, [...earlier.kept, rubric]);
  // Where the earlier score cannot be had again, as when the work was replaced, the number itself is kept.
  const pinned = earlier.score !== null && (replaced || again === undefined || again < earlier.score);
  const added = pinned && earlier.score !== null ? { score: earlier.score } : rubric;
  const unchanged = previous.assignment === run.assignment && hashData(then) === hashData(now.submission);
  if (unchanged && !pinned) return earlier.kept;
  return replaced && pinned ? [added] : [...earlier.kept, added];
}

/** The best final score among what was kept. */
export async function floorOf(
  run: OpenRun,
  record: StudentRecord,
  log: MarksLog,
  kept: readonly KeptScore[],
): Promise<number | undefined> {
  const scores: number[] = [];
  for (const each of kept) {
    const score = "score" in each ? each.score : await scoreUnder(run, record, log, each);
    if (score !== null) scores.push(score);
  }
  return scores.length === 0 ? undefined : Math.max(...scores);
}

async function scoreUnder(
  run: OpenRun,
  record: StudentRecord,
  log: MarksLog,
  kept: Exclude<KeptScore, { score: number }>,
) {
  const submission = submissionOf(record, kept);
  if (submission.kind !== "work") return null;
  const observations = observationsOf(run.store, submission);
  if (Object.values(observations).some((each) => each.kind === "error" && each.reason === OBSERVATION_LOST)) {
    throw new GraderError(
      "What the score promised by --keep-higher rests on is gone from the output folder. " +
        "Put it back from a backup, or grade with --no-keep-higher.",
    );
  }
  const rules = run.rulesFor(kept.assignment);
  const { fingerprint } = submission;
  const comments = commentsOnWork(log, fingerprint);
  const scored = async (marks: readonly Mark[]) =>
    (await assess(rules, record, { submission, observations, marks, comments })).result;
  const marks = marksInForce(log, fingerprint).flatMap((mark) => carriedBack(mark, rules, fingerprint));
  const result = await scored(marks);
  if (result.state === "graded" || result.state === "excused") return result.score;
  // Nobody is asked about an earlier rubric any more, so what is open in it counts for what it had earned so far.
  const open = result.rubric.filter(({ score }) => score === null);
  const soFar = open.map(({ id, autoScore, points }): Mark => {
    return { student: record.student, item: id, points: Math.abs(autoScore), outOf: points, submission: fingerprint };
  });
  return (await scored([...marks, ...soFar])).score;
}

/** A manual line that nobody marked on the earlier work, or at its earlier points, takes today's mark in proportion. */
function carriedBack(mark: Mark, { items }: Rules, fingerprint: string): Mark[] {
  const item = items.get(mark.item);
  const isManual = item?.kind === "line" && item.line?.manual;
  if (item === undefined || (!isManual && mark.submission !== fingerprint)) return [];
  const rescaled = item.kind !== "check" && mark.points !== undefined && mark.outOf !== item.outOf;
  if (!rescaled) return [{ ...mark, submission: fingerprint }];
  const points = mark.outOf === 0 ? 0 : ((mark.points ?? 0) * item.outOf) / mark.outOf;
  return isManual ? [{ ...mark, points, outOf: item.outOf, submission: fingerprint }] : [];
}
