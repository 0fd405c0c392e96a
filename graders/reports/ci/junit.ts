import type { LineResult, Result, Status } from "../../model/result.ts";
import type { RenderContext } from "../context.ts";
import { explainAsText } from "../explain.ts";
import { cut, visible, withoutLogCommands } from "../text/visible.ts";
import { hasPoints, keyedChecksIn, pointsOf, signed, summary } from "../wording.ts";

interface Case {
  readonly name: string;
  readonly outcome: "failure" | "error" | "skipped" | "system-out";
  readonly message: string;
  readonly text: string;
  readonly file?: string | undefined;
}

const OUTCOMES: Readonly<Record<Status, Case["outcome"]>> = {
  passed: "system-out",
  failed: "failure",
  review: "skipped",
  skipped: "skipped",
  error: "error",
};

/** A suite for each rubric line, and one for the score, which passes only when it is final. */
export function renderJunit(result: Result, context: Pick<RenderContext, "rerun" | "origins">): string {
  const suites = [
    ...result.rubric.map((line) => ({ name: `${result.assignment}.${line.id}`, cases: casesOf(line, context) })),
    { name: result.assignment, cases: [scoreCase(result)] },
  ];
  const all = suites.flatMap(({ cases }) => cases);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: result.title, ...counts(all) })}>`,
    ...suites.flatMap(({ name, cases }) => [
      `  <testsuite${attributes({ name, ...counts(cases) })}>`,
      ...cases.map((each) => caseXml(name, each)),
      "  </testsuite>",
    ]),
    "</testsuites>\n",
  ].join("\n");
}

function casesOf(line: LineResult, { rerun, origins }: Pick<RenderContext, "rerun" | "origins">): Case[] {
  const points = `${visible(line.title)}: ${pointsOf(line)}`;
  const cases = keyedChecksIn(line).map(({ key, check }): Case => {
    const file = check.location?.file ?? "";
    return {
      // GitLab keeps only the first of two cases with one name, and only the id is sure to be unique.
      name: check.title === check.id ? check.id : `${check.title} (${check.id})`,
      outcome: OUTCOMES[check.status],
      message: check.reason ?? "",
      text: `${explainAsText(check, rerun(key))}\n${points}`.trimStart(),
      file: Object.hasOwn(origins, file) ? origins[file] : undefined,
    };
  });
  if (!line.manual && cases.length > 0) return cases;
  const outcome = line.score === null ? "skipped" : line.score < line.maxScore ? "failure" : "system-out";
  const message = line.manual ? "Marked by hand." : "Not run here.";
  return [...cases, { name: line.title, outcome, message, text: `${message}\n${points}` }];
}

function scoreCase(result: Result): Case {
  const adjustments = result.adjustments.map(({ points, reason }) => `${signed(points)}: ${reason}`);
  return {
    name: "Final score",
    outcome: result.state === "graded" ? "system-out" : hasPoints(result) ? "skipped" : "error",
    message: summary(result),
    text: [summary(result), ...adjustments, ...result.notes].map(visible).join("\n"),
  };
}

function caseXml(classname: string, { name, outcome, message, text, file }: Case): string {
  const head = outcome === "system-out" ? outcome : outcome + attributes({ message });
  return [
    `    <testcase${attributes({ classname, name, file })}>`,
    `      <${head}>${escapeXml(text)}</${outcome}>`,
    "    </testcase>",
  ].join("\n");
}

function counts(cases: readonly Case[]): Record<string, number> {
  const count = (outcome: Case["outcome"]): number => cases.filter((each) => each.outcome === outcome).length;
  return { tests: cases.length, failures: count("failure"), errors: count("error"), skipped: count("skipped") };
}

function attributes(values: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escapeXml(cut(visible(String(value)), 1000))}"`)
    .join("");
}

/** For text that is already visible, and so holds no character that XML 1.0 forbids. */
function escapeXml(text: string): string {
  const entities: Readonly<Record<string, string>> = { "<": "&lt;", ">": "&gt;", "&": "&amp;", '"': "&quot;" };
  const safe = text.split("\n").map(withoutLogCommands).join("\n");
  return safe.replace(/[<>&"]/g, (character) => entities[character] ?? character);
}
