import { join } from "node:path";
import { expect, test } from "vitest";
import { reconcile } from "../../graders/gradebook/reconcile.ts";
import { readRoster } from "../../graders/gradebook/roster.ts";
import { openClass } from "../../graders/submissions/class.ts";
import { assignment, workOf } from "../submissions/support.ts";
import { folder } from "../support/cli.ts";

const rosterOf = (text) => readRoster(join(folder({ "roster.csv": text }), "roster.csv"));

async function reconciled(files, text) {
  const { entries, counts, report } = reconcile(await openClass(folder(files)), rosterOf(text));
  const outcomes = {};
  for (const { student, submission } of entries) {
    const intake = submission.kind === "files" ? await submission.takeIn(assignment("python", ["a.py"])) : submission;
    outcomes[student.id] = intake.kind === "work" ? workOf(intake).files["a.py"] : intake.kind;
  }
  return { outcomes, counts, report, students: entries.map(({ student }) => student) };
}

test.each([
  [
    "canvas",
    'Student,ID,SIS Login ID,Section\n,,,\n    Points Possible,,,\n"Example, Ada",501,ada,A\n"Student, Test",9,x,A\n',
    { id: "501", name: "Example, Ada", aliases: ["ada"] },
  ],
  [
    "moodle",
    'Identifier,Full name,Grade,Last modified (submission)\nParticipant 11,Ada Example,,"Tuesday, 3 March 2026, 9:05 PM"\n',
    { id: "11", name: "Ada Example", submitted: "2026-03-03T21:05:00" },
  ],
  ["moodle", "ID;Vollständiger Name;Bewertung\nTeilnehmer/in11;Ada Example;\n", { id: "11", name: "Ada Example" }],
  [
    "blackboard",
    "Last Name\tFirst Name\tUsername\tStudent ID\tAvailability\nExample\tAda\tada\t0042\tYes\n",
    { id: "ada", name: "Example, Ada", aliases: ["0042"] },
  ],
  ["brightspace", "OrgDefinedId,Username,End-of-Line Indicator\n#0042,#ada,#\n", { id: "0042", aliases: ["ada"] }],
  [undefined, "student\ns017\n", { id: "s017" }],
  [undefined, "Student,ID,Team\nAda Example,007,n/a\n", { id: "007", name: "Ada Example", group: undefined }],
])("a roster from %s is read", (lms, text, student) => {
  expect(rosterOf(text)).toMatchObject({ lms, students: [student] });
});

test.each([
  ["id,name\n1,Ada\n1,Ben\n", /roster\.csv:3: the id 1 is on line 2 too/],
  ["id,name\n,Ada\n", /roster\.csv:2: this row has no student id/],
  ["id,name\n", /lists no students/],
])("the roster %j is refused", (text, message) => {
  expect(() => rosterOf(text)).toThrow(message);
});

test("enrolled = matched + absent + held, and strangers are graded and reported", async () => {
  const files = { "007/a.py": "bond", "08/a.py": "stranger", "9/a.py": "1", "9.zip": "", "loose.txt": "" };
  const { outcomes, report } = await reconciled(files, "id,name\n007,Sam Lee\n7,Sam Lee\n8,Cy\n9,Di\n");
  expect(outcomes).toEqual({ "007": "bond", 7: "absent", 8: "absent", "08": "stranger", 9: "held" });
  expect(report).toEqual([
    "4 enrolled = 1 matched + 2 absent + 1 held; 1 stranger",
    "  absent: 7 (Sam Lee)",
    "  absent: 8 (Cy)",
    "  held: 9 (Di). 9/ and 9.zip have the same student id. Remove or rename all but one.",
    "  stranger: 08. Not on the roster, which has 8; a spreadsheet may have changed its zeros.",
    "  not graded, as it belongs to no student: loose.txt",
  ]);
});

test("a submission is matched by any of a student's ids, and keeps its own", async () => {
  const { students } = await reconciled({ "AdaX/a.py": "" }, "id,github,name\n1,adax,Ada Example\n");
  expect(students).toMatchObject([{ id: "AdaX", name: "Ada Example", aliases: ["1", "adax"] }]);
});

test("a namesake with another id is a stranger", async () => {
  const files = { "leesam_101_9001_a.py": "other", "ng_103_9003_a.py": "ng" };
  const roster = 'Student,ID,SIS Login ID,Section\n"Lee, Sam",102,s,A\n"Ng, Al",103,n,A\n';
  expect((await reconciled(files, roster)).outcomes).toEqual({ 101: "other", 102: "absent", 103: "ng" });
});

const BRIGHTSPACE = {
  "81-4 - Sam Lee - Mar 1, 2026 905 PM/a.py": "sam",
  "83-4 - Ada Example - Mar 1, 2026 905 PM/a.py": "ada",
};

test("two students of one name are held, until the roster says whose the work is", async () => {
  const roster = (first) =>
    `OrgDefinedId,Last Name,First Name,Submission\n#A,Lee,Sam,${first}\n#B,Lee,Sam,\n#C,Example,Ada,\n`;
  const before = await reconciled(BRIGHTSPACE, roster(""));
  expect(before.outcomes).toEqual({ A: "held", B: "held", 81: "sam", 83: "ada" });
  expect(before.counts).toEqual({ matched: 1, absent: 0, held: 2, strangers: 1 });
  expect((await reconciled(BRIGHTSPACE, roster("81"))).outcomes).toEqual({ 81: "sam", B: "absent", 83: "ada" });
});

test("equal numbers from two systems do not make one student", async () => {
  const { students } = await reconciled(BRIGHTSPACE, "OrgDefinedId,Last Name,First Name\n#83,Lee,Sam\n#81,Mock,Di\n");
  expect(students.map(({ name }) => name).sort()).toEqual(["Ada Example", "Lee, Sam", "Mock, Di"]);
  expect(new Set(students.map(({ id }) => id)).size).toBe(3);
  expect(students.find(({ name }) => name === "Lee, Sam").source).toMatch(/Sam Lee/);
});

test("a group shares one submission, and is held if its members' differ", async () => {
  const files = {
    "a/a.py": "red",
    "c/a.py": "same",
    "d/a.py": "same",
    "e/a.py": "1",
    "f/a.py": "2",
    "Gold/a.py": "au",
  };
  const roster = "id,group\na,Red\nb,red\nc,Blue\nd,Blue\ne,Green\nf,Green\ng,Gold\nh,Gold\ni,Grey\nj,\n";
  expect((await reconciled(files, roster)).outcomes).toEqual({
    ...{ a: "red", b: "red", c: "same", d: "same", e: "held", f: "held", g: "au", h: "au" },
    ...{ i: "absent", j: "absent" },
  });
});

test("a Moodle group's id is not taken for a participant's, and a group column alone shares nothing", async () => {
  const files = { "Team Red_13_assignsubmission_file/a.py": "red", "Di Mock_14_assignsubmission_file/a.py": "di" };
  const rows = ["11,Ada E,Team Red", "12,Ben S,Team Red", "13,Cy T,Lab", "14,Di Mock,Lab"];
  const roster = `Identifier,Full name,Group\n${rows.map((row) => `Participant ${row}\n`).join("")}`;
  expect((await reconciled(files, roster)).outcomes).toEqual({ 11: "red", 12: "red", 13: "absent", 14: "di" });
});
