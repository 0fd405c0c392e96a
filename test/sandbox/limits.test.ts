import { describe, expect, test } from "vitest";
import { CONFINING, drive, EVERYWHERE, MACOS, markedSleep, NAMESPACES, NONE, ON_LINUX, WINDOWS } from "./harness.ts";

// Every runaway here has an end of its own, so that a broken limit fails a test and not the machine.
const MB = 2 ** 20;
// Many jobs stretch the wall clock, so that on a loaded machine it does not run out before the limit under test.
const UNHURRIED = { jobs: 4096 };
const ruby = (code) => ["ruby", "--disable-gems", "-e", code];
const spin = (seconds) => `nil while Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) < ${seconds}`;
const run = (setting, command, launch) =>
  drive(setting, ({ run }, given) => run(...given), { data: [command, launch ?? {}], ...UNHURRIED });

describe.each(ON_LINUX)("$name", (setting) => {
  test("CPU time counts children that have ended", async () => {
    const ran = await run(setting, ruby(`50.times { Process.wait(fork { ${spin(0.04)} }) }`), {
      limits: { time: 200 },
    });
    expect(ran.ending).toEqual({ exit: null, exceeded: "time" });
    expect(ran.time).toBeGreaterThan(200);
  });

  test("a kill within the time limit is not taken for the kernel's cap on CPU time, which is far off", async () => {
    const killed = await run(
      setting,
      `ulimit -t; exec ruby --disable-gems -e '${spin(0.6)}; Process.kill(:KILL, $$)'`,
      {
        limits: { time: 1000 },
      },
    );
    expect([killed.stdout, killed.ending]).toEqual(["6\n", { exit: null, signal: "SIGKILL" }]);
  });

  test("memory that is only reserved does not count", async () => {
    const code = "held = String.new(capacity: 1 << 30); Thread.new { held << 'x' }.join; print held";
    const ran = await run(setting, ruby(code), { limits: { memory: 64 * MB } });
    expect([ran.stdout, ran.ending]).toEqual(["x", { exit: 0 }]);
  });

  test("resident memory is summed over the tree", async () => {
    const code = "3.times { fork { s = 'x' * 30_000_000; sleep 20 } }; Process.waitall";
    expect((await run(setting, ruby(code), { limits: { memory: 64 * MB } })).ending.exceeded).toBe("memory");
  });

  test("forking past the limit is stopped, and nothing is left", async () => {
    const sleep = markedSleep();
    const ran = await run(setting, `for i in $(seq 60); do ${sleep.command} & done; wait`, {
      limits: { processes: 10 },
    });
    expect([ran.ending.exceeded, sleep.alive()]).toEqual(["processes", []]);
  });
});

describe.each(EVERYWHERE)("$name", (setting) => {
  test("each flood is stopped under its own name, and its start is kept", async () => {
    const ran = await drive(setting, async ({ run }) => {
      const limits = { output: 1000, disk: 100_000, files: 20 };
      const floods = {
        stdout: "yes | head -c 50000000",
        stderr: "yes | head -c 50000000 >&2",
        side: "yes | head -c 2000 >../side/values",
        file: "yes | head -c 50000000 >log",
        sparse: "for i in 1 2 3; do truncate -s 90000 s$i; done",
        temporary: 'for i in 1 2 3; do head -c 90000 /dev/zero >"$TMPDIR/$i"; done',
        files: "for i in $(seq 2000); do : >f$i; done",
        fits: "yes | head -c 1000; head -c 100000 /dev/zero >f; for i in $(seq 19); do : >f$i; done",
      };
      const results = {};
      for (const [name, command] of Object.entries(floods)) results[name] = await run(command, { limits });
      return results;
    });
    expect(Object.fromEntries(Object.entries(ran).map(([name, { ending }]) => [name, ending.exceeded]))).toEqual({
      ...{ stdout: "output", stderr: "output", side: "output" },
      ...{ file: "disk", sparse: "disk", temporary: "disk", files: "files", fits: undefined },
    });
    expect([ran.stdout.stdout, ran.stderr.stderr]).toEqual(["y\n".repeat(500), "y\n".repeat(500)]);
    expect(ran.file.written.log).toBe("y\n".repeat(50_000));
  });
});

