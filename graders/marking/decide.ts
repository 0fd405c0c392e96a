import { type Decision, inputsOf } from "../gradebook/decisions.ts";
import { CREDIT_RULE, parseDecisions, percentIn, subjectOf, withDecision } from "../gradebook/decisions-file.ts";
import { shortId } from "../model/answer.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { UsageError } from "../model/errors.ts";
import { counted } from "../model/wording.ts";
import { cut, visible } from "../reports/text/visible.ts";
import { OpenRun } from "../rescoring/open-run.ts";
import { catchUp, finishMarking, type Outcome } from "../rescoring/outcome.ts";
import { rulesOf } from "../rescoring/rules.ts";
import { didYouMean } from "../spec/spelling.ts";
import { saveDecisions } from "../store/decisions-text.ts";
import { refuseWhileGrading } from "../store/lock.ts";
import { assignmentInForce, whyUnfinished } from "../store/output.ts";
import type { Run } from "../store/record.ts";
import { hasUnappliedEdits, snapshotToday } from "../store/snapshot.ts";
import { Store } from "../store/store.ts";
import { changeOutput } from "../store/writer.ts";
import { listOf } from "../submissions/paths.ts";
import { type Group, groupsIn, type SameAnswer } from "./groups.ts";
import type { GroupListing } from "./groups-text.ts";

export interface Deciding {
  readonly check: string;
  readonly group: string;
  /** The starts of answers' ids. Without any, the decision is about the whole group. */
  readonly answer?: readonly string[];
  readonly accept?: boolean;
  readonly credit?: string;
  readonly comment?: string;
  readonly undo?: boolean;
  readonly dryRun?: boolean;
}

export async function listGroups(folder: string, check?: string, group?: string): Promise<GroupListing> {
  const store = new Store(folder);
  const rules = rulesOf(store, assignmentInForce(store), snapshotToday(store));
  const groups = await groupsIn(store, rules, check && checkNamed(rules.assignment, check).key);
  const { decisions } = rules;
  if (check === undefined) return { groups, decisions, folder, depth: "class" };
  if (group === undefined) return { groups, decisions, folder, depth: "check" };
  return { groups: [groupNamed(groups, group, check, folder)], decisions, folder, depth: "group" };
}

/** Brings the grades into line with a decisions.yaml that was edited by hand, and with any marks. Undefined if they are. */
export async function applyEdits(folder: string, dryRun = false): Promise<Outcome | undefined> {
  if (whyUnfinished(new Store(folder)) === undefined) return undefined;
  return changeOutput(folder, { dryRun }, async (store) => {
    refuseWhileGrading(store.paths);
    assignmentInForce(store);
    if (!hasUnappliedEdits(store)) return catchUp(OpenRun.following(store, "marks"));
    await finishMarking(store);
    return catchUp(OpenRun.following(store, "decide", snapshotToday(store)), [], "edited by hand");
  });
}

/** Writes a decision into decisions.yaml, and applies it to the class. */
export function decideOn(folder: string, deciding: Deciding): Promise<Outcome> {
  return changeOutput(folder, deciding, async (store) => {
    refuseWhileGrading(store.paths);
    const today = snapshotToday(store);
    const rules = rulesOf(store, assignmentInForce(store), today);
    await finishMarking(store);
    const earlier = parseDecisions(today.decisions, store.paths.decisions);
    let text = today.decisions;
    if (deciding.undo) {
      for (const decision of undone(store, earlier, deciding)) text = withDecision(text, decision, undefined, "");
    } else {
      const check = checkNamed(rules.assignment, deciding.check);
      const group = groupNamed(await groupsIn(store, rules, check.key), deciding.group, check.key, folder);
      for (const answer of answersMeant(group, deciding)) {
        const subject = { check: check.key, group: group.id, answer: answer?.id, inputs: inputsOf(check) };
        const old = earlier.find(
          (each) => subjectOf(each) === subjectOf(subject) && (each.inputs ?? subject.inputs) === subject.inputs,
        );
        text = withDecision(
          text,
          subject,
          { ...old, ...subject, ...rulingOf(deciding) },
          remarkOn(answer ?? group.answers[0]),
        );
      }
    }
    const run = OpenRun.following(store, "decide", { ...today, decisions: text });
    run.beginIfNewPlan();
    saveDecisions(store.files, text);
    return catchUp(run, [], deciding.check);
  });
}

