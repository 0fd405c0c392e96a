import { hashData } from "../files/hash.ts";
import { type Entry, type Kept, type StudentRecord, type Submission, submissionOf } from "../store/record.ts";
import { assess, fingerprintOf } from "./assess.ts";
import type { Session } from "./session.ts";

/*
 * A student who is promised the higher score gets the better of two rubrics. The earlier one is scored again under
 * today's marks and lateness, so the promise covers students who still await marks, and hides no later penalty.
 */

/** What stands for a student in this run. `wish` is `--keep-higher`, `--no-keep-higher`, or neither. */
export async function keptNow(
  session: Session,
  record: StudentRecord,
  earlier: Entry,
  now: { readonly submission: Submission; readonly wish: boolean | undefined },
): Promise<readonly Kept[]> {
  const then = submissionOf(record, earlier);
  const replaced =
    then.kind === "work" && now.submission.kind === "work" && fingerprintOf(then) !== fingerprintOf(now.submission);
  if (now.wish === undefined) return replaced ? [] : earlier.kept;
  if (!now.wish || session.previous === undefined) return [];
  const rubric: Kept = { assignment: session.previous.assignment, submission: earlier.submission };
  const again = await floorOf(session, record, [...earlier.kept, rubric]);
  // Where the earlier score cannot be had again, as when the work was replaced, the number itself is kept.
  const pinned = earlier.score !== null && (replaced || again === undefined || again < earlier.score);
  const added = pinned && earlier.score !== null ? { score: earlier.score } : rubric;
  const unchanged =
    session.previous.assignment === session.run.assignment && hashData(then) === hashData(now.submission);
  if (unchanged && !pinned) return earlier.kept;
  return replaced && pinned ? [added] : [...earlier.kept, added];
}

/** The best final score among what was kept. */
export async function floorOf(
  session: Session,
  record: StudentRecord,
  kept: readonly Kept[],
): Promise<number | undefined> {
  const scores: number[] = [];
  for (const each of kept) {
    const score = "score" in each ? each.score : await scoreUnder(session, record, each);
    if (score !== null) scores.push(score);
  }
  return scores.length === 0 ? undefined : Math.max(...scores);
}

async function scoreUnder(session: Session, record: StudentRecord, kept: Exclude<Kept, { score: number }>) {
  const submission = submissionOf(record, kept);
  if (submission.kind !== "work") return null;
  const observations = session.writer.store.observations(submission);
  return (await assess(session.rulesFor(kept.assignment), record, { submission, observations })).result.score;
}
