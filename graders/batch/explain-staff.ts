import { followingSpec } from "../gradebook/deductions.ts";
import { counted } from "../model/wording.ts";
import type { CommentRecord, MarkRecord } from "../store/mark-records.ts";
import { commentsInForce, marksLogOf } from "../store/marks-log.ts";
import { fingerprintOf, type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { localTime } from "./history.ts";

/** All that staff have said about one student: every mark, oldest first, the comments that stand, and allowances. */
export function staffLines(store: Store, record: StudentRecord): string[] {
  const log = marksLogOf(store, record.student);
  const { allowances } = store.snapshot(store.lastRun.snapshot);
  const { time, due, extraDays, freeDays } = allowances.find(({ student }) => student === record.student) ?? {};
  const present = fingerprintOf(submissionOf(record));
  const stamped = (each: MarkRecord | CommentRecord, text: string): string => {
    const onOtherWork = "submission" in each && each.submission !== present;
    return `${localTime(each.time)}  ${text}${onOtherWork ? " (Given to other work.)" : ""}`;
  };
  return [
    ...log.marks.map((mark) => stamped(mark, markText(mark))),
    ...followingSpec(commentsInForce(log), store.assignment(record.assignment)).map((comment) =>
      stamped(comment, commentText(comment)),
    ),
    time ? `Handed in, by the sheet of times: ${time}` : "",
    due ? `Own deadline: ${due}` : "",
    extraDays ? `Extension: ${counted(extraDays, "day")}` : "",
    freeDays ? `Free late days: ${freeDays}` : "",
  ];
}

function markText(mark: MarkRecord): string {
  const by = mark.author ? `, by ${mark.author}` : "";
  if ("removed" in mark) return `${mark.item}: taken away${by}.`;
  const { item, points, outOf, level, reason, comment } = mark;
  const given = points === undefined ? "a comment" : `${points} of ${outOf}${level ? ` (${level})` : ""}`;
  return [`${item}: ${given}${by}.`, reason, comment].filter(Boolean).join(" ");
}

function commentText({ file, cell, line, lastLine, author, text }: CommentRecord): string {
  const lines =
    line === undefined ? "" : `:${line}${lastLine === undefined || lastLine === line ? "" : `-${lastLine}`}`;
  return `${file === undefined ? "A comment" : file + (cell === undefined ? "" : `:cell ${cell}`) + lines}, by ${author}: ${text}`;
}
