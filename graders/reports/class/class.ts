import { typedWord } from "../../files/shell.ts";
import { type Assignment, checksOf } from "../../model/assignment.ts";
import type { CheckResult, Result } from "../../model/result.ts";
import { keyedChecksOf } from "../wording.ts";
import { type CheckTally, type Mistake, tallyChecks } from "./mistakes.ts";
import type { StudentSummary } from "./summary.ts";

/** A graded class, as its reports see it. */
export interface GradedClass {
  readonly assignment: Pick<Assignment, "id" | "title" | "total" | "rubric">;
  readonly students: readonly StudentSummary[];
  /** Asked only for the few students who stand as examples. */
  readonly resultOf: (student: string) => Result | undefined;
  /** The output folder as staff typed it, for the commands that reports suggest. */
  readonly folder: string;
  /** The decisions on one group of a check, or with no group, on any. */
  readonly decisionsOn?: (key: string, group?: string) => readonly ShownDecision[];
}

export interface ShownDecision {
  readonly group: string;
  /** Set if it is about one answer alone. */
  readonly answer?: string;
  readonly text: string;
}

export function decisionsAbout({ key, group }: Mistake, { decisionsOn }: GradedClass): readonly ShownDecision[] {
  return group === undefined ? [] : (decisionsOn?.(key, group) ?? []);
}

/** Staff have dealt with the whole group. One that still asks for a person has at most a comment. */
export function isDecided(mistake: Mistake, graded: GradedClass): boolean {
  return mistake.status === "failed" && decisionsAbout(mistake, graded).some(({ answer }) => answer === undefined);
}

export function talliesOf({ assignment, students }: GradedClass): CheckTally[] {
  return tallyChecks(
    checksOf(assignment).map(({ key }) => key),
    students,
  );
}

export function exampleOf({ key, students }: Mistake, { resultOf }: GradedClass): CheckResult | undefined {
  const result = resultOf(students[0] ?? "");
  return result && keyedChecksOf(result).find((keyed) => keyed.key === key)?.check;
}

/** The command that lists a group's answers. */
export function decideCommand({ key, group, blocked }: Mistake, folder: string): string | undefined {
  return group === undefined || blocked
    ? undefined
    : ["goldstar", "decide", folder, key, group].map(typedWord).join(" ");
}

export function suspicion({ suspect }: Mistake): string | undefined {
  return suspect && `${suspect.strong} of ${suspect.outOf} otherwise strong students fail it in the same way.`;
}
