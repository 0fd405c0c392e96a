import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bytesToText } from "../../graders/files/text.ts";
import { formatGolden, readGolden } from "../../graders/goldens/file.ts";
import { courseWith, recordedCourse } from "../support/assignment.ts";
import { folder, write } from "../support/cli.ts";

const specWith = (check, points = 1) =>
  `language: ruby\nfiles: [a.rb]\nrubric:\n  - { id: line, points: ${points}, checks: [{ id: a, ${check} }] }\n`;
const PROGRAM = { "a.rb": 'puts "one", ARGV\n' };
const GOLDEN = "fixtures/demo/golden/line/a.yaml";

test("a golden is stale after a change to the inputs or the reference, and after no other", async () => {
  const course = await recordedCourse(specWith("run: { args: [two] }"), PROGRAM);
  const golden = readFileSync(join(course.root, GOLDEN), "utf8");
  expect(golden).toContain("stdout: |\n  one\n  two\nexit: 0\n");
  const after = (files) => write(course.root, files) && course.run("golden", "demo", "--check");

  const harmless = await after({
    "specs/demo.yaml": `id: demo\n${specWith("run: { args: [two] }, hint: x, compare: { exact: true }, limits: { time: 9s }", 7)}`,
    "reference/demo/a.rb": PROGRAM["a.rb"].replaceAll("\n", "\r\n"),
    [GOLDEN]: golden.replaceAll("\n", "\r\n"),
  });
  expect(harmless.exitCode).toBe(0);
  expect((await course.result(PROGRAM)).score).toBe(7);

  expect(await after({ "reference/demo/a.rb": "puts 1\n" })).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("line/a: the reference has changed"),
  });
  const edited = await after({ "specs/demo.yaml": `id: demo\n${specWith("run: { args: [three] }")}` });
  expect(edited.stdout).toContain("line/a: the check or its fixtures have changed");
  for (const args of [
    ["check", "demo", folder(PROGRAM)],
    ["grade", "demo", folder({ "s/a.rb": "" }), "--out", folder()],
  ]) {
    expect(await course.run(...args)).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining("goldstar golden demo"),
    });
  }
});

test("output that varies is refused, saying where, until it is masked or seeded", async () => {
  const program = { "a.rb": 'puts "steady", "id #{rand(10**12)}"\n' };
  const course = courseWith(specWith("run: {}"), program);
  const { exitCode, stderr } = await course.run("golden", "demo");
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/line\/a: the reference's output varies.*Line 2 of the output differs/s);
  expect(existsSync(join(course.root, GOLDEN))).toBe(false);

  await recordedCourse(specWith("run: {}, seed: 1"), program);
  const masked = await recordedCourse(specWith("run: {}, compare: { mask: '\\d+' }"), program);
  write(masked.root, { "specs/demo.yaml": `id: demo\n${specWith("run: {}")}` });
  expect((await masked.run("golden", "demo", "--check")).stdout).toContain("varies");
});

test.each([
  ["run: {}, expect: { stdout: two }", PROGRAM, "the reference does not pass this check"],
  ["run: {}", { "a.rb": "" }, "an empty program would pass"],
  ["probe: x = 1", PROGRAM, "an empty program would pass"],
  ["run: {}, expect: { files: { out.txt: { golden: true } } }", PROGRAM, "did not write out.txt"],
  ["run: {}", { "b.txt": "" }, "lacks a.rb"],
])("%s cannot be recorded from a reference that does not bear it out", async (check, reference, message) => {
  expect(await courseWith(specWith(check), reference).run("golden", "demo")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});

test("the golden of a removed check is removed, and one of a later format is refused", async () => {
  const course = await recordedCourse(specWith("run: {}"), PROGRAM, {
    "fixtures/demo/golden/notes.yaml": "mine: true\n",
  });
  const golden = readFileSync(join(course.root, GOLDEN), "utf8");
  write(course.root, { "fixtures/demo/golden/line/old.yaml": golden });
  expect((await course.run("golden", "demo")).stdout).toContain("0 goldens written, 1 unchanged, 1 removed");
  expect(existsSync(join(course.root, "fixtures/demo/golden/notes.yaml"))).toBe(true);
  write(course.root, { [GOLDEN]: golden.replace("version: 1", "version: 2") });
  expect((await course.run("check", "demo", folder(PROGRAM))).stderr).toContain("Upgrade Goldstar");
});

test("a course that is kept without its reference still grades", async () => {
  const course = await recordedCourse(specWith("run: {}"), PROGRAM);
  rmSync(join(course.root, "reference"), { recursive: true });
  expect((await course.result(PROGRAM)).score).toBe(1);
});

test("any output is read back exactly, even after a checkout with CRLF and an editor that trims lines", () => {
  const root = folder();
  const pieces = fc.array(
    fc.constantFrom(" ", "\t", "\n", "\r", "a", "1", "#", ": ", "---", "é", "\0", "\ufeff", "\u2028", "'", '"'),
  );
  const text = fc.oneof(
    fc.uint8Array().map(bytesToText),
    pieces.map((parts) => parts.join("")),
  );
  const property = fc.property(text, (stdout) => {
    const observation = { stdout, stderr: "", exit: 0, files: { "a.txt": stdout }, values: [{ value: [stdout] }] };
    const written = formatGolden({ fingerprint: { check: "1", reference: "2" }, observation }, { kind: "probe" });
    write(root, { "g.yaml": written.replace(/[ \t]*\n/g, "\r\n") });
    expect(readGolden(join(root, "g.yaml")).observation).toEqual(observation);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
