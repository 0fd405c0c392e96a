import { appendFileSync } from "node:fs";
import { messageOf } from "../../model/errors.ts";
import type { Result } from "../../model/result.ts";
import { counted } from "../../model/wording.ts";
import type { RenderContext } from "../context.ts";
import { explainAsText } from "../explain.ts";
import { findRepeats } from "../repeats.ts";
import { renderTerminal } from "../terminal.ts";
import { cut, visible, withoutLogCommands } from "../text/visible.ts";
import { fullTitle, hasPoints, type KeyedCheck, keyedChecksOf, summary } from "../wording.ts";
import { renderMarkdown } from "./markdown.ts";

type Severity = "error" | "warning" | "notice";

/** The runner drops annotations beyond ten of one severity in one step, and cuts a message at 4,096 characters. */
const MOST_OF_A_SEVERITY = 10;
const LONGEST_MESSAGE = 4000;

/** Adds to the job summary, where there is one, and gives the log: the terminal's feedback, then annotations. */
export function reportToGithub(result: Result, context: RenderContext): string {
  const path = context.env.GITHUB_STEP_SUMMARY;
  const log = renderTerminal(result, context) + annotations(result, context);
  try {
    if (path) appendFileSync(path, `${renderMarkdown(result, context)}\n`);
    return log;
  } catch (error) {
    return log + annotation("notice", { title: "No job summary" }, visible(messageOf(error)));
  }
}

function annotations(result: Result, context: RenderContext): string {
  const keyedChecks = keyedChecksOf(result);
  const repeats = findRepeats(keyedChecks);
  const told = keyedChecks.filter(({ key }) => !repeats.has(key));
  const failed = told.filter(({ check }) => check.status === "failed" || check.status === "error");
  const open = told.filter(({ check }) => check.status === "review" || (check.status === "skipped" && !check.hidden));
  return [
    annotation(hasPoints(result) ? "notice" : "error", { title: result.title }, visible(summary(result))),
    ...limited("error", failed, MOST_OF_A_SEVERITY - (hasPoints(result) ? 0 : 1), context),
    ...limited("warning", open, MOST_OF_A_SEVERITY, context),
    ...findingsOf(failed, context).slice(0, Math.max(MOST_OF_A_SEVERITY - open.length, 0)),
  ].join("");
}

function findingsOf(keyedChecks: readonly KeyedCheck[], { origins }: RenderContext): string[] {
  return keyedChecks.flatMap((keyed) =>
    (keyed.check.findings ?? []).map(({ file, line, message }) => {
      const place = { file: (Object.hasOwn(origins, file) && origins[file]) || file, line: String(line) };
      return annotation("warning", { ...place, title: fullTitle(keyed) }, visible(message));
    }),
  );
}

function limited(
  severity: Severity,
  keyedChecks: readonly KeyedCheck[],
  most: number,
  context: RenderContext,
): string[] {
  const shown = keyedChecks.length > most ? keyedChecks.slice(0, most - 1) : keyedChecks;
  const lines = shown.map((keyed) => {
    const { location } = keyed.check;
    const file = location && Object.hasOwn(context.origins, location.file) ? context.origins[location.file] : undefined;
    // A line of a cell is no line of the notebook's file.
    const place = file !== undefined && { file, ...(location && !location.cell && { line: String(location.line) }) };
    return annotation(
      severity,
      { ...place, title: fullTitle(keyed) },
      explainAsText(keyed.check, context.rerun(keyed.key)),
    );
  });
  const rest = counted(keyedChecks.length - shown.length, "more check");
  return shown === keyedChecks
    ? lines
    : [...lines, annotation(severity, { title: rest }, "See the log or the job summary.")];
}

function annotation(severity: Severity, properties: Readonly<Record<string, string>>, message: string): string {
  const list = Object.entries(properties).map(
    ([key, value]) => `${key}=${encoded(cut(visible(value), 250), /[%:,]/g)}`,
  );
  return `::${severity} ${list.join(",")}::${encoded(cut(message, LONGEST_MESSAGE), /[%\r\n]/g)}\n`;
}

function encoded(text: string, special: RegExp): string {
  return text.split("\n").map(withoutLogCommands).join("\n").replace(special, encodeURIComponent);
}
