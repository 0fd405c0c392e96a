// The games that `game` and `tries` share: four launches for most programs.
import type { Play, Program } from "../../index.ts";
import { type Game, playGame, type Setting } from "./game.ts";
import { changes, declares, type Files, withSpy, withStandIn } from "./java-source.ts";
import { flawOf } from "./judge-game.ts";

export interface Played {
  /** Won at the third, second and fourth try: few enough for a game with a limit, and never the 5 of its banner. */
  readonly games: readonly Game[];
  readonly lucky: Game;
}

const SECRET = "CRANE";

export const play: Play<Played> = async (program) => {
  const { setting, game } = await bestSetting(program);
  if (game.guesses.length === 0) return { games: [game], lucky: game };
  const known = { ...setting, leadIn: game.leadIn };
  return {
    games: [game, await playGame(program, known, 2), await playGame(program, known, 4)],
    lucky: await playGame(program, known, 1),
  };
};

/** The game keeps as much of the student's Puzzle and Word as it can run with, since it may use their extra members. */
async function bestSetting(program: Program) {
  const own = declares(program.files, "WordList") ? program.files : withStandIn(program.files, "WordList");
  const staffWord = withStandIn(own, "Word");
  const tryWith = (files: Files) => scout(program, changes(program.files, withSpy(files)));
  let best = await tryWith(own);
  for (const files of [staffWord, withStandIn(staffWord, "Puzzle")]) {
    if (flawOf(best.game) === undefined) break;
    const next = await tryWith(files);
    if (flawOf(next.game) === undefined || next.game.guesses.length > best.game.guesses.length) best = next;
  }
  return best;
}

/** Finds out whether the game wants its secret as an argument, and whether it takes only words that it knows. */
async function scout(program: Program, files: Files) {
  const attempt = async (setting: Setting) => ({ setting, game: await playGame(program, setting, 3) });
  let found = await attempt({ files, args: [], dictionary: [] });
  if (found.game.secrets.length === 0 && found.game.breakdown?.cause !== "does-not-compile") {
    const given = await attempt({ files, args: [SECRET], dictionary: [] });
    if (given.game.secrets.length > 0) found = given;
  }
  const dictionary = wordsBeside(program.files, found.game.secrets[0]);
  if (flawOf(found.game) === undefined || dictionary.length === 0) return found;
  const choosy = await attempt({ ...found.setting, dictionary });
  return flawOf(choosy.game) === undefined ? choosy : found;
}

/** The last words of the longest list that holds the secret, as far as a text search can tell. */
function wordsBeside(files: Files, secret = ""): string[] {
  const lists = Object.values(files).flatMap((text) => text.match(/(\b[A-Za-z]{5}\b["+,\s]*){5,}/g) ?? []);
  const holding = lists.map((list) => list.toUpperCase().match(/[A-Z]{5}/g) ?? ([] as string[]));
  const [longest = []] = holding
    .filter((words) => secret === "" || words.includes(secret.toUpperCase()))
    .sort((a, b) => b.length - a.length);
  return longest.slice(-9);
}
