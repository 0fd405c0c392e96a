import type { Assignment } from "../model/assignment.ts";
import type { ActionOf, Check } from "../model/check.ts";
import type { Fault, Observation, Shown } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import { withoutBoxPaths } from "../sandbox/paths.ts";
import { failedTestsVerdict, NOT_RUN } from "./failed-tests.ts";
import { carriesHiddenTests } from "./hidden-tests.ts";
import { commandLine, toolsForTests } from "./invocation.ts";
import { recorded } from "./judge-parts.ts";
import type { Kind } from "./kind.ts";
import { hasFailed, runSuite } from "./run-suite.ts";
import { runTestCommand } from "./run-test-command.ts";
import { type CountedTest, countedTests, notesApply } from "./suite-tests.ts";
import { testFilesOf } from "./test-folder.ts";
import { faultVerdict, PASSED, withCredit } from "./verdict.ts";

type Suite = ActionOf<"suite">;

interface Marked {
  readonly test: CountedTest;
  readonly earned: number;
  /** Why it failed, or earned less than its weight. */
  readonly failure?: Shown["value"];
}

/** The golden says which tests there are, so one that never ran counts as failed, not as absent. */
export const suite: Kind<Suite> = {
  needs: toolsForTests,
  // Checks that count different parts of one suite share its run. A golden from release 1 holds no weights.
  inputs: ({ kind, files, runner, weights }) => ({ kind, files, runner, weights: weights || undefined }),
  goldenUse: () => "needed",
  observe({ files, runner }, stage) {
    const task = stage.task({ kind: "suite", files });
    return runner ? runTestCommand(stage, task, runner) : runSuite(stage.runner, task, testFilesOf(files, task));
  },
  judge({ check, observation, golden, assignment }) {
    const { files, runner } = check.action;
    const tried = runner ? commandLine(runner.command) : `the tests in ${files.join(", ")}`;
    const hasSecrets = hasSecretsIn(check, golden, assignment);
    const { fault } = observation;
    if (fault !== undefined) {
      // A command that left no report may have run any of the tests, and the fault's detail is its log.
      const hidesLog = hasSecrets && runner !== undefined && fault.cause !== "does-not-compile";
      return { ...faultVerdict(fault), ...(hidesLog && { forStudent: { reason: withoutLog(fault).reason } }), tried };
    }
    const tests = countedTests(check.action, recorded(golden));
    const marked = mark(tests, observation);
    const failed = marked.filter(({ failure }) => failure !== undefined);
    if (failed.length === 0) return PASSED;

    const verdict = {
      ...verdictOn(failed, 0, tests.length, observation),
      ...(hasSecrets && { forStudent: withoutSecrets(failed, tests.length, observation) }),
      tried,
    };
    const total = (amounts: readonly number[]): number => amounts.reduce((sum, amount) => sum + amount, 0);
    const outOf = total(tests.map(({ weight }) => weight));
    return withCredit(verdict, check.partial, total(marked.map(({ earned }) => earned)), outOf);
  },
};

function verdictOn(named: readonly Marked[], hidden: number, outOf: number, observation: Observation): Verdict {
  const first = named[0]?.test.label;
  const which = first === undefined ? "all hidden" : `first ${first}${hidden > 0 ? `, and ${hidden} hidden` : ""}`;
  const failures = named.map(({ test, failure = NOT_RUN }) => ({ label: test.label, value: failure, notes: test }));
  return failedTestsVerdict(
    `${named.length + hidden} of ${counted(outOf, "test")} failed, ${which}.`,
    failures,
    observation,
  );
}

function withoutSecrets(failed: readonly Marked[], outOf: number, observation: Observation): Verdict["forStudent"] {
  const open = failed
    .filter(({ test }) => !test.hidden)
    .map((one) => ({ ...one, failure: one.test.message ?? one.failure }));
  // A part with no test says why the rest never ran, which may be a hidden test's doing.
  const parts = observation.parts?.map((part) =>
    part.fault && part.values.length === 0 ? { ...part, fault: withoutLog(part.fault) } : part,
  );
  const seen = { ...observation, parts, crash: undefined };
  const { reason, detail } = verdictOn(open, failed.length - open.length, outOf, seen);
  return { reason, detail: withoutBoxPaths(detail ?? "") || undefined };
}

/** The reason for a failed build quotes a line of the log. */
function withoutLog(fault: Fault): Fault {
  const reason = fault.cause === "build-failed" ? "The test command failed, and reported no tests." : fault.reason;
  return { ...fault, reason, detail: undefined };
}

function mark(tests: readonly CountedTest[], { values }: Observation): Marked[] {
  // A student's code may add a test of the same name as one of the staff's, and its pass must not be the one that counts.
  const outcomes = [...values.filter(({ value }) => value !== true), ...values.filter(({ value }) => value === true)];
  return tests.map((test) => {
    const index = outcomes.findIndex(({ label }) => label === test.label);
    const [outcome] = index < 0 ? [] : outcomes.splice(index, 1);
    if (outcome === undefined) return { test, earned: 0, failure: failedGroupOf(test, values)?.value ?? NOT_RUN };
    const failure = outcome.value === true ? undefined : outcome.value;
    const { weight, scoredOutOf: outOf = 0 } = test;
    const given = outcome.notes?.score;
    if (given === undefined || outOf <= 0) return { test, earned: failure === undefined ? weight : 0, failure };
    const score = Math.min(Math.max(given, 0), outOf);
    const share = `earned ${Number(score.toFixed(2))} of ${outOf}`;
    const earned = score === outOf ? weight : score * (weight / outOf);
    return { test, earned, failure: failure ?? (score < outOf ? share : undefined) };
  });
}

/** A group that fails before it starts its tests is reported in their place. */
function failedGroupOf({ label }: CountedTest, values: readonly Shown[]): Shown | undefined {
  return values.find(
    (group) => typeof group.value === "object" && hasFailed(group) && label.startsWith(`${group.label} > `),
  );
}

/** What the program printed may come from any test, whichever part this check counts. */
function hasSecretsIn(check: Check<Suite>, golden: Observation | undefined, assignment: Assignment): boolean {
  return (
    carriesHiddenTests(check, assignment) ||
    (golden?.values ?? []).some(
      ({ notes }) => notesApply(check.action, notes) && (notes.hidden || notes.message !== undefined),
    )
  );
}
