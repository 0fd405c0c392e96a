import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { doubtAbout, type Mark } from "../gradebook/marks.ts";
import { type Question, writeMarkSheet } from "../gradebook/marks-sheet.ts";
import { UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import { counted, studentLabel } from "../model/wording.ts";
import { explainAsText } from "../reports/explain.ts";
import { type Rules, rulesOf } from "../rescoring/rules.ts";
import { fingerprintOf, lastOf, type StudentRecord, submissionOf } from "../store/record.ts";
import { snapshotToday } from "../store/snapshot.ts";
import { claimStem } from "../store/stems.ts";
import { Store } from "../store/store.ts";
import { groupBy, inOrder, listOf } from "../submissions/paths.ts";
import { askingForPerson, marksOf, tagOf } from "./mark-checker.ts";

interface Awaiting {
  /** By student. */
  readonly questions: Question[][];
  /** A line for each student who is pending, though there is nothing to mark. */
  readonly others: readonly string[];
  /** How to name each student, by id. A sheet holds ids alone. */
  readonly labels: ReadonlyMap<string, string>;
}

/** What awaits staff, as lines to print. */
export async function listQuestions(folder: string): Promise<string[]> {
  const { questions, others, labels } = await questionsIn(folder);
  const lines = [...groupBy(questions.flat(), ({ item }) => item.id).values()].map((all) => {
    const [{ item }, who] = [all[0], all.map(({ student }) => labels.get(student) ?? student)];
    return `  ${item.id} (out of ${item.outOf}), ${counted(who.length, "student")}: ${listOf(who, 8)}`;
  });
  return [
    ...(lines.length === 0 ? ["Nothing awaits a mark."] : ["Awaiting a mark:", ...lines]),
    ...(others.length === 0 ? [] : ["Pending for another reason:", ...others.map((line) => `  ${line}`)]),
    ...(lines.length === 0
      ? []
      : [
          "",
          `Mark in a browser: goldstar serve ${folder}`,
          `Write sheets for the markers: goldstar marks sheets ${folder} --out sheets`,
        ]),
  ];
}

/** Each marker gets whole students, and an equal number of them, in a shuffled order. Gives lines to print. */
export async function writeSheets(folder: string, out: string, markers: readonly string[] = []): Promise<string[]> {
  const { questions } = await questionsIn(folder);
  if (questions.length === 0) return ["Nothing awaits a mark, so no sheet was written."];
  // A ref starts with a hash of the assignment and the student: the same order each time, and another for each assignment.
  questions.sort(([a], [b]) => inOrder(a?.ref ?? "", b?.ref ?? ""));
  const taken = new Set<string>();
  const sheets = (markers.length > 0 ? markers : [undefined]).map((marker, index, { length }) => {
    const mine = questions.filter((_, position) => Math.floor((position * length) / questions.length) === index);
    return {
      path: join(out, `${claimStem(marker ?? "marks", taken)}.csv`),
      mine,
      text: writeMarkSheet(mine.flat(), marker),
    };
  });
  const wanted = sheets.filter(({ mine }) => mine.length > 0);
  const inUse = wanted.find(({ path, text }) => existsSync(path) && readFileSync(path, "utf8") !== text);
  if (inUse) throw new UsageError(`${inUse.path} is already there, and may hold marks. Give --out another folder.`);
  for (const { path, text } of wanted) writeAtomically(path, text);
  return [
    ...wanted.map(
      ({ path, mine }) => `${path}: ${counted(mine.flat().length, "row")} for ${counted(mine.length, "student")}`,
    ),
    `When they are filled in: goldstar marks merge ${folder} ${out}`,
  ];
}

/** A group that shares a submission is asked about once. */
async function questionsIn(folder: string): Promise<Awaiting> {
  const store = new Store(folder);
  const snapshot = snapshotToday(store);
  const asked = new Set<string>();
  const questions: Question[][] = [];
  const others: string[] = [];
  const labels = new Map<string, string>();
  for (const record of store.records()) {
    const { student } = record;
    const { state } = lastOf(record.history);
    if (submissionOf(record).kind !== "work" || (state !== "pending" && state !== "error")) continue;
    const result = store.result(student);
    labels.set(student, studentLabel(result));
    const rules = rulesOf(store, store.assignment(record.assignment), snapshot);
    const all = questionsFor(
      rules,
      record,
      result,
      marksOf(store, record),
      await askingForPerson(store, rules, record),
    );
    if (all.length === 0 && state === "pending") others.push(`${studentLabel(result)}: ${result.reason}`);
    const subject = ({ item }: Question): string =>
      hashData([record.listed.group ?? [student], submissionOf(record).stored, item.id]);
    const fresh = all.filter((question) => !asked.has(subject(question)));
    for (const question of fresh) asked.add(subject(question));
    if (fresh.length > 0) questions.push(fresh);
  }
  return { questions, others, labels };
}

function questionsFor(
  { items, assignment }: Rules,
  record: StudentRecord,
  result: Result,
  marks: readonly Mark[],
  asking: ReadonlySet<string>,
): Question[] {
  const { student } = record;
  const fingerprint = fingerprintOf(submissionOf(record));
  const about = new Map<string, string>();
  for (const line of result.rubric.filter(({ score }) => score === null)) {
    if (line.manual) about.set(line.id, "");
    for (const check of line.checks) {
      const key = `${line.id}/${check.id}`;
      if (check.status === "review" && asking.has(key)) about.set(key, explainAsText(check));
    }
  }
  for (const mark of marks) {
    const item = items.get(mark.item);
    const doubt = item && doubtAbout(mark, item, fingerprint);
    if (doubt === undefined || !record.flags.includes(doubt)) continue;
    about.set(
      mark.item,
      [`${doubt} It was ${mark.points}${mark.author ? `, from ${mark.author}` : ""}.`, mark.comment]
        .filter(Boolean)
        .join(" "),
    );
  }
  const ref = `${tagOf(assignment.id, student)}-${fingerprint}`;
  return [...items.values()].flatMap((item) =>
    about.has(item.id) ? [{ student, item, ref, about: about.get(item.id) ?? "" }] : [],
  );
}
