import { type Decision, decide, decisionsInForce } from "../gradebook/decisions.ts";
import { parseDecisions } from "../gradebook/decisions-file.ts";
import { type Allowance, type Lateness, latenessOf } from "../gradebook/late.ts";
import { type AppliedMarks, applyMarks, awarded, type Item, itemsOf, type Mark } from "../gradebook/marks.ts";
import { judgeAll } from "../grading/judge.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Observations } from "../model/observation.ts";
import type { Result, Verdict } from "../model/result.ts";
import { scoreResult, unscoredResult } from "../scoring/score.ts";
import type { Person, Submission } from "../store/record.ts";
import type { Staff } from "../store/staff.ts";
import { groupBy } from "../submissions/paths.ts";

/** An assignment and all that staff have said, arranged for looking up one student. */
export interface Rules {
  readonly assignment: Assignment;
  readonly items: ReadonlyMap<string, Item>;
  readonly marks: ReadonlyMap<string, readonly Mark[]>;
  readonly allowances: ReadonlyMap<string, Allowance>;
  readonly decisions: ReadonlyMap<string, readonly Decision[]>;
  readonly warnings: readonly string[];
}

export interface Assessed {
  readonly result: Result;
  /** For staff. */
  readonly flags: readonly string[];
}

export function rulesOf(assignment: Assignment, staff: Staff, decisionsPath: string): Rules {
  const marks = groupBy(staff.marks, ({ student }) => student);
  const { byCheck, lapsed } = decisionsInForce(assignment, parseDecisions(staff.decisions, decisionsPath));
  const allowances = new Map(staff.allowances.map((allowance) => [allowance.student, allowance]));
  return { assignment, items: itemsOf(assignment), marks, allowances, decisions: byCheck, warnings: lapsed };
}

export function fingerprintOf(submission: Submission): string {
  return submission.kind === "work" ? submission.fingerprint : "none";
}

/** Judges and scores one student from what is stored. No student code runs. */
export async function assess(
  rules: Rules,
  person: Person,
  { submission, observations }: { readonly submission: Submission; readonly observations: Observations },
  atLeast?: number,
): Promise<Assessed> {
  const { assignment } = rules;
  const { student } = person;
  const { name } = person.listed;
  const allowance = rules.allowances.get(student);
  const marks = applyMarks(rules.items, rules.marks.get(student) ?? [], fingerprintOf(submission));
  const flags = [...placeFlags(person, submission), ...marks.unused];
  if (allowance?.excused)
    return { result: unscoredResult(assignment, student, "excused", "Excused.", { name }), flags };
  const { override } = marks;
  if (submission.kind !== "work") {
    const result = unscoredResult(assignment, student, submission.kind, submission.reason, { name, override });
    return { result, flags: [...flags, ...marks.doubts.values()] };
  }

  const { verdicts, comments, idle } = await settledVerdicts(rules, marks, observations);
  const doubts = [...marks.doubts].filter(([item]) => !idle.includes(item)).map(([, doubt]) => doubt);
  const lateness = assignment.late && (await latenessOf(assignment.late, submission, allowance));
  const awaits = [...doubts, ...(lateness?.kind === "unsure" ? [lateness.reason] : [])];
  const result = scoreResult({
    assignment,
    student,
    name,
    verdicts,
    comments,
    work: submission,
    environment: submission.environment,
    notes: person.gone ? [GONE] : [],
    marks: marks.lines,
    daysLate: lateness?.kind === "known" ? lateness.days : undefined,
    freeDays: allowance?.freeDays,
    awaits: awaits.join(" ") || undefined,
    atLeast,
    override,
  });
  const unused = idle.map((key) => `The mark for ${key} is kept but not used: the check no longer asks for a person.`);
  const lacksAll = (submission.missing?.length ?? 0) >= assignment.handIn.files.length;
  if (lacksAll && override === undefined) flags.push(NOTHING_FOUND);
  return { result, flags: [...flags, ...doubts, ...unused, ...lateFlags(lateness, submission)] };
}

/** What each check said before staff did. One that fails only for want of a check that it requires is left out. */
export async function ownVerdicts(rules: Rules, student: string, submission: Submission, observations: Observations) {
  const marks = applyMarks(rules.items, rules.marks.get(student) ?? [], fingerprintOf(submission));
  const { verdicts, own } = await settledVerdicts(rules, marks, observations);
  return [...own].filter(([key, { group }]) => verdicts[key]?.status === "passed" || verdicts[key]?.group === group);
}

const NOTHING_FOUND = "None of the required files was found. The work may be there under another name.";
const GONE = "This work is no longer among the submissions. It is graded from the copy that was kept.";

/** A mark for one student wins over a decision for their group. `idle` lists marks that nothing asks for any more. */
async function settledVerdicts({ assignment, decisions }: Rules, marks: AppliedMarks, observations: Observations) {
  const comments: Record<string, string> = {};
  const idle: string[] = [];
  const own = new Map<string, Verdict>();
  const settle = (key: string, verdict: Verdict): Verdict => {
    own.set(key, verdict);
    const decided = decide(verdict, decisions.get(key) ?? []);
    const mark = marks.checks.get(key);
    const used = mark?.points === undefined || mark.reason !== undefined || verdict.status === "review";
    if (!used) idle.push(key);
    const signed = mark?.reason && `Set by ${mark.author}: ${mark.reason}`;
    comments[key] = [decided.comment, used && mark?.comment, signed].filter(Boolean).join("\n");
    return used && mark?.points !== undefined ? awarded(verdict, mark.points, mark.outOf) : decided.verdict;
  };
  const verdicts = { ...(await judgeAll(assignment, observations, settle)) };
  for (const [key, { reason, points, outOf }] of marks.checks) {
    const verdict = verdicts[key];
    // An override stands even where a check that this one requires has failed.
    if (verdict && reason !== undefined && points !== undefined) verdicts[key] = awarded(verdict, points, outOf);
  }
  return { verdicts, comments, idle, own };
}

function placeFlags({ gone, placed }: Person, { kind }: Submission): string[] {
  const kept = kind === "work" ? "graded from the copy that was kept" : "kept as it was";
  return [...(gone ? [`No longer among the submissions: ${kept}.`] : []), ...placed];
}

function lateFlags(lateness: Lateness | undefined, { late }: Submission): string[] {
  switch (lateness?.kind) {
    case undefined:
      return late ? ["The LMS flags the work as late. The spec has no late policy, so nothing is taken off."] : [];
    case "known":
      return [];
    case "untimed":
      return ["No hand-in time is known, so the late policy is not applied. Give times with --times."];
    case "unsure":
      return [`${lateness.reason} Give its time with --times.`];
  }
}
