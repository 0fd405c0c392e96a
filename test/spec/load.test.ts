import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checksOf } from "../../graders/model/assignment.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { courseWith } from "../support/assignment.ts";
import { folder, goldstar } from "../support/cli.ts";

const HEAD = "language: ruby\nfiles: [a.rb]\n";
const load = async (spec, more) => (await loadSpec(courseWith(spec, {}, more).spec)).assignment;
const oneCheck = (check) => `${HEAD}rubric:\n  - id: line\n    points: 1\n    checks:\n      - ${check}\n`;

test("every mistake is reported at once, each with its place and its fix", async () => {
  const course = courseWith(
    `${HEAD}total: 10
rubric:
  - id: clues
    points: 4
    checks:
      - id: repeats
        hiden: true
        run: { stdin: { from: words.text } }
      - id: repeats
        run: {}
        limits: { time: 2 }
  - id: empty
    points: 5
`,
    {},
    { "fixtures/demo/inputs/words.txt": "a\n" },
  );
  const { exitCode, stderr, stdout } = await course.run("golden", "demo");
  expect([exitCode, stdout]).toEqual([2, ""]);
  expect(stderr.split("\n")).toEqual([
    'specs/demo.yaml:4:8  the total is 10, but the rubric adds up to 9 (4 + 5). Change "total" to 9, or change the points.',
    'specs/demo.yaml:10:9  unknown key "hiden" in check clues/repeats. Did you mean "hidden"?',
    'specs/demo.yaml:11:31  missing fixture "words.text" in check clues/repeats. Did you mean "words.txt"?',
    'specs/demo.yaml:12:13  duplicate id "repeats" in check clues/repeats. Give each check of a line its own.',
    'specs/demo.yaml:14:25  "time" in check clues/repeats must be a time with its unit, such as 2s or 500ms, not "2".',
    'specs/demo.yaml:15:5  there are no checks in rubric line empty. Add "checks", or `manual: true` if staff mark it.',
  ]);
});

test.each([
  ["{ id: a, prob: show(1) }", 'unknown key "prob" in check line/a. Did you mean "probe"?'],
  ["{ id: a }", "nothing is checked in check line/a"],
  ["{ run: {} }", '"id" is missing in check line/#1'],
  ["just text", "must be keys with values"],
  ["{ id: a, run: {}, probe: x }", '"run" and "probe" are both given'],
  ["{ id: a, run: {}, weight: 0 }", "must be more than 0"],
  ['{ id: a, run: {}, weight: "1,5" }', "Write decimals with a point."],
  ["{ id: a, run: {}, requires: b }", '"b" is not a check'],
  ["{ id: a, run: {}, expect: {} }", '"expect" judges nothing'],
  ["{ id: a, run: {}, expect: { stdout: { pattern: '(?=x)' } } }", "the pattern is not valid"],
  ["{ id: a, dialogue: [{ send: a, expect: b }] }", 'a step needs either "send" or "expect"'],
  ["{ id: a, script: nope.ts }", 'missing script "nope.ts"'],
  ["{ id: a, source: { must: [{ query: '(nonsense)' }] } }", "the query is not valid"],
  ["{ id: a, source: { must: [{ uses: goto }] } }", 'ruby has no "goto"'],
  ["{ id: a, run: {}, staff-files: [{ file: ../x, text: y }] }", "lies outside the work folder"],
  [
    "{ id: a, run: { stdin: '{{nmae}}' }, cases: [{ name: x }] }",
    'a row has no "nmae" in check line/a. Did you mean "name"?',
  ],
  ["{ id: a, run: {}, keep: [*.png] }", "put it in quotes"],
  ["{ id: a, id: b }", "this key is given twice"],
])("%s is refused with one message", async (check, message) => {
  const error = await load(oneCheck(check)).catch((thrown) => thrown);
  expect(error.message).toContain(message);
  expect(error.message).toMatch(/^\S+demo\.yaml:\d+:\d+ {2}[^\n]+$/);
});

