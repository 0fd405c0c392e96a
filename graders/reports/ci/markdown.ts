import type { Result } from "../../model/result.ts";
import { counted } from "../../model/wording.ts";
import type { ReportContext } from "../context.ts";
import { explainAsText } from "../explain.ts";
import { findRepeats } from "../repeats.ts";
import { cut, visible, withoutLogCommands } from "../text/visible.ts";
import {
  caveats,
  commitSentence,
  fullTitle,
  headline,
  type KeyedCheck,
  keyedChecksOf,
  lineStatusOf,
  pointsOf,
  STATUS_NAMES,
  SYMBOLS,
  signed,
} from "../wording.ts";

/** A comment on GitHub holds 65,536 characters, and a job summary 1 MiB. */
const MOST_BYTES = 60_000;

interface MarkdownContext extends Pick<ReportContext, "rerun"> {
  readonly mostBytes?: number;
}

export function renderMarkdown(result: Result, context: MarkdownContext): string {
  const { mostBytes = MOST_BYTES } = context;
  const keyedChecks = keyedChecksOf(result);
  const repeats = findRepeats(keyedChecks);
  const told = keyedChecks.filter(
    ({ key, check }) => !repeats.has(key) && !(check.hidden && check.status === "skipped"),
  );
  const blocks = [
    `## ${literal(result.title)}`,
    [`**${literal(headline(result))}**`, ...caveats(result).map((text) => literal(text))].join(" "),
    ...(result.commit ? [literal(commitSentence(result.commit))] : []),
    ...table(result),
    ...result.notes.map((note) => `> Note: ${literal(note)}`),
    ...result.rubric.flatMap(({ title, comment }) =>
      comment === undefined ? [] : [`> Staff comment on ${literal(title)}: ${literal(comment, mostBytes)}`],
    ),
    ...told.flatMap((keyed) => section(keyed, repeats, context.rerun(keyed.key))),
  ];
  return `${fitted(blocks, mostBytes).join("\n\n")}\n`;
}

function table({ rubric, adjustments }: Result): string[] {
  const rows = [
    ...rubric.map((line) => {
      const status = lineStatusOf(line);
      return [literal(line.title), `${SYMBOLS[status]} ${STATUS_NAMES[status]}`, pointsOf(line)];
    }),
    ...adjustments.map(({ reason, points }) => [literal(reason), "", signed(points)]),
  ];
  if (rows.length === 0) return [];
  const all = [["Rubric", "Result", "Points"], ["---", "---", "--:"], ...rows];
  return [all.map((cells) => `| ${cells.join(" | ")} |`).join("\n")];
}

function section(keyed: KeyedCheck, repeats: ReadonlyMap<string, KeyedCheck>, rerun: string): string[] {
  const text = explainAsText(keyed.check, rerun).split("\n").map(withoutLogCommands).join("\n");
  if (text === "") return [];
  const others = [...repeats.values()].filter((first) => first.key === keyed.key).length;
  const also = others > 0 ? `\n\nFix this first: it also fails ${counted(others, "other check")}.` : "";
  return [`### ${SYMBOLS[keyed.check.status]} ${literal(fullTitle(keyed))}\n\n${fenced(text)}${also}`];
}

export function fenced(text: string): string {
  const fence = "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1);
  return `${fence}text\n${text}\n${fence}`;
}

/** Whole blocks are dropped, so that a fence is never left open. */
function fitted(blocks: readonly string[], mostBytes: number): string[] {
  let room = mostBytes;
  const kept = blocks.filter((block) => {
    const size = Buffer.byteLength(block) + 2;
    if (size > room) return false;
    room -= size;
    return true;
  });
  const dropped = blocks.length - kept.length;
  return dropped === 0 ? kept : [...kept, `${counted(dropped, "more section")} did not fit in this report.`];
}

/** Text that stays text: no markup, link, mention or table cell can start in it. */
export function literal(text: string, longest = 1000): string {
  return cut(visible(text), longest)
    .replace(/[\\`*_[\]<>|&~#$!@]|:(?=\S)|(?<=www)\./g, "\\$&")
    .trim();
}
