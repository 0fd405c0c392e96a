import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  CONFINING,
  drive,
  MACOS,
  markedSleep,
  NAMESPACES,
  ON_LINUX,
  openFolder,
  startGrader,
  USER,
} from "./harness.ts";

/** What a command prints in the sandbox, and for the same user with the sandbox off. */
async function onAndOff(setting, command, { launch = {}, ...options } = {}) {
  const scenario = ({ run }, [text, given]) => run(text.replaceAll("GRADER", process.pid), given);
  const printed = async (level) =>
    (await drive({ ...setting, level }, scenario, { data: [command, launch], ...options })).stdout;
  return { on: await printed(setting.level), off: await printed("none") };
}

const modeOf = (path) => statSync(path).mode & 0o7777;

describe.each(CONFINING)("$name", (setting) => {
  test("secrets cannot be read, even inside a toolchain's folder or by way of a link", async () => {
    const prefix = openFolder({ "bin/tool": "tool ", "course/golden": "golden ", "roster.csv": "roster " });
    const link = join(openFolder(), "link");
    symlinkSync(prefix, link);
    const command = `for p in ${prefix} ${link}; do cat $p/bin/tool $p/course/golden $p/roster.csv; done`;
    const secret = [join(link, "course"), join(prefix, "roster.csv"), join(prefix, "not yet")];
    const seen = await onAndOff(setting, command, { secret, launch: { readable: [prefix, link] } });
    expect(seen).toEqual({ on: "tool tool ", off: "tool golden roster tool golden roster " });
  });

  test("a secret below a system folder cannot be read", async () => {
    // The test hides a folder that is there already only where that changes nothing on the host.
    const hidden = setting.level === "user" ? openFolder({ canary: "" }) : "/usr/share";
    const seen = await onAndOff(setting, `ls ${hidden} | head -n 1`, { secret: [hidden] });
    expect(seen).toEqual({ on: "", off: expect.stringMatching(/./) });
  });

  test("the grader cannot be signalled, nor its environment read", async () => {
    const command = "kill -0 GRADER && echo signalled; grep -ao canary /proc/GRADER/environ";
    const seen = await onAndOff({ ...setting, as: setting.level === "user" ? [] : setting.as }, command, {
      env: { TOKEN: "canary" },
    });
    expect(seen).toEqual({ on: "", off: "signalled\ncanary\n" });
  });

  test("a link left in the box leads the grader nowhere", async () => {
    const outside = openFolder({ values: "canary", "kept/file": "canary" });
    chmodSync(outside, 0o777);
    const scenario = async ({ start, tree, texts }, target) => {
      const links = `ln -s ${target}/values file; rm -r kept; ln -s ${target} kept; ln -s ${target}/values ../side/values`;
      const program = await start(`${links}; echo ready; read x`, {
        input: "pipe",
        files: { "kept/a": "" },
        longLived: true,
      });
      await program.wait("output");
      const seen = [texts(program.written()), `${program.readSide("values")}`];
      program.refill(tree({ "kept/new": "", file: "overwritten" }));
      return seen;
    };
    expect(await drive(setting, scenario, { data: outside })).toEqual([{}, ""]);
    expect(readdirSync(outside, { recursive: true }).sort()).toEqual(["kept", "kept/file", "values"]);
    expect(readFileSync(join(outside, "values"), "utf8")).toBe("canary");
  });

  test("one box cannot read or signal another", async () => {
    const scenario = async ({ start, run }) => {
      const other = await start("echo $PWD $$; exec sleep 60", { files: { answer: "canary" } });
      await other.wait("output");
      const [work, pid] = `${other.take().stdout}`.trim().split(" ");
      return (await run(`cat ${work}/answer; [ $$ != ${pid} ] && kill -0 ${pid} && echo signalled`)).stdout;
    };
    expect(await drive(setting, scenario)).toBe("");
    expect(await drive({ ...setting, level: "none" }, scenario)).toBe("canarysignalled\n");
  });
});

