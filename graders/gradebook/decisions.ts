import { hashData } from "../files/hash.ts";
import { answerIn, shortId } from "../model/answer.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import type { Verdict } from "../model/result.ts";
import { awarded } from "./marks.ts";

/** What staff decided, once, for everyone who fails one check in one way. */
export interface Decision {
  /** The check's key. */
  readonly check: string;
  readonly group: string;
  /** Narrows the decision to one answer in the group. A group shares only its first difference, so `accept` needs it. */
  readonly answer?: string;
  /** A hash of what the check tried. An answer that was right for other inputs proves nothing about these. */
  readonly inputs?: string;
  readonly accept?: boolean;
  /** A percentage of the check's points, below 100. */
  readonly credit?: number;
  readonly comment?: string;
}

export interface Decided {
  readonly verdict: Verdict;
  readonly comment?: string;
}

/** Decisions that still speak of the rubric as it is, by check key, and a warning for each that does not. */
export function decisionsInForce(assignment: Assignment, decisions: readonly Decision[]) {
  const checks = new Map(checksOf(assignment).map((check) => [check.key, check]));
  const byCheck = new Map<string, Decision[]>();
  const lapsed: string[] = [];
  for (const decision of decisions) {
    const check = checks.get(decision.check);
    const start = `A decision on ${decision.check} is kept but not applied`;
    if (check === undefined) lapsed.push(`${start}: the rubric has no such check.`);
    else if (decision.inputs !== undefined && decision.inputs !== inputsOf(check)) {
      lapsed.push(`${start}: the check has changed since. Decide again.`);
    } else byCheck.set(check.key, [...(byCheck.get(check.key) ?? []), decision]);
  }
  return { byCheck: byCheck as ReadonlyMap<string, readonly Decision[]>, lapsed };
}

/** A decision about one answer wins over one about its whole group. Credit never takes away what was earned. */
export function decide(verdict: Verdict, decisions: readonly Decision[]): Decided {
  if (!isOpen(verdict)) return { verdict };
  const ofGroup = decisionsOn(verdict.group, decisions);
  const matching = [
    ...ofGroup.filter(({ answer }) => answer !== undefined && answer === answerIn(verdict)),
    ...ofGroup.filter(({ answer }) => answer === undefined),
  ];
  const ruling = matching.find(({ accept, credit }) => accept || credit !== undefined);
  // What was said of a group's mistake is not true of an answer that was accepted.
  const comment = ruling?.accept ? ruling.comment : matching.find((decision) => decision.comment)?.comment;
  const percent = ruling?.accept ? 100 : ruling?.credit;
  const earned = verdict.credit ? (100 * verdict.credit.earned) / verdict.credit.outOf : 0;
  if (percent === undefined || percent < earned) return { verdict, comment };
  const why = ruling?.accept
    ? undefined
    : `Staff looked at this answer, and gave it ${percent}% of the check's points.`;
  return { verdict: awarded(verdict, percent, 100), comment: comment || why };
}

/** The narrowest first. One on the part of an id before its dash covers every compiler's error that the rest tells apart. */
export function decisionsOn(id: string, decisions: readonly Decision[]): Decision[] {
  return [
    ...decisions.filter(({ group }) => group === id),
    ...decisions.filter(({ group }) => id.startsWith(`${group}-`)),
  ];
}

/** Whether staff can decide on it. */
export function isOpen(verdict: Verdict): verdict is Verdict & { readonly group: string } {
  return (verdict.status === "failed" || verdict.status === "review") && verdict.group !== undefined;
}

export function decisionText({ answer, accept, credit, comment }: Decision): string {
  const parts = [accept && "accepted as right", credit !== undefined && `${credit}% credit`, comment && `"${comment}"`];
  return `Decided${answer ? ` for answer ${shortId(answer)}` : ""}: ${parts.filter(Boolean).join(", ")}`;
}

export function inputsOf({ action, scene }: Check): string {
  return hashData([action, { ...scene, limits: undefined }]).slice(0, 8);
}
