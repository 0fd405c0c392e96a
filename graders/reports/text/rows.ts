import type { Text } from "../../model/data.ts";
import type { Turn } from "../../model/observation.ts";
import { counted } from "../../model/wording.ts";
import { cut, linesOf, visibleWithTabs } from "./visible.ts";

export type Tone = "plain" | "quiet" | "strong" | "good" | "bad" | "warning" | "typed";

/** One line of feedback, in pieces that are safe to print. */
export type Row = readonly (readonly [Tone, string])[];

const LONGEST_LINE = 400;

export function rowText(row: Row): string {
  return row.map(([, text]) => text).join("");
}

export function isBlank(rows: readonly Row[]): boolean {
  return rows.every((row) => rowText(row).trim() === "");
}

export function textRows(text: Text, most = Number.POSITIVE_INFINITY, longest = LONGEST_LINE): Row[] {
  return excerpt(linesOf(text), most, (line) => [["plain", shortened(line, longest)]]);
}

/** The conversation as a terminal would have shown it: what is typed follows the prompt, on the prompt's line. */
export function transcriptLines(turns: readonly Turn[], most = Number.POSITIVE_INFINITY): Row[] {
  const lines: { printed: Text; typed?: Text }[] = [];
  for (const { sent, reply } of turns) {
    const prompt = lines.pop()?.printed ?? "";
    if (sent !== undefined) lines.push({ printed: prompt, typed: sent });
    for (const printed of linesOf(`${sent === undefined ? prompt : ""}${reply}\n`)) lines.push({ printed });
  }
  if (lines.at(-1)?.printed === "") lines.pop();
  return excerpt(lines, most, ({ printed, typed }) => [
    ["plain", shortened(printed)],
    ...(typed === undefined ? [] : [["typed", `${shortened(typed)}⏎`] as const]),
  ]);
}

export function abridged(rows: readonly Row[], most: number): Row[] {
  return excerpt(rows, most, (row) => row);
}

/** The start and the end of a long list, with a row that says how much is left out. Only those are drawn. */
export function excerpt<T>(items: readonly T[], most: number, draw: (item: T) => Row): Row[] {
  if (items.length <= most + 1) return items.map(draw);
  const gap: Row = [["quiet", `… ${counted(items.length - most, "line")} left out …`]];
  return [...items.slice(0, most / 2).map(draw), gap, ...items.slice(-most / 2).map(draw)];
}

export function shortened(line: Text, longest = LONGEST_LINE): string {
  return cut(visibleWithTabs(cut(line, longest)), longest);
}
