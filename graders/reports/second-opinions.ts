import type { SecondOpinion } from "../model/observation.ts";
import type { Result } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import { groupBy } from "../submissions/paths.ts";
import { cut } from "./text/visible.ts";

type Outcome = SecondOpinion["outcome"];

export function outcomesOf({ secondOpinions = {} }: Result): Outcome[] {
  return Object.values(secondOpinions).map(({ outcome }) => outcome);
}

/** For staff: how many second opinions there were, and what came of them. Undefined if there were none. */
export function secondOpinionsSentence(outcomes: readonly Outcome[]): string | undefined {
  if (outcomes.length === 0) return undefined;
  const count = (outcome: Outcome): number => outcomes.filter((each) => each === outcome).length;
  const asked = counted(outcomes.length, "failure was", "failures were");
  const unsteady = count("unrepeatable") > 0 ? ` The results did not repeat on ${count("unrepeatable")}.` : "";
  return `Second opinions: ${asked} run again by the plain route, and it disagreed on ${count("disagreed") || "none"}.${unsteady}`;
}

/** For staff: a sentence for each way in which Goldstar's own route failed where the plain route did not. */
export function disagreementsIn({ secondOpinions = {} }: Result): string[] {
  const disagreed = Object.entries(secondOpinions).filter(([, { outcome }]) => outcome === "disagreed");
  return [...groupBy(disagreed, ([, { firstFailure = "" }]) => cut(firstFailure, 200))].map(
    ([failure, checks]) =>
      `The second opinion disagreed on ${checks.map(([key]) => key).join(", ")}, and its result counts. The first run had failed: ${failure}`,
  );
}
