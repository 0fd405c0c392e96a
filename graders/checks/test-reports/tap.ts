import { type EventLog, Parser, type Result } from "tap-parser";
import { innermost, type ReportedTest } from "./reported.ts";

const PARSERS_OWN = /^# test count\(\d+\) != plan[\s\S]*/m;

/**
 * Only tests, comments and indented lines are parsed. What the program prints between them would end a subtest early,
 * and so would a stray "ok" where the tests have numbers. A plan would end the parse, and a command may print several.
 */
export function readTap(text: string): ReportedTest[] {
  const test = /^\s*(not )?ok \d+( |$)/m.test(text) ? /^(not )?ok \d+( |$)/ : /^(not )?ok\b/;
  const lines = text.split("\n").filter((line) => test.test(line) || /^[\s#]/.test(line));
  return testsIn(Parser.parse(`${lines.join("\n")}\n`));
}

function testsIn(events: EventLog): ReportedTest[] {
  let inner: ReportedTest[] = [];
  return events.flatMap(([kind, data], index) => {
    if (kind === "child") inner = testsIn(data as EventLog);
    if (kind !== "assert") return [];
    const { name, id, ok, skip, todo, diag } = data as Result;
    const outcome = skip || todo ? "skipped" : ok ? "passed" : "failed";
    const message = outcome === "failed" ? (diagnosis(diag) ?? commentsAfter(events, index)) : undefined;
    const tests = innermost({ name: name || `test ${id}`, outcome, message }, inner);
    inner = [];
    return tests;
  });
}

function diagnosis(diag: Readonly<Record<string, unknown>> | null): string | undefined {
  const said = diag?.message ?? diag?.error;
  if (typeof said === "string") return said;
  const facts = ["expected", "wanted", "actual", "found", "got", "diff"].filter((key) => diag?.[key] !== undefined);
  return facts.map((key) => `${key}: ${JSON.stringify(diag?.[key])}`).join("\n") || undefined;
}

function commentsAfter(events: EventLog, index: number): string {
  const lines: string[] = [];
  for (let at = index + 1; ["comment", "extra"].includes(events[at]?.[0] ?? ""); at++)
    lines.push(String(events[at]?.[1]));
  return lines
    .join("")
    .replace(PARSERS_OWN, "")
    .replace(/^\s*# */gm, "")
    .trim();
}
