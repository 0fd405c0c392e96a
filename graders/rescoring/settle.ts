import { hashData } from "../files/hash.ts";
import type { Observations } from "../model/observation.ts";
import type { Result } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import {
  type Entry,
  type Kept,
  type Person,
  type StudentRecord,
  type Submission,
  submissionOf,
} from "../store/record.ts";
import { readIfThere, storedText } from "../store/stored.ts";
import { assess, fingerprintOf } from "./assess.ts";
import { floorOf, keptNow } from "./keep-higher.ts";
import { differences, type Move } from "./moves.ts";
import { type Listed, listedOf, publishStudent } from "./publish.ts";
import type { Session } from "./session.ts";

export interface Update {
  readonly person: Person;
  readonly submission: Submission;
  /** These two are read from the store unless given. */
  readonly observations?: Observations;
  readonly work?: Work;
  /** `--keep-higher`, `--no-keep-higher`, or exactly what is to be kept. */
  readonly keep?: boolean | readonly Kept[];
}

/** All that a run remembers of a student, so that its memory does not grow with their work. */
export interface Settled extends Listed {
  readonly isNew: boolean;
  readonly keptHigher: boolean;
  readonly move?: Move;
}

/**
 * Works out one student's result and stores it. The old result is put aside first, and the new one is written last, so
 * a run that dies anywhere in between does this again and arrives at the same files.
 */
export async function settle(session: Session, record: StudentRecord | undefined, update: Update): Promise<Settled> {
  const { writer, run } = session;
  const { store } = writer;
  const { layout } = store;
  const { person, submission, keep } = update;
  const stem = store.stem(person.student);
  const history = record?.history.filter((entry) => entry.run < run.number) ?? [];
  const earlier = history.at(-1);

  const observations = update.observations ?? (submission.kind === "work" ? store.observations(submission) : {});
  const kept =
    typeof keep === "object"
      ? keep
      : record && earlier
        ? await keptNow(session, record, earlier, { submission, wish: keep })
        : [];
  const atLeast = record && (await floorOf(session, record, kept));
  const { result, flags } = await assess(session.rules, person, { submission, observations }, atLeast);
  const text = `${JSON.stringify(result, null, 2)}\n`;

  const onDisk = readIfThere(layout.result(stem));
  const before = earlier && (readIfThere(layout.replaced(run.number, stem)) ?? onDisk);
  const submissions = [...(record?.submissions ?? [])];
  const known = submissions.map(hashData).indexOf(hashData(submission));
  const { state, score, autoScore } = result;
  const standing = { submission: known >= 0 ? known : submissions.push(submission) - 1, kept, state, score, autoScore };
  const why =
    record && earlier ? whyChanged(session, submissionOf(record, earlier), submission, before, text, result) : [];
  const entry: Entry = { run: run.number, ...standing, why };
  const same = earlier && (before ?? text) === text && hashData({ ...earlier, ...standing }) === hashData(earlier);
  const next: StudentRecord = {
    ...personOf(person),
    flags,
    submissions,
    history: same ? history : [...history, entry],
  };

  const changed = onDisk !== text || hashData(next) !== hashData(record);
  if (changed) {
    session.begin();
    if (earlier && !same) writer.preserve(layout.result(stem), layout.replaced(run.number, stem));
    writer.write(layout.student(stem), storedText(next));
  }
  if (!writer.dry) publishStudent(session, { result, submission, observations, work: update.work }, changed);
  if (onDisk !== text) writer.write(layout.result(stem), text);

  const moved = earlier && (earlier.state !== state || earlier.score !== score || earlier.autoScore !== autoScore);
  return {
    ...listedOf(result, flags),
    isNew: earlier === undefined,
    keptHigher: result.adjustments.some(({ kind }) => kind === "kept-higher"),
    move: moved ? { student: person.student, from: earlier, to: entry, why } : undefined,
  };
}

function personOf({ student, listed, gone, placed }: Person): Person {
  return { student, listed, gone: gone || undefined, placed };
}

function whyChanged(
  session: Session,
  then: Submission,
  now: Submission,
  before: string | undefined,
  text: string,
  result: Result,
): string[] {
  const replaced = now.kind === "work" && fingerprintOf(then) !== fingerprintOf(now);
  const old = before === text ? undefined : resultIn(before);
  return [
    ...(replaced && then.kind !== "error" ? ["a different submission"] : []),
    ...(old ? differences(old, result, session.changes) : []),
  ];
}

function resultIn(text: string | undefined): Result | undefined {
  try {
    const result = JSON.parse(text ?? "") as Result;
    return Array.isArray(result.rubric) && Array.isArray(result.adjustments) ? result : undefined;
  } catch {
    return undefined;
  }
}
