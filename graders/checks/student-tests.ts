import type { ActionOf, Version } from "../model/check.ts";
import { type Fault, NOTHING_OBSERVED, type Observation } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import { failedTestsVerdict } from "./failed-tests.ts";
import { toolsForTests } from "./invocation.ts";
import type { Kind, Stage } from "./kind.ts";
import { faultIn, hasFailed, runSuite } from "./run-suite.ts";
import { runTestCommand } from "./run-test-command.ts";
import { withStaffFiles } from "./staff-files.ts";
import { isTestName } from "./test-folder.ts";
import { faultVerdict, PASSED, withCredit } from "./verdict.ts";

type StudentTests = ActionOf<"student-tests">;

/** The first part is the run on the correct version; one for each faulty version follows. */
export const studentTests: Kind<StudentTests> = {
  needs: toolsForTests,
  async observe(action, stage) {
    const absent = action.files.find((file) => !stage.work.files.has(file));
    if (absent !== undefined)
      return { ...NOTHING_OBSERVED, fault: { cause: "missing", reason: `${absent} is missing.` } };
    const first = await runOn(action.correct, action, stage);
    const parts = [first];
    for (const version of failsOnCorrect(first) ? [] : action.faulty) parts.push(await runOn(version, action, stage));
    return { ...NOTHING_OBSERVED, parts };
  },
  judge({ check, observation }) {
    if (observation.fault !== undefined) return faultVerdict(observation.fault);
    const [correct = NOTHING_OBSERVED, ...faulty] = observation.parts ?? [];
    const failure = failsOnCorrect(correct);
    if (failure !== undefined) return failure;
    const versions = check.action.faulty;
    const unbuilt = versions.find((_, i) =>
      ["does-not-compile", "build-failed", "missing"].includes(faultOutsideTests(faulty[i] ?? correct)?.cause ?? ""),
    );
    if (unbuilt !== undefined) {
      return {
        status: "review",
        reason: `The tests compile against the correct version, but not against ${unbuilt.name}.`,
      };
    }
    const missed = versions.filter((_, i) => !failed(faulty[i] ?? correct));
    if (missed.length === 0) return PASSED;
    const caught = versions.length - missed.length;
    const reason = `The tests catch ${caught} of ${counted(versions.length, "faulty version")}.`;
    const detail = `Not caught: ${missed.map(({ name }) => name).join(", ")}`;
    return withCredit(
      { status: "failed", cause: "wrong-output", reason, detail },
      check.partial,
      caught,
      versions.length,
    );
  },
};

function runOn(version: Version, { files, runner }: StudentTests, stage: Stage): Promise<Observation> {
  const task = stage.task({ kind: "suite", files });
  // A command runs every test that it finds, and the reference's own would catch the faulty versions for the student.
  const code = runner ? version.files.filter(({ file }) => !isTestName(file)) : version.files;
  const laid = withStaffFiles(task.files, code, stage.blobs);
  const staffFiles = new Set([...task.staffFiles, ...laid.staffFiles]);
  if (runner) return runTestCommand(stage, { ...task, files: laid.files, staffFiles }, runner);
  // One failure settles it for any version.
  return runSuite(stage.runner, { ...task, files: laid.files, staffFiles }, files, { untilFailure: true });
}

function failsOnCorrect(run: Observation): Verdict | undefined {
  const failures = run.values.filter(hasFailed);
  const fault = run.fault ?? (failures.length === 0 ? faultIn(run) : undefined);
  if (fault !== undefined) return faultVerdict(fault);
  if (failures.length > 0) return failedTestsVerdict("The tests fail on a correct version.", failures, run);
  return run.values.some(({ value }) => value === true)
    ? undefined
    : { status: "failed", cause: "missing", reason: "No test ran." };
}

function failed(run: Observation): boolean {
  return faultOutsideTests(run) !== undefined || run.values.some(hasFailed);
}

function faultOutsideTests(run: Observation): Fault | undefined {
  return run.fault ?? faultIn(run);
}
