import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isFolder } from "../files/disk.ts";
import { FINAL_SCORE } from "../gradebook/marks.ts";
import { mergeMarks, type Offered } from "../gradebook/marks-merge.ts";
import { type MarkRow, readMarkSheet } from "../gradebook/marks-sheet.ts";
import { UsageError } from "../model/errors.ts";
import { counted } from "../model/wording.ts";
import { rulesOf } from "../rescoring/assess.ts";
import type { Outcome } from "../rescoring/outcome.ts";
import { assignmentInForce, rescore } from "../rescoring/rescore.ts";
import { asText } from "../rescoring/summary.ts";
import { recordOf } from "../store/output.ts";
import { readStaff } from "../store/staff.ts";
import { withWriter } from "../store/writer.ts";
import { Offers } from "./offers.ts";

export interface MergeOptions {
  /** A sheet's mark may take the place of one that was merged earlier. */
  readonly replace?: boolean;
  readonly dryRun?: boolean;
}

export interface OneMark {
  /** The final score, unless given. */
  readonly item?: string;
  readonly comment?: string;
  readonly marker?: string;
  readonly reason?: string;
}

export interface Marked extends Outcome {
  readonly changed: number;
}

const MOST_PROBLEMS = 50;

/** Takes in marker's sheets, or folders of them: every mark, or none if any is wrong or in conflict. */
export async function mergeSheets(
  folder: string,
  paths: readonly string[],
  options: MergeOptions = {},
): Promise<Marked & { readonly blank: number }> {
  const sheets = paths.flatMap(sheetsAt).map(readMarkSheet);
  const marked = await takeMarks(
    folder,
    sheets.flatMap(({ rows }) => rows),
    options,
  );
  return { ...marked, blank: sheets.reduce((sum, { blank }) => sum + blank, 0) };
}

export function setMark(
  folder: string,
  student: string,
  mark: string,
  { item = FINAL_SCORE, comment, marker, reason }: OneMark,
): Promise<Marked> {
  if (mark.trim() === "") throw new UsageError('The mark is blank. To take one away: "goldstar marks unset".');
  const row = {
    where: "",
    student,
    item,
    mark,
    comment,
    marker: marker?.trim() || undefined,
    reason: reason?.trim() || undefined,
  };
  return takeMarks(folder, [row], { replace: true });
}

export function unsetMark(folder: string, student: string, item: string = FINAL_SCORE): Promise<Outcome> {
  return withWriter(folder, {}, (writer) => {
    const staff = readStaff(writer.store.layout);
    recordOf(writer.store, student);
    const theirs = staff.marks.filter((mark) => mark.student === student);
    const marks = staff.marks.filter((mark) => !theirs.includes(mark) || mark.item !== item);
    if (marks.length === staff.marks.length) {
      const has = theirs.length > 0 ? ` They have one for: ${theirs.map((mark) => mark.item).join(", ")}.` : "";
      throw new UsageError(
        `${student} has no ${item === FINAL_SCORE ? "override of the score" : `mark for ${item}`}.${has}`,
      );
    }
    return rescore(writer, { command: "marks", staff: { ...staff, marks }, folder, note: "1 mark taken away" });
  });
}

function takeMarks(
  folder: string,
  rows: readonly MarkRow[],
  { replace = false, dryRun }: MergeOptions,
): Promise<Marked> {
  return withWriter(folder, { dry: dryRun }, async (writer) => {
    const { store } = writer;
    const staff = readStaff(store.layout);
    const rules = rulesOf(assignmentInForce(store, folder), staff, store.layout.decisions);
    const offers = new Offers(store, rules);
    const offered: Offered[] = [];
    const problems: string[] = [];
    for (const row of rows) {
      const found = await offers.from(row);
      if (typeof found !== "string") offered.push(...found);
      else problems.push(row.where ? `${row.where}: ${found}` : found);
    }
    const { marks, conflicts, changed } = mergeMarks(staff.marks, offered, {
      items: rules.items,
      submissionOf: offers.submissionOf,
      replace,
    });
    problems.push(...conflicts);
    if (problems.length > 0) {
      const more = problems.length > MOST_PROBLEMS ? [`and ${problems.length - MOST_PROBLEMS} more`] : [];
      throw new UsageError(`${asText([...problems.slice(0, MOST_PROBLEMS), ...more])}No mark was changed.`);
    }
    const outcome = await rescore(writer, {
      command: "marks",
      staff: { ...staff, marks },
      folder,
      note: counted(changed, "mark"),
    });
    return { ...outcome, changed };
  });
}

/** A workbook in a folder of sheets is a marker's work too, so it is refused and not passed over. */
function sheetsAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = readdirSync(path).filter((name) => /^(?![.~]).*\.(csv|tsv|txt|xlsx?|ods|numbers)$/i.test(name));
  if (names.length === 0) throw new UsageError(`${path} holds no CSV file.`);
  return names.sort().map((name) => join(path, name));
}
