import { hashData } from "../../files/hash.ts";
import type { Mark } from "../../gradebook/marks.ts";
import type { MarkRecord, MarksLog } from "../mark-records.ts";
import { lastOf } from "../record.ts";
import type { OldRun, OldSnapshot } from "./read.ts";

/**
 * Format 1 kept the whole class's marks as they stood after each run, and as they stand today. What changed from each
 * list to the next becomes each student's records. A list that is damaged is passed over.
 */
export function marksLogsFrom(
  runs: readonly OldRun[],
  snapshots: readonly (OldSnapshot | undefined)[],
  today: readonly Mark[] | undefined,
): ReadonlyMap<string, MarksLog> {
  const lists = [
    ...runs.map((run, index) => ({ run, marks: snapshots[index]?.marks })),
    { run: lastOf(runs), marks: today },
  ];
  const logs = new Map<string, { marks: MarkRecord[]; comments: [] }>();
  let before = new Map<string, Mark>();
  for (const { run, marks } of lists) {
    if (marks === undefined) continue;
    const now = new Map(marks.map((mark) => [JSON.stringify([mark.student, mark.item]), mark]));
    for (const [place, { student, item }] of new Map([...before, ...now])) {
      const mark = now.get(place);
      if (JSON.stringify(mark) === JSON.stringify(before.get(place))) continue;
      // Only an override had a reason.
      const change = mark
        ? { ...mark, ...(mark.reason && { overrides: true as const }) }
        : { item, removed: true as const };
      const log = logs.get(student) ?? { marks: [], comments: [] };
      log.marks.push({ ...change, id: hashData([place, run.number, change]), time: run.started, run: run.number });
      logs.set(student, log);
    }
    before = now;
  }
  return logs;
}
