import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { restoreRun, runsIn } from "../../graders/batch/history.ts";
import { openLocalObserver } from "../../graders/batch/observer.ts";
import { Marking } from "../../graders/marking/marking.ts";
import { setMark } from "../../graders/marking/marks.ts";
import { openOutput } from "../../graders/store/output.ts";
import { check, course, RIGHT, SMALL, SQUARE, STYLE, snapshot } from "../support/course.ts";

const rubric = [SMALL, STYLE];
const BY_KIM = { item: "style", marker: "kim" };

async function opened(students = { ana: RIGHT, ben: SQUARE }, options = {}) {
  const c = course(students, { rubric });
  await c.grade(options.roster ? { roster: c.file("roster.csv", options.roster) } : {});
  return { ...c, marking: await Marking.open(c.out) };
}

/** Grades with a pause before one student's programs run, in which `meanwhile` is done. */
function gradeAround(c, student, meanwhile, options = {}) {
  const tag = Buffer.from(student).toString("hex");
  const openObserver = async (assignment, settings) => {
    const real = await openLocalObserver(assignment, settings);
    const observe = async (work, known) => {
      if (Buffer.from(work.files.get("main.sh")).includes(`echo ${tag} `)) await meanwhile();
      return real.observe(work, known);
    };
    return { ...real, observe };
  };
  return c.grade({ ...options, jobs: 1, openObserver });
}

test("a mark is a record with an id, an author and a time, and rewrites only that student's files until it is published", async () => {
  const c = await opened();
  const inodes = () => Object.keys(snapshot(c.out)).map((path) => `${path} ${statSync(join(c.out, path)).ino}`);
  await c.marking.setMark({ student: "ana" }, "1", BY_KIM);
  const before = inodes();
  const { result, log } = await c.marking.setMark({ student: "ana" }, "2", {
    ...BY_KIM,
    marker: "lee",
    reason: "Asked.",
  });
  expect(inodes().filter((each) => !before.includes(each) && !each.includes("/ana"))).toEqual([]);
  expect(result.score).toBe(6);
  expect(log.marks).toMatchObject([
    { author: "kim", points: 1, id: expect.any(String), time: expect.stringMatching(/^\d{4}-.*Z$/) },
    { author: "lee", points: 2, reason: "Asked." },
  ]);
  expect([c.scores().ana, openOutput(c.out).unfinished]).toEqual([
    "pending",
    expect.stringContaining("marks have changed"),
  ]);

  await c.marking.publish();
  expect([c.scores().ana, openOutput(c.out).unfinished]).toEqual([6, undefined]);
  expect(runsIn(c.out).map(({ finished }) => finished.summary)).toEqual(["2 new students", "2 marks, 1 moved"]);
  expect((await c.marking.unsetMark({ student: "ana" }, BY_KIM)).result.state).toBe("pending");
});

test("comments are edited and removed by id, shared by a group, kept through a regrade, and restored", async () => {
  const c = await opened({ ana: RIGHT }, { roster: "id,group\nana,red\nben,red\n" });
  const comment = { author: "kim", file: "main.sh", line: 2, text: "Quote this." };
  const [{ id }] = (await c.marking.saveComment({ student: "ana" }, comment)).comments;
  await c.marking.saveComment({ student: "ana" }, { ...comment, id, line: 1, lastLine: 2 });
  c.spec({ rubric: [{ ...SMALL, checks: [check("two", 3)] }, STYLE] });
  await c.grade();
  expect(c.marking.student("ben").comments).toMatchObject([{ id, author: "kim", line: 1, lastLine: 2 }]);
  expect((await c.cli("explain", "out", "ben")).stdout).toContain("main.sh:1-2, by kim: Quote this.");

  await c.marking.removeComment({ student: "ben" }, id, "lee");
  expect(c.marking.student("ana")).toMatchObject({ comments: [], log: { comments: { length: 3 } } });
  await restoreRun(c.out, 3, { withMarks: true });
  expect(c.marking.student("ana").comments).toMatchObject([{ id, author: "kim", text: "Quote this." }]);
});

