import { FINAL_SCORE, type Item, type Mark } from "../gradebook/marks.ts";
import { type Offered, readMark } from "../gradebook/marks-merge.ts";
import type { MarkRow } from "../gradebook/marks-sheet.ts";
import { fingerprintOf, type Rules } from "../rescoring/assess.ts";
import { didYouMean } from "../spec/spelling.ts";
import { recordOf } from "../store/output.ts";
import { submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import type { Student } from "../submissions/student.ts";
import { asNumber, Directory } from "./directory.ts";
import { askingForPerson, tagOf } from "./questions.ts";

/** Checks what markers typed against the class and the rubric. */
export class Offers {
  readonly #directory: Directory;
  readonly #byTag = new Map<string, Student>();
  readonly #fingerprints = new Map<string, string>();

  constructor(
    private readonly store: Store,
    private readonly rules: Rules,
  ) {
    for (const student of store.students()) {
      const record = recordOf(store, student);
      this.#byTag.set(tagOf(rules.assignment.id, student), record.listed);
      this.#fingerprints.set(student, fingerprintOf(submissionOf(record)));
    }
    this.#directory = new Directory(this.#byTag.values());
  }

  readonly submissionOf = (student: string): string => this.#fingerprints.get(student) ?? "";

  /** The marks that a row stands for: one for each member of a group, unless it overrides. A string is a problem. */
  async from(row: MarkRow): Promise<readonly Offered[] | string> {
    const [tag, marked] = row.ref?.split("-") ?? [];
    const student = this.#student(row.student, tag);
    if (typeof student === "string") return student;
    const item = this.item(row.item);
    if (typeof item === "string") return item;
    if (item.kind === "score" && row.comment) return "A final score takes no comment: the student reads its reason.";
    const given = row.mark === "" ? {} : readMark(row.mark, item);
    if (typeof given === "string") return given;
    const present = this.submissionOf(student.id);
    if (present === "none" && item.kind !== "score") {
      return `${student.id} has no work on record to mark. To give a score all the same: goldstar marks set, with no --item.`;
    }
    const earlier = this.rules.marks.get(student.id)?.find((mark) => mark.item === item.id);
    // A row that was written to confirm an override carries its reason on.
    const reason = row.reason ?? (row.ref === undefined ? undefined : earlier?.reason);
    const author = row.marker ?? (reason === undefined ? undefined : earlier?.author);
    const overrides = given.points !== undefined && !(await this.#asksForPerson(student.id, item));
    if (overrides && (reason === undefined || author === undefined)) {
      const what = item.kind === "score" ? "A final score" : `${item.id} is scored automatically, so a mark for it`;
      return `${what} is an override, and needs an author and a reason: --marker and --reason, or the columns marker and reason.`;
    }
    const mark: Omit<Mark, "student"> = {
      item: item.id,
      ...given,
      outOf: row.outOf ?? item.outOf,
      comment: row.comment,
      author,
      reason: overrides ? reason : undefined,
      submission: marked ?? present,
    };
    const members = overrides
      ? [student]
      : this.#directory.groupOf(student).filter(({ id }) => this.submissionOf(id) === present);
    return members.map(({ id }) => ({ mark: { student: id, ...mark }, where: row.where }));
  }

  item(typed: string): Item | string {
    const { items } = this.rules;
    const item = items.get(typed) ?? [...items.values()].find(({ id }) => id.toLowerCase() === typed.toLowerCase());
    const ids = [...items.keys()].filter((id) => id !== FINAL_SCORE);
    return item ?? `the rubric has no line or check "${typed}".${didYouMean(typed, ids)}`;
  }

  /** A sheet that we wrote names its students by tag, which survives a spreadsheet's turning 007 into 7. */
  #student(typed: string, tag: string | undefined): Student | string {
    const named = this.#directory.find(typed);
    if (tag === undefined) return named ?? `there is no student "${typed}" in this class.`;
    const tagged = this.#byTag.get(tag);
    if (tagged === undefined) return `the ref ${tag} is not of this class. Is the sheet for another assignment?`;
    const other = typeof named === "object" && named !== tagged && asNumber(tagged.id) !== asNumber(typed);
    return other
      ? `the row names ${typed}, but its ref is ${tagged.id}'s. If you added the row, leave its ref blank.`
      : tagged;
  }

  async #asksForPerson(student: string, item: Item): Promise<boolean> {
    if (item.kind !== "check") return item.line?.manual ?? false;
    return (await askingForPerson(this.store, this.rules, student)).has(item.id);
  }
}
