import { join } from "node:path";
import { expect, test } from "vitest";
import { encodeSaved } from "../../graders/files/encoding.ts";
import { exportGrades } from "../../graders/gradebook/export.ts";
import { folder } from "../support/cli.ts";

const LAB = { id: "lab1", title: "Loops", total: 20 };
const graded = (id, score, more) => ({ id, state: "graded", score, ...more });

function exported(to, sheet, standings, options) {
  const roster = join(folder({ "sheet.csv": sheet }), "sheet.csv");
  const result = exportGrades(LAB, standings, { to, roster, ...options });
  return { ...result, text: Buffer.from(result.sheet).toString() };
}

const canvas = (...cells) =>
  "Student,ID,SIS Login ID,Section,Lab 12 (54),Lab 1 (55),Current Score\n    Points Possible,,,,10.00,20.00,(read only)\n" +
  cells.map((cell, index) => `"Zoë, No. ${index + 1}",${index + 1},z${index},A,9.50,${cell},95.00\n`).join("");

const SIX = [
  graded("1", 0),
  { id: "2", state: "absent", score: null },
  { id: "3", state: "excused", score: null },
  { id: "4", state: "pending", score: null, reason: "It awaits marks." },
  { id: "5", state: "error", score: null, reason: "A script threw." },
  { id: "6", state: "held", score: null, reason: "It is a RAR." },
];

test("the export is refused while anyone is pending, held or in error", () => {
  expect(() => exported("canvas", canvas("", "", "", "", "", ""), SIX)).toThrow(
    /4 is pending\. It awaits marks\.\n {2}5 is error.*\n {2}6 is held.*\n.*--skip-unfinished/,
  );
});

test("an unfinished grade is never written as 0, and an existing one is never blanked", () => {
  const { text, notes } = exported("canvas", canvas("", "3", "", "12.00", "", "7"), SIX, { skipUnfinished: true });
  expect(text).toBe(canvas("0", "3", "EX", "12.00", "", "7"));
  expect(notes.map((note) => note.split(":")[0])).toEqual([
    "1 absent, left unchanged",
    "1 excused, marked so",
    "3 unfinished, left unchanged",
  ]);
});

test("absent students get 0 only when asked, and only in a blank cell", () => {
  const { text } = exported("canvas", canvas("", "", "5", "EX"), [graded("1", 20)], { zeroAbsent: true });
  expect(text).toBe(canvas("20", "0", "5", "EX"));
});

test("an excusal in the sheet stays, an equal grade keeps its bytes, and the rest is warned of", () => {
  const standings = [graded("1", 5), graded("2", 17.5), graded("3", 21), graded("01", 1)];
  const { text, warnings } = exported("canvas", canvas("EX", "17.50", "4"), standings);
  expect(text).toBe(canvas("EX", "17.50", "21"));
  expect(warnings).toEqual([
    "1 already had another grade, which is replaced: 3 (Zoë, No. 3): 4 to 21",
    "1 above the column's maximum, which the LMS may cap or skip: 3 (Zoë, No. 3)",
    "1 not in the sheet, so not exported: 01",
  ]);
});

test("another points-possible is warned of", () => {
  const { warnings } = exported("canvas", canvas(""), [graded("1", 9.5)], { column: "lab 12" });
  expect(warnings).toEqual(['"Lab 12 (54)" is out of 10, and the assignment out of 20. Scores were not scaled.']);
});

test.each([
  ["utf-8", true, "\r\n"],
  ["utf-16le", true, "\r\n"],
  ["utf-16be", true, "\n"],
  ["windows-1252", false, "\r"],
])("a sheet in %s changes in one cell and no other byte", (encoding, bom, end) => {
  const bytes = (cell) => encodeSaved({ text: `Title\n\n${canvas(cell, "")},,,`.replaceAll("\n", end), encoding, bom });
  expect(exported("canvas", bytes(""), [graded("1", 17.5)]).sheet).toEqual(bytes("17.5"));
});

test.each([
  ["moodle", 'Identifier,Full name,Grade,Maximum Grade\n"Participant 1",Ada,@,"20,00"\n', "", '"17,5"'],
  ["moodle", "ID;Vollständiger Name;Bewertung;Bestwertung\nTeilnehmer/in1;Ada;@;20,00\n", "", "17,5"],
  [
    "blackboard",
    '"Username"\t"Total [Total Pts: up to 20 Score] |1"\t"HW [Total Pts: 20 Score] |2"\n"1"\t""\t@',
    '"Needs Grading"',
    '"17.5"',
  ],
  [
    "brightspace",
    "Username,HW Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator\n#1,@,#\n",
    "",
    "17.5",
  ],
  ["canvas", "Student,ID,Section,HW (1)\nAda,1@\n", "", ",,17.5"],
])("%s's delimiter, quoting and decimal mark are kept", (to, sheet, before, after) => {
  const { text, warnings } = exported(to, sheet.replace("@", before), [graded("1", 17.5)]);
  expect({ text, warnings }).toEqual({ text: sheet.replace("@", after), warnings: [] });
});

