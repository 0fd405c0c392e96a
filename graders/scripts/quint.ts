// The secret is random and the layout is free, so the game is played with a spy inside its Puzzle.
export { endsOnFirstTry, endsOnWin, showsClues } from "./quint/judge-game.ts";
export { countsOtherGames, countsTries } from "./quint/judge-tries.ts";
export { play } from "./quint/play.ts";
