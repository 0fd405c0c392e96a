import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { doubtAbout } from "../gradebook/marks.ts";
import { type Question, writeMarkSheet } from "../gradebook/marks-sheet.ts";
import { UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import { explainAsText } from "../reports/explain.ts";
import { fingerprintOf, ownVerdicts, type Rules, rulesOf } from "../rescoring/assess.ts";
import { assignmentInForce } from "../rescoring/rescore.ts";
import { claimStem } from "../store/layout.ts";
import { recordOf } from "../store/output.ts";
import { lastOf, type StudentRecord, submissionOf } from "../store/record.ts";
import { readStaff } from "../store/staff.ts";
import { Store } from "../store/store.ts";
import { groupBy, listOf } from "../submissions/paths.ts";

/** What awaits staff, as lines to print. */
export async function listQuestions(folder: string): Promise<string[]> {
  const { questions, others } = await questionsIn(folder);
  const lines = [...groupBy(questions.flat(), ({ item }) => item.id).values()].map((all) => {
    const [{ item }, ids] = [all[0], all.map(({ student }) => student)];
    return `  ${item.id} (out of ${item.outOf}), ${counted(ids.length, "student")}: ${listOf(ids, 8)}`;
  });
  return [
    ...(lines.length === 0 ? ["Nothing awaits a mark."] : ["Awaiting a mark:", ...lines]),
    ...(others.length === 0 ? [] : ["Pending for another reason:", ...others.map((line) => `  ${line}`)]),
    ...(lines.length === 0 ? [] : ["", `Write sheets for the markers: goldstar marks sheets ${folder} --out sheets`]),
  ];
}

/** Each marker gets whole students, and an equal number of them. Gives lines to print. */
export async function writeSheets(folder: string, out: string, markers: readonly string[] = []): Promise<string[]> {
  const { questions } = await questionsIn(folder);
  if (questions.length === 0) return ["Nothing awaits a mark, so no sheet was written."];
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

/** Names a student of one assignment in a form that no spreadsheet takes for a number or a date. */
export function tagOf(assignment: string, student: string): string {
  return `s${hashData([assignment, student]).slice(0, 10)}`;
}

/** The keys of the checks that ask for a person themselves, and do not just wait for another check that does. */
export async function askingForPerson(store: Store, rules: Rules, student: string): Promise<ReadonlySet<string>> {
  const submission = submissionOf(recordOf(store, student));
  if (submission.kind !== "work") return new Set();
  const verdicts = await ownVerdicts(rules, student, submission, store.observations(submission));
  return new Set(verdicts.filter(([, { status }]) => status === "review").map(([key]) => key));
}

/** By student. A group that shares a submission is asked about once. */
async function questionsIn(folder: string): Promise<{ questions: Question[][]; others: string[] }> {
  const store = new Store(folder);
  const rules = rulesOf(assignmentInForce(store, folder), readStaff(store.layout), store.layout.decisions);
  const asked = new Set<string>();
  const questions: Question[][] = [];
  const others: string[] = [];
  for (const student of store.students()) {
    const record = recordOf(store, student);
    const { state } = lastOf(record.history);
    if (submissionOf(record).kind !== "work" || (state !== "pending" && state !== "error")) continue;
    const result = store.result(student);
    const all = questionsFor(rules, record, result, await askingForPerson(store, rules, student));
    if (all.length === 0 && state === "pending") others.push(`${student}: ${result.reason}`);
    const subject = ({ item }: Question): string =>
      hashData([record.listed.group ?? [student], fingerprintOf(submissionOf(record)), item.id]);
    const fresh = all.filter((question) => !asked.has(subject(question)));
    for (const question of fresh) asked.add(subject(question));
    if (fresh.length > 0) questions.push(fresh);
  }
  return { questions, others };
}

function questionsFor(
  { items, marks, assignment }: Rules,
  record: StudentRecord,
  result: Result,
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
  for (const mark of marks.get(student) ?? []) {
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
