import { join } from "node:path";
import type { State } from "../model/result.ts";
import { counted, studentLabel } from "../model/wording.ts";
import { renderSharedMistakes } from "../reports/class/terminal.ts";
import { secondOpinionsSentence } from "../reports/second-opinions.ts";
import { wantsColour } from "../reports/text/colour.ts";
import { asText, cut } from "../reports/text/visible.ts";
import { groupBy, listOf } from "../submissions/paths.ts";
import { gradeText, type Move } from "./moves.ts";
import { countOf, type Outcome } from "./outcome.ts";
import { flagsTogether } from "./publish.ts";

const STATES: readonly State[] = ["graded", "pending", "held", "error", "absent", "excused"];
const MOST_NAMES = 10;
const MOST_REASONS = 4;
const DRY_RUN = "This was a dry run: nothing was written.";
const LEFT_TO_REGRADE =
  "That is saved. A regrade is under way or was stopped, and grades.csv and index.html will follow when it finishes.";

/** What a command that changed grades prints at its end. */
export function printOutcome(outcome: Outcome, options: { readonly mistakes?: boolean } = {}): void {
  const { dry, graded } = outcome;
  if (outcome.leftToRegrade) {
    process.stdout.write(asText([...moves(outcome), dry ? DRY_RUN : LEFT_TO_REGRADE]));
    return;
  }
  const opinions = options.mistakes
    ? secondOpinionsSentence(outcome.students.flatMap(({ summary }) => summary.secondOpinions ?? []))
    : undefined;
  const sections = [
    asText([headline(outcome), ...(opinions === undefined ? [] : [opinions])]),
    asText(moves(outcome)),
    asText(attention(outcome)),
    options.mistakes && !dry ? renderSharedMistakes(graded, wantsColour(process.stdout)) : "",
    asText(nextSteps(outcome)),
  ];
  process.stdout.write(sections.filter(Boolean).join("\n"));
}

function headline(outcome: Outcome): string {
  const { students, graded } = outcome;
  const states = STATES.filter((state) => countOf(outcome, state) > 0).map(
    (state) => `${countOf(outcome, state)} ${state}`,
  );
  const scores = students.flatMap(({ summary }) => summary.score ?? []);
  const mean = Number((scores.reduce((a, b) => a + b, 0) / scores.length).toFixed(2));
  const average = scores.length > 0 ? ` Mean score ${mean} of ${graded.assignment.total}.` : "";
  return `${graded.assignment.id}: ${counted(students.length, "student")}, ${states.join(", ")}.${average}`;
}

function moves({ students, again, dry }: Outcome): string[] {
  if (!again) return [];
  const moved = students.flatMap(({ move, summary }) => (move ? [{ move, who: studentLabel(summary) }] : []));
  const added = students.filter(({ isNew }) => isNew).map(({ summary }) => studentLabel(summary));
  const kept = students.filter(({ keptHigher }) => keptHigher).length;
  const verb = dry ? "would move" : "moved";
  return [
    moved.length === 0 ? `Nobody ${verb}.` : `${counted(moved.length, "student")} ${verb}:`,
    ...[...groupBy(moved, ({ move }) => moveLines(move, "").join()).values()].flatMap((alike) =>
      moveLines(alike[0].move, alike.map(({ who }) => who).join(", ")),
    ),
    ...(added.length > 0 ? [`New: ${listOf(added, MOST_NAMES)}.`] : []),
    ...(kept > 0
      ? [
          `${counted(kept, "student keeps", "students keep")} an earlier, higher score. To end that, grade with --no-keep-higher.`,
        ]
      : []),
  ];
}

/** Students who moved alike share these lines. */
function moveLines({ from, to, why }: Move, who: string): string[] {
  return [
    `  ${who}  ${gradeText(from)} → ${gradeText(to)}`,
    ...why.slice(0, MOST_REASONS).map((reason) => `      ${cut(reason, 200)}`),
    ...(why.length > MOST_REASONS ? [`      and ${why.length - MOST_REASONS} more`] : []),
  ];
}

function attention({ students, warnings }: Outcome): string[] {
  const troubles = students.map(({ summary }) => ({
    summary,
    flags: summary.state === "held" || summary.state === "error" ? [`${summary.state}. ${summary.reason}`] : [],
  }));
  const lines = [...flagsTogether(troubles, MOST_NAMES), ...flagsTogether(students, MOST_NAMES), ...warnings];
  return lines.length === 0 ? [] : ["Needs attention:", ...lines.map((line) => `  ${line}`)];
}

function nextSteps(outcome: Outcome): string[] {
  const { folder } = outcome.graded;
  if (outcome.dry) return [DRY_RUN];
  return [
    ...(countOf(outcome, "error") > 0
      ? ["An error is the grader's fault, not the student's. Grading again retries it."]
      : []),
    ...(countOf(outcome, "pending") > 0 ? [`What awaits staff: goldstar marks list ${folder}`] : []),
    `Grades: ${join(folder, "grades.csv")}`,
    `Report: ${join(folder, "index.html")}`,
  ];
}
