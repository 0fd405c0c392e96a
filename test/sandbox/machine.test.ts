import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { describe, expect, onTestFinished, test } from "vitest";
import { MachineError } from "../../graders/model/errors.ts";
import { WallClock } from "../../graders/sandbox/wall-clock.ts";
import { folder, write } from "../support/cli.ts";
import { check, course, RIGHT, SMALL } from "../support/course.ts";
import { drive, IS_ROOT, NONE, ORDINARY, openFolder } from "./harness.ts";

/** Shell code that gives its process id and waits to be killed, the first `times` times that it runs. */
function victim(times, signal = "SIGKILL") {
  const at = folder();
  const [wanted, pidFile] = [join(at, "wanted"), join(at, "pid")];
  write(at, { wanted: "" });
  let isOver = false;
  const killing = (async () => {
    for (let left = times; left > 0 && !isOver; await sleep(20)) {
      const pid = existsSync(pidFile) && /^(\d+)\n$/.exec(readFileSync(pidFile, "utf8"))?.[1];
      if (!pid) continue;
      rmSync(pidFile);
      if (--left === 0) rmSync(wanted);
      process.kill(Number(pid), signal);
    }
  })();
  onTestFinished(() => {
    isOver = true;
    return killing;
  });
  return `if [ -e ${wanted} ]; then echo $$ >${pidFile}; exec sleep 30; fi`;
}

async function graded(program, spec = {}, files = {}) {
  const it = course({ ada: program }, { rubric: [SMALL], ...spec });
  write(it.root, files);
  if (Object.keys(files).some((path) => path.includes("reference"))) await it.cli("golden", it.assignment);
  const { stderr, exitCode } = await it.cli(...it.args());
  expect([0, 3], stderr).toContain(exitCode);
  return it;
}

const lineOf = (one) => ({ rubric: [{ id: "only", points: 4, checks: [{ id: "it", ...one }] }] });

describe("a program that is killed from outside", () => {
  test.each(["SIGKILL", "SIGTERM"])("by %s is run again, and keeps its points", async (signal) => {
    expect((await graded(`${victim(1, signal)}; ${RIGHT}`)).scores()).toEqual({ ada: 4 });
  });

  test("is run again when it is a child of the program", async () => {
    expect((await graded(`sh -c '${victim(1)}' || exit; ${RIGHT}`)).scores()).toEqual({ ada: 4 });
  });

  test("is run again in a dialogue, a generated case and a script", async () => {
    const script = `export const play = async (program) => (await program.run({ stdin: "2\\n" })).stdout;
      export const judge = (said) => (said === "4\\n" ? { status: "passed" } : { status: "failed", reason: "No." });
      export const generate = (random, index) => ({ n: index + 1 });`;
    for (const one of [
      { dialogue: [{ send: "2" }, { expect: "4" }] },
      {
        generate: { script: "s.js", count: 2 },
        run: { stdin: "{{n}}\n" },
      },
      { script: "s.js" },
    ]) {
      const it = await graded(`${victim(1)}; ${RIGHT}`, lineOf(one), {
        "course/graders/scripts/s.js": script,
        ...(one.generate && { "course/reference/double/main.sh": RIGHT }),
      });
      expect(it.scores()).toEqual({ ada: 4 });
    }
  });

  test("is built again when it is a step of the build", async () => {
    const files = { "class/ada/Makefile": "all:\n\t@sh step.sh\n", "class/ada/step.sh": victim(1) };
    const it = await graded(RIGHT, { files: ["main.sh", "Makefile", "step.sh"], build: "make" }, files);
    expect(it.scores()).toEqual({ ada: 4 });
  });

  test("on every try is an error, which is not stored, so the next run gives the grade", async () => {
    const it = await graded(`${victim(3)}; ${RIGHT}`);
    expect(it.scores()).toEqual({ ada: "error" });
    expect(it.read("results/ada.json")).toContain("killed by something other than Goldstar");
    await it.grade();
    expect(it.scores()).toEqual({ ada: 4 });
  });
});

