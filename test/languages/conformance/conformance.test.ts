import { readFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { bench, valuesOf } from "../bench.ts";
import { confirmToolchain, isChosen } from "./toolchain.ts";

// A fixture is laid down as `file`. A probe starts with `setup`, and reaches the fixture's functions by `call`.
const LANGUAGES = [
  { language: "ruby", file: "main.rb", setup: 'require "./main"', call: "", attempt: "attempt { refuse() }" },
  { language: "python", file: "main.py", setup: "from main import *", call: "", attempt: "attempt(refuse)" },
  { language: "c", file: "main.c", call: "", silentFailures: true },
  {
    language: "cpp",
    file: "main.cpp",
    call: "",
    attempt: "attempt([] { refuse(); })",
    anyError: "exception",
    silentFailures: true,
  },
  { language: "java", file: "Main.java", call: "Main.", attempt: "attempt(() -> Main.refuse())" },
  { language: "javascript", file: "main.js", call: "", attempt: "attempt(refuse)", anyError: "Error", anyArity: true },
  { language: "typescript", file: "main.ts", call: "", attempt: "attempt(refuse)", anyError: "Error", anyArity: true },
];

afterEach(() => vi.unstubAllEnvs());

describe.each(LANGUAGES.filter(isChosen))("$language", async (row) => {
  const { language, file, setup, call, attempt, anyError = "Exception", silentFailures, anyArity } = row;
  const program = await bench(language);
  confirmToolchain(program.context.tools);
  const fixture = (name) => ({
    [file]: readFileSync(new URL(`${language}/${name}.${file.split(".")[1]}`, import.meta.url)),
  });
  const probe = (code) => program.probe(fixture("probed"), code.replaceAll("@", call), { setup });

  async function talk(on) {
    const session = await on.start(fixture("passes-unflushed-prompts"));
    const replies = [await session.reply()];
    for (const line of ["Zoë", "Al", "stop"]) {
      session.send(line);
      replies.push(await session.reply());
    }
    expect(replies.map(({ text, waiting }) => [text, waiting])).toEqual([
      ["Name? ", true],
      ["Hi Zoë\nName? ", true],
      ["Hi Al\nName? ", true],
      ["", false],
    ]);
    expect(await session.finish()).toMatchObject({ exit: 0, stdout: "Name? Hi Zoë\nName? Hi Al\nName? " });
  }

  test("a dialogue sees each prompt that is never flushed", () => talk(program));

  test.each(["1", "windows"])("so does one with GOLDSTAR_NO_PROC=%s", async (host) => {
    vi.stubEnv("GOLDSTAR_NO_PROC", host);
    await talk(await bench(language, { level: "none" }));
  });

  test("a program runs on bare pipes, as it must for a validator", async () => {
    const piped = await program.connect(fixture("passes-unflushed-prompts"));
    for (const line of ["Zoë\n", "stop\n"]) {
      expect(await piped.waitsForInput()).toBe(true);
      piped.write(line);
    }
    piped.endInput();
    while ((await piped.read()) !== undefined);
    expect(await piped.finish()).toMatchObject({ exit: 0, stdout: "Name? Hi Zoë\nName? " });
  });

  test("a program that still waits is stopped, with no fault", async () => {
    const session = await program.start(fixture("passes-unflushed-prompts"));
    await session.reply();
    const { exit, fault, crash } = await session.finish();
    expect([exit, fault, crash]).toEqual([null, undefined, undefined]);
  });

  test("the same program runs on input given whole", async () => {
    const { stdout } = await program.run(fixture("passes-unflushed-prompts"), { stdin: "Al\nstop\n" });
    expect(stdout).toBe("Name? Hi Al\nName? ");
  });

  test("/dev/stdin can be read, in a run and in a dialogue", async () => {
    expect((await program.run(fixture("passes-dev-stdin"), { stdin: "one\n" })).stdout).toBe("one\n");
    const session = await program.start(fixture("passes-dev-stdin"));
    await session.reply();
    session.send("two");
    expect((await session.reply()).text).toBe("two\n");
    await session.finish();
  });

  test("bytes that are not UTF-8 are kept, a split é is whole, and unread input is harmless", async () => {
    const { stdout } = await program.run(fixture("passes-odd-bytes"), { stdin: "x".repeat(2_000_000) });
    expect(stdout).toBe("\udce0\0é");
  });

  test.each(["C", "de_DE.ISO-8859-1"])("the host's locale %s changes nothing", async (locale) => {
    vi.stubEnv("LC_ALL", locale);
    expect((await program.run(fixture("passes-locale"), { stdin: "é\n" })).stdout).toBe("1.5 café 1\n");
  });

  test("arguments arrive as typed, and each run has a fresh folder", async () => {
    const files = { ...fixture("passes-arguments-and-files"), "handed-in.txt": "not output" };
    for (const args of [["a b", "-v", "$HOME;é"], ["again"]]) {
      const observation = await program.run(files, { args });
      expect(observation).toMatchObject({ exit: 3, stderr: "done\n" });
      expect(observation.files).toEqual({ "out.txt": args.join("|") });
    }
  });

  test("a seed makes a random program repeat, and another seed makes it differ", async () => {
    const run = async (seed) => (await program.run(fixture("passes-seeded"), { seed })).stdout;
    const first = await run(7);
    expect(await run(7)).toBe(first);
    expect(await run(8)).not.toBe(first);
  });

  test.each([
    ["timeout", { time: 300 }, /loop that never ends/],
    ["memory-limit", { memory: 128 * 2 ** 20 }, /keeps adding/],
    ["output-limit", { output: 50_000 }, /past the end of input/],
  ])("a runaway is stopped as %s", async (cause, limits, advice) => {
    const { fault, stdout } = await program.run(fixture(cause), { limits });
    expect(fault).toMatchObject({ cause, advice: expect.stringMatching(advice) });
    expect(stdout.slice(0, 10)).toBe(cause === "output-limit" ? "Try again\n" : "");
  });

  test("a syntax error has its place, in a run, a dialogue and a compile", async () => {
    const files = fixture("does-not-compile");
    const session = await program.start(files);
    expect((await session.reply()).waiting).toBe(false);
    for (const { fault } of [await session.finish(), await program.run(files), await program.compile(files)]) {
      expect(fault).toMatchObject({ cause: "does-not-compile", location: { file, line: 3 } });
      expect(fault.detail).toContain(`${file}:3`);
    }
  });

  test("a compile runs nothing", async () => {
    const { fault, exit, files } = await program.compile(fixture("passes-arguments-and-files"));
    expect([fault, exit, files["out.txt"]]).toEqual([undefined, 0, undefined]);
  });

  test("an empty folder is missing its program", async () => {
    const { fault } = await program.run({}, { sources: [file], main: language === "java" ? "Main" : file });
    expect(fault).toMatchObject({ cause: "missing", reason: expect.stringMatching(/main/i) });
  });

  // With `silentFailures`, a failed read or open is a return value, and no error.
  test.each([
    ["crash-recursion", /base case/],
    ...(!silentFailures
      ? [
          ["crash-end-of-input", /input/],
          ["crash-absolute-path", /\/Users\/sam\/words\.txt/],
        ]
      : []),
  ])("%s is explained, in the same words each time", async (name, advice) => {
    const trouble = async () => {
      const { crash, fault } = await program.run(fixture(name));
      return crash ?? fault;
    };
    const first = await trouble();
    expect(first.advice).toMatch(advice);
    expect(first.detail ?? "").not.toMatch(/work|support/);
    expect(await trouble()).toEqual(first);
  });

  test("a probe shows values, and text that imitates them has no effect", async () => {
    const observation = await probe('@forge(); show(@twice(2), "four"); show("é\\n"); show(0.5);');
    expect(observation.values).toEqual([{ label: "four", value: 4 }, { value: "é\n" }, { value: 0.5 }]);
    expect(observation.stdout).toBe('{"value":42}\n{"end":true}\n');
    expect(observation.fault).toBeUndefined();
  });

  test("an exit in a probe ends it early, and the next probe still runs", async () => {
    const observation = await probe("show(1); @forge(); @quit(); show(2);");
    expect([valuesOf(observation), observation.fault.cause]).toEqual([[1], "ended-early"]);
    expect(valuesOf(await probe("show(@twice(3));"))).toEqual([6]);
  });

  test.each([
    ["show(@twise(1));", /twise/],
    // With `anyArity`, every function takes any number of arguments.
    ...(anyArity ? [] : [["show(@twice(1, 2));", /twice\((int )?n?\)|twice\(int\)/]]),
  ])("%s names what is missing", async (code, words) => {
    const { fault } = await probe(code);
    expect(fault.cause).toBe("missing");
    expect(Object.values(fault).join("\n")).toMatch(words);
  });

  if (attempt) {
    test("an error is a value, whether it is attempted or escapes", async () => {
      const observation = await probe(`show(${attempt}); @refuse(); show(1);`);
      const thrown = { $thrown: expect.any(String), parents: expect.arrayContaining([anyError]), message: "no" };
      expect(valuesOf(observation)).toEqual([thrown, thrown]);
      expect([observation.fault, observation.crash.location.file]).toEqual([undefined, file]);
    });
  }
});
