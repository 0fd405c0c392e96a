import { type Assignment, checksOf } from "../model/assignment.ts";
import type { ActionOf, Check } from "../model/check.ts";
import type { Observation, Shown } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import { withoutBoxPaths } from "../sandbox/paths.ts";
import { failedTestsVerdict, NOT_RUN } from "./failed-tests.ts";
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
    if (observation.fault !== undefined) return { ...faultVerdict(observation.fault), tried };
    const tests = countedTests(check.action, recorded(golden));
    const marked = mark(tests, observation);
    const failed = marked.filter(({ failure }) => failure !== undefined);
    if (failed.length === 0) return PASSED;

    const verdict = {
      ...verdictOn(failed, 0, tests.length, observation),
      ...(hasSecretsIn(check.action, recorded(golden), assignment) && {
        forStudent: withoutSecrets(failed, tests.length, observation),
      }),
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
  const { reason, detail } = verdictOn(open, failed.length - open.length, outOf, { ...observation, crash: undefined });
  return { reason, detail: withoutBoxPaths(detail ?? "") || undefined };
}

function mark(tests: readonly CountedTest[], { values }: Observation): Marked[] {
  // A student's code may add a test of the same name as one of the staff's, and its pass must not be the one that counts.
  const outcomes = [...values.filter(({ value }) => value !== true), ...values.filter(({ value }) => value === true)];
  return tests.map((test) => {
    const index = outcomes.findIndex(({ label }) => label === test.label);
    const [outcome] = index < 0 ? [] : outcomes.splice(index, 1);
    if (outcome === undefined) return { test, earned: 0, failure: failedGroupOf(test, values)?.value ?? NOT_RUN };
    const failure = outcome.value === true ? undefined : outcome.value;
    const score = test.isWeighted ? outcome.notes?.score : undefined;
    if (score === undefined) return { test, earned: failure === undefined ? test.weight : 0, failure };
    const earned = Math.min(Math.max(score, 0), test.weight);
    const share = `earned ${Number(earned.toFixed(2))} of ${test.weight}`;
    return { test, earned, failure: failure ?? (earned < test.weight ? share : undefined) };
  });
}

/** A group that fails before it starts its tests is reported in their place. */
function failedGroupOf({ label }: CountedTest, values: readonly Shown[]): Shown | undefined {
  return values.find(
    (group) => typeof group.value === "object" && hasFailed(group) && label.startsWith(`${group.label} > `),
  );
}

/** What the program printed may come from any test, whichever part this check counts. */
function hasSecretsIn(action: Suite, { values }: Observation, assignment: Assignment): boolean {
  const isHiddenPart = ({ hidden, action: other }: Check): boolean =>
    hidden && other.kind === "suite" && other.part !== undefined && String(other.files) === String(action.files);
  return (
    checksOf(assignment).some(isHiddenPart) ||
    values.some(({ notes }) => notesApply(action, notes) && (notes.hidden || notes.message !== undefined))
  );
}
