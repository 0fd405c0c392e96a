import type { Judge, Play } from "../../index.ts";
import { judgePuzzle, type Probed, probePuzzle, type Step } from "./puzzle-probe.ts";

/** For each solution, the guesses that one Puzzle gets in turn. `isSolved` is asked before and after each. */
type Guesses = Readonly<Record<string, readonly string[]>>;

const TOO_SOON = "isSolved is true before the solution has been guessed.";

export const play: Play<Probed, Guesses> = (program, params) => probePuzzle(program, stepsOf(params));

export const judge: Judge<Probed, Guesses> = (probed, params) => judgePuzzle(probed, stepsOf(params));

function stepsOf(params: Guesses): Step[] {
  return Object.entries(params).flatMap(([solution, guesses]) => {
    const made = `new Puzzle("${solution}")`;
    const asked = "show(puzzle.isSolved());";
    return [
      { code: `puzzle = ${made}; ${asked}`, tried: `${made}.isSolved()`, expected: false, reason: TOO_SOON },
      ...guesses.map((guess, index) => ({
        code: `puzzle.compareGuess("${guess}"); ${asked}`,
        tried: `${made}.isSolved(), after guessing ${guesses.slice(0, index + 1).join(" and ")}`,
        expected: guess === solution,
        reason: guess === solution ? "isSolved is false after the winning guess." : TOO_SOON,
      })),
    ];
  });
}
