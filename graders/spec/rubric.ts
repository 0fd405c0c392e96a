import Fraction from "fraction.js";
import type { RubricLine } from "../model/assignment.ts";
import { readChecks, type UnlinkedCheck } from "./checks.ts";
import type { SpecContext } from "./context.ts";
import { linkRequirements } from "./requirements.ts";
import type { WrittenLine } from "./schema.ts";
import { nestedSettings, specSettings } from "./settings.ts";
import type { Path } from "./source.ts";

export async function rubricOf(context: SpecContext): Promise<{ rubric: readonly RubricLine[]; total: number }> {
  const settings = specSettings(context);
  const unlinked: UnlinkedCheck[] = [];
  const taken = new Set<string>();
  for (const [index, line] of context.spec.rubric.entries()) {
    const path = ["rubric", index];
    if (taken.has(line.id.toLowerCase()) && context.typedAt([...path, "id"]) !== undefined) {
      context.report([...path, "id"], `duplicate id "${line.id}"`, "Give each rubric line its own.");
    }
    taken.add(line.id.toLowerCase());
    reportContradictions(context, line, path);
    unlinked.push(...(await readChecks(context, line, nestedSettings(settings, context, line, path), path)));
  }
  const checks = linkRequirements(context, unlinked);
  const rubric = context.spec.rubric.map(
    (line): RubricLine => ({
      id: line.id,
      title: line.title ?? line.id,
      points: line.points,
      counts: line.deduction ? "deduction" : line["extra-credit"] ? "extra-credit" : "regular",
      allOrNothing: line["all-or-nothing"] ?? false,
      manual: line.manual ?? false,
      levels: line.levels ?? [],
      ...(line.comments && { comments: line.comments }),
      checks: unlinked.filter((each) => each.line === line.id).map(({ check }) => checks.get(check.key) ?? check),
      withheld: [],
    }),
  );
  return { rubric, total: totalOf(context, rubric) };
}

function totalOf(context: SpecContext, rubric: readonly RubricLine[]): number {
  const counted = rubric.filter((line) => line.counts === "regular").map((line) => line.points);
  const total = counted.reduce((sum, points) => sum.add(new Fraction(points.toFixed(6))), new Fraction(0)).valueOf();
  const stated = context.spec.total;
  const pointsKnown = rubric.every((_, index) => !context.damaged(["rubric", index]) || rubric[index]?.points !== 0);
  if (stated !== undefined && stated !== total && pointsKnown) {
    const fix = `Change "total" to ${total}, or change the points.`;
    context.report(
      ["total"],
      `the total is ${stated}, but the rubric adds up to ${total} (${counted.join(" + ")})`,
      fix,
    );
  }
  return total;
}

function reportContradictions(context: SpecContext, line: WrittenLine, path: Path): void {
  const hasChecks = (line.checks ?? []).length > 0;
  if (!line.manual && !hasChecks && !context.damaged(path)) {
    context.report(path, "there are no checks", 'Add "checks", or `manual: true` if staff mark it.');
  }
  if (line.manual && hasChecks) context.report([...path, "manual"], "a manual line has checks", "Make them two lines.");
  if (line.manual && line.requires !== undefined)
    context.report([...path, "requires"], 'a manual line has "requires"', "Remove it: the marker decides.");
  if (!line.manual && line.levels !== undefined)
    context.report([...path, "levels"], "levels are for a manual line", "Add `manual: true`.");
  if (line.deduction && line["extra-credit"])
    context.report([...path, "deduction"], "a deduction is also extra credit", "Keep one.");
  for (const [index, { id, deduct = 0 }] of (line.comments ?? []).entries()) {
    const place = [...path, "comments", index];
    if (deduct > line.points)
      context.report([...place, "deduct"], `a comment takes ${deduct} of ${line.points} points`, "Lower it.");
    if (line.comments?.findIndex((other) => other.id === id) !== index)
      context.report([...place, "id"], `duplicate id "${id}"`, "Give each comment its own.");
  }
  for (const [index, level] of (line.levels ?? []).entries()) {
    const place = [...path, "levels", index];
    if (level.points > line.points)
      context.report([...place, "points"], `a level gives ${level.points} of ${line.points} points`, "Lower it.");
    if (line.levels?.findIndex(({ id }) => id.toLowerCase() === level.id.toLowerCase()) !== index) {
      context.report([...place, "id"], `duplicate id "${level.id}"`, "Give each level its own.");
    }
  }
}
