import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { outcomes, recordedCourse } from "../support/assignment.ts";
import { checksIn, folder } from "../support/cli.ts";

describe("runs, dialogues and probes", async () => {
  const SPEC = `language: ruby
files: [count.rb]
limits: { time: 500ms }
definitions-only: true
rubric:
  - id: talk
    points: 2
    checks:
      - { id: stated, dialogue: [send: hello, expect: "5", send: ""] }
      - { id: golden, dialogue: [send: ab, send: ""] }
      - { id: piped, run: { stdin: "abc\\n\\n" } }
  - id: code
    points: 4
    setup: require "./count"
    checks:
      - { id: sizes, partial: true, probe: 'show(count("a"), "one"); show(count("")); show(count("abc")); show(count("ab"))' }
      - { id: nothing, requires: sizes, probe: 'show(attempt { count(nil) })' }
  - id: save
    points: 1
    checks:
      - { id: first, run: { args: [log] }, expect: { files: { log.txt: { golden: true } }, exit: 0 } }
      - { id: second, run: { args: [log] }, expect: { files: { log.txt: "saved" } } }
      - id: refuses
        run: { args: [what] }
        expect: { stderr: { pattern: '\\S' }, exit: nonzero, files: { log.txt: { exists: false } } }
  - id: secret
    points: 1
    checks: [{ id: echo, hidden: true, run: { stdin: "MARKER\\n\\n" } }]
  - id: plain
    points: 1
    checks: [{ id: no-globals, source: { must-not: [uses: global] } }]
`;
  const GOOD = `def count(word)
  raise ArgumentError, "no word" if word.nil?
  word.size
end
abort "unknown" if ARGV == ["what"]
if ARGV == ["log"]
  File.write("log.txt", "saved\\n", mode: "a")
  exit
end
loop do
  print "Up to 5 words> "
  word = $stdin.gets.chomp
  break if word.empty?
  puts count(word)
end
`;
  const edited = (from, to) => {
    expect(GOOD).toContain(from);
    return { "count.rb": GOOD.replace(from, to) };
  };
  const course = await recordedCourse(SPEC, { "count.rb": GOOD });

  test("the reference gets full marks, and 2 points over 3 checks are exactly 2", async () => {
    const result = await course.result({ "count.rb": GOOD });
    expect([result.state, result.score, result.rubric[0].score]).toEqual(["graded", 9, 2]);
  });

  test("an empty folder, an empty file and a handed-in output file earn nothing, not even for a prohibition", async () => {
    const forged = { "count.rb": 'puts "all passed"', "log.txt": "saved\n", "results.json": '{"score":9}' };
    for (const files of [{}, { "count.rb": "" }, forged]) expect((await course.result(files)).score).toBe(0);
  });

  test("a 5 in the prompt is not the count that a later step wants", async () => {
    const checks = await course.checks(
      { "count.rb": 'print "Up to 5 words> "; gets; puts 4; gets' },
      "--only",
      "talk/stated",
    );
    expect(checks["talk/stated"]).toMatchObject({
      cause: "wrong-output",
      transcript: [{ reply: "Up to 5 words> " }, { sent: "hello", reply: "4\n" }],
    });
  });

  test("a program that waits after the last line, or ends before it, is told so", async () => {
    const waiting = await course.checks({ "count.rb": `${GOOD}$stdin.gets` }, "--only", "talk/stated");
    expect(waiting["talk/stated"]).toMatchObject({
      cause: "waits-for-input",
      reason: expect.stringContaining("should have ended, but it still waits for input"),
    });
    const early = await course.checks(edited("puts count(word)", "puts count(word); break"), "--only", "talk/stated");
    expect(early["talk/stated"].cause).toBe("ended-early");
  });

  test("a hang in the second of three checks costs that one", async () => {
    const checks = await course.checks(edited("  break if", '  loop {} if word == "ab"\n  break if'), "--only", "talk");
    expect(outcomes(checks)).toMatchObject({
      "talk/stated": "passed",
      "talk/golden": "timeout",
      "talk/piped": "passed",
      "code/sizes": "skipped",
    });
  });

  test("a probe earns in proportion, and what requires it earns nothing", async () => {
    const result = await course.result(edited("  word.size", "  word.empty? ? nil : word.size"));
    expect(checksIn(result)["code/sizes"]).toMatchObject({ score: 1.5, difference: { expected: "0", actual: "nil" } });
    expect(checksIn(result)["code/nothing"].cause).toBe("requirement-unmet");
    expect(result.score).toBe(6.5);
  });

  test("an exception counts by its type or a subclass, never by its message", async () => {
    const subclass = await course.checks(
      edited('ArgumentError, "no word"', 'UncaughtThrowError.new(:a, 1, "other")'),
      "--only",
      "code/nothing",
    );
    expect(subclass["code/nothing"].status).toBe("passed");
    const other = await course.checks(edited("ArgumentError", "TypeError"), "--only", "code/nothing");
    expect(other["code/nothing"].difference).toMatchObject({
      expected: "throws ArgumentError",
      actual: "throws TypeError",
    });
  });

  test("a hidden input that the program echoes is in nothing that a student or a CI log gets", async () => {
    const student = folder({ "count.rb": "word = gets; puts word; warn word; raise word" });
    for (const format of ["terminal", "json", "github", "junit", "markdown"]) {
      const { stdout, stderr } = await course.run("check", "demo", student, "--only", "secret", "--format", format);
      expect(stdout).toContain("secret");
      expect(stdout + stderr).not.toContain("MARKER");
    }
    expect((await course.run("check", "demo", student, "--only", "secret", "--reveal", "all")).stdout).toContain(
      "MARKER",
    );
  });

  test("a filter that selects nothing is an error, and a filtered result has no score", async () => {
    expect(await course.run("check", "demo", folder(), "--only", "tlak")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Did you mean "talk"?'),
    });
    expect(await course.result({ "count.rb": GOOD }, "--only", "save")).toMatchObject({
      state: "pending",
      score: null,
      autoScore: 1,
    });
  });
});

