import type { Text } from "../model/data.ts";
import type { Turn } from "../model/observation.ts";
import type { CheckResult, Verdict } from "../model/result.ts";
import { caretUnder, type ShownLine, showDifference } from "./text/difference.ts";
import { isBlank, type Row, rowText, type Tone, textRows, transcriptLines } from "./text/rows.ts";
import { differenceBeside, tableRows } from "./text/table.ts";
import { visible } from "./text/visible.ts";
import { placeOf } from "./wording.ts";

export { abridged, type Row, type Tone, textRows, transcriptLines } from "./text/rows.ts";

const MOST_LINES = 24;

export const STDERR_TITLE = "The program's error messages (stderr)";

/** What was tried, what happened and what to do next, for every format that is plain text. */
export function explain(check: CheckResult, rerun?: string): Row[] {
  const comment = prose("Staff comment: ", check.comment);
  if (check.status === "passed") return comment;
  const failed = check.status === "failed";
  return [
    ...prose("", check.reason),
    ...block("Tried:", check.tried),
    ...transcriptRows(check.transcript ?? []),
    ...(check.table ? tableRows(check.table) : []),
    ...comparison({ ...check, difference: differenceBeside(check) }),
    ...detailRows(check),
    ...prose("", check.advice),
    ...prose("", limitNote(check)),
    ...block(`${STDERR_TITLE}:`, check.stderr),
    ...prose("Hint: ", hintOf(check)),
    ...comment,
    ...(failed && !check.hidden && rerun ? [[["quiet", `Run only this check: ${visible(rerun)}`]] satisfies Row] : []),
  ];
}

export function explainAsText(check: CheckResult, rerun?: string): string {
  return explain(check, rerun).map(rowText).join("\n");
}

export function hintOf({ status, hint }: CheckResult): string | undefined {
  return status === "failed" ? hint : undefined;
}

export function limitNote({ limitKey }: Verdict): string | undefined {
  return limitKey && `For staff: the spec sets this limit with ${limitKey}.`;
}

function detailRows({ detail, detailTitle, location }: Verdict): Row[] {
  const place = location && `At ${visible(placeOf(location))}`;
  const rows = block(`${detailTitle === undefined ? (place ?? "Details") : visible(detailTitle)}:`, detail);
  return place !== undefined && (rows.length === 0 || detailTitle !== undefined)
    ? [...prose("", `${place}.`), ...rows]
    : rows;
}

function transcriptRows(turns: readonly Turn[]): Row[] {
  const rows = transcriptLines(turns, MOST_LINES);
  return isBlank(rows) ? [] : quoted("The conversation (⏎ ends what was typed):", rows);
}

function comparison({ difference, texts, transcript }: Verdict): Row[] {
  if (difference === undefined) {
    if (texts === undefined || transcript !== undefined) return [];
    const orNothing = (text: Text): Text => (text.trim() === "" ? "(nothing)" : text);
    return [...block("Expected:", orNothing(texts.expected)), ...block("Got:", orNothing(texts.actual))];
  }
  const { expected, actual, remark } = showDifference(difference);
  const side = (label: string, tone: Tone, { before, at, after }: ShownLine): Row => [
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

function block(label: string, text: Text | undefined): Row[] {
  const rows = textRows(text ?? "", MOST_LINES);
  if (isBlank(rows)) return [];
  return rows.length > 1 || label.length > 10
    ? quoted(label, rows)
    : rows.map((row) => [["quiet", `${label} `], ...row]);
}

function quoted(label: string, rows: readonly Row[]): Row[] {
  return [[["quiet", label]], ...rows.map((row): Row => [["quiet", "│ "], ...row])];
}

function prose(label: string, text: Text | undefined): Row[] {
  if (text === undefined || text === "") return [];
  return textRows(text, MOST_LINES, 2000).map((row, index) =>
    index === 0 && label ? [["strong", label], ...row] : row,
  );
}
