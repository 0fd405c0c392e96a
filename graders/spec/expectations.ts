import { patternProblem } from "../compare/pattern.ts";
import { canonical } from "../compare/value.ts";
import type { Expect, TextExpectation } from "../model/check.ts";
import type { SpecContext } from "./context.ts";
import { fixtureText } from "./fixtures.ts";
import type { WrittenCheck, WrittenExpectation } from "./schema-check.ts";
import type { Path } from "./source.ts";

type WrittenExpect = NonNullable<WrittenCheck["expect"]>;

const FORMS = ["golden", "equals", "from", "contains", "pattern", "not", "any-of"] as const;

export function expectOf(context: SpecContext, written: WrittenExpect, path: Path): Expect {
  const { stdout, stderr, exit, files, values } = written;
  const text = (part: WrittenExpectation, ...steps: string[]): TextExpectation =>
    expectationOf(context, part, [...path, ...steps], "equals");
  const expect: Expect = {
    stdout: stdout === undefined ? undefined : text(stdout, "stdout"),
    stderr: stderr === undefined ? undefined : text(stderr, "stderr"),
    exit: exit === undefined || exit === "nonzero" || exit === "golden" ? exit : exit === "success" ? 0 : Number(exit),
    ...(exit === "success" && { mustSucceed: true }),
    files: Object.fromEntries(
      Object.entries(files ?? {}).map(([name, file]) => {
        const onlyExists = typeof file === "object" && file.exists !== undefined && !FORMS.some((form) => form in file);
        return [name, onlyExists ? { kind: file.exists ? "present" : "absent" } : text(file, "files", name)];
      }),
    ),
    values: values === undefined ? undefined : valuesOf(context, values, [...path, "values"]),
  };
  if (Number.isNaN(expect.exit))
    context.report([...path, "exit"], `"${exit}" is no exit status`, "Give a number, success, nonzero or golden.");
  const judgesNothing =
    [stdout, stderr, exit, values].every((part) => part === undefined) && Object.keys(files ?? {}).length === 0;
  if (judgesNothing && !context.damaged(path)) {
    context.report(path, '"expect" judges nothing', "Name stdout, stderr, exit, files or values, or leave it out.");
  }
  return expect;
}

/** `plain` is what bare text means here. */
export function expectationOf(
  context: SpecContext,
  written: WrittenExpectation,
  path: Path,
  plain: "equals" | "contains",
): TextExpectation {
  if (typeof written === "string") {
    if (plain === "contains" && written.trim() === "")
      context.report(path, "empty text is expected, which any reply holds", "Give some text.");
    return { kind: plain, text: written };
  }
  if (FORMS.filter((form) => written[form] !== undefined).length !== 1 && !context.damaged(path)) {
    context.report(path, "an expectation needs exactly one form", `Use one of ${FORMS.join(", ")}.`);
  }
  if (written.description !== undefined && written.pattern === undefined && !context.damaged(path))
    context.report([...path, "description"], '"description" has no "pattern" beside it', "Move it to the pattern.");
  const ignoreCase = written["ignore-case"];
  const inner = (part: WrittenExpectation, ...steps: Path): TextExpectation => {
    const spelt = typeof part === "string" ? { [plain]: part } : part;
    return expectationOf(context, { "ignore-case": ignoreCase, ...spelt }, [...path, ...steps], plain);
  };
  if (written.not !== undefined) return { kind: "not", inner: inner(written.not, "not") };
  if (written["any-of"] !== undefined)
    return { kind: "any-of", options: written["any-of"].map((part, i) => inner(part, "any-of", i)) };
  if (written.pattern !== undefined) {
    checkPattern(context, written.pattern, [...path, "pattern"]);
    return { kind: "pattern", pattern: written.pattern, description: written.description, ignoreCase };
  }
  if (written.contains !== undefined) return { kind: "contains", text: written.contains, ignoreCase };
  if (written.equals !== undefined) return { kind: "equals", text: written.equals, ignoreCase };
  if (written.from !== undefined)
    return { kind: "equals", text: fixtureText(context, written.from, [...path, "from"]), ignoreCase };
  return { kind: "golden", ignoreCase };
}

export function checkPattern(context: SpecContext, pattern: string, path: Path): void {
  const problem = patternProblem(pattern);
  if (problem !== undefined) {
    context.report(
      path,
      `the pattern is not valid (${problem})`,
      "Patterns are RE2, which has no back-references or look-around.",
    );
  }
}

function valuesOf(context: SpecContext, written: NonNullable<WrittenExpect["values"]>, path: Path): Expect["values"] {
  const lists = Array.isArray(written) ? [written] : written["any-of"];
  if (lists?.some((values) => values.length === 0))
    context.report(path, "no value is expected", "List what the probe shows.");
  return lists?.map((values) => values.map(canonical)) ?? "golden";
}
