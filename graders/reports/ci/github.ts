import { appendFileSync } from "node:fs";
import { messageOf } from "../../model/errors.ts";
import type { Result } from "../../model/result.ts";
import { counted } from "../../model/wording.ts";
import type { RenderContext } from "../context.ts";
import { explainAsText } from "../explain.ts";
import { findRepeats } from "../repeats.ts";
import { renderTerminal } from "../terminal.ts";
import { cut, visible, withoutLogCommands } from "../text/visible.ts";
import { type Entry, entriesOf, fullTitle, hasPoints, summary } from "../wording.ts";
import { renderMarkdown } from "./markdown.ts";

type Level = "error" | "warning" | "notice";

/** The runner drops annotations beyond ten of a level in one step, and cuts a message at 4,096 characters. */
const MOST_OF_A_LEVEL = 10;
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
  const entries = entriesOf(result);
  const repeats = findRepeats(entries);
  const told = entries.filter(({ key }) => !repeats.has(key));
  const failed = told.filter(({ check }) => check.status === "failed" || check.status === "error");
  const open = told.filter(({ check }) => check.status === "review" || (check.status === "skipped" && !check.hidden));
  return [
    annotation(hasPoints(result) ? "notice" : "error", { title: result.title }, visible(summary(result))),
    ...limited("error", failed, MOST_OF_A_LEVEL - (hasPoints(result) ? 0 : 1), context),
    ...limited("warning", open, MOST_OF_A_LEVEL, context),
  ].join("");
}

function limited(level: Level, entries: readonly Entry[], most: number, context: RenderContext): string[] {
  const shown = entries.length > most ? entries.slice(0, most - 1) : entries;
  const lines = shown.map((entry) => {
    const { location } = entry.check;
    const file = location && Object.hasOwn(context.origins, location.file) ? context.origins[location.file] : undefined;
    const place = file !== undefined && location !== undefined && { file, line: String(location.line) };
    return annotation(
      level,
      { ...place, title: fullTitle(entry) },
      explainAsText(entry.check, context.rerun(entry.key)),
    );
  });
  const rest = counted(entries.length - shown.length, "more check");
  return shown === entries ? lines : [...lines, annotation(level, { title: rest }, "See the log or the job summary.")];
}

function annotation(level: Level, properties: Readonly<Record<string, string>>, message: string): string {
  const list = Object.entries(properties).map(
    ([key, value]) => `${key}=${encoded(cut(visible(value), 250), /[%:,]/g)}`,
  );
  return `::${level} ${list.join(",")}::${encoded(cut(message, LONGEST_MESSAGE), /[%\r\n]/g)}\n`;
}

function encoded(text: string, special: RegExp): string {
  return text.split("\n").map(withoutLogCommands).join("\n").replace(special, encodeURIComponent);
}
