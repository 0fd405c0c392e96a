import { chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { hashBytes } from "../../graders/files/hash.ts";
import { folder, ROOT, write } from "../support/cli.ts";
import { course, LARGE, RIGHT, SILENT, SMALL, SQUARE, snapshot } from "../support/course.ts";
import { background, redisServer, until, withWidget } from "./support.ts";

const CLASS = { ada: RIGHT, bo: SQUARE, cy: SILENT };
const SCORES = { ada: 10, bo: 4, cy: 0 };

/** A class in which `slow` hangs, for a minute at most, until `release` is called. */
function heldUp(students = CLASS) {
  const gate = join(folder(), "open");
  const slow = `i=0; while [ ! -e ${gate} ] && [ $i -lt 300 ]; do sleep 0.2; i=$((i + 1)); done; ${RIGHT}`;
  const it = course({ ...students, slow }, { limits: { time: "60s" } });
  return {
    ...it,
    release: () => writeFileSync(gate, ""),
    reached: (times = 1) => until(() => it.runs().filter((id) => id === "slow").length >= times),
    graded: (id) => until(() => existsSync(join(it.out, `results/${id}.json`))),
  };
}

async function succeeds(process) {
  const { exitCode, all } = await process.done;
  expect(exitCode, all).toBe(0);
  return all;
}

describe.concurrent("grading over a queue", () => {
  test("gives a local run's files, leaves nothing in Redis, and regrades with no worker", async () => {
    const redis = await redisServer();
    const it = course(CLASS);
    const workers = [redis.worker(), redis.worker(["--jobs", "1"])];
    for (const worker of workers) await worker.says("is waiting for work");
    await succeeds(redis.grade(it));
    expect(it.scores()).toEqual(SCORES);
    expect(it.runs().sort()).toEqual(["ada", "ada", "bo", "bo", "cy", "cy"]);
    for (const worker of workers) expect((await worker.end()).exitCode).toBe(0);
    expect((await redis.keys()).filter((key) => !key.endsWith(":stances"))).toEqual([]);

    const local = join(it.root, "local");
    await it.grade({ out: local });
    const timeless = (out) => JSON.stringify(snapshot(join(out, "results"))).replace(/time\\": [\d.]+/g, "");
    expect(timeless(it.out)).toBe(timeless(local));
    expect(it.read("grades.csv")).toBe(readFileSync(join(local, "grades.csv"), "utf8"));

    it.spec({ rubric: [{ ...SMALL, points: 5 }, LARGE] });
    expect(await succeeds(redis.grade(it))).toContain("Checks that had to run: 0");
    expect(it.scores()).toEqual({ ada: 11, bo: 5, cy: 0 });
    expect((await it.grade()).checksRun).toBe(0);
  });

  test("keeps only a window in Redis, all of it expiring, and says why it waits", async () => {
    const redis = await redisServer();
    const students = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`s${index}`, "echo secret-output"]));
    const it = course(students, { rubric: [{ id: "a", points: 1, checks: [{ id: "b", run: { stdin: "1\n" } }] }] });
    write(it.root, { "course/reference/double/main.sh": "echo secret-output" });
    expect((await it.cli("golden", it.assignment, "--no-sandbox")).exitCode).toBe(0);
    const coordinator = redis.grade(it, ["--jobs", "3"]);
    await coordinator.says(`Waiting for a worker: none is connected. Start one with: goldstar worker --queue redis`);
    expect(await redis.keys("*:job-*")).toHaveLength(3);
    for (const key of await redis.keys()) expect(await redis.client.pttl(key), key).toBeGreaterThan(0);
    const [key] = await redis.keys("*:assignment:*");
    const text = await redis.client.get(key);
    expect(key.split(":").at(-1)).toBe(hashBytes(text));
    expect(text).not.toContain("secret-output");
    expect(await redis.client.get((await redis.keys("*:solution:*"))[0])).toContain("secret-output");

    await redis.client.set(key, text.replace("main.sh", "mine.sh"));
    const worker = redis.worker();
    await coordinator.says("refuses: the assignment in Redis does not match its hash");
    await worker.end();
    expect(it.runs()).toEqual([]);

    await redis.lapse("*:assignment:*");
    await redis.lapse("*:job-2");
    redis.worker();
    await succeeds(coordinator);
    expect(Object.values(it.scores())).toEqual(Array(12).fill(1));
    expect(it.runs()).toHaveLength(12);
  });

  test("serves two coordinators in turn with one worker", async () => {
    const redis = await redisServer();
    const one = course(CLASS);
    const two = course(CLASS, { id: "other", rubric: [LARGE] });
    const coordinators = [redis.grade(one), redis.grade(two)];
    const worker = redis.worker();
    await Promise.all(coordinators.map(succeeds));
    expect([one.scores(), two.scores()]).toEqual([SCORES, { ada: 6, bo: 0, cy: 0 }]);
    await worker.says(/(Submissions run for .*){2}/s);
    expect([one.runs().length, two.runs().length]).toEqual([6, 3]);
  });
});

