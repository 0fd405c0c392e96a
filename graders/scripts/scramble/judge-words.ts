// Where the words come from, in what order, and how they are shown.
import type { Judge, ScriptVerdict } from "../../index.ts";
import { failure, PASSED, stoppedShort } from "../screen.ts";
import { firstPass, type Game, type Round } from "./game.ts";
import { isRearranged, lettersOf } from "./letters.ts";
import { flowsAlike, gamesOf, type Played } from "./play.ts";
import { unplayable } from "./unplayable.ts";
import { sameReply } from "./wording.ts";

const GAME = "scramble.rb";

export const createsWords: Judge<Played> = (played) =>
  played.right.watched.created ? PASSED : unmetOrBroken(played, "The game never creates a Words object.");

export const addsIndex: Judge<Played> = (played, params) => {
  const { addedIn, stubbedIn, openedIn, takesNoIndex, extendsArray, subclasses } = played.right.watched;
  if (extendsArray) return unmet("Words extends Array.");
  if (subclasses.length > 0) return unmet("Words has a subclass.", `class ${subclasses[0]} < Words`);
  const places = [...addedIn, ...stubbedIn];
  if (places.length === 0) return unmetOrBroken(played, "Words is never given a [] method.");
  if (!places.includes(GAME)) return unmet("[] is not added in scramble.rb.", `It is defined in ${places[0]}.`);
  if (openedIn.join() === GAME) return unmet("Words is defined in scramble.rb alone, so nothing is reopened.");
  if (takesNoIndex) return unmet("[] takes no index, so words[0] cannot work.");
  const isStub = !addedIn.includes(GAME) && !played.right.rounds.some(({ fetched }) => fetched);
  if (isStub) return unmet("[] does nothing with its index.");
  // Words that come at random are charged on the line for their order.
  const isFickle = played.quitFirst.watched.changesAnswer && fixedOrder(played, params).status === "passed";
  return isFickle ? unmet("[] gives a different word each time that it is asked for the same index.") : PASSED;
};

export const rearranged: Judge<Played> = (played) => {
  const rounds = gamesOf(played).flatMap((game) => game.rounds);
  const [first] = rounds;
  if (first === undefined || first.shown === "") {
    const tried = `Two rounds, with the words ${wordsOf(played.quitLater).join(" and ")}.`;
    return unplayable(played) ?? failure(played.quitLater, "The game does not show the word's letters.", { tried });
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
  const plain = neverScrambled(played);
  if (plain !== undefined)
    return failure(played.again, "One of the rounds always shows its word as it is.", { actual: plain });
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
  const { right, wrong, again, quitFirst, quitLater } = played;
  const order = wordsOf(again);
  const afterMisses = !played.own && flowsAlike(right, wrong) ? [{ ...wrong, rounds: firstPass(wrong) }] : [];
  for (const other of [right, quitFirst, quitLater, ...afterMisses].map(wordsOf)) {
    if (other.every((word, index) => word === (order[index] ?? word))) continue;
    const actual = `one game: ${order.slice(0, 8).join(", ")}\nanother: ${other.slice(0, 8).join(", ")}`;
    return { status: "failed", reason: "The words come in a different order each time.", actual };
  }
  if (new Set(order).size < 2)
    return unplayable(played) ?? stoppedShort(again, "The game never moves on to a second word.");
  const isUnconfirmed = (round: Round, index: number) => index < 2 && sameReply(round, wrong.rounds[index] ?? round);
  if (played.assumedOrder && right.rounds.some(isUnconfirmed))
    return failure(right, "The game never showed a word from its list.");
  if (repeatsWord(played)) return failure(again, "A word comes up twice.");
  const skipped = skippedIn(played);
  if (skipped.length === 0) return PASSED;
  return failure(again, "Some words of the list never come up.", { actual: `never shown: ${skipped.join(", ")}` });
};

export const throughIndex: Judge<Played> = (played) =>
  unplayable(played) ??
  (played.again.rounds.every((round) => round.fetched) ? PASSED : unmet("The words are not fetched through Words#[]."));

/** A word that games with different seeds all left as it was, while they scrambled every other. */
function neverScrambled({ own, right, again, mixed, quitLater }: Played): string | undefined {
  const rounds = [right, again, mixed ?? quitLater].flatMap((game) => game.rounds);
  const plain = rounds.filter((round) => !isRearranged(round)).map(({ word }) => word);
  const [word] = plain;
  const isAlways = rounds.every((round) => isRearranged(round) === (round.word !== word));
  return !own && plain.length >= 2 && isAlways ? word : undefined;
}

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