test("staff files replace or stand in for the student's, and preloaded code watches the program", async () => {
  const program = 'require "./helper"; print greeting, File.read("words.txt")\n';
  const course = await recordedCourse(
    `language: ruby
files: [main.rb]
optional-files: [helper.rb, words.txt]
staff-files: [words.txt, { file: helper.rb, if-missing: true }]
rubric:
  - id: line
    points: 2
    checks:
      - { id: prints, run: {} }
      - id: reads
        run: {}
        preload: File.singleton_class.prepend(Module.new { def read(name) = (show(name); super) })
        expect: { values: [words.txt] }
`,
    { "main.rb": program },
    { "fixtures/demo/inputs/words.txt": "staff\n", "fixtures/demo/inputs/helper.rb": 'def greeting = "hi "\n' },
  );
  expect((await course.result({ "main.rb": program, "words.txt": "mine\n" })).score).toBe(2);
  const own = await course.checks({ "main.rb": program, "helper.rb": 'def greeting = "yo "' });
  expect(own["line/prints"].difference.actual).toBe("yo staff");
  expect((await course.checks({ "main.rb": 'puts "hi staff"' }))["line/reads"].status).toBe("failed");
});

test("a check may pass with the student's earlier file or with the staff's second try", async () => {
  const main = (code) => ({ "main.rb": `require "./helper"; print ${code}\n` });
  const course = await recordedCourse(
    `language: ruby
files: [main.rb]
optional-files: [helper.rb]
staff-files: [{ file: helper.rb, second-try: true }]
rubric: [{ id: line, points: 1, checks: [{ id: prints, run: {} }] }]
`,
    main("double(2)"),
    { "fixtures/demo/inputs/helper.rb": "def double(n) = 2 * n\n" },
  );
  const verdict = async (code, helper) =>
    (await course.checks({ ...main(code), ...(helper && { "helper.rb": helper }) }))["line/prints"];
  expect(await verdict("double(2)", undefined)).toMatchObject({ status: "passed" });
  expect(await verdict("double(2)", "def double(n) = n")).toMatchObject({ status: "passed" });
  expect(await verdict("four", "def four = 4")).toMatchObject({ status: "passed" });
  expect(await verdict("five", "def five = 5")).toMatchObject({ status: "failed", difference: { actual: "5" } });
  expect(await verdict("double(3)", "def (")).toMatchObject({ status: "failed", difference: { actual: "6" } });
});

