// The wording is free, so a message is found by what a game prints in one situation and in no other.
import type { Judge, ScriptVerdict } from "../../index.ts";
import { failure, PASSED, stoppedShort } from "../screen.ts";
import type { Game, Round } from "./game.ts";
import { lettersOf } from "./letters.ts";
import { flowsAlike, gamesOf, inStep, type Played } from "./play.ts";
import { CLEAR, toneOf } from "./tone.ts";
import { unplayable } from "./unplayable.ts";
import { BLANK, replyOf, revealsAnswer } from "./wording.ts";

type Side = "right" | "wrong";

/** In "the correct word was ...", "correct" is no praise. */
const NAMES_ANSWER = new RegExp(`\\b(correct|right)(?=( \\p{L}+){0,4}[ :="'>-]*${BLANK})`, "gu");

export const rightGuess: Judge<Played> = (played) => {
  const usual = unplayable(played) ?? judgeReply(played, "right");
  if (usual.status === "failed") return usual;
  const refused = roundsLike(played, "wrong", [played.right, played.mixed]).find(({ round }) => isRight(round));
  return refused === undefined ? usual : misjudged(refused, "A right guess is called wrong in some rounds.");
};

export const wrongGuess: Judge<Played> = (played) => {
  const { right, wrong, mixed } = played;
  const usual = unplayable(played) ?? judgeReply(played, "wrong");
  if (usual.status === "failed") return usual;
  const breaksOff = wrong.breakdown?.cause === "crash" && wrong.rounds.length < right.rounds.length;
  if (breaksOff && flowsAlike(right, wrong))
    return stoppedShort(wrong, "", { tried: "One wrong guess after another." });
  const praised = roundsLike(played, "right", [wrong, mixed]).find(({ round }) => !isRight(round));
  return praised === undefined ? usual : misjudged(praised, "A wrong guess is called right in some rounds.");
};

function isRight({ word, guess }: Round): boolean {
  return lettersOf(word) === lettersOf(guess);
}

/** The rounds that got the whole of one side's reply, and nothing of the other's. */
function roundsLike(played: Played, side: Side, games: readonly (Game | null)[]) {
  const { words, only } = repliesIn(played);
  const others = new Set(only[side === "right" ? "wrong" : "right"].flat());
  const fits = (round: Round): boolean => {
    const said = replyOf(round, words);
    const hasAll = (reply: readonly string[]) => reply.length > 0 && reply.every((sentence) => said.includes(sentence));
    return only[side].some(hasAll) && !said.some((sentence) => others.has(sentence));
  };
  // A short word of the student's own may have been misread from the screen.
  const isSure = ({ fetched }: Round) => fetched || !played.own;
  return games.flatMap((game) =>
    game === null
      ? []
      : inStep(played, game)
          .filter((round) => isSure(round) && fits(round))
          .map((round) => ({ game, round })),
  );
}

function misjudged({ game, round }: { game: Game; round: Round }, reason: string): ScriptVerdict {
  const place = `round ${game.rounds.indexOf(round) + 1}, where the word is "${round.word}"`;
  return failure(game, reason, { tried: `The guess "${round.guess}" in ${place}.`, actual: round.reply.trim() });
}

/** The replies to the first few right and wrong guesses, without the rounds in which both got the same one. */
function repliesIn(played: Played) {
  const words = gamesOf(played).flatMap(({ rounds }) => rounds.slice(0, 9).map(({ word }) => word));
  const said = (round: Round | undefined) => (round === undefined ? [] : replyOf(round, words));
  const isAlike = (index: number): boolean => {
    const [one, other] = [played.right.rounds[index], played.wrong.rounds[index]];
    return one !== undefined && other !== undefined && said(one).join("\n") === said(other).join("\n");
  };
  // In a game that gives more tries at a word, the later replies of a lost game are out of step.
  const compared = samplesOf(played.wrong).slice(0, flowsAlike(played.right, played.wrong) ? undefined : 1);
  const alike = compared.filter((_, index) => isAlike(index));
  const wrong = compared.filter((round) => !alike.includes(round));
  const right = samplesOf(played.right).filter((_, index) => index >= compared.length || !isAlike(index));
  const only = { right: without(right.map(said), wrong.map(said)), wrong: without(wrong.map(said), right.map(said)) };
  return { words, right, wrong, alike, only };
}

function judgeReply(played: Played, side: Side): ScriptVerdict {
  const game = played[side];
  const { words, right, wrong, alike, only } = repliesIn(played);
  const show = (wrongRound = wrong[0]): Partial<ScriptVerdict> => {
    const rightRound = played.right.rounds[played.wrong.rounds.indexOf(wrongRound as Round)];
    return {
      tried: `The right guess "${rightRound?.guess}", and the wrong guess "${wrongRound?.guess}".`,
      actual: `right: ${rightRound?.reply.trim()}\nwrong: ${wrongRound?.reply.trim()}`,
    };
  };
  const fail = (reason: string, round?: Round): ScriptVerdict => ({ status: "failed", reason, ...show(round) });

  const silent = `The game does not say that a ${side} guess is ${side}.`;
  if (game.breakdown !== null && game.rounds.length === 1 && game.rounds[0]?.after.length === 0)
    return stoppedShort(game, silent);
  // Where only some rounds have one reply for both, it wrongs the side whose usual reply it is not.
  const isUsual = (round: Round) => replyOf(round, words).some((sentence) => only[side].flat().includes(sentence));
  const same = alike.find((round) => !isUsual(round));
  if (same !== undefined) return fail("A right guess and a wrong guess get the same reply.", same);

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
    ...show(),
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
