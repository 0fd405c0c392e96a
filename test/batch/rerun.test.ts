import { expect, test } from "vitest";
import { restoreRun } from "../../graders/batch/history.ts";
import { course, RIGHT, SQUARE } from "../support/course.ts";

test("--rerun runs again all checks, the failed ones, one student's or one check, and nothing else", async () => {
  const c = course({ ana: RIGHT, ben: SQUARE, cy: SQUARE });
  await c.grade();
  for (const [rerun, ran] of [
    [["all"], "ana ana ben ben cy cy"],
    [["failed"], "ben cy"],
    [["ben"], "ben ben"],
    [["small/two"], "ana ben cy"],
    [["ana", "cy", "large/ten"], "ana cy"],
    [["failed", "ana"], ""],
  ]) {
    const before = c.runs().length;
    const { run, checksRun } = await c.grade({ rerun });
    expect(c.runs().slice(before).sort().join(" "), rerun.join()).toBe(ran);
    expect([run, checksRun]).toEqual([undefined, c.runs().length - before]);
  }
  await expect(c.grade({ rerun: ["bem"] })).rejects.toThrow('There is no student "bem"');
  await expect(c.grade({ rerun: ["small/tow"] })).rejects.toThrow('Did you mean "small/two"');
});

test("what a rerun sees counts from then on, for a whole group, and the earlier run can still be restored", async () => {
  const c = course({});
  c.handIn({ ana: `[ -e ${c.root}/mended ] && { ${RIGHT}; }` });
  await c.grade({ roster: c.file("roster.csv", "id,group\nana,red\nben,red\n") });
  c.file("mended", "");
  await c.grade();
  expect(c.scores()).toEqual({ ana: 0, ben: 0 });
  const runs = c.runs().length;
  expect((await c.cli(...c.args("--rerun", "ben"))).stdout).toContain("ana, ben  0 → 10");
  await c.grade();
  expect([c.scores(), c.runs().length]).toEqual([{ ana: 10, ben: 10 }, runs + 2]);
  await restoreRun(c.out, 1);
  expect(c.scores()).toEqual({ ana: 0, ben: 0 });
  expect((await c.cli(...c.args("--rerun"))).stderr).toContain("Checks that had to run: 2");
});
