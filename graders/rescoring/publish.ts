import { decisionsOn, decisionText } from "../gradebook/decisions.ts";
import type { Observations } from "../model/observation.ts";
import type { Result } from "../model/result.ts";
import { studentLabel } from "../model/wording.ts";
import type { Work } from "../model/work.ts";
import type { GradedClass } from "../reports/class/class.ts";
import { renderFeedbackPage } from "../reports/pages/feedback.tsx";
import { renderIndexPage } from "../reports/pages/index.tsx";
import { renderStaffPage } from "../reports/pages/student.tsx";
import { workOf } from "../store/output.ts";
import type { ClassRow, StudentRecord } from "../store/record.ts";
import { groupBy, listOf } from "../submissions/paths.ts";
import { gradesSheet } from "./grades-sheet.ts";
import type { OpenRun } from "./open-run.ts";
import { shownWork } from "./shown-work.ts";

const MOST_FLAGGED = 40;

interface Shown {
  readonly result: Result;
  readonly observations: Observations;
  /** Found in the kept submission unless given. */
  readonly work: Work | undefined;
}

/** The student's feedback page, and staff's page about them. */
export async function pagesOf(
  run: OpenRun,
  record: StudentRecord,
  shown: Shown,
): Promise<[path: string, page: string][]> {
  const { store, plan } = run;
  const { result, observations } = shown;
  const { assignment } = run.rulesFor(record.assignment);
  const fileName = store.stem(record.student);
  const { student, staff } = await shownWork(store, record, shown.work ?? (await workOf(store, record)));
  return [
    [store.paths.feedback(fileName), renderFeedbackPage(result, plan.settings.reveal ?? assignment.reveal, student)],
    [store.paths.staffPage(fileName), renderStaffPage({ assignment, result, observations, fileName, ...staff })],
  ];
}

export function gradedClassOf({ store, plan, rules }: OpenRun, rows: readonly ClassRow[]): GradedClass {
  return {
    assignment: plan.assignment,
    students: rows.map(({ summary }) => summary),
    resultOf: (student) => store.resultIfWhole(student),
    folder: store.folder,
    decisionsOn(key, group) {
      const all = rules.decisions.get(key) ?? [];
      return (group === undefined ? all : decisionsOn(group, all)).map((each) => ({
        ...each,
        text: decisionText(each),
      }));
    },
  };
}

/** grades.csv and index.html. */
export function publishClass(run: OpenRun, rows: readonly ClassRow[]): void {
  const { files, paths } = run.store;
  if (files.dry) return;
  const notices = [...run.rules.warnings, ...flagsTogether(rows)];
  const stems = new Map(rows.map(({ summary, stem }) => [summary.student, stem]));
  const fileNameOf = (student: string): string => stems.get(student) ?? student;
  files.writeDerived(paths.grades, gradesSheet(run.plan.assignment, rows), { flush: true });
  files.writeDerived(paths.index, renderIndexPage(gradedClassOf(run, rows), { fileNameOf, notices }));
}

/** Each flag once, with the students who have it. */
export function flagsTogether(students: readonly Pick<ClassRow, "summary" | "flags">[], most = MOST_FLAGGED): string[] {
  const pairs = students.flatMap(({ summary, flags }) => flags.map((flag) => ({ flag, summary })));
  return [...groupBy(pairs, ({ flag }) => flag)].map(([flag, all]) => {
    const labels = all.map(({ summary }) => studentLabel(summary));
    return `${listOf(labels, most)}: ${flag}`;
  });
}
