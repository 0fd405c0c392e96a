import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { drive, MACOS, NAMESPACES, NODE, NONE, ON_LINUX, WINDOWS } from "./harness.ts";

const ruby = (code) => ["ruby", "--disable-gems", "-e", `$stdout.sync = true; ${code}`];
const talk = (setting, command, lines, launch = {}) =>
  drive(setting, ({ talk }, given) => talk(...given), { data: [command, lines, launch] });
const ECHOED = ["input:>", "input:a\n>", "input:b\n>"];

describe.each(ON_LINUX)("$name", (setting) => {
  test("each of many replies belongs to its own line", async () => {
    const lines = Array.from({ length: setting.level === "user" ? 20 : 200 }, (_, at) => `${at}`);
    const replies = await talk(setting, ruby("while gets; print 'got '; print $_; end"), lines);
    expect(replies).toEqual(["input:", ...lines.map((line) => `input:got ${line}\n`)]);
  });

  test("a child of a shell that reads /dev/stdin is seen to wait, and an ending is seen as one", async () => {
    const replies = await talk(setting, "printf '>'; head -n 1 /dev/stdin | cat; printf '>'; read x; echo bye", [
      "a",
      "b",
    ]);
    expect(replies).toEqual(["input:>", "input:a\n>", "end:bye\n"]);
  });
});

const [SETTING] = NAMESPACES;

test.concurrent.each([
  ["sleeps", "sleep 1.6"],
  ["sleeps again and again", "4.times { sleep 0.5 }"],
  ["computes", "nil while Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) < 0.3"],
  ["reads another pipe", "IO.popen('sleep 1.6').read"],
])("a program that %s is not waiting", async (_what, pause) => {
  expect(await talk(SETTING, ruby(`print 'a'; ${pause}; print 'b'; gets`), [])).toEqual(["input:ab"]);
});

test.concurrent("a reply longer than a pipe holds comes whole, though another thread already reads", async () => {
  const [, reply] = await talk(SETTING, ruby("gets; Thread.new { print 'x' * 500_000 }; gets"), ["go"]);
  expect(reply.length).toBe("input:".length + 500_000);
});

test.concurrent.each([
  ["select", ruby("loop { print '>'; IO.select([$stdin]); print gets }")],
  ["select with a time limit", ruby("loop { print '>'; nil until IO.select([$stdin], nil, nil, 0.05); print gets }")],
  ["a loop with naps", ruby("loop { print '>'; sleep 0.02 until IO.select([$stdin], nil, nil, 0); print gets }")],
  ["Node", [NODE, "-e", "process.stdout.write('>'); process.stdin.on('data', (x) => process.stdout.write(x + '>'))"]],
])("a program that waits by %s is seen to wait", async (_how, command) => {
  // A Node from conda keeps its libraries beside its bin folder.
  const readable = [dirname(NODE), join(dirname(NODE), "../lib")];
  expect(await talk(SETTING, command, ["a", "b"], { readable })).toEqual(ECHOED);
});

test("Java is not waiting while it sleeps, and is when it reads or polls, with a new Scanner for each line", async () => {
  const source = `class A { public static void main(String[] a) throws Exception {
    Thread.sleep(1600);
    System.out.print(">");
    System.out.print(new java.util.Scanner(System.in).nextLine() + "\\n>");
    while (System.in.available() == 0) Thread.sleep(10);
    System.out.print(new java.util.Scanner(System.in).nextLine() + "\\n>");
    System.in.read();
  } }`;
  const command = ["java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "A.java"];
  const launch = { files: { "A.java": source }, limits: { processes: 128 }, path: process.env.PATH.split(":") };
  expect(await talk(NONE, command, ["a", "b"], launch)).toEqual(ECHOED);
});

describe.each([MACOS, WINDOWS])("$name", (setting) => {
  test.concurrent("the launcher's signal says when it waits, however long it pauses after the first", async () => {
    const code =
      "used = 0; loop { print '>'; File.write('../side/waiting', \"#{used}\\n\", mode: 'a'); used += gets.size; sleep 1.6 if used > 2; print $_ }";
    expect(await talk(setting, ruby(code), ["a", "b"])).toEqual(ECHOED);
  });

  test.concurrent("with no signal, silence is the last resort, and is not charged to the program", async () => {
    const replies = await talk(setting, "while printf '>'; read x; do echo $x; done", ["a", "b"], {
      limits: { time: 100 },
    });
    expect(replies).toEqual(ECHOED);
  });
});
