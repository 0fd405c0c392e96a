import { idMaker } from "../ids.ts";
import type { SpecData } from "../importer.ts";
import { manualLine, sumOf } from "../rubric.ts";
import type { Probe } from "./doctest.ts";

export interface OtterCase {
  readonly place: string;
  readonly name?: string;
  readonly hidden: boolean;
  readonly points?: number;
  readonly hint?: string;
  /** Or why it cannot be imported. */
  readonly probe: Probe | string;
}

/** One of Otter's test files, or a question of a master notebook. */
export interface Question {
  readonly name: string;
  readonly place: string;
  /** For the whole question, or for each case. */
  readonly points?: number | readonly number[];
  readonly allOrNothing?: boolean;
  readonly manual?: boolean;
  /** Code that its cases share. */
  readonly setup?: string;
  readonly cases: readonly OtterCase[];
}

/** By Otter's rules: cases with no points of their own share what is left of the total, which is 1 by default. */
export function pointsOfCases({ points, cases }: Question): number[] {
  const own = cases.map((one, at) => (typeof points === "object" ? points[at] : one.points));
  const given = own.reduce((sum: number, next) => sum + (next ?? 0), 0);
  const total = typeof points === "number" ? points : given || 1;
  return own.map((value) => value ?? (total - given) / own.filter((other) => other === undefined).length);
}

/** `settings` go on each line that has checks. */
export function linesOf(question: Question, newId: (name: string) => string, settings: SpecData): SpecData[] {
  const { name, allOrNothing, setup, manual } = question;
  const id = newId(name);
  if (manual)
    return typeof question.points === "number" && question.points > 0 ? [{ id, points: question.points, manual }] : [];
  const points = pointsOfCases(question);
  const caseId = idMaker();
  const cases = question.cases.map((one, at) => ({
    ...one,
    id: caseId(one.name ?? `case-${at + 1}`),
    points: points[at] ?? 0,
  }));
  const lineOf = (lineId: string, own: typeof cases): SpecData[] => {
    const isEven = allOrNothing || own.every((one) => one.points === own[0]?.points);
    const checks = own.map((one) => ({
      id: one.id,
      title: one.name,
      hidden: one.hidden || undefined,
      weight: isEven ? undefined : Number(one.points.toFixed(9)),
      hint: one.hint || undefined,
      ...(one.probe as Probe),
    }));
    const total = sumOf(own.map((one) => one.points));
    return own.length === 0
      ? []
      : [{ id: lineId, points: total, "all-or-nothing": allOrNothing || undefined, ...settings, setup, checks }];
  };
  const kept = cases.filter(({ probe }) => typeof probe !== "string");
  const lost = sumOf(cases.filter((one) => !kept.includes(one)).map((one) => one.points));
  // A check cannot have a weight of 0.
  const unscored = allOrNothing || kept.every((one) => one.points === 0) ? [] : kept.filter((one) => one.points === 0);
  return [
    ...lineOf(
      id,
      kept.filter((one) => !unscored.includes(one)),
    ),
    ...(unscored.length > 0 ? lineOf(newId(`${name}-unscored`), unscored) : []),
    ...(lost > 0 ? [manualLine(newId(`${name}-manual`), name, lost)] : []),
  ];
}
