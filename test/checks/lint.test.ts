import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { findingsIn, ruleOf } from "../../graders/checks/lint/findings.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { checkJson, checksIn, folder } from "../support/cli.ts";

const line = (id, lint, more = {}) => ({ id, points: 4, checks: [{ id: "lint", lint, ...more }] });

function courseOf(spec, work, inputs = {}) {
  const under = (prefix, files) => Object.entries(files).map(([name, text]) => [`${prefix}/${name}`, text]);
  return folder({
    "specs/a.yaml": stringify({ id: "a", ...spec }, { aliasDuplicateObjects: false }),
    ...Object.fromEntries([...under("work", work), ...under("fixtures/a/inputs", inputs)]),
  });
}

const graded = async (...course) => checksIn(await checkJson(["a", "work"], { cwd: courseOf(...course) }));
const placesIn = ({ findings }) => findings.map(({ file, line }) => `${file}:${line}`);

describe("pycodestyle", () => {
  const long = `# ${"word ".repeat(20)}end\n`;
  let checks = {};
  beforeAll(async () => {
    const rubric = [
      line("priced", { command: "pycodestyle", price: 0.25 }),
      line("capped", { command: "pycodestyle", price: 1, cap: 3 }),
      line("rule", { command: "pycodestyle", price: 0.5, "per-rule": 1 }),
      line("whole", "pycodestyle"),
      line("allowed", { command: "pycodestyle", price: 0.25, "allow-suppression": true }),
      line(
        "staff",
        { command: "pycodestyle", price: 1 },
        { "staff-files": [{ file: "tox.ini", text: "[pycodestyle]\nignore = E225\n" }] },
      ),
      line("clean", "pycodestyle --ignore=E225,E501"),
      line("option", "pycodestyle --no-such-option"),
      line("syntax", { command: "pycodestyle", files: "broken.py", price: 0.1 }),
      { ...line("deduction", { command: "pycodestyle", price: 0.25 }), deduction: true },
    ];
    checks = await graded(
      { language: "python", files: ["main.py"], "optional-files": ["*.cfg"], rubric },
      {
        "main.py": `import helper\r\nx=1\r\n${long}${long.trim()}  # noqa\r\n`,
        "helper.py": "y=2\n",
        "broken.py": "print((1\n",
        "setup.cfg": "[pycodestyle]\nignore = E,W\n",
      },
    );
  });

  test("finds each fault in the files that are used, whatever the student's settings, comments and line ends", () => {
    expect(placesIn(checks["priced/lint"])).toEqual(["main.py:2", "main.py:3", "main.py:4", "helper.py:1"]);
    expect(checks["priced/lint"].detail).toContain("main.py:2: E225 missing whitespace around operator");
  });

  test("charges the price, up to the cap and the limit for a rule", () => {
    const scores = ["priced", "capped", "rule", "whole", "clean", "deduction"].map((id) => checks[`${id}/lint`].score);
    expect(scores).toEqual([3, 1, 3, 0, 4, -1]);
    expect(checks["capped/lint"].advice).toBe("Each finding costs 1 point, up to 3 points in all.");
  });

  test("follows the staff's settings, and suppressions where they are allowed", () => {
    expect(placesIn(checks["staff/lint"])).toEqual(["main.py:3", "main.py:4"]);
    expect(placesIn(checks["allowed/lint"])).not.toContain("main.py:4");
  });

  test("gives no score when the linter fails, or cannot parse the code", () => {
    expect(checks["option/lint"]).toMatchObject({ status: "error", score: null });
    expect(checks["option/lint"].reason).toContain("no such option");
    expect(checks["syntax/lint"]).toMatchObject({ status: "review", score: null });
  });
});

test("Checkstyle's findings stand through its suppressions, and a file that it cannot parse waits for review", async () => {
  const settings = `<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker"><module name="SuppressWarningsFilter"/><module name="TreeWalker">
<module name="SuppressWarningsHolder"/><module name="SuppressionCommentFilter"/><module name="MemberName"/></module></module>`;
  const command = "checkstyle -c checks.xml";
  const rubric = [line("style", { command, price: 1 }), line("odd", { command, files: "Odd.java" })];
  const checks = await graded(
    { language: "java", files: ["Box.java"], "optional-files": ["Odd.txt"], "staff-files": ["checks.xml"], rubric },
    {
      "Box.java": 'class Box {\n  @SuppressWarnings("all") int Wide;\n  // CHECKSTYLE:OFF\n  int High;\n}\n',
      "Odd.java": "class Odd { int = }\n",
    },
    { "checks.xml": settings },
  );
  expect(placesIn(checks["style/lint"])).toEqual(["Box.java:2", "Box.java:4"]);
  expect(checks["style/lint"].score).toBe(2);
  expect(checks["odd/lint"].status).toBe("review");
});

