import { hashData } from "../files/hash.ts";
import { languageOf } from "../languages/table.ts";
import type { Action, ActionOf, Validator } from "../model/check.ts";
import { GraderError } from "../model/errors.ts";
import type { Observation } from "../model/observation.ts";
import { type Interaction, interact } from "./interaction.ts";
import { invocation, toolsFor } from "./invocation.ts";
import { failedExit, goldenUseOfParts, judgeParts, recorded } from "./judge-parts.ts";
import type { Judging, Kind, Stage } from "./kind.ts";
import { triedRun } from "./run.ts";
import { nextPass, type Ruling, rulingOf, startValidator, type ValidatorCase } from "./validator-program.ts";
import { bounded, faultVerdict, type Judgement, PASSED, transcriptOf, withCredit } from "./verdict.ts";

type Validated = ActionOf<"validated">;

/**
 * A run that a program of the staff's judges. That program needs a toolchain, so it runs while the check is observed,
 * and its ruling is the observation's one value.
 */
export const validated: Kind<Validated> = {
  needs: ({ validator: { toolchain } }, assignment) => [
    ...toolsFor("main", assignment),
    ...languageOf(toolchain).needs(toolchain, "main"),
  ],
  goldenUse: (check) => (check.action.answer === undefined ? "needed" : goldenUseOfParts(check)),
  entries: ({ args, validator }) => (validator.interactive ? [] : [{ kind: "main", args }]),
  async observe(action, stage) {
    const { validator, stdin, answer } = action;
    let given: ValidatorCase = { input: stdin, answer: answer ?? "", feedback: {} };
    let longest = 0;
    for (let pass = 1; pass <= validator.passes; pass++) {
      const ended = await (validator.interactive ? talk : runThenValidate)(action, given, stage);
      longest = Math.max(longest, ended.program.time ?? 0);
      const ruling = ended.validator && rulingOf(ended.validator, validator, given.feedback);
      const goesOn = ruling?.accepted && !hasFailed(action, ended.program);
      const next = goesOn && ended.validator && nextPass(ended.validator, given);
      if (!next)
        return { ...ended.program, time: longest, values: ruling ? [{ label: "validator", value: ruling }] : [] };
      given = next;
    }
    throw new GraderError(`The validator asks for more runs than its "passes", which is ${validator.passes}.`);
  },
  judge(judging) {
    const { check, observation, assignment } = judging;
    const { action, scene } = check;
    if (action.answer === undefined) recorded(judging.golden);
    const tried = action.validator.interactive ? invocation(assignment, scene, action.args) : triedRun(judging);
    return { transcript: transcriptOf(observation.turns), ...judgeRun(judging), tried };
  },
};

export function validatorsOf(action: Action): Validator[] {
  if (action.kind === "generated") return action.cases.slice(0, 1).flatMap(validatorsOf);
  return action.kind === "validated" ? [action.validator] : [];
}

/** Such a check always takes the plain route, where the program has real pipes. */
export function isInteractive(action: Action): boolean {
  return validatorsOf(action).some(({ interactive }) => interactive);
}

/** Where the check states no answer, the validator gets what the reference printed. */
export function withGoldenAnswer(action: Action, golden: Observation | undefined): Action {
  if (action.kind === "generated" && validatorsOf(action).length > 0)
    return { ...action, cases: action.cases.map((one, index) => withGoldenAnswer(one, golden?.parts?.[index])) };
  return action.kind === "validated" ? { ...action, answer: action.answer ?? golden?.stdout } : action;
}

function hasFailed({ mayFail }: Validated, { fault, exit }: Observation): boolean {
  return fault !== undefined || (!mayFail && exit !== 0);
}

async function runThenValidate(action: Validated, given: ValidatorCase, stage: Stage): Promise<Interaction> {
  const program = await stage.runner.run(stage.task({ kind: "main", args: action.args }), given.input);
  if (hasFailed(action, program)) return { program };
  // Only the reference runs with no answer, while its golden is recorded.
  const answer = action.answer ?? program.stdout;
  const validator = await startValidator(action.validator, { ...given, answer }, stage, program.stdout);
  try {
    while ((await validator.read()) !== undefined);
  } finally {
    await validator.finish();
  }
  return { program, validator: await validator.finish() };
}

async function talk(action: Validated, given: ValidatorCase, stage: Stage): Promise<Interaction> {
  const validator = await startValidator(action.validator, given, stage);
  try {
    const program = await stage.runner.connect?.(stage.task({ kind: "main", args: action.args }), {});
    if (program === undefined)
      throw new GraderError(`A program in ${stage.context.toolchain.language} cannot talk to a validator.`);
    return "finish" in program ? await interact(program, validator, (run) => hasFailed(action, run)) : { program };
  } finally {
    await validator.finish();
  }
}

function judgeRun(judging: Judging<Validated>): Judgement {
  const { check, observation } = judging;
  const { fault, stdout } = observation;
  const ruling = observation.values[0]?.value as Ruling | undefined;
  const told = (reason: string): Judgement => ({
    status: "failed",
    cause: "wrong-output",
    reason,
    advice: ruling?.message || undefined,
    ...(!observation.turns && { detail: bounded(stdout, 2000), detailTitle: "The output" }),
    group: hashData([reason, ruling?.message]),
  });
  if (ruling?.accepted === false) return told("The answer is wrong.");
  if (fault?.wallClock && !fault.doubtful && observation.turns)
    return { ...faultVerdict(fault), advice: "It may be waiting for a reply. Flush the output after each line." };
  if (fault !== undefined) return judgeParts(judging);
  if (hasFailed(check.action, observation)) return failedExit(observation);
  if (ruling === undefined) throw new GraderError("The validator gave no ruling.");
  const others = judgeParts({ ...judging, observation: { ...observation, values: [] } });
  if (others.status !== "passed") return others;
  if (ruling.share === 1) return PASSED;
  const percent = Math.floor(ruling.share * 1000) / 10;
  return withCredit(told(`The answer is valid, and earns ${percent}% of the points.`), true, ruling.share, 1);
}
