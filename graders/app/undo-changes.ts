// An undo adds records, as every change does. It is refused once somebody else has changed the same thing.

import type { Changes } from "../marking/changes.ts";
import { sharersOf } from "../marking/mark-checker.ts";
import { stockOf } from "../marking/stock.ts";
import type { Additions, MarksLog, Stamp } from "../store/mark-records.ts";
import { commentsInForce, marksInForce, marksLogOf, secondLogOf } from "../store/marks-log.ts";
import { fingerprintOf, type StudentRecord, submissionOf } from "../store/record.ts";
import { asSecond, type Context, type Of } from "./change-context.ts";
import { Refusal } from "./refusal.ts";
import type { Viewer } from "./served-class.ts";

export function undoingMark(context: Context, item: string, before: string): Changes {
  const { viewer, log, tasks } = context;
  const isSince = (from: MarksLog) => from.marks.filter((mark) => mark.item === item && mark.time >= before);
  const isSecond = tasks.some((task) => task.item === item && task.isSecond) && isSince(secondLogOf(log)).length > 0;
  const since = isSince(isSecond ? secondLogOf(log) : log);
  checkUndoable(viewer, since[0]?.author, since.at(-1)?.author);
  return goingBack(context, isSecond, before, (then, member) => {
    const mark = marksInForce(then, fingerprintOf(submissionOf(member))).find((each) => each.item === item);
    // The removal lets a mark for replaced work come back too, which would otherwise never displace a newer one.
    return { marks: [{ item, removed: true, author: viewer.name }, ...(mark ? [mark] : [])] };
  });
}

export function undoingComment(context: Context, { id, before }: Of<"undo">): Changes {
  const { viewer, run, rules, log } = context;
  const isSecond = secondLogOf(log).comments.some((each) => each.id === id);
  const since = (isSecond ? secondLogOf(log) : log).comments.filter((each) => each.id === id && each.time >= before);
  checkUndoable(viewer, since[0]?.author, since.at(-1)?.author);
  return goingBack(context, isSecond, before, (then, _, now) => {
    const [old, last] = [
      commentsInForce(then).find((each) => each.id === id),
      now.comments.findLast((each) => each.id === id),
    ];
    // Its stock comment may have been edited since.
    const stock = stockOf(run.store, rules.assignment).find((each) => each.id === old?.stock);
    if (old !== undefined)
      return { comments: [stock ? { ...old, text: stock.text, deduction: stock.deduction } : old] };
    return { comments: last ? [{ ...last, removed: true }] : [] };
  });
}

function goingBack(
  context: Context,
  isSecond: boolean,
  before: string,
  additionsFor: (then: MarksLog, member: StudentRecord, now: MarksLog) => Additions,
): Changes {
  const { run, record, log } = context;
  const back = (now: MarksLog, member: StudentRecord): Additions => {
    const isOld = ({ time }: Stamp): boolean => time < before;
    return additionsFor({ marks: now.marks.filter(isOld), comments: now.comments.filter(isOld) }, member, now);
  };
  if (isSecond) return asSecond(context, back(secondLogOf(log), record));
  const members = sharersOf(run.store, record);
  return new Map(members.map((member) => [member.student, back(marksLogOf(run.store, member.student), member)]));
}

function checkUndoable({ name }: Viewer, first: string | undefined, last: string | undefined): void {
  if (first !== name) throw new Refusal(409, "You have no such change to undo.");
  if (last !== name) throw new Refusal(409, `${last ?? "Somebody"} has changed that since, so it cannot be undone.`);
}
