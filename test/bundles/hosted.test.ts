import { chmodSync, copyFileSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { githubWorkflow, gitlabPipeline } from "../../graders/bundles/ci.ts";
import { latenessOnGradescope } from "../../graders/bundles/lateness.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { courseWith, recordedCourse } from "../support/assignment.ts";
import { folder, write } from "../support/cli.ts";
import { bundled, RIGHT, SPEC, SQUARES, textAt, unzipped } from "./support.ts";

const LATE = "late: { due: 2026-03-01 20:00, zone: America/New_York, per-day: 1 }\nlimits: { time: 60s }\n";
const ON_TIME = { created_at: "2026-03-01T16:59:59.123456-08:00", assignment: {}, users: [{}] };
const HANGS_ON_FIVE = "import time\nn = int(input())\ntime.sleep(120 if n == 5 else 0)\nprint(n * 2)\n";

const course = await recordedCourse(LATE + SPEC, { "double.py": RIGHT });

describe("Gradescope", () => {
  let zip: string;
  beforeAll(async () => {
    zip = join(await bundled(course, "--for", "gradescope"), "autograder.zip");
  });

  async function laidOut(code, metadata = ON_TIME, from = zip) {
    const root = join(folder(), "autograder");
    write(join(root, "source"), Object.fromEntries(await unzipped(from)));
    write(root, { "submission/double.py": code, "submission_metadata.json": JSON.stringify(metadata) });
    copyFileSync(join(root, "source/run_autograder"), join(root, "run_autograder"));
    for (const path of [join(root, ".."), root, join(root, "run_autograder")]) chmodSync(path, 0o755);
    return root;
  }
  const start = (root, options) => execa(join(root, "run_autograder"), { cwd: root, reject: false, ...options });
  const resultsIn = (root) => JSON.parse(textAt(root, "results/results.json"));

  test("hidden checks count, and stay out of what a student sees at once", async () => {
    const root = await laidOut("print(abs(int(input())) * 2)\n");
    expect(await start(root)).toMatchObject({ exitCode: 0, stderr: "" });
    const { score, output, tests } = resultsIn(root);
    expect([score, output]).toEqual([4, "4 of 4 public points; 4 more are hidden or marked by hand."]);
    expect(tests.map(({ visibility, status }) => `${visibility} ${status}`)).toEqual([
      "visible passed",
      "after_published failed",
      "hidden failed",
    ]);
    expect(tests.filter((row) => row.output.includes("731")).map((row) => row.visibility)).toEqual(["hidden"]);
  });

  test("the student's code is not root, and reaches neither source, results nor metadata", async () => {
    const root = await laidOut("");
    const paths = ["source/goldstar/assignment.json", "results/results.json", "submission_metadata.json"];
    const code = `import os
assert os.getuid() != 0
assert not any(os.access(path, os.R_OK) for path in ${JSON.stringify(paths.map((path) => join(root, path)))})
${RIGHT}`;
    await start(write(root, { "submission/double.py": code }));
    expect(resultsIn(root).score).toBe(6);
    expect(statSync(root).mode & 0o777).toBe(0o755);
  });

  test("the late policy is applied while marks by hand are still to come", async () => {
    const root = await laidOut(RIGHT, { ...ON_TIME, created_at: "2026-03-02T17:00:01.000000-08:00" });
    await start(root);
    expect(resultsIn(root).score).toBe(4);
    expect(JSON.stringify(resultsIn(root))).toContain("Handed in 2 days late.");
  });

  test("a student's own deadline counts, and unusable metadata is owned up to", async () => {
    const { late } = (await loadSpec(course.spec)).assignment;
    const lateness = (metadata) => latenessOnGradescope(late, join(folder({ m: JSON.stringify(metadata) }), "m"));
    const due = (day) => ({ assignment: { due_date: `2026-03-0${day}T17:00:00.000000-08:00` } });
    const created_at = "2026-03-05T12:00:00.000000-08:00";
    expect(await lateness({ created_at })).toEqual({ daysLate: 4 });
    expect(await lateness({ created_at, ...due(2), users: [{}] })).toEqual({ daysLate: 3 });
    expect(await lateness({ created_at, ...due(2), users: [due(4), {}] })).toEqual({ daysLate: 1 });
    expect((await lateness({})).notes).toEqual([expect.stringContaining("late policy was not applied")]);
  });

  test("the results are valid and current while a check hangs", async () => {
    const root = await laidOut(HANGS_ON_FIVE);
    const running = start(root, { detached: true });
    try {
      while (!existsSync(join(root, "results/results.json")) || resultsIn(root).score !== 2) await pause(50);
    } finally {
      process.kill(-running.pid, "SIGKILL");
      await running;
    }
    expect(resultsIn(root)).toMatchObject({ score: 2, extra_data: { final: false } });
    expect(resultsIn(root).tests[0].name).toBe("This is not a final grade");
  });

  test("it stops by itself before Gradescope's timeout", async () => {
    const hurried = join(await bundled(course, "--for", "gradescope", "--minutes", "0.04"), "autograder.zip");
    const root = await laidOut(HANGS_ON_FIVE, ON_TIME, hurried);
    expect((await start(root)).exitCode).toBe(0);
    expect(resultsIn(root)).toMatchObject({
      score: expect.any(Number),
      output: expect.stringContaining("Time ran out"),
    });
  });

  test("a fault of the grader's gives no score", async () => {
    const root = write(await laidOut(RIGHT), { "source/goldstar/assignment.json": "" });
    expect((await start(root)).exitCode).toBe(3);
    expect(resultsIn(root)).not.toHaveProperty("score");
  });

  test("setup.sh asks for the toolchain, and then makes sure of it", async () => {
    const root = await laidOut(RIGHT);
    // A function comes before any program on the PATH, so nothing is installed or fetched.
    const stubs = folder({ "stubs.sh": 'apt-get() { echo "apt-get $*"; }\ncurl() { exit 9; }\n' });
    const node = `node() { "${process.execPath}" "$@"; }\n`;
    write(stubs, { "stubs.sh": textAt(stubs, "stubs.sh") + node });
    const { stdout } = await execa("bash", [join(root, "source/setup.sh")], {
      env: { BASH_ENV: join(stubs, "stubs.sh") },
    });
    expect(stdout).toMatch(/apt-get install .* python3\nReady to grade demo\. python3 3\./);
  });
});

describe("Classroom 50", () => {
  let bundle: string;
  beforeAll(async () => {
    bundle = await bundled(course, "--for", "classroom50");
  });
  const shim = (cwd, env = {}) => execa("python3", [join(bundle, "autograder.py")], { cwd, env, reject: false });

  test("failed checks are a result, and a result that the student committed counts for nothing", async () => {
    const home = folder({ "double.py": SQUARES, "result.json": '{ "score": 8 }', "release-body.md/x": "" });
    expect((await shim(home, { CLASSROOM50_BUNDLE_DIR: bundle, OWNER: "zoe" })).exitCode).toBe(0);
    expect(JSON.parse(textAt(home, "result.json"))).toMatchObject({ owner: "zoe", score: 2, "max-score": 8 });
    expect(textAt(home, "release-body.md")).toContain("2 of 4 public points");
  });

  test("a checker that cannot run is an error, and leaves no result", async () => {
    const home = folder({ "double.py": RIGHT, "result.json": '{ "score": 8 }' });
    expect((await shim(home, { CLASSROOM50_BUNDLE_DIR: folder() })).exitCode).toBe(1);
    expect(existsSync(join(home, "result.json"))).toBe(false);
  });

  test("an autograder that staff wrote is not replaced", async () => {
    const out = folder({ "autograder.py": "# mine" });
    expect((await course.run("bundle", "demo", "--for", "classroom50", "--out", out)).exitCode).toBe(2);
    expect(textAt(out, "autograder.py")).toBe("# mine");
  });
});

describe("the CI files", () => {
  const RUBRIC = "rubric: [{ id: a, points: 1, checks: [{ id: b, run: {} }, { id: c, build: { command: make } }] }]";

  test.each([
    ["java\nversion: 21\nmain: A\nfiles: [A.java]", { "java-version": "21" }, "openjdk-21-jdk-headless make"],
    [
      'python\nversion: "3.10"\npackages: [sklearn]\nfiles: [a.py]',
      { "python-version": ">=3.10" },
      "install scikit-learn",
    ],
    ["ruby\npackages: [rainbow]\nfiles: [a.rb]", { "ruby-version": "3.3" }, "gem install --no-document rainbow"],
    ["c\nfiles: [a.c]", { "node-version": "22" }, "build-essential make"],
  ])("install the toolchain, and run the pinned checker: %j", async (keys, inputs, install) => {
    const { assignment } = await loadSpec(courseWith(`language: ${keys}\n${RUBRIC}`).spec);
    const { steps } = parse((await githubWorkflow(assignment)).toString()).jobs.check;
    expect(steps.map((step) => step.with)).toContainEqual(expect.objectContaining(inputs));
    expect(steps.at(-2).run).toMatch(/apt-get install .*make/);
    expect(steps.at(-1).run).toBe("node .goldstar/check.js --no-sandbox --format github");
    const { script, artifacts } = parse((await gitlabPipeline(assignment)).toString()).goldstar;
    expect(script.join("\n")).toContain(install);
    expect(script.at(-1)).toBe(`node .goldstar/check.js --no-sandbox --format junit=${artifacts.reports.junit}`);
  });
});
