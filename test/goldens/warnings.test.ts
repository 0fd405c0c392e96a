import { expect, test } from "vitest";
import { courseWith } from "../support/assignment.ts";
import { folder } from "../support/cli.ts";

const course = (checks, script) =>
  courseWith(
    `language: shell\nfiles: [a.sh]\ncommand: sh a.sh\nrubric: [{ id: a, points: 1, checks: [${checks}] }]\n`,
    {
      "a.sh": script,
    },
  );

test("golden warns of a tolerance that accepts a wrong whole number, and of no other", async () => {
  const checks = [
    "{ id: count, run: {}, compare: { relative-tolerance: 0.01 } }",
    "{ id: half, run: {}, compare: { tolerance: 0.5 } }",
    "{ id: tight, run: {}, compare: { tolerance: 0.01 } }",
    "{ id: masked, run: {}, compare: { relative-tolerance: 0.01, mask: '\\d+ items' } }",
    "{ id: part, run: {}, compare: { relative-tolerance: 0.01 }, expect: { stdout: { contains: mean 2.5 } } }",
  ];
  const { exitCode, stdout } = await course(checks, "echo 400 items, mean 2.5").run("golden", "demo");
  expect(exitCode).toBe(0);
  expect(stdout.match(/^Warning: .*?\. /gm)).toEqual([
    "Warning: in a/count, the tolerance would also accept 401 in place of 400. ",
    "Warning: in a/half, the tolerance would also accept 2 in place of 2.5. ",
  ]);
});

test.each([
  ["no-such-tool", 2],
  ["echo title; no-such-tool", 0],
])("golden explains exit status 127 from the reference %j", async (script, status) => {
  const { exitCode, stdout, stderr } = await course("{ id: b, run: {} }", script).run("golden", "demo");
  expect(exitCode).toBe(status);
  expect(stdout + stderr).toMatch(
    /in a\/b, exit status 127 means that a command was not found \(.*no-such-tool.*"tools"/,
  );
});

test("check names a spec that is not a shipped one", async () => {
  const own = course("{ id: b, run: {}, expect: { stdout: x } }", "");
  expect((await own.run("check", "demo", folder({ "a.sh": "" }))).stderr).toContain(`Using the spec ${own.spec}.`);
  expect((await own.run("check", "scramble", folder({ "a.txt": "" }))).stderr).not.toContain("Using");
});

test("golden warns of a tag that the reference's notebook does not have", async () => {
  const cells = [{ cell_type: "code", metadata: { tags: ["q1"] }, source: "total = 1", outputs: [] }];
  const checks = ["q1", "q2"].map((tag) => `{ id: ${tag}, probe: show(total), after: { tag: ${tag} } }`);
  const { exitCode, stdout } = await courseWith(
    `language: python\nfiles: [lab.ipynb]\nrubric: [{ id: a, points: 1, checks: [${checks}] }]\n`,
    { "lab.ipynb": JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 5 }) },
  ).run("golden", "demo");
  expect([exitCode, stdout.match(/has the tag "\w+"/g)]).toEqual([0, ['has the tag "q2"']]);
});
