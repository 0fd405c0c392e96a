import type { Reveal } from "../model/assignment.ts";
import type { Cause } from "../model/observation.ts";
import type { CheckResult, LineResult, Result, Status } from "../model/result.ts";
import { FAILED_LINE } from "../model/wording.ts";

const GENERIC_REASONS: Readonly<Record<Status, string | undefined>> = {
  passed: undefined,
  failed: "The details of this check are hidden.",
  review: "Staff will look at this check.",
  skipped: "This check is hidden, and was not run here.",
  error: "The grader could not run this check. That is not your fault.",
};

const CAUSES: Readonly<Record<Cause, string>> = {
  "wrong-output": "The result is wrong.",
  "requirement-unmet": "A requirement is not met.",
  missing: "Something that it needs is missing.",
  "does-not-compile": "The code does not compile.",
  "build-failed": "The build failed.",
  crash: "The program crashed.",
  "ended-early": "The program ended early.",
  "waits-for-input": "The program waited for more input.",
  timeout: "The program took too long.",
  "memory-limit": "The program used too much memory.",
  "memory-leak": "The program leaked memory.",
  "output-limit": "The program printed too much.",
  "resource-limit": "The program used too many processes or files.",
};

/**
 * What a student may see of a result. Hidden checks are copied field by field, so that a field added to the model
 * later stays private until it is listed here.
 */
export function forStudent(result: Result, reveal: Reveal): Result {
  if (reveal === "all") return result;
  return {
    version: result.version,
    assignment: result.assignment,
    title: result.title,
    student: result.student,
    ...optional("name", result.name),
    state: result.state,
    ...optional("reason", reasonFor(result)),
    score: result.score,
    autoScore: result.autoScore,
    maxScore: result.maxScore,
    public: result.public,
    ...optional("daysLate", result.daysLate),
    ...optional("commit", result.commit),
    adjustments: result.adjustments,
    notes: result.notes,
    rubric: result.rubric.map((line) => lineFor(line, reveal)),
    ...optional("environment", result.environment),
  };
}

/** The reason for a state may quote the check that caused it. */
function reasonFor({ state, reason, rubric }: Result): string | undefined {
  if (!rubric.some((line) => line.checks.some((check) => check.hidden))) return reason;
  if (state === "error") return "The grader could not do its job. That is not your fault.";
  return state === "pending" ? "Some of the points are not settled yet." : reason;
}

function lineFor(line: LineResult, reveal: "none" | "verdict"): LineResult {
  let number = 0;
  return {
    id: line.id,
    title: line.title,
    score: line.score,
    autoScore: line.autoScore,
    maxScore: line.maxScore,
    points: line.points,
    counts: line.counts,
    manual: line.manual,
    ...optional("comment", line.comment),
    checks: line.checks.map((check) => (check.hidden ? hiddenFor(check, ++number, reveal) : publicFor(check))),
  };
}

function publicFor(check: CheckResult): CheckResult {
  const { forStudent, id, title, status, score, maxScore } = check;
  if (forStudent === undefined) return check;
  return {
    ...{ id, title, hidden: false, status, score, maxScore },
    ...(status === "failed" ? forStudent : optional("reason", GENERIC_REASONS[status])),
    ...optional("cause", check.cause),
    ...optional("credit", check.credit),
    ...optional("tried", check.tried),
    ...optional("hint", check.hint),
    ...optional("comment", check.comment),
  };
}

function hiddenFor(check: CheckResult, number: number, reveal: "none" | "verdict"): CheckResult {
  const cause = reveal === "verdict" && check.status === "failed" ? check.cause : undefined;
  const kind = cause && CAUSES[isFailedAssertion(check) ? "wrong-output" : cause];
  return {
    // An id says as much as a title.
    id: reveal === "verdict" ? check.id : `hidden-${number}`,
    title: reveal === "verdict" ? check.title : `Hidden check ${number}`,
    hidden: true,
    status: check.status,
    ...optional("cause", cause),
    ...optional("reason", kind ? `${kind} The details of this check are hidden.` : GENERIC_REASONS[check.status]),
    score: check.score,
    maxScore: check.maxScore,
    ...optional("comment", check.comment),
  };
}

/** The check's own assertion ends the program as a crash does, but in none of the student's lines. */
function isFailedAssertion({ cause, reason = "", location }: CheckResult): boolean {
  if (cause !== "crash" || location !== undefined) return false;
  return reason.startsWith(FAILED_LINE) || /^The program crashed with AssertionError\b/.test(reason);
}

function optional<Key extends string, Value>(key: Key, value: Value | undefined): { [K in Key]?: Value } {
  return (value === undefined ? {} : { [key]: value }) as { [K in Key]?: Value };
}
