import { chmodSync, copyFileSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { ask, onPath } from "../../graders/toolchains/search.ts";
import { folder } from "../support/cli.ts";

// Only Windows has these aliases, so its answer to a look at one is imitated.
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const statSync = (path, ...rest) => {
    if (String(path).includes("WindowsApps")) throw Object.assign(new Error("permission denied"), { code: "EACCES" });
    return fs.statSync(path, ...rest);
  };
  return { ...fs, statSync };
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

test("on Windows, an alias from the Microsoft Store is found, though stat refuses it", () => {
  const apps = join(folder({ "WindowsApps/readme.txt": "" }), "WindowsApps");
  symlinkSync("out-of-sight.exe", join(apps, "python.exe"));
  vi.stubEnv("PATH", apps);
  vi.stubEnv("PATHEXT", ".EXE;.BAT");
  expect(onPath("python", "win32")).toEqual([join(apps, "python.exe")]);
  expect(onPath("python3", "win32")).toEqual([]);
  expect(onPath("python.exe", "linux")).toEqual([]);
});

/** A program that counts its runs, and a way to ask it. */
function counting(install) {
  const root = folder({ runs: "" });
  const program = join(root, "tool");
  install(program);
  chmodSync(program, 0o755);
  vi.stubEnv("TMPDIR", root);
  const args = ["-c", `echo run >> ${root}/runs; echo 1.2`];
  return {
    program,
    runs: () => readFileSync(join(root, "runs"), "utf8").split("\n").length - 1,
    askIt: (lasting = true) => ask(program, args, { lasting }),
  };
}

test("a program's answer is remembered until the program, its environment or the time changes", async () => {
  const { program, runs, askIt } = counting((path) => copyFileSync("/bin/sh", path));
  expect([await askIt(), await askIt(), runs()]).toEqual(["1.2\n", "1.2\n", 1]);
  const changes = [
    () => copyFileSync("/bin/sh", program),
    () => vi.stubEnv("GEM_HOME", "/elsewhere"),
    () => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000 }),
  ];
  for (const [index, change] of changes.entries()) {
    change();
    await askIt();
    expect(runs()).toBe(index + 2);
  }
  await askIt(false);
  expect(runs()).toBe(5);
});

test("answers for several environments are remembered side by side", async () => {
  const { runs, askIt } = counting((path) => copyFileSync("/bin/sh", path));
  for (const home of "abcdabcd") {
    vi.stubEnv("GEM_HOME", home);
    await askIt();
  }
  // Two answers can happen to take the same place.
  expect(runs()).toBeLessThan(8);
});

test("a script is asked each time, since it may start another program tomorrow", async () => {
  const script = join(folder({ script: '#!/bin/sh\nexec /bin/sh "$@"\n' }), "script");
  const { runs, askIt } = counting((path) => copyFileSync(script, path));
  await askIt();
  await askIt();
  expect(runs()).toBe(2);
});