describe.concurrent("a worker that differs", () => {
  test("refuses, says why on both sides, and leaves the work for one that matches", async () => {
    const redis = await redisServer();
    const it = course(CLASS, { tools: ["widget"] });
    const copy = folder({ "package.json": '{"type":"module"}' });
    cpSync(join(ROOT, "dist"), join(copy, "dist"), { recursive: true });
    write(copy, { "dist/assets/build.json": JSON.stringify({ version: "0.9.0", hash: "0123456789" }) });
    const coordinator = redis.grade(it, [], withWidget("1.0"));
    const refusals = [
      [redis.worker([], withWidget("2.0")), 'its widget is "2.0", and the coordinator asks for "1.0"'],
      [redis.worker(), /widget.* To install it/],
      [redis.worker([], { program: join(copy, "dist/cli.js") }), /its Goldstar is 0.9.0 \(build 01234567\)/],
    ];
    for (const [worker, reason] of refusals) await Promise.all([worker.says(reason), coordinator.says(reason)]);
    await coordinator.says("Waiting for a worker: all that are connected refuse");
    expect(it.runs()).toEqual([]);
    redis.worker([], withWidget("1.0"));
    await succeeds(coordinator);
    expect(it.scores()).toEqual(SCORES);
    for (const [worker] of refusals) expect(worker.output.match(/refuses/g)).toHaveLength(1);
  });

  test("is refused for a weaker sandbox, and accepted for a stronger one", async () => {
    const redis = await redisServer();
    const it = course(CLASS);
    const weak = redis.worker();
    const strict = background(["grade", it.assignment, it.submissions, "--out", it.out, "--queue", redis.url]);
    await strict.says(/refuses: its sandbox level is "none", and the coordinator asks for at least/);
    await Promise.all([strict.end(), weak.end()]);

    const strong = background(["worker", "--queue", redis.url]);
    await succeeds(redis.grade(it));
    await strong.end();
    expect(await succeeds(redis.grade(it))).toContain("Checks that had to run: 0");
    expect(it.scores()).toEqual(SCORES);
    expect(["namespaces", "user"]).toContain(it.result("ada").environment.sandbox);
  });

  test("is held to the first worker's tools when the coordinator has none, in later runs too", async () => {
    const redis = await redisServer();
    const it = course(CLASS, { tools: ["widget"] });
    const first = redis.worker([], withWidget("1.0"));
    expect(await succeeds(redis.grade(it))).toMatch(/lacks the tools, so workers must match .*widget "1.0"/);
    await first.end();
    expect(await succeeds(redis.grade(it))).toContain("Checks that had to run: 0");
    expect(it.scores()).toEqual(SCORES);

    it.handIn({ di: RIGHT });
    redis.worker([], withWidget("2.0"));
    await redis.grade(it).says('its widget is "2.0", and the coordinator asks for "1.0"');
  });
});

describe.concurrent("a broken worker", () => {
  const USES_WIDGET = "read n; widget $n";
  const BY_GOLDEN = { id: "ten", points: 10, checks: [{ id: "golden", run: { stdin: "10\n" } }] };

  /** A machine whose widget has the right version, and doubles its argument the first `times` times only. */
  function wearingOut(times) {
    const bin = folder();
    const count = `echo >>${bin}/used; [ $(wc -l <${bin}/used) -le ${times} ]`;
    write(bin, { widget: `#!/bin/sh\ncase $1 in [0-9]*) ${count} && echo $(($1 * 2));; *) echo widget 1.0;; esac\n` });
    chmodSync(join(bin, "widget"), 0o755);
    return { env: { PATH: `${bin}${delimiter}${process.env.PATH}` } };
  }

  test.each([
    ["from the start takes no job", 0],
    ["after one submission hands back what it ran since", 2],
  ])("that fails the reference %s, and a sound one gives the grades", async (_when, times) => {
    const redis = await redisServer();
    const students = { ada: USES_WIDGET, bo: USES_WIDGET, cy: USES_WIDGET, di: SILENT };
    const it = course(students, { tools: ["widget"], rubric: [BY_GOLDEN] });
    write(it.root, { "course/reference/double/main.sh": USES_WIDGET });
    await succeeds(background(["golden", it.assignment, "--no-sandbox"], wearingOut(100)));
    const coordinator = redis.grade(it, [], wearingOut(100));
    const broken = redis.worker(["--jobs", "1"], wearingOut(times));
    await Promise.all([broken, coordinator].map((one) => one.says("the reference solution fails ten/golden on it")));
    expect(it.runs().length > 0).toBe(times > 0);
    redis.worker([], wearingOut(100));
    await succeeds(coordinator);
    expect(it.scores()).toEqual({ ada: 10, bo: 10, cy: 10, di: 0 });
  });

  test("with no reference to run leaves after three errors in a row, and does not use up the class", async () => {
    const redis = await redisServer();
    const students = Object.fromEntries(["a", "b", "c", "d", "e"].map((id) => [id, RIGHT]));
    const it = course(students, { rubric: [SMALL] });
    const coordinator = redis.grade(it);
    const broken = redis.worker(["--jobs", "1"], { env: { TMPDIR: it.file("not-a-folder", "") } });
    await coordinator.says("refuses: 3 submissions in a row ended in an error on it");
    await broken.end();
    redis.worker();
    await coordinator.done;
    expect(Object.values(it.scores()).sort()).toEqual([4, 4, 4, "error", "error"]);
  });
});