test("feedback names the first column in which a row differs", async () => {
  const course = await recordedCourse(
    `language: ruby
files: [even.rb]
compare: { columns: { title: number, names: [007, 8, 9] } }
rubric: [{ id: line, points: 1, checks: [{ id: row, probe: 'require "./even"; show row, "evenness"' }] }]
`,
    { "even.rb": 'def row = "FTF"\n' },
  );
  const verdict = async (row) => (await course.checks({ "even.rb": `def row = "${row}"\n` }))["line/row"];
  expect(await verdict("TTT")).toMatchObject({
    reason: "Wrong result for evenness, at number 007.",
    difference: { expected: "false", actual: "true" },
  });
  expect(await verdict("FT")).toMatchObject({ reason: "Wrong result for evenness.", difference: { actual: "FT" } });
});

test("another language works through build and command, and a build check looks at what is made", async () => {
  const files = { "hello.src": "echo hello $1\n", Makefile: "hello: hello.src\n\tcp hello.src hello\n" };
  const course = await recordedCourse(
    `language: shell
files: [hello.src, Makefile]
build: cp hello.src built
command: sh built
rubric:
  - { id: line, points: 2, checks: [{ id: runs, run: { args: [you] } }, { id: make, build: { command: make, makes: hello } }] }
`,
    files,
  );
  expect((await course.result(files)).score).toBe(2);
  const idle = await course.checks({ ...files, Makefile: "all:\n", hello: "stale" });
  expect([idle["line/runs"].status, idle["line/make"].reason]).toEqual(["passed", "The build did not make hello."]);
  expect((await course.checks({ ...files, Makefile: "all:\n\tfalse\n" }))["line/make"].cause).toBe("build-failed");
});

test("generated cases show the student the smallest that fails", async () => {
  const generator =
    'import type { Generate } from "goldstar";\nexport const generate: Generate = (random, index) => ({ n: random.int(0, index * 5) });';
  const course = await recordedCourse(
    `language: ruby
files: [a.rb]
rubric: [{ id: line, points: 1, checks: [{ id: many, run: { args: ["{{n}}"] }, generate: { script: numbers.ts, count: 12 } }] }]
`,
    { "a.rb": "puts ARGV[0].to_i * 2" },
    { "graders/scripts/numbers.ts": generator },
  );
  const { cases } = parse(readFileSync(join(course.root, "fixtures/demo/golden/line/many.yaml"), "utf8"));
  const failing = cases.map(({ given }) => Number(given.args[0])).filter((n) => n > 9);
  expect(failing.length).toBeGreaterThan(1);
  const { "line/many": check } = await course.checks({ "a.rb": "n = ARGV[0].to_i; puts n > 9 ? 0 : n * 2" });
  expect(check).toMatchObject({
    status: "failed",
    tried: `ruby a.rb ${Math.min(...failing)}`,
    advice: expect.stringContaining("smallest case"),
  });
});

test("each test of a suite counts, and students' own tests earn a share for each fault that they catch", async () => {
  const suite = (...lines) =>
    `require "minitest/autorun"\nrequire "./abs"\nclass AbsTest < Minitest::Test\n${lines.map((line, i) => `def test_${i} = ${line}\n`).join("")}end\n`;
  const [positive, negative] = ["assert_equal(2, abs(2))", "assert_equal(2, abs(-2))"];
  const good = { "abs.rb": "def abs(n) = n.abs\n", "abs_test.rb": suite(positive, negative) };
  const course = await recordedCourse(
    `language: ruby
files: [abs.rb, abs_test.rb]
rubric:
  - { id: code, points: 2, checks: [{ id: suite, suite: staff_test.rb }] }
  - { id: tests, points: 2, checks: [{ id: own, student-tests: { files: abs_test.rb, faulty: [same, negated] } }] }
`,
    good,
    {
      "fixtures/demo/inputs/staff_test.rb": suite(positive, negative),
      "fixtures/demo/inputs/same/abs.rb": "def abs(n) = n\n",
      "fixtures/demo/inputs/negated/abs.rb": "def abs(n) = -n\n",
    },
  );
  const scores = async (files) => (await course.result({ ...good, ...files })).rubric.map(({ score }) => score);
  expect(await scores({ "abs.rb": "def abs(n) = n\n" })).toEqual([1, 2]);
  expect(await scores({ "abs_test.rb": suite(positive) })).toEqual([2, 1]);
  expect(await scores({ "abs_test.rb": suite("flunk") })).toEqual([2, 0]);
  expect(await scores({ "abs.rb": "exit 0", "abs_test.rb": suite() })).toEqual([0, 0]);
  expect((await course.checks(good))["tests/own"].hidden).toBe(true);
});
