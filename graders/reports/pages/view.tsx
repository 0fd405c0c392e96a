import type { VNode } from "preact";
import type { State } from "../../model/result.ts";
import type { GradedClass } from "../class/class.ts";
import type { CheckTally, Mistake } from "../class/mistakes.ts";
import { visible } from "../text/visible.ts";
import { checkAnchor } from "./rubric.tsx";

/** What the sections of the class's page share. */
export interface ClassView {
  readonly graded: GradedClass;
  readonly tallies: readonly CheckTally[];
  /** The mistakes that the page shows, each with the tag that its students' rows carry. */
  readonly shown: ReadonlyMap<Mistake, string>;
  readonly nameOf: (student: string) => string;
  readonly addressOf: (student: string, checkKey?: string) => string;
}

/** In the order in which they need attention. */
export const STATES: Readonly<Record<State, string>> = {
  error: "grader error",
  held: "held",
  pending: "pending",
  absent: "absent",
  graded: "graded",
  excused: "excused",
};

const MOST_FAILURES = 5;
const MOST_REVIEWS = 15;
const MOST_NAMES = 6;

export function viewOf(
  graded: GradedClass,
  tallies: readonly CheckTally[],
  fileNameOf: (student: string) => string,
): ClassView {
  const names = new Map(graded.students.map(({ student, name }) => [student, name]));
  const shown = tallies.flatMap(({ mistakes }) => {
    const reviews = new Set(mistakes.filter(({ status }) => status === "review").slice(0, MOST_REVIEWS));
    return mistakes.filter((mistake, index) => index < MOST_FAILURES || mistake.suspect || reviews.has(mistake));
  });
  return {
    graded,
    tallies,
    shown: new Map(shown.map((mistake, index) => [mistake, `m${index}`])),
    nameOf: (student) => visible(names.get(student) ?? student),
    addressOf: (student, key) =>
      `staff/${encodeURIComponent(fileNameOf(student))}.html${key === undefined ? "" : `#${checkAnchor(key)}`}`,
  };
}

interface NamesProps {
  readonly view: ClassView;
  readonly students: readonly string[];
  readonly checkKey?: string;
  /** The table's filter that shows all of them. */
  readonly tag: string;
}

/** Links to the first few of some students, and a button that shows the rest in the table. */
export function Names({ view, students, checkKey, tag }: NamesProps): VNode {
  return (
    <p class="names">
      {students.slice(0, MOST_NAMES).map((student) => (
        <a href={view.addressOf(student, checkKey)}>{view.nameOf(student)}</a>
      ))}
      {students.length > MOST_NAMES && (
        <button type="button" data-show={tag}>
          and {students.length - MOST_NAMES} more
        </button>
      )}
    </p>
  );
}
