import type { CheckResult, LineResult, Result } from "../../model/result.ts";
import type { RenderContext } from "../context.ts";
import { explainAsText } from "../explain.ts";
import { printableJson } from "../json.ts";
import { disagreementsIn, outcomesOf, secondOpinionsSentence } from "../second-opinions.ts";
import { cut, visible } from "../text/visible.ts";
import {
  fullTitle,
  hasPoints,
  type KeyedCheck,
  keyedChecksIn,
  keyedChecksOf,
  SYMBOLS,
  signed,
  summary,
  toHundredths,
} from "../wording.ts";

interface GradescopeTest {
  readonly name: string;
  readonly status: "passed" | "failed";
  readonly score?: number;
  readonly max_score?: number;
  readonly output: string;
  readonly visibility: "visible" | "hidden" | "after_published";
}

const LONGEST_OUTPUT = 20_000;

/**
 * Gradescope's results.json. Students get what they may see of hidden checks once grades are published, and staff
 * get the whole of them in rows that stay hidden. A result without points carries no score at all, which Gradescope
 * reports as a fault of the autograder: any number would become the student's grade.
 */
export function renderGradescope(shown: Result, context: Pick<RenderContext, "reveal">, whole: Result): string {
  const scored = hasPoints(shown);
  // The top-level output is always visible, so it tells nothing of how the hidden checks went.
  const secret = keyedChecksOf(shown).some(({ check }) => check.hidden && check.status !== "skipped");
  const rest = toHundredths(shown.maxScore - shown.public.maxScore);
  const opening =
    scored && secret
      ? `${shown.public.score} of ${shown.public.maxScore} public points; ${rest} more are hidden or marked by hand.`
      : summary(shown);
  const adjustments = shown.adjustments.map(({ points, reason }) => `${signed(points)}: ${reason}`);
  return printableJson({
    ...(scored && { score: shown.score ?? shown.autoScore }),
    output: [opening, ...(secret ? [] : adjustments), ...shown.notes].map(visible).join("\n"),
    output_format: "text",
    test_output_format: "text",
    test_name_format: "text",
    visibility: "visible",
    stdout_visibility: "hidden",
    extra_data: { state: shown.state, final: shown.state === "graded" },
    tests: [
      ...unfinished(shown),
      ...shown.rubric.flatMap((line) => testsOf(line, scored)),
      ...(secret && adjustments.length > 0 ? [adjustmentsTest(adjustments)] : []),
      ...(context.reveal === "all" ? [] : staffTests(whole)),
      ...disagreementTests(whole),
    ],
  });
}

/** Marks by hand are Gradescope's own business. Anything else that is unsettled makes the score too low. */
function unfinished(result: Result): GradescopeTest[] {
  const open = keyedChecksOf(result).filter(({ check }) => check.score === null).length;
  if (result.state === "graded" || (result.state === "pending" && open === 0)) return [];
  const output = hasPoints(result)
    ? `The score leaves out checks that were not run or that await staff: ${open} in all.`
    : visible(summary(result));
  return [{ name: "This is not a final grade", status: "failed", output, visibility: "visible" }];
}

/** A line's score would give its hidden checks away, so a line that has some is split in two. */
function testsOf(line: LineResult, scored: boolean): GradescopeTest[] {
  const keyedChecks = keyedChecksIn(line);
  const hidden = keyedChecks.filter(({ check }) => check.hidden);
  const open = keyedChecks.filter(({ check }) => !check.hidden);
  const points = (score: number, most: number, part: readonly KeyedCheck[]): Partial<GradescopeTest> =>
    scored && part.some(({ check }) => check.score !== null)
      ? { score: toHundredths(score), max_score: toHundredths(most) }
      : {};
  const whole = line.score ?? line.autoScore;
  const name = visible(line.title);
  if (keyedChecks.length === 0) return [];
  if (hidden.length === 0) return [{ ...testOf(name, open), ...points(whole, line.maxScore, open) }];
  if (open.length === 0) return [{ ...testOf(name, hidden), ...points(whole, line.maxScore, hidden) }];
  // The checks' shares are already rounded, so they are scaled to add up to the line again.
  const scale = line.maxScore / (total(keyedChecks, (check) => check.maxScore) || 1);
  const most = toHundredths(scale * total(open, (check) => check.maxScore));
  // From the public verdicts alone: in a line that is all or nothing, their scores depend on the hidden ones.
  const visibleScore = toHundredths(scale * total(open, (check) => check.maxScore * shareEarned(check)));
  return [
    { ...testOf(name, open), ...points(visibleScore, most, open) },
    { ...testOf(`${name} (hidden checks)`, hidden), ...points(whole - visibleScore, line.maxScore - most, hidden) },
  ];
}

function shareEarned({ status, credit }: CheckResult): number {
  return status === "passed" ? 1 : status === "failed" && credit ? credit.earned / credit.outOf : 0;
}

function total(keyedChecks: readonly KeyedCheck[], pointsOf: (check: CheckResult) => number): number {
  return keyedChecks.reduce((sum, { check }) => sum + pointsOf(check), 0);
}

function testOf(name: string, keyedChecks: readonly KeyedCheck[]): GradescopeTest {
  const sections = keyedChecks.map(({ check }) =>
    `${SYMBOLS[check.status]} ${visible(check.title)}\n${explainAsText(check).replace(/^(?=.)/gm, "    ")}`.trimEnd(),
  );
  return {
    name,
    status: keyedChecks.every(({ check }) => check.status === "passed") ? "passed" : "failed",
    output: cut(sections.join("\n"), LONGEST_OUTPUT),
    visibility: keyedChecks.some(({ check }) => check.hidden) ? "after_published" : "visible",
  };
}

function adjustmentsTest(adjustments: readonly string[]): GradescopeTest {
  const output = adjustments.map(visible).join("\n");
  return { name: "Adjustments", status: "passed", output, visibility: "after_published" };
}

function disagreementTests(whole: Result): GradescopeTest[] {
  const lines = disagreementsIn(whole);
  const output = [secondOpinionsSentence(outcomesOf(whole)) ?? "", ...lines].map(visible).join("\n");
  return lines.length === 0
    ? []
    : [{ name: "For staff: second opinions", status: "passed", output, visibility: "hidden" }];
}

function staffTests(whole: Result): GradescopeTest[] {
  return keyedChecksOf(whole)
    .filter(({ check }) => check.hidden && check.status !== "passed" && check.status !== "skipped")
    .map((keyed) => ({ ...testOf(`For staff: ${visible(fullTitle(keyed))}`, [keyed]), visibility: "hidden" }));
}
