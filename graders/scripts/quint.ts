// The secret is random and the layout is free, so the game is played with a spy inside its Puzzle.
export { endsOnWin, showsClues } from "./quint/judge-game.ts";
export { countsTries } from "./quint/judge-tries.ts";
export { otherGamesCount, otherGamesEnd, playOtherGames } from "./quint/other-games.ts";
export { play } from "./quint/play.ts";
