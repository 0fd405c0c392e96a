import type { StudentSummary } from "./summary.ts";

/** The students who went wrong on one check in one way, or whose like answers await a person. */
export interface Mistake {
  readonly key: string;
  readonly status: "failed" | "review";
  /** Absent for a verdict that has no group: that student stands alone. */
  readonly group: string | undefined;
  /** They fail only because a check that this one requires has failed, so there is nothing to decide here. */
  readonly blocked?: true;
  /** In the class's order. Never empty. */
  readonly students: readonly string[];
  /** Set where most otherwise strong students are in the group, which points at the spec and not at them. */
  readonly suspect?: { readonly strong: number; readonly outOf: number };
}

/** How a class did on one check. A check that was skipped, or that the grader failed on, counts for nothing. */
export interface CheckTally {
  readonly key: string;
  readonly passed: number;
  readonly judged: number;
  /** Largest first. */
  readonly mistakes: readonly Mistake[];
}

/** A mistake, and the other checks that exactly the same students missed. */
export interface TopMistake {
  readonly mistake: Mistake;
  readonly alsoIn: readonly string[];
}

const FEWEST_TO_SUSPECT = 3;

/** One tally for each of `keys`, in their order. */
export function tallyChecks(keys: readonly string[], students: readonly StudentSummary[]): CheckTally[] {
  const outcomes = new Map(keys.map((key) => [key, [] as StudentOutcome[]]));
  for (const { student, passed, misses } of students) {
    const judged = misses.filter(({ status }) => status === "failed" || status === "review");
    const others = Math.max(1, passed.length + judged.length - 1);
    for (const key of passed) {
      outcomes.get(key)?.push({ student, status: "passed", elsewhere: (passed.length - 1) / others });
    }
    for (const { key, status, group, blocked } of judged) {
      const outcome = status === "review" ? status : "failed";
      outcomes.get(key)?.push({ student, status: outcome, group, blocked, elsewhere: passed.length / others });
    }
  }
  return [...outcomes].map(([key, all]) => ({
    key,
    passed: all.filter(({ status }) => status === "passed").length,
    judged: all.length,
    mistakes: mistakesIn(key, all),
  }));
}

/** What most deserves a look: likely faults in the spec, then the largest groups of two or more. */
export function topMistakes(tallies: readonly CheckTally[], most: number): TopMistake[] {
  const ranked = tallies
    .flatMap(({ mistakes }) => mistakes)
    .filter(({ students }) => students.length > 1)
    .sort(
      (a, b) =>
        Number(!!b.suspect) - Number(!!a.suspect) ||
        b.students.length - a.students.length ||
        Number(!!a.blocked) - Number(!!b.blocked),
    );
  const byStudents = new Map<string, { mistake: Mistake; alsoIn: string[] }>();
  for (const mistake of ranked) {
    const identity = JSON.stringify([mistake.status, mistake.students]);
    const first = byStudents.get(identity);
    if (first === undefined) byStudents.set(identity, { mistake, alsoIn: [] });
    else first.alsoIn.push(mistake.key);
  }
  return [...byStudents.values()].slice(0, most);
}

interface StudentOutcome {
  readonly student: string;
  readonly status: "passed" | Mistake["status"];
  readonly group?: string | undefined;
  readonly blocked?: true | undefined;
  /** The share of the other checks that the student passed. */
  readonly elsewhere: number;
}

function mistakesIn(key: string, outcomes: readonly StudentOutcome[]): Mistake[] {
  const bar = strongBar(outcomes);
  const outOf = outcomes.filter(({ elsewhere }) => elsewhere >= bar).length;
  const groups = new Map<string, Omit<Mistake, "students"> & { students: string[]; strong: number }>();
  for (const { student, status, group, blocked, elsewhere } of outcomes) {
    if (status === "passed") continue;
    const identity = group === undefined ? `student ${student}` : `${status} ${group}`;
    const found = groups.get(identity) ?? { key, status, group, ...(blocked && { blocked }), students: [], strong: 0 };
    groups.set(identity, found);
    found.students.push(student);
    if (elsewhere >= bar) found.strong++;
  }
  return [...groups.values()]
    .map(({ strong, ...mistake }) =>
      mistake.status === "failed" && strong >= FEWEST_TO_SUSPECT && strong > outOf / 2
        ? { ...mistake, suspect: { strong, outOf } }
        : mistake,
    )
    .sort((a, b) => b.students.length - a.students.length);
}

/** Measured against the best of the class, since one fault in a spec can cost everyone several checks. */
function strongBar(outcomes: readonly StudentOutcome[]): number {
  const shares = outcomes.map(({ elsewhere }) => elsewhere).sort((a, b) => b - a);
  return Math.max(0.5, 0.8 * (shares[Math.floor(shares.length / 10)] ?? 1));
}
