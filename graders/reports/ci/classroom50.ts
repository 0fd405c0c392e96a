import type { LineResult, Result } from "../../model/result.ts";
import type { RenderContext } from "../context.ts";
import { printableJson } from "../json.ts";
import { cut, visible } from "../text/visible.ts";
import { hasPoints, lineStatusOf, pointsOf, STATUS_NAMES, signed, summary } from "../wording.ts";

interface Classroom50Test {
  readonly "test-name": string;
  readonly passed: boolean;
  readonly score: number;
  readonly "max-score": number;
}

/** Classroom 50's result.json. Outside its runner, the fields that come from the runner say `local`. */
export function renderClassroom50(result: Result, { env }: Pick<RenderContext, "env">): string {
  const tests = [...(hasPoints(result) ? rubricTests(result) : []), ...remarks(result)];
  const commit = env.COMMIT_URL || "local";
  return printableJson({
    schema: "classroom50/result/v1",
    classroom: env.CLASSROOM || "local",
    assignment: env.ASSIGNMENT || result.assignment,
    assignment_type: env.ASSIGNMENT_TYPE || "individual",
    owner: env.OWNER || result.student,
    submission: env.SUBMISSION_TAG || "submit/local",
    commit,
    release: env.RELEASE_URL || commit,
    review: env.REVIEW_URL || commit,
    datetime: new Date().toISOString().replace(/\.\d+Z$/, "Z"),
    score: sum(tests.map((test) => test.score)),
    "max-score": sum(tests.map((test) => test["max-score"])),
    tests,
  });
}

/**
 * Every number must be a whole one between 0 and its maximum, and the rows must add up. So the score is rounded
 * down once, which never turns a lost point into full marks, and is then shared among the lines.
 */
function rubricTests(result: Result): Classroom50Test[] {
  const { rubric, maxScore } = result;
  const total = Math.ceil(maxScore);
  const exact = result.score ?? result.autoScore;
  const maxima = apportion(
    total,
    rubric.map((line) => line.maxScore),
    rubric.map((line) => Math.ceil(line.maxScore)),
  );
  const scores = apportion(
    exact >= maxScore ? total : Math.max(0, Math.floor(exact)),
    rubric.map((line) => line.score ?? line.autoScore),
    maxima,
  );
  return rubric.map((line, index) => ({
    "test-name": nameOf(line, `${scores[index]}/${maxima[index]}`),
    passed: lineStatusOf(line) === "passed",
    score: scores[index] ?? 0,
    "max-score": maxima[index] ?? 0,
  }));
}

function nameOf(line: LineResult, wholePoints: string): string {
  const title = visible(line.title);
  if (line.score === null) {
    return `${title} (not final: ${line.manual ? STATUS_NAMES.manual : "some checks are hidden, not run or await staff"})`;
  }
  return pointsOf(line) === wholePoints ? title : `${title} (${pointsOf(line)})`;
}

function remarks(result: Result): Classroom50Test[] {
  const remark = (text: string, passed: boolean): Classroom50Test => ({
    "test-name": cut(visible(text), 500),
    passed,
    score: 0,
    "max-score": 0,
  });
  return [
    ...result.adjustments.map(({ points, reason }) => remark(`${signed(points)}: ${reason}`, points >= 0)),
    ...(result.state === "graded" ? [] : [remark(summary(result), false)]),
  ];
}

/** Whole numbers that add up to `total`, each within its cap and as near to its share as can be. */
function apportion(total: number, shares: readonly number[], caps: readonly number[]): number[] {
  const parts = shares.map((share, index) => {
    const cap = caps[index] ?? 0;
    return { share, cap, whole: Math.min(cap, Math.max(0, Math.floor(share))) };
  });
  for (let gap = total - sum(parts.map(({ whole }) => whole)); gap !== 0; gap -= Math.sign(gap)) {
    const step = Math.sign(gap);
    const [best] = parts
      .filter(({ whole, cap }) => whole + step >= 0 && whole + step <= cap)
      .sort((a, b) => step * (b.share - b.whole - (a.share - a.whole)));
    if (best === undefined) break;
    best.whole += step;
  }
  return parts.map(({ whole }) => whole);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
