import { isFile } from "../files/disk.ts";
import type { Observations } from "../model/observation.ts";
import type { Result } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import type { GradedClass } from "../reports/class/class.ts";
import { type StudentSummary, summarise } from "../reports/class/summary.ts";
import { renderFeedbackPage } from "../reports/pages/feedback.tsx";
import { renderIndexPage } from "../reports/pages/index.tsx";
import { renderStaffPage } from "../reports/pages/student.tsx";
import type { Submission } from "../store/record.ts";
import { groupBy, listOf } from "../submissions/paths.ts";
import { gradesHeader, gradesRow } from "./grades-sheet.ts";
import type { Session } from "./session.ts";

interface Subject {
  readonly result: Result;
  readonly submission: Submission;
  readonly observations: Observations;
  readonly work: Work | undefined;
}

/** What the class's own files need of one student. */
export interface Listed {
  readonly summary: StudentSummary;
  readonly row: string;
  readonly flags: readonly string[];
}

export function listedOf(result: Result, flags: readonly string[]): Listed {
  return { summary: summarise(result), row: gradesRow(result, flags), flags };
}

/** The student's feedback page, and staff's page about them. */
export function publishStudent(session: Session, subject: Subject, changed: boolean): void {
  const { writer, plan } = session;
  const { store } = writer;
  const { result, submission, observations, work } = subject;
  const fileName = store.stem(result.student);
  const [feedback, staffPage] = [store.layout.feedback(fileName), store.layout.staffPage(fileName)];
  if (!changed && session.sameRules && isFile(feedback) && isFile(staffPage)) return;
  const { assignment, settings } = plan;
  const files = submission.kind === "work" ? (work ?? store.work(submission.work)).files : undefined;
  writer.write(feedback, renderFeedbackPage(result, settings.reveal ?? assignment.reveal));
  writer.write(staffPage, renderStaffPage({ assignment, result, files, observations, fileName }));
}

/** grades.csv and index.html. `folder` is as staff typed it. */
export function publishClass(session: Session, students: readonly Listed[], folder: string): GradedClass {
  const { writer, plan, rules } = session;
  const { store } = writer;
  const graded: GradedClass = {
    assignment: plan.assignment,
    students: students.map(({ summary }) => summary),
    resultOf: (student) => store.result(student),
    folder,
  };
  if (writer.dry) return graded;
  const notices = [...rules.warnings, ...flagsTogether(students)];
  writer.write(store.layout.grades, gradesHeader(plan.assignment) + students.map(({ row }) => row).join(""));
  writer.write(store.layout.index, renderIndexPage(graded, { fileNameOf: (student) => store.stem(student), notices }));
  return graded;
}

/** Each flag once, with the students who have it. */
export function flagsTogether(students: readonly Listed[], most = 40): string[] {
  const pairs = students.flatMap(({ summary, flags }) => flags.map((flag) => ({ flag, id: summary.student })));
  return [...groupBy(pairs, ({ flag }) => flag)].map(
    ([flag, all]) =>
      `${listOf(
        all.map(({ id }) => id),
        most,
      )}: ${flag}`,
  );
}
