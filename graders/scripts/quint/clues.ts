import type { Judge, Play } from "../../index.ts";
import { judgePuzzle, type Probed, probePuzzle, type Step } from "./puzzle-probe.ts";

/** For each solution, the guesses that one Puzzle gets in turn, and their clues. */
type Clues = Readonly<Record<string, Readonly<Record<string, string>>>>;

export const play: Play<Probed, Clues> = (program, params) => probePuzzle(program, stepsOf(params));

export const judge: Judge<Probed, Clues> = (probed, params) => judgePuzzle(probed, stepsOf(params));

function stepsOf(params: Clues): Step[] {
  return Object.entries(params).flatMap(([solution, clues]) =>
    Object.entries(clues).map(([guess, expected], index) => {
      const made = `new Puzzle("${solution}")`;
      const call = `compareGuess("${guess}")`;
      const earlier = Object.keys(clues).slice(0, index);
      return {
        code: `${index === 0 ? `puzzle = ${made}; ` : ""}show(puzzle.${call});`,
        tried: `${made}.${call}${index === 0 ? "" : `, after guessing ${earlier.join(" and ")}`}`,
        expected,
        reason: "compareGuess gives the wrong clue.",
      };
    }),
  );
}
