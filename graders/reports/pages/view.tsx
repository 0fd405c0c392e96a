import type { VNode } from "preact";
import { hashData } from "../../files/hash.ts";
import type { State } from "../../model/result.ts";
import { studentLabel } from "../../model/wording.ts";
import type { GradedClass } from "../class/class.ts";
import type { CheckTally, Mistake } from "../class/mistakes.ts";
import { visible } from "../text/visible.ts";
import { fullTitle } from "../wording.ts";
import { checkAnchor } from "./rubric.tsx";

/** What the sections of the class's page share. */
export interface ClassView {
  readonly graded: GradedClass;
  readonly tallies: readonly CheckTally[];
  /** The mistakes that the page shows, each with the tag that its students' rows carry. */
  readonly shown: ReadonlyMap<Mistake, string>;
  readonly titleOf: (checkKey: string) => string;
  /** The id and the name. */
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
  const names = new Map(graded.students.map((each) => [each.student, studentLabel(each)]));
  const titles = new Map(
    graded.assignment.rubric.flatMap((line) =>
      line.checks.map((check) => [check.key, fullTitle({ line, check })] as const),
    ),
  );
  const shown = tallies.flatMap(({ mistakes }) => {
    const reviews = new Set(mistakes.filter(({ status }) => status === "review").slice(0, MOST_REVIEWS));
    return mistakes.filter((mistake, index) => index < MOST_FAILURES || mistake.suspect || reviews.has(mistake));
  });
  return {
    graded,
    tallies,
    shown: addressed(shown),
    titleOf: (key) => visible(titles.get(key) ?? key),
    nameOf: (student) => visible(names.get(student) ?? student),
    addressOf: (student, key) =>
      `staff/${encodeURIComponent(fileNameOf(student))}.html${key === undefined ? "" : `#${checkAnchor(key)}`}`,
  };
}

/** A word for an address or a filter. It depends only on what it names, so it outlasts decisions and regrades. */
export function tagFor(
  kind: "check" | "lost" | "unscored" | "group",
  ...names: readonly (string | undefined)[]
): string {
  return `${kind[0]}${hashData(names).slice(0, 8)}`;
}

/** A group of which only some have been settled is two mistakes, and the second needs an address of its own. */
function addressed(mistakes: readonly Mistake[]): ReadonlyMap<Mistake, string> {
  const byTag = new Map<string, Mistake>();
  for (const mistake of mistakes) {
    const tag = tagFor("group", mistake.key, mistake.group ?? mistake.students[0]);
    byTag.set(byTag.has(tag) ? `${tag}-${mistake.status}` : tag, mistake);
  }
  return new Map([...byTag].map(([tag, mistake]) => [mistake, tag]));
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
