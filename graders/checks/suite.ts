import { parseValue } from "../compare/value.ts";
import type { ActionOf } from "../model/check.ts";
import type { Shown } from "../model/observation.ts";
import { counted } from "../model/wording.ts";
import { toolsFor } from "./invocation.ts";
import { recorded } from "./judge-parts.ts";
import type { Kind } from "./kind.ts";
import { bounded, faultVerdict, PASSED, withCredit } from "./verdict.ts";

const FAILURES_SHOWN = 5;

/** The golden says which tests there are, so one that never ran counts as failed, not as absent. */
export const suite: Kind<ActionOf<"suite">> = {
  needs: (_action, assignment) => toolsFor("suite", assignment),
  goldenUse: () => "needed",
  observe: ({ files }, stage) => stage.runner.run(stage.task({ kind: "suite", files }), ""),
  judge({ check, observation, golden }) {
    const tried = `the tests in ${check.action.files.join(", ")}`;
    if (observation.fault !== undefined) return { ...faultVerdict(observation.fault), tried };
    const tests = recorded(golden).values.filter(({ value }) => value !== "skipped");
    const outcomes = [...observation.values];
    const failures = tests.flatMap(({ label }) => {
      const index = outcomes.findIndex((outcome) => outcome.label === label);
      const [outcome = { label, value: "not run" }] = index < 0 ? [] : outcomes.splice(index, 1);
      return outcome.value === true ? [] : [outcome];
    });
    if (failures.length === 0) return PASSED;
    const reason = `${failures.length} of ${counted(tests.length, "test")} failed, first ${failures[0]?.label}.`;
    const detail = [describeFailures(failures), observation.crash?.detail].filter(Boolean).join("\n");
    return withCredit(
      { status: "failed", cause: "wrong-output", reason, detail, tried },
      check.partial,
      tests.length - failures.length,
      tests.length,
    );
  },
};

export function describeFailures(failures: readonly Shown[]): string {
  const describe = ({ label, value }: Shown): string => {
    const thrown = parseValue(value);
    const why = thrown.kind === "thrown" ? [thrown.type, thrown.message].filter(Boolean).join(": ") : String(value);
    return bounded(`${label}: ${why}`, 600);
  };
  return failures.slice(0, FAILURES_SHOWN).map(describe).join("\n");
}
