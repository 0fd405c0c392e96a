import { indented } from "../marking/groups-text.ts";
import type { Action, Check } from "../model/check.ts";
import type { Text } from "../model/data.ts";
import type { Observation, Observed } from "../model/observation.ts";
import type { CheckResult, Verdict } from "../model/result.ts";
import { abridged, explain, type Row, textRows, transcriptLines } from "../reports/explain.ts";
import { visible, visibleLines } from "../reports/text/visible.ts";
import { SYMBOLS } from "../reports/wording.ts";

export interface CheckView {
  readonly check: Check;
  readonly verdict: Verdict & Partial<Pick<CheckResult, "score" | "maxScore" | "comment">>;
  readonly observed: Observed | undefined;
  /** Nothing is cut short. */
  readonly whole: boolean;
}

type Part = readonly [label: string, text: Text | undefined];

const MOST_LINES = 12;

/** One check's input, all that the program did, and the verdict. */
export function checkRows({ check, verdict, observed, whole }: CheckView): Row[] {
  const points = verdict.maxScore === undefined ? "" : `  ${verdict.score ?? "?"}/${verdict.maxScore}`;
  const title = `${SYMBOLS[verdict.status]} ${check.key}${check.hidden ? " (hidden)" : ""}: ${verdict.status}${points}`;
  const observation = observed?.kind === "observed" ? observed.observation : undefined;
  const quoted = (label: string, rows: readonly Row[]): Row[] => {
    if (rows.length === 1) return rows.map((row) => [["quiet", `${visible(label)}: `], ...row]);
    const body = (whole ? rows : abridged(rows, MOST_LINES)).map((row): Row => [["quiet", "│ "], ...row]);
    return rows.length === 0 ? [] : [[["quiet", `${visible(label)}:`]], ...body];
  };
  const rowsOf = (text: Text): Row[] => (whole ? visibleLines(text).map((line) => [["plain", line]]) : textRows(text));
  const shown = (parts: readonly Part[]): Row[] =>
    parts.flatMap(([label, text]) => (text ? quoted(label, rowsOf(text)) : []));
  const input = inputOf(check.action);
  const judgement = {
    ...verdict,
    ...(input.length > 0 && { tried: undefined }),
    ...(observation?.turns && { transcript: undefined }),
  };
  const body = [
    ...shown(input),
    ...quoted("Conversation", transcriptLines(observation?.turns ?? [])),
    ...shown(observation ? outputOf(observation) : []),
    ...explain({ ...judgement, id: check.id, title: check.title, hidden: false, score: null, maxScore: 0 }),
  ];
  return [[[verdict.status === "passed" ? "good" : "bad", visible(title)]], ...indented(body, 4)];
}

function inputOf(action: Action): readonly Part[] {
  switch (action.kind) {
    case "run":
    case "validated":
      return [
        ["Arguments", action.args.length > 0 ? JSON.stringify(action.args) : undefined],
        ["Input", action.stdin],
      ];
    case "dialogue":
      return [["Arguments", action.args.length > 0 ? JSON.stringify(action.args) : undefined]];
    case "probe":
      return [["Probe", action.code]];
    case "query":
    case "script":
    case "structure":
    case "source":
    case "lint":
    case "build":
    case "suite":
    case "student-tests":
    case "generated":
      // The verdict's own account of what was tried says more than these settings would.
      return [];
  }
}

function outputOf(observation: Observation): readonly Part[] {
  const { stdout, stderr, exit, files, values, turns, parts = [], secondTry } = observation;
  const shown = values.map(({ label, value }) => `${label === undefined ? "" : `${label}: `}${JSON.stringify(value)}`);
  return [
    ["Output", turns ? undefined : stdout],
    ["Error output", stderr],
    ["Values", shown.join("\n")],
    ...Object.entries(files).map(([name, text]): Part => [`Wrote ${name}`, text || "(nothing)"]),
    ["Exit status", exit ? String(exit) : undefined],
    [
      "Runs",
      parts
        .map((part, index) => `${index + 1}. ${JSON.stringify(outputOf(part).filter(([, text]) => text))}`)
        .join("\n"),
    ],
    ...(secondTry ? outputOf(secondTry) : []).map(([label, text]): Part => [`${label}, second try`, text]),
  ];
}
