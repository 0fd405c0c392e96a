import type { Check, Expect } from "../model/check.ts";
import { GraderError } from "../model/errors.ts";
import { NOTHING_OBSERVED, type Observation } from "../model/observation.ts";
import { judgeText, usesGolden } from "./judge-text.ts";
import { judgeValues } from "./judge-values.ts";
import type { GoldenUse, Judging } from "./kind.ts";
import { bounded, explainedByCrash, faultVerdict, type Judgement, PASSED } from "./verdict.ts";

/** Judges the parts of an observation that the check's `expect` names. */
export function judgeParts(judging: Judging): Judgement {
  const { observation } = judging;
  if (observation.fault !== undefined) {
    const verdict = faultVerdict(observation.fault);
    const flood = verdict.cause === "output-limit" ? bounded(observation.stdout || observation.stderr, 600) : "";
    return verdict.detail === undefined && flood
      ? { ...verdict, detail: flood, detailTitle: "The output begins" }
      : verdict;
  }
  if (judging.check.expect.mustSucceed && observation.exit) return failedExit(observation);
  const failure = firstFailure(judging);
  if (failure !== undefined) return explainedByCrash(failure, crashBehind(judging));
  const crash = unexpectedCrash(judging);
  // Right output stands though a crash follows it. A crash is no way to meet a check that asks only for silence.
  const asksForSilence = (): boolean =>
    judging.check.action.kind !== "dialogue" &&
    firstFailure({ ...judging, observation: { ...NOTHING_OBSERVED, exit: 0 } }) === undefined;
  return crash !== undefined && asksForSilence() ? faultVerdict({ ...crash, cause: "crash" }) : PASSED;
}

export function failedExit({ exit, crash }: Observation): Judgement {
  return faultVerdict({ reason: `The program ended with exit status ${exit}.`, ...crash, cause: "crash" });
}

/** Where the program is meant to end in failure, an error that nobody caught is one way to do that. */
export function unexpectedCrash({ check, observation, golden }: Judging): Observation["crash"] {
  return check.expect.exit || golden?.exit ? undefined : observation.crash;
}

function firstFailure(judging: Judging): Judgement | undefined {
  const { check, observation, golden } = judging;
  const { stdout, stderr } = check.expect;
  const text = (part: "stdout" | "stderr", name: string): Judgement | undefined => {
    const expectation = part === "stdout" ? stdout : stderr;
    return (
      expectation && judgeText(expectation, { name, actual: observation[part], golden: golden?.[part] }, check.compare)
    );
  };
  const others =
    text("stdout", "the output") ?? text("stderr", "the error output") ?? judgeFiles(judging) ?? judgeExit(judging);
  return others ?? judgeShown(judging);
}

export function goldenUseOfParts({ expect }: Check): GoldenUse {
  const texts = [expect.stdout, expect.stderr, ...Object.values(expect.files ?? {})];
  return texts.some(usesGolden) || expect.exit === "golden" || expect.values === "golden" ? "needed" : "none";
}

/** A probe that is meant to end by throwing has not crashed when it throws the wrong thing. */
function crashBehind({ observation, golden }: Judging): Observation["crash"] {
  const last = golden?.values.at(-1)?.value;
  const endsByThrowing = typeof last === "object" && last !== null && "$thrown" in last;
  return endsByThrowing && observation.values.length === golden?.values.length ? undefined : observation.crash;
}

function judgeShown(judging: Judging): Judgement | undefined {
  const { check, golden } = judging;
  const { values } = check.expect;
  if (values === undefined) return undefined;
  const accepted =
    values === "golden" ? [recorded(golden).values] : values.map((list) => list.map((value) => ({ value })));
  return judgeValues(accepted, judging);
}

function judgeExit({ check, observation, golden }: Judging): Judgement | undefined {
  const wanted: Expect["exit"] | null = check.expect.exit === "golden" ? recorded(golden).exit : check.expect.exit;
  const { exit } = observation;
  if (wanted === undefined || wanted === exit || (wanted === "nonzero" && exit !== null && exit !== 0))
    return undefined;
  const expected = wanted === "nonzero" ? "a status other than 0" : `status ${wanted}`;
  const fact = exit === null ? "did not end" : `ended with exit status ${exit}`;
  return { status: "failed", cause: "wrong-output", reason: `The program ${fact}, and should end with ${expected}.` };
}

function judgeFiles({ check, observation, golden }: Judging): Judgement | undefined {
  for (const [name, expectation] of Object.entries(check.expect.files ?? {})) {
    const actual = Object.hasOwn(observation.files, name) ? observation.files[name] : undefined;
    if (expectation.kind === "absent") {
      if (actual !== undefined)
        return { status: "failed", cause: "wrong-output", reason: `The program should not write ${name}.` };
    } else if (actual === undefined) {
      const others = Object.keys(observation.files).slice(0, 5);
      const advice = others.length > 0 ? `It wrote ${others.join(", ")}.` : undefined;
      return { status: "failed", cause: "wrong-output", reason: `The program did not write ${name}.`, advice };
    } else if (expectation.kind !== "present") {
      const failure = judgeText(
        expectation,
        { name: `the file ${name}`, actual, golden: golden?.files[name] },
        check.compare,
      );
      if (failure !== undefined) return failure;
    }
  }
  return undefined;
}

export function recorded(golden: Observation | undefined): Observation {
  if (golden === undefined) throw new GraderError("The check has no golden. Run: goldstar golden");
  return golden;
}
