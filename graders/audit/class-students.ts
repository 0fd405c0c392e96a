import { hashTree } from "../files/hash.ts";
import type { Observer } from "../grading/grader.ts";
import { judgeAll } from "../grading/judge.ts";
import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import type { Observation } from "../model/observation.ts";
import type { Verdicts } from "../model/result.ts";
import type { Intake, Work } from "../model/work.ts";
import { refuseOtherAssignment } from "../store/folders.ts";
import { knownObservations } from "../store/observations.ts";
import { submissionOf } from "../store/record.ts";
import { byStudent, Store } from "../store/store.ts";
import { keptWork } from "../store/submissions.ts";
import { openClass } from "../submissions/class.ts";
import type { ClassAudit } from "./findings.ts";
import type { AuditRun } from "./run.ts";

/** A student, as the spec grades them now. Students who handed in the same files share one `work`. */
export interface GradedStudent {
  readonly id: string;
  readonly work: Work;
  readonly verdicts: Verdicts;
}

interface Listed {
  readonly id: string;
  takeIn(): Promise<Intake>;
  /** What was observed when the class was graded. */
  known?(): Readonly<Record<string, Observation>>;
}

export async function gradedClass(
  run: AuditRun,
  observer: Observer,
  folder: string,
): Promise<Pick<ClassAudit, "leftOut"> & { students: GradedStudent[] }> {
  const { assignment } = run;
  const students: GradedStudent[] = [];
  const leftOut: ClassAudit["leftOut"][number][] = [];
  const works = new Map<string, Work>();
  await run.each(await listedIn(folder, assignment), "students", async ({ id, takeIn, known }) => {
    const intake = await takeIn();
    if (intake.kind === "held") return void leftOut.push({ student: id, reason: intake.reason });
    const stored = known?.() ?? {};
    const verdicts = await judgeAll(
      assignment,
      await observer.observe(intake.work, { known: (hash) => (stored[hash]?.capped ? undefined : stored[hash]) }),
    );
    const error = Object.values(verdicts).find(({ status }) => status === "error");
    if (error !== undefined) return void leftOut.push({ student: id, reason: error.reason ?? "" });
    const work = works.get(hashTree(intake.work.files)) ?? intake.work;
    works.set(hashTree(work.files), work);
    students.push({ id, work, verdicts });
  });
  if (students.length === 0)
    throw new UsageError(`${folder} holds no work that can be graded. ${leftOut[0]?.reason ?? ""}`.trim());
  return {
    students: students.sort((a, b) => byStudent(a.id, b.id)),
    leftOut: leftOut.sort((a, b) => byStudent(a.student, b.student)),
  };
}

async function listedIn(folder: string, assignment: Assignment): Promise<Listed[]> {
  const store = new Store(folder, { dry: true });
  if (!store.holdsGrades) {
    return (await openClass(folder)).entries.map(({ student: { id }, submission }) => ({
      id,
      takeIn: async () =>
        submission.kind === "files" ? submission.takeIn(assignment) : { kind: "held", reason: submission.reason },
    }));
  }
  refuseOtherAssignment(store, assignment);
  return store.records().flatMap((record): Listed[] => {
    const { kind, stored } = submissionOf(record);
    if (stored === undefined || kind === "excused") return [];
    return [
      {
        id: record.student,
        takeIn: () => keptWork(store, stored, assignment),
        known: () => knownObservations(store, stored),
      },
    ];
  });
}
