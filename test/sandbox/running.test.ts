import { chmodSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { folder } from "../support/cli.ts";
import { drive, EVERYWHERE, MACOS, markedSleep, NONE, ON_LINUX, ORDINARY, openFolder, WINDOWS } from "./harness.ts";

describe.each(EVERYWHERE)("$name", (setting) => {
  test("a program gets its files, input and arguments, and only what it wrote comes back", async () => {
    const [ran, side] = await drive(setting, async ({ run, start }) => {
      const script =
        '#!/bin/sh\ncat - ../support/s "it\'s é/b"; printf "[%s]" "$@"; echo oh >&2; printf x >same; mkdir d; echo n >d/new; ln -s /etc/passwd link; ln -s /etc etc; mkfifo pipe; exit 3';
      const files = { "go.sh": script, "it's é/b": "B", same: "x" };
      const program = await start("printf abcdef >../side/values");
      await program.wait("end");
      return [
        await run(["./go.sh", "a b", "$HOME", "", "'\"; x"], { files, support: { s: "S" }, input: "I" }),
        [`${program.readSide("values", 2)}`, `${program.readSide("absent")}`],
      ];
    });
    expect(ran).toMatchObject({ stdout: "ISB[a b][$HOME][]['\"; x]", stderr: "oh\n" });
    expect(ran.ending).toEqual({ exit: 3 });
    expect(ran.written).toEqual({ "d/new": "n\n", same: "x" });
    expect(side).toEqual(["cdef", ""]);
  });

  test("the environment is pinned, and holds nothing of the grader's", async () => {
    const scenario = ({ run }) =>
      run('env; touch "$HOME/a" "$TMPDIR/b"; pwd', { env: { MINE: "a 'b'" }, path: ["/x"] });
    const { stdout, ending } = await drive(setting, scenario, {
      env: { TOKEN: "canary", TZ: "Asia/Tokyo", LC_ALL: "de_DE" },
    });
    const lines = stdout.trim().split("\n");
    const box = lines.at(-1).replace(/\/work$/, "");
    const expected = ["TZ=UTC", "LC_ALL=C.UTF-8", "MINE=a 'b'", `HOME=${box}/home`, `TMPDIR=${box}/tmp`];
    expect(lines).toEqual(expect.arrayContaining([...expected, "PATH=/x:/usr/local/bin:/usr/bin:/bin"]));
    expect(stdout).not.toContain("canary");
    expect(ending).toEqual({ exit: 0 });
  });

  test("a signal is told from an exit status that looks like one, and from a missing program", async () => {
    const endings = await drive(setting, async ({ run }) =>
      (await Promise.all([run("kill -SEGV $$"), run("exit 139"), run(["./absent"])])).map(({ ending }) => ending),
    );
    expect(endings).toEqual([{ exit: null, signal: "SIGSEGV" }, { exit: 139 }, { exit: 127 }]);
  });

  test("a large input to a program that has ended harms nobody, and all of it reaches one that reads", async () => {
    const replies = await drive(setting, async ({ start }) => {
      const said = [];
      for (const command of ["echo bye", "head -c 3000000 | wc -c"]) {
        const program = await start(command, { input: "pipe" });
        program.write(Buffer.alloc(3_000_000));
        await program.wait("end");
        program.write(Buffer.alloc(10));
        said.push(`${program.take().stdout}`);
      }
      return said;
    });
    expect(replies).toEqual(["bye\n", "3000000\n"]);
  });

  test("a long-lived process gets an emptied box and fresh counts for each task", async () => {
    const tasks = await drive(setting, async ({ start, tree, texts, LIMITS }) => {
      const serve =
        'while read x; do s=$(echo * ../side/* ../home/* ../support/*); touch made "$HOME/h" ../side/s ../support/t; echo "$s"; done';
      const program = await start(serve, { input: "pipe", longLived: true, support: { kept: "" } });
      const seen = [];
      for (const name of ["one", "two", "three"]) {
        program.refill(tree({ [name]: "" }));
        program.allow({ ...LIMITS, output: 60 });
        program.write(Buffer.from("\n"));
        const reached = await program.wait("output");
        seen.push([reached, `${program.take().stdout}`, texts(program.written())]);
      }
      return seen;
    });
    const clean = (name) => ["output", `${name} ../side/* ../home/* ../support/kept\n`, { made: "" }];
    expect(tasks).toEqual(["one", "two", "three"].map(clean));
  });
});

test.each(ON_LINUX)("/dev/stdin, /dev/stdout and /dev/stderr open, for both kinds of input: $name", async (setting) => {
  const printed = await drive(setting, async ({ run, start }) => {
    const command = "head -c 4 /dev/stdin >/dev/stdout; echo e >/dev/stderr";
    const { stdout, stderr } = await run(command, { input: "file" });
    const program = await start(`sleep 0.05; ${command}`, { input: "pipe" });
    program.write(Buffer.from("pipe"));
    await program.wait("end");
    return [stdout, stderr, `${program.take().stdout}`];
  });
  expect(printed).toEqual(["file", "e\n", "pipe"]);
});

test.each(ON_LINUX)("input that one program left unread never reaches the next: $name", async (setting) => {
  const replies = await drive(setting, async ({ start, talk }) => {
    const first = await start("sleep 60", { input: "pipe" });
    first.write(Buffer.from("hidden\n"));
    await first.dispose();
    return talk("cat", ["mine"]);
  });
  expect(replies).toEqual(["input:", "input:mine\n"]);
});

test.each([...ON_LINUX, MACOS])("an orphan that holds the pipes is ended with its program: $name", async (setting) => {
  const sleep = markedSleep();
  // macOS cannot find a child that has left both its group and its parent.
  const escapes = setting === MACOS ? "" : `(setsid ${sleep.command} &); sleep 0.1;`;
  const ran = await drive(setting, ({ run }, command) => run(command), {
    data: `${sleep.command} & ${escapes} echo done`,
  });
  expect([ran.stdout, ran.ending, sleep.alive()]).toEqual(["done\n", { exit: 0 }, []]);
});

test.each([...ON_LINUX, MACOS])("stopping ends a child in a session of its own: $name", async (setting) => {
  const sleep = markedSleep();
  const scenario = async ({ start }, command) => {
    const program = await start(command);
    await program.wait("output");
    return program.stop();
  };
  const ending = await drive(setting, scenario, { data: `setsid sh -c 'echo up; exec ${sleep.command}' & wait` });
  expect(ending).toEqual({ exit: null });
  await expect.poll(sleep.alive, { timeout: 30_000 }).toEqual([]);
});

test.each([NONE, MACOS, WINDOWS])(
  "boxes work below a path with spaces and accents, and none is left: $name",
  async (setting) => {
    const temporary = `${folder({ "Zoë's files/x": "" })}/Zoë's files`;
    const nest = "100.times { 5.times { Dir.mkdir('d' * 20); Dir.chdir('d' * 20) } }";
    const scenario = ({ run }, code) =>
      run(["ruby", "-e", `File.write("\\xff".b, ""); puts Dir.pwd; $stdout.flush; ${code}`]);
    const ran = await drive(setting, scenario, { data: nest, env: { TMPDIR: temporary } });
    expect(ran.stdout).toContain(temporary);
    expect(ran.ending.exceeded).toBe("files");
    expect(readdirSync(temporary)).toEqual(["x"]);
  },
);

test("a file name that leads out of the box is refused", async () => {
  await expect(drive(NONE, ({ run }) => run("true", { files: { "../../x": "" } }))).rejects.toThrow(
    "cannot be the name",
  );
});

test.each([{ ...ORDINARY, name: "none, for an ordinary user", level: "none" }, MACOS])(
  "a box is removed though its folders are closed, and nested deeper than a path can name: $name",
  async (setting) => {
    const TMPDIR = openFolder();
    chmodSync(TMPDIR, 0o777);
    const code = "400.times { Dir.mkdir('nested-folder'); Dir.chdir('nested-folder'); File.chmod(0, '..') }";
    const ran = await drive(setting, ({ run }, [command, launch]) => run(command, launch), {
      data: [["ruby", "--disable-gems", "-e", code], { limits: { files: 1000 } }],
      env: { TMPDIR },
    });
    expect([ran.ending.exceeded, readdirSync(TMPDIR)]).toEqual(["files", []]);
  },
);
