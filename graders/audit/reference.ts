import type { Observer } from "../grading/grader.ts";
import { judgeAll } from "../grading/judge.ts";
import { checksOf } from "../model/assignment.ts";
import { GraderError } from "../model/errors.ts";
import type { Observations } from "../model/observation.ts";
import type { Verdicts } from "../model/result.ts";
import { scoreResult } from "../scoring/score.ts";
import type { ReferenceFindings } from "./findings.ts";
import { timeOf } from "./limits.ts";
import type { AuditRun } from "./run.ts";

export interface ReferenceAudit {
  readonly findings: ReferenceFindings;
  readonly problems: readonly string[];
  /** A run that passed every check under the spec's own limits. */
  readonly baseline?: Observations;
}

/** `squeezed` grades under half of every limit: passing there is what headroom means. */
export async function auditReference(grader: Observer, squeezed: Observer, run: AuditRun): Promise<ReferenceAudit> {
  const { assignment } = grader;
  const checks = checksOf(assignment);
  const scoreOf = (verdicts: Verdicts): number => scoreResult({ assignment, student: "reference", verdicts }).autoScore;
  const runs: Observations[] = [];
  await run.each([...[grader, grader, squeezed].entries()], "runs of the reference", async ([index, observer]) => {
    runs[index] = await observer.observe(run.reference, { secondOpinions: false });
  });
  const [baseline = {}] = runs;
  const rounds = await Promise.all(runs.map((observed) => judgeAll(assignment, observed)));
  const problems: string[] = [];
  let isSteady = true;
  for (const { key } of checks) {
    const round = rounds.findIndex((verdicts) => verdicts[key]?.status !== "passed");
    const { status, reason, cause } = rounds[round]?.[key] ?? {};
    if (status === "error") throw new GraderError(`${key}: ${reason}`);
    const lacksRoom = round === rounds.length - 1 && /timeout|limit/.test(cause ?? "");
    if (lacksRoom)
      problems.push(`The reference needs over half of a limit in ${key}, so a correct program may not fit. ${reason}`);
    else if (round >= 0) problems.push(`The reference does not pass ${key} on run ${round + 1}. ${reason}`);
    isSteady &&= round < 0 || round === rounds.length - 1;
  }
  const [slowest] = checks
    .filter(({ action }) => action.kind !== "build")
    .map(({ key, scene }) => ({ check: key, time: timeOf(baseline, key), limit: scene.limits.time }))
    .sort((a, b) => b.time / b.limit - a.time / a.limit);
  const maxScore = scoreOf(Object.fromEntries(checks.map(({ key }) => [key, { status: "passed" }])));
  return {
    findings: { maxScore, scores: rounds.map(scoreOf), slowest },
    problems,
    baseline: isSteady ? baseline : undefined,
  };
}
