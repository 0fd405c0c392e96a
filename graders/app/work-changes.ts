// Carries out what a marker does to one student's work, if they may.

import { isExact } from "../gradebook/deductions.ts";
import { readMark } from "../gradebook/marks-merge.ts";
import { type Changes, changesForMark, changesForRemoval } from "../marking/changes.ts";
import { changesForComment, changesForCommentRemoval } from "../marking/comments.ts";
import { sharersOf } from "../marking/mark-checker.ts";
import { stockOf } from "../marking/stock.ts";
import { UsageError } from "../model/errors.ts";
import type { OpenRun } from "../rescoring/open-run.ts";
import type { Rules } from "../rescoring/rules.ts";
import type { Additions, MarksLog, Stamp } from "../store/mark-records.ts";
import { commentsInForce, marksInForce, marksLogOf, secondLogOf } from "../store/marks-log.ts";
import { fingerprintOf, type StudentRecord, submissionOf } from "../store/record.ts";
import { authorOf, standingMark } from "./class-index.ts";
import type { ChangedWork, WorkChange } from "./protocol.ts";
import { Refusal } from "./refusal.ts";
import type { OwnTask, ServedClass, ServedWork, Viewer } from "./served-class.ts";
import { pathOfFile } from "./work-content.tsx";
import { workStateOf } from "./work-state.ts";

/** All of it is read in the turn. */
interface Context {
  readonly served: ServedClass;
  readonly viewer: Viewer;
  readonly run: OpenRun;
  readonly rules: Rules;
  readonly record: StudentRecord;
  readonly fingerprint: string;
  readonly log: MarksLog;
  readonly tasks: readonly OwnTask[];
  readonly work: ServedWork;
}

type Of<Kind> = Extract<WorkChange, { kind: Kind }>;

/** `submission` is the fingerprint of the work that the marker was looking at. */
export async function changeWork(
  served: ServedClass,
  viewer: Viewer,
  id: string,
  submission: string,
  change: WorkChange,
): Promise<ChangedWork> {
  const { student, members } = served.workFor(viewer, id);
  let before = 0;
  const marked = await served.marking
    .change({ student, submission }, (run, record) => {
      const [work, log] = [served.workFor(viewer, id), marksLogOf(run.store, student)];
      const [rules, tasks] = [run.rulesFor(record.assignment), served.tasksOf(work, viewer.name)];
      before = recordsIn(log).length;
      return changesFor({ served, viewer, run, rules, record, fingerprint: submission, log, tasks, work }, change);
    })
    .catch((error) => {
      throw error instanceof UsageError ? new Refusal(400, served.maskOf({ members }).path(error.message)) : error;
    });
  await served.index.update(members.map((member) => member.student));
  const state = workStateOf(served, viewer, served.workFor(viewer, id), marked);
  const times = recordsIn(marked.log).map(({ time }) => time);
  if (times.length === before) return { state };
  const subject =
    "item" in change && change.item !== undefined ? { item: change.item } : { id: (change as Of<"comment">).id };
  return { state, undo: { kind: "undo", before: times.sort().at(-1) ?? "", ...subject } };
}

function changesFor(context: Context, change: WorkChange): Changes | Promise<Changes> {
  switch (change.kind) {
    case "mark":
      return marking(context, change);
    case "unmark":
      return unmarking(context, change.item);
    case "regrade":
      return regrading(context, change);
    case "comment":
      return commenting(context, change);
    case "uncomment":
      return uncommenting(context, change.id);
    case "undo":
      return change.item === undefined
        ? undoingComment(context, change)
        : undoingMark(context, change.item, change.before);
  }
}

function marking(context: Context, { item: id, mark, comment }: Of<"mark">): Changes | Promise<Changes> {
  const { viewer, run, rules, record, fingerprint, log } = context;
  const isSecond = checkOwnItem(context, id);
  const item = rules.items.get(id);
  const lessDeductions = item?.kind === "line" || undefined;
  if (!isSecond || item === undefined) {
    return changesForMark(run, record.student, mark, { item: id, comment, marker: viewer.name, lessDeductions });
  }
  const given = readMark(mark, item);
  if (typeof given === "string") throw new UsageError(given);
  const about = { student: record.student, item: id, outOf: item.outOf, submission: fingerprint, author: viewer.name };
  const kept = comment ?? standingMark(rules, secondLogOf(log), fingerprint, id)?.comment;
  return asSecond(context, { marks: [{ ...about, ...given, comment: kept || undefined, lessDeductions }] });
}