test("the column is asked for only where it is not clear", () => {
  const sheet = "Student,ID,Section,HW (1),HW (2),Quiz (3)\nAda,1,A,,,\n";
  const filled = (column) => exported("canvas", sheet, [graded("1", 5)], { column }).column;
  expect(() => filled()).toThrow(/Which column .* --column:\n {2}HW \(1\)\n {2}HW \(2\)\n {2}Quiz \(3\)/);
  expect(() => filled("hw")).toThrow(/fits several/);
  expect(() => filled("ID")).toThrow(/no grade column "ID"/);
  expect([filled("HW (2)"), filled("quiz")]).toEqual(["HW (2)", "Quiz (3)"]);
});

test("two students of one name are never guessed at", () => {
  const sheet = "OrgDefinedId,Last Name,First Name,HW Points Grade\n#A,Lee,Sam,\n#B,Lee,Sam,\n";
  const sam = graded("81", 5, { name: "Sam Lee", lms: "brightspace" });
  expect(() => exported("brightspace", sheet, [sam])).toThrow(/81 \(Sam Lee\) may or may not be A/);
  expect(exported("brightspace", sheet, [sam], { skipUnfinished: true, zeroAbsent: true }).text).toBe(sheet);
  expect(exported("brightspace", sheet, [{ ...sam, aliases: ["B"] }]).text).toBe(sheet.replace(/\n$/, "5\n"));
});

test("a hold that was recorded under a student's earlier id does not stop the export", () => {
  const sheet = "OrgDefinedId,Last Name,First Name,HW Points Grade\n#A,Lee,Sam,\n";
  const standings = [{ id: "A", state: "held", score: null, gone: true }, graded("81", 5, { aliases: ["A"] })];
  expect(exported("brightspace", sheet, standings).text).toBe(sheet.replace(/\n$/, "5\n"));
});

test("the wrong system's sheet, or another course's, is refused", () => {
  expect(() => exported("moodle", canvas(""), [graded("1", 5)])).toThrow(/looks like Canvas's/);
  expect(() => exported("canvas", canvas(""), [graded("77", 5)])).toThrow(/None of the graded students \(77\)/);
});

const worksheet = (header, ...rows) =>
  [header, ...rows.map((row, index) => `Participant ${index + 1},No. ${index + 1},${row}`)].join("\n");
const ENGLISH = "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission)";

test.each([
  ["canvas", canvas("N/A", ""), /^1 not written, because Canvas has N\/A .*: 1 \(Zoë, No. 1\), who has 21$/],
  ["moodle", worksheet(ENGLISH, ",,30,No,-", ",,30,Yes,-"), /^1 not written, because the grade is locked/],
  ["moodle", worksheet("Identifiant,Nom complet,Note,Max,Modifiable", ",30,Non", ",30,Oui"), /is locked/],
  ["moodle", worksheet(ENGLISH, ",,20,Yes,-", ",,20,Yes,-"), /discards a grade above its maximum of 20/],
])("a grade that %s would discard is not written, not counted, and warned of", (to, sheet, warning) => {
  const result = exported(to, sheet, [graded("1", 21), graded("2", 7)], {
    column: to === "canvas" ? "Lab 1" : undefined,
  });
  expect(result.graded.map(({ row }) => row.id)).toEqual(["2"]);
  expect(result.text).not.toContain("21");
  expect(result.warnings).toContainEqual(expect.stringMatching(warning));
});

test.each([
  ["moodle", worksheet("Identifier,Full name,Grade,Scale", ',"Fail,Pass"'), /graded on a scale/],
  ["blackboard", "Username,HW [Total Pts: 20 Percentage] |2\n1,\n", /Blackboard shows it as Percentage/],
  ["canvas", canvas("B+"), /already had another grade.*B\+ to 7/],
])("a column of %s that does not hold plain points is warned of", (to, sheet, warning) => {
  expect(exported(to, sheet, [graded("1", 7)]).warnings).toEqual([expect.stringMatching(warning)]);
});

test("the export repeats what grade flagged, and adds what only the LMS's sheet shows", () => {
  const time = '"Tuesday, March 3, 2026, 9:05 PM"';
  const sheet = worksheet(
    ENGLISH,
    `Draft (not submitted),,20,Yes,${time}`,
    `"Submitted for grading - Extension granted until: Friday, 6 March 2026, 5:00 PM",,20,Yes,${time}`,
    `Submitted for grading,,20,Yes,${time}`,
  );
  const flags = ["No time is known.", "Graded on the group's submission, x."];
  const grades = [graded("1", 5, { flags }), graded("2", 5, { flags, submitted: "2026-03-01T10:00:00" })];
  expect(exported("moodle", sheet, grades).warnings).toEqual([
    "1 changed their work in the LMS after the download that was graded: 2 (No. 2)",
    "1 (No. 1) and 2 (No. 2): No time is known.",
    "1 (No. 1): Moodle has this work as a draft: it was never submitted for grading.",
    expect.stringMatching(/^2 \(No. 2\): Moodle grants an extension until Friday, 6 March 2026, 5:00 PM\./),
    expect.stringMatching(/^3 \(No. 3\): .* the download has no work of theirs/),
  ]);
});

test("Canvas work under a group's name is warned of while others are absent", () => {
  const warnings = (source) =>
    exported("canvas", canvas("", ""), [graded("1", 5, { lms: "canvas", source })]).warnings.join();
  expect(warnings("redteam_1_9001_a.py")).toMatch(/looks like a group's name/);
  expect(warnings("zoëno1_1_9001_a.py")).toBe("");
});
