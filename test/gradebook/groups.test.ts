import { join } from "node:path";
import { expect, test } from "vitest";
import { exportGrades } from "../../graders/gradebook/export.ts";
import { feedbackZip } from "../../graders/gradebook/feedback-zip.ts";
import { reconcile } from "../../graders/gradebook/reconcile.ts";
import { readRoster } from "../../graders/gradebook/roster.ts";
import { bytesInMemory, listArchive } from "../../graders/submissions/archive.ts";
import { openClass } from "../../graders/submissions/class.ts";
import { folder } from "../support/cli.ts";

const SYSTEMS = {
  canvas: {
    work: "redteam_101_9001_a.py",
    roster: "id,group\n101,Red team\n102,Red team\n",
    sheet: 'Student,ID,Section,a (5)\n"Example, Ada",101,A,\n"Sample, Ben",102,A,\n',
    page: "redteam_101_9001_feedback.html",
  },
  moodle: {
    work: "Red team_102_assignsubmission_file/a.py",
    sheet:
      "Identifier,Full name,Group,Grade\nParticipant 101,Ada Example,Red team,\nParticipant 102,Ben Sample,Red team,\n",
    page: "Red team_102_assignsubmission_file_feedback.html",
  },
  brightspace: {
    work: "77-44 - Red team - Mar 1, 2026 905 PM/a.py",
    sheet: "OrgDefinedId,Name,Group,a Points Grade\n#101,Ada Example,Red team,\n#102,Ben Sample,Red team,\n",
    page: "77-44 - Red team - Mar 1, 2026 905 PM - feedback.html",
  },
};

async function pagesFor(to, { withRoster = true, contentOf = () => "same" } = {}) {
  const { work, sheet, roster = sheet } = SYSTEMS[to];
  const root = folder({ [`class/${work}`]: "", "sheet.csv": sheet, "roster.csv": roster, "page.html": "" });
  const found = await openClass(join(root, "class"));
  const { entries } = reconcile(found, withRoster ? readRoster(join(root, "roster.csv")) : undefined);
  const grades = entries.map(({ student }) => ({ ...student, state: "graded", score: 1 }));
  const { graded } = exportGrades({ id: "a", title: "a", total: 1 }, grades, { to, roster: join(root, "sheet.csv") });
  expect(graded.map(({ row }) => row.id)).toEqual(["101", "102"]);
  const { zip } = await feedbackZip(to, graded, { pathOf: () => join(root, "page.html"), contentOf });
  return (await listArchive("pages.zip", bytesInMemory(zip), () => {})).files.map(({ path }) => path);
}

test.each(Object.keys(SYSTEMS))("a %s group gets one page, named as its download is", async (to) => {
  expect(await pagesFor(to)).toEqual([SYSTEMS[to].page]);
});

test("so does a Moodle group that was graded with no roster", async () => {
  expect(await pagesFor("moodle", { withRoster: false })).toEqual([SYSTEMS.moodle.page]);
});

test("members whose pages differ do not get each other's", async () => {
  expect(await pagesFor("canvas", { contentOf: (id) => id })).toEqual(["101-feedback.html", "102-feedback.html"]);
});

test("a translated worksheet gives its hand-in times, and flags drafts and a time that cannot be read", async () => {
  const rows = [
    "Identifiant,Nom complet,Statut,Note,Note maximale,Modifiable,Modifié (travail),Modifié (note)",
    'Participant 1,Ada,Brouillon (non remis),,10,Oui,"mardi 3 mars 2026, 21:05",-',
    'Participant 2,Ben,Remis,,10,Oui,"3/4/2026 21:05",-',
  ];
  const work = { "class/Ada_1_assignsubmission_file/a.py": "", "class/Ben_2_assignsubmission_file/a.py": "" };
  const root = folder({ ...work, "sheet.csv": rows.join("\n") });
  const { entries } = reconcile(await openClass(join(root, "class")), readRoster(join(root, "sheet.csv")));
  expect(entries.map(({ student, flags }) => [student.submitted, ...flags])).toEqual([
    ["2026-03-03T21:05:00", expect.stringContaining("as a draft")],
    [undefined, expect.stringContaining('"3/4/2026 21:05", could not be read')],
  ]);
});
