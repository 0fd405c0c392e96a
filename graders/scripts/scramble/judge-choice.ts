// Whether the player can go on, and can stop.
import type { Judge, ScriptVerdict } from "../../index.ts";
import { asksYesOrNo, failure, PASSED, stoppedShort } from "../screen.ts";
import type { Game } from "./game.ts";
import { inStep, MIXED_ROUNDS, type Played } from "./play.ts";
import { unplayable } from "./unplayable.ts";
import { replyOf } from "./wording.ts";

const NEVER_ASKS = "The game does not ask whether to go on.";
const Y_FAILS = "The game does not go on to the next word after y.";

export const goesOn: Judge<Played> = (played) => {
  const { again, wrong, refusedY } = played;
  const [round] = again.rounds;
  if (refusedY !== null) return stoppedShort(refusedY, Y_FAILS);
  if (round === undefined || round.after.length === 0) return unplayable(played) ?? stoppedShort(again, NEVER_ASKS);
  if (!round.followed) return stoppedShort(again, Y_FAILS);
  if (!showsQuestion(played)) return failure(played.quitFirst, NEVER_ASKS);
  const stopped = [wrong, played.right].find((game) => game.rounds.length === 1 && game.ended && !game.breakdown);
  return stopped === undefined ? PASSED : failure(stopped, stopped.rounds[0]?.after.length ? Y_FAILS : NEVER_ASKS);
};

export const stopsAtOnce: Judge<Played> = (played) => unplayable(played) ?? stops(played.quitFirst, 1);

export const stopsLater: Judge<Played> = (played) => {
  const { again, quitLater, mixed } = played;
  const second = unplayable(played) ?? stops(quitLater, 2);
  const getsFar = mixed !== null && again.rounds.length > MIXED_ROUNDS && inStep(played, mixed).length === MIXED_ROUNDS;
  const isAsked = (mixed?.rounds[MIXED_ROUNDS - 1]?.after.length ?? 0) > 0;
  return second.status === "passed" && getsFar && isAsked ? stops(mixed, MIXED_ROUNDS) : second;
};

function stops(game: Game, rounds: number): ScriptVerdict {
  const round = game.rounds[rounds - 1];
  if (round === undefined) return stoppedShort(game, Y_FAILS);
  if (round.after.length === 0) return stoppedShort(game, NEVER_ASKS);
  return game.ended && game.breakdown === null ? PASSED : stoppedShort(game, "The game does not stop after n.");
}

/** In any language, the question is what follows a right and a wrong guess alike. */
function showsQuestion({ right, wrong, again }: Played): boolean {
  const [round] = again.rounds;
  const text = round === undefined ? "" : [round.reply, ...round.after.slice(0, -1)].join("\n");
  if (asksYesOrNo(text) || /[?？]|continue|again|another|more|next|quit/i.test(text)) return true;
  const [one, other] = [right, wrong].map(({ rounds: [first] }) => first && replyOf(first).at(-1));
  return one !== undefined && one === other;
}
