import { decide } from "../gradebook/decisions.ts";
import { followingSpec, type GivenText, withDeductions } from "../gradebook/deductions.ts";
import { type Lateness, latenessOf } from "../gradebook/late.ts";
import { type AppliedMarks, applyMarks, awarded, type Mark } from "../gradebook/marks.ts";
import { judgeAll, secondOpinionsIn } from "../grading/judge.ts";
import type { Observations } from "../model/observation.ts";
import type { Result, Verdict } from "../model/result.ts";
import { disagreementsIn } from "../reports/second-opinions.ts";
import { scoreResult, unscoredResult } from "../scoring/score.ts";
import { marksInForce, marksLogOf } from "../store/marks-log.ts";
import { observationsOf } from "../store/observations.ts";
import {
  fingerprintOf,
  type Identity,
  type Origin,
  type StoredSubmission,
  type StudentRecord,
  submissionOf,
} from "../store/record.ts";
import type { Store } from "../store/store.ts";
import type { Rules } from "./rules.ts";

/** All that one student's result rests on, beyond the rules. */
export interface Evidence {
  readonly submission: StoredSubmission;
  readonly observations: Observations;
  readonly marks: readonly Mark[];
  /** Those on this submission. */
  readonly comments?: readonly GivenText[];
}

export interface Assessed {
  readonly result: Result;
  /** For staff. */
  readonly flags: readonly string[];
}

/** Judges and scores one student from what is stored. No student code runs. */
export async function assess(
  rules: Rules,
  identity: Identity,
  evidence: Evidence,
  atLeast?: number,
): Promise<Assessed> {
  const { result, flags } = await scored(rules, identity, evidence, atLeast);
  const { version, assignment, title, student, ...rest } = result;
  const { rosterId } = identity.listed;
  return {
    result: rosterId === undefined ? result : { version, assignment, title, student, rosterId, ...rest },
    flags,
  };
}

async function scored(rules: Rules, identity: Identity, evidence: Evidence, atLeast?: number): Promise<Assessed> {
  const { assignment } = rules;
  const { submission, observations } = evidence;
  const { student } = identity;
  const { name } = identity.listed;
  const allowance = rules.allowances.get(student);
  const marks = applyMarks(rules.items, evidence.marks, fingerprintOf(submission));
  const flags = [...placeFlags(identity, submission), ...marks.unused];
  if (allowance?.excused)
    return { result: unscoredResult(assignment, student, "excused", "Excused.", { name }), flags };
  const { override } = marks;
  if (submission.kind !== "work") {
    const result = unscoredResult(assignment, student, submission.kind, submission.reason, { name, override });
    return { result, flags: [...flags, ...marks.doubts.values()] };
  }

  const { verdicts, comments, idle } = await settledVerdicts(rules, marks, observations);
  const doubts = [...marks.doubts].filter(([item]) => !idle.includes(item)).map(([, doubt]) => doubt);
  const lateness = assignment.late && (await latenessOf(assignment.late, submission.origin, allowance));
  const awaits = [...doubts, ...(lateness?.kind === "unsure" ? [lateness.reason] : [])];
  const remarks = followingSpec(evidence.comments ?? [], assignment);
  const deducted = withDeductions(rules.items, marks.lines, evidence.marks, remarks);
  flags.push(...deducted.unused);
  const result = scoreResult({
    assignment,
    student,
    name,
    verdicts,
    comments,
    work: submission,
    environment: submission.environment,
    commit: submission.origin.commit,
    secondOpinions: secondOpinionsIn(observations),
    notes: identity.gone ? [GONE] : [],
    marks: deducted.lines,
    daysLate: lateness?.kind === "known" ? lateness.days : undefined,
    freeDays: allowance?.freeDays,
    awaits: awaits.join(" ") || undefined,
    atLeast,
    override,
  });
  const unused = idle.map((key) => `The mark for ${key} is kept but not used: the check no longer asks for a person.`);
  const lacksAll = (submission.missing?.length ?? 0) >= assignment.handIn.files.length;
  if (lacksAll && override === undefined) flags.push(NOTHING_FOUND);
  return {
    result,
    flags: [...flags, ...disagreementsIn(result), ...doubts, ...unused, ...lateFlags(lateness, submission.origin)],
  };
}

/** What each check said before staff did. One that fails only for want of a check that it requires is left out. */
export async function ownVerdicts(
  store: Store,
  rules: Rules,
  record: StudentRecord,
): Promise<[key: string, Verdict][]> {
  const submission = submissionOf(record);
  if (submission.kind !== "work") return [];
  const { fingerprint } = submission;
  const marks = applyMarks(rules.items, marksInForce(marksLogOf(store, record.student), fingerprint), fingerprint);
  const { verdicts, own } = await settledVerdicts(rules, marks, observationsOf(store, submission));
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
    const used = mark?.points === undefined || mark.overrides || verdict.status === "review";
    if (!used) idle.push(key);
    const signed = mark?.overrides && `Set by ${mark.author}: ${mark.reason}`;
    comments[key] = [decided.comment, used && mark?.comment, signed].filter(Boolean).join("\n");
    return used && mark?.points !== undefined ? awarded(verdict, mark.points, mark.outOf) : decided.verdict;
  };
  const verdicts = { ...(await judgeAll(assignment, observations, settle)) };
  for (const [key, { overrides, points, outOf }] of marks.checks) {
    const verdict = verdicts[key];
    // An override stands even where a check that this one requires has failed.
    if (verdict && overrides && points !== undefined) verdicts[key] = awarded(verdict, points, outOf);
  }
  return { verdicts, comments, idle, own };
}

function placeFlags({ gone, placed }: Identity, { kind }: StoredSubmission): string[] {
  const kept = kind === "work" ? "graded from the copy that was kept" : "kept as it was";
  return [...(gone ? [`No longer among the submissions: ${kept}.`] : []), ...placed];
}

function lateFlags(lateness: Lateness | undefined, { late }: Origin): string[] {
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
