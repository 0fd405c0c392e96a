import type { ActionOf, Check, TextExpectation } from "../model/check.ts";
import { converse } from "./conversation.ts";
import { invocation, toolsFor } from "./invocation.ts";
import { goldenUseOfParts, judgeParts, unexpectedCrash } from "./judge-parts.ts";
import { judgeText, usesGolden } from "./judge-text.ts";
import type { Judging, Kind } from "./kind.ts";
import { explainedByCrash, faultVerdict, type Judgement, transcriptOf } from "./verdict.ts";

type Dialogue = ActionOf<"dialogue">;

export const dialogue: Kind<Dialogue> = {
  needs: (_action, assignment) => toolsFor("main", assignment),
  inputs: (action) => ({ kind: action.kind, args: action.args, lines: linesOf(action) }),
  // Even where every reply is stated, only the reference can say whether the program should end.
  goldenUse: (check) =>
    expectationsOf(check).flat().some(usesGolden) || goldenUseOfParts(check) === "needed" ? "needed" : "optional",
  entries: ({ args }) => [{ kind: "main", args }],
  async observe(action, stage) {
    const conversation = await converse(stage.runner, stage.task({ kind: "main", args: action.args }));
    for (const line of linesOf(action)) await conversation.send(line);
    return conversation.finish();
  },
  judge(judging) {
    const { check, observation, assignment } = judging;
    const failure = observation.fault === undefined ? judgeTurns(judging) : undefined;
    const tried = invocation(assignment, check.scene, check.action.args);
    return { transcript: transcriptOf(observation.turns), ...(failure ?? judgeParts(judging)), tried };
  },
};

function judgeTurns(judging: Judging<Dialogue>): Judgement | undefined {
  const { check, observation, golden } = judging;
  const { turns = [], crash } = observation;
  const lines = linesOf(check.action);
  for (const [index, expectations] of expectationsOf(check).entries()) {
    const turn = turns[index];
    if (turn === undefined) {
      const reason = `The program ended before ${JSON.stringify(lines[index - 1])} could be typed.`;
      return explainedByCrash({ status: "failed", cause: "ended-early", reason }, crash);
    }
    if (index === lines.length && observation.waiting && !golden?.waiting) {
      return {
        status: "failed",
        cause: "waits-for-input",
        reason: "The program waits for input after the dialogue's last line.",
        reworded: { reason: "The program should have ended, but it still waits for input." },
      };
    }
    const name = index === 0 ? "the opening output" : `the reply to ${JSON.stringify(turn.sent)}`;
    const text = { name, actual: turn.reply, golden: golden?.turns?.[index]?.reply };
    const failure = expectations.map((one) => judgeText(one, text, check.compare)).find(Boolean);
    if (failure !== undefined) {
      const transcript = transcriptOf(turns.slice(0, index + 1));
      return explainedByCrash(
        { ...failure, detail: undefined, detailTitle: undefined, transcript },
        index === turns.length - 1 ? crash : undefined,
      );
    }
    const fatal = index === lines.length && expectations.length > 0 ? unexpectedCrash(judging) : undefined;
    // A crash is no way to meet a last step that asks only for silence.
    if (fatal !== undefined && !expectations.some((one) => judgeText(one, { ...text, actual: "" }, check.compare)))
      return faultVerdict({ ...fatal, cause: "crash" });
  }
  return undefined;
}

function linesOf({ steps }: Dialogue): string[] {
  return steps.flatMap((step) => ("send" in step ? [step.send] : []));
}

/** For each turn, what is expected of its reply. */
function expectationsOf({ action, expect }: Check<Dialogue>): TextExpectation[][] {
  const turns: TextExpectation[][] = [[]];
  for (const step of action.steps) {
    if ("send" in step) turns.push([]);
    else turns.at(-1)?.push(step.expect);
  }
  const statesNothing = turns.flat().length === 0 && Object.keys(expect).length === 0;
  return statesNothing ? turns.map(() => [{ kind: "golden" }]) : turns;
}
