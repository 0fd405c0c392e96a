import { hashData } from "../files/hash.ts";
import { groupBy } from "../submissions/paths.ts";
import { doubtAbout, type Item, type Mark } from "./marks.ts";

/** A mark on its way in. `where` is its file and line, for messages. */
export interface Offered {
  readonly mark: Mark;
  readonly where: string;
}

export interface Merging {
  readonly items: ReadonlyMap<string, Item>;
  /** The fingerprint of the student's present submission. */
  readonly submission: string;
  /** A new mark may take the place of one that was merged earlier. */
  readonly replace: boolean;
  /** The lines from which comments take points. */
  readonly deductedFrom?: ReadonlySet<string>;
}

export interface Merged {
  /** The marks that are new, or differ from those stored. */
  readonly changed: readonly Mark[];
  /** Where there is any, `changed` must not be used. */
  readonly conflicts: readonly string[];
}

/** For one student. Which sheet comes first never decides a mark. */
export function mergeMarks(stored: readonly Mark[], offered: readonly Offered[], merging: Merging): Merged {
  const marks = new Map(stored.map((mark) => [mark.item, mark]));
  const byItem = groupBy(offered, ({ mark }) => mark.item);
  const isCurrent = (mark: Mark): boolean => {
    const item = merging.items.get(mark.item);
    return item !== undefined && doubtAbout(mark, item, merging.submission) === undefined;
  };
  const conflicts: string[] = [];
  const changed: Mark[] = [];
  for (const [item, all] of byItem) {
    const old = marks.get(item);
    const standing = old && isCurrent(old) ? old : undefined;
    // An old sheet, about work that has been replaced, never displaces a mark for the present work.
    const current = all.filter(({ mark }) => isCurrent(mark) && mark.points !== undefined);
    const rivals =
      current.length > 0 || standing?.points !== undefined ? all.filter(({ mark }) => isCurrent(mark)) : all;
    const earlier =
      standing && !merging.replace ? [{ mark: standing, where: "merged earlier; --replace overrules it" }] : [];
    const given = [...earlier, ...rivals].filter(({ mark }) => mark.points !== undefined);
    if (new Set(given.map(({ mark }) => mark.points)).size > 1) conflicts.push(conflictOf(given));
    // The numbers agree, but the earlier one has deductions taken off, and the new one would cancel those.
    else if (given.length > 1 && earlier[0]?.mark.lessDeductions && merging.deductedFrom?.has(item))
      conflicts.push(`${conflictOf(given)} Comments take points off the first, and would not off the second.`);
    const mark = combined(rivals, old, merging.replace);
    if (mark !== undefined && hashData(mark) !== hashData(old)) changed.push(mark);
  }
  return { changed, conflicts };
}

/** A mark as a person typed it: a level, or a number within range. A string says what is wrong. */
export function readMark(typed: string, item: Item): Pick<Mark, "points" | "level"> | string {
  const text = typed.trim();
  const levels = item.kind === "line" ? (item.line?.levels ?? []) : [];
  const level =
    levels.find(({ id }) => id === text) ?? levels.find(({ id }) => id.toLowerCase() === text.toLowerCase());
  if (level !== undefined) return { points: level.points, level: level.id };
  const most = item.most ?? item.outOf;
  const named = levels.length > 0 ? `, or a level: ${levels.map(({ id }) => id).join(", ")}` : "";
  const rule = `Give a number from 0 to ${most}${named}.`;
  const number = text.replace(/^[−–]/, "-").replace(",", ".");
  if (!/^[+-]?(\d+\.?\d*|\.\d+)$/.test(number)) return `"${typed}" is not a mark for ${item.id}. ${rule}`;
  const takesAway = item.kind === "line" && item.line?.counts === "deduction";
  const points = takesAway ? Math.abs(Number(number)) : Number(number) + 0;
  return points < 0 || points > most ? `${text} is out of range for ${item.id}. ${rule}` : { points };
}

/** Markers who agree on the points are all heard: their comments are joined. A new mark with none keeps the old. */
function combined(rivals: readonly Offered[], old: Mark | undefined, replace: boolean): Mark | undefined {
  const marks = rivals.map(({ mark }) => mark);
  const scored = marks.find(({ points }) => points !== undefined);
  const base = scored ?? (old?.points === undefined ? marks[0] : old);
  if (base === undefined) return undefined;
  const comments = marks.flatMap(({ comment }) => (comment === undefined ? [] : [comment]));
  // A marker's new comment replaces their own earlier one, but not another person's.
  const sameVoice = replace || marks.some(({ author }) => author === old?.author);
  const kept =
    old?.submission === base.submission && old.comment && (comments.length === 0 || !sameVoice) ? [old.comment] : [];
  const all = [...new Set([...kept, ...comments])].filter(Boolean);
  const comment = all
    .filter((each) => !all.some((other) => other !== each && other.split("\n").includes(each)))
    .join("\n");
  return { ...base, comment: comment || undefined };
}

function conflictOf(given: readonly Offered[]): string {
  const [{ student = "", item = "" } = {}] = given.map(({ mark }) => mark);
  const sides = given.map(({ mark, where }) => `${mark.points}${mark.author ? ` from ${mark.author}` : ""} (${where})`);
  return `Conflict over ${item} for ${student}: ${sides.join(" against ")}.`;
}
