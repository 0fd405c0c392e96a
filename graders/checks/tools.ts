import { type Assignment, checksOf } from "../model/assignment.ts";
import { kindOf } from "./kinds.ts";

/** The programs and packages that the assignment's checks need, by name. */
export function toolsNeeded(assignment: Assignment): string[] {
  return [...new Set(checksOf(assignment).flatMap(({ action }) => kindOf(action).needs(action, assignment)))];
}