test.each(["", "- a\n- b\n", "rubric: 3\n", "rubric:\n  - \n", "rubric: [{ id: a, points: x, checks: 4 }]\n"])(
  "the malformed spec %j is a usage error, not a crash",
  async (text) => {
    await expect(loadSpec(join(folder({ "a.yaml": text }), "a.yaml"))).rejects.toMatchObject({ name: "UsageError" });
  },
);

test("requirements may not be circular, nor lead from a public check to a hidden one", async () => {
  const spec = oneCheck(
    "{ id: a, run: {}, requires: b }\n      - { id: b, run: {}, requires: a }\n      - { id: c, run: {}, requires: d }\n      - { id: d, run: {}, hidden: true }",
  );
  await expect(load(spec)).rejects.toThrow(/round in a circle.*a public check requires the hidden "d"/s);
});

test("where text is meant, it stays as typed", async () => {
  const [check] = checksOf(
    await load(
      oneCheck("{ id: 007, dialogue: { args: [1.10, 0x1F, true], steps: [send: n, send: null, expect: 1e3] } }"),
    ),
  );
  expect(check.key).toBe("line/007");
  expect(check.action).toEqual({
    kind: "dialogue",
    args: ["1.10", "0x1F", "true"],
    steps: [{ send: "n" }, { send: "null" }, { expect: { kind: "contains", text: "1e3" } }],
  });
});

test("a spec and its fixtures give the same assignment however they were saved", async () => {
  const spec = `id: demo\ntitle: Café\n${oneCheck("id: a\n        run: { stdin: { from: in.txt } }\n        preload: |\n          x = 1\n          y = 2")}`;
  const saved = async (encode) => {
    const root = folder({ "specs/demo.yaml": encode(spec), "fixtures/demo/inputs/in.txt": encode("one\ntwo\n") });
    return (await loadSpec(join(root, "specs/demo.yaml"))).assignment;
  };
  const clean = await saved((text) => text);
  expect(clean.title).toBe("Café");
  expect(await saved((text) => `\ufeff${text.replaceAll("\n", "\r\n")}`)).toEqual(clean);
  expect(await saved((text) => Buffer.from(`\ufeff${text}`, "utf16le"))).toEqual(clean);
  expect(await saved((text) => Buffer.from(text, "latin1"))).toEqual(clean);
});

test("settings pass down from the spec to the line to the check", async () => {
  const [check] = checksOf(
    await load(`${HEAD}limits: { time: 2s, memory: 64MB }
setup: a = 1
compare: { ignore-case: true }
rubric:
  - { id: line, points: 1, setup: b = 2, hidden: yes, checks: [{ id: a, probe: show(a), limits: { time: 500ms }, compare: { tolerance: 1 } }] }
`),
  );
  expect(check).toMatchObject({
    hidden: true,
    compare: { ignoreCase: true, tolerance: 1 },
    scene: { main: "a.rb", setup: "a = 1\nb = 2", limits: { time: 500, memory: 64 * 1024 * 1024 } },
  });
});

test("the total leaves out extra credit and deductions, and adds decimals exactly", async () => {
  const lines = ["points: 0.1", "points: 0.2", "points: 5, extra-credit: true", "points: 2, deduction: true"];
  const rubric = lines.map((line, i) => `  - { id: l${i}, manual: true, ${line} }\n`).join("");
  expect((await load(`${HEAD}total: 0.3\nrubric:\n${rubric}`)).total).toBe(0.3);
});

test("a deadline must name a zone, and a time that occurs once in it", async () => {
  const late = (due, zone) =>
    load(`late: { due: ${due}, zone: ${zone}, per-day: 10% }\n${oneCheck("{ id: a, run: {} }")}`);
  await expect(late("2026-03-08 02:30", "America/New_York")).rejects.toThrow("does not occur exactly once");
  await expect(late("2026-03-09 02:30", "EST")).rejects.toThrow("is not a named time zone");
  expect((await late("2026-10-31 20:00", "America/New_York")).late).toMatchObject({
    due: "2026-10-31T20:00:00",
    perDay: { percent: 10 },
  });
});

