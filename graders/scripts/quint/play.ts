// The games that the public checks of `game` and `tries` share: two launches for most programs.
import type { Play, Program } from "../../index.ts";
import { type Game, type Played, playGame, type Setting } from "./game.ts";
import { changes, type Files, withEmptyPuzzle, withOneStream, withSpy, withWordList } from "./java-source.ts";
import { flawOf } from "./judge-game.ts";

const SECRET = "CRANE";

export const play: Play<Played> = async (program) => {
  const { setting, game } = await firstGame(program);
  return { games: game.guesses.length === 0 ? [game] : [game, await playGame(program, setting, { tries: 2 })] };
};

/** Finds out how to play. The game keeps the student's Puzzle if it can run with it, as it may use its extra members. */
export async function firstGame(program: Program): Promise<{ setting: Setting; game: Game }> {
  const own = withWordList(program.files);
  const joined = withOneStream(own);
  const others = [...(Object.keys(changes(own, joined)).length > 0 ? [joined] : []), withEmptyPuzzle(joined)];
  const tryWith = (files: Files) => scout(program, changes(program.files, withSpy(files)));
  let best = await tryWith(own);
  for (const files of others) {
    if (flawOf(best.game) === undefined) break;
    const next = await tryWith(files);
    if (flawOf(next.game) === undefined || next.game.guesses.length > best.game.guesses.length) best = next;
  }
  return { game: best.game, setting: { ...best.setting, leadIn: best.game.leadIn } };
}

/** Finds out whether the game wants its secret as an argument, and whether it takes only words that it knows. */
async function scout(program: Program, files: Files) {
  const attempt = async (setting: Setting) => ({ setting, game: await playGame(program, setting, { tries: 3 }) });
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
