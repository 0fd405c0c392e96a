import { checksOf } from "../../model/assignment.ts";
import type { Variation } from "../../model/query.ts";
import { recorded } from "../judge-parts.ts";
import type { Flaw } from "../kind.ts";
import { faultVerdict } from "../verdict.ts";
import { aspectsOf, judgeQuery, outcomeOf, type QueryJudging } from "./judge.ts";

const DEPENDS_ON: Readonly<Record<Exclude<Variation, "nothing">, string>> = {
  again: "the reference's answer changes from run to run. Look for random(), or for the time of day, which `now` fixes",
  ties: "the reference's LIMIT or OFFSET cuts through rows that tie, so a correct query could give other rows. Order by one more column, and say so in the handout",
  shuffled:
    "the reference's answer changes when the stored rows are shuffled, so a correct query could give another. Look for a LIMIT that has no ORDER BY or cuts a tie, a column that is neither grouped nor aggregated, or an aggregate that joins texts in no set order",
  later: "the reference's answer depends on today's date. Fix the clock with `now`",
};

/** Why grades could not rest on this run of the reference. A stored golden has neither its errors nor its variations. */
export function flawInReference(judging: QueryJudging): Flaw | undefined {
  const { observation, check } = judging;
  if (observation.fault !== undefined) return undefined;
  if (observation.crash !== undefined)
    return { problem: "the reference has an error", verdict: faultVerdict({ ...observation.crash, cause: "crash" }) };
  const problem = unclearIn(judging);
  if (problem !== undefined) return { problem };
  if (judgeQuery(judging).status !== "passed") return undefined;
  for (const part of observation.parts ?? []) {
    const { variation = "shuffled" } = outcomeOf(part);
    const verdict = judgeQuery({ ...judging, observation: part });
    if (variation === "nothing") {
      if (verdict.status === "passed" && check.requires.length === 0)
        return { problem: "a file that does nothing would pass. Give the check something to judge, or `requires`" };
    } else if (part.fault !== undefined) {
      return { problem: "the reference could not be tried on shuffled rows within the check's limits", verdict };
    } else if (verdict.status !== "passed") return { problem: DEPENDS_ON[variation], verdict };
  }
  return undefined;
}

/** What the spec leaves open, or asks for in vain. */
function unclearIn({ check: { action }, golden, assignment }: QueryJudging): string | undefined {
  const outcome = outcomeOf(recorded(golden));
  const { result, several, changes = [], after = [], needsAfter } = outcome;
  const aspects = aspectsOf(action, outcome);
  const broken = after.find(({ error, refused }) => error !== undefined && !refused);
  if (broken !== undefined) return `a statement of \`after\` fails on the reference (${broken.error})`;
  if (aspects.includes("result") && result === undefined) return "the reference has no query that gives a result";
  if (aspects.includes("result") && several !== undefined)
    return `the reference has ${several.count} queries, and only the last would be judged. Give each its own file or \`part\``;
  if (result !== undefined && changes.length > 0 && action.judge === undefined)
    return "the reference both changes tables and gives a result. Say which counts, with `judge: result` or `judge: tables`";
  const unknown = action.tables?.find((name) => !changes.some((one) => one.name.toLowerCase() === name.toLowerCase()));
  if (unknown !== undefined) return `\`tables\` names ${unknown}, which the reference does not create or change`;
  const isTried = checksOf(assignment).some(
    ({ action: other }) => other.kind === "query" && other.file === action.file && other.after !== undefined,
  );
  if (needsAfter === undefined || isTried || action.judge !== undefined) return undefined;
  return `the reference has ${needsAfter}, which is judged only by what it does. Add a check with \`after\`, whose statements try it`;
}
