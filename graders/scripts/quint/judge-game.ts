// Whether the game shows its Puzzle's clues and ends on the win, whatever else it prints.
import type { Judge, ScriptVerdict } from "../../index.ts";
import { failure, PASSED, stoppedShort } from "../screen.ts";
import type { Game, Played } from "./game.ts";
import type { Guess } from "./keyboard.ts";

export const showsClues: Judge<Played> = ({ games }) => games.map(clueFlaw).find(Boolean) ?? PASSED;

export const endsOnWin: Judge<Played> = ({ games }) => games.map(endFlaw).find(Boolean) ?? PASSED;

export function flawOf(game: Game): ScriptVerdict | undefined {
  return clueFlaw(game) ?? endFlaw(game);
}

/** The verdict when the game could not be played as far as the winning guess. */
export function neverWon(game: Game): ScriptVerdict | undefined {
  if (game.secrets.length === 0) return stoppedShort(game, "The game never creates a Puzzle.");
  if (game.guesses.length === 0) return stoppedShort(game, "The game never passes a guess to compareGuess.");
  if (game.secrets.length > 1) return failure(game, "The solution changes during the game.");
  return game.guesses.some(({ wins }) => wins)
    ? undefined
    : stoppedShort(game, "The game ends before the word is guessed.");
}

/** The clue's five characters, together or evenly set apart, as in `S . L V E` or `[S][.][L][V][E]`. */
export function cluePattern(clue: string): RegExp {
  const [first, ...rest] = [...clue].map((mark) => (/[A-Za-z]/.test(mark) ? mark : "\\."));
  return new RegExp(`${first}([^A-Za-z0-9.]{0,5})${rest.join("\\1")}`, "g");
}

export function clueFlaw(game: Game): ScriptVerdict | undefined {
  const misses = game.guesses.filter(({ wins }) => !wins);
  const unshown = misses.find((guess) => !showsClue(guess));
  if (unshown === undefined) return misses.length > 0 || game.guesses.length > 0 ? undefined : neverWon(game);
  const [expected] = unshown.clues;
  const tried = `The guess ${unshown.typed}, when the solution is ${game.secrets[0]}.`;
  if (expected === undefined) return stoppedShort(game, "A guess is not passed to compareGuess.", { tried });
  return stoppedShort(game, "The game does not show the clue for a guess.", {
    tried,
    expected,
    actual: unshown.reply.trim(),
  });
}

function showsClue({ clues, reply }: Guess): boolean {
  return clues.some((clue) => cluePattern(clue).test(reply));
}

export function endFlaw(game: Game): ScriptVerdict | undefined {
  const unwon = neverWon(game);
  if (unwon !== undefined || (game.endedOnWin && game.breakdown === null)) return unwon;
  return stoppedShort(game, "The game waits for more input after the winning guess.", { cause: "waits-for-input" });
}
