import { parseValue } from "../compare/value.ts";
import type { Observation, Shown } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import { faultIn, TEST_STOPPED } from "./run-suite.ts";
import { bounded, faultVerdict } from "./verdict.ts";

const FAILURES_SHOWN = 5;

/** The value of a test that the golden has, and the student's run has not. */
export const NOT_RUN = "not run";

/** Names each failed test, and why. A test that ended its process comes first, and gives the verdict its cause. */
export function failedTestsVerdict(reason: string, failures: readonly Shown[], observation: Observation): Verdict {
  const explained = failures.map(({ label, value, notes }) => {
    const fault = value === TEST_STOPPED ? faultIn(observation, label) : value === NOT_RUN && faultIn(observation);
    const thrown = parseValue(value);
    const why = thrown.kind === "thrown" ? [thrown.type, thrown.message].filter(Boolean).join(": ") : String(value);
    const words = !fault ? why : value === NOT_RUN ? `${why}. ${fault.reason}` : fault.reason;
    const title = [notes?.number, notes?.title].filter(Boolean).join(" ");
    return { fault: fault || undefined, line: bounded(`${label}${title && ` (${title})`}: ${words}`, 600) };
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
