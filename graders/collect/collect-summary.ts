import { typedWord } from "../files/shell.ts";
import { counted, studentLabel } from "../model/wording.ts";
import { groupBy, listOf } from "../submissions/paths.ts";
import type { CollectOptions, CollectOutcome } from "./collect.ts";

const KINDS = { work: "collected", absent: "with no work", held: "held", unreachable: "not reached" } as const;
const MOST_NAMES = 10;

/** What `collect` prints at its end. The lines hold students' text, so make them visible first. */
export function collectSummary({ assignment, students, notes }: CollectOutcome, options: CollectOptions): string[] {
  const counts = Object.entries(KINDS).flatMap(([kind, words]) => {
    const count = students.filter(({ finding }) => finding.kind === kind).length;
    return count === 0 ? [] : [`${count} ${words}`];
  });
  const remarks = students.flatMap(({ student, finding, warnings }) =>
    [...(finding.kind === "work" ? [] : [finding.reason]), ...finding.notes, ...warnings].map((text) => ({
      who: studentLabel(student),
      text,
    })),
  );
  const together = [...groupBy(remarks, ({ text }) => text)].map(
    ([text, all]) =>
      `  ${listOf(
        all.map(({ who }) => who),
        MOST_NAMES,
      )}: ${text}`,
  );
  return [
    `${assignment}: ${counted(students.length, "student")}, ${counts.join(", ")}.`,
    ...notes,
    ...(together.length > 0 ? ["", "Needs attention:", ...together] : []),
    "",
    ...(students.every(({ wasReached }) => wasReached)
      ? []
      : ["A student whose repository was not reached gets no grade. Mend the cause, and collect again."]),
    `Next: goldstar grade ${typedWord(options.assignment)} ${typedWord(options.out)} --out graded`,
  ];
}
