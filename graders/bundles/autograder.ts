import { basename, join } from "node:path";
import { findToolsFor } from "../checks/tools.ts";
import { writeAtomically } from "../files/disk.ts";
import { describeMissing, type Grader, openWholeGrader } from "../grading/grader.ts";
import { judgeAll, secondOpinionsIn } from "../grading/judge.ts";
import { languagesOf } from "../languages/table.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import { GraderError } from "../model/errors.ts";
import { inEachLanguage } from "../model/in-language.ts";
import type { Observations } from "../model/observation.ts";
import type { Result } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { renderGradescope } from "../reports/ci/gradescope.ts";
import { forStudent } from "../reports/redact.ts";
import { toHundredths } from "../reports/wording.ts";
import { isRoot } from "../sandbox/platform.ts";
import { unreachableAsUser } from "../sandbox/user.ts";
import { scoreResult, unscoredResult } from "../scoring/score.ts";
import { takeIn } from "../submissions/intake.ts";
import { latenessOnGradescope } from "./lateness.ts";

const REPORT_EVERY = 1000;
const UNFINISHED = { kind: "skipped", reason: "The autograder stopped before this check." } as const;

/**
 * Grades the submission in Gradescope's layout below `root`. The results file is valid at every moment. Gradescope
 * throws it away at its own timeout, so this stops a little before `minutes` have passed.
 */
export async function autograde(assignment: Assignment, root: string, minutes: number): Promise<void> {
  const student = basename(root);
  const publish = (result: Result): void =>
    writeAtomically(
      join(root, "results", "results.json"),
      renderGradescope(forStudent(withLatePenalty(result), assignment.reveal), assignment, result),
    );
  const intake = await takeIn(join(root, "submission"), assignment);
  if (intake.kind === "held") return publish(unscoredResult(assignment, student, "held", intake.reason));
  const lateness = await latenessOnGradescope(assignment.late, join(root, "submission_metadata.json"));
  const report = async (observed: Observations, more: readonly string[] = []): Promise<void> => {
    const all = checksOf(assignment).map(({ key }) => {
      const one = observed[key];
      return [key, one === undefined || one.kind === "skipped" ? UNFINISHED : one];
    });
    const verdicts = await judgeAll(assignment, Object.fromEntries(all));
    const notes = [...(lateness.notes ?? []), ...more];
    const secondOpinions = secondOpinionsIn(observed);
    publish(scoreResult({ ...lateness, assignment, student, verdicts, work: intake.work, notes, secondOpinions }));
  };
  await report({});
  const grader = await openHostedGrader(assignment, root);
  try {
    const allowed = minutes * 60_000;
    const left = allowed - Math.min(30_000, allowed / 5) - process.uptime() * 1000;
    const { observed, finished } = await observeFor(left, grader, intake.work, report);
    await report(observed, finished ? [] : ["Time ran out before every check had run. Tell your course's staff."]);
  } finally {
    await grader.close();
  }
}

/** While the image is built: refuses a toolchain that would fail students later, and does the work of a first run. */
export async function prepareImage(assignment: Assignment): Promise<string> {
  const { found, missing } = await findToolsFor(assignment);
  if (missing.length > 0) throw new GraderError([...new Set(missing.map(describeMissing))].join("\n"));
  const tools = [...found.values()];
  const obstacle = isRoot() ? unreachableAsUser(tools.flatMap(({ path, readable }) => [path, ...readable])) : undefined;
  if (obstacle !== undefined) throw new GraderError(`A tool cannot run: ${obstacle.problem}.\nFix: ${obstacle.fix}`);
  for (const language of inEachLanguage(assignment).flatMap(({ toolchain }) => languagesOf(toolchain)))
    await language.tools.warmUp?.(found);
  return `Ready to grade ${assignment.id}. ${tools.map(({ name, version }) => `${name} ${version}`).join(", ")}`;
}

/** The whole of `root` is secret: beside the hidden checks and the results, the metadata holds earlier results. */
async function openHostedGrader(assignment: Assignment, root: string): Promise<Grader> {
  const grader = await openWholeGrader(assignment, { level: isRoot() ? "user" : undefined, jobs: 1, secret: [root] });
  if (grader.environment.sandbox !== "none") return grader;
  await grader.close();
  throw new GraderError("There is no sandbox here to keep the hidden checks from the student's code. Run as root.");
}

/** Reports what has been observed so far at intervals, one report at a time. */
async function observeFor(
  milliseconds: number,
  grader: Grader,
  work: Work,
  report: (observed: Observations) => Promise<void>,
): Promise<{ observed: Observations; finished: boolean }> {
  let latest: Observations = {};
  let reported = latest;
  let reporting: Promise<void> | undefined;
  let isOver = false;
  const ticker = setInterval(() => {
    if (reported === latest || reporting !== undefined) return;
    reported = latest;
    reporting = report(latest)
      .catch(console.error)
      .finally(() => {
        reporting = undefined;
      });
  }, REPORT_EVERY);
  let deadline: NodeJS.Timeout | undefined;
  try {
    const observed = await Promise.race([
      grader.observe(work, {
        async isWanted(_check, soFar) {
          latest = { ...soFar };
          return !isOver;
        },
      }),
      new Promise<undefined>((resolve) => {
        deadline = setTimeout(() => resolve(undefined), Math.max(0, milliseconds));
      }),
    ]);
    return { observed: observed ?? latest, finished: observed !== undefined };
  } finally {
    isOver = true;
    clearTimeout(deadline);
    clearInterval(ticker);
    await reporting;
  }
}

/** Gradescope adds the marks given by hand itself, so a result that awaits them must carry its penalty already. */
function withLatePenalty(result: Result): Result {
  const penalty = result.adjustments.find(({ kind }) => kind === "late")?.points ?? 0;
  return { ...result, autoScore: Math.max(0, toHundredths(result.autoScore + penalty)) };
}
