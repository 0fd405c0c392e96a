import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openClass } from "../../graders/submissions/class.ts";
import { folder } from "../support/cli.ts";
import { assignment, tarGz, under, workOf, zip } from "./support.ts";

const spec = assignment("python", ["main.py"]);
const zipped = (files) => join(folder({ "download.zip": zip(files) }), "download.zip");

/** Each student's main.py, or why there is none. */
async function mains({ entries }) {
  const mainOf = async (submission) => {
    const intake = submission.kind === "files" ? await submission.takeIn(spec) : submission;
    return intake.kind === "work" ? (workOf(intake).files["main.py"] ?? "missing") : `${intake.kind}: ${intake.reason}`;
  };
  return Object.fromEntries(await Promise.all(entries.map(async (e) => [e.student.id, await mainOf(e.submission)])));
}

const studentsOf = ({ entries }) => Object.fromEntries(entries.map(({ student }) => [student.id, student]));

describe.each([
  ["unpacked", folder],
  ["zipped", zipped],
  ["zipped in a wrapper", (files) => zipped(under("export/", files))],
])("a class that is %s", (_, pack) => {
  test("one folder or archive is one student, and loose files are reported", async () => {
    const found = await openClass(
      pack({
        "007/main.py": "bond",
        "7.zip": zip({ "main.py": "seven" }),
        "a.b.tar.gz": tarGz({ "main.py": "tar" }),
        "target/.git/HEAD": "ref",
        "target/main.py": "clone",
        "broken.rar": "Rar!",
        "notes.txt": "",
        ".DS_Store": "",
      }),
    );
    expect(found).toMatchObject({ format: "folder", strays: ["notes.txt"] });
    expect(await mains(found)).toEqual({
      "007": "bond",
      7: "seven",
      "a.b": "tar",
      target: "clone",
      broken: expect.stringMatching(/^held: broken\.rar is in the RAR format/),
    });
  });

  test("a.zip and a/ are held, and never merged", async () => {
    const found = await openClass(pack({ "a.zip": zip({ "main.py": "1" }), "a/main.py": "2", "b/main.py": "3" }));
    expect(await mains(found)).toEqual({ a: expect.stringMatching(/^held: a\/ and a\.zip/), b: "3" });
  });

  test("Canvas: ids and the late flag are read, and a text entry has no files", async () => {
    const found = await openClass(
      pack({
        "a_LATE_101_9001_main-2.py": "a",
        "a_LATE_101_9005_notes.txt": "",
        "b_102_9002_hw-1.tar.gz": tarGz({ "hw/main.py": "b" }),
        "c_103_text.html": "<p>sorry</p>",
        "team_2_104_9004_x.zip": zip({ "main.py": "team" }),
        "oneilzoë_105_9006_2_final.zip": zip({ "main.py": "zoë" }),
        "e_106_9007_hw.tar-1.gz": tarGz({ "main.py": "e" }),
        "mine.txt": "",
      }),
    );
    expect(found).toMatchObject({ format: "canvas", strays: ["mine.txt"] });
    expect(await mains(found)).toEqual({
      101: "a",
      102: "b",
      103: "no-files: The submission has no files, only a text entry.",
      104: "team",
      105: "zoë",
      106: "e",
    });
    expect(studentsOf(found)).toMatchObject({
      101: { late: true, lms: "canvas" },
      102: { late: false, returnPrefix: "b_102_9002_" },
      104: { name: "team_2", returnPrefix: "team_104_9004_" },
    });
  });

  test("Moodle: folders, flat files and online text are read", async () => {
    const found = await openClass(
      pack({
        "Ada Example_11_assignsubmission_file/src/main.py": "ada",
        "Ada Example_11_assignsubmission_onlinetext/onlinetext.html": "hi",
        "Ben Sample_12_assignsubmission_file_/hw.zip": zip({ "main.py": "ben" }),
        "Cy Test_13_assignsubmission_file_main.py": "cy",
        "Di Mock_14_assignsubmission_onlinetext_onlinetext.html": "hi",
        "Default group_assignsubmission_file/main.py": "group",
      }),
    );
    expect(found).toMatchObject({ format: "moodle", strays: [] });
    expect(await mains(found)).toEqual({
      11: "ada",
      12: "ben",
      13: "cy",
      14: "no-files: The submission has no files, only online text.",
      "Default group": "group",
    });
  });

  test("Blackboard: the latest attempt is graded, and the receipt is trusted over the names", async () => {
    const stem = (login, time) => `Lab_3_${login}_attempt_2026-03-${time}`;
    const [early, late, other] = [stem("a_ex", "01-09-00-00"), stem("a_ex", "02-21-05-07"), stem("b_s", "01-10-00-00")];
    const receipt = `Naam: Ada Example (a_ex)\r\n\r\nBestanden:\r\n\tOrigineel: main.py\r\n\tNaam: ${late}_m%61.py\r\n`;
    const found = await openClass(
      pack({
        [`${early}.txt`]: "Name: Ada Example (a_ex)\n",
        [`${early}_main.py`]: "early",
        [`${late}.txt`]: receipt,
        [`${late}_m%61.py`]: "late",
        [`${other}_main.py`]: "no receipt",
        [`${stem("cy", "01-10-00-00")}.txt`]: "Name: Cy Test (cy)\n",
      }),
    );
    expect(found).toMatchObject({ format: "blackboard", strays: [] });
    expect(await mains(found)).toEqual({ a_ex: "late", b_s: "no receipt", cy: expect.stringMatching(/^no-files/) });
    expect(studentsOf(found).a_ex).toMatchObject({ name: "Ada Example", submitted: "2026-03-02T21:05:07" });
    expect(workOf(await found.entries[0].submission.takeIn(spec)).notes).toEqual([
      "The latest of 2 attempts was graded.",
    ]);
  });

  test("Brightspace: attempts are ordered by time, not by name", async () => {
    const found = await openClass(
      pack({
        "8801-4410 - Ada Example - Mar 1, 2026 905 AM/main.py": "morning",
        "8801-4410 - Ada Example - Mar 1, 2026 1205 PM/main.py": "noon",
        "8801-4410 - Ada Example - Mar 1, 2026 1259 AM/main.py": "night",
        "8802-4410 - Ben Sample - Feb 28, 2026 1130 PM - main.py": "flat",
        "index.html": "",
      }),
    );
    expect(found).toMatchObject({ format: "brightspace", strays: [] });
    expect(await mains(found)).toEqual({ 8801: "noon", 8802: "flat" });
    expect(studentsOf(found)[8801].submitted).toBe("2026-03-01T12:05:00");
  });

  test("Gradescope: student numbers stay text, and a group's members share its files", async () => {
    const metadata = `---
submission_71:
  :submitters:
  - :name: Ada Example
    :sid: 0042
    :email: ada@example.edu
  - :name: Ben Sample
    :sid:
    :email: ben@example.edu
  :created_at: 2026-03-01 18:00:00.000000000 Z
  :results:
    output: 'two

      lines'
  :history:
  - :created_at: 2026-02-01 18:00:00.000000000 Z
...
submission_72:
  :submitters:
  - {":name": Cy Test, ":sid": '43'}
  :created_at: 2026-03-01 10:00:00.000000000 -08:00
`;
    const files = { "submission_metadata.yml": metadata, "submission_71/main.py": "pair", "submission_99/main.py": "" };
    const found = await openClass(pack(files));
    expect(found).toMatchObject({ format: "gradescope", strays: ["submission_99/"] });
    expect(await mains(found)).toEqual({
      "0042": "pair",
      "ben@example.edu": "pair",
      43: expect.stringMatching(/submission_72, which is not in the export/),
    });
    expect(studentsOf(found)).toMatchObject({
      "0042": { aliases: ["ada@example.edu"], group: "submission_71", submitted: "2026-03-01T18:00:00Z" },
      43: { submitted: "2026-03-01T10:00:00-08:00" },
    });
  });

  test.each([
    ["hw3-{student}", { "hw3-ada/main.py": "1", "hw3-ben-b.zip": zip({ "main.py": "2" }) }, { ada: "1", "ben-b": "2" }],
    ["{student}", { "a_1_2_x/main.py": "1", "b_3_4_x/main.py": "2", "notes.txt": "" }, { a_1_2_x: "1", b_3_4_x: "2" }],
    ["{student}.py", { "ada.py": "1", "ben.py": "2" }, { ada: "1", ben: "2" }],
    ["lab*/{student}", { "lab1/ada/main.py": "1", "lab2/ben/main.py": "2" }, { ada: "1", ben: "2" }],
    ["{student}_{time}_{file}", { "a_20260302-0900_main.py": "new", "a_20260301-2300_main.py": "old" }, { a: "new" }],
  ])("the pattern %s reads another layout", async (pattern, files, expected) => {
    expect(await mains(await openClass(pack(files), { pattern }))).toEqual(expected);
  });
});

