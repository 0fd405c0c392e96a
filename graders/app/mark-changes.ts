import { readMark } from "../gradebook/marks-merge.ts";
import { type Changes, changesForMark, changesForRemoval } from "../marking/changes.ts";
import { sharersOf } from "../marking/mark-checker.ts";
import { UsageError } from "../model/errors.ts";
import type { Additions, MarksLog } from "../store/mark-records.ts";
import { marksInForce, marksLogOf, secondLogOf } from "../store/marks-log.ts";
import { fingerprintOf, type StudentRecord, submissionOf } from "../store/record.ts";
import { asSecond, type Context, type Of } from "./change-context.ts";
import { authorOf, standingMark } from "./class-index.ts";
import { Refusal } from "./refusal.ts";

export function marking(context: Context, { item: id, mark }: Of<"mark">): Changes | Promise<Changes> {
  const { viewer, run, rules, record, fingerprint, log } = context;
  const isSecond = checkOwnItem(context, id);
  const item = rules.items.get(id);
  const lessDeductions = item?.kind === "line" || undefined;
  if (!isSecond || item === undefined) {
    return changesForMark(run, record.student, mark, { item: id, marker: viewer.name, lessDeductions });
  }
  const given = readMark(mark, item);
  if (typeof given === "string") throw new UsageError(given);
  const about = { student: record.student, item: id, outOf: item.outOf, submission: fingerprint, author: viewer.name };
  const earlier = marksInForce(secondLogOf(log), fingerprint).find((each) => each.item === id);
  const comment = earlier?.submission === fingerprint ? earlier.comment : undefined;
  return asSecond(context, { marks: [{ ...about, ...given, comment, lessDeductions }] });
}

/** The comment that goes with an item's mark. It leaves the mark as it is, and may come before there is one. */
export function remarking(context: Context, { item, text }: Of<"remark">): Changes {
  const { viewer, run, rules, record, log } = context;
  const added = (from: MarksLog, member: StudentRecord): Additions => {
    const submission = fingerprintOf(submissionOf(member));
    const bare = {
      student: member.student,
      item,
      outOf: rules.items.get(item)?.outOf ?? 0,
      submission,
      author: viewer.name,
    };
    return { marks: [{ ...(standingMark(rules, from, submission, item) ?? bare), comment: text.trim() || undefined }] };
  };
  if (checkOwnItem(context, item)) return asSecond(context, added(secondLogOf(log), record));
  const members = sharersOf(run.store, record);
  return new Map(members.map((member) => [member.student, added(marksLogOf(run.store, member.student), member)]));
}

export function unmarking(context: Context, item: string): Changes {
  const { viewer, run, record } = context;
  return checkOwnItem(context, item)
    ? asSecond(context, { marks: [{ item, removed: true, author: viewer.name }] })
    : changesForRemoval(run, record.student, { item, marker: viewer.name });
}

/** The app shows a group as one, so an override too is for all its members. */
export async function regrading(
  { viewer, run, record }: Context,
  { item, mark, reason }: Of<"regrade">,
): Promise<Changes> {
  if (!viewer.isInstructor) throw new Refusal(403, "Only the instructor can change a mark on a regrade request.");
  if (reason.trim() === "") throw new Refusal(400, "Give the reason for the change. It is kept with both marks.");
  const all: Changes[] = [];
  for (const { student } of sharersOf(run.store, record)) {
    all.push(await changesForMark(run, student, mark, { item, marker: viewer.name, reason }));
  }
  return new Map(all.flatMap((changes) => [...changes]));
}

/** Whether the viewer is the item's second marker. It throws unless they may mark it, with no reason given. */
function checkOwnItem({ viewer, rules, fingerprint, log, tasks, work }: Context, item: string): boolean {
  const task = tasks.find((each) => each.item === item);
  if (task?.isSecond) return true;
  if (task === undefined && !(viewer.isInstructor && work.tasks.some((each) => each.item === item))) {
    throw new Refusal(403, "That is not yours to mark.");
  }
  const mark = standingMark(rules, log, fingerprint, item);
  if (mark === undefined || mark.author === viewer.name) return false;
  const remedy = viewer.isInstructor ? "Use Regrade, which keeps your reason." : "The instructor can change it.";
  throw new Refusal(409, `${authorOf(mark)} has marked this already. ${remedy}`);
}