test("bad input is refused with its cause, and changes nothing", async () => {
  const c = await opened();
  const before = snapshot(c.out);
  const comment = (more) => c.marking.saveComment({ student: "ana" }, { author: "kim", text: "Hm.", ...more });
  for (const [change, message] of [
    [() => c.marking.setMark({ student: "zed" }, "1", BY_KIM), 'no student "zed"'],
    [() => c.marking.setMark({ student: "ana" }, "3", BY_KIM), "out of range"],
    [() => c.marking.setMark({ student: "ana", submission: "0123" }, "1", BY_KIM), "has been replaced"],
    [() => c.marking.unsetMark({ student: "ana" }, BY_KIM), "has no mark for style"],
    [() => c.marking.removeComment({ student: "ana" }, "x", "kim"), "has no comment"],
    [() => comment({ file: "mian.sh" }), 'Did you mean "main.sh"'],
    [() => comment({ line: 1 }), "needs a file"],
    [() => comment({ file: "main.sh", line: 2, lastLine: 1 }), "no last line before it"],
    [() => comment({ text: " " }), "needs a text"],
  ]) {
    await expect(change()).rejects.toMatchObject({ name: "UsageError", message: expect.stringContaining(message) });
  }
  expect(snapshot(c.out)).toEqual(before);
});

test("markers in several processes at once all get their turn, and no mark is lost", { timeout: 120_000 }, async () => {
  const ids = ["a", "b", "c", "d", "e", "f", "g", "h"];
  const c = await opened(Object.fromEntries(ids.map((id) => [id, RIGHT])));
  const commands = Promise.all(ids.slice(0, 5).map((id) => c.cli("marks", "set", "out", id, "2", "--item", "style")));
  let isDone = false;
  void commands.finally(() => (isDone = true));
  let rounds = 0;
  while (!isDone) {
    const mark = String(++rounds % 2);
    await Promise.all(ids.slice(5).map((student) => c.marking.setMark({ student }, mark, BY_KIM)));
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  await c.marking.publish();
  expect((await commands).map(({ exitCode }) => exitCode)).toEqual([0, 0, 0, 0, 0]);
  expect(Object.values(c.scores())).toEqual([6, 6, 6, 6, 6, ...Array(3).fill(4 + (rounds % 2))]);
  expect(c.marking.student("h").log.marks).toHaveLength(rounds);
  expect(readdirSync(join(c.out, "record/turns"))).toEqual([]);
});

test("marks given halfway through a regrade count, each under the rubric that its student had reached", async () => {
  const c = await opened({ ana: SQUARE, ben: SQUARE, cy: SQUARE });
  await setMark(c.out, "ben", "2", BY_KIM);
  c.spec({ rubric: [{ ...SMALL, checks: [check("two", 3)] }, STYLE] });
  const meanwhile = async () => {
    const { stdout } = await c.cli("marks", "set", "out", "ana", "2", "--item", "style");
    expect(stdout).toContain("will follow when it finishes");
    expect(c.result("ana")).toMatchObject({ score: 6, autoScore: 0 });
    expect((await c.marking.setMark({ student: "ben" }, "1", BY_KIM)).result).toMatchObject({ score: 5, autoScore: 4 });
    await c.marking.publish();
  };
  await gradeAround(c, "ben", meanwhile, { keepHigher: true });
  expect(c.scores()).toEqual({ ana: 6, ben: 5, cy: "pending" });
  expect(c.result("ben").autoScore).toBe(0);
  expect(openOutput(c.out).unfinished).toBeUndefined();
});

test("a grade that has changed nothing so far does not undo a mark that was given and published meanwhile", async () => {
  const c = await opened();
  c.handIn({ cy: RIGHT });
  await gradeAround(c, "cy", () => setMark(c.out, "ana", "2", BY_KIM));
  expect(c.scores()).toEqual({ ana: 6, ben: "pending", cy: "pending" });
  expect(runsIn(c.out).map(({ command }) => command)).toEqual(["grade", "marks", "grade"]);
});
