import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { drive, MACOS, NAMESPACES, NODE, NONE, ON_LINUX, openFolder, USER, WINDOWS } from "./harness.ts";

const ruby = (code) => ["ruby", "--disable-gems", "-e", `$stdout.sync = true; ${code}`];
const talk = (setting, command, lines, launch = {}) =>
  drive(setting, ({ talk }, given) => talk(...given), { data: [command, lines, launch] });
// A Node from conda keeps its libraries beside its bin folder.
const NODE_FOLDERS = [dirname(NODE), join(dirname(NODE), "../lib")];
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
  ["takes many short naps", "15.times { sleep 0.1 }"],
  ["computes", "100_000.times { |n| n * n } while Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) < 0.6"],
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
  ["a tight loop", ruby("loop { print '>'; nil until IO.select([$stdin], nil, nil, 0); print gets }")],
  ["Node", [NODE, "-e", "process.stdout.write('>'); process.stdin.on('data', (x) => process.stdout.write(x + '>'))"]],
])("a program that waits by %s is seen to wait", async (_how, command) => {
  expect(await talk(SETTING, command, ["a", "b"], { readable: NODE_FOLDERS })).toEqual(ECHOED);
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

/** The replies, as `talk` gives them, and whether any rested on a guess. */
const converse = (setting, command, lines, launch = {}) =>
  drive(
    setting,
    async ({ start }, [command, lines, { patient, ...launch }]) => {
      const program = await start(command, { ...launch, input: "pipe" });
      const replies = [];
      for (const line of [undefined, ...lines]) {
        if (line !== undefined) program.write(Buffer.from(`${line}\n`));
        replies.push(`${await program.wait("input", patient)}:${program.take().stdout}`);
      }
      const { exceeded } = await program.stop();
      return { replies, guessed: program.guessed(), exceeded };
    },
    { data: [command, lines, launch] },
  );

describe.concurrent.each([SETTING, ...USER])("with no launcher: $name", (setting) => {
  test("an event loop is known to wait, with no guess, and a far timer changes nothing", async () => {
    const code = `setTimeout(() => {}, 60000);
      const lines = require("readline").createInterface({ input: process.stdin });
      process.stdout.write(">");
      lines.on("line", (line) => process.stdout.write(line + "\\n>"));`;
    const seen = await converse(setting, [NODE, "-e", code], ["a", "b"], { readable: NODE_FOLDERS });
    expect(seen).toEqual({ replies: ECHOED, guessed: false });
  });

  test("a virtual machine's own timers and an idle thread pool cause no guess, and a sleeping thread does", async () => {
    const source = `class A { public static void main(String[] a) throws Exception {
      java.util.concurrent.Executors.newCachedThreadPool().submit(() -> 1).get();
      Thread late = new Thread(() -> { try { Thread.sleep(2500); } catch (Exception e) {} }, "my worker");
      if (a.length > 0) late.start();
      var in = new java.util.Scanner(System.in);
      for (System.out.print(">"); ; System.out.print(in.nextLine() + "\\n>"));
    } }`;
    const classes = openFolder({ "A.java": source });
    await execa("javac", ["-J-XX:TieredStopAtLevel=1", "A.java"], { cwd: classes });
    const java = realpathSync((await execa("sh", ["-c", "command -v java"])).stdout);
    const command = [java, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", classes, "A"];
    const launch = { limits: { processes: 128 }, readable: [classes, join(java, "../..")] };
    expect(await converse(setting, command, ["a", "b"], launch)).toEqual({ replies: ECHOED, guessed: false });
    expect((await converse(setting, [...command, "late"], [], launch)).guessed).toBe(true);
  });
});

describe.concurrent("a guess", () => {
  test.each([
    [
      "a timer of an event loop",
      [NODE, "-e", "process.stdin.resume(); setTimeout(() => process.stdout.write('>'), 2500)"],
    ],
    ["another thread's sleep", ruby("Thread.new { sleep 2.5; print '>' }; gets")],
    [
      "a loop that watches the clock",
      ruby("nil while Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) < 1; print '>'; gets"),
    ],
    ["a long run of naps", ruby("45.times { sleep 0.1 }; print '>'; gets")],
  ])("that %s comes before the prompt is owned up to, and patience makes it needless", async (_what, command) => {
    const [hasty, patient] = await Promise.all(
      [false, true].map((patient) => converse(SETTING, command, [], { patient, readable: NODE_FOLDERS })),
    );
    expect(hasty).toEqual({ replies: ["input:"], guessed: true });
    expect(patient).toEqual({ replies: ["input:>"], guessed: false });
  });

  test("is made for a program that polls slowly, before the wall clock runs out", async () => {
    const command = ruby("print '>'; sleep 0.5 until IO.select([$stdin], nil, nil, 0); print gets");
    const seen = await converse(SETTING, command, ["a"], { limits: { time: 300 }, patient: true });
    expect(seen).toEqual({ replies: ["input:>", "end:a\n"], guessed: true });
  });

  test("is made, and no timeout given, for a program that reads but is never silent", async () => {
    const command = ruby("Thread.new { 1000.times { print '.'; sleep 0.05 } }; gets");
    const { guessed, exceeded } = await converse(SETTING, command, [], { limits: { time: 300 } });
    expect([guessed, exceeded]).toEqual([true, undefined]);
  });

  test("is no excuse for a program that naps for ever and never reads", async () => {
    const seen = await converse(SETTING, ruby("600.times { sleep 0.1 }"), ["a"], { limits: { time: 300 } });
    expect(seen).toEqual({ replies: ["input:", "end:"], guessed: false, exceeded: "wall-clock" });
  });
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
