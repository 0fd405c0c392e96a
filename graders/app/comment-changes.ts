import { followingSpec, type GivenText, isExact } from "../gradebook/deductions.ts";
import type { Changes } from "../marking/changes.ts";
import { changesForComment, changesForCommentRemoval } from "../marking/comments.ts";
import { stockOf } from "../marking/stock.ts";
import { commentsInForce, secondLogOf } from "../store/marks-log.ts";
import { asSecond, type Context, type Of } from "./change-context.ts";
import { standingMark } from "./class-index.ts";
import { Refusal } from "./refusal.ts";
import { pathOfFile } from "./work-content.tsx";

export async function commenting(
  context: Context,
  { id, text = "", stock: picked, file, cell, line, lastLine }: Of<"comment">,
): Promise<Changes> {
  const { served, viewer, run, rules, record, tasks, work } = context;
  const earlier = ownComment(context, id);
  const stock = picked ?? stockKept(followingSpec(earlier ? [earlier.comment] : [], rules.assignment)[0], text);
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

export function uncommenting(context: Context, id: string): Changes {
  const { viewer, run, record } = context;
  const found = ownComment(context, id);
  if (found === undefined) return new Map();
  return found.isSecond
    ? asSecond(context, { comments: [{ ...found.comment, removed: true }] })
    : changesForCommentRemoval(run.store, record, id, viewer.name);
}

/** The editor sends only words, and saving them must not give the student their points back unnoticed. */
function stockKept(given: GivenText | undefined, text: string): string | undefined {
  if (given?.deduction === undefined) return undefined;
  if (given.text.trim() === text.trim()) return given.stock;
  throw new Refusal(409, "If reworded, this comment would lose its deduction. Discard this edit, and add a comment.");
}

function ownComment({ viewer, log }: Context, id: string) {
  const [first, second] = [log, secondLogOf(log)].map((from) => commentsInForce(from).find((each) => each.id === id));
  const comment = first ?? second;
  if (comment && comment.author !== viewer.name && !viewer.isInstructor) {
    throw new Refusal(403, `That comment is ${comment.author}'s.`);
  }
  return comment && { comment, isSecond: first === undefined };
}