test("Canvas's renaming is undone, and is no fault even where the spec forbids near misses", async () => {
  const { entries } = await openClass(folder({ "a_101_9001_main-2.py": "a" }));
  const work = workOf(await entries[0].submission.takeIn(assignment("python", ["main.py"], { accept: false })));
  expect(work).toMatchObject({ files: { "main.py": "a" }, misnamed: [] });
  expect(work.notes).toEqual(["main-2.py was graded as main.py: the LMS had changed its name."]);
});

test("a roster settles a Canvas name that can be read in two ways", async () => {
  const path = folder({ "team_200_104_900_main.py": "" });
  expect(Object.keys(studentsOf(await openClass(path, { knownIds: new Set(["104"]) })))).toEqual(["104"]);
});

test("anonymous Canvas downloads are read", async () => {
  const found = await openClass(folder({ "LATE_anon_aB3x9_9001_main.py": "1", "anon_Zz001_9002_main.py": "2" }));
  expect(await mains(found)).toEqual({ aB3x9: "1", Zz001: "2" });
});

test("archives named with a date are not taken for a Canvas download", async () => {
  const files = { "ada_2026_03_hw.zip": zip({ "main.py": "1" }), "ben_2026_03_hw.zip": zip({ "main.py": "2" }) };
  expect(await mains(await openClass(folder(files)))).toEqual({ ada_2026_03_hw: "1", ben_2026_03_hw: "2" });
});

