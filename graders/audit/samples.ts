import { isFile, isFolder } from "../files/disk.ts";
import { gradeOne } from "../grading/grade.ts";
import type { Observer } from "../grading/grader.ts";
import { checksOf } from "../model/assignment.ts";
import { GraderError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import type { Intake, Work } from "../model/work.ts";
import { isBehaviour } from "../spec/requirements.ts";
import { openClass } from "../submissions/class.ts";
import { causesIn, meets, outcomeOf, readExpected } from "./expected.ts";
import type { IdleFindings, SampleFindings } from "./findings.ts";
import type { AuditRun } from "./run.ts";

/** What a submission earns in which the student has done nothing. */
export async function auditIdle(grader: Observer, intake: Intake): Promise<IdleFindings> {
  const result = await graded(grader, intake, "idle");
  const behavioural = new Set(
    checksOf(grader.assignment)
      .filter(isBehaviour)
      .map(({ key }) => key),
  );
  const earning = result.rubric
    .filter(({ autoScore }) => autoScore > 0)
    .flatMap((line) =>
      line.checks
        .filter(({ status, credit }) => status === "passed" || credit?.earned)
        .map(({ id }) => `${line.id}/${id}`),
    );
  return { score: result.autoScore, behaviour: earning.filter((key) => behavioural.has(key)) };
}

export async function auditSamples(grader: Observer, { paths, each }: AuditRun): Promise<SampleFindings[]> {
  const { assignment } = grader;
  const expected = isFile(paths.expected)
    ? readExpected(
        paths.expected,
        assignment.rubric.map(({ id }) => id),
      )
    : new Map();
  const entries = isFolder(paths.submissions) ? (await openClass(paths.submissions, {})).entries : [];
  const findings = new Map<string, Omit<SampleFindings, "student" | "expected">>();
  await each(entries, "samples", async ({ student: { id }, submission }) => {
    const intake: Intake =
      submission.kind === "files" ? await submission.takeIn(assignment) : { kind: "held", reason: submission.reason };
    // One language that is not installed must not keep the others from being audited.
    const result = await (assignment.otherLanguages ? gradeOne : graded)(grader, intake, id);
    const wanted = expected.get(id);
    const error = result.rubric.flatMap(({ checks }) => checks).find(({ status }) => status === "error")?.reason;
    findings.set(id, {
      actual: { ...outcomeOf(result), ...(wanted?.fails && { fails: causesIn(result) }) },
      agrees: wanted !== undefined && meets(result, wanted),
      ...(error !== undefined && { error }),
    });
  });
  return [...new Set([...expected.keys(), ...findings.keys()])].sort().map((student) => {
    const { why: _, ...wanted } = expected.get(student) ?? {};
    return { student, expected: expected.has(student) ? wanted : undefined, agrees: false, ...findings.get(student) };
  });
}

/** The work of the samples that staff expect to lose nothing. */
export async function correctSamples({ assignment, paths }: AuditRun): Promise<Work[]> {
  if (!isFile(paths.expected) || !isFolder(paths.submissions)) return [];
  const expected = readExpected(
    paths.expected,
    assignment.rubric.map(({ id }) => id),
  );
  const works: Work[] = [];
  for (const { student, submission } of (await openClass(paths.submissions, {})).entries) {
    const { score, loses } = expected.get(student.id) ?? {};
    if (submission.kind !== "files" || loses?.length !== 0 || typeof score !== "number") continue;
    const intake = await submission.takeIn(assignment);
    if (intake.kind === "work") works.push(intake.work);
  }
  return works;
}

async function graded(grader: Observer, intake: Intake, student: string): Promise<Result> {
  const result = await gradeOne(grader, intake, student);
  if (result.state === "error") throw new GraderError(`${student}: ${result.reason}`);
  return result;
}
