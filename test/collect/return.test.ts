import { chmodSync, existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { returnFeedback } from "../../graders/collect/return.ts";
import { Marking } from "../../graders/marking/marking.ts";
import { courseWith } from "../support/assignment.ts";
import { folder, write } from "../support/cli.ts";
import { check, RIGHT, SMALL, SQUARE } from "../support/course.ts";
import { git, gitCourse, LATE_POLICY, ON_TIME, repository, TWO_DAYS_LATE } from "./support.ts";

const work = (program) => ({ "main.sh": `${program}\n` });
const refsOf = (repo) => repo.git("for-each-ref", "--format=%(refname) %(objectname)");
const kinds = async (c, options) =>
  Object.fromEntries(
    (await returnFeedback(c.out, { jobs: 2, ...options })).map(({ student, kind }) => [student, kind]),
  );

test("a course on git, from the bundle to a regrade", async () => {
  const spec = (expected) => `language: python
files: [double.py]
late: { due: "2020-03-10 20:00", zone: UTC, per-day: "1" }
rubric:
  - { id: small, points: 4, checks: [{ id: two, run: { stdin: "2\\n" }, expect: { stdout: "4" } }] }
  - { id: large, points: 4, checks: [{ id: big, hidden: true, run: { stdin: "4321\\n" }, expect: { stdout: "${expected}" } }] }
  - { id: style, points: 2, manual: true }
`;
  const c = courseWith(
    spec(8641),
    {},
    { "fixtures/demo/starter/double.py": "# Your code\n", "roster.csv": "id,github,name\n001,ada,Ada\n002,bo,\n" },
  );
  const run = async (...args) => {
    const { exitCode, stdout, stderr } = await c.run(...args);
    expect(exitCode, stderr).toBe(0);
    return stdout;
  };
  const dated = { env: { GIT_COMMITTER_DATE: ON_TIME } };
  const commitAll = (home) => ["add -A", "commit -qm Work"].map((line) => git(home, line.split(" "), dated));
  const starter = join(c.root, "starter");
  await run("bundle", "demo", "--out", starter);
  git(starter, ["init", "-q", "-b", "main"]);
  commitAll(starter);
  const [ada] = ["ada", "bo"].map((name) => {
    const hosted = repository(join(c.root, `hosted/${name}.git`));
    git(starter, ["push", "-q", hosted.path, "main"]);
    return hosted;
  });

  const home = folder();
  git(home, ["clone", "-q", ada.path, "."]);
  await execa(process.execPath, [".goldstar/check.js", "--install-hook"], {
    cwd: home,
    env: { GIT_CONFIG_GLOBAL: "/dev/null" },
  });
  commitAll(write(home, { "double.py": "print(0)\n" }));
  expect(() => git(home, ["push", "-q"])).toThrow(/--no-verify/);
  commitAll(write(home, { "double.py": "n = int(input())\nprint(n + n)  # ```\n" }));
  git(home, ["push", "-q"]);
  const main = ada.git("rev-parse", "main");

  expect(
    await run("collect", "demo", "--roster", "roster.csv", "--url", "hosted/{github}.git", "--out", "collected"),
  ).toContain("002: The repository held only the starter.");
  await run("grade", "demo", "collected", "--out", "graded");
  expect(await run("return", "graded")).toMatch(/Nothing was pushed.*001 \(Ada\): The state is pending/s);
  await run("marks", "set", "graded", "001", "2", "--item", "style", "--comment", "Tidy.");
  const marking = await Marking.open(join(c.root, "graded"));
  await marking.saveComment(
    { student: "001" },
    { author: "marker", file: "double.py", line: 2, text: "Try <b>n * 2</b>." },
  );
  await marking.publish();
  expect(await run("return", "graded", "--dry-run")).toMatch(/Would push the feedback of 1 student .*: 001 \(Ada\)\./);
  expect(refsOf(ada)).toBe(`refs/heads/main ${main}`);

  await run("return", "graded");
  const feedback = () => ada.git("show", "goldstar/feedback:demo.md");
  expect(feedback()).toMatch(new RegExp(`6 of 10.*Commit ${main}.*Tidy\\.`, "s"));
  expect(feedback()).toContain(
    "### double.py, line 2\n\n````text\n   2  print(n + n)  # ```\n````\n\n> Try \\<b\\>n \\* 2\\</b\\>.",
  );
  expect(feedback()).not.toMatch(/4321|864\d/);
  const before = refsOf(ada);
  await run("collect", "demo", "--roster", "roster.csv", "--url", "hosted/{github}.git", "--out", "collected");
  expect(await run("return", "graded")).toContain("Unchanged: 1 student.");
  expect(refsOf(ada)).toBe(before);

  write(c.root, { "specs/demo.yaml": `id: demo\n${spec(8642)}` });
  await run("grade", "demo", "collected", "--out", "graded");
  await run("return", "graded");
  expect(feedback()).toMatch(/10 of 10.*line 2/s);
  expect([ada.git("rev-list", "--count", "goldstar/feedback"), ada.git("rev-parse", "main")]).toEqual(["2", main]);
  await run("term", "graded");
  expect(readFileSync(join(c.root, "term/term.csv"), "utf8")).toMatch(/^001,Ada,100,10,graded,.*\n002,,,,absent,/m);
});

test("one failure stops nobody else, no other branch moves, and no code of a student's runs", async () => {
  const c = gitCourse(["fine", "gone", "alias", "squatter", "copy"]);
  for (const repo of Object.values(c.repos)) repo.commit(work(RIGHT), ON_TIME);
  c.repos.alias.git("symbolic-ref", "refs/heads/goldstar/feedback", "refs/heads/main");
  const squatted = { "earlier.md": "Kept", "double.md": "Full marks", ".github/workflows/x.yml": "on: push" };
  const theirs = c.repos.squatter.commit(squatted, ON_TIME, { branch: "goldstar/feedback" });
  const home = join(c.root, "home");
  git(c.root, ["clone", "-q", c.repos.copy.path, home]);
  chmodSync(c.file("home/.git/hooks/pre-receive", `#!/bin/sh\ntouch ${c.root}/ran\n`), 0o755);
  await c.collect({
    roster: c.file(
      "r.csv",
      `id,github,repository\n${["fine", "gone", "alias", "squatter"].map((id) => `${id},${id},\n`).join("")}copy,,${home}\n`,
    ),
  });
  await c.grade();
  renameSync(c.repos.gone.path, `${c.repos.gone.path}.moved`);
  const aliased = refsOf(c.repos.alias);

  const { exitCode, stdout } = await c.cli("return", c.out);
  expect(exitCode).toBe(3);
  expect(stdout).toMatch(/3 students to goldstar\/feedback: copy, fine and squatter.*Failed.*alias: .*gone: /s);
  expect(refsOf(c.repos.alias)).toBe(aliased);
  expect(c.repos.squatter.git("ls-tree", "-r", "--name-only", "goldstar/feedback")).toBe("double.md\nearlier.md");
  expect(c.repos.squatter.git("rev-parse", "goldstar/feedback^")).toBe(theirs);
  expect(existsSync(join(c.root, "ran"))).toBe(false);
  renameSync(`${c.repos.gone.path}.moved`, c.repos.gone.path);
  expect(await kinds(c, { student: ["gone", "fine"] })).toEqual({ fine: "unchanged", gone: "pushed" });
});

test("a group gets one feedback, as much as reveal allows, unless its members' differs", async () => {
  const hidden = { id: "large", points: 6, checks: [check("big", 4321, { hidden: true })] };
  const c = gitCourse(["red", "blue"], { late: LATE_POLICY, rubric: [SMALL, hidden] });
  for (const repo of Object.values(c.repos)) repo.commit(work(SQUARE), TWO_DAYS_LATE);
  const roster = c.file("teams.csv", "id,team\na,red\nb,red\nc,blue\nd,blue\n");
  const extensions = c.file("e.csv", "id,free days\nd,2\n");
  await c.collect({ roster, extensions, url: join(c.root, "hosted/hw-{team}.git"), late: true });
  await c.grade({ reveal: "all" });
  expect(await kinds(c)).toEqual({ a: "pushed", b: "pushed", c: "left-out", d: "left-out" });
  expect(c.repos.red.git("show", "goldstar/feedback:double.md")).toContain("8642");
  expect(refsOf(c.repos.blue)).not.toContain("feedback");
});
