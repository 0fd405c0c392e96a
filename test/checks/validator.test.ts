import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { loadSpec } from "../../graders/spec/load.ts";
import { courseWith, outcomes, recordedCourse } from "../support/assignment.ts";
import { type checksIn, folder } from "../support/cli.ts";

const inputs = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`fixtures/demo/inputs/${name}`, text]));

/** Any two numbers that add up to the input are right. Words in the output make it misbehave. */
const SUM = `import sys
given, answer, feedback = sys.argv[1:4]
words = sys.stdin.read().split()
def tell(name, text): open(feedback + name, "w").write(text)
if words == ["crash"]: raise ValueError(open(answer).read())
if words == ["zero"]: sys.exit(0)
if words[:1] == ["score"]: tell("score.txt", words[1]); sys.exit(42)
if sys.argv[4:] == ["same"]: sys.exit(42 if words == open(answer).read().split() else 43)
if sum(map(int, words)) == int(open(given).read()): sys.exit(42)
tell("judgemessage.txt", "They add up to %d." % sum(map(int, words)))
sys.exit(43)
`;

describe("a validator", () => {
  const shell = "language: sh\nfiles: a.sh\ncommand: sh a.sh\n";
  const one = (id, printed, more = "") =>
    `      - { id: ${id}, run: { stdin: "5\\n", args: ["${printed}"] }, expect: { stdout: SECRET }${more} }\n`;
  let checks: ReturnType<typeof checksIn>;

  beforeAll(async () => {
    const spec = `${shell}validator: sum.py\nrubric:\n  - id: l\n    points: 8\n    checks:\n${[
      one("other", "echo 1 4"),
      one("wrong", "echo 1 1"),
      one("fails", "echo crash; exit 3"),
      one("crash", "echo crash"),
      one("zero", "echo zero"),
      one("part", "echo score 1", ", validator: { out-of: 4 }"),
      one("excess", "echo score 5", ", validator: { out-of: 4 }"),
      one("unread", "cat goldstar-case/* ../*/goldstar-case/* 2>/dev/null; echo 2 3"),
    ].join("")}`;
    checks = await courseWith(spec, {}, inputs({ "sum.py": SUM })).checks({ "a.sh": 'eval "$1"' });
  });

  test("decides, and its own failure is never the student's", () => {
    expect(outcomes(checks)).toEqual({
      "l/other": "passed",
      "l/wrong": "wrong-output",
      "l/fails": "crash",
      "l/crash": "error",
      "l/zero": "error",
      "l/part": "wrong-output",
      "l/excess": "error",
      "l/unread": "passed",
    });
    expect(checks["l/zero"].reason).toContain("exit status 0");
    expect(JSON.stringify(checks)).not.toContain("SECRET");
  });

  test("gives its message and its score", () => {
    expect([checks["l/wrong"].advice, checks["l/part"].score]).toEqual(["They add up to 2.", 0.25]);
  });

  test("gets the reference's output where no answer is stated, in a student's bundle too", async () => {
    const spec = `${shell}rubric: [{ id: l, points: 1, checks: [{ id: a, run: {}, validator: { from: v, args: [same] } }] }]`;
    const course = await recordedCourse(spec, { "a.sh": "echo 7" }, inputs({ "v/sum.py": SUM }));
    expect(outcomes(await course.checks({ "a.sh": "echo 8" }))).toEqual({ "l/a": "wrong-output" });
    const work = folder({ "a.sh": "echo ' 7'" });
    await course.run("bundle", "demo", "--out", work);
    const { stdout } = await execa(process.execPath, [".goldstar/check.js", "--format", "json"], { cwd: work });
    expect(JSON.parse(stdout).score).toBe(1);
  });

  test("gives generated cases their shares, and one case's share is not the check's", async () => {
    const many = (id, more = "") =>
      `{ id: ${id}, run: { args: ["{{n}}"] }, generate: { script: n.js, count: 2 }${more} }`;
    const course = await recordedCourse(
      `${shell}validator: { from: sum.py, out-of: 4 }
rubric: [{ id: l, points: 16, checks: [${many("worst")}, ${many("mean", ", partial: true")}] }]`,
      { "a.sh": "echo score 4" },
      { ...inputs({ "sum.py": SUM }), "graders/scripts/n.js": "export const generate = (_, n) => ({ n });" },
    );
    const checks = await course.checks({ "a.sh": "echo score $((3 - 2 * $1))" });
    expect([checks["l/worst"].score, checks["l/mean"].score]).toEqual([2, 4]);
  });

  test("proves nothing where the reference is silent", async () => {
    const spec = `${shell}rubric: [{ id: l, points: 1, checks: [{ id: a, run: {}, validator: { from: sum.py, args: [same] } }] }]`;
    const { stderr } = await courseWith(spec, { "a.sh": "true" }, inputs({ "sum.py": SUM })).run("golden", "demo");
    expect(stderr).toContain("an empty program would pass");
  });

  test("that is only a hidden check's stays out of a student's bundle", async () => {
    const lines =
      "[{ id: a, run: {}, expect: { stdout: a } }, { id: b, run: {}, hidden: true, expect: { stdout: b }, validator: sum.py }]";
    const course = courseWith(
      `${shell}rubric: [{ id: l, points: 1, checks: ${lines} }]`,
      {},
      inputs({ "sum.py": SUM }),
    );
    const out = folder();
    await course.run("bundle", "demo", "--out", out);
    expect(JSON.parse(readFileSync(join(out, ".goldstar/assignment.json"), "utf8")).blobs).toEqual({});
  });

  test.each([
    ["{ id: a, run: {}, validator: { args: [x] } }", "the validator has no program"],
    ["{ id: a, run: {}, validator: v.zig }", 'the language of the validator "v.zig" is unknown'],
    ["{ id: a, run: {}, validator: gone.py }", 'missing fixture "gone.py"'],
    ["{ id: a, dialogue: [{ send: a }], validator: v.zig }", '"validator" does not go with "dialogue"'],
  ])("%s is refused", async (check, message) => {
    const { spec } = courseWith(
      `${shell}rubric: [{ id: l, points: 1, checks: [${check}] }]`,
      {},
      inputs({ "v.zig": "" }),
    );
    await expect(loadSpec(spec)).rejects.toThrow(message);
  });
});

