import { type CsvValue, writeCsv } from "../gradebook/csv.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Result } from "../model/result.ts";
import { exactly, rounded, sum } from "../scoring/points.ts";
import type { ClassRow } from "../store/record.ts";

const BEFORE = ["student", "state", "score", "max_score", "auto_score", "name"];
const AFTER = ["adjustments", "days_late", "note"];

/** `roster_id` comes last, and only with a roster, so every other column is always in its place. */
export function gradesSheet({ rubric }: Assignment, rows: readonly ClassRow[]): string {
  const hasRoster = rows.some(({ listed }) => listed.rosterId !== undefined);
  const after = hasRoster ? [...AFTER, "roster_id"] : AFTER;
  const isTaken = (id: string): boolean => [...BEFORE, ...after].includes(id.toLowerCase());
  const header = [...BEFORE, ...rubric.map(({ id }) => (isTaken(id) ? `${id} (line)` : id)), ...after];
  return writeCsv([header, ...rows.map(({ cells, listed }) => (hasRoster ? [...cells, listed.rosterId] : cells))]);
}

/** A number that is not known is blank, never 0. */
export function gradesCells(result: Result, flags: readonly string[]): CsvValue[] {
  const { student, state, score, maxScore, autoScore, name, rubric, adjustments, daysLate, reason } = result;
  const judged = state === "graded" || state === "pending";
  const notes = [
    reason,
    ...flags.flatMap((flag) => flag.split(/(?<=\.) (?=[A-Z])/)).filter((sentence) => !reason?.includes(sentence)),
  ];
  return [
    ...[student, state, score, maxScore, judged ? autoScore : null, name],
    ...rubric.map((line) => line.score),
    judged ? rounded(sum(adjustments.map(({ points }) => exactly(points)))) : null,
    daysLate,
    notes.filter(Boolean).join(" ").replace(/\s+/g, " "),
  ];
}
