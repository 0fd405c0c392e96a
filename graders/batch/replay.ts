import { hashData } from "../files/hash.ts";
import { judgeAll } from "../grading/judge.ts";
import { checkNamed } from "../marking/decide.ts";
import type { Check } from "../model/check.ts";
import type { SandboxLevel } from "../model/data.ts";
import { UsageError } from "../model/errors.ts";
import type { Observation, Observed } from "../model/observation.ts";
import type { Environment, Verdict } from "../model/result.ts";
import { assignmentInForce } from "../rescoring/rescore.ts";
import { realPath } from "../store/folders.ts";
import { manifestOf, recordOf } from "../store/output.ts";
import { submissionOf } from "../store/record.ts";
import { Store } from "../store/store.ts";
import { openLocalObserver } from "./observer.ts";

export interface Replay {
  readonly check: Check;
  readonly observed: Observed | undefined;
  readonly environment: Environment;
  /** Both are the check's own, before any decision or mark. */
  readonly verdict: Verdict | undefined;
  readonly recorded: Verdict | undefined;
  /** The program did exactly what is on record. */
  readonly same: boolean;
}

/** Runs one check again on the stored copy of a student's work. It writes nothing. */
export async function replayCheck(folder: string, student: string, key: string, level?: SandboxLevel): Promise<Replay> {
  const store = new Store(folder);
  const assignment = assignmentInForce(store, folder);
  const check = checkNamed(assignment, key);
  const submission = submissionOf(recordOf(store, student));
  if (submission.kind !== "work")
    throw new UsageError(`There is no work to replay: this student is ${submission.kind}.`);
  const { course, submissions, given } = manifestOf(store).settings;
  const secret = [folder, course, submissions, ...Object.values(given ?? {})].flatMap((path) =>
    path ? [realPath(path)] : [],
  );
  const observer = await openLocalObserver(assignment, { level, jobs: 1, secret });
  try {
    const stored = store.observations(submission);
    const { observations, environment } = await observer.observe(store.work(submission.work), {}, [key]);
    const observed = observations[key];
    const verdict = (await judgeAll(assignment, { ...stored, ...(observed && { [key]: observed }) }))[key];
    const recorded = (await judgeAll(assignment, stored))[key];
    return { check, observed, environment, verdict, recorded, same: deedsOf(observed) === deedsOf(stored[key]) };
  } finally {
    await observer.close();
  }
}

function deedsOf(observed: Observed | undefined): string {
  if (observed?.kind !== "observed") return hashData(observed);
  return hashData(untimed(observed.observation));
}

function untimed({ time: _, parts, secondTry, ...deeds }: Observation): Observation {
  return { ...deeds, parts: parts?.map(untimed), secondTry: secondTry && untimed(secondTry) };
}
