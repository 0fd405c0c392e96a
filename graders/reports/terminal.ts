import { type CheckResult, type LineResult, NOT_CHOSEN, type Result } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import type { RenderContext } from "./context.ts";
import { explain } from "./explain.ts";
import { findRepeats } from "./repeats.ts";
import { painted } from "./text/colour.ts";
import { type Row, rowText, type Tone } from "./text/rows.ts";
import { visible, widthOf, withoutLogCommands } from "./text/visible.ts";
import {
  caveats,
  headline,
  type KeyedCheck,
  keyedChecksIn,
  keyedChecksOf,
  type LineStatus,
  lineStatusOf,
  pointsOf,
  SYMBOLS,
  signed,
} from "./wording.ts";

const WIDTH = 76;

const TONES: Readonly<Record<LineStatus, Tone>> = {
  passed: "good",
  failed: "bad",
  partial: "warning",
  review: "warning",
  error: "warning",
  skipped: "quiet",
  manual: "quiet",
};

type TerminalContext = Pick<RenderContext, "rerun" | "colour">;

export function renderTerminal(result: Result, context: TerminalContext): string {
  const repeats = findRepeats(keyedChecksOf(result));
  const isNarrowed = keyedChecksOf(result).some(({ check }) => check.reason === NOT_CHOSEN);
  const lines = isNarrowed ? result.rubric.filter((line) => line.checks.some(isChosen)) : result.rubric;
  const [closing = "", ...more] = isNarrowed ? chosenSummary(result) : [headline(result), ...caveats(result)];
  const sections: Row[][] = [
    [[["strong", visible(result.title)]]],
    result.notes.map((note) => [
      ["warning", "Note: "],
      ["plain", visible(note)],
    ]),
    lines.flatMap((line) => lineRows(line, repeats, context)),
    result.adjustments.map(({ reason, points }) => heading("manual", reason, signed(points))),
    [[["strong", closing]], ...more.map((sentence): Row => [["plain", visible(sentence)]])],
  ];
  const rows = sections.filter((section) => section.length > 0).flatMap((section) => [...section, []]);
  return printRows(rows, context.colour);
}

/** Safe for a terminal and for a CI log. It drops doubled blank lines. */
export function printRows(rows: readonly Row[], colour: boolean): string {
  return rows
    .filter((row, index) => row.length > 0 || (rows[index + 1]?.length ?? 0) > 0)
    .map((row) => {
      const plain = rowText(row);
      const safe = withoutLogCommands(plain);
      return `${colour && safe === plain ? row.map(([tone, text]) => painted(tone, text)).join("") : safe}\n`;
    })
    .join("");
}

/** After `--only`, the points of the whole rubric would read as a score, and a very low one. */
function chosenSummary(result: Result): string[] {
  const chosen = result.rubric.flatMap((line) => line.checks.filter(isChosen));
  const passed = chosen.filter(({ status }) => status === "passed").length;
  return [`${passed} of ${counted(chosen.length, "chosen check")} passed.`, "Leave out --only to run them all."];
}

function isChosen({ status, hidden, reason }: CheckResult): boolean {
  return status !== "skipped" || (!hidden && reason !== NOT_CHOSEN);
}

function lineRows(line: LineResult, repeats: ReadonlyMap<string, KeyedCheck>, context: TerminalContext): Row[] {
  const status = lineStatusOf(line);
  const keyedChecks = keyedChecksIn(line);
  const told = keyedChecks.filter(({ key, check }) => check.status !== "skipped" && !repeats.has(key));
  const passed = keyedChecks.filter(({ check }) => check.status === "passed").length;
  const body: Row[] = [
    ...(passed > 0 && passed < keyedChecks.length
      ? [[["good", `${SYMBOLS.passed} ${counted(passed, "check")} passed.`]] satisfies Row]
      : []),
    ...told.flatMap((keyed) => checkRows(keyed, repeats, context)),
    ...tally(keyedChecks, ({ key }) => repeats.get(key)?.key).map(
      ([first, count]): Row => [
        ["bad", `${SYMBOLS.failed} `],
        ["plain", `${counted(count, "check fails", "checks fail")} for the same reason as ${visible(first)}, above.`],
      ],
    ),
    ...skippedRows(keyedChecks),
  ];
  if (status === "manual") body.push([["quiet", "Marked by hand."]]);
  if (line.comment !== undefined) {
    body.push([
      ["strong", "Staff comment: "],
      ["plain", visible(line.comment)],
    ]);
  }
  return [heading(status, line.title, pointsOf(line)), ...body.map(indented)];
}

function checkRows(
  { key, line, check }: KeyedCheck,
  repeats: ReadonlyMap<string, KeyedCheck>,
  context: TerminalContext,
): Row[] {
  const rows = explain(check, context.rerun(key));
  if (rows.length === 0) return [];
  const others = [...repeats.values()].filter((first) => first.key === key).length;
  if (others > 0) rows.push([["strong", `Fix this first: it also fails ${counted(others, "other check")}.`]]);
  if (line.checks.length === 1 && [line.title, check.id].includes(check.title)) return [...rows, []];
  const title: Row = [
    [TONES[check.status], `${SYMBOLS[check.status]} `],
    ["strong", visible(check.title)],
  ];
  return [title, ...rows.map(indented), []];
}

function skippedRows(keyedChecks: readonly KeyedCheck[]): Row[] {
  const skipped = keyedChecks.filter(({ check }) => check.status === "skipped");
  const hidden = skipped.filter(({ check }) => check.hidden).length;
  const sentences = tally(skipped, ({ check }) => (check.hidden ? undefined : (check.reason ?? ""))).map(
    ([reason, count]) => `${counted(count, "check")} skipped. ${visible(reason)}`,
  );
  if (hidden > 0) sentences.push(`${counted(hidden, "hidden check")} not run here.`);
  return sentences.map((sentence) => [["quiet", `${SYMBOLS.skipped} ${sentence}`]]);
}

function tally(
  keyedChecks: readonly KeyedCheck[],
  keyOf: (keyed: KeyedCheck) => string | undefined,
): [string, number][] {
  const counts = new Map<string, number>();
  for (const key of keyedChecks.map(keyOf)) if (key !== undefined) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts];
}

function heading(status: LineStatus, title: string, points: string): Row {
  const shown = visible(title);
  const gap = " ".repeat(Math.max(2, WIDTH - 2 - widthOf(shown) - points.length));
  return [
    [TONES[status], `${SYMBOLS[status]} `],
    ["plain", shown + gap],
    [TONES[status], points],
  ];
}

function indented(row: Row): Row {
  return row.length === 0 ? row : [["plain", "    "], ...row];
}
