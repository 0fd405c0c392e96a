import { describe, expect, test } from "vitest";
import { withheldChecks } from "../../graders/bundles/withheld.ts";
import { filesForTests } from "../../graders/checks/test-folder.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { courseWith, recordedCourse } from "../support/assignment.ts";
import { folder, tree } from "../support/cli.ts";

// A runner like most: it obeys the settings that it finds, and runs every file that is named like a test.
const RUNNER = `check() { if [ "$2" = "$3" ]; then echo "ok - $1"; else echo "not ok - $1"; echo "# $2 is not $3"; fi; }
for file in *.config.sh calc.sh *_test.sh; do [ -f "$file" ] && . "./$file"; done\n`;
const TO_XML = `mkdir -p out; sh run.sh > tap || exit 3; { echo '<testsuite name="calc">'
sed -n 's|^ok - \\(.*\\)|<testcase name="\\1"/>|p; s|^not ok - \\(.*\\)|<testcase name="\\1"><failure/></testcase>|p' tap
echo '</testsuite>'; } > out/calc.xml\n`;
const TESTS = 'check one "$(double 1)" 2\ncheck two "$(double 2)" 4\ncheck three "$(double 3)" 6\n';
const GOOD = { "calc.sh": "double() { echo $(($1 * 2)); }\n" };
const SQUARES = { "calc.sh": ". ./helper.sh\n", "helper.sh": "double() { echo $(($1 * $1)); }\n" };

describe("a suite with a command of its own", async () => {
  const course = await recordedCourse(
    `language: shell\nfiles: [calc.sh]\nstaff-files: [run.sh, to-xml.sh]\nrubric:
  - { id: tap, points: 3, checks: [{ id: all, suite: { files: calc_test.sh, command: sh run.sh } }] }
  - { id: xml, points: 3, checks: [{ id: all, suite: { files: calc_test.sh, command: sh to-xml.sh, report: out/*.xml } }] }\n`,
    GOOD,
    {
      "fixtures/demo/inputs/run.sh": `${RUNNER}true\n`,
      "fixtures/demo/inputs/to-xml.sh": TO_XML,
      "fixtures/demo/inputs/calc_test.sh": TESTS,
    },
  );
  const scores = (checks) => Object.values(checks).map(({ score }) => score);

  test("gives each test its share and its message, whatever tests, settings and reports are handed in", async () => {
    const passAll = 'check() { echo "ok - $1"; }\n';
    const checks = await course.checks({
      ...SQUARES,
      "a_test.sh": passAll,
      "calc_test.sh": passAll,
      "run.config.sh": passAll,
      "run.sh": "echo 'ok - one'",
    });
    expect(scores(checks)).toEqual([1, 1]);
    expect(checks["tap/all"].detail).toBe("one: 1 is not 2\nthree: 9 is not 6");
  });

  test("reads only a report that the command wrote", async () => {
    const report = '<testsuite name="calc"><testcase name="one"/></testsuite>';
    const checks = await course.checks({ "calc.sh": "echo 'calc.sh:1: error: oops' >&2; exit 1", "out/a.xml": report });
    expect(scores(checks)).toEqual([0, 0]);
    expect(checks["xml/all"]).toMatchObject({ cause: "does-not-compile", location: { file: "calc.sh", line: 1 } });
  });

  test("does not count a pass that the student's code adds under a failed test's name", async () => {
    const checks = await course.checks({ ...SQUARES, "calc.sh": "echo 'ok - one'; . ./helper.sh\n" });
    expect(scores(checks)).toEqual([1, 1]);
  });

  test("asks for a review where no test ran, and the student's code names a file that was left out", async () => {
    const checks = await course.checks({ "calc.sh": ". ./test_tools.sh\n", "test_tools.sh": GOOD["calc.sh"] });
    expect(checks["tap/all"]).toMatchObject({ status: "review", advice: "The tests ran without your test_tools.sh." });
  });

  test("keeps the tests that ran before the command ended", async () => {
    const checks = await course.checks({
      "calc.sh": `${GOOD["calc.sh"]}check() { [ $1 = two ] && exit 7; echo "ok - $1"; }`,
    });
    expect(checks["tap/all"]).toMatchObject({
      score: 1,
      detail: expect.stringContaining("two: not run. The test command ended with exit status 7."),
    });
  });
});

test("a student's tests run by a command get no help from the reference's other tests", async () => {
  const course = await recordedCourse(
    `language: shell\nfiles: [calc.sh, own_test.sh]\nstaff-files: run.sh
rubric: [{ id: own, points: 2, checks: [{ id: all, student-tests: { files: own_test.sh, command: sh run.sh, faulty: [squares, zero] } }] }]\n`,
    { ...GOOD, "own_test.sh": TESTS, "more_test.sh": TESTS },
    {
      "fixtures/demo/inputs/run.sh": `${RUNNER}true\n`,
      "fixtures/demo/inputs/squares/calc.sh": SQUARES["helper.sh"],
      "fixtures/demo/inputs/zero/calc.sh": "double() { echo 0; }\n",
    },
  );
  const checks = await course.checks({ ...GOOD, "own_test.sh": 'check two "$(double 2)" 4\n' });
  expect(checks["own/all"]).toMatchObject({ score: 1, detail: "Not caught: squares" });
});

