import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { readStaffTree } from "../../graders/files/disk.ts";
import { bytesOnDisk, unpack } from "../../graders/submissions/archive.ts";
import { newBudget } from "../../graders/submissions/limits.ts";
import { texts, under, zip } from "../submissions/support.ts";
import { folder, goldstar, ROOT } from "../support/cli.ts";

const [RIGHT, HALF] = ["puts ARGV[0].to_i * 2\n", "puts 4\n"];
const course = folder({
  "reference/double/double.rb": RIGHT,
  "specs/double.yaml": `id: double
title: Double
language: ruby
files: [double.rb]
main: double.rb
rubric:
  - id: doubles
    title: Doubles a number
    points: 5
    checks:
      - { id: two, run: { args: ["2"] } }
      - { id: three, run: { args: ["3"] } }
`,
});
const spec = join(course, "specs/double.yaml");

beforeAll(async () => {
  expect(await goldstar(["golden", spec])).toMatchObject({ exitCode: 0 });
});

const read = (cwd, path) => readFileSync(join(cwd, path), "utf8");
const pagesIn = async (cwd) =>
  texts((await unpack("", bytesOnDisk(join(cwd, "feedback.zip")), newBudget())).map((f) => [f.path, f.read()]));

const canvasSheet = (ada, ben) => `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),Double (2)\r
    Points Possible,,,,,10.00,5.00\r
"Example, Ada",101,0042,ada,A,9.00,${ada}\r
"Sample, Ben",102,0043,ben,A,,${ben}\r
"Mock, Di",104,0044,di,A,8.00,\r
`;

const gradescopeRecord = (number, name, sid) =>
  `submission_${number}:\n  :submitters:\n  - :name: ${name}\n    :sid: '${sid}'\n  :created_at: 2026-03-01 18:00:00 Z\n`;

const DOWNLOADS = {
  canvas: {
    files: {
      "exampleada_101_9001_double-1.rb": RIGHT,
      "sampleben_LATE_102_9002_hw.zip": zip({ "hw/double.rb": HALF }),
    },
    sheet: canvasSheet,
    ids: ["101", "102", "104"],
    pages: ["exampleada_101_9001_feedback.html", "sampleben_102_9002_feedback.html"],
  },
  moodle: {
    files: {
      "Ada Example_11_assignsubmission_file/double.rb": RIGHT,
      "Ben Sample_12_assignsubmission_file_/double.rb": HALF,
    },
    sheet: (ada, ben) =>
      `\ufeffIdentifier,"Full name",Grade,"Maximum Grade"\n"Participant 11","Ada Example",${ada},5.00\n` +
      `"Participant 12","Ben Sample",${ben},5.00\n"Participant 14","Di Mock",,5.00\n`,
    ids: ["11", "12", "14"],
    pages: ["Ada Example_11_assignsubmission_file_feedback.html", "Ben Sample_12_assignsubmission_file_feedback.html"],
  },
  blackboard: {
    files: {
      "Double_ada_attempt_2026-03-01-09-00-00_double.rb": HALF,
      "Double_ada_attempt_2026-03-02-09-00-00_double.rb": RIGHT,
      "Double_ada_attempt_2026-03-02-09-00-00.txt": "Name: Ada Example (ada)\n",
      "Double_ben_attempt_2026-03-01-10-00-00_double.rb": HALF,
    },
    sheet: (ada, ben) =>
      `"Last Name","Username","Double [Total Pts: 5 Score] |77"\n"Example","ada","${ada}"\n"Sample","ben","${ben}"\n"Mock","di",""\n`,
    ids: ["ada", "ben", "di"],
    pages: ["ada-feedback.html", "ben-feedback.html"],
  },
  brightspace: {
    files: {
      "8801-4410 - Ada Example - Mar 1, 2026 905 PM/double.rb": RIGHT,
      "8802-4410 - Ben Sample - Mar 1, 2026 906 PM/double.rb": HALF,
    },
    sheet: (ada, ben) =>
      "OrgDefinedId,Last Name,First Name,Double Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator\n" +
      `#0042,Example,Ada,${ada},#\n#0043,Sample,Ben,${ben},#\n#0044,Mock,Di,,#\n`,
    ids: ["8801", "8802", "0044"],
    pages: [
      "8801-4410 - Ada Example - Mar 1, 2026 905 PM - feedback.html",
      "8802-4410 - Ben Sample - Mar 1, 2026 906 PM - feedback.html",
    ],
  },
  gradescope: {
    to: "canvas",
    files: under("assignment_9_export/", {
      "submission_metadata.yml": gradescopeRecord(1, "Ada Example", "0042") + gradescopeRecord(2, "Ben Sample", "0043"),
      "submission_1/double.rb": RIGHT,
      "submission_2/double.rb": HALF,
    }),
    sheet: canvasSheet,
    ids: ["0042", "0043", "104"],
    pages: ["101-feedback.html", "102-feedback.html"],
  },
};

