import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { GraderError, UsageError } from "../../graders/model/errors.ts";
import { renderClassroom50 } from "../../graders/reports/ci/classroom50.ts";
import { FORMAT_NAMES, parseFormats, writeReports } from "../../graders/reports/formats.ts";
import { unscoredResult } from "../../graders/scoring/score.ts";
import { folder } from "../support/cli.ts";
import { assignmentOf, CONTEXT, FINAL, failed, HOSTILE, QUINT, resultOf, SELF_CHECK, soakedIn } from "./samples.ts";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** Every format from one run, by name, with GitHub's job summary and what went to stdout. */
async function reports(result, context = {}) {
  const root = folder({ summary: "" });
  vi.stubEnv("GITHUB_STEP_SUMMARY", join(root, "summary"));
  vi.stubEnv("FORCE_COLOR", "0");
  const write = vi.spyOn(process.stdout, "write").mockImplementation(() => true);
  const formats = FORMAT_NAMES.map((name) => `${name}=${join(root, name)}`);
  await writeReports(result, formats, { ...CONTEXT, ...context });
  const stdout = write.mock.calls.map(([text]) => text).join("");
  write.mockRestore();
  const read = (name) => [name, readFileSync(join(root, name), "utf8")];
  return { stdout, ...Object.fromEntries([...FORMAT_NAMES, "summary"].map(read)) };
}

/** Each test case's name, outcome and text, as a real XML parser reads them. */
async function junitCases(xml) {
  const code = `import json, sys, xml.etree.ElementTree as T
print(json.dumps([[c.get("name"), c[0].tag, c[0].text] for c in T.parse(sys.stdin.buffer).iter("testcase")]))`;
  return JSON.parse((await execa("python3", ["-c", code], { input: xml })).stdout);
}

const annotationsIn = (log) => log.split("\n").filter((line) => line.startsWith("::"));

test("each format matches its golden", async () => {
  const all = await reports(SELF_CHECK);
  for (const name of ["terminal", "github", "junit", "gradescope", "classroom50", "markdown"]) {
    const scrubbed = all[name].replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/, "<time>");
    await expect(scrubbed).toMatchFileSnapshot(`goldens/${name}.txt`);
  }
  expect(all.stdout).toBe(all.terminal);
  expect(all.summary.trim()).toBe(all.markdown.trim());
});

describe("--format", () => {
  test.each([
    [["xml"], /Unknown format "xml". The formats are terminal, json/],
    [["constructor"], /Unknown format/],
    [["json", "junit"], /both print to stdout/],
    [["json=a", "junit=./a"], /both be written/],
    [["json="], /names no file/],
    [["json=package.json/x"], /cannot be written/],
    [["json=."], /names a folder/],
  ])("%j is refused", (formats, message) => {
    expect(() => parseFormats(formats)).toThrow(UsageError);
    expect(() => parseFormats(formats)).toThrow(message);
  });

  test("the terminal format takes stdout unless another does", () => {
    expect(parseFormats([])).toEqual([{ name: "terminal" }]);
    expect(parseFormats(["junit=a=b.xml", "json"])).toEqual([{ name: "junit", file: "a=b.xml" }, { name: "json" }]);
  });

  test("a file that cannot be written costs none of the others", async () => {
    const root = folder();
    const formats = [`gradescope=${root}/file`, `junit=${root}/file/x.xml`, `json=${root}/new/r.json`, "markdown"];
    vi.spyOn(process.stdout, "write").mockImplementation(() => true);
    await expect(writeReports(FINAL, formats, CONTEXT)).rejects.toThrow(GraderError);
    expect(JSON.parse(readFileSync(`${root}/new/r.json`, "utf8")).score).toBe(FINAL.score);
  });
});

