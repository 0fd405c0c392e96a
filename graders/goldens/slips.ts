import type { Check } from "../model/check.ts";
import type { Observation } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";

const NOT_FOUND_STATUS = 127;
/** As dash, bash and make put it. A program's own "word: not found" has no line number before it. */
const SHELL_COMPLAINT = /^.{1,100}(?:: \d+: \S+: not found|: command not found)$/m;

/** Advice for a spec's author, where a check that the reference fails looks like a common slip. */
export function likelySlip({ action }: Check, observation: Observation, verdict?: Verdict): string {
  if (verdict?.difference?.expected === "golden") return ". For the reference's own output, write { golden: true }";
  if (action.kind !== "probe") return "";
  if (verdict?.cause === "missing" && /^\w+ is missing\.$/.test(verdict.reason ?? ""))
    return ". A probe must import or require what it uses, in its own code or in `setup`";
  const onlyPrints = observation.values.length === 0 && observation.stdout !== "";
  return onlyPrints ? ". A probe is judged by what it gives to show(...), and not by what it prints" : "";
}

/** An explanation, where the reference or its build called a program that the sandbox does not have. */
export function commandNotFound({ expect }: Check, observation: Observation): string | undefined {
  if (expect.exit === NOT_FOUND_STATUS) return undefined;
  const [explanation] = [observation, ...(observation.parts ?? [])].flatMap(({ exit, stderr, fault }) => {
    const complaint = SHELL_COMPLAINT.exec(`${stderr}\n${fault?.detail ?? ""}`)?.[0];
    if (exit !== NOT_FOUND_STATUS && complaint === undefined) return [];
    const what =
      exit === NOT_FOUND_STATUS ? "exit status 127 means that a command was not found" : "a command was not found";
    return `${what}${complaint === undefined ? "" : ` (${complaint})`}. Check its spelling. If it is installed, name it under "tools", so that the sandbox has it too.`;
  });
  return explanation;
}
