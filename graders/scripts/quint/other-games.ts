// The hidden checks: games that take the paths which an ordinary one does not.
import type { Judge, Play, Program, ScriptVerdict } from "../../index.ts";
import { PASSED } from "../screen.ts";
import { finishGame, type Game, guessUntilWon, playGame, type Setting, startGame, strangersTo } from "./game.ts";
import { clueFlaw, endFlaw, neverWon } from "./judge-game.ts";
import { countsIn, endingOf, miscount } from "./judge-tries.ts";
import { firstGame } from "./play.ts";

export interface OtherGames {
  readonly ordinary: Game;
  /** Won at the first try. */
  readonly lucky: Game;
  /** Its wrong guesses have all the right letters, none of them, and all but one. */
  readonly odd: Game;
  /** A long game, and the second game of one run. The handout asks for neither, so they count only if they are won. */
  readonly optional: readonly Game[];
}

const LONG_GAME = 11;

export const playOtherGames: Play<OtherGames> = async (program) => {
  const { setting, game: ordinary } = await firstGame(program);
  if (neverWon(ordinary) !== undefined) return { ordinary, lucky: ordinary, odd: ordinary, optional: [] };
  const offersAnother = ordinary.turns.at(-1)?.sent === "n";
  return {
    ordinary,
    lucky: await playGame(program, setting, { tries: 1 }),
    odd: await playGame(program, setting, { tries: 4, miss: oddMiss }),
    optional: [
      ...(setting.dictionary.length === 0 ? [await playGame(program, setting, { tries: LONG_GAME })] : []),
      ...(offersAnother ? [await secondGame(program, setting)] : []),
    ],
  };
};

export const otherGamesEnd: Judge<OtherGames> = ({ ordinary, lucky, odd }) =>
  endFlaw(lucky) ?? endFlaw(odd) ?? (clueFlaw(ordinary) === undefined ? clueFlaw(odd) : undefined) ?? PASSED;

export const otherGamesCount: Judge<OtherGames> = ({ ordinary, lucky, odd, optional }) => {
  // A game that goes wrong before its end has lost points for that.
  const won = [lucky, odd, ...optional].filter(
    (game) => neverWon(game) === undefined && game.guesses.every(({ clues }) => clues.length > 0),
  );
  return neverWon(ordinary) ?? won.map((game) => miscountLike(ordinary, game)).find(Boolean) ?? PASSED;
};

/** Only a number in the usual place is the count: "A hole in one!" and "You took too long" are fair endings too. */
function miscountLike(ordinary: Game, game: Game): ScriptVerdict | undefined {
  const lead = ({ place }: { place: string }): string => place.slice(0, place.lastIndexOf("#"));
  const usual = countsIn(ordinary).filter(({ value }) => value === ordinary.guesses.length);
  const counts = countsIn(game);
  const isComparable = counts.some((count) => usual.map(lead).includes(lead(count)));
  return isComparable || !/[\p{L}\p{N}]/u.test(endingOf(game)) ? miscount(game, counts) : undefined;
}

async function secondGame(program: Program, setting: Setting): Promise<Game> {
  const keyboard = await startGame(program, setting, 3);
  await guessUntilWon(keyboard, setting, { tries: 3 });
  keyboard.compared.clear();
  await keyboard.type("y");
  return finishGame(keyboard, await guessUntilWon(keyboard, { ...setting, leadIn: undefined }, { tries: 4 }));
}

function oddMiss(letters: readonly string[], index: number): string {
  const strangers = strangersTo(letters).slice(0, 5);
  const guesses = [[...letters.slice(1), letters[0]], strangers, letters.with(4, strangers[0] ?? "")];
  return guesses[index % guesses.length]?.join("") ?? "";
}
