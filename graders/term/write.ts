import { join, resolve } from "node:path";
import { writeAtomically } from "../files/disk.ts";
import { UsageError } from "../model/errors.ts";
import { counted, studentLabel } from "../model/wording.ts";
import { asText } from "../reports/text/visible.ts";
import { groupBy, listOf } from "../submissions/paths.ts";
import { renderTermPage } from "./page.tsx";
import { type TermOptions, termOf, termSheet, whyNoTotal } from "./table.ts";

/** Writes the term's sheet and page, and gives what to print. `out` is their folder, or the sheet's own path. */
export async function writeTerm(folders: readonly string[], out: string, options: TermOptions): Promise<string> {
  const sheet = /\.csv$/i.test(out) ? out : join(out, "term.csv");
  const page = sheet.replace(/csv$/i, "html");
  const inputs = [
    ...folders.flatMap((folder) => [join(folder, "grades.csv"), join(folder, "index.html")]),
    options.roster ?? "",
  ];
  const clash = inputs.find((path) => [sheet, page].some((written) => resolve(written) === resolve(path)));
  if (clash !== undefined) throw new UsageError(`That would overwrite ${clash}. Give --out another name.`);
  const term = await termOf(folders, options);
  writeAtomically(sheet, termSheet(term));
  writeAtomically(page, renderTermPage(term));
  const open = term.rows.filter(({ percent }) => percent === null);
  const hasAbsent = open.some(({ cells }) => cells.some(({ state, score }) => state === "absent" && score === null));
  return asText([
    `${counted(term.rows.length, "student")} and ${counted(term.assignments.length, "assignment")}.`,
    ...(open.length > 0 ? [`${counted(open.length, "student has", "students have")} no total:`] : []),
    ...[...groupBy(open, (row) => whyNoTotal(row, term))].map(
      ([why, rows]) => `  ${listOf(rows.map(studentLabel), 10)}: ${why}`,
    ),
    ...(hasAbsent ? ["To count an absent student's work as 0, add --zero-absent."] : []),
    `Sheet: ${sheet}`,
    `Page: ${page}`,
  ]);
}
