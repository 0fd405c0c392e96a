import { FINAL_SCORE } from "../gradebook/marks.ts";
import type { MarkRow } from "../gradebook/marks-sheet.ts";
import { UsageError } from "../model/errors.ts";
import { asText } from "../reports/text/visible.ts";
import type { OpenRun } from "../rescoring/open-run.ts";
import { noteUnpublished } from "../store/class-list.ts";
import { recordOf } from "../store/directory.ts";
import type { Additions } from "../store/mark-records.ts";
import { addToMarksLog, marksLogOf } from "../store/marks-log.ts";
import { checkMarks, marksOf, sharersOf } from "./mark-checker.ts";

/** What is to be added to each student's marks, by id. */
export type Changes = ReadonlyMap<string, Additions>;

export interface OneMark {
  /** The final score, unless given. */
  readonly item?: string;
  /** Without one, the item's earlier comment stays. An empty one takes it away. */
  readonly comment?: string;
  readonly marker?: string;
  readonly reason?: string;
  readonly lessDeductions?: true;
}

const MOST_PROBLEMS = 50;

/** When it returns, the changes are on the disk twice, and whoever writes next will see that they reach the grades. */
export function saveChanges(run: OpenRun, changes: Changes): readonly string[] {
  const students = [...changes.keys()];
  if (students.length === 0) return students;
  run.begin();
  noteUnpublished(run.store, students);
  for (const [student, added] of changes) addToMarksLog(run.store, student, run.number, added);
  return students;
}

/** Every row's mark, or an error if any is wrong or in conflict. */
export async function changesForRows(run: OpenRun, rows: readonly MarkRow[], replace: boolean): Promise<Changes> {
  const { changed, problems } = await checkMarks(run, rows, replace);
  if (problems.length === 0) return new Map([...changed].map(([student, marks]) => [student, { marks }]));
  const more = problems.length > MOST_PROBLEMS ? [`and ${problems.length - MOST_PROBLEMS} more`] : [];
  throw new UsageError(`${asText([...problems.slice(0, MOST_PROBLEMS), ...more])}No mark was changed.`);
}

export function changesForMark(run: OpenRun, student: string, mark: string, given: OneMark): Promise<Changes> {
  if (mark.trim() === "") throw new UsageError('The mark is blank. To take one away: "goldstar marks unset".');
  const { item = FINAL_SCORE, comment, marker, reason, lessDeductions } = given;
  const signed = { marker: marker?.trim() || undefined, reason: reason?.trim() || undefined };
  return changesForRows(run, [{ where: "", student, item, mark, comment, lessDeductions, ...signed }], true);
}

/** A group loses a mark together, as it got it. Taking away a mark that was taken away already is no error. */
export function changesForRemoval({ store }: OpenRun, id: string, { item = FINAL_SCORE, marker }: OneMark): Changes {
  const record = recordOf(store, id);
  const theirs = marksOf(store, record);
  const given = marksLogOf(store, record.student).marks.findLast((each) => each.item === item && !("removed" in each));
  if (given === undefined) {
    const has = theirs.length > 0 ? ` They have one for: ${theirs.map((mark) => mark.item).join(", ")}.` : "";
    throw new UsageError(`${id} has no ${item === FINAL_SCORE ? "override of the score" : `mark for ${item}`}.${has}`);
  }
  const members = "overrides" in given ? [record] : sharersOf(store, record);
  const holders = members.filter((member) =>
    marksOf(store, member).some((mark) => mark.item === item && (member === record || !mark.overrides)),
  );
  return new Map(holders.map(({ student }) => [student, { marks: [{ item, removed: true, author: marker }] }]));
}
