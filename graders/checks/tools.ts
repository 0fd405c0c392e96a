import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { toolsForCommand } from "./invocation.ts";
import { kindOf } from "./kinds.ts";

/** The programs and packages that the assignment's checks need, by name. */
export function toolsNeeded(assignment: Assignment): string[] {
  return [...new Set(checksOf(assignment).flatMap((check) => toolsNeededBy(check, assignment)))];
}

export function toolsNeededBy({ action, scene }: Check, assignment: Assignment): readonly string[] {
  return [
    ...kindOf(action).needs(action, assignment),
    ...(scene.command ? toolsForCommand(scene.command, assignment) : []),
  ];
}
