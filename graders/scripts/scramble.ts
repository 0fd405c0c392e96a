// The game is random and its wording is free, so it is played several times and judged by what changes.
export { goesOn, stopsAtOnce, stopsLater } from "./scramble/judge-choice.ts";
export { endOfList } from "./scramble/judge-ending.ts";
export { rightGuess, wrongGuess } from "./scramble/judge-messages.ts";
export { addsIndex, createsWords, fixedOrder, random, rearranged, throughIndex } from "./scramble/judge-words.ts";
export { play } from "./scramble/play.ts";
