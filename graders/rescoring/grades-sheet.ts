import { writeCsv } from "../gradebook/csv.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Result } from "../model/result.ts";
import { exactly, rounded, sum } from "../scoring/points.ts";

const BEFORE = ["student", "state", "score", "max_score", "auto_score", "name"];
const AFTER = ["adjustments", "days_late", "note"];

/** The first line of grades.csv. */
export function gradesHeader({ rubric }: Assignment): string {
  const isTaken = (id: string): boolean => [...BEFORE, ...AFTER].includes(id.toLowerCase());
  return writeCsv([[...BEFORE, ...rubric.map(({ id }) => (isTaken(id) ? `${id} (line)` : id)), ...AFTER]]);
}

/** A number that is not known is blank, never 0. */
export function gradesRow(result: Result, flags: readonly string[]): string {
  const { student, state, score, maxScore, autoScore, name, rubric, adjustments, daysLate, reason } = result;
  const judged = state === "graded" || state === "pending";
  const notes = [
    reason,
    ...flags.flatMap((flag) => flag.split(/(?<=\.) (?=[A-Z])/)).filter((sentence) => !reason?.includes(sentence)),
  ];
  return writeCsv([
    [
      ...[student, state, score, maxScore, judged ? autoScore : null, name],
      ...rubric.map((line) => line.score),
      judged ? rounded(sum(adjustments.map(({ points }) => exactly(points)))) : null,
      daysLate,
      notes.filter(Boolean).join(" ").replace(/\s+/g, " "),
    ],
  ]);
}
