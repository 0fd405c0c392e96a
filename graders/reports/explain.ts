import type { Text } from "../model/data.ts";
import type { Turn } from "../model/observation.ts";
import type { CheckResult, Verdict } from "../model/result.ts";
import { caretUnder, type Side, showDifference } from "./text/difference.ts";
import { counted, cut, visible, visibleLines } from "./text/visible.ts";
import { CAUSES } from "./wording.ts";

export type Tone = "plain" | "quiet" | "strong" | "good" | "bad" | "warning" | "typed";

/** One line of feedback, in pieces that are safe to print. */
export type Row = readonly (readonly [Tone, string])[];

const MOST_LINES = 24;
const LONGEST_LINE = 400;

/** What was tried, what happened and what to do next, for every format that is plain text. */
export function explain(check: CheckResult, rerun?: string): Row[] {
  const comment = prose("Staff comment: ", check.comment);
  if (check.status === "passed") return comment;
  const failed = check.status === "failed";
  return [
    ...prose("", reasonOf(check)),
    ...block("Tried:", check.tried),
    ...transcriptRows(check.transcript ?? []),
    ...comparison(check),
    ...block(check.location && `At ${visible(check.location.file)}, line ${check.location.line}:`, check.detail),
    ...(check.detail === undefined && check.location
      ? prose("At ", `${check.location.file}, line ${check.location.line}.`)
      : []),
    ...prose("", check.advice),
    ...prose("Hint: ", failed ? check.hint : undefined),
    ...comment,
    ...(failed && !check.hidden && rerun ? [[["quiet", `Run only this check: ${visible(rerun)}`]] satisfies Row] : []),
  ];
}

export function explainAsText(check: CheckResult, rerun?: string): string {
  return explain(check, rerun).map(rowText).join("\n");
}

export function rowText(row: Row): string {
  return row.map(([, text]) => text).join("");
}

/** A hidden check's cause is all that a student learns of what went wrong. */
export function reasonOf({ reason, hidden, cause }: CheckResult): string | undefined {
  if (!hidden || cause === undefined) return reason;
  return `${reason ?? ""} Result: ${CAUSES[cause]}.`.trimStart();
}

/** The conversation as a terminal would have shown it: what is typed follows the prompt, on the prompt's line. */
export function transcriptLines(turns: readonly Turn[]): Row[] {
  const rows: (readonly [Tone, string])[][] = [[]];
  for (const { sent, reply } of turns) {
    if (sent !== undefined) {
      rows.at(-1)?.push(["typed", `${cut(visible(sent), LONGEST_LINE)}⏎`]);
      rows.push([]);
    }
    for (const [index, line] of visibleLines(`${reply}\n`).entries()) {
      if (index > 0) rows.push([]);
      if (line !== "") rows.at(-1)?.push(["plain", cut(line, LONGEST_LINE)]);
    }
  }
  return rows.at(-1)?.length === 0 ? rows.slice(0, -1) : rows;
}

/** The start and the end of a long list, with a row that says how much is left out. */
export function abridged(rows: readonly Row[], most: number): readonly Row[] {
  if (rows.length <= most + 1) return rows;
  const gap: Row = [["quiet", `… ${counted(rows.length - most, "line")} left out …`]];
  return [...rows.slice(0, most / 2), gap, ...rows.slice(-most / 2)];
}

export function textRows(text: Text): Row[] {
  return visibleLines(text).map((line) => [["plain", cut(line, LONGEST_LINE)]]);
}

function transcriptRows(turns: readonly Turn[]): Row[] {
  const rows = transcriptLines(turns);
  return rows.length === 0 ? [] : quoted("The conversation (⏎ ends what was typed):", rows);
}

function comparison({ difference, texts, transcript }: Verdict): Row[] {
  if (difference === undefined) {
    if (texts === undefined || transcript !== undefined) return [];
    return [...block("Expected:", texts.expected || "(nothing)"), ...block("Got:", texts.actual || "(nothing)")];
  }
  const { expected, actual, remark } = showDifference(difference);
  const side = (label: string, tone: Tone, { before, at, after }: Side): Row => [
    ["quiet", label],
    ["plain", before],
    [tone, at],
    ["plain", after],
  ];
  const pointless = difference.actual === "" || difference.expected === "";
  return [
    side("expected  ", "good", expected),
    side("got       ", "bad", actual),
    ...(pointless ? [] : [[["bad", `          ${caretUnder(actual)}`]] satisfies Row]),
    ...prose("", remark),
  ];
}

function block(label: string | undefined, text: Text | undefined): Row[] {
  if (text === undefined || text === "") return [];
  const rows = textRows(text);
  if (rows.length > 1 || label === undefined || label.length > 10) return quoted(label, rows);
  return rows.map((row) => [["quiet", `${label} `], ...row]);
}

function quoted(label: string | undefined, rows: readonly Row[]): Row[] {
  const body = abridged(rows, MOST_LINES).map((row): Row => [["quiet", "│ "], ...row]);
  return label === undefined ? body : [[["quiet", label]], ...body];
}

function prose(label: string, text: Text | undefined): Row[] {
  if (text === undefined || text === "") return [];
  const rows = visibleLines(text).map((line): Row => [["plain", cut(line, 2000)]]);
  return abridged(rows, MOST_LINES).map((row, index) => (index === 0 && label ? [["strong", label], ...row] : row));
}