/** Puts back the decisions of the snapshot `to`, unless they are no longer those of the snapshot `from`. */
export function restoreDecisions(folder: string, from: string, to: string): Promise<Outcome> {
  return changeOutput(folder, {}, async (store) => {
    refuseWhileGrading(store.paths);
    assignmentInForce(store);
    const today = snapshotToday(store);
    const isKnown = (hash: string): boolean => store.manifest.runs.some(({ snapshot }) => snapshot === hash);
    if (![from, to].every(isKnown) || store.snapshot(from).decisions !== today.decisions) {
      throw new UsageError("The decisions have changed since, so that one cannot be undone.");
    }
    await finishMarking(store);
    const { decisions } = store.snapshot(to);
    const run = OpenRun.following(store, "decide", { ...today, decisions });
    run.beginIfNewPlan();
    saveDecisions(store.files, decisions);
    return catchUp(run, [], "undone");
  });
}

export function checkNamed(assignment: Assignment, key: string): Check {
  const checks = checksOf(assignment);
  const check = checks.find((each) => each.key === key);
  if (check !== undefined) return check;
  const keys = checks.map((each) => each.key);
  throw new UsageError(`There is no check ${key}.${didYouMean(key, keys) || ` The checks are ${listOf(keys, 12)}.`}`);
}

function groupNamed(groups: readonly Group[], typed: string, check: string, folder: string): Group {
  const [group, other] = groups.filter(({ id }) => typed !== "" && id.startsWith(typed));
  if (group !== undefined && other === undefined) return group;
  const problem = group
    ? `More than one group of ${check} begins with ${typed}.`
    : `${check} has no group ${typed} to decide on. Where it fails because a check that it requires has failed, decide on that one.`;
  throw new UsageError(`${problem} See its groups: goldstar decide ${folder} ${check}`);
}

/** Undefined stands for the whole group. */
function answersMeant({ answers, id }: Group, { answer = [], accept }: Deciding): readonly (SameAnswer | undefined)[] {
  const known = answers.flatMap((each) =>
    each.id === undefined ? [] : [`${shortId(each.id)} (${visible(listOf(each.students, 3))})`],
  );
  if (answer.includes("all") && known.length > 0) return answers.filter((each) => each.id !== undefined);
  if (answer.length > 0) {
    return answer.map((typed) => {
      const [meant, other] = answers.filter((each) => typed !== "" && each.id?.startsWith(typed));
      if (meant !== undefined && other === undefined) return meant;
      throw new UsageError(
        `${typed} does not name one answer of group ${id}. Its answers: ${listOf(known, 12) || "none"}.`,
      );
    });
  }
  if (!accept) return [undefined];
  if (known.length === 0) {
    throw new UsageError(
      `Group ${id} gave no answer that could be accepted. Give it --credit, or mark its students with "goldstar marks set".`,
    );
  }
  if (answers.length === 1) return answers;
  throw new UsageError(
    `Group ${id} begins to go wrong in one way, but holds ${counted(answers.length, "different answer")}: ${listOf(known, 12)}. ` +
      "Run this without --accept to see how they differ. Then name each one that is right with --answer, or give --answer all.",
  );
}

function rulingOf({ accept, credit, comment }: Deciding): Partial<Decision> {
  const percent = credit === undefined ? undefined : percentIn(credit);
  if (credit !== undefined && percent === undefined) throw new UsageError(`--credit ${CREDIT_RULE}`);
  return {
    ...((accept || credit !== undefined) && { accept, credit: percent }),
    ...(comment !== undefined && { comment }),
  };
}

/** It goes by the file, so that a decision that no student matches any more can still be taken back. */
function undone(
  store: Store,
  decisions: readonly Decision[],
  { check, group, answer = [] }: Deciding,
): readonly Decision[] {
  const isMeant = (each: Decision): boolean =>
    each.check === check &&
    each.group.startsWith(group) &&
    (answer.length === 0 || answer.some((typed) => each.answer?.startsWith(typed === "all" ? "" : typed)));
  const meant = decisions.filter(isMeant);
  const groups = new Set(meant.map((each) => each.group)).size;
  if (groups > 1) throw new UsageError(`More than one group begins with ${group}.`);
  // An undo that was stopped may have taken the decision out of the file already. Its repeat does the rest.
  const wasDecided = ({ snapshot }: Run): boolean =>
    parseDecisions(store.snapshot(snapshot).decisions, store.paths.decisions).some(isMeant);
  if (groups === 1 || store.manifest.runs.toReversed().some(wasDecided)) return meant;
  throw new UsageError(`Nothing was decided on ${check} ${group}.`);
}

function remarkOn(answer: SameAnswer | undefined): string {
  const { reason = "", difference } = answer?.example ?? {};
  const got = difference ? ` Got: ${cut(difference.actual, 60)}` : "";
  return visible(`As ${answer?.students[0]}: ${cut(reason, 100)}${got}`);
}