test.each(Object.keys(DOWNLOADS))("a download from %s goes through to grades, a sheet and feedback", async (lms) => {
  const { files, sheet, ids, pages, to = lms } = DOWNLOADS[lms];
  const cwd = folder({ "download.zip": zip(files), "sheet.csv": sheet("", "") });
  const graded = await goldstar(["grade", spec, "download.zip", "--out", "out", "--roster", "sheet.csv"], { cwd });
  expect(graded.stdout + graded.stderr).toContain("3 enrolled = 2 matched + 1 absent + 0 held; 0 strangers");
  const rows = parse(read(cwd, "out/grades.csv"), { columns: true, bom: true });
  expect(Object.fromEntries(rows.map(({ student, state, score }) => [student, `${state} ${score}`]))).toEqual({
    [ids[0]]: "graded 5",
    [ids[1]]: "graded 2.5",
    [ids[2]]: "absent ",
  });

  const args = ["export", "out", "--to", to, "--roster", "sheet.csv", "--out", "up.csv", "--feedback", "feedback.zip"];
  const stderr = lms === "canvas" ? expect.stringMatching(/^Warning: 102 .*: The LMS flags the work as late\..*$/) : "";
  expect(await goldstar(args, { cwd })).toMatchObject({ exitCode: 0, stderr });
  expect(read(cwd, "up.csv")).toBe(sheet("5", "2.5"));
  expect(await pagesIn(cwd)).toEqual({
    [pages[0]]: read(cwd, `out/feedback/${ids[0]}.html`),
    [pages[1]]: read(cwd, `out/feedback/${ids[1]}.html`),
  });
});

test("the commands of the Canvas page print what it shows, and a refused export writes nothing", async () => {
  const work = texts(readStaffTree(join(ROOT, "reference/scramble")));
  const sheet = (ada, ben) => `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5511),Scramble (5512)
    Points Possible,,,,,10.00,18.00
"Example, Ada",101,0041,ada,A,9.00,${ada}
"Sample, Ben",102,0042,ben,A,,${ben}
"Test, Cy",103,0043,cy,A,7.00,
"Mock, Di",104,0044,di,A,8.00,
`;
  const download = {
    "exampleada_101_9001_scramble-1.zip": zip(under("hw/", work)),
    "sampleben_LATE_102_9002_notes.pdf": "%PDF",
    "testcy_103_text.html": "<p>I will send it by e-mail.</p>",
  };
  const cwd = folder({ "submissions.zip": zip(download), "gradebook.csv": sheet("", "") });
  const steps = [...read(ROOT, "docs/canvas.md").matchAll(/```sh\ngoldstar (.*)\n```[^`]*```text\n([^`]*)\n```/g)];
  expect(steps).toHaveLength(2);
  for (const [, command, shown] of steps) {
    const args = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    expect(await goldstar(args, { cwd })).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(shown) });
  }
  expect(read(cwd, "upload.csv")).toBe(sheet("18", "0"));

  const refusal = (...more) =>
    goldstar(["export", "graded", "--to", "canvas", "--roster", "gradebook.csv", "--column", "Quiz", ...more], { cwd });
  expect(await refusal("--out", "upload.csv")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("103 (Test, Cy) is held"),
  });
  expect(await refusal("--out", "./gradebook.csv", "--skip-unfinished")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("would overwrite"),
  });
  expect([read(cwd, "upload.csv"), read(cwd, "gradebook.csv")]).toEqual([sheet("18", "0"), sheet("", "")]);
});