describe.each(NAMESPACES)("$name", (setting) => {
  test("the home folder is out of view, and a toolchain in it is not", async () => {
    const home = openFolder({ ".ssh/key": "key ", ".pyenv/python": "python " });
    // Root's home is closed even to the user that its programs become.
    if (setting.as.length === 0) chmodSync(home, 0o700);
    const launch = { readable: [join(home, ".pyenv")] };
    const seen = await onAndOff(setting, `cat ${home}/.ssh/key ${home}/.pyenv/python`, { launch, env: { HOME: home } });
    expect(seen).toEqual({ on: "python ", off: "key python " });
  });

  test("nothing outside the box takes a write", async () => {
    const [shown, unseen] = [openFolder({ "secret/x": "" }), openFolder()];
    for (const path of [shown, unseen, join(shown, "secret")]) chmodSync(path, 0o777);
    const command = `for p in ${shown} ${shown}/secret ${unseen}; do touch $p/left && echo wrote; done`;
    const seen = await onAndOff(setting, command, { launch: { readable: [shown] }, secret: [join(shown, "secret")] });
    expect(seen).toEqual({ on: "", off: "wrote\nwrote\nwrote\n" });
    const ran = await drive(setting, ({ run }) =>
      run("for p in / /dev /usr /etc /tmp; do test -w $p && echo $p; done; realpath /tmp"),
    );
    expect(ran.stdout).toBe("/tmp\n/box/tmp\n");
  });

  test("a server on the loopback address is out of reach", async () => {
    const server = createServer((socket) => socket.end("canary"));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => server.close());
    const command = `ruby --disable-gems -rsocket -e 'print TCPSocket.new("127.0.0.1", ${server.address().port}).read'`;
    expect(await onAndOff(setting, command)).toEqual({ on: "", off: "canary" });
  });

  test("a program cannot make a user namespace, in which it could mount more room", async () => {
    expect(await onAndOff(setting, "unshare --user echo made")).toEqual({ on: "", off: "made\n" });
  });

  test("files that the program closed to everyone still come back", async () => {
    const ran = await drive(setting, ({ run }) => run("mkdir d; echo x >d/f; chmod 0 d/f d ."));
    expect(ran.written).toEqual({ "d/f": "x\n" });
  });
});

test.each([...ON_LINUX, MACOS])(
  "a grader that is killed leaves no process, box or closed folder: $name",
  async (setting) => {
    const sleep = markedSleep();
    const [temporary, course] = [openFolder(), openFolder()];
    chmodSync(temporary, 0o1777);
    const scenario = async ({ start }, command) => void (await (await start(command)).wait("end"));
    const data = `setsid ${sleep.command} & ${sleep.command}; :`;
    const grader = startGrader(setting, scenario, { data, secret: [course], env: { TMPDIR: temporary } });
    await expect.poll(() => sleep.alive().length, { timeout: 60_000 }).toBe(2);
    grader.kill("SIGKILL");
    await grader;
    await expect
      .poll(() => [sleep.alive(), readdirSync(temporary), modeOf(course)], { timeout: 60_000 })
      .toEqual([[], [], 0o755]);
  },
);

for (const setting of USER) {
  describe(setting.name, () => {
    test("a secret's permissions come back, and what a program left in /tmp is removed", async () => {
      const course = openFolder();
      const left = `${course}-left`;
      const ran = await drive(setting, ({ run }, command) => run(command), {
        data: `mkdir ${left} && stat -c %a ${course}`,
        secret: [course],
      });
      expect([ran.stdout, modeOf(course), existsSync(left)]).toEqual(["750\n", 0o755, false]);
    });

    test("a secret that was opened meanwhile is closed before a box is used again", async () => {
      const course = openFolder();
      const scenario = async ({ start, tree }, path) => {
        const { chmodSync, statSync } = process.getBuiltinModule("node:fs");
        const program = await start("read x", { input: "pipe", longLived: true });
        chmodSync(path, 0o755);
        program.refill(tree());
        return statSync(path).mode & 0o777;
      };
      expect(await drive(setting, scenario, { data: course, secret: [course] })).toBe(0o750);
    });

    test("a secret that others need is refused, not closed", async () => {
      const shared = openFolder();
      chmodSync(shared, 0o1777);
      await expect(drive(setting, () => {}, { secret: [shared] })).rejects.toThrow(`could read ${shared}`);
      expect(modeOf(shared)).toBe(0o1777);
    });

    test("a toolchain in a closed folder is the grader's fault, not a crash of the program", async () => {
      const home = openFolder({ "tool/run": "" });
      chmodSync(home, 0o700);
      const scenario = ({ run }, path) => run("true", { readable: [path] });
      await expect(drive(setting, scenario, { data: join(home, "tool") })).rejects.toThrow(`${home} is closed`);
    });
  });
}
