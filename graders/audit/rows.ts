import { counted } from "../model/wording.ts";
import type { Row, Tone } from "../reports/text/rows.ts";
import { visible, visibleLines } from "../reports/text/visible.ts";
import type { Charged, NewCheck } from "./findings.ts";
import { HARD_CODED } from "./hard-coded.ts";

export const OUTSIDE_THE_HANDOUT =
  "Read each check before you keep it: its input may be outside what the handout promises, and then it would fail correct work.";

export function row(tone: Tone, text: string): Row {
  return [[tone, text]];
}

export function finding(isFine: boolean, text: string): Row {
  return [isFine ? ["good", "✓ "] : ["bad", "✗ "], ["plain", text]];
}

export function section(title: string, rows: readonly Row[]): Row[] {
  return rows.length === 0 ? [] : [[], row("strong", title), ...rows];
}

/** `passed` is said where there is no problem. */
export function verdictRows(problems: readonly string[], passed: Row): Row[] {
  if (problems.length === 0) return [[], passed];
  return [
    [],
    row("bad", `${counted(problems.length, "problem")}:`),
    ...problems.map((one) => row("plain", `  ${visible(one)}`)),
  ];
}

export function placeOf({ id, file, cell, line }: Charged): string {
  return id === HARD_CODED
    ? "the whole program"
    : `${visible(file)}:${cell === undefined ? "" : `cell ${cell}:`}${line}`;
}

/** Without the indentation that its lines share. */
export function diffRows(diff: string, margin = ""): Row[] {
  const lines = visibleLines(diff);
  const indent = Math.min(...lines.map((text) => text.slice(2).search(/\S|$/)));
  return lines.map((text) =>
    row(
      text.startsWith("-") ? "bad" : text.startsWith("+") ? "good" : "quiet",
      `${margin}${text.slice(0, 2)}${text.slice(2 + indent)}`,
    ),
  );
}

/** Indented as the checks of a rubric line usually are. The text is the spec's own, changed by the search alone. */
export function checkRows({ yaml }: NewCheck): Row[] {
  return yaml
    .trimEnd()
    .split("\n")
    .map((text) => row("plain", `      ${text}`));
}
