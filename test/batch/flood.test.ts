import { expect, test } from "vitest";
import { openLocalObserver } from "../../graders/batch/observer.ts";
import { setMark } from "../../graders/marking/marks.ts";
import { check, course, RIGHT, SMALL, snapshot } from "../support/course.ts";

const MEGABYTE = 2 ** 20;
const writes = (megabytes) => `yes "$n" | head -c ${megabytes * MEGABYTE} > log.txt`;
const storedSize = (c) => Object.values(snapshot(c.out)).join("").length;
const judgingLog = (id, n) => check(id, n, { expect: { files: { "log.txt": { contains: `${n}` } } } });

test("what no check needs is stored as a size and a hash, and observed again once a check needs it", async () => {
  const c = course({ ana: `${RIGHT}; ${writes(3)}`, ben: RIGHT, cy: "yes" }, { rubric: [SMALL] });
  await c.grade();
  expect(c.scores()).toEqual({ ana: 4, ben: 4, cy: 0 });
  expect(storedSize(c)).toBeLessThan(MEGABYTE);
  expect((await c.cli("explain", "out", "ana")).stdout).toContain(`${3 * MEGABYTE} characters were not kept`);
  c.spec({ rubric: [{ ...SMALL, points: 5 }] });
  expect((await c.grade()).checksRun).toBe(0);

  const runs = c.runs().length;
  c.spec({ rubric: [{ ...SMALL, checks: [judgingLog("two", 2)] }] });
  await c.grade();
  expect(c.scores()).toEqual({ ana: 4, ben: 0, cy: 0 });
  expect(c.runs().slice(runs)).toContain("ana");
  expect(c.runs().slice(runs)).not.toContain("ben");
  expect((await c.grade()).checksRun).toBe(0);
});

test("judged output past the cap for a check, or for a student, asks for a person and is never a zero", async () => {
  const checks = [1, 2, 3, 4, 5].map((n) => judgingLog(`c${n}`, n));
  const c = course(
    { ana: `read n; ${writes(7)}`, ben: `read n; [ $n = 2 ] && ${writes(9)} || echo $n > log.txt` },
    { rubric: [{ id: "log", points: 5, checks }] },
  );
  await c.grade();
  const statuses = (id) => c.result(id).rubric[0].checks.map(({ status }) => status);
  expect(statuses("ana")).toEqual(["passed", "passed", "passed", "passed", "review"]);
  expect(statuses("ben")).toEqual(["passed", "review", "passed", "passed", "passed"]);
  expect(c.result("ben").rubric[0].checks[1].reason).toContain("9.0 MB, which is more than the grader keeps");
  await setMark(c.out, "ben", "1", { item: "log/c2" });
  expect(c.scores()).toEqual({ ana: "pending", ben: 5 });
});

test("a student whose result cannot be worked out is named and in error, and the class is graded", async () => {
  const c = course({ ana: RIGHT, ben: RIGHT });
  const environment = { goldstar: "1", sandbox: "none", tools: {} };
  const openObserver = async (assignment, options) => {
    const real = await openLocalObserver(assignment, options);
    let calls = 0;
    const unstorable = { kind: "observed", hash: "0", observation: { stdout: 1n } };
    const observe = (work, known) =>
      calls++ === 0
        ? Promise.resolve({ observations: { "small/two": unstorable }, environment })
        : real.observe(work, known);
    return { ...real, observe };
  };
  await c.grade({ jobs: 1, openObserver });
  expect(c.scores()).toEqual({ ana: "error", ben: 10 });
  expect(c.rows().ana.note).toContain("BigInt");
  await c.grade();
  expect(c.scores()).toEqual({ ana: 10, ben: 10 });
});