test("Brightspace students who share a number are kept apart", async () => {
  const files = { "1-2 - Ada E - Mar 1, 2026 905 AM/main.py": "a", "1-2 - Ben S - Mar 1, 2026 906 AM/main.py": "b" };
  expect(await mains(await openClass(folder(files)))).toEqual({ "1 Ada E": "a", "1 Ben S": "b" });
});

test("a folder that holds only the download is read as the download", async () => {
  const found = await openClass(folder({ "submissions.zip": zip({ "a_101_9001_main.py": "a" }) }));
  expect(await mains(found)).toEqual({ 101: "a" });
});

test("in a zipped class, a bad entry holds only its own student", async () => {
  const found = await openClass(
    zipped({
      "ada/main.py": "fine",
      "ben/main.py": { content: "../ada/main.py", link: true },
      "cy/../ada/main.py": "swapped",
      "di/main.py": { content: "x", flags: 1 },
      "ed/": "",
      "fay/main.py": "x",
      "fay/big": { content: Buffer.alloc(5000), size: 10 },
      "../x": "",
    }),
  );
  expect(found.strays).toEqual(["../x"]);
  expect(await mains(found)).toEqual({
    ada: "fine",
    ben: expect.stringMatching(/^held: main\.py is a link/),
    cy: expect.stringMatching(/^held: .* leads out/),
    di: expect.stringMatching(/^held: .* is encrypted/),
    ed: "missing",
    fay: expect.stringMatching(/^held: .* more than the 10 bytes/),
  });
});

test("a student's link to a classmate's file holds that student alone", async () => {
  const root = folder({ "ada/main.py": "mine", "ben/README": "" });
  symlinkSync("../ada/main.py", join(root, "ben/main.py"));
  expect(await mains(await openClass(root))).toEqual({ ada: "mine", ben: expect.stringMatching(/^held/) });
});

test("the output folder is no student", async () => {
  const root = folder({ "ada/main.py": "", "out/grades.csv": "" });
  expect(Object.keys(studentsOf(await openClass(root, { except: join(root, "out") })))).toEqual(["ada"]);
});

test.each([
  ["loose files only", () => folder({ "ada.py": "" }), {}, /has no submissions\. It holds ada\.py.*--pattern/],
  ["a cut download", () => join(folder({ "a.zip": "PK\x03\x04" }), "a.zip"), {}, /cut short/],
  ["a pattern with no student", () => folder({ "a/x": "" }), { pattern: "{name}" }, /must say where the student's id/],
  ["an unknown field", () => folder({ "a/x": "" }), { pattern: "{id}" }, /no field \{id\}/],
  ["a pattern that fits nothing", () => folder({ "a/x": "" }), { pattern: "hw-{student}" }, /Nothing in .* holds a\//],
])("%s is a usage error that names the cause", async (_, make, options, message) => {
  await expect(openClass(make(), options)).rejects.toMatchObject({
    name: "UsageError",
    message: expect.stringMatching(message),
  });
});
