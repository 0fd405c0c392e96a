import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, goldstar } from "../support/cli.ts";

function spec(extra = "") {
  const rubric = "rubric: [{ id: a, title: A, points: 1, checks: [{ id: b, run: {} }] }]";
  return join(
    folder({ "specs/hello.yaml": `id: hello\nlanguage: ruby\nfiles: [a.rb]\n${extra}\n${rubric}\n` }),
    "specs/hello.yaml",
  );
}

test("with no assignment, it lists every language's tools and the sandbox", async () => {
  const { stdout, exitCode } = await goldstar(["doctor", "--format", "json"]);
  const { tools, missing, sandbox } = JSON.parse(stdout);
  expect([exitCode, missing, sandbox]).toEqual([0, [], { level: "namespaces", unavailable: [] }]);
  expect(tools.map(({ name }) => name).join(" ")).toBe(
    "java ant ruby python3 cc c++ make junit5 minitest pytest googletest catch2 doctest-cpp",
  );
});

test("with an assignment, it lists only what that needs, with versions", async () => {
  const { stdout, exitCode } = await goldstar(["doctor", spec()]);
  expect(stdout).toMatch(/Tools for hello\n {2}✓ ruby +\d+\.\d+.*\n\nAll that hello needs is here/);
  expect(exitCode).toBe(0);
});

test("a missing tool or package gets its fix, and fails only an assignment that needs it", async () => {
  const bare = { env: { PATH: folder() } };
  const [general, needed, gem] = await Promise.all([
    goldstar(["doctor"], bare),
    goldstar(["doctor", spec()], bare),
    goldstar(["doctor", spec("packages: [no_such_gem]")]),
  ]);
  expect([general.exitCode, needed.exitCode, gem.exitCode]).toEqual([0, 3, 3]);
  expect(needed.stdout).toMatch(/✗ ruby +ruby is not installed\n +Fix: .*install ruby/);
  expect(gem.stdout).toContain("Fix: gem install no_such_gem");
});

test("it says why each stronger sandbox is out of reach", async () => {
  const bin = folder({ bwrap: "#!/bin/sh\necho 'bwrap: No permissions to create a new namespace' >&2; exit 1" });
  chmodSync(join(bin, "bwrap"), 0o755);
  const refused = await goldstar(["doctor", spec()], { env: { PATH: `${bin}:${process.env.PATH}` } });
  expect(refused.stdout).toMatch(/✗ namespaces .*No permissions to create a new namespace\)\n +Fix: /);
  const elsewhere = await goldstar(["doctor", spec()], { env: { GOLDSTAR_NO_PROC: "1" } });
  expect(elsewhere.stdout).toMatch(/✗ namespaces +it needs Linux[\s\S]*! none +limits only/);
});
