import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { describe as describeExpectation } from "../../graders/checks/describe-expectation.ts";
import { errorOutputOf } from "../../graders/checks/error-output.ts";
import { judgeCheck } from "../../graders/checks/kinds.ts";
import { probeForStudent } from "../../graders/checks/probe-code.ts";
import { decide } from "../../graders/gradebook/decisions.ts";
import { nearMissAdvice } from "../../graders/languages/missing.ts";
import { NOTHING_OBSERVED } from "../../graders/model/observation.ts";
import { withQuotedCode } from "../../graders/model/wording.ts";
import { withoutBoxPaths } from "../../graders/sandbox/paths.ts";
import { courseWith } from "../support/assignment.ts";
import { folder } from "../support/cli.ts";

const ASSIGNMENT = { toolchain: { language: "java" }, handIn: { files: ["Word.java"], optionalFiles: [] } };
const SCENE = { main: "Word", staffFiles: [] };

function judged(action, expectation, observation) {
  const check = { action, expect: expectation, scene: SCENE, compare: {} };
  return judgeCheck({ check, observation: { ...NOTHING_OBSERVED, exit: 0, ...observation }, assignment: ASSIGNMENT });
}
const printed = (stdout, text) => judged({ kind: "run", args: [], stdin: "" }, { stdout }, { stdout: text });
const shown = (code, wanted, got) =>
  judged({ kind: "probe", code }, { values: [wanted] }, { values: got.map((value) => ({ value })) });

test.each([
  [String.raw`^Total: 3\b`, 'contain "Total: 3"'],
  [String.raw`(?i)saved\s+to: a\.txt *$`, 'contain "saved to: a.txt"'],
  ["[Yy]ou (won|lost)!", 'contain "You won!" or "You lost!"'],
  [String.raw`took -?\d+(\.\d+)? (?:ms|s)`, 'contain something like "took <number> ms" or "took <number> s"'],
  [String.raw`Hello,.*\w+ and [^,]{2,}!`, 'contain something like "Hello,… and …!"'],
  ["={3} tries?", 'contain something like "=== trie"'],
  [String.raw`^\d+\.\d\d$`, "contain a number in the form that the assignment asks for"],
  [String.raw`^[A-Z]\p{L}*$`, "have the form that the assignment asks for"],
  [String.raw`\S`, "say something"],
])("the pattern %s is told in words", (pattern, words) => {
  expect(describeExpectation({ kind: "pattern", pattern })).toBe(words);
});

test("a pattern's description is used where it has one", async () => {
  const { reason } = await printed({ kind: "pattern", pattern: "\\d{4}", description: "a year" }, "soon\n");
  expect(reason).toBe("The output should contain a year, but does not.");
});

test.each([
  ['show(f("a, (b"), "the " + name);', 'f("a, (b");'],
  ["for (char c : all) show(new Pair<A, B>(c, ')'));", "for (char c : all) new Pair<A, B>(c, ')');"],
  ['show(attempt(() -> word.at(9)), "at 9");\nshow(2);', "word.at(9);\n2;"],
  ['show(attempt(lambda: parse(t)), f"parse({t!r})")', "parse(t)"],
  ['show words[0], "first"\nshow(attempt { words[9] })', "words[0]\nwords[9]"],
  ['window.show(1); print("show(2)")', 'window.show(1); print("show(2)")'],
])("the probe %s is shown as a student would type it", (code, plain) => {
  expect(probeForStudent(code, SCENE, ASSIGNMENT)).toBe(plain);
});

test("a probe that rests on staff code is not shown, and one that rests on given code is", () => {
  const staffFiles = [{ file: "Boards.java" }, { file: "Side.java", ifMissing: true }, { file: "words.txt" }];
  const setup = "from game import parse\nvoid showAll(int n) {\n}\ndef row(a):\n  pass\nfor x in range(2):\n  pass\n";
  const isShown = (code) => probeForStudent(code, { staffFiles, setup }, ASSIGNMENT) !== undefined;
  const codes = ["Boards.empty()", "showAll(1)", "row(2)", 'parse(Side.UP, words, range(1), "Boards")'];
  expect(codes.map(isShown)).toEqual([false, false, false, true]);
});

describe("a wrong count shows both numbers", () => {
  test.each([
    { kind: "contains", text: "Turns taken: 2" },
    { kind: "pattern", pattern: "Turns taken: 2\\b" },
  ])("in a $kind", async (expectation) => {
    const { difference } = await printed(expectation, "Welcome\n> Turns taken: 3.\n");
    expect(difference).toMatchObject({ expected: "Turns taken: 2", actual: "Turns taken: 3" });
  });

  test("of lines and of items", async () => {
    const { advice } = await printed({ kind: "equals", text: "a\nb\nc\n" }, "a\nb\n\n");
    expect(advice).toBe("The output has 2 lines, and should have 3.");
    expect(await shown("show(f(1));\nshow(f(2));", [1, [[1, 2, 3]]], [1, [[1]]])).toMatchObject({
      reason: "Wrong result for f(2).",
      advice: "At [0] it has 1 item, and should have 3.",
    });
  });
});

test("better wording leaves a group with the id that stored decisions know it by", async () => {
  const verdicts = [
    await printed({ kind: "pattern", pattern: "^a.*b$" }, "x\n"),
    await printed({ kind: "contains", text: "Turns: 2" }, "Turns: 3\n"),
    await shown("show(f(1));\nshow(f(2));", [1, 2], [1, 3]),
  ];
  expect(verdicts.map(({ group }) => group)).toEqual(["3a4efbcd", "8b10fcfe", "43c6a9c9"]);
});