/** Says a number, and wants it back doubled. On its first pass of `twice`, it asks for another. */
const DOUBLE = `read n < "$1"
[ "$n" = twice ] && { echo 21 > "$3nextpass.in"; n=1; }
echo $n
read reply || exit 43
[ "$reply" = boom ] && exit 1
[ "$reply" = $((2 * n)) ] || { echo "$reply is not twice $n" > "$3teammessage.txt"; exit 43; }
read more && exit 43
exit 42
`;

test("a validator that takes its time over many turns does not use up the program's wall clock, nor hold up one that failed", async () => {
  const slow =
    "i=0; while [ $i -lt 70 ] || [ $4 ]; do sleep 0.05; echo $i; read reply; i=$((i + 1)); done; echo end; exit 42";
  const course = courseWith(
    `language: sh\nfiles: a.sh\ncommand: sh a.sh\nlimits: { time: 200ms }
validator: { from: v.sh, command: sh v.sh, interactive: true }\nrubric: [{ id: l, points: 1, checks: [{ id: a, run: {} }, { id: b, run: { args: [flood] }, validator: { args: [endless] } }] }]`,
    {},
    inputs({ "v.sh": slow }),
  );
  const checks = await course.checks({
    "a.sh": '[ $1 ] && exec yes; while read n && [ "$n" != end ]; do echo $n; done',
  });
  expect(outcomes(checks)).toEqual({ "l/a": "passed", "l/b": "output-limit" });
});

test("an interactive validator's verdict does not depend on who ends first", async () => {
  const programs = {
    right: "print(2 * int(input()))",
    wrong: "print(int(input()))",
    silent: "pass",
    "wrong-then-loops": "print(0, flush=True)\nwhile True: pass",
    "wrong-then-crashes": "print(0, flush=True)\nraise KeyError",
    crashes: "raise KeyError",
    "right-then-fails": "print(2 * int(input()))\nsys.exit(42)",
    unflushed: "print(2 * int(sys.stdin.readline()))\nsys.stdin.readline()",
    "breaks-validator": "print('boom')",
  };
  const cases = [
    ...Object.entries(programs).map(([id, code]) => ({ id, code, n: 4 })),
    { id: "twice", code: programs.right, n: "twice" },
  ];
  const course = courseWith(
    `language: python
files: a.py
limits: { time: 400ms }
validator: { from: v.sh, command: sh v.sh, interactive: true, passes: 2 }
rubric: [{ id: l, points: 1, checks: [{ id: c, run: { stdin: "{{n}}\\n", args: ["{{code}}"] }, cases: ${JSON.stringify(cases)} }] }]`,
    {},
    inputs({ "v.sh": DOUBLE }),
  );
  const checks = await course.checks({ "a.py": "import sys\nexec(sys.argv[1])\n" });
  expect(outcomes(checks)).toEqual({
    "l/c-right": "passed",
    "l/c-wrong": "wrong-output",
    "l/c-silent": "wrong-output",
    "l/c-wrong-then-loops": "wrong-output",
    "l/c-wrong-then-crashes": "wrong-output",
    "l/c-crashes": "crash",
    "l/c-right-then-fails": "crash",
    "l/c-unflushed": "timeout",
    "l/c-breaks-validator": "error",
    "l/c-twice": "passed",
  });
  expect(checks["l/c-wrong"]).toMatchObject({
    advice: "4 is not twice 4",
    transcript: [{ reply: "" }, { sent: "4", reply: "4\n" }],
  });
  expect(checks["l/c-unflushed"].advice).toContain("Flush");
});
