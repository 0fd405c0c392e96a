import { firstColumn, textDifference } from "../compare/text.ts";
import { formatValue, parseValue } from "../compare/value.ts";
import { type ValueDifference, valueDifference } from "../compare/values.ts";
import { languageOf } from "../languages/table.ts";
import type { Compare } from "../model/check.ts";
import type { Json } from "../model/data.ts";
import type { Shown } from "../model/observation.ts";
import { counted } from "../model/wording.ts";
import type { Judging } from "./kind.ts";
import { probeForStudent, shownExpressions } from "./probe-code.ts";
import { bounded, differenceOf, type Judgement, withCredit } from "./verdict.ts";
import { adviceOnShape, describe, wrongFrame, wrongGrid } from "./wrong-frame.ts";

const SHORT_VALUE = 70;
const CELLS: Readonly<Record<string, Json>> = { T: true, F: false };

/** Undefined when the values are one of the accepted lists. Otherwise, the verdict against the nearest. */
export function judgeValues(accepted: readonly (readonly Shown[])[], judging: Judging): Judgement | undefined {
  const {
    check,
    observation: { values: actual },
  } = judging;
  const tallies = accepted.map((expected) => {
    const right = expected.map(
      (shown, i) => i < actual.length && !valueDifference(shown.value, actual[i]?.value ?? null, check.compare),
    );
    return { expected, first: right.indexOf(false), earned: right.filter(Boolean).length };
  });
  if (tallies.some(({ expected, first }) => first < 0 && expected.length === actual.length)) return undefined;
  const { expected = [], first = -1, earned = 0 } = tallies.sort((a, b) => b.earned - a.earned)[0] ?? {};
  const [wanted, got] = [expected[first], actual[first]];
  const verdict: Judgement =
    wanted === undefined || got === undefined
      ? {
          status: "failed",
          cause: "wrong-output",
          reason: `The check saw ${counted(actual.length, "value")}, and expected ${expected.length}.`,
        }
      : wrongValueAt(first, expected.length, wanted, got, judging);
  return withCredit(verdict, check.partial, earned, Math.max(expected.length, actual.length));
}

/** A value with no label is named by the code that gave it, where that is plain to see. */
function wrongValueAt(index: number, count: number, wanted: Shown, got: Shown, judging: Judging): Judgement {
  const { check, assignment } = judging;
  const verdict = wrongValue(wanted, got, count > 1 ? `value ${index + 1} of ${count}` : "", judging);
  const code = check.action.kind === "probe" ? check.action.code : "";
  const expressions = count > 1 && probeForStudent(code, check.scene, assignment) ? shownExpressions(code) : undefined;
  const named =
    expressions?.length === count && wrongValue(wanted, got, bounded(expressions[index] ?? "", 300), judging);
  return {
    ...verdict,
    advice: verdict.advice ?? miscount(wanted.value, got.value, check.compare),
    ...(named && { reworded: { reason: named.reason } }),
  };
}

function miscount(expected: Json, actual: Json, compare: Compare): string | undefined {
  const difference = valueDifference(expected, actual, compare);
  if (difference === undefined) return undefined;
  const [a, b] = [parseValue(difference.expected), parseValue(difference.actual)];
  if (b.kind === "frame" && a.kind !== "frame" && a.kind !== "map") return `It is ${describe(b)}, and should not be.`;
  if (a.kind !== b.kind || !("items" in a && "items" in b) || a.items.length === b.items.length) return undefined;
  const subject = difference.path === "" ? "It has" : `At ${difference.path} it has`;
  return `${subject} ${counted(b.items.length, "item")}, and should have ${a.items.length}.`;
}

function wrongValue(
  wanted: Shown,
  got: Shown,
  unlabelled: string,
  { check: { compare }, assignment }: Judging,
): Judgement {
  const whole = { path: "", expected: wanted.value, actual: got.value };
  const smallest = valueDifference(wanted.value, got.value, compare) ?? whole;
  const isShort =
    parseValue(smallest.expected).kind !== "frame" &&
    [wanted, got].every(({ value }) => formatValue(value).length <= SHORT_VALUE);
  const { path, expected, actual } = cellDifference(wanted.value, got.value, compare) ?? (isShort ? whole : smallest);
  const label = wanted.label ?? got.label;
  const name = label === undefined ? unlabelled : bounded(label, 300);
  const subject = `${name === "" ? "" : ` for ${name}`}${path === "" ? "" : `, at ${path}`}`;
  const failure = { status: "failed", cause: "wrong-output" } as const;
  const [a, b] = [parseValue(expected), parseValue(actual)];
  const { literals } = languageOf(assignment.toolchain);
  if (a.kind === "frame") {
    const told = wrongFrame(a, actual, path === "" ? compare : { ...compare, unordered: false }, literals);
    return { ...told, reason: `Wrong result${subject}. ${told.reason}` };
  }
  if (a.kind !== "text" || b.kind !== "text") {
    const [left, right] = [formatValue(expected, literals), formatValue(actual, literals)];
    const detail =
      b.kind === "thrown" && typeof b.message === "string" && b.message !== ""
        ? `${b.type}: ${bounded(b.message, 500)}`
        : undefined;
    const column = a.kind === b.kind && "items" in a ? firstColumn(left, right, compare) : undefined;
    return {
      ...failure,
      reason: `Wrong result${subject}.`,
      difference: differenceOf(left, right, column),
      table: isShort ? undefined : wrongGrid(wanted.value, got.value, compare, literals),
      advice: adviceOnShape(wanted.value, got.value),
      detail,
    };
  }
  const lines = a.text.trimEnd().includes("\n")
    ? textDifference(a.text, b.text, { ...compare, unordered: false, exact: compare.exact ?? true })
    : undefined;
  const byLine = lines !== undefined && (lines.expected ?? "") !== (lines.actual ?? "");
  const [left, right] = byLine ? [lines.expected ?? "", lines.actual ?? ""] : [a.text, b.text];
  return {
    ...failure,
    reason: `Wrong result${subject}${byLine ? `, in line ${lines.line}` : ""}.`,
    difference: differenceOf(left, right, firstColumn(left, right, compare)),
    texts: lines && { expected: bounded(a.text), actual: bounded(b.text) },
  };
}

/** Undefined unless both values are rows with one character for each column. */
function cellDifference(expected: Json, actual: Json, compare: Compare): ValueDifference | undefined {
  const { columns } = compare;
  if (columns === undefined || typeof expected !== "string" || typeof actual !== "string") return undefined;
  const [wanted, got] = [[...expected], [...actual]];
  if (wanted.length !== columns.names.length || got.length !== wanted.length) return undefined;
  const at = wanted.findIndex((cell, index) => valueDifference(cell, got[index] ?? "", compare) !== undefined);
  const cellOf = (row: readonly string[]): Json => CELLS[row[at] ?? ""] ?? row[at] ?? "";
  return at < 0
    ? undefined
    : { path: `${columns.title} ${columns.names[at]}`, expected: cellOf(wanted), actual: cellOf(got) };
}
