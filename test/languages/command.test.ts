import { describe, expect, test } from "vitest";
import { runCommand, throughShell, toolsOf } from "../../graders/languages/command.ts";
import { tree } from "../support/cli.ts";
import { bench, valuesOf } from "./bench.ts";

test.each([
  [["make", "all"], ["make"]],
  [["./program"], []],
  [{ shell: "CC=clang make && ./a" }, ["make"]],
  [{ shell: "cd src; make" }, []],
  [{ shell: "bin/run" }, []],
])("the tools of %j are %j", (command, tools) => {
  expect(toolsOf(command)).toEqual(tools);
});

describe("any other language", () => {
  test("is built once for each tree, and what the build made is not the program's output", async () => {
    const build = { shell: "cat a.txt > built.txt; date +%N >> built.txt" };
    const other = await bench("other", { build, command: ["cat", "built.txt"] });
    const first = await other.run({ "a.txt": "one " });
    expect(first).toMatchObject({ stdout: expect.stringMatching(/^one \d+/), files: {} });
    expect((await other.run({ "a.txt": "one " })).stdout).toBe(first.stdout);
    expect((await other.run({ "a.txt": "two " })).stdout).toMatch(/^two/);
  });

  test("has a failed or endless build reported as one", async () => {
    const other = await bench("other", { build: ["sh", "build.sh"], command: ["./a"] });
    const { fault } = await other.run({ "build.sh": "echo 'line 3: oops' >&2; exit 2" });
    expect(fault).toEqual({
      cause: "build-failed",
      reason: "The build failed, with exit status 2.",
      detail: "line 3: oops",
    });
    const flood = await other.run({ "build.sh": "yes | head -c 9000000" });
    expect(flood.fault).toMatchObject({ cause: "build-failed", reason: "The build printed more than 1 MB." });
    expect((await other.run({ "build.sh": "" })).fault).toEqual({ cause: "missing", reason: "There is no a to run." });
  });

  test("gets its arguments unharmed through a shell command", async () => {
    const other = await bench("other", { command: { shell: "printf '[%s]'\n" } });
    const args = ["a b", "$(echo no); *", "'\""];
    expect((await other.run({ "a.txt": "" }, { args })).stdout).toBe(args.map((arg) => `[${arg}]`).join(""));
  });

  test("is missing when nothing is handed in, whatever its interpreter would say", async () => {
    const other = await bench("other", { command: ["sh", "a.sh"] });
    expect((await other.run({}, { sources: ["a.sh"] })).fault.reason).toBe("a.sh is missing.");
    await expect(other.probe({ "a.sh": "" }, "show(1)")).rejects.toThrow(/not a probe/);
  });

  test("has the box's path taken out of a trace", async () => {
    const other = await bench("other", { command: { shell: 'echo "at ($PWD/a.txt:1) /my/work/b.txt" >&2' } });
    expect((await other.run({ "a.txt": "" })).stderr).toBe("at (a.txt:1) /my/work/b.txt\n");
  });

  test("is missing, and not failing, when a shell command's program was never made", async () => {
    const other = await bench("other", { command: { shell: "./game 2>&1" } });
    expect((await other.run({ "a.txt": "" })).fault.reason).toBe("There is no game to run.");
  });

  test("has Ruby's prompts unbuffered, even after a change of folder", async () => {
    const other = await bench("other", { command: { shell: "cd src && ruby a.rb" }, tools: ["ruby"] });
    const session = await other.start({ "src/a.rb": "print '? '; gets" });
    expect(await session.reply()).toMatchObject({ text: "? ", waiting: true });
    await session.finish();
  });

  test("can be Node, which starts under no address-space limit", async () => {
    const node = await bench("javascript", { command: ["node", "a.js"] });
    expect((await node.run({ "a.js": "console.log(process.env.GOLDSTAR_SEED)" }, { seed: 4 })).stdout).toBe("4\n");
  });
});

test("a C program goes through its Makefile, with its prompts unbuffered, while probes still work", async () => {
  const c = await bench("c", { build: ["make"], tools: ["cc"] });
  const files = {
    "game.c":
      '#include <stdio.h>\nint two(void) { return 2; }\nint main(void) { printf("%d? ", __STDC_HOSTED__); getchar(); }',
    Makefile: "game: game.c\n\tcc -ffreestanding -o game game.c\n",
  };
  const session = await c.start(files);
  expect(await session.reply()).toMatchObject({ text: "0? ", waiting: true });
  await session.finish();
  expect(valuesOf(await c.probe(files, "show(two());"))).toEqual([2]);
});

test("builds that fail for different causes have different reasons, and for one cause the same", async () => {
  const c = await bench("c", { build: ["make"], tools: ["cc"] });
  const Makefile = "a: a.c\n\tcc -Wno-error -o a a.c\n";
  const failureOf = async (files) => {
    const { cause, reason, location } = (await c.run(files)).fault;
    return [cause, reason, location?.line];
  };
  const whole = "int main(void) { return 0; }";
  const typo = "int main(void) { return 0 }";
  const semicolon = expect.stringMatching(/^a\.c does not compile: expected ';'/);
  expect([
    await failureOf({ "a.c": whole }),
    await failureOf({ "a.c": whole, Makefile: Makefile.replace("\t", "  ") }),
    await failureOf({ "a.c": "int f(void);\nint main(void) { return f(); }", Makefile }),
    await failureOf({ "a.c": typo, Makefile }),
    await failureOf({ "a.c": `\n\n${typo}`, Makefile }),
  ]).toEqual([
    ["build-failed", "The build failed: No targets specified and no makefile found.", undefined],
    ["build-failed", "The build failed: missing separator.", undefined],
    ["build-failed", "The build failed: undefined reference to 'f'.", undefined],
    ["does-not-compile", semicolon, 1],
    ["does-not-compile", semicolon, 3],
  ]);
});

test("a spec's own build can name its libraries, which win over the student's copies", async () => {
  const libraries = { "course.c": "int one(void) { return 1; }" };
  const c = await bench("c", { build: ["cc", "-o", "a", "a.c", "course.c"], libraries });
  const files = { "a.c": "int one(void); int main(void) { return one(); }", "course.c": "int one(void) { return 9; }" };
  expect((await c.run(files, { sources: ["a.c"] })).exit).toBe(1);
  expect(valuesOf(await c.probe(files, "show(one());", { sources: ["a.c"] }))).toEqual([1]);
});

test("ant runs the student's real build, and gives back what it made", async () => {
  const { context } = await bench("other", { build: ["ant"] });
  const files = tree({
    "build.xml": '<project default="c"><target name="c"><javac srcdir="." includeantruntime="no"/></target></project>',
    "A.java": "class A {}",
  });
  const { observation, written } = await runCommand(context, ["ant", "c"], files, context.toolchain.buildLimits);
  expect(observation).toMatchObject({ exit: 0, stdout: expect.stringContaining("BUILD SUCCESSFUL") });
  expect([...written.keys()]).toEqual(["A.class"]);
});

test("on Windows, a shell command's arguments are quoted in a batch file", () => {
  const { support } = throughShell("run.bat", ['a "b" & c', "50%", "dir\\"], "win32");
  expect(support.get("command.cmd").toString()).toContain('run.bat "a ""b"" & c" "50%%" "dir\\\\"\r\n');
});
