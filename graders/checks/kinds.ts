import { posix } from "node:path";
import { hashData } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Action, ActionOf, Check, CheckKind } from "../model/check.ts";
import { inLanguage } from "../model/in-language.ts";
import type { Verdict } from "../model/result.ts";
import { build } from "./build.ts";
import { dialogue } from "./dialogue.ts";
import { generated } from "./generated.ts";
import type { GoldenUse, Judging, Kind } from "./kind.ts";
import { lint } from "./lint/lint.ts";
import { probe } from "./probe.ts";
import { query } from "./query.ts";
import { readable } from "./readable.ts";
import { judgeInAnySpelling } from "./respelled.ts";
import { run } from "./run.ts";
import { script } from "./script.ts";
import { source } from "./source.ts";
import { structure } from "./structure.ts";
import { studentTests } from "./student-tests.ts";
import { suite } from "./suite.ts";
import { validated } from "./validated.ts";
import { answerOf } from "./verdict.ts";

const KINDS: { readonly [K in CheckKind]: Kind<ActionOf<K>> } = {
  run,
  validated,
  dialogue,
  probe,
  query,
  structure,
  source,
  lint,
  build,
  script,
  suite,
  "student-tests": studentTests,
  generated: generated(kindOf),
};

const GROUP_LENGTH = 8;
export const NEVER_RAN: readonly Verdict["cause"][] = ["missing", "does-not-compile", "build-failed"];

export function kindOf(action: Action): Kind<Action> {
  return KINDS[action.kind] as Kind<Action>;
}

/** All of a check that decides what the program is given. Points, hints, expectations and limits are not in it. */
export function inputsOf({ action, scene }: Check, assignment: Assignment): unknown {
  return { ...scene, limits: undefined, action: kindOf(action).inputs?.(action, assignment) ?? action };
}

export function goldenUseOf(check: Check): GoldenUse {
  return kindOf(check.action).goldenUse?.(check) ?? "none";
}

/** The verdict on one check, before what it requires of others. */
export async function judgeCheck(given: Judging): Promise<Verdict> {
  const judging = inItsLanguage(given);
  const own = await judgeTry(judging);
  const { secondTry } = judging.observation;
  if (secondTry === undefined || own.status === "passed") return own;
  const helped = await judgeTry({ ...judging, observation: secondTry });
  const gain = worthOf(helped) - worthOf(own);
  return gain > 0 || (gain === 0 && saysMore(helped, own, judging.check)) ? helped : own;
}

/** Feedback names the command that started this student's program. */
function inItsLanguage(judging: Judging): Judging {
  const { check, observation } = judging;
  if (observation.program === undefined) return judging;
  const assignment = inLanguage(judging.assignment, observation.program.language);
  const action =
    check.action.kind === "build" ? { ...check.action, command: assignment.toolchain.build } : check.action;
  return {
    ...judging,
    assignment,
    check: { ...check, action, scene: { ...check.scene, main: observation.program.main } },
  };
}

/**
 * Of two failures, the one that got further says more, and else the second try's, which lies in the code being graded.
 * That does not hold where this code needs something that only the student's own version of a staff file has.
 */
function saysMore(helped: Verdict, own: Verdict, { scene }: Check): boolean {
  if (helped.cause === "wrong-output") return true;
  if (!NEVER_RAN.includes(own.cause)) return false;
  if (!NEVER_RAN.includes(helped.cause)) return true;
  const replaced = [...scene.staffFiles.filter(({ secondTry }) => secondTry), ...(scene.hiddenFiles ?? [])];
  const told = `${helped.reason}\n${helped.detail}`;
  return !replaced.some(({ file }) => told.includes(posix.parse(file).name));
}

/** Staff may still give a verdict that is under review full marks. */
export function worthOf({ status, credit }: Verdict): number {
  if (status === "failed") return credit === undefined ? 0 : credit.earned / credit.outOf;
  return status === "passed" ? 2 : 1;
}

async function judgeTry(judging: Judging): Promise<Verdict> {
  const verdict = await judgeInAnySpelling(kindOf(judging.check.action), judging);
  if (verdict.status === "passed") return readable(verdict, judging);
  const { cause, reason, difference, tried } = verdict;
  // A crash is the same mistake wherever the output had got to.
  const group = verdict.group ?? hashData([cause, reason, tried, cause === "wrong-output" && difference?.actual]);
  const answer = verdict.answer ?? answerOf(judging.observation, judging.check.expect.stderr !== undefined);
  // A decision on the part of an id before its dash covers all the groups that the rest tells apart.
  const [wide = "", narrow = compileErrorOf(verdict)] = group.split("-");
  const id = wide.slice(0, GROUP_LENGTH) + (narrow === undefined ? "" : `-${narrow.slice(0, GROUP_LENGTH / 2)}`);
  return { ...readable(verdict, judging), group: id, answer };
}

/** Code that does not compile is grouped by the compiler's first error too. */
function compileErrorOf({ cause, detail }: Verdict): string | undefined {
  const error = cause === "does-not-compile" ? detail?.match(/error: (.*)/i)?.[1] : undefined;
  return error && hashData(error);
}
