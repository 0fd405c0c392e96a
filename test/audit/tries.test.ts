import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { AuditCache, remembering } from "../../graders/audit/cache.ts";
import { Expectations } from "../../graders/audit/tries/expectations.ts";
import { Explorer } from "../../graders/audit/tries/explore.ts";
import { statementsOf } from "../../graders/audit/tries/probe-text.ts";
import { SpecFile } from "../../graders/audit/tries/spec-file.ts";
import { actionOf, byPlainness, triesIn } from "../../graders/audit/tries/try.ts";
import { leavesArguments } from "../../graders/audit/tries/vary.ts";
import { decodeSaved, encodeSaved } from "../../graders/files/encoding.ts";
import { NOTHING_OBSERVED } from "../../graders/model/observation.ts";
import { seeded } from "../../graders/spec/cases.ts";
import { folder } from "../support/cli.ts";

const BRACES = { comment: "//", end: ";" };

test.each([
  [
    BRACES,
    'a(); b("x;//"); // why\nfor (int i = 0; i < 2; i++)\n  show(f(i), "f " + i);\nshow(g(), "g()");',
    ["a();", 'b("x;//");', 'for (int i = 0; i < 2; i++)\n  show(f(i), "f " + i);', "show(g());"],
  ],
  [
    { comment: "#", end: "" },
    'x = [1,\n2]; show x, "x"\nif x:\n    a; b\n\nelse:\n    c # why\n',
    ["x = [1,\n2]", "show(x)", "if x:\n    a; b\n\nelse:\n    c"],
  ],
])("a probe is split into its statements, less comments and fixed labels", (syntax, code, statements) => {
  expect(statementsOf(code, syntax)).toEqual(statements);
});

test("a label that states a number is dropped, since the number may change", () => {
  const code = 'show(cut(3, word), "cut(3, " + word + ")");\nshow(step(), "step " + (i + 1));';
  expect(statementsOf(code, BRACES)).toEqual(["show(cut(3, word));", 'show(step(), "step " + (i + 1));']);
});

test("an input with carriage returns gains no lines as a try", () => {
  const action = { kind: "run", args: [], stdin: "a\r\nb\r\n" };
  expect(triesIn({ action }, undefined).map(actionOf)).toEqual([action]);
});

test("the same seed gives the same tries, which reach the reference's constants and the other arguments' lengths", () => {
  const origin = { key: "a/b", id: "b", scene: {} };
  const starts = [{ origin, kind: "probe", args: [], parts: ['show(cut("abcdefghijklmnopq", 2));'] }];
  const groundwork = { starts, listed: [], syntax: BRACES, booleans: [], constants: { numbers: [400], texts: [] } };
  const tries = (seed) =>
    new Explorer(groundwork, seeded(seed))
      .next(150, [{ parents: starts, constants: { numbers: [], texts: [] } }], 1)
      .map(({ parts }) => parts.join(" "));
  expect(tries(1)).toEqual(tries(1));
  expect(tries(2)).not.toEqual(tries(1));
  expect(tries(1)).toEqual(expect.arrayContaining([3, 17, 400].map((n) => `show(cut("abcdefghijklmnopq", ${n}));`)));
});

test("a try that brings in a negative number comes after a longer one that does not", () => {
  const tries = ["f(-1)", "f(n - 1, 30)", "f(7)"].map((part) => ({
    origin: { action: { code: "f(2)" } },
    args: [],
    parts: [part],
  }));
  expect(tries.sort(byPlainness).flatMap(({ parts }) => parts)).toEqual(["f(7)", "f(n - 1, 30)", "f(-1)"]);
});

test("an argument is shown only where the reference leaves it as it was", () => {
  const seen = (after) => ({
    values: [
      { label: "a before it is passed", value: [2, 1] },
      { value: 7 },
      { label: "a after it was passed", value: after },
    ],
  });
  expect([leavesArguments(seen([2, 1])), leavesArguments(seen([1]))]).toEqual([true, false]);
});

test("a try asks only for wording that the spec or the handout has", () => {
  const origin = { action: { kind: "run" }, compare: {}, expect: { stdout: { kind: "contains", text: "Price: 9" } } };
  const expectations = new Expectations({ rubric: [{ checks: [origin] }] }, "Then print `3 tickets left`.");
  const stdout = "Welcome to the zoo\nAge? Price: 5\n12 tickets left\n";
  const options = expectations.of({ origin, kind: "run", args: [], parts: ["4"] }, { ...NOTHING_OBSERVED, stdout });
  expect(options.map((option) => option.expect.stdout.text)).toEqual(["Price: 5", "12 tickets left"]);
});

const SPEC = `# Café
rubric:
  - id: block
    checks:
      - id: a
        probe: |
          show(1)
          # part of the probe

      # Not yet: b
  - id: 007
    checks:
    - { id: a, run: {} } # flush with its key
  - { id: flow, checks: [{ id: a, run: {} },] }
  - id: last
    checks:
      - id: a
        run:`;

test.each([
  ["utf-8", false, "\n"],
  ["utf-8", true, "\r\n"],
  ["utf-16le", true, "\r\n"],
  ["windows-1252", false, "\n"],
])("checks are added to a spec in %s, and nothing else in it changes", (encoding, bom, newline) => {
  const root = folder({ "a.yaml": encodeSaved({ text: SPEC.replaceAll("\n", newline), encoding, bom }) });
  const yaml = "- id: new\n  probe: |\n    show(2)\n    show(3)\n";
  const saved = decodeSaved(
    new SpecFile(join(root, "a.yaml")).with(["block", "007", "flow", "last"].map((line) => ({ line, yaml }))),
  );
  expect(saved).toMatchObject({ encoding, bom });
  expect(parse(saved.text).rubric).toEqual(
    parse(SPEC).rubric.map((line) => ({ ...line, checks: [...line.checks, ...parse(yaml)] })),
  );
  const added = /\n *- id: new\n.*\n.*\n.*|,\n *\{ id: "new".*?\}/g;
  expect(saved.text.replaceAll(newline, "\n").replace(added, "")).toBe(SPEC);
  expect(saved.text.split(newline).join("")).not.toMatch(/[\r\n]/);
});

test("a later audit makes no observation that an earlier one has made, unless it is asked to start afresh", async () => {
  const spec = join(folder(), "a.yaml");
  let made = 0;
  const observer = {
    observe: async (_, { known }) => ({
      "a/b": { kind: "observed", hash: "h", observation: known("h") ?? { ...NOTHING_OBSERVED, exit: ++made } },
    }),
  };
  const exitIn = async (fresh) =>
    (await remembering(observer, new AuditCache(spec, fresh)).observe({}))["a/b"].observation.exit;
  expect([await exitIn(false), await exitIn(false), await exitIn(true)]).toEqual([1, 1, 2]);
});