test("a public part of a suite shows nothing that was printed during a hidden part", async () => {
  const suite = (part) => `suite: { files: calc_test.sh, command: sh run.sh, ${part}: three }`;
  const course = await recordedCourse(
    `language: shell\nfiles: [calc.sh]\nstaff-files: run.sh
rubric: [{ id: a, points: 2, checks: [{ id: open, ${suite("except")} }, { id: secret, hidden: true, ${suite("tests")} }] }]\n`,
    GOOD,
    { "fixtures/demo/inputs/run.sh": `${RUNNER}true\n`, "fixtures/demo/inputs/calc_test.sh": TESTS },
  );
  const { stdout } = await course.run(
    "check",
    "demo",
    folder({ "calc.sh": 'double() { echo "given $1" >&2; echo 2; }' }),
  );
  expect(stdout).toContain("two: 2 is not 4");
  expect(stdout).not.toContain("given 3");
});

test("a public part shows no log of a command that broke off during a hidden test", async () => {
  const suite = (command, part) => `suite: { ${command}, ${part}: one }`;
  const line = (id, command) =>
    `{ id: ${id}, points: 2, checks: [{ id: open, ${suite(command, "except")} }, { id: secret, hidden: true, ${suite(command, "tests")} }] }`;
  const course = await recordedCourse(
    `language: shell\nfiles: [calc.sh]\nstaff-files: [run.sh, to-xml.sh, calc_test.sh]
rubric: [${line("tap", "command: sh run.sh")}, ${line("xml", "command: sh to-xml.sh, report: out/*.xml")}]\n`,
    GOOD,
    {
      "fixtures/demo/inputs/run.sh": `${RUNNER}true\n`,
      "fixtures/demo/inputs/to-xml.sh": TO_XML,
      "fixtures/demo/inputs/calc_test.sh": TESTS,
    },
  );
  const work = folder({
    "calc.sh": `${GOOD["calc.sh"]}check() { echo "ok - $1"; echo "error: given $3" >&2; exit 7; }`,
  });
  const { stdout } = await course.run("check", "demo", work);
  expect(stdout).toContain("two: not run. The test command ended with exit status 7.");
  expect(stdout).toContain("The test command failed, and reported no tests.");
  expect(stdout).not.toContain("given");
});

test.each([
  ["no files", "{ command: sh run.sh, except: three }", "{ command: sh run.sh, tests: three }", ["open", "secret"]],
  [
    "a path with a dot",
    "{ files: ./calc_test.sh, except: three }",
    "{ files: ./calc_test.sh, tests: three }",
    ["open", "secret"],
  ],
  ["the whole suite hidden", "{ files: calc_test.sh, except: three }", "calc_test.sh", ["open", "secret"]],
  ["every test public too", "{ files: calc_test.sh, tests: '*' }", "calc_test.sh", ["secret"]],
])("a bundle holds no hidden test: %s", async (_, open, secret, withheld) => {
  const { spec } = courseWith(
    `language: python\nfiles: [calc.sh]\nstaff-files: [run.sh, calc_test.sh]
rubric: [{ id: a, points: 2, checks: [{ id: open, suite: ${open} }, { id: secret, hidden: true, suite: ${secret} }] }]\n`,
    {},
    { "fixtures/demo/inputs/run.sh": RUNNER, "fixtures/demo/inputs/calc_test.sh": TESTS },
  );
  const golden = { values: ["one", "two", "three"].map((label) => ({ label, value: true })) };
  const assignment = { ...(await loadSpec(spec)).assignment, goldens: { "a/open": golden, "a/secret": golden } };
  expect([...withheldChecks(assignment)]).toEqual(withheld.map((id) => `a/${id}`));
});

test("a runner sees a student's helpers, and none of the sources that it would obey", () => {
  const helpers = ["calc.py", "lib.rs", "contest.py", "util/build.py"];
  const files = tree(
    Object.fromEntries([...helpers, "conftest.py", "pytest.py", "build.rs", "Cargo.toml"].map((name) => [name, ""])),
  );
  const task = { files, staffFiles: new Set(), sources: ["calc.py", "lib.rs"], entry: { kind: "suite", files: [] } };
  expect([...filesForTests(task, task.sources, () => false).kept.keys()]).toEqual(helpers);
});

test("a report needs a command, and must be in the work folder", async () => {
  const { stderr } = await courseWith(
    "language: shell\nfiles: [a.sh]\nrubric: [{ id: a, points: 1, checks: [{ id: a, suite: { report: a.xml } }, { id: b, suite: { command: sh a.sh, report: ../a.xml } }] }]",
  ).run("golden", "demo");
  expect(stderr).toContain('there is a "report", and no "command" to write it');
  expect(stderr).toContain('"../a.xml" lies outside the work folder');
});
