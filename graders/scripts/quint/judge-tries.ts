// The count is the number that appears only after the win, and that follows the length of the game.
import type { Judge, ScriptVerdict } from "../../index.ts";
import { PASSED, stoppedShort } from "../screen.ts";
import type { Game, Played } from "./game.ts";
import { cluePattern, neverWon } from "./judge-game.ts";
import type { Guess } from "./keyboard.ts";

interface Mention {
  readonly value: number;
  /** The line up to the number, and the word after it. Prompts such as "Guess 3:" repeat theirs. */
  readonly place: string;
}

const SPELT = ["one|once|first", "two|twice|second", "three|thrice|third", "four|fourth", "five|fifth"];
const NUMBER = new RegExp(`((?<=^|\\s)-)?\\d+(\\.\\d+)?(st|nd|rd|th)?|\\b(${SPELT.join("|")})\\b`, "g");
const WORD_LENGTH = 5;
const RUNNING_TOTAL = /tries|attempts|guesses|turns|count|total|so far/;

export const countsTries: Judge<Played> = ({ games }) =>
  games.map((game) => neverWon(game) ?? miscount(game)).find(Boolean) ?? PASSED;

/** `counts` are the numbers that may be meant as the count. */
export function miscount(game: Game, counts = countsIn(game)): ScriptVerdict | undefined {
  const tries = game.guesses.length;
  // A read too many has cost points already, and a game that counts that line as a try counts what was typed.
  const accepted = game.endedOnWin ? [tries] : [tries, tries + 1];
  if (counts.some(({ value }) => accepted.includes(value))) return undefined;
  const tried = `A game won at try ${tries}.`;
  const count = counts.find(({ value }) => value !== WORD_LENGTH) ?? counts[0];
  return count === undefined
    ? stoppedShort(game, "The game does not print the number of tries.", { tried })
    : stoppedShort(game, "The number of tries is wrong.", { tried, expected: `${tries}`, actual: `${count.value}` });
}

export function countsIn(game: Game): Mention[] {
  const earlier = game.guesses.slice(0, -1).flatMap((guess) => mentionsIn(withoutClues(guess.reply, game.guesses)));
  const usual = new Set(earlier.map(({ place }) => place));
  const mentions = mentionsIn(endingOf(game));
  const fresh = mentions.filter(({ place }) => !usual.has(place));
  // With no closing line, a total that is kept up to date after every guess reports the count too.
  const running = mentions.filter(({ place }) => usual.has(place) && RUNNING_TOTAL.test(place));
  return fresh.some(({ value }) => value !== WORD_LENGTH) ? fresh : [...fresh, ...running];
}

/** What the game printed from the winning guess on, without clues and guesses. */
export function endingOf(game: Game): string {
  return withoutClues([game.guesses.at(-1)?.reply ?? "", ...game.afterWin].join("\n"), game.guesses);
}

function withoutClues(text: string, guesses: readonly Guess[]): string {
  const words = guesses
    .flatMap(({ typed, clues }) => [...clues, typed.toUpperCase()])
    .filter((word) => word.length === 5);
  return words.reduce((rest, word) => rest.replace(cluePattern(word), "§"), text);
}

function mentionsIn(text: string): Mention[] {
  return text
    .toLowerCase()
    .split("\n")
    .flatMap((line) =>
      [...line.matchAll(NUMBER)].map(({ 0: number, index }) => {
        const following = /^\P{L}*\p{L}*/u.exec(line.slice(index + number.length))?.[0] ?? "";
        const spelt = SPELT.findIndex((names) => names.split("|").includes(number));
        return {
          value: spelt < 0 ? Number.parseFloat(number) : spelt + 1,
          place: `${line.slice(0, index)}#${following}`.replace(NUMBER, "#").replace(/\s+/g, " ").trim(),
        };
      }),
    );
}
