import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { checkJson, folder, goldstar, ROOT } from "../support/cli.ts";

test.each(["java", "ruby", "python", "c", "cpp", "javascript", "typescript", "sql"])(
  "a new %s assignment passes its audit as it stands",
  async (language) => {
    const cwd = folder();
    expect(await goldstar(["init", "lab", "--language", language], { cwd })).toMatchObject({ exitCode: 0, stderr: "" });
    const { exitCode, stdout } = await goldstar(["audit", "lab", "--format", "json"], { cwd });
    const { problems, reference, samples, mutants } = JSON.parse(stdout);
    expect([exitCode, problems, reference.scores, samples.length]).toEqual([0, [], [10, 10, 10], 2]);
    expect(mutants.caught).toBeGreaterThanOrEqual(7);
    expect(mutants.onlyHidden.map(({ operator }) => operator)).toEqual(["boundary", "constant", "hard-coded"]);
  },
);

test("an assignment is added beside others, and never over one", async () => {
  const cwd = folder({ "specs/old.yaml": "mine" });
  expect(await goldstar(["init", "old", "--language", "ruby"], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("exists already"),
  });
  expect((await goldstar(["init", "new", "--language", "ruby"], { cwd })).exitCode).toBe(0);
  expect(readFileSync(join(cwd, "specs/old.yaml"), "utf8")).toBe("mine");
});

test.each([
  ["turing-machine", "Machine.java", "public boolean finalGuess(int[])"],
  ["scramble", "words.rb", expect.stringMatching(/^\[\]\(\w+\)$/)],
  ["turing-game", "game.py", "parse_code(text)"],
  ["brackets", expect.stringMatching(/\.c$/), expect.stringMatching(/^int main\(/)],
])("a spec drafted from the reference of %s lists its files and declarations, and passes", async (id, file, member) => {
  const cwd = folder();
  expect(await goldstar(["init", "lab", "--from", join(ROOT, "reference", id)], { cwd })).toMatchObject({
    exitCode: 0,
    stderr: "",
  });
  const { files, rubric } = parse(readFileSync(join(cwd, "specs/lab.yaml"), "utf8"));
  expect(files).toContainEqual(file);
  expect(rubric[0].checks.flatMap(({ structure }) => structure[0].members ?? [])).toContainEqual(member);
  expect(await checkJson(["lab", "reference/lab"], { cwd })).toMatchObject({
    state: "graded",
    score: rubric[0].points,
  });
});

test("a new notebook assignment passes its audit, and a spec can be drafted from its solution", async () => {
  const cwd = folder();
  const started = await goldstar(["init", "lab", "--language", "python", "--notebook"], { cwd });
  expect(started).toMatchObject({ exitCode: 0, stderr: "" });
  const { exitCode, stdout } = await goldstar(["audit", "lab", "--format", "json"], { cwd });
  const { problems, samples, mutants } = JSON.parse(stdout);
  expect([exitCode, problems, samples.length, mutants.survived]).toEqual([0, [], 2, 0]);
  expect(mutants.onlyHidden).toContainEqual(expect.objectContaining({ operator: "boundary", cell: 2, line: 2 }));

  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const solution = { "my.ipynb": read("reference/lab/tickets.ipynb"), "ages.txt": "7\n", "notes.txt": "" };
  const drafted = await goldstar(["init", "next", "--from", folder(solution)], { cwd });
  expect(drafted).toMatchObject({ exitCode: 0, stderr: "" });
  expect(parse(read("specs/next.yaml"))).toMatchObject({
    files: ["my.ipynb"],
    "staff-files": ["ages.txt"],
    rubric: [{ checks: [{ probe: "show(takings)" }] }, { checks: [{ structure: [{ members: ["ticket_price"] }] }] }],
  });
  expect(parse(read("fixtures/next/golden/takings/value.yaml")).values).toEqual([{ value: 5 }]);
});
