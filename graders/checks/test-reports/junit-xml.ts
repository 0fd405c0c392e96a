import { SaxesParser } from "saxes";
import type { ReportedTest } from "./reported.ts";

/** Some runners print one document for each file of tests, with other lines between them. */
const DOCUMENT =
  /<testsuites[\s>][\s\S]*?(?:<\/testsuites>|$)|<testsuite[\s>][\s\S]*?(?:<\/testsuite>(?![\s<]*(?:<test|<\/testsuite>))|$)/g;

export function readJunitXml(text: string): ReportedTest[] {
  return [...text.matchAll(DOCUMENT)].flatMap(([document]) => testsIn(document));
}

/** A test counts once its element is closed, so a report that was cut short gives the tests before the cut. */
function testsIn(document: string): ReportedTest[] {
  const tests: ReportedTest[] = [];
  const suites: string[] = [];
  let test: { name: string; outcome: ReportedTest["outcome"]; said: string[]; printed: string[] } | undefined;
  let collecting: string[] | undefined;
  const parser = new SaxesParser({ fragment: true, xmlns: false });
  // Runners copy a program's output into their reports, with characters that XML forbids.
  parser.on("error", () => {});
  parser.on("opentag", ({ name, attributes }) => {
    if (name === "testsuite") suites.push(attributes.name ?? "");
    if (name === "testcase") {
      const outcome = /^(notrun|disabled|skipped)$/.test(attributes.status ?? "") ? "skipped" : "passed";
      const group = attributes.classname || suites.at(-1);
      const own = attributes.name ?? "";
      test = { name: !group || own.startsWith(group) ? own : `${group}.${own}`, outcome, said: [], printed: [] };
    }
    if (test === undefined) return;
    if (name === "skipped" && test.outcome === "passed") test.outcome = "skipped";
    if (name === "system-out" || name === "system-err") collecting = test.printed;
    if (name !== "failure" && name !== "error") return;
    test.outcome = "failed";
    test.said.push(attributes.message ?? "");
    collecting = test.said;
  });
  for (const event of ["text", "cdata"] as const) parser.on(event, (text) => collecting?.push(text));
  parser.on("closetag", ({ name }) => {
    collecting = undefined;
    if (name === "testsuite") suites.pop();
    if (name !== "testcase" || test === undefined) return;
    tests.push({ name: test.name, outcome: test.outcome, message: messageOf(test.said) || messageOf(test.printed) });
    test = undefined;
  });
  parser.write(document);
  return tests;
}

/** The text of a failure often repeats its `message`. */
function messageOf(texts: readonly string[]): string {
  const parts = [...new Set(texts.map((text) => text.trim()))];
  return parts.filter((part) => part && !parts.some((other) => other !== part && other.includes(part))).join("\n");
}
