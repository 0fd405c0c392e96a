import { parseValue } from "../compare/value.ts";
import type { ActionOf } from "../model/check.ts";
import type { Observation, Shown } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import { toolsFor } from "./invocation.ts";
import { recorded } from "./judge-parts.ts";
import type { Kind } from "./kind.ts";
import { faultIn, runSuite, TEST_STOPPED } from "./run-suite.ts";
import { bounded, faultVerdict, PASSED, withCredit } from "./verdict.ts";

const FAILURES_SHOWN = 5;
const NOT_RUN = "not run";

/** The golden says which tests there are, so one that never ran counts as failed, not as absent. */
export const suite: Kind<ActionOf<"suite">> = {
  needs: (_action, assignment) => toolsFor("suite", assignment),
  goldenUse: () => "needed",
  observe: ({ files }, stage) => runSuite(stage.runner, stage.task({ kind: "suite", files }), files),
  judge({ check, observation, golden }) {
    const tried = `the tests in ${check.action.files.join(", ")}`;
    if (observation.fault !== undefined) return { ...faultVerdict(observation.fault), tried };
    const tests = recorded(golden).values.filter(({ value }) => value !== "skipped");
    const outcomes = [...observation.values];
    const failures = tests.flatMap(({ label }) => {
      const index = outcomes.findIndex((outcome) => outcome.label === label);
      const [outcome = { label, value: NOT_RUN }] = index < 0 ? [] : outcomes.splice(index, 1);
      return outcome.value === true ? [] : [outcome];
    });
    if (failures.length === 0) return PASSED;
    const reason = `${failures.length} of ${counted(tests.length, "test")} failed, first ${failures[0]?.label}.`;
    const verdict = { ...failedTestsVerdict(reason, failures, observation), tried };
    return withCredit(verdict, check.partial, tests.length - failures.length, tests.length);
  },
};

/** Names each failed test, and why. A test that ended its process comes first, and gives the verdict its cause. */
export function failedTestsVerdict(reason: string, failures: readonly Shown[], observation: Observation): Verdict {
  const explained = failures.map(({ label, value }) => {
    const fault = value === TEST_STOPPED ? faultIn(observation, label) : value === NOT_RUN && faultIn(observation);
    const thrown = parseValue(value);
    const why = thrown.kind === "thrown" ? [thrown.type, thrown.message].filter(Boolean).join(": ") : String(value);
    const words = !fault ? why : value === NOT_RUN ? `${why}. ${fault.reason}` : fault.reason;
    return { fault: fault || undefined, line: bounded(`${label}: ${words}`, 600) };
  });
  const stopped = explained.filter(({ fault }) => fault !== undefined);
  const lines = [...stopped, ...explained.filter(({ fault }) => fault === undefined)].map(({ line }) => line);
  const more = lines.length > FAILURES_SHOWN && `and ${lines.length - FAILURES_SHOWN} more`;
  const fault = stopped[0]?.fault;
  const detail = [...lines.slice(0, FAILURES_SHOWN), more, fault?.detail, observation.crash?.detail];
  return {
    ...(fault === undefined ? { status: "failed", cause: "wrong-output" } : faultVerdict(fault)),
    reason,
    detail: detail.filter(Boolean).join("\n"),
  };
}
