import { saveChanges } from "../marking/changes.ts";
import { sharersOf } from "../marking/mark-checker.ts";
import type { SandboxLevel } from "../model/data.ts";
import { OpenRun } from "../rescoring/open-run.ts";
import { catchUp, finishMarking } from "../rescoring/outcome.ts";
import { updateStudent } from "../rescoring/update-student.ts";
import { recordOf } from "../store/directory.ts";
import { secretPaths } from "../store/folders.ts";
import { assignmentInForce } from "../store/output.ts";
import { fingerprintOf, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { inTurn, whileGrading } from "../store/writer.ts";
import { beforeChoice } from "./chosen-version.ts";
import { observingFor } from "./observe.ts";
import { openLocalObserver } from "./observer.ts";
import { fromCopy } from "./take-in.ts";

/**
 * Records which files of a submission to leave out, and grades what is left. Leaving out nothing takes the choice back.
 * The choice is saved before any program runs, so the next `grade` finishes the job if this is stopped.
 */
export function chooseVersion(folder: string, id: string, leftOut: readonly string[], author: string): Promise<void> {
  return whileGrading(folder, {}, async (store) => {
    const assignment = assignmentInForce(store);
    const observer = await openLocalObserver(assignment, {
      level: levelOf(store),
      jobs: 1,
      secret: secretPaths(store),
    });
    try {
      const members = sharersOf(store, recordOf(store, id));
      await inTurn(store, async () => {
        await finishMarking(store);
        const choices = members.map((member) => {
          const submission = beforeChoice(fingerprintOf(submissionOf(member)));
          return [member.student, { choices: [{ author, leftOut, submission }] }] as const;
        });
        saveChanges(OpenRun.following(store, "marks"), new Map(choices));
      });
      const observe = observingFor(store, assignment, observer);
      for (const member of members) {
        const taken = await fromCopy(store, assignment, member);
        const seen = taken.kind === "work" ? await observe(taken, undefined) : { submission: taken };
        await inTurn(store, () => {
          const run = OpenRun.following(store, "marks");
          run.begin();
          const record = recordOf(store, member.student);
          return updateStudent(run, record, { ...seen, identity: record, assignment: run.assignment });
        });
      }
      const students = members.map(({ student }) => student);
      await inTurn(store, () => catchUp(OpenRun.following(store, "marks"), students, "a version was chosen"));
    } finally {
      await observer.close();
    }
  });
}

/** Programs run unconfined only if the whole class was graded so, which somebody must have asked for. */
function levelOf(store: Store): SandboxLevel | undefined {
  const levels = store.records().flatMap((record) => {
    const submission = submissionOf(record);
    return (submission.kind === "work" && submission.environment?.sandbox) || [];
  });
  return levels.every((level) => level === levels[0]) ? levels[0] : undefined;
}
