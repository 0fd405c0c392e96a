import { inPool } from "../grading/pool.ts";
import type { Progress } from "../grading/progress.ts";
import { UsageError } from "../model/errors.ts";
import type { Commit } from "../model/result.ts";
import { counted, studentLabel } from "../model/wording.ts";
import { recordOf } from "../store/directory.ts";
import { whyUnfinished } from "../store/output.ts";
import { type StudentRecord, submissionOf } from "../store/record.ts";
import { Store } from "../store/store.ts";
import { groupBy, listOf } from "../submissions/paths.ts";
import { addressOf, identityOf } from "./address.ts";
import { feedbackText } from "./feedback-text.ts";
import { GitError, usersGit } from "./git.ts";
import { pushFeedback } from "./push-feedback.ts";

export interface ReturnOptions {
  /** Only these students, by any of their ids, and those who share their repositories. */
  readonly student?: readonly string[];
  readonly dryRun?: boolean;
  readonly jobs: number;
  readonly progress?: (repositories: number) => Progress;
}

export interface Returned {
  readonly student: string;
  readonly name?: string;
  readonly kind: "pushed" | "unchanged" | "left-out" | "failed";
  readonly reason?: string;
}

type Outcome = Omit<Returned, "student" | "name">;

const MOST_NAMES = 10;

/** Pushes each finished student's feedback to their repository. One failure does not stop the rest. */
export async function returnFeedback(folder: string, options: ReturnOptions): Promise<Returned[]> {
  const store = new Store(folder);
  const unfinished = whyUnfinished(store);
  if (unfinished !== undefined) throw new UsageError(unfinished);
  const records = store.records();
  if (!records.some(commitOf))
    throw new UsageError(`No work in ${folder} came from a repository. Grade a folder that goldstar collect wrote.`);
  usersGit();
  const chosen = options.student?.map((id) => recordOf(store, id).student);
  const keyOf = (record: StudentRecord): string => {
    const address = addressOf(commitOf(record)?.repository ?? "-");
    return typeof address === "string" ? `none ${record.student}` : identityOf(address);
  };
  const repositories = [...groupBy(records, keyOf).values()].filter(
    (sharers) => chosen === undefined || sharers.some(({ student }) => chosen.includes(student)),
  );
  const outcomes = new Map<StudentRecord, Outcome>();
  const progress = options.progress?.(repositories.length);
  await inPool(repositories, options.jobs, async (sharers) => {
    const outcome = await returnTo(store, sharers, options.dryRun === true);
    for (const record of sharers) outcomes.set(record, outcome);
    progress?.advance(true);
  }).finally(() => progress?.end());
  return records.flatMap((record) => {
    const outcome = outcomes.get(record);
    return outcome ? [{ student: record.student, name: record.listed.name, ...outcome }] : [];
  });
}

async function returnTo(
  store: Store,
  sharers: readonly [StudentRecord, ...StudentRecord[]],
  dryRun: boolean,
): Promise<Outcome> {
  const leftOut = (reason: string): Outcome => ({ kind: "left-out", reason });
  const results = sharers.map(({ student }) => store.result(student));
  const graded = sharers.filter((_, index) => results[index]?.state === "graded");
  const open = results.find(({ state }) => state !== "graded" && (state !== "excused" || graded.length === 0));
  if (open !== undefined)
    return leftOut(`${sharers.length > 1 ? "A member of the group is" : "The state is"} ${open.state}.`);
  const commit = commitOf(sharers[0]);
  const remote = commit && addressOf(commit.repository);
  if (commit === undefined || typeof remote !== "object") return leftOut("No work was collected from a repository.");
  const [text = "", ...others] = new Set(await Promise.all(graded.map((record) => feedbackText(store, record))));
  if (others.length > 0)
    return leftOut(
      "The members' feedback differs, and each could read the others'. Send their pages from feedback/ instead.",
    );
  const { assignment } = store.manifest;
  try {
    const feedback = {
      remote,
      text,
      name: `${assignment}.md`,
      message: `Feedback on ${assignment}`,
      sample: commit.id,
    };
    return { kind: (await pushFeedback(feedback, dryRun)) ? "pushed" : "unchanged" };
  } catch (error) {
    if (error instanceof GitError) return { kind: "failed", reason: `${remote.url}: ${error.message}` };
    throw error;
  }
}

function commitOf(record: StudentRecord): Commit | undefined {
  return submissionOf(record).origin.commit;
}

/** The lines hold students' text, so make them visible first. */
export function returnSummary(returned: readonly Returned[], dryRun: boolean | undefined): string[] {
  const of = (kind: Returned["kind"]): Returned[] => returned.filter((each) => each.kind === kind);
  const names = (some: readonly Returned[]): string => listOf(some.map(studentLabel), MOST_NAMES);
  const section = (heading: string, some: readonly Returned[]): string[] =>
    some.length === 0
      ? []
      : [
          heading,
          ...[...groupBy(some, ({ reason = "" }) => reason)].map(([reason, all]) => `  ${names(all)}: ${reason}`),
        ];
  const pushed = of("pushed");
  return [
    pushed.length === 0
      ? `Nothing ${dryRun ? "would be" : "was"} pushed.`
      : `${dryRun ? "Would push" : "Pushed"} the feedback of ${counted(pushed.length, "student")} to goldstar/feedback: ${names(pushed)}.`,
    ...(of("unchanged").length > 0 ? [`Unchanged: ${counted(of("unchanged").length, "student")}.`] : []),
    ...section("Left out:", of("left-out")),
    ...section("Failed, and tried again the next time:", of("failed")),
    ...(dryRun ? ["This was a dry run: nothing was pushed."] : []),
  ];
}
