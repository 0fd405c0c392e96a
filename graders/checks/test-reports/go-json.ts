import { parseRecords } from "../../languages/shown.ts";
import { innermost, type ReportedTest } from "./reported.ts";

interface GoTest {
  readonly name: string;
  readonly inner: GoTest[];
  outcome: ReportedTest["outcome"];
  output: string;
}

const OUTCOMES: Readonly<Record<string, ReportedTest["outcome"]>> = { pass: "passed", fail: "failed", skip: "skipped" };
const PROGRESS = /^\s*(=== (RUN|PAUSE|CONT|NAME)|--- (PASS|FAIL|SKIP):) .*\n?/gm;

/** The events of `go test -json`. A test that starts and never ends has failed, as when it panics. */
export function readGoJson(text: string): ReportedTest[] {
  const outermost: GoTest[] = [];
  const known = new Map<string, GoTest>();
  for (const { Action: action, Package: inPackage = "", Test: path, Output: output } of parseRecords(
    Buffer.from(text),
  )) {
    if (typeof path !== "string" || typeof action !== "string") continue;
    const key = `${inPackage} ${path}`;
    if (action === "run") {
      // The name of a subtest may hold slashes of its own.
      const ends = [...key.matchAll(/\//g)].map(({ index }) => index);
      const end = ends.findLast((index) => known.has(key.slice(0, index)));
      const test: GoTest = { name: end ? key.slice(end + 1) : path, inner: [], outcome: "failed", output: "" };
      (known.get(key.slice(0, end ?? 0))?.inner ?? outermost).push(test);
      known.set(key, test);
    }
    const test = known.get(key);
    if (test === undefined) continue;
    if (typeof output === "string") test.output += output;
    if (Object.hasOwn(OUTCOMES, action)) test.outcome = OUTCOMES[action] ?? test.outcome;
  }
  return outermost.flatMap((test) => reported(test, ""));
}

/** The message of a panic goes to the outermost test, and not to the subtest that caused it. */
function reported({ name, outcome, output, inner }: GoTest, around: string): ReportedTest[] {
  const message = output.replace(PROGRESS, "").replace(/^ +/gm, "").trim() || around;
  return innermost(
    { name, outcome, message },
    inner.flatMap((test) => reported(test, message)),
  );
}
