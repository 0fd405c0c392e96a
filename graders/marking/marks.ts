// The commands that change marks. Each takes one turn, and leaves the whole folder up to date.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isFolder } from "../files/disk.ts";
import { readMarkSheet } from "../gradebook/marks-sheet.ts";
import { UsageError } from "../model/errors.ts";
import { OpenRun } from "../rescoring/open-run.ts";
import { catchUp, type Outcome } from "../rescoring/outcome.ts";
import { isHalfwayThroughRegrade } from "../store/output.ts";
import { hasUnappliedEdits, snapshotToday } from "../store/snapshot.ts";
import { changeOutput } from "../store/writer.ts";
import {
  type Changes,
  changesForMark,
  changesForRemoval,
  changesForRows,
  type OneMark,
  saveChanges,
} from "./changes.ts";

export interface MergeOptions {
  /** A sheet's mark may take the place of one that was merged earlier. */
  readonly replace?: boolean;
  readonly dryRun?: boolean;
}

export interface Marked extends Outcome {
  readonly changed: number;
}

/** Takes in marker's sheets, or folders of them: every mark, or none if any is wrong or in conflict. */
export async function mergeSheets(
  folder: string,
  paths: readonly string[],
  { replace = false, dryRun }: MergeOptions = {},
): Promise<Marked & { readonly blank: number }> {
  const sheets = paths.flatMap(sheetsAt).map(readMarkSheet);
  const rows = sheets.flatMap((sheet) => sheet.rows);
  const marked = await changeMarks(folder, (run) => changesForRows(run, rows, replace), dryRun);
  return { ...marked, blank: sheets.reduce((sum, { blank }) => sum + blank, 0) };
}

export function setMark(folder: string, student: string, mark: string, given: OneMark): Promise<Marked> {
  return changeMarks(folder, (run) => changesForMark(run, student, mark, given));
}

export function unsetMark(folder: string, student: string, which: OneMark = {}): Promise<Marked> {
  return changeMarks(folder, (run) => changesForRemoval(run, student, which));
}

export function changeMarks(
  folder: string,
  changesIn: (run: OpenRun) => Changes | Promise<Changes>,
  dryRun?: boolean,
): Promise<Marked> {
  return changeOutput(folder, { dryRun }, async (store) => {
    const appliesEdits = !isHalfwayThroughRegrade(store) && hasUnappliedEdits(store);
    const run = OpenRun.following(store, "marks", appliesEdits ? snapshotToday(store) : undefined);
    const changes = await changesIn(run);
    const changed = [...changes.values()].reduce(
      (sum, { marks = [], comments = [] }) => sum + marks.length + comments.length,
      0,
    );
    return { ...(await catchUp(run, saveChanges(run, changes))), changed };
  });
}

/** A workbook in a folder of sheets is a marker's work too, so it is refused and not passed over. */
function sheetsAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = readdirSync(path).filter((name) => /^(?![.~]).*\.(csv|tsv|txt|xlsx?|ods|numbers)$/i.test(name));
  if (names.length === 0) throw new UsageError(`${path} holds no CSV file.`);
  return names.sort().map((name) => join(path, name));
}
