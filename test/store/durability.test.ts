import { existsSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { restoreRun } from "../../graders/batch/history.ts";
import { applyEdits } from "../../graders/marking/decide.ts";
import { openOutput } from "../../graders/store/output.ts";
import { GOLDSTAR, goldstar, write } from "../support/cli.ts";
import { check, course, LARGE, RIGHT, SILENT, SMALL, SQUARE, snapshot } from "../support/course.ts";

const classOf = (size) =>
  Object.fromEntries(Array.from({ length: size }, (_, n) => [`s${n}`, [RIGHT, SQUARE, SILENT][n % 3]]));
const countIn = (folder) =>
  existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith(".")).length : 0;

async function until(condition, child) {
  while (!condition() && child.exitCode === null && child.signalCode === null) await sleep(2);
}

/** A program that goes on only once a file appears, or after ten seconds. */
const waitingFor = (path) => `for i in $(seq 200); do [ -e ${path} ] || sleep 0.05; done; ${RIGHT}`;

test("a batch killed at 20 seeded moments, in a first run and a regrade, ends as one left alone", {
  timeout: 240_000,
}, async () => {
  const c = course(classOf(45));
  const alone = join(c.root, "alone");
  const moments = fc.sample(fc.record({ students: fc.nat(4), delay: fc.nat(25) }), { seed: 3, numRuns: 20 });
  let kills = 0;
  for (const [phase, progress] of ["results", "record/replaced/2"].entries()) {
    if (phase === 1)
      c.spec({
        rubric: [
          { ...SMALL, points: 3 },
          { ...LARGE, checks: [check("ten", 12)] },
        ],
      });
    await c.grade({ out: alone });
    for (const { students, delay } of moments.slice(phase * 10, phase * 10 + 10)) {
      const goal = countIn(join(c.out, progress)) + students;
      const child = goldstar(c.args("--jobs", "2"));
      const started = () =>
        existsSync(join(c.out, "record/locks")) &&
        readdirSync(join(c.out, "record/locks")).some((name) => name.includes(`-${child.pid}-`));
      await until(() => started() && countIn(join(c.out, progress)) >= goal, child);
      await sleep(delay);
      child.kill("SIGKILL");
      if ((await child).signal === "SIGKILL") kills++;
      for (const text of Object.values(snapshot(c.out, (path) => path.endsWith(".json")))) JSON.parse(text);
    }
    const { stdout } = await goldstar(c.args());
    if (phase === 1 && kills === 20) expect(stdout).toContain("30 students moved");
    const lasting = (path) => !/^index|manifest|locks|observations/.test(path);
    expect(snapshot(c.out, lasting)).toEqual(snapshot(alone, lasting));
  }
  expect(kills).toBeGreaterThan(10);
});

test("a second grader is refused, Ctrl-C keeps what is finished, and the same command does the rest", async () => {
  const c = course({ ana: RIGHT });
  const gate = join(c.root, "gate");
  c.handIn({ ben: waitingFor(gate) });
  const first = goldstar(c.args("--jobs", "1"));
  await until(() => c.runs().includes("ben"), first);
  await expect(c.grade()).rejects.toThrow(`writing to it (process ${first.pid})`);
  await expect(restoreRun(c.out, 1)).rejects.toThrow(`writing to it (process ${first.pid})`);
  first.kill("SIGINT");
  expect(await first).toMatchObject({ exitCode: 130, stderr: expect.stringContaining("run the same command") });
  expect(readdirSync(join(c.out, "results"))).toEqual(["ana.json"]);
  expect(openOutput(c.out).unfinished).toContain("has not finished");
  await expect(applyEdits(c.out)).rejects.toThrow('"goldstar grade" on');
  c.file("gate", "");
  await c.grade();
  expect(c.scores()).toEqual({ ana: 10, ben: 10 });
  expect(c.runs().filter((id) => id === "ana")).toHaveLength(2);
  expect(openOutput(c.out).unfinished).toBeUndefined();
});

test("a lock from another machine holds while it beats, and clears once it is silent", async () => {
  const c = course({ ana: RIGHT });
  const claim = "record/locks/abcdef-12-34-ff";
  write(c.out, { [claim]: "" });
  await expect(c.grade()).rejects.toThrow("from another machine");
  utimesSync(join(c.out, claim), 0, 0);
  await c.grade();
  expect(readdirSync(join(c.out, "record/locks"))).toEqual([]);
});

test("when the disk fills, finished results are whole, and a rerun does the rest", async () => {
  const c = course(classOf(12));
  write(c.out, { ".keep": "" });
  const script = `
    head -c 1700000 /dev/zero > out/filler
    "$@"; echo "exit $?" >&2; cp -r out full
    rm out/filler; "$@"; cp -r out freed`;
  const smallDisk = ["--dev-bind", "/", "/", "--size", "2000000", "--tmpfs", c.out];
  const { stderr } = await execa(
    "bwrap",
    [...smallDisk, "sh", "-c", script, "sh", process.execPath, GOLDSTAR, ...c.args()],
    { cwd: c.root },
  );
  expect(stderr).toMatch(/no space left to write in .*\nexit 3/);
  await c.grade();
  const [full, freed, roomy] = ["full", "freed", "out"].map((name) => snapshot(join(c.root, name, "results")));
  expect(Object.keys(full).length).toBeGreaterThan(0);
  expect(Object.keys(full).length).toBeLessThan(12);
  expect(roomy).toMatchObject(full);
  expect(freed).toEqual(roomy);
});