function unmarking(context: Context, item: string): Changes {
  const { viewer, run, record } = context;
  return checkOwnItem(context, item)
    ? asSecond(context, { marks: [{ item, removed: true, author: viewer.name }] })
    : changesForRemoval(run, record.student, { item, marker: viewer.name });
}

/** The app shows a group as one, so an override too is for all its members. */
async function regrading({ viewer, run, record }: Context, { item, mark, reason }: Of<"regrade">): Promise<Changes> {
  if (!viewer.isInstructor) throw new Refusal(403, "Only the instructor can change a mark on a regrade request.");
  if (reason.trim() === "") throw new Refusal(400, "Give the reason for the change. It is kept with both marks.");
  const all: Changes[] = [];
  for (const { student } of sharersOf(run.store, record)) {
    all.push(await changesForMark(run, student, mark, { item, marker: viewer.name, reason }));
  }
  return new Map(all.flatMap((changes) => [...changes]));
}

async function commenting(
  context: Context,
  { id, text = "", stock, file, cell, line, lastLine }: Of<"comment">,
): Promise<Changes> {
  const { served, viewer, run, rules, record, tasks, work } = context;
  const earlier = ownComment(context, id);
  const chosen = stockOf(run.store, rules.assignment).find((each) => each.id === stock && !each.retired);
  if (stock !== undefined && chosen === undefined) throw new Refusal(409, "That stock comment is no longer offered.");
  const item = chosen?.deduction?.item;
  const task = tasks.find((each) => each.item === item);
  if (task === undefined && !viewer.isInstructor && work.tasks.some((each) => each.item === item)) {
    throw new Refusal(403, "That comment takes points from a line that another marker has.");
  }
  const isSecond = earlier?.isSecond ?? task?.isSecond ?? (tasks.length > 0 && tasks.every((each) => each.isSecond));
  if (item !== undefined && !isSecond && isExact(standingMark(rules, context.log, context.fingerprint, item))) {
    throw new Refusal(
      409,
      "That line's score was set outright, on a sheet or in a regrade, so nothing can come off it.",
    );
  }
  const path = file === undefined ? undefined : await pathOfFile(served, record, file);
  const comment = { id, author: viewer.name, text: chosen?.text ?? text, stock, deduction: chosen?.deduction };
  const changes = await changesForComment(run.store, record, { ...comment, file: path, cell, line, lastLine });
  return isSecond ? asSecond(context, changes.get(record.student) ?? {}) : changes;
}

function uncommenting(context: Context, id: string): Changes {
  const { viewer, run, record } = context;
  const found = ownComment(context, id);
  if (found === undefined) return new Map();
  return found.isSecond
    ? asSecond(context, { comments: [{ ...found.comment, removed: true }] })
    : changesForCommentRemoval(run.store, record, id, viewer.name);
}

function undoingMark(context: Context, item: string, before: string): Changes {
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

function undoingComment(context: Context, { id, before }: Of<"undo">): Changes {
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

function ownComment({ viewer, log }: Context, id: string) {
  const [first, second] = [log, secondLogOf(log)].map((from) => commentsInForce(from).find((each) => each.id === id));
  const comment = first ?? second;
  if (comment && comment.author !== viewer.name && !viewer.isInstructor) {
    throw new Refusal(403, `That comment is ${comment.author}'s.`);
  }
  return comment && { comment, isSecond: first === undefined };
}

function asSecond({ record }: Context, second: Additions): Changes {
  return new Map([[record.student, { second }]]);
}

function recordsIn(log: MarksLog): Stamp[] {
  return [log, secondLogOf(log)].flatMap(({ marks, comments }) => [...marks, ...comments]);
}
