// Reduces a game's text to its messages: what stays the same whatever the word, the guess and the score.
import type { Round } from "./game.ts";
import { type Lexicon, lettersOf, lexiconOf, replaceWords } from "./letters.ts";

/** Stands for a word of the game or a guess. It has no letters, so it is never taken for a message. */
export const BLANK = "§";

export function sentencesOf(text: string, words: Lexicon): string[] {
  return replaceWords(text, words, () => BLANK)
    .toLowerCase()
    .replace(/’/g, "'")
    .replace(/\d+(\.\d+)?(st|nd|rd|th)?/g, "#")
    .replace(/(# (\p{L}+ )?\p{L}+?)s\b/gu, "$1")
    .split(/[\r\n.!?]+/)
    .map((sentence) => sentence.replace(/\s+/g, " ").trim())
    .filter((sentence) => sentence !== "");
}

export function replyOf(round: Round, words: readonly string[] = []): string[] {
  return sentencesOf(round.reply, lexiconOf([...words, round.word, round.guess]));
}

export function sameReply(one: Round, other: Round): boolean {
  return replyOf(one).join("\n") === replyOf(other).join("\n");
}

export function revealsAnswer(round: Round): boolean {
  return lettersOf(round.reply).includes(lettersOf(round.word));
}
