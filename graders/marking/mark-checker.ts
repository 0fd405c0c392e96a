import { hashData } from "../files/hash.ts";
import { followingSpec } from "../gradebook/deductions.ts";
import { FINAL_SCORE, type Item, type Mark } from "../gradebook/marks.ts";
import { mergeMarks, type Offered, readMark } from "../gradebook/marks-merge.ts";
import type { MarkRow } from "../gradebook/marks-sheet.ts";
import { ownVerdicts } from "../rescoring/assess.ts";
import type { OpenRun } from "../rescoring/open-run.ts";
import type { Rules } from "../rescoring/rules.ts";
import { didYouMean } from "../spec/spelling.ts";
import { asNumber, type Directory, directoryOf, idsOf } from "../store/directory.ts";
import { commentsOnWork, marksInForce, marksLogOf } from "../store/marks-log.ts";
import { fingerprintOf, type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { groupBy } from "../submissions/paths.ts";

export interface CheckedMarks {
  /** By student: the marks that are new or changed. */
  readonly changed: ReadonlyMap<string, readonly Mark[]>;
  /** Where there is any, no mark may be taken. */
  readonly problems: readonly string[];
}

/** Checks what markers typed against the class, the rubric and the marks so far. It reads only the students named. */
export async function checkMarks(run: OpenRun, rows: readonly MarkRow[], replace: boolean): Promise<CheckedMarks> {
  const { store } = run;
  const recordFor = finderIn(store);
  const offered: Offered[] = [];
  const problems: string[] = [];
  for (const row of rows) {
    const record = recordFor(row);
    const found = typeof record === "string" ? record : await offeredBy(run, row, record);
    if (typeof found !== "string") offered.push(...found);
    else problems.push(row.where ? `${row.where}: ${found}` : found);
  }
  const changed = new Map<string, readonly Mark[]>();
  for (const [student, own] of groupBy(offered, ({ mark }) => mark.student)) {
    const record = store.record(student) as StudentRecord;
    const { items, assignment } = run.rulesFor(record.assignment);
    const submission = fingerprintOf(submissionOf(record));
    const log = marksLogOf(store, student);
    const comments = followingSpec(commentsOnWork(log, submission), assignment);
    const deductedFrom = new Set(comments.flatMap(({ deduction }) => deduction?.item ?? []));
    const merged = mergeMarks(marksInForce(log, submission), own, { items, submission, replace, deductedFrom });
    if (merged.changed.length > 0) changed.set(student, merged.changed);
    problems.push(...merged.conflicts);
  }
  return { changed, problems };
}

export function marksOf(store: Store, record: StudentRecord): readonly Mark[] {
  return marksInForce(marksLogOf(store, record.student), fingerprintOf(submissionOf(record)));
}

/** The student, and the members of their group who were graded on the same files. */
export function sharersOf(store: Store, record: StudentRecord): readonly StudentRecord[] {
  if (record.listed.group === undefined) return [record];
  const others = directoryOf(store)
    .groupOf(record.listed)
    .flatMap(({ id }) => (id !== record.student && store.record(id)) || []);
  return [record, ...others.filter((other) => submissionOf(other).stored === submissionOf(record).stored)];
}

/** Names a student of one assignment in a form that no spreadsheet takes for a number or a date. */
export function tagOf(assignment: string, student: string): string {
  return `s${hashData([assignment, student]).slice(0, 10)}`;
}

/** The keys of the checks that ask for a person themselves, and do not just wait for another check that does. */
export async function askingForPerson(store: Store, rules: Rules, record: StudentRecord): Promise<ReadonlySet<string>> {
  const verdicts = await ownVerdicts(store, rules, record);
  return new Set(verdicts.filter(([, { status }]) => status === "review").map(([key]) => key));
}

/** The marks that a row stands for: one for each member of a group, unless it overrides. A string is a problem. */
async function offeredBy(run: OpenRun, row: MarkRow, record: StudentRecord): Promise<readonly Offered[] | string> {
  const { store } = run;
  const rules = run.rulesFor(record.assignment);
  const item = itemNamed(rules, row.item);
  if (typeof item === "string") return item;
  if (item.kind === "score" && row.comment) return "A final score takes no comment: the student reads its reason.";
  const given = row.mark === "" ? {} : readMark(row.mark, item);
  if (typeof given === "string") return given;
  const submission = submissionOf(record);
  if (submission.kind !== "work" && item.kind !== "score") {
    return `${record.student} has no work on record to mark. To give a score all the same: goldstar marks set, with no --item.`;
  }
  const asksForPerson =
    item.kind === "check" ? (await askingForPerson(store, rules, record)).has(item.id) : item.line?.manual;
  const overrides = given.points !== undefined && !asksForPerson;
  const earlier = overrides
    ? marksOf(store, record).find((mark) => mark.item === item.id && mark.overrides)
    : undefined;
  // A row that was written to confirm an override carries its reason on.
  const reason = row.reason ?? (row.ref === undefined ? undefined : earlier?.reason);
  const author = row.marker ?? earlier?.author;
  if (overrides && (reason === undefined || author === undefined)) {
    const what = item.kind === "score" ? "A final score" : `${item.id} is scored automatically, so a mark for it`;
    return `${what} is an override, and needs a marker and a reason: --marker and --reason, or the columns marker and reason.`;
  }
  const { comment, where, lessDeductions } = row;
  const mark = { item: item.id, ...given, outOf: row.outOf ?? item.outOf, comment, author, reason, lessDeductions };
  const marked = row.ref?.split("-")[1];
  const earlierWork = marked === fingerprintOf(submission) ? undefined : marked;
  return (overrides ? [record] : sharersOf(store, record)).map((member) => {
    const about = { student: member.student, submission: earlierWork ?? fingerprintOf(submissionOf(member)) };
    return { mark: { ...about, ...mark, ...(overrides && { overrides }) }, where };
  });
}

function itemNamed({ items }: Rules, typed: string): Item | string {
  const item = items.get(typed) ?? [...items.values()].find(({ id }) => id.toLowerCase() === typed.toLowerCase());
  const ids = [...items.keys()].filter((id) => id !== FINAL_SCORE);
  return item ?? `the rubric has no line or check "${typed}".${didYouMean(typed, ids)}`;
}

/** A sheet that we wrote names its students by tag, which survives a spreadsheet's turning 007 into 7. */
function finderIn(store: Store): (row: MarkRow) => StudentRecord | string {
  let directory: Directory | undefined;
  let byTag: ReadonlyMap<string, string> | undefined;
  return ({ student: typed, ref }) => {
    const own = ref === undefined ? store.record(typed) : undefined;
    if (own !== undefined) return own;
    directory ??= directoryOf(store);
    const named = directory.find(typed);
    const nobody = `there is no student "${typed}" in this class.`;
    if (ref === undefined) return (typeof named === "object" ? store.record(named.id) : named) ?? nobody;
    byTag ??= tagsOf(store.manifest.assignment, directory);
    const [tag = ""] = ref.split("-");
    const tagged = byTag.get(tag);
    if (tagged === undefined) return `the ref ${tag} is not of this class. Is the sheet for another assignment?`;
    if (typeof named === "object" && named.id !== tagged && asNumber(tagged) !== asNumber(typed)) {
      return `the row names ${typed}, but its ref is ${tagged}'s. If you added the row, leave its ref blank.`;
    }
    return store.record(tagged) ?? nobody;
  };
}

/** A sheet may have been written while a student still had a second row, under another of their ids. */
function tagsOf(assignment: string, { students }: Directory): ReadonlyMap<string, string> {
  const others = students.flatMap((student) => idsOf(student).map((id) => [id, student.id] as const));
  const own = students.map(({ id }) => [id, id] as const);
  return new Map([...others, ...own].map(([id, student]) => [tagOf(assignment, id), student]));
}
