import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { feedbackText } from "../../graders/collect/feedback-text.ts";
import { saveChanges } from "../../graders/marking/changes.ts";
import { addComment, listComments, removeComment } from "../../graders/marking/comment-command.ts";
import { Marking } from "../../graders/marking/marking.ts";
import { withoutName } from "../../graders/reports/pages/feedback.tsx";
import { OpenRun } from "../../graders/rescoring/open-run.ts";
import { marksLogOf, saveMarksLog } from "../../graders/store/marks-log.ts";
import { openOutput } from "../../graders/store/output.ts";
import { Store } from "../../graders/store/store.ts";
import { check, course, RIGHT, SMALL, SQUARE, snapshot } from "../support/course.ts";

const rubric = [SMALL];
const QUOTE = { file: "main.sh", line: 2, text: "Quote this." };

test("the command adds a comment on a range, lists it, and removes it by the start of its id", async () => {
  const c = course({ ana: RIGHT }, { rubric });
  await c.grade();
  const comment = (...args) => c.cli("marks", "comment", "out", "ana", ...args);
  const { stdout } = await comment("--file", "main.sh", "--line", "1-2", "--text", "Why?", "--marker", "kim");
  const [, id] = /^(\w{4})\w{4} {2}main.sh, lines 1 to 2, by kim\n {4}Why\?/m.exec(stdout);
  expect((await comment("--remove", id)).stdout).toContain("ana has no comments.");
  expect(await removeComment(c.out, "ana", id)).toMatchObject({ changed: 0 });
  expect((await comment("--line", "1")).stderr).toContain("needs --text");
});

test("a repeat adds nothing, and finishes a command that died between two members of a group", async () => {
  const c = course({ ana: RIGHT }, { rubric });
  await c.grade({ roster: c.file("roster.csv", "id,group\nana,red\nben,red\n") });
  const page = (id) => withoutName(c.read(`feedback/${id}.html`));
  await addComment(c.out, "ana", QUOTE);
  expect(page("ben")).toMatch(/class="commented">read n.*Quote this\./s);
  expect(page("ana")).toBe(page("ben"));
  expect(await addComment(c.out, "ben", QUOTE)).toMatchObject({ changed: 0, run: undefined });
  const store = new Store(c.out);
  saveChanges(OpenRun.following(store, "marks"), new Map([["ben", {}]]));
  saveMarksLog(store, "ben", { marks: [], comments: [] });
  expect(await addComment(c.out, "ana", QUOTE)).toMatchObject({ changed: 1 });
  expect(["ana", "ben"].map((id) => marksLogOf(new Store(c.out), id).comments.length)).toEqual([1, 1]);
  expect(openOutput(c.out).unfinished).toBeUndefined();
});

test("a file is found under its graded name, a place that is not there is refused, and replaced work is flagged", async () => {
  const c = course({ ana: RIGHT }, { rubric });
  renameSync(join(c.submissions, "ana/main.sh"), join(c.submissions, "ana/Main.sh"));
  for (const path of ["a/notes.txt", "b/notes.txt"]) c.file(`class/ana/${path}`, path);
  c.file("class/ana/b/plot.png", "\0\0\0\x01");
  await c.grade();
  const before = snapshot(c.out);
  for (const [more, message] of [
    [{ line: 3 }, "Main.sh has 2 lines, so it has no line 3"],
    [{ file: "notes.txt" }, "Name one of a/notes.txt and b/notes.txt"],
    [{ file: "plot.png" }, "b/plot.png cannot be read as text"],
    [{ file: "zzzzzzzzzz" }, "Their files: "],
  ]) {
    await expect(addComment(c.out, "ana", { ...QUOTE, ...more })).rejects.toThrow(message);
  }
  await expect(removeComment(c.out, "ana", "")).rejects.toThrow("does not name one comment");
  expect(snapshot(c.out)).toEqual(before);

  await addComment(c.out, "ana", QUOTE);
  c.spec({ rubric: [{ ...SMALL, checks: [check("two", 3)] }] });
  await c.grade();
  expect(listComments(c.out, "ana")[0]).toMatch(/Main.sh, line 2, by staff$/);
  expect(c.rows().ana.note).not.toContain("replaced");
  c.file("class/ana/Main.sh", SQUARE);
  await c.grade();
  expect(listComments(c.out, "ana")[0]).toContain("has since been replaced");
  expect(c.read("feedback/ana.html")).toMatch(/since been replaced<\/b>Quote this\..*id="source"/s);
  expect(c.rows().ana).toMatchObject({ state: "graded", note: expect.stringContaining("since been replaced") });
});

test("staff see a held student's files, and notices name the student in full", async () => {
  const c = course({}, { rubric });
  for (const day of ["monday", "tuesday"]) c.file(`class/ana/${day}/main.sh`, `echo from-${day}`);
  await c.grade({ roster: c.file("roster.csv", "id,name\nana,Ana Sample\n") });
  expect(c.scores()).toEqual({ ana: "held" });
  expect(c.read("staff/ana.html")).toMatch(/echo from-monday.*echo from-tuesday/s);
  expect(c.read("feedback/ana.html")).not.toContain("echo from-");
  await addComment(c.out, "ana", { file: "monday/main.sh", text: "Is this the one?" });
  c.file("class/ana/monday/main.sh", "echo again");
  await c.grade();
  expect(c.read("index.html")).toContain("ana (Ana Sample): Comments were written");
});

test("feedback for a repository has a listed comment as the spec now words it", async () => {
  const c = course({ ana: RIGHT }, { rubric: [{ ...SMALL, comments: [{ id: "name", text: "New words." }] }] });
  await c.grade();
  const marking = await Marking.open(c.out);
  await marking.saveComment({ student: "ana" }, { author: "kim", text: "Old words.", stock: "small/name" });
  const store = new Store(c.out);
  expect(await feedbackText(store, store.record("ana"))).toContain("> New words.");
});
