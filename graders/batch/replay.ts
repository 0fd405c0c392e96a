import { judgeAll } from "../grading/judge.ts";
import { checkNamed } from "../marking/decide.ts";
import type { Check } from "../model/check.ts";
import type { SandboxLevel } from "../model/data.ts";
import { UsageError } from "../model/errors.ts";
import type { Observed } from "../model/observation.ts";
import type { Environment, Verdict } from "../model/result.ts";
import { recordOf } from "../store/directory.ts";
import { secretPaths } from "../store/folders.ts";
import { didTheSame, observationsOf } from "../store/observations.ts";
import { workOf } from "../store/output.ts";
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
  const record = recordOf(store, student);
  const assignment = store.assignment(record.assignment);
  const check = checkNamed(assignment, key);
  const [submission, work] = [submissionOf(record), await workOf(store, record)];
  if (submission.kind !== "work" || work === undefined) {
    throw new UsageError(
      `There is no work to replay: this student is ${submission.kind === "work" ? "held" : submission.kind}.`,
    );
  }
  const observer = await openLocalObserver(assignment, { level, jobs: 1, secret: secretPaths(store) });
  try {
    const stored = observationsOf(store, submission);
    const { observations, environment } = await observer.observe(work, {}, [key]);
    const observed = observations[key];
    const verdict = (await judgeAll(assignment, { ...stored, ...(observed && { [key]: observed }) }))[key];
    const recorded = (await judgeAll(assignment, stored))[key];
    return { check, observed, environment, verdict, recorded, same: isSame(observed, stored[key]) };
  } finally {
    await observer.close();
  }
}

function isSame(a: Observed | undefined, b: Observed | undefined): boolean {
  return a?.kind === "observed" && b?.kind === "observed" && didTheSame(a.observation, b.observation);
}
