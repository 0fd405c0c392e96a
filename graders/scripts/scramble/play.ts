// The games that every check shares: seven launches for most programs.
import type { Play, Program } from "../../index.ts";
import { firstPass, type Game, type Plan, playGame, type Round, type Table } from "./game.ts";
import { lettersOf } from "./letters.ts";
import type { Puzzle } from "./reader.ts";
import { survey } from "./survey.ts";
import { absolutePathIn } from "./word-list.ts";
import { sameReply } from "./wording.ts";

export interface Played {
  /** Every guess right, and every guess wrong, with the same seed. */
  readonly right: Game;
  readonly wrong: Game;
  /** The whole list again, with another seed. */
  readonly again: Game;
  /** Answered with `n` after the first round, and after the second. */
  readonly quitFirst: Game;
  readonly quitLater: Game;
  /** Right guesses and near misses in turn, and then `n`. Null for a game that gives more tries at a word. */
  readonly mixed: Game | null;
  /** The game in which `y` did not work, if another answer did. */
  readonly refusedY: Game | null;
  /** The games were played with the student's own words. */
  readonly own: boolean;
  /** No word was seen or fetched, so the rounds were taken to follow the word file. */
  readonly assumedOrder: boolean;
  readonly ownCounts: readonly number[];
  readonly absolutePath: string | null;
}

export const MIXED_ROUNDS = 7;

export const play: Play<Played> = async (program) => {
  const { table, first } = await firstGame(program, await survey(program));
  const working = await findGoOn(program, table, first);
  const goOn = working?.goOn ?? "y";
  const wrong = await playGame(program, table, { seed: 1, guess: miss, goOn });
  const { right, guess } = await findSpelling(program, table, goOn, working?.game ?? first, wrong);

  // Later games take the kind of guess that this program survives, so that one fault costs one line.
  const steady = firstPass(wrong).length > firstPass(right).length && !right.rounds[0]?.followed ? miss : guess;
  const thenWrong: Plan["guess"] = (puzzle, round) =>
    (round > 0 && flowsAlike(right, wrong) ? miss : steady)(puzzle, 0);
  return {
    right,
    wrong,
    again: await playGame(program, table, { seed: 2, guess: steady, goOn }),
    quitFirst: await playGame(program, table, { seed: 3, guess: steady, goOn, quitAfter: 1 }),
    quitLater: await playGame(program, table, { seed: 4, guess: thenWrong, goOn, quitAfter: 2 }),
    mixed: flowsAlike(right, wrong)
      ? await playGame(program, table, { seed: 5, guess: mixedGuesses(guess), goOn, quitAfter: MIXED_ROUNDS })
      : null,
    refusedY: working === undefined ? null : first,
    own: table.own,
    assumedOrder: table.knownBy === "count" && right.rounds[0]?.fetched === false,
    ownCounts: table.ownCounts,
    absolutePath: absolutePathIn(program.files) ?? null,
  };
};

export function gamesOf(played: Played): readonly Game[] {
  return [played.right, played.wrong, played.again, played.quitFirst, played.quitLater];
}

/** False for a game that gives more tries at a word, which would take `y` and `n` for guesses. */
export function flowsAlike(right: Game, wrong: Game): boolean {
  return firstPass(wrong).length > 1 && wrong.rounds[0]?.after.length === right.rounds[0]?.after.length;
}

/** A game's rounds, as far as each began as usual. After an extra question, what was typed may have gone astray. */
export function inStep({ right }: Played, game: Game): readonly Round[] {
  const rounds = firstPass(game);
  const odd = rounds.findIndex(({ after }) => after.length !== right.rounds[0]?.after.length);
  return odd < 0 ? rounds : rounds.slice(0, odd + 1);
}

/** A game that shows only its first word's letters properly is followed by what it fetches, if that gets further. */
async function firstGame(program: Program, table: Table): Promise<{ table: Table; first: Game }> {
  const plan: Plan = { seed: 1, guess: asHeld, goOn: "y" };
  const first = await playGame(program, table, plan);
  if (table.own || table.knownBy !== "letters" || first.rounds.length !== 1 || first.ended) return { table, first };
  const blind: Table = { ...table, knownBy: "fetch" };
  const further = await playGame(program, blind, plan);
  return further.rounds.length > 2 ? { table: blind, first: further } : { table, first };
}

function asHeld({ word }: Puzzle): string {
  return word;
}

/** In turn another word, and the right letters in the wrong order. */
function miss({ word }: Puzzle, round: number): string {
  const turned = word.slice(1) + word.charAt(0);
  return round % 2 === 1 && lettersOf(turned) !== lettersOf(word) ? turned : "zucchetto";
}

function mixedGuesses(spell: Plan["guess"]): Plan["guess"] {
  let earlier = "";
  return (puzzle, round) => {
    const word = spell(puzzle, round);
    const guess = [word, word.slice(0, -1), word, earlier, puzzle.shown || earlier, `${word}s`][round] ?? word;
    earlier = word;
    return guess;
  };
}

/** A game that does not take `y` loses points for that alone, if something else makes it go on. */
async function findGoOn(program: Program, table: Table, first: Game) {
  const round = first.rounds[0];
  if (round === undefined || round.followed || round.after.length === 0) return undefined;
  for (const goOn of ["Y", "yes", "n"]) {
    const game = await playGame(program, table, { seed: 1, guess: asHeld, goOn });
    if (game.rounds[0]?.followed) return { goOn, game };
  }
  return undefined;
}

/** A player types the case that is on the screen, which need not be the list's. */
async function findSpelling(program: Program, table: Table, goOn: string, held: Game, wrong: Game) {
  const [round, wrongRound] = [held.rounds[0], wrong.rounds[0]];
  if (round !== undefined && wrongRound !== undefined && sameReply(round, wrongRound)) {
    const capitals = /^\p{Lu}+$/u.test(round.shown);
    for (const inCapitals of capitals ? [true, false] : [false]) {
      const guess = ({ word }: Puzzle) => (inCapitals ? word.toUpperCase() : word.toLowerCase());
      if (guess(round) === round.guess) continue;
      const right = await playGame(program, table, { seed: 1, guess, goOn });
      if (right.rounds[0] !== undefined && !sameReply(right.rounds[0], wrongRound)) return { right, guess };
    }
  }
  return { right: held, guess: asHeld };
}