test("cppcheck exits 0 with findings, which still count", async () => {
  const checks = await graded(
    { language: "cpp", files: ["a.cpp", "a.h"], rubric: [line("style", { command: "cppcheck", price: 1 })] },
    {
      "a.h": "class A {};\n",
      "a.cpp": '#include "a.h"\nint main() {\n  const int a[2] = {0, 0};\n  return a[2];\n}\n',
    },
  );
  expect(checks["style/lint"]).toMatchObject({ score: 3, findings: [{ file: "a.cpp", line: 4 }] });
});

describe("any command", () => {
  const spec = (rubric) => ({ language: "sh", files: ["main.sh"], command: "sh main.sh", rubric });

  test("is read in the usual forms or by a pattern, and nothing else passes for a clean run", async () => {
    const pattern = String.raw`^(?P<message>.*) in (?P<file>\S+) line (?P<line>\d+)$`;
    const odd = 'echo "bad in $@ line 2"';
    const checks = await graded(
      spec([
        line("usual", { command: `grep -Hn TODO "$@" | sed 's/:#/: /'`, price: 1 }),
        line("pattern", { command: odd, pattern, price: 1 }),
        line("unknown", odd),
        line("silent", 'exit 3; "$@"'),
        line("absent", 'true; no-such-linter "$@"'),
        line("crashes", `echo "main.sh:1: bad"; echo "Traceback (most recent call last):"; exit 1; "$@"`),
        line("floods", { command: 'seq 40000 | sed "s|.*|$@:&: a long enough finding|"', price: 1 }),
      ]),
      { "main.sh": "echo\n#TODO\n" },
    );
    expect(Object.values(checks).map(({ status, score }) => score ?? status)).toEqual([
      3,
      3,
      "error",
      "error",
      "error",
      "review",
      "review",
    ]);
    expect(checks["unknown/lint"].reason).toContain('Give the check a "pattern"');
  });

  test("earns nothing for a program that does nothing", async () => {
    const runs = { id: "runs", points: 1, checks: [{ id: "hi", run: {}, expect: { stdout: "hi" } }] };
    const checks = await graded(spec([runs, line("style", 'echo "all is well"; : "$@"')]), { "main.sh": "\n" });
    expect(checks["style/lint"]).toMatchObject({ score: 0, blocked: true });
  });

  test("needs a pattern with all three groups", async () => {
    const course = courseOf(spec([line("style", { command: "x", pattern: "(?P<file>.*)" })]), {});
    await expect(loadSpec(join(course, "specs/a.yaml"))).rejects.toThrow('the pattern has no group "line"');
  });
});

test("findings are read with colours, levels and columns, and once each", () => {
  const log = [
    "[WARN] ./my file.x:3:1: One [Rule]",
    "\u001b[1ma.x\u001b[0m(2,5): error TS1: Two",
    "a.x: line 7, col 1, Warning - Three (no-var)",
    "a.x: line 7, col 1, Warning - Three (no-var)",
    "a.x:9:1: note: more about it",
    "other.x:1:1: not ours",
  ];
  const findings = findingsIn(log.join("\r\n"), ["a.x", "my file.x"]);
  expect(findings.map((one) => [one.file, one.line, ruleOf(one)])).toEqual([
    ["a.x", 2, "error TS: Two"],
    ["a.x", 7, "(no-var)"],
    ["my file.x", 3, "[Rule]"],
  ]);
});

test("a finding that names no folder belongs to the one file of that name", () => {
  const log = "a.py:3: Too long.\nb.py:4: Too long.";
  expect(findingsIn(log, ["src/a.py", "src/b.py", "old/b.py"])).toEqual([
    { file: "src/a.py", line: 3, message: "Too long." },
  ]);
});
