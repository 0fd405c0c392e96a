// Whether the game says that its words have run out. That message is what it prints then, and at no other time.
import type { Judge } from "../../index.ts";
import { failure, PASSED, stoppedShort } from "../screen.ts";
import { firstPass, type Game, MOST_ROUNDS, type Round } from "./game.ts";
import { lexiconOf } from "./letters.ts";
import { flowsAlike, gamesOf, type Played } from "./play.ts";
import { unplayable } from "./unplayable.ts";
import { sentencesOf } from "./wording.ts";

const SAYS_NO_MORE =
  /no (more|words)|out of words|r[au]n out|end of|(last|final) (word|one|round)|all (of )?(the|my|#) word|that's all|\blist\b|exhausted/;

export const endOfList: Judge<Played> = (played) => {
  const { again } = played;
  const never = unplayable(played);
  if (never !== undefined) return never;
  if (firstPass(again).length === MOST_ROUNDS)
    return { status: "review", reason: "The list is too long to play to its end." };
  if (again.breakdown !== null) return stoppedShort(again, "", { tried: "Playing until the words run out." });
  if (again.rounds.length < 2) return failure(again, "The game ends before the words run out.");
  const last = lastRoundOf(again);
  // "No more words. Start again?" is an ending too.
  const offersRestart = last?.followed && last.after.length > (again.rounds[0]?.after.length ?? 0);
  if (!again.ended && !offersRestart) return failure(again, "The game does not end when the words run out.");

  const whole = [played.right, played.wrong, again].filter((game) => game.rounds.length === again.rounds.length);
  const broken = whole.find((game) => game.breakdown !== null && flowsAlike(played.right, game));
  if (broken !== undefined) return stoppedShort(broken, "", { tried: "Playing until the words run out." });
  const silent = whole.find((game) => game.breakdown === null && !announcesEnd(played, game));
  return silent === undefined ? PASSED : failure(silent, "The game does not say that the words have run out.");
};

function lastRoundOf(game: Game): Round | undefined {
  return (game.ended ? game.rounds : firstPass(game)).at(-1);
}

/** A farewell or a score that also follows `n` does not tell the player why the game is over. */
function announcesEnd(played: Played, game: Game): boolean {
  const lexicon = lexiconOf(
    gamesOf(played).flatMap(({ rounds }) => rounds.flatMap(({ word, guess }) => [word, guess])),
  );
  const sentences = (texts: readonly string[]) => texts.flatMap((text) => sentencesOf(text, lexicon));
  const last = lastRoundOf(game);
  if (last === undefined) return false;

  const earlier = [played.right, played.wrong, played.again].flatMap((one) => firstPass(one).slice(0, -1).slice(0, 12));
  const usual = new Set(sentences(earlier.flatMap((round) => [round.prompt, round.reply])));
  const isNew = (sentence: string) => /\p{L}/u.test(sentence) && !usual.has(sentence);
  const ending = sentences([last.reply, ...last.after]).filter(isNew);
  if ([...sentences([last.prompt]).filter(isNew), ...ending].some((sentence) => SAYS_NO_MORE.test(sentence)))
    return true;

  const quits = [played.quitFirst, played.quitLater].filter(({ rounds }) => rounds.length < game.rounds.length);
  const farewells = new Set(sentences(quits.flatMap(({ rounds }) => rounds.at(-1)?.after ?? [])));
  return ending.some((sentence) => !farewells.has(sentence));
}
