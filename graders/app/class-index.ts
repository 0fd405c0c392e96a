import { statSync } from "node:fs";
import { setImmediate as letOthersRun } from "node:timers/promises";
import { doubtAbout, type Mark } from "../gradebook/marks.ts";
import { askingForPerson } from "../marking/mark-checker.ts";
import type { Task } from "../marking/piles.ts";
import { keyedChecksOf } from "../reports/wording.ts";
import { type Rules, rulesOf } from "../rescoring/rules.ts";
import type { MarksLog } from "../store/mark-records.ts";
import { marksInForce, marksLogIfWhole, secondLogOf } from "../store/marks-log.ts";
import { fingerprintOf, lastOf, type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";

/** What the app keeps in memory of one student, for lists and progress. A change never rests on it alone. */
export interface IndexedStudent extends Pick<StudentRecord, "student" | "listed" | "flags"> {
  readonly grade: Pick<StudentRecord["history"][number], "state" | "score" | "autoScore">;
  readonly reason?: string;
  readonly stored?: string;
  readonly fingerprint: string;
  readonly log: MarksLog;
  readonly tasks: readonly Task[];
}

const BETWEEN_PAUSES = 4;

/** The class as it is on disk. Other commands write there too, so `refresh` looks for what they changed. */
export class ClassIndex {
  readonly #students = new Map<string, { readonly stamp: string; readonly row: IndexedStudent }>();
  #rows: readonly IndexedStudent[] | undefined;

  constructor(private readonly store: Store) {}

  /** The same array for as long as nothing changes. */
  get rows(): readonly IndexedStudent[] {
    this.#rows ??= [...this.#students.values()].map(({ row }) => row);
    return this.#rows;
  }

  async refresh(): Promise<void> {
    const stems = new Set(this.store.stems());
    for (const stem of this.#students.keys()) if (!stems.has(stem)) this.#forget(stem);
    let paused = performance.now();
    for (const stem of stems) {
      await this.#read(stem);
      if (performance.now() - paused < BETWEEN_PAUSES) continue;
      await letOthersRun();
      paused = performance.now();
    }
  }

  async update(students: readonly string[]): Promise<void> {
    for (const student of students) await this.#read(this.store.stem(student));
  }

  async #read(stem: string): Promise<void> {
    const stamp = this.#stampOf(stem);
    if (this.#students.get(stem)?.stamp === stamp) return;
    const record = this.store.recordAt(stem);
    if (record === undefined) return this.#forget(stem);
    const row = await rowOf(this.store, record);
    // A mark may have come in meanwhile, and its row must not be replaced by this older one.
    if (stamp !== this.#stampOf(stem)) return this.#read(stem);
    this.#students.set(stem, { stamp, row });
    this.#rows = undefined;
  }

  #forget(stem: string): void {
    if (this.#students.delete(stem)) this.#rows = undefined;
  }

  /** Every file is replaced whole, so one that has changed is a new file. */
  #stampOf(stem: string): string {
    const { student, marks, result } = this.store.paths;
    const stats = [student, marks, result].map((pathOf) => statSync(pathOf(stem), { throwIfNoEntry: false }));
    return stats.map((each) => `${each?.ino} ${each?.mtimeMs}`).join();
  }
}

export function rulesFor(store: Store, assignment: string): Rules {
  return rulesOf(store, store.assignment(assignment), store.snapshot(store.lastRun.snapshot));
}

/** An item's mark, unless it has none or must be marked again. */
export function standingMark(rules: Rules, log: MarksLog, fingerprint: string, id: string): Mark | undefined {
  const item = rules.items.get(id);
  const mark = marksInForce(log, fingerprint).find((each) => each.item === id);
  return item && mark?.points !== undefined && doubtAbout(mark, item, fingerprint) === undefined ? mark : undefined;
}

export function authorOf(mark: Mark): string {
  return mark.author ?? "staff";
}

async function rowOf(store: Store, record: StudentRecord): Promise<IndexedStudent> {
  const { student, listed, flags } = record;
  const submission = submissionOf(record);
  const [grade, fingerprint, log] = [
    lastOf(record.history),
    fingerprintOf(submission),
    marksLogIfWhole(store, student),
  ];
  const row = { student, listed, flags, grade, fingerprint, log, stored: submission.stored };
  if (submission.kind !== "work") return { ...row, reason: submission.reason, tasks: [] };
  const rules = rulesFor(store, record.assignment);
  const task = (item: string, line: string): Task => {
    const [first, second] = [log, secondLogOf(log)].map((each) => standingMark(rules, each, fingerprint, item));
    return { item, line, markedBy: first && authorOf(first), secondMarkedBy: second && authorOf(second) };
  };
  const result = store.resultIfWhole(student);
  const answered = marksInForce(log, fingerprint).flatMap(({ item, overrides }) => (overrides ? [] : [item]));
  const open = (result ? keyedChecksOf(result) : []).filter(
    ({ key, check }) => check.status === "review" || answered.includes(key),
  );
  const asking = open.length > 0 ? await askingForPerson(store, rules, record) : new Set();
  const tasks = [
    ...rules.assignment.rubric.filter(({ manual }) => manual).map(({ id }) => task(id, id)),
    ...open.filter(({ key }) => asking.has(key)).map(({ key, line }) => task(key, line.id)),
  ];
  return { ...row, tasks: grade.state === "excused" ? [] : tasks };
}