test("a program that kills itself, returns 137, sleeps or passes a limit has a failure of its own", async () => {
  const it = course(
    { self: "kill -9 $$", status: "exit 137", sleeper: "exec sleep 60", loud: "yes | head -c 5000" },
    { rubric: [{ ...SMALL, checks: [check("two", 2)] }], limits: { time: "100ms", output: "1KB" } },
  );
  await it.grade({ jobs: 1 });
  expect(it.scores()).toEqual({ self: 0, status: 0, sleeper: 0, loud: 0 });
  const verdict = (id) => it.result(id).rubric[0].checks[0];
  expect(verdict("self")).toMatchObject({ cause: "crash", reason: expect.stringContaining("SIGKILL") });
  expect(verdict("sleeper")).toMatchObject({ cause: "timeout", limitKey: "limits.time" });
  expect(verdict("loud")).toMatchObject({ cause: "output-limit", limitKey: "limits.output" });
  expect(it.read("staff/loud.html")).toContain("the spec sets this limit with limits.output");
});

describe("the wall clock", () => {
  test("does not count time in the queue for a core", async () => {
    const [core] = /(?<=Cpus_allowed_list:\s+)\d+/.exec(readFileSync("/proc/self/status", "utf8"));
    const onCore = ["taskset", "-c", core];
    const busy = execa("timeout", ["6", ...onCore, "sh", "-c", "while :; do :; done"], { reject: false });
    // With the least priority, for its session too, it gets a sliver of the core until the busy loop ends.
    const spin = "nil while Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) < 0.2";
    const yielding = `echo 19 >/proc/self/autogroup; exec nice -n 19 ${onCore.join(" ")} ruby --disable-gems -e '${spin}'`;
    const seen = await drive(
      NONE,
      async ({ run }, command) => {
        const from = performance.now();
        const { ending } = await run(command, { limits: { time: 300 } }).catch((error) => ({ ending: error.name }));
        return { ending, waited: performance.now() - from };
      },
      { data: yielding },
    );
    await busy;
    // Its allowance is 2.9 s. Where other work keeps the core busy too, the sandbox gives up and says so.
    expect(seen.waited).toBeGreaterThan(2900);
    expect([{ exit: 0 }, "MachineError"]).toContainEqual(seen.ending);
  });

  test("runs out for a program that sleeps, and blames the machine for one that is held up four times as long", () => {
    const [asleep, held] = [false, true].map((awake) => new WallClock(1000, 1, () => awake));
    for (const clock of [asleep, held]) for (let step = 0; step < 400; step++) clock.charge(50);
    expect([asleep.left(0), held.left(0), held.left(800)]).toEqual([-15_000, 5000, 4200]);
    expect(() => held.charge(50)).toThrow(MachineError);
  });
});

const thrownBy = (setting, command, options) =>
  drive(setting, ({ run }, given) => run(given).catch((error) => `${error}`), { data: command, ...options });

test("a fork that is refused within the limit is the machine's fault", async () => {
  // To the program, a lower cap of its own is the same as a machine that is out of processes.
  const thrown = await thrownBy(ORDINARY, ["prlimit", "--nproc=1", "ruby", "--disable-gems", "-e", "Thread.new {}"]);
  expect(thrown).toMatch(/^MachineError: The machine refused the program a process/);
});

test("a tool that has gone is the machine's fault, and a missing program of the student's is not", async () => {
  expect(await thrownBy(ORDINARY, ["/usr/bin/no-such-tool"])).toMatch(/^MachineError: .* could not be started/);
  expect((await thrownBy(ORDINARY, ["./no-such-program"])).ending).toEqual({ exit: 127 });
});

test.each([
  ["in silence", "head -c 2000000 /dev/zero >out 2>&-; true"],
  ["and then clears up", "head -c 2000000 /dev/zero >out || rm out"],
])("a disk that fills before the limit is the machine's fault, when a program fails %s", async (_how, command) => {
  // The small disk is mounted for this grader alone.
  const TMPDIR = openFolder();
  const mounting = ["sh", "-c", 'mount -t tmpfs -o size=1m small "$TMPDIR" && exec "$@"', "sh"];
  const setting = { ...NONE, as: ["unshare", IS_ROOT ? "-m" : "-rm", ...mounting] };
  expect(await thrownBy(setting, command, { env: { TMPDIR } })).toMatch(/^MachineError: The disk .* is full/);
});
