import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Verdicts } from "../model/result.ts";

/** A student's bundle cannot make a second try that needs a staff solution, so it says which failures may not stand. */
export function withheldNotes(assignment: Assignment, verdicts: Verdicts): string[] {
  const failed = checksOf(assignment).filter(
    ({ key, withheldFiles }) => withheldFiles !== undefined && verdicts[key]?.status === "failed",
  );
  if (failed.length === 0) return [];
  const files = new Set(failed.flatMap(({ withheldFiles = [] }) => withheldFiles));
  return [
    `Your grade may be higher than this. Grading tries ${failed.map(({ key }) => key).join(", ")} again with the ` +
      `staff's ${[...files].join(" and ")}, so that a mistake in one part of your work does not cost points in another.`,
  ];
}