describe("cases", () => {
  test("a table makes a check of each row, and a cell is text in text and a value among values", async () => {
    const checks = checksOf(
      await load(
        oneCheck(
          '{ id: t, probe: "show(f({{x}}))", expect: { values: ["{{y}}"] }, cases: [{ id: bond, x: 007, y: [1, 2] }, { x: 1.10, y: "3" }] }',
        ),
      ),
    );
    expect(checks.map(({ id, action, expect }) => [id, action.code, expect.values])).toEqual([
      ["t-bond", "show(f(007))", [[[1, 2]]]],
      ["t-2", "show(f(1.10))", [["3"]]],
    ]);
  });

  test("a folder makes a check of each .in file, judged by its .out file or else the golden", async () => {
    const files = { "2.in": "b\r\n", "2.out": "B\r\n", "10.in": "c\n" };
    const fixtures = Object.fromEntries(
      Object.entries(files).map(([name, text]) => [`fixtures/demo/inputs/io/${name}`, text]),
    );
    const checks = checksOf(await load(oneCheck("{ id: io, run: {}, cases: { folder: io } }"), fixtures));
    expect(checks.map(({ id, action, expect }) => [id, action.stdin, expect.stdout])).toEqual([
      ["io-2", "b\n", { kind: "equals", text: "B\n" }],
      ["io-10", "c\n", { kind: "golden" }],
    ]);
  });

  test("a generator that is not repeatable is refused", async () => {
    const script = { "graders/scripts/g.js": "export const generate = () => ({ n: Math.random() });" };
    await expect(
      load(oneCheck('{ id: g, run: { stdin: "{{n}}" }, generate: { script: g.js } }'), script),
    ).rejects.toThrow("its rows differ");
  });
});

test("an id never resolves to a spec inside the tree being graded", async () => {
  const planted =
    "id: scramble\nlanguage: ruby\nfiles: [a.rb]\nrubric: [{ id: free, points: 99, checks: [{ id: a, script: mine.js }] }]\n";
  const cwd = folder({
    "specs/scramble.yaml": planted,
    "specs/own.yaml": planted,
    "a.rb": "",
    "graders/scripts/mine.js": "throw 1",
  });
  const shipped = await goldstar(["check", "scramble", "--format", "json"], { cwd });
  expect(JSON.parse(shipped.stdout)).toMatchObject({ score: 0, maxScore: 18 });
  for (const path of [".", "a.rb"]) {
    const own = await goldstar(["check", "own", path], { cwd });
    expect([own.exitCode, own.stderr]).toEqual([2, expect.stringContaining("inside the folder being graded")]);
  }
  expect((await goldstar(["check", "scramble", "graders"], { cwd })).stderr).toContain("not the scramble that ships");
});

test.each([
  ["language:\u00a0ruby\nfiles: [a.rb]\n", ":2:10  this is a no-break space"],
  ["limits:\n  time: 1s\n\tmemory: 1GB\n", ":4:1  YAML is indented with spaces"],
])("white space that breaks %j is named", async (spec, message) => {
  await expect(load(spec)).rejects.toThrow(message);
});

test("staff-files takes one name, and other lists say how to write one", async () => {
  const one = await load(oneCheck("{ id: a, run: {}, staff-files: a.txt }"), { "fixtures/demo/inputs/a.txt": "a" });
  expect(checksOf(one)[0].scene.staffFiles.map(({ file }) => file)).toEqual(["a.txt"]);
  await expect(load(oneCheck("{ id: a, run: { args: a.txt } }"))).rejects.toThrow("Put it in [brackets]");
});
