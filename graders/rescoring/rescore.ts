import { inPool } from "../grading/pool.ts";
import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { manifestOf, recordOf, unfinishedRun } from "../store/output.ts";
import { lastOf, submissionOf } from "../store/record.ts";
import type { Staff } from "../store/staff.ts";
import type { Store } from "../store/store.ts";
import type { Writer } from "../store/writer.ts";
import { conclude, type Outcome } from "./outcome.ts";
import { Session } from "./session.ts";
import { type Settled, settle } from "./settle.ts";

export interface Rescoring {
  readonly command: "marks" | "decide";
  readonly staff: Staff;
  /** As staff typed it. */
  readonly folder: string;
  /** For the history. */
  readonly note?: string;
}

/** Works out every grade again from the stored observations. It runs no student code, and needs no toolchain. */
export async function rescore(writer: Writer, { command, staff, folder, note }: Rescoring): Promise<Outcome> {
  const { store } = writer;
  const assignment = assignmentInForce(store, folder);
  const session = new Session(writer, { command, assignment, staff, settings: manifestOf(store).settings });
  const settled: Settled[] = [];
  await inPool(store.students(), 1, async (student) => {
    const record = recordOf(store, student);
    settled.push(await settle(session, record, { person: record, submission: submissionOf(record) }));
  });
  return conclude(session, settled, folder, note);
}

/** Halfway through a regrade, some observations belong to the old assignment, and must not be judged by the new. */
export function assignmentInForce(store: Store, folder: string): Assignment {
  const run = lastOf(manifestOf(store).runs);
  const unfinished = run.command === "grade" || run.command === "restore" ? unfinishedRun(run, folder) : undefined;
  if (unfinished !== undefined) throw new UsageError(unfinished);
  return store.assignment(run.assignment);
}
