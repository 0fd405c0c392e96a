import type { Check } from "../model/check.ts";
import type { Observation } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";

/** Advice for a spec's author, where a check that the reference fails looks like a common slip. */
export function likelySlip({ action }: Check, observation: Observation, verdict?: Verdict): string {
  if (verdict?.difference?.expected === "golden") return ". For the reference's own output, write { golden: true }";
  if (action.kind !== "probe") return "";
  if (verdict?.cause === "missing" && /^\w+ is missing\.$/.test(verdict.reason ?? ""))
    return ". A probe must import or require what it uses, in its own code or in `setup`";
  const onlyPrints = observation.values.length === 0 && observation.stdout !== "";
  return onlyPrints ? ". A probe is judged by what it gives to show(...), and not by what it prints" : "";
}
