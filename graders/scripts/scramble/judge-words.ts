// Where the words come from, in what order, and how they are shown.
import type { Judge, ScriptVerdict } from "../../index.ts";
import { failure, PASSED, stoppedShort } from "../screen.ts";
import { firstPass, type Game } from "./game.ts";
import { isRearranged, lettersOf } from "./letters.ts";
import { gamesOf, type Played } from "./play.ts";
import { unplayable } from "./unplayable.ts";

export const createsWords: Judge<Played> = (played) =>
  played.right.watched.created ? PASSED : unmetOrBroken(played, "The game never creates a Words object.");

export const addsIndex: Judge<Played> = (played) => {
  const { addedIn, stubbedIn, extendsArray, subclasses } = played.right.watched;
  if (extendsArray) return unmet("Words extends Array.");
  if (subclasses.length > 0) return unmet("Words has a subclass.", `class ${subclasses[0]} < Words`);
  if (addedIn.includes("scramble.rb")) return PASSED;
  if (stubbedIn.includes("scramble.rb"))
    return played.right.rounds.some(({ fetched }) => fetched) ? PASSED : unmet("[] does nothing with its index.");
  const [elsewhere] = [...addedIn, ...stubbedIn];
  if (elsewhere !== undefined) return unmet("[] is not added in scramble.rb.", `It is defined in ${elsewhere}.`);
  return unmetOrBroken(played, "Words is never given a [] method.");
};

export const rearranged: Judge<Played> = (played) => {
  const rounds = gamesOf(played).flatMap((game) => game.rounds);
  const [first] = rounds;
  if (first === undefined || first.shown === "") {
    const expected = `the letters of "${first?.word}", in any order`;
    return unplayable(played) ?? failure(played.quitFirst, "The game does not show the word's letters.", { expected });
  }
  // A fair shuffle often leaves a short word as it was, and all but never one of the grader's.
  const plain = rounds.filter((round) => !isRearranged(round)).length / rounds.length;
  if (plain <= (played.own ? 0.85 : 0.5)) return PASSED;
  return failure(played.quitLater, "The word is shown as it is, not scrambled.");
};

export const random: Judge<Played> = (played, params) => {
  const verdict = rearranged(played, params);
  if (verdict.status !== "passed") return verdict;

  const rounds = gamesOf(played).flatMap((game) => game.rounds);
  const looks = new Map<string, string[]>();
  for (const { word, shown } of rounds) looks.set(word, [...(looks.get(word) ?? []), lettersOf(shown)]);
  const repeated = [...looks].filter(([, shown]) => shown.length > 1);
  if (repeated.some(([, shown]) => new Set(shown).size > 1)) return PASSED;
  const [word, same] = repeated[0] ?? [];
  if (same === undefined) {
    return { status: "review", reason: "No word came up twice, so its shuffles were not compared." };
  }
  return {
    status: "failed",
    reason: "A word's letters are always rearranged in the same way.",
    actual: `"${word}" was shown as "${same[0]}" all ${same.length} times`,
  };
};

export const fixedOrder: Judge<Played> = (played) => {
  const { right, again, quitFirst, quitLater } = played;
  const order = wordsOf(again);
  for (const other of [right, quitFirst, quitLater].map(wordsOf)) {
    if (other.every((word, index) => word === (order[index] ?? word))) continue;
    const actual = `one game: ${order.slice(0, 8).join(", ")}\nanother: ${other.slice(0, 8).join(", ")}`;
    return { status: "failed", reason: "The words come in a different order each time.", actual };
  }
  if (new Set(order).size < 2)
    return unplayable(played) ?? stoppedShort(again, "The game never moves on to a second word.");
  if (repeatsWord(played)) return failure(again, "A word comes up twice.");
  const skipped = skippedIn(played);
  if (skipped.length === 0) return PASSED;
  return failure(again, "Some words of the list never come up.", { actual: `never shown: ${skipped.join(", ")}` });
};

export const throughIndex: Judge<Played> = (played) =>
  unplayable(played) ??
  (played.again.rounds.every((round) => round.fetched) ? PASSED : unmet("The words are not fetched through Words#[]."));

function wordsOf(game: Game): string[] {
  return game.rounds.map(({ word }) => lettersOf(word));
}

/** A game that starts its list again and never ends has lost points for that under its messages. */
function repeatsWord({ again, own }: Played): boolean {
  const { stock } = again.watched;
  const heldOnce = stock.length > 0 && new Set(stock).size === stock.length;
  return !own && heldOnce && again.ended && firstPass(again).length < again.rounds.length;
}

/** Only the grader's words can be told from headers and hints, and a game may stop at its own list's length. */
function skippedIn({ again, own, ownCounts }: Played): string[] {
  if (own) return [];
  const shown = wordsOf(again);
  const entries = again.watched.stock.filter((entry) => lettersOf(entry) !== "" && !entry.startsWith("#"));
  const wasShown = (entry: string) => shown.some((word) => lettersOf(entry).includes(word));
  const due = ownCounts.includes(firstPass(again).length)
    ? entries.slice(entries.findIndex(wasShown), entries.findLastIndex(wasShown))
    : entries;
  return due.filter((entry) => !wasShown(entry)).map((entry) => entry.trim());
}

function unmet(reason: string, detail?: string): ScriptVerdict {
  return { status: "failed", cause: "requirement-unmet", reason, ...(detail && { detail }) };
}

/** A program that broke down at once may never have reached the code in question. */
function unmetOrBroken(played: Played, reason: string): ScriptVerdict {
  return (played.right.breakdown === null ? undefined : unplayable(played)) ?? unmet(reason);
}
