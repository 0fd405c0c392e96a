// The wording is free, so a message is found by what a game prints in one situation and in no other.
import type { Judge, ScriptVerdict } from "../../index.ts";
import { failure, PASSED, stoppedShort } from "../screen.ts";
import { firstPass, type Game, MOST_ROUNDS, type Round } from "./game.ts";
import { lexiconOf } from "./letters.ts";
import { flowsAlike, gamesOf, type Played } from "./play.ts";
import { CLEAR, toneOf } from "./tone.ts";
import { unplayable } from "./unplayable.ts";
import { BLANK, replyOf, revealsAnswer, sentencesOf } from "./wording.ts";

type Side = "right" | "wrong";

/** In "the correct word was ...", "correct" is no praise. */
const NAMES_ANSWER = new RegExp(`\\b(correct|right)(?=( \\p{L}+){0,4}[ :="'>-]*${BLANK})`, "gu");
const SAYS_NO_MORE =
  /no (more|words)|out of words|r[au]n out|end of|(last|final) (word|one|round)|all (of )?(the|my|#) word|that's all|\blist\b|exhausted/;

export const rightGuess: Judge<Played> = (played) => unplayable(played) ?? judgeReply(played, "right");

export const wrongGuess: Judge<Played> = (played) => unplayable(played) ?? judgeReply(played, "wrong");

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
  const silent = whole.find((game) => game.breakdown === null && !announcesEnd(played, game));
  return silent === undefined ? PASSED : failure(silent, "The game does not say that the words have run out.");
};

function judgeReply(played: Played, side: Side): ScriptVerdict {
  const game = played[side];
  const words = gamesOf(played).flatMap(({ rounds }) => rounds.slice(0, 9).map(({ word }) => word));
  const right = samplesOf(played.right);
  // In a game that gives more tries at a word, the later replies of a lost game are out of step.
  const wrong = samplesOf(played.wrong).slice(0, flowsAlike(played.right, played.wrong) ? undefined : 1);
  const said = {
    right: right.map((round) => replyOf(round, words)),
    wrong: wrong.map((round) => replyOf(round, words)),
  };
  const show = (index: number): Partial<ScriptVerdict> => ({
    tried: `The right guess "${right[index]?.guess}", and the wrong guess "${wrong[index]?.guess}".`,
    actual: `right: ${right[index]?.reply.trim()}\nwrong: ${wrong[index]?.reply.trim()}`,
  });
  const fail = (reason: string, index = 0): ScriptVerdict => ({ status: "failed", reason, ...show(index) });

  const silent = `The game does not say that a ${side} guess is ${side}.`;
  if (game.breakdown !== null && game.rounds.length === 1 && game.rounds[0]?.after.length === 0)
    return stoppedShort(game, silent);
  const same = said.wrong.findIndex((reply, index) => reply.join("\n") === said.right[index]?.join("\n"));
  if (same >= 0) return fail("A right guess and a wrong guess get the same reply.", same);

  const only = { right: without(said.right, said.wrong), wrong: without(said.wrong, said.right) };
  const reveals = wrong.every(revealsAnswer);
  if (only[side].flat().length === 0 && !(side === "wrong" && reveals)) return fail(silent);

  const refusals = only.wrong.map((reply) => reply.map((sentence) => sentence.replace(NAMES_ANSWER, "")));
  const fit = {
    right: mean(only.right.map(toneOf)),
    wrong: -mean(refusals.map(toneOf)) + (reveals && !right.some(revealsAnswer) ? 1 : 0),
  };
  const [mine, theirs] = side === "right" ? [fit.right, fit.wrong] : [fit.wrong, fit.right];
  if (mine >= CLEAR || (mine > -CLEAR && mine + theirs > 0)) return PASSED;
  if (mine + theirs <= 0 && (Math.min(mine, theirs) <= -CLEAR || Math.max(mine, theirs) < 0)) {
    return fail("The replies to right and wrong guesses are the wrong way round.");
  }
  if (mine >= 0 && scoreIn(right[wrong.length - 1]) > scoreIn(wrong.at(-1))) return PASSED;
  return {
    status: "review",
    reason: "The replies differ, but their wording does not tell which means right.",
    ...show(0),
  };
}

/** The last round's reply may hold the ending too. */
function samplesOf({ rounds }: Game): readonly Round[] {
  return rounds.slice(0, Math.min(6, Math.max(1, rounds.length - 1)));
}

function without(replies: readonly string[][], others: readonly string[][]): string[][] {
  const shared = new Set(others.flat());
  return replies.map((reply) => reply.filter((sentence) => !shared.has(sentence)));
}

function mean(numbers: readonly number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}

function scoreIn(round: Round | undefined): number {
  return (round?.reply.match(/-?\d+/g) ?? []).reduce((sum, digits) => sum + Number(digits), 0);
}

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
