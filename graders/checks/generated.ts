import type { Action, ActionOf } from "../model/check.ts";
import { NOTHING_OBSERVED, type Observation } from "../model/observation.ts";
import { counted } from "../model/wording.ts";
import { errorOutputOf } from "./error-output.ts";
import type { Kind } from "./kind.ts";
import { type Judgement, PASSED, withCredit } from "./verdict.ts";

/** Many cases of another kind, smallest first. `kindOf` is passed in because the table of kinds holds this one too. */
export function generated(kindOf: (action: Action) => Kind<Action>): Kind<ActionOf<"generated">> {
  return {
    needs: ({ cases }, assignment) => cases.slice(0, 1).flatMap((one) => kindOf(one).needs(one, assignment)),
    inputs: ({ cases }, assignment) => cases.map((one) => kindOf(one).inputs?.(one, assignment) ?? one),
    goldenUse(check) {
      const [action] = check.action.cases;
      return (action && kindOf(action).goldenUse?.({ ...check, action })) ?? "none";
    },
    entries: ({ cases }) => cases.flatMap((one) => kindOf(one).entries?.(one) ?? []),
    async observe({ cases }, stage) {
      const parts: Observation[] = [];
      for (const one of cases) {
        const part = await kindOf(one).observe(one, stage);
        parts.push(part);
        // Hundreds of timeouts would hold up the class, and say no more than the first.
        if (part.fault !== undefined && part.fault.cause !== "crash") break;
      }
      return { ...NOTHING_OBSERVED, parts, time: Math.max(0, ...parts.map((part) => part.time ?? 0)) };
    },
    async judge({ check, observation, golden, assignment }) {
      const { cases } = check.action;
      const verdicts: Judgement[] = [];
      for (const [index, action] of cases.entries()) {
        const part = observation.parts?.[index];
        if (part === undefined) break;
        const one = { ...check, action, partial: false };
        verdicts.push(
          await kindOf(action).judge({ check: one, observation: part, golden: golden?.parts?.[index], assignment }),
        );
      }
      const right = verdicts.filter(({ status }) => status === "passed").length;
      if (right === cases.length) return PASSED;
      const at = verdicts.findIndex(({ status }) => status !== "passed");
      const smallest: Judgement = verdicts[at] ?? {
        status: "error",
        reason: "Some cases were not run.",
      };
      const tally = `This is the smallest case that fails; ${right} of ${counted(cases.length, "case")} passed.`;
      const stderr = errorOutputOf(observation.parts?.[at] ?? NOTHING_OBSERVED, smallest, assignment.handIn.files);
      const { credit: _ofOneCase, ...failure } = smallest;
      const verdict = { ...failure, stderr, advice: [smallest.advice, tally].filter(Boolean).join(" ") };
      // A validator may give a case a share. Without `partial`, the worst case decides.
      const shares = cases.map((_, index) => shareOf(verdicts[index]));
      const sum = shares.reduce((total, share) => total + share, 0);
      const least = shares.reduce((low, share) => Math.min(low, share), 1);
      return check.partial ? withCredit(verdict, true, sum, cases.length) : withCredit(verdict, true, least, 1);
    },
  };
}

function shareOf(verdict: Judgement | undefined): number {
  if (verdict?.status === "passed") return 1;
  return verdict?.credit === undefined ? 0 : verdict.credit.earned / verdict.credit.outOf;
}
