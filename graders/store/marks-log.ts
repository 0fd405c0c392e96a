import { randomUUID } from "node:crypto";
import { hashData } from "../files/hash.ts";
import type { Mark } from "../gradebook/marks.ts";
import { lostError } from "./files.ts";
import type { Additions, Comment, CommentRecord, MarksLog, Removal, Stamp } from "./mark-records.ts";
import type { Store } from "./store.ts";

const EMPTY: MarksLog = { marks: [], comments: [] };

export function marksLogOf(store: Store, student: string): MarksLog {
  const path = store.paths.marks(store.stem(student));
  const log = store.files.json<MarksLog>(path);
  if (log !== undefined || !store.files.exists(path)) return log ?? EMPTY;
  throw lostError(path, "Put it back from a backup, or delete both and give this student's marks again.");
}

/** For a use that can do without marks that are lost, where `marksLogOf` would throw. */
export function marksLogIfWhole(store: Store, student: string): MarksLog {
  return store.files.json<MarksLog>(store.paths.marks(store.stem(student))) ?? EMPTY;
}

/** When it returns, both copies are on the disk. */
export function saveMarksLog(store: Store, student: string, log: MarksLog): void {
  store.files.writeJson(store.paths.marks(store.stem(student)), log, { flush: true });
}

export function addToMarksLog(store: Store, student: string, run: number, added: Additions): void {
  saveMarksLog(store, student, extended(marksLogOf(store, student), added, { time: new Date().toISOString(), run }));
}

function extended(log: MarksLog, added: Additions, when: Omit<Stamp, "id">): MarksLog {
  const stamped = <T>(each: T): T & Stamp => ({ ...each, id: randomUUID(), ...when });
  return {
    ...log,
    marks: [...log.marks, ...(added.marks ?? []).map(stamped)],
    comments: [...log.comments, ...(added.comments ?? []).map((comment) => ({ ...comment, ...when }))],
    ...(added.second && { second: extended(log.second ?? EMPTY, added.second, when) }),
    ...(added.choices && { choices: [...(log.choices ?? []), ...added.choices.map(stamped)] }),
  };
}

/** What the second marker gave, as a log of its own. */
export function secondLogOf({ second }: MarksLog): MarksLog {
  return second ?? EMPTY;
}

/** One mark for each item: the last that was given to this submission, or else the last that was given to any. */
export function marksInForce({ marks }: MarksLog, fingerprint: string): readonly Mark[] {
  const byItem = new Map<string, Mark>();
  for (const { id: _id, time: _time, run: _run, ...mark } of marks) {
    if ("removed" in mark) byItem.delete(mark.item);
    else if (mark.submission === fingerprint || byItem.get(mark.item)?.submission !== fingerprint) {
      byItem.set(mark.item, mark);
    }
  }
  return [...byItem.values()];
}

/** The last version of each comment that stands, on whichever submission. */
export function commentsInForce({ comments }: MarksLog): readonly CommentRecord[] {
  return [...new Map(comments.map((comment) => [comment.id, comment])).values()].filter(({ removed }) => !removed);
}

/** Those on one submission. Only they can cost points. */
export function commentsOnWork(log: MarksLog, fingerprint: string): readonly CommentRecord[] {
  return commentsInForce(log).filter(({ submission }) => submission === fingerprint);
}

/** What to add, for the marks and comments on a submission to be as they were after a run. Undefined if they are. */
export function changesBackTo(log: MarksLog, number: number, fingerprint: string): Additions | undefined {
  const isOld = ({ run }: Stamp): boolean => run <= number;
  const old = { marks: log.marks.filter(isOld), comments: log.comments.filter(isOld) };
  const [marksThen, marksNow] = [marksInForce(old, fingerprint), marksInForce(log, fingerprint)];
  const [commentsThen, commentsNow] = [commentsInForce(old), commentsInForce(log)];
  const lackedBy = <T extends object>(others: readonly T[]) => {
    const contents = others.map((each) => hashData({ ...each, time: undefined, run: undefined }));
    return (each: T): boolean => !contents.includes(hashData({ ...each, time: undefined, run: undefined }));
  };
  const marks = [
    ...marksNow.filter(lackedBy(marksThen)).map(({ item }): Removal => ({ item, removed: true })),
    ...marksThen.filter(lackedBy(marksNow)),
  ];
  const comments = [
    ...commentsNow.filter(lackedBy(commentsThen)).map((comment): Comment => ({ ...comment, removed: true })),
    ...commentsThen.filter(lackedBy(commentsNow)),
  ];
  return marks.length + comments.length > 0 ? { marks, comments } : undefined;
}
