import { writeCsv } from "../gradebook/csv.ts";
import { lastOnTimeMoment } from "../gradebook/late.ts";
import { readRoster } from "../gradebook/roster.ts";
import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { didYouMean } from "../spec/spelling.ts";
import { addUp, type TermRules, type Total } from "./add-up.ts";
import { readTerm, type TermStudent } from "./grades.ts";

export interface TermOptions extends Partial<Pick<TermRules, "drop" | "lateDays" | "zeroAbsent">> {
  /** Each is `id=number`, or several with commas between. */
  readonly weight?: readonly string[];
  readonly roster?: string;
}

export interface TermRow extends Total, Pick<TermStudent, "id" | "name"> {}

export interface Term {
  readonly assignments: readonly Assignment[];
  readonly rules: TermRules;
  readonly rows: readonly TermRow[];
}

export async function termOf(folders: readonly string[], options: TermOptions): Promise<Term> {
  const { drop = 0, lateDays = 0, zeroAbsent = false } = options;
  const enrolled = options.roster === undefined ? [] : readRoster(options.roster).students;
  const { assignments, students } = readTerm(
    folders,
    enrolled.map(({ id, name, aliases }) => ({ id, rosterId: id, name, aliases })),
  );
  if (drop >= assignments.length) throw new UsageError(`--drop ${drop} would leave no assignment to count.`);
  const deadlines = await Promise.all(assignments.map(({ late }) => (late ? lastOnTimeMoment(late, {}) : 0)));
  const byDeadline = [...assignments.keys()].sort((a, b) => (deadlines[a] ?? 0) - (deadlines[b] ?? 0));
  const rules = { weights: weightsOf(assignments, options.weight), drop, lateDays, zeroAbsent, byDeadline };
  return {
    assignments,
    rules,
    rows: students.map(({ id, name, grades }) => ({ id, name, ...addUp(grades, assignments, rules) })),
  };
}

/** Why a student has no total, or nothing if they have one. */
export function whyNoTotal({ percent, cells }: TermRow, { assignments, rules }: Term): string {
  const open = cells.flatMap(({ state, score }, index) =>
    score === null && state !== "excused" && rules.weights[index] !== 0
      ? [`${assignments[index]?.id} is ${state}`]
      : [],
  );
  return percent !== null ? "" : `${open.join(", ") || "Every assignment is excused"}.`;
}

/** A number that is not known is blank, never 0. */
export function termSheet(term: Term): string {
  const ids = term.assignments.map(({ id }) => id);
  const header = [
    "roster_id",
    "name",
    "percent",
    ...ids.flatMap((id) => [id, `${id}_state`]),
    "dropped",
    "late_days_used",
    "note",
  ];
  const rows = term.rows.map((row) => [
    ...[row.id, row.name, row.percent],
    ...row.cells.flatMap(({ score, state }) => [score, state]),
    ids.filter((_, index) => row.cells[index]?.dropped).join(" "),
    row.cells.reduce((days, { lateDays }) => days + lateDays, 0),
    whyNoTotal(row, term),
  ]);
  return writeCsv([header, ...rows]);
}

/** With none given, each assignment weighs its points. Once one is given, all must be. */
function weightsOf(assignments: readonly Assignment[], typed: readonly string[] | undefined): number[] {
  if (typed === undefined) return assignments.map(({ total }) => total);
  const ids = assignments.map(({ id }) => id);
  const weights = new Map<string, number>();
  for (const pair of typed.flatMap((list) => list.split(","))) {
    const [, id = "", weight] = /^\s*(.+?)\s*=\s*(\d+(?:\.\d+)?|\.\d+)%?\s*$/.exec(pair) ?? [];
    if (weight === undefined)
      throw new UsageError(`--weight ${pair} is not an assignment's id and a number, such as ${ids[0]}=30.`);
    if (!ids.includes(id))
      throw new UsageError(
        `--weight names ${id}, which is in none of the folders.${didYouMean(id, ids) || ` They hold: ${ids.join(", ")}.`}`,
      );
    if (weights.has(id)) throw new UsageError(`--weight names ${id} twice.`);
    weights.set(id, Number(weight));
  }
  const lacking = ids.filter((id) => !weights.has(id));
  if (lacking.length > 0) throw new UsageError(`Give a --weight for ${lacking.join(", ")} too, or for no assignment.`);
  const pointless = assignments.find(({ id, total }) => total === 0 && weights.get(id) !== 0);
  if (pointless) throw new UsageError(`${pointless.id} has no points, so its --weight must be 0.`);
  if ([...weights.values()].every((weight) => weight === 0))
    throw new UsageError("At least one --weight must be above 0.");
  return ids.map((id) => weights.get(id) ?? 0);
}
