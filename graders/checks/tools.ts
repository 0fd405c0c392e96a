import type { MissingTool } from "../languages/language.ts";
import { type FoundTools, findTools } from "../languages/tools.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { inEachLanguage } from "../model/in-language.ts";
import { toolsForCommand } from "./invocation.ts";
import { kindOf } from "./kinds.ts";

/** The programs and packages that the assignment's checks need, by name, in all of its languages. */
export function toolsNeeded(assignment: Assignment): string[] {
  return [
    ...new Set(
      inEachLanguage(assignment).flatMap((one) => checksOf(one).flatMap((check) => toolsNeededBy(check, one))),
    ),
  ];
}

export interface AssignmentTools extends FoundTools {
  /** In the order of `inEachLanguage`. */
  readonly byLanguage: readonly FoundTools[];
  /** Empty as long as some language can run: one that nobody may use need not be installed. */
  readonly blocking: readonly MissingTool[];
}

export async function findToolsFor(assignment: Assignment): Promise<AssignmentTools> {
  const byLanguage = await Promise.all(
    inEachLanguage(assignment).map((one) => findTools(toolsNeeded(one), one.toolchain)),
  );
  const missing = [...new Map(byLanguage.flatMap((one) => one.missing.map((tool) => [tool.name, tool]))).values()];
  return {
    byLanguage,
    found: new Map(byLanguage.flatMap(({ found }) => [...found])),
    missing,
    blocking: byLanguage.some((one) => one.missing.length === 0) ? [] : missing,
  };
}

export function toolsNeededBy({ action, scene }: Check, assignment: Assignment): readonly string[] {
  return [
    ...kindOf(action).needs(action, assignment),
    ...(scene.command ? toolsForCommand(scene.command, assignment) : []),
  ];
}
