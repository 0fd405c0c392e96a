import type { Allowance } from "../gradebook/late.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Directory } from "../store/directory.ts";
import { listOf } from "../submissions/paths.ts";
import type { Class, Student } from "../submissions/student.ts";

/**
 * Adds the extensions that `collect` was given, so that work which it took as on time is not then charged as late.
 * A row of grade's own sheet wins. Where a deadline differs from the one that chose the commit, staff are warned.
 */
export function withCollected(
  given: ReadonlyMap<Student, Allowance>,
  { id, late }: Assignment,
  present: Directory,
  collected: Class["collected"],
): { extensions: ReadonlyMap<Student, Allowance>; warnings: string[] } {
  if (collected === undefined) return { extensions: given, warnings: [] };
  const extensions = new Map(given);
  const changed: string[] = [];
  for (const [rosterId, deadline] of collected.deadlines) {
    const student = present.find(rosterId);
    if (typeof student !== "object") continue;
    const own = given.get(student);
    if (own === undefined && Object.keys(deadline).length > 0)
      extensions.set(student, { ...deadline, student: student.id });
    if (own !== undefined && (own.due !== deadline.due || own.extraDays !== deadline.extraDays))
      changed.push(student.id);
  }
  const warnings = [
    collected.assignment !== id && `The commits were collected for ${collected.assignment}, and not for ${id}.`,
    collected.due !== late?.due && "The spec's deadline has changed since the commits were chosen. Collect again.",
    changed.length > 0 &&
      `The commits of ${listOf(changed, 10)} were chosen by another deadline. Collect again with --extensions.`,
  ];
  return { extensions, warnings: warnings.filter((warning) => warning !== false) };
}
