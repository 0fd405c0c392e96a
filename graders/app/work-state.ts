// What one marker sees of the marks and comments on one student's work.

import { localTime } from "../batch/history.ts";
import { deductedBy, deductingFrom, followingSpec, isExact } from "../gradebook/deductions.ts";
import { doubtAbout, type Item, levelOf, type Mark } from "../gradebook/marks.ts";
import type { Mask } from "../marking/anonymous.ts";
import type { MarkedStudent } from "../marking/marking.ts";
import { stockOf } from "../marking/stock.ts";
import { visible } from "../reports/text/visible.ts";
import { fullTitle, placeOf } from "../reports/wording.ts";
import type { Rules } from "../rescoring/rules.ts";
import { markedScore } from "../scoring/line.ts";
import type { CommentRecord, MarkRecord, MarksLog } from "../store/mark-records.ts";
import { commentsInForce, commentsOnWork, marksInForce, secondLogOf } from "../store/marks-log.ts";
import { rulesFor, standingMark } from "./class-index.ts";
import { isBlindTo, pileOf, progressOf } from "./overview.ts";
import type { Choice, PlacedComment, ShownItem, ShownStock, WorkState } from "./protocol.ts";
import type { ServedClass, ServedWork, Viewer } from "./served-class.ts";

export function workStateOf(served: ServedClass, viewer: Viewer, work: ServedWork, marked: MarkedStudent): WorkState {
  const { record, result, submission, log } = marked;
  const rules = rulesFor(served.store, record.assignment);
  const mask = served.maskOf(work);
  const isBlind = isBlindTo(served, work, viewer.name);
  const seesAll = viewer.isInstructor && !isBlind;
  const own = served.tasksOf(work, viewer.name);

  const items = work.tasks.flatMap(({ item: id }): ShownItem[] => {
    const [item, task] = [rules.items.get(id), own.find((each) => each.item === id)];
    if (item === undefined || (task === undefined && !seesAll)) return [];
    const isSecond = task?.isSecond ?? false;
    const shown = itemAsMarked(rules, item, isSecond ? secondLogOf(log) : log, submission, mask);
    const isOthers = shown.mark !== undefined && shown.mark.author !== viewer.name;
    const owner = served.ownerOf(work.student, id, isSecond ? "second" : "first");
    return [{ ...shown, owner, isSecond, isMine: task !== undefined, canMark: !isOthers }];
  });

  const isOwn = ({ author }: CommentRecord): boolean => author === viewer.name;
  const comments = [
    ...commentsInForce(log).filter((comment) => !isBlind || isOwn(comment)),
    ...commentsInForce(secondLogOf(log)).filter(isOwn),
  ];
  // The instructor may be the first marker, who must not see the second's until their own are given.
  const maySettle = seesAll && own.every(({ isDone }) => isDone);
  const ofSecond = commentsInForce(secondLogOf(log)).filter((comment) => maySettle && !isOwn(comment));
  const placed = ({
    id,
    text,
    author,
    stock,
    deduction,
    file,
    cell,
    line,
    lastLine,
    ...rest
  }: CommentRecord): PlacedComment => ({
    ...{
      id,
      author,
      stock,
      deduction,
      text: mask.comment(text),
      canChange: viewer.isInstructor || author === viewer.name,
    },
    ...(rest.submission === submission
      ? { file: file && served.fileId(file), cell, line, lastLine }
      : { earlierPlace: visible(placeOf({ file: file && mask.path(file), cell, line, lastLine })) }),
  });

  return {
    ...served.linkTo(work),
    submission,
    ...(isBlind ? { state: "pending", score: null } : { state: result.state, score: result.score }),
    reason: result.state === "pending" || !result.reason ? undefined : visible(mask.path(result.reason)),
    autoScore: result.autoScore,
    maxScore: result.maxScore,
    notes: [...result.notes, ...(seesAll ? record.flags : [])].map((note) => visible(mask.path(note))),
    items,
    comments: [
      ...followingSpec(comments, rules.assignment).map(placed),
      ...followingSpec(ofSecond, rules.assignment).map((each) => ({
        ...placed(each),
        stock: undefined,
        isSecond: true,
        canChange: false,
      })),
    ],
    stock: stockFor(served, viewer, rules),
    lines: [...rules.items.values()].filter(({ kind }) => kind === "line").map(choiceOf),
    history: seesAll ? log.marks.map((mark) => mask.text(historyLine(rules, mark))) : [],
    regradable: seesAll ? [...rules.items.values()].map(choiceOf) : [],
    ...placeInPile(served, viewer, work),
  };
}

