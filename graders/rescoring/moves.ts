import { hashData } from "../files/hash.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Adjustment, CheckResult, LineResult, Result } from "../model/result.ts";
import type { Revision } from "../store/record.ts";

export type Grade = Pick<Revision, "state" | "score" | "autoScore">;

/** A student whose grade is not what it was before this run. */
export interface Move {
  readonly student: string;
  readonly from: Grade;
  readonly to: Grade;
  readonly why: readonly string[];
}

const ADJUSTMENTS: Readonly<Record<Adjustment["kind"], string>> = {
  misnamed: "penalty for a misnamed file",
  late: "late penalty",
  floor: "floor at 0",
  "kept-higher": "kept from the earlier, higher score",
  override: "override",
};

/** What staff changed about each check between two versions of an assignment, by key. */
export function changesBetween(before: Assignment, after: Assignment): ReadonlyMap<string, string> {
  const earlier = new Map(checksOf(before).map((check) => [check.key, check]));
  const changes = new Map<string, string>();
  const differ = (a: unknown, b: unknown): boolean => hashData(a) !== hashData(b);
  for (const { key, action, scene, expect, compare } of checksOf(after)) {
    const old = earlier.get(key);
    if (old === undefined) continue;
    const script = action.kind === "script" ? action.script : "";
    if (differ([old.action, old.scene], [action, scene])) changes.set(key, "the check changed");
    else if (differ(before.scripts[script], after.scripts[script])) changes.set(key, "its script changed");
    else if (differ(before.goldens[key], after.goldens[key])) changes.set(key, "its golden changed");
    else if (differ([old.expect, old.compare], [expect, compare])) changes.set(key, "its comparison changed");
  }
  return changes;
}

/** One short phrase for each difference that bears on the score. */
export function differences(before: Result, after: Result, changes: ReadonlyMap<string, string>): string[] {
  const judged = (result: Result): boolean =>
    result.rubric.some((line) => line.checks.length > 0 || line.score !== null);
  const lines = paired(before.rubric, after.rubric).flatMap(([id, old, line]) => {
    if (old === undefined || line === undefined) return [`${id}: ${line ? "a new line" : "the line was removed"}`];
    return judged(before) && judged(after) ? lineDifferences(old, line, changes) : [];
  });
  const adjustments = Object.entries(ADJUSTMENTS).flatMap(([kind, label]) => {
    const [from, to] = [before, after].map((result) => result.adjustments.find((each) => each.kind === kind)?.points);
    return from === to ? [] : [`${label}: ${from ?? "none"} → ${to ?? "none"}`];
  });
  const reason = before.state !== after.state && after.reason !== undefined ? [after.reason] : [];
  return [...lines, ...adjustments, ...reason];
}

export function gradeText({ state, score, autoScore }: Grade): string {
  if (state === "graded") return String(score);
  return state === "pending" ? `pending (${autoScore} so far)` : state;
}

function lineDifferences(old: LineResult, line: LineResult, changes: ReadonlyMap<string, string>): string[] {
  const outcome = (check: CheckResult | undefined): string | undefined =>
    check?.credit
      ? `${check.status} with ${Number(((100 * check.credit.earned) / check.credit.outOf).toFixed(2))}% credit`
      : check?.status;
  const found = paired(old.checks, line.checks).flatMap(([id, from, to]) => {
    const key = `${line.id}/${id}`;
    if (outcome(from) === outcome(to)) return [];
    if (from === undefined || to === undefined) return [`${key}: ${to ? `a new check, ${outcome(to)}` : "removed"}`];
    return [`${key}: ${outcome(from)} → ${outcome(to)}${changes.has(key) ? ` (${changes.get(key)})` : ""}`];
  });
  if (old.points !== line.points) found.unshift(`${line.id}: now worth ${line.points}, was ${old.points}`);
  if (found.length === 0 && (old.score !== line.score || old.autoScore !== line.autoScore)) {
    found.push(`${line.id}: ${old.score ?? "unmarked"} → ${line.score ?? "unmarked"}`);
  }
  return found;
}

function paired<T extends { readonly id: string }>(before: readonly T[], after: readonly T[]) {
  const ids = new Set([...after, ...before].map(({ id }) => id));
  const find = (list: readonly T[], id: string): T | undefined => list.find((item) => item.id === id);
  return [...ids].map((id) => [id, find(before, id), find(after, id)] as const);
}