describe("a student's text stays text", () => {
  const result = resultOf(QUINT, { "game/win": soakedIn(HOSTILE) }, { notes: [HOSTILE], student: HOSTILE });

  test("no format holds a control character or a command to a CI runner", async () => {
    for (const [name, text] of Object.entries(await reports(result))) {
      expect(text, name).not.toMatch(/[^\P{Cc}\n\t]|\u202e|##\[/u);
      const commands = text.split("\n").filter((line) => /^\s*::/.test(line));
      expect(commands.filter((line) => name !== "github" || !/^::(error|notice) title=/.test(line))).toEqual([]);
    }
  });

  test("JSON loses nothing, and the XML parses", async () => {
    const { json, junit } = await reports(result, { reveal: "all" });
    expect(JSON.parse(json)).toEqual(result);
    expect((await junitCases(junit)).find(([name]) => name === "A win (win)")[2]).toContain("<b>x</b><script>");
  });

  test("Markdown has it only inside a longer fence, or escaped", async () => {
    const { markdown } = await reports(result);
    const outside = markdown.replace(/^````text\n.*?^````$/gms, "");
    expect(outside).toContain("\\<b\\>x");
    expect(outside).not.toMatch(/(?<!\\)[<`]/);
  });
});

test("a hidden marker reaches only Gradescope's rows for staff", async () => {
  const { gradescope, ...others } = await reports(resultOf(QUINT, { "clues/secret": soakedIn("MARKER") }));
  expect(JSON.stringify(others)).not.toContain("MARKER");
  const { tests, ...top } = JSON.parse(gradescope);
  expect(JSON.stringify(top)).not.toContain("MARKER");
  expect(tests.filter((each) => JSON.stringify(each).includes("MARKER")).map((each) => each.visibility)).toEqual([
    "hidden",
  ]);
});

test.each([false, true])(
  "Gradescope shows nothing of how hidden checks went (all or nothing: %s)",
  async (allOrNothing) => {
    const assignment = assignmentOf([
      { id: "a", points: 3, allOrNothing, checks: ["b", "c", { id: "d", hidden: true }] },
    ]);
    const seen = async (verdicts) => {
      const { output, tests, score } = JSON.parse((await reports(resultOf(assignment, verdicts))).gradescope);
      expect(tests.reduce((sum, each) => sum + (each.score ?? 0), 0)).toBeCloseTo(score);
      return [output, tests.filter((each) => each.visibility === "visible")];
    };
    expect(await seen({ "a/d": failed() })).toEqual(await seen({}));
    expect(await seen({ "a/b": failed(), "a/d": failed() })).toEqual(await seen({ "a/b": failed() }));
  },
);

test.each([
  ["held", unscoredResult(QUINT, "s", "held", "Two folders could be the work.")],
  ["absent", unscoredResult(QUINT, "s", "absent", "Nothing came.")],
  ["error", resultOf(QUINT, { "game/win": { status: "error", reason: "The script threw." } })],
])("a result that is %s is neither a 0 nor a pass", async (_, result) => {
  const all = await reports(result);
  for (const name of ["terminal", "markdown", "github", "junit", "gradescope", "classroom50"]) {
    expect(all[name], name).toContain("No score");
    expect(all[name], name).not.toMatch(/\b0 of 18|\b0\/18/);
  }
  expect(all.gradescope).not.toContain('"score"');
  expect(JSON.parse(all.classroom50)).toMatchObject({ "max-score": 0, tests: [{ passed: false }] });
  expect((await junitCases(all.junit)).at(-1)[1]).toBe("error");
  expect(annotationsIn(all.github)[0]).toMatch(/^::error /);
});

test("a pending result with no failure says that it is not final", async () => {
  const all = await reports(resultOf(QUINT, { "game/win": { status: "review", reason: "Unusual wording." } }));
  for (const name of ["terminal", "markdown", "github", "junit", "gradescope", "classroom50"]) {
    expect(all[name], name).toContain("This is not a final grade");
  }
  expect((await junitCases(all.junit)).at(-1)[1]).toBe("skipped");
});

test("300 long failures stay within GitHub's limits", async () => {
  const assignment = assignmentOf([{ id: "a", points: 1, checks: Array.from({ length: 300 }, (_, n) => `c${n}`) }]);
  const verdict = failed({ detail: `${"é".repeat(300)}\n`.repeat(40) });
  const all = await reports(
    resultOf(assignment, Object.fromEntries(assignment.rubric[0].checks.map(({ key }) => [key, verdict]))),
  );
  const errors = annotationsIn(all.github).filter((line) => line.startsWith("::error"));
  expect(errors).toHaveLength(10);
  expect(errors[9]).toContain("291 more checks");
  expect(decodeURIComponent(errors[0].split("::")[2]).length).toBeLessThanOrEqual(4096);
  expect(Buffer.byteLength(all.summary)).toBeLessThan(65_536);
  expect(all.summary).toContain("did not fit");
});

test("Classroom 50 gets whole numbers that add up, and full marks only when they were earned", () => {
  const line = fc.record({
    points: fc.constantFrom(0.5, 1, 2, 2.5, 7),
    counts: fc.constantFrom("regular", "regular", "extra-credit", "deduction"),
    passes: fc.array(fc.boolean(), { minLength: 1, maxLength: 3 }),
  });
  const property = fc.property(fc.array(line, { minLength: 1, maxLength: 5 }), fc.nat(2), (lines, daysLate) => {
    const rubric = lines.map((each, index) => ({
      ...each,
      id: `l${index}`,
      checks: each.passes.map((_, n) => `c${n}`),
    }));
    const verdicts = rubric.flatMap(({ id, passes }) =>
      passes.flatMap((ok, n) => (ok ? [] : [[`${id}/c${n}`, failed()]])),
    );
    const result = resultOf(assignmentOf(rubric, { late: QUINT.late }), Object.fromEntries(verdicts), { daysLate });
    const report = JSON.parse(renderClassroom50(result, CONTEXT));
    for (const row of [report, ...report.tests]) {
      expect(
        [row.score, row["max-score"]].every(Number.isInteger) && row.score >= 0 && row.score <= row["max-score"],
      ).toBe(true);
    }
    expect(report["max-score"]).toBe(Math.ceil(result.maxScore));
    expect(report.score).toBe(result.score >= result.maxScore ? report["max-score"] : Math.floor(result.score));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("Classroom 50's own fields come from its runner", () => {
  const env = {
    CLASSROOM: "cs1",
    ASSIGNMENT: "hw1",
    OWNER: "ada",
    SUBMISSION_TAG: "submit/1",
    COMMIT_URL: "c",
    RELEASE_URL: "r",
  };
  expect(JSON.parse(renderClassroom50(FINAL, { env }))).toMatchObject({
    classroom: "cs1",
    assignment: "hw1",
    owner: "ada",
    submission: "submit/1",
    commit: "c",
    release: "r",
    review: "c",
  });
});

test("Gradescope shows a second opinion's disagreement to staff alone", async () => {
  const secondOpinions = { "clues/secret": { outcome: "disagreed", firstFailure: "MARKER" } };
  const { gradescope, ...others } = await reports({ ...FINAL, secondOpinions });
  const telling = JSON.parse(gradescope).tests.filter(({ output }) => output?.includes("MARKER"));
  expect(telling).toMatchObject([{ name: "For staff: second opinions", visibility: "hidden" }]);
  expect(JSON.stringify(others)).not.toContain("MARKER");
});