test.concurrent.each([NAMESPACES[0], WINDOWS])(
  "the wall clock ends a sleeper, and runs only inside wait: $name",
  async (setting) => {
    const seen = await drive(setting, async ({ start }) => {
      const launch = { input: "pipe", limits: { time: 50 } };
      const [sleeper, patient] = [await start("exec sleep 60", launch), await start("read x; echo $x", launch)];
      await sleeper.wait("end");
      patient.write(Buffer.from("still here\n"));
      await patient.wait("end");
      return [await sleeper.stop(), await patient.stop(), `${patient.take().stdout}`];
    });
    expect(seen).toEqual([{ exit: null, exceeded: "wall-clock" }, { exit: 0 }, "still here\n"]);
  },
);

test.concurrent("the wall clock stretches with the jobs for each core", async () => {
  const ran = await drive(NONE, ({ run }) => run("sleep 3", { limits: { time: 50 } }), UNHURRIED);
  expect(ran.ending).toEqual({ exit: 0 });
});

test("a long-lived process is charged for each task apart", async () => {
  const reached = await drive(
    NAMESPACES[0],
    async ({ start, LIMITS }) => {
      const serve =
        "$stdout.sync = true; now = -> { Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) }; while gets; stop = now.() + $_.to_f; nil while now.() < stop; puts; end";
      const program = await start(["ruby", "--disable-gems", "-e", serve], { input: "pipe", longLived: true });
      await program.wait("input");
      const all = [];
      for (const seconds of [0.1, 0.1, 0.1, 5]) {
        program.allow({ ...LIMITS, time: 250 });
        program.write(Buffer.from(`${seconds}\n`));
        all.push(await program.wait("input"));
      }
      return [...all, (await program.stop()).exceeded];
    },
    UNHURRIED,
  );
  expect(reached).toEqual(["input", "input", "input", "end", "time"]);
});

test("without /proc, ps tells time and memory", async () => {
  expect((await run(MACOS, ruby(spin(20)), { limits: { time: 900 } })).ending.exceeded).toBe("time");
  const hog = await run(MACOS, ruby("s = 'x' * 100_000_000; sleep 20"), { limits: { memory: 64 * MB } });
  expect(hog.ending.exceeded).toBe("memory");
});

test("pages that forks share count once", async () => {
  const code = "s = 'x' * 30_000_000; 4.times { fork { sleep 0.3; exit! } }; Process.waitall";
  expect((await run(NAMESPACES[0], ruby(code), { limits: { memory: 100 * MB } })).ending).toEqual({ exit: 0 });
});

test("a C program that keeps allocating has passed the memory limit, and any other crash has not", async () => {
  const endings = await drive(NAMESPACES[0], async ({ run }) => {
    const source =
      "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\nint main(int n, char **v) { for (int i = 0; n > 1 && i < 4000; i++) memset(malloc(100000), 1, 100000); if (n > 1) sleep(20); return *(volatile int *)0; }";
    const build = "cc -O0 a.c && ";
    const launch = { files: { "a.c": source }, limits: { memory: 200 * 2 ** 20 } };
    return [(await run(`${build}exec ./a.out hog`, launch)).ending, (await run(`${build}exec ./a.out`, launch)).ending];
  });
  expect(endings[0].exceeded).toBe("memory");
  expect(endings[1]).toEqual({ exit: null, signal: "SIGSEGV" });
});

test.each(CONFINING)("the kernel itself caps processes, for each box apart: $name", async (setting) => {
  const limits = await drive(setting, async ({ run, start }) => {
    const crowd = "for i in 1 2 3 4 5 6 7 8; do sleep 60 & done; echo up";
    const others = [await start(`${crowd}; wait`, { limits: { processes: 10 } })];
    await others[0].wait("output");
    return run(`${crowd}; grep processes /proc/self/limits; id -u`, { limits: { processes: 10 } });
  });
  expect(limits.stdout).toMatch(/^up\nMax processes +14 +14 .*\n[1-9]\d*\n$/);
});

test.each(CONFINING)(
  "a program that dies of the cap between two measurements has passed that limit: $name",
  async (setting) => {
    const code = "all = []; begin; 40.times { all << Thread.new { sleep } }; ensure; all.each(&:kill); end";
    expect((await run(setting, ruby(code), { limits: { processes: 8 } })).ending.exceeded).toBe("processes");
  },
);

test.each(NAMESPACES)("files that are deleted but held open cannot fill the disk: $name", async (setting) => {
  const code = "held = (1..60).map { f = File.open('f', 'w'); File.delete('f'); f.syswrite('x' * 900_000); f }";
  const ran = await run(setting, ruby(code), { limits: { disk: MB } });
  expect(ran.stderr).toContain("No space left");
});
