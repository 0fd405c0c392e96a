import { isOpen } from "../gradebook/decisions.ts";
import { answerIn } from "../model/answer.ts";
import { checksOf } from "../model/assignment.ts";
import type { Verdict } from "../model/result.ts";
import { studentLabel } from "../model/wording.ts";
import { ownVerdicts } from "../rescoring/assess.ts";
import type { Rules } from "../rescoring/rules.ts";
import { observationsOf } from "../store/observations.ts";
import { lastOf, type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { type AnswerParts, partsOfAnswer } from "./answer-parts.ts";

/** The students who gave one and the same answer. `id` is absent where the programs gave none. */
export interface SameAnswer {
  readonly id: string | undefined;
  readonly students: string[];
  /** The same students, as messages name them. */
  readonly labels: string[];
  readonly example: Verdict;
  /** All that the answer holds, read from the store when it is asked for. */
  readonly parts: () => AnswerParts;
}

/** The students who failed one check in one way, or whose like answers ask for a person, before any decision. */
export interface Group {
  readonly check: string;
  readonly id: string;
  /** Commonest first, and never empty. */
  readonly answers: readonly SameAnswer[];
}

/** In the rubric's order, and the largest first within a check. Whole outputs are kept only for `check`. */
export async function groupsIn(store: Store, rules: Rules, check?: string): Promise<readonly Group[]> {
  const found = new Map(
    checksOf(rules.assignment).map(({ key }) => [key, new Map<string, Map<unknown, SameAnswer>>()]),
  );
  for (const record of store.records()) {
    if (lastOf(record.history).state === "excused") continue;
    for (const [key, verdict] of await ownVerdicts(store, rules, record)) {
      if (!isOpen(verdict) || (check !== undefined && key !== check)) continue;
      const { status, reason, group, difference } = verdict;
      const id = answerIn(verdict);
      const answers = found.get(key)?.get(group) ?? new Map<unknown, SameAnswer>();
      const example = check === undefined ? { status, reason, group, difference } : verdict;
      const answer = answers.get(id) ?? {
        id,
        students: [],
        labels: [],
        example,
        parts: () => partsIn(store, record, key),
      };
      answer.students.push(record.student);
      answer.labels.push(studentLabel({ student: record.student, name: record.listed.name }));
      found.get(key)?.set(group, answers.set(id, answer));
    }
  }
  return [...found].flatMap(([key, groups]) =>
    [...groups]
      .map(([id, answers]) => ({
        check: key,
        id,
        answers: [...answers.values()].sort((a, b) => b.students.length - a.students.length),
      }))
      .sort((a, b) => studentsOf(b).length - studentsOf(a).length),
  );
}

export function studentsOf({ answers }: Group): readonly string[] {
  return answers.flatMap(({ students }) => students);
}

function partsIn(store: Store, record: StudentRecord, key: string): AnswerParts {
  const submission = submissionOf(record);
  const observed = submission.kind === "work" ? observationsOf(store, submission)[key] : undefined;
  return observed?.kind === "observed" ? partsOfAnswer(observed.observation) : new Map();
}