test.each([
  ["cat: /box/work/data/a.txt: No such file", "cat: data/a.txt: No such file"],
  ["in '/box/work', not /box/home/.rc", "in '.', not ~/.rc"],
  ['File "/var/folders/x1/T/goldstar-aB3xZ9/12/work/a.py"', 'File "a.py"'],
  [String.raw`at C:\Users\Ada B\Temp\goldstar-aB3xZ9\3\work\a.txt`, "at a.txt"],
  ["/home/ada/box/work/a.txt and /box/worker", "/home/ada/box/work/a.txt and /box/worker"],
])("%s has no path of the sandbox", (text, plain) => {
  expect(withoutBoxPaths(text)).toBe(plain);
});

test("backticks round code become quotes, but not those in quoted output", () => {
  expect(withQuotedCode('No `at(\'a\')`, `b\' or `say("x")`, in "a `b` c".')).toBe(
    'No "at(\'a\')", "b" or say("x"), in "a `b` c".',
  );
});

test("a trace that a program prints itself stops at its own code", () => {
  const stderr =
    "Oops: x\n\tat lib.f(F.java:1)\n\tat Word.main(Word.java:2)\n\tat reflect.M(M.java:3)\n\tat goldstar.P(P:4)\n";
  expect(errorOutputOf({ stderr }, { status: "failed" }, ["Word.java"])).toBe(
    "Oops: x\n\tat lib.f(F.java:1)\n\tat Word.main(Word.java:2)",
  );
});

describe("what a failing program says on stderr", () => {
  const spec = `
language: python
files: [a.py, notes.md, data.csv]
rubric:
  - id: a
    points: 7
    checks:
      - { id: quits, run: { args: [quits] }, expect: { stdout: ok } }
      - { id: crashes, run: { args: [crashes] }, expect: { stdout: ok }, tried: A bad day }
      - { id: passes, run: { args: [passes] }, expect: { stdout: ok } }
      - { id: judged, run: { args: [judged] }, expect: { stderr: { contains: usage } } }
      - { id: talks, dialogue: { args: [talks], steps: [expect: ok] } }
      - { id: plays, script: plays.ts }
      - { id: hidden, hidden: true, run: { args: [secret] }, expect: { stdout: ok } }
`;
  const script = `export const play = async (program) => (await program.run({ args: ["plays"] })).stdout;
    export const judge = () => ({ status: "failed", reason: "No." });`;
  const work = {
    "a.py": `import sys
print("said", sys.argv[1], file=sys.stderr)
if sys.argv[1] == "passes": print("ok")
if sys.argv[1] == "crashes": int("x")
sys.exit(3)
`,
  };
  const course = courseWith(spec, {}, { "graders/scripts/plays.ts": script });

  test("is in its verdict once, without the trace that the verdict already has", async () => {
    const checks = await course.checks(work);
    const said = Object.values(checks).map(({ stderr }) => stderr?.replace("said ", ""));
    expect(said).toEqual(["quits", "crashes", undefined, undefined, "talks", "plays", "secret"]);
    expect(checks["a/quits"].advice).toBe("The program ended with exit status 3.");
    expect(checks["a/crashes"].tried).toBe("A bad day");
  });

  test("is in every format with the names of all missing files, but not from a hidden check", async () => {
    const formats = ["terminal", "json", "github", "junit", "markdown"];
    await course.run("check", "demo", folder(work), ...formats.flatMap((name) => ["--format", `${name}=${name}.out`]));
    for (const name of formats) {
      const report = readFileSync(`${course.root}/${name}.out`, "utf8");
      expect(report, name).toContain("said quits");
      expect(report, name).toContain("Missing from the work: notes.md and data.csv.");
      expect(report, name).not.toContain("secret");
    }
  });
});

test("code that does not compile is grouped by its error, and a decision on the wider group still holds", async () => {
  const failing = (detail) => {
    const fault = { cause: "does-not-compile", reason: "Word.java does not compile.", detail };
    return judged({ kind: "run", args: [], stdin: "" }, {}, { fault });
  };
  const semicolon = await failing("Word.java:3: error: ';' expected\n  int n");
  const elsewhere = await failing("Word.java:9: error: ';' expected\n  char c");
  const other = await failing("Word.java:3: error: missing return statement");
  expect(elsewhere.group).toBe(semicolon.group);
  expect(other.group).not.toBe(semicolon.group);
  const decisions = [
    { group: (await failing(undefined)).group, comment: "wide" },
    { group: semicolon.group, comment: "narrow" },
  ];
  expect([semicolon, other].map((verdict) => decide(verdict, decisions).comment)).toEqual(["narrow", "wide"]);
});

test("a missing report costs no source check, and a missing source does", async () => {
  const check = "{ id: b, source: { must: [uses: function] } }";
  const course = courseWith(
    `language: python\nfiles: [a.py, notes.md]\nrubric: [{ id: a, points: 1, checks: [${check}] }]`,
  );
  expect((await course.checks({ "a.py": "def f(): pass\n" }))["a/b"].status).toBe("passed");
  expect((await course.checks({ "notes.md": "" }))["a/b"].reason).toBe("a.py is missing.");
});

test("a name with another number is not offered as a near miss", () => {
  expect(nearMissAdvice("Part21", ["Part11"])).toBeUndefined();
  expect(nearMissAdvice("Part03", ["Part11", "part3"])).toContain("Found part3");
});