/** What one log's mark for an item comes to, with the deductions of that log's comments. */
export function scoreIn(rules: Rules, log: MarksLog, fingerprint: string, item: Item) {
  const mark = standingMark(rules, log, fingerprint, item.id);
  const comments = followingSpec(commentsOnWork(log, fingerprint), rules.assignment);
  const deducted = deductedBy(deductingFrom(item.id, comments));
  const points = mark && (levelOf(mark, item)?.points ?? mark.points);
  if (points === undefined || item.kind !== "line" || !item.line) return { mark, points, deducted, score: points };
  return { mark, points, deducted, score: markedScore(item.line, points, isExact(mark) ? 0 : deducted) };
}

export function choiceOf({ id, kind, title, outOf, line }: Item): Choice {
  return { id, outOf, title: kind === "check" && line ? fullTitle({ line, check: { title } }) : title };
}

export function stockFor(served: ServedClass, viewer: Viewer, { assignment }: Rules): ShownStock[] {
  return stockOf(served.store, assignment)
    .filter(({ retired }) => !retired)
    .map(({ id, key, text, deduction, author }) => ({
      ...{ id, key, text, deduction },
      canChange: author !== undefined && (viewer.isInstructor || author === viewer.name),
    }));
}

function itemAsMarked(rules: Rules, item: Item, log: MarksLog, fingerprint: string, mask: Mask) {
  const { mark, points = 0, deducted, score } = scoreIn(rules, log, fingerprint, item);
  const earlier = marksInForce(log, fingerprint).find((each) => each.item === item.id);
  const doubt = earlier?.points !== undefined && doubtAbout(earlier, item, fingerprint);
  return {
    ...choiceOf(item),
    takesAway: item.kind === "line" && item.line?.counts === "deduction",
    levels: item.kind === "line" ? (item.line?.levels ?? []) : [],
    mark: mark && { points, level: mark.level, author: mark.author, exact: isExact(mark) },
    comment: earlier?.comment && mask.comment(earlier.comment),
    doubt: doubt ? `${doubt} It was ${markText(earlier)}.` : undefined,
    deducted,
    score,
  };
}

function historyLine({ items }: Rules, mark: MarkRecord): string {
  const item = items.get(mark.item);
  const start = `${localTime(mark.time)}  ${item ? choiceOf(item).title : mark.item}: `;
  const by = mark.author ? `, by ${mark.author}` : "";
  if ("removed" in mark) return visible(`${start}mark removed${by}`);
  return visible(`${start}${markText(mark)}${by}${mark.reason ? `. ${mark.reason}` : ""}`);
}

function markText({ points, outOf, level }: Mark): string {
  return points === undefined ? "a comment" : `${points} of ${outOf}${level ? ` (${level})` : ""}`;
}

/** An instructor with no pile, or outside it, steps through the whole class. */
function placeInPile(served: ServedClass, { name }: Viewer, work: ServedWork) {
  const pile = pileOf(served, name);
  const all = (): typeof pile =>
    served.works.map((each) => ({ work: each, isDone: each.tasks.every(({ markedBy }) => markedBy) }));
  const order = pile.some((each) => each.work.id === work.id) ? pile : all();
  const at = order.findIndex((each) => each.work.id === work.id);
  // Next unmarked never leads into somebody else's pile.
  const later = pile.filter((each) => each.work.id > work.id);
  const earlier = pile.filter((each) => each.work.id < work.id);
  return {
    progress: progressOf(name, pile),
    previous: order[at - 1]?.work.id,
    next: order[at + 1]?.work.id,
    nextUnmarked: [...later, ...earlier].find(({ isDone }) => !isDone)?.work.id,
  };
}
