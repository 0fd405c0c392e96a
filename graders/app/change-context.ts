import type { Changes } from "../marking/changes.ts";
import type { OpenRun } from "../rescoring/open-run.ts";
import type { Rules } from "../rescoring/rules.ts";
import type { Additions, MarksLog } from "../store/mark-records.ts";
import type { StudentRecord } from "../store/record.ts";
import type { WorkChange } from "./protocol.ts";
import type { OwnTask, ServedClass, ServedWork, Viewer } from "./served-class.ts";

/** All of it is read in the turn. */
export interface Context {
  readonly served: ServedClass;
  readonly viewer: Viewer;
  readonly run: OpenRun;
  readonly rules: Rules;
  readonly record: StudentRecord;
  readonly fingerprint: string;
  readonly log: MarksLog;
  readonly tasks: readonly OwnTask[];
  readonly work: ServedWork;
}

export type Of<Kind> = Extract<WorkChange, { kind: Kind }>;

export function asSecond({ record }: Context, second: Additions): Changes {
  return new Map([[record.student, { second }]]);
}
