import { NOT_CHOSEN, type Result, type Verdict } from "../model/result.ts";
import type { Intake } from "../model/work.ts";
import { scoreResult, unscoredResult } from "../scoring/score.ts";
import type { Observer } from "./grader.ts";
import { judgeAll, secondOpinionsIn } from "./judge.ts";
import { withRequirements } from "./selection.ts";

const LEFT_OUT: Verdict = { status: "skipped", reason: NOT_CHOSEN };

/** The whole pipeline for one submission, with no staff marks and no late policy. `only` holds check keys. */
export async function gradeOne(
  grader: Observer,
  intake: Intake,
  student: string,
  only?: readonly string[],
): Promise<Result> {
  const { assignment, environment } = grader;
  if (intake.kind === "held") return unscoredResult(assignment, student, "held", intake.reason);
  const { work } = intake;
  const observations = await grader.observe(work, { only: only && withRequirements(assignment, only) });
  const all = await judgeAll(assignment, observations);
  const verdicts = Object.fromEntries(
    Object.entries(all).map(([key, verdict]) => [key, only?.includes(key) === false ? LEFT_OUT : verdict]),
  );
  return scoreResult({
    assignment,
    student,
    verdicts,
    work,
    environment,
    secondOpinions: secondOpinionsIn(observations),
  });
}