describe.concurrent("nothing is lost", () => {
  test("when a worker is stopped, and the next one is killed, in the middle of a job", async () => {
    const redis = await redisServer();
    const it = heldUp();
    const coordinator = redis.grade(it);
    const stopped = redis.worker();
    await it.reached();
    expect((await stopped.end("SIGINT")).exitCode).toBe(0);
    expect(await redis.keys("*:lock")).toEqual([]);
    const killed = redis.worker();
    await it.reached(2);
    expect(coordinator.output).not.toContain("fell silent");
    await killed.end("SIGKILL");
    await redis.lapse("*:lock");
    it.release();
    redis.worker();
    expect(await succeeds(coordinator)).toContain("fell silent");
    expect(it.scores()).toEqual({ ...SCORES, slow: 10 });
  });

  test("when a submission ends every worker: it alone is an error", async () => {
    const redis = await redisServer();
    const it = heldUp();
    const coordinator = redis.grade(it);
    for (const times of [1, 2, 3]) {
      const worker = redis.worker(["--jobs", "4"]);
      await it.reached(times);
      await worker.end("SIGKILL");
      await redis.lapse("*:lock");
    }
    it.release();
    redis.worker();
    expect((await coordinator.done).exitCode).toBe(3);
    expect(it.scores()).toEqual({ ...SCORES, slow: "error" });
    expect(it.read("results/slow.json")).toContain("3 workers were lost");
    await succeeds(redis.grade(it));
    expect(it.scores()).toEqual({ ...SCORES, slow: 10 });
  });

  test.each([
    ["with", ["--appendonly", "yes", "--appendfsync", "always"]],
    ["without", []],
  ])("when Redis restarts %s persistence", async (kind, settings) => {
    const redis = await redisServer(() => settings);
    const it = heldUp({ ...CLASS, zed: RIGHT });
    const coordinator = redis.grade(it);
    const worker = redis.worker(["--jobs", "1"]);
    await it.reached();
    await redis.kill();
    await Promise.all([coordinator.says("Lost the queue"), worker.says("Lost the queue")]);
    it.release();
    await redis.start();
    const said = await succeeds(coordinator);
    if (kind === "without") expect(said).toContain("Sending them again");
    expect(it.scores()).toEqual({ ...SCORES, slow: 10, zed: 10 });
    expect(it.runs().filter((id) => id === "zed")).toHaveLength(2);

    await redis.kill();
    expect((await worker.end()).exitCode).toBe(0);
  });

  test("when the coordinator is killed and resumed, and what it abandoned is removed", async () => {
    const redis = await redisServer();
    const it = heldUp();
    const first = redis.grade(it);
    const worker = redis.worker(["--jobs", "2"]);
    await Promise.all([it.reached(), ...Object.keys(CLASS).map(it.graded)]);
    await first.end("SIGKILL");
    const [abandoned] = await redis.client.smembers("goldstar:batches");
    await redis.lapse("*:notice");
    await until(async () => (await redis.keys(`*${abandoned}:[aj]*`)).length === 0);
    it.release();
    await worker.says("Submissions run for");
    rmSync(join(it.root, "runs.log"));
    await succeeds(redis.grade(it));
    expect(it.scores()).toEqual({ ...SCORES, slow: 10 });
    expect(it.runs()).toEqual(["slow", "slow"]);
  });
});
