import type { Runner, Task } from "../languages/language.ts";
import { type Cause, type Fault, NOTHING_OBSERVED, type Observation, type Shown } from "../model/observation.ts";
import { withNotes } from "./test-notes.ts";

/** What a runner shows just before a test. */
const TEST_STARTED = "started";
/** The value of a test that ended its process. The part that holds its label has the fault. */
export const TEST_STOPPED = "stopped";

/** Earlier tests count towards these, so a test that passes one is tried again, as the first of a new process. */
const SHARED_LIMITS: readonly Cause[] = ["timeout", "memory-limit", "output-limit", "resource-limit"];

/** Without these, one submission could hold up a class for hours. */
const MAX_RUNS = 500;
const MAX_TIMEOUTS = 40;

const GAVE_UP: Fault = {
  cause: "timeout",
  reason: "The suite had to be started again so often that its last tests were not run.",
  doubtful: true,
};

/**
 * Runs a suite so that each test has the whole of the limits: when a test ends the process, a new one goes on with
 * the rest. The fault of each such test is one of `parts`; a part with no test says why the rest never started.
 * A fault before any test, as in loading, is the whole observation's. With `untilFailure`, it does not go on once
 * a test has failed.
 */
export async function runSuite(
  runner: Runner,
  task: Task,
  files: readonly string[],
  { untilFailure = false } = {},
): Promise<Observation> {
  const runs: Observation[] = [];
  const values: Shown[] = [];
  const parts: Observation[] = [];
  for (;;) {
    const skip = values.flatMap(({ label }) => label ?? []);
    const run = await runner.run({ ...task, entry: { kind: "suite", files, ...(runs.length > 0 && { skip }) } }, "");
    runs.push(run);
    const shown = withNotes(run.values);
    const done = shown.filter(({ value }) => value !== TEST_STARTED);
    const last = shown.at(-1);
    const running = last?.value === TEST_STARTED ? last : undefined;
    const isFirst = !done.some(({ label }) => label !== undefined);
    if (runs.length === 1 && isFirst && running === undefined) return { ...run, values: done };
    values.push(...done);

    const { fault } = run;
    if (fault === undefined) break;
    if (isFirst && running === undefined) {
      parts.push({ ...NOTHING_OBSERVED, fault });
      break;
    }
    if (running !== undefined && (isFirst || !SHARED_LIMITS.includes(fault.cause))) {
      const stopped = { ...running, value: TEST_STOPPED };
      values.push(stopped);
      parts.push({ ...NOTHING_OBSERVED, values: [stopped], fault });
    }
    if (untilFailure && values.some(hasFailed)) break;
    if (runs.length >= MAX_RUNS || runs.filter((one) => one.fault?.cause === "timeout").length >= MAX_TIMEOUTS) {
      parts.push({ ...NOTHING_OBSERVED, fault: GAVE_UP });
      break;
    }
  }
  return { ...summaryOf(runs), values, ...(parts.length > 0 && { parts }) };
}

export function hasFailed({ value }: Shown): boolean {
  return value !== true && value !== "skipped";
}

/** What ended this test. With no label, what kept the remaining tests from starting. */
export function faultIn({ parts = [] }: Observation, label?: string): Fault | undefined {
  return parts.find(({ values }) => values[0]?.label === label)?.fault;
}

/** The output is the last run's: an earlier one may be a flood. */
function summaryOf(runs: readonly Observation[]): Observation {
  const { fault: _fault, ...last } = runs.at(-1) ?? NOTHING_OBSERVED;
  return {
    ...last,
    files: Object.assign({}, ...runs.map(({ files }) => files)),
    time: Math.max(...runs.map(({ time = 0 }) => time)),
    ...(runs.some(({ altered }) => altered) && { altered: true }),
  };
}
