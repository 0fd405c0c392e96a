import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseRow } from "../../graders/sandbox/ps-tree.ts";
import { windowsCommand, windowsEnding } from "../../graders/sandbox/windows.ts";
import { folder } from "../support/cli.ts";
import { drive, MACOS, WINDOWS } from "./harness.ts";

const FILES = ["/Zoë's tools/ant", "/Zoë's tools/ant.bat", "/bin/java.exe", "/work/java.exe", "/work/a.exe"];
const places = {
  cwd: "/work",
  path: ["/Zoë's tools", "/bin"],
  shell: "cmd.exe",
  isFile: (path) => FILES.includes(path),
};

test("a bare name is found on the PATH with its ending, and never in the work folder", () => {
  expect(windowsCommand("java", ["a b"], places)).toEqual({ file: "/bin/java.exe", args: ["a b"], verbatim: false });
  expect(windowsCommand("./a", [], places).file).toBe("/work/a.exe");
  expect(windowsCommand("a", [], places).file).not.toContain("/work");
});

test("a batch file's arguments stay inside quotes, and name no variable", () => {
  const { file, args, verbatim } = windowsCommand("ant", ["-q", "a b", 'x"&calc', "%PATH%", "d\\ e\\", ""], places);
  expect([file, verbatim, args.slice(0, -1)]).toEqual(["cmd.exe", true, ["/d", "/e:on", "/v:off", "/s", "/c"]]);
  expect(args.at(-1)).toBe(`""/Zoë's tools/ant.bat" -q "a b" "x""&calc" "%%cd:~,%PATH%%cd:~,%" "d\\ e\\\\" """`);
  expect(() => windowsCommand("ant", ["a\nb"], places)).toThrow("line break");
});

test("as on Windows, a batch file goes to the command processor, and a running tree to taskkill", async () => {
  const system = folder({
    "cmd.exe": '#!/bin/sh\necho "$6"; exec sleep 60',
    "System32/taskkill.exe": '#!/bin/sh\necho "$@" >"$0.log"',
  });
  for (const name of ["cmd.exe", "System32/taskkill.exe"]) chmodSync(join(system, name), 0o755);
  const scenario = async ({ start }, ComSpec) => {
    const program = await start(["./build", "a&b"], { files: { "build.cmd": "" }, env: { ComSpec } });
    await program.wait("output");
    return `${program.take().stdout}`;
  };
  const line = await drive(WINDOWS, scenario, { data: join(system, "cmd.exe"), env: { SystemRoot: system } });
  expect(line).toMatch(/^"".*\/work\/build\.cmd" "a&b""\n$/);
  expect(readFileSync(join(system, "System32/taskkill.exe.log"), "utf8")).toMatch(/^\/pid \d+ \/t \/f\n$/);
});

test("a crash on Windows reads as the signal that it would be elsewhere", () => {
  expect([0xc0000005, 1].map(windowsEnding)).toEqual([{ exit: null, signal: "SIGSEGV" }, { exit: 1 }]);
});

test("a row of macOS's ps is understood", () => {
  const row = { pid: 501, parent: 1, group: 501, memory: 2048 * 1024, time: 61_250, running: true };
  expect(parseRow("  501     1   501   2048   1:01.25 R+")).toEqual(row);
});

test("a tool that cannot be started is the grader's fault", async () => {
  await expect(drive(MACOS, ({ run }) => run(["/absent/ruby"]))).rejects.toThrow("/absent/ruby could not be started");
});
