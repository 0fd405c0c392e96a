// What the two games' scripts share: text as a player sees it, and a verdict for a program that broke down.
import type { Fault, Observation, ScriptVerdict, Turn } from "../index.ts";

/** One game as it was played, and what broke it off, if anything did. */
export interface Recording {
  readonly turns: readonly Turn[];
  readonly breakdown: Fault | null;
}

const ESCAPE = String.fromCharCode(27);
const TERMINAL_CODES = new RegExp(`${ESCAPE}(\\[[0-9;?]*[A-Za-z]|c)`, "g");

/** Without colours and cursor movements. */
export function plainText(text: string): string {
  return text.replace(TERMINAL_CODES, "");
}

export function asksYesOrNo(text: string): boolean {
  return /\by(es)?\b.{0,24}\bno?\b/i.test(text);
}

export function offersMenu(text: string): boolean {
  return /\b1\b[\s\S]*\b2\b/.test(text);
}

export function breakdownOf({ fault, crash }: Observation): Fault | null {
  return fault ?? (crash === undefined ? null : { ...crash, cause: "crash" });
}

/** A failure that shows the game. */
export function failure(game: Recording, reason: string, more: Partial<ScriptVerdict> = {}): ScriptVerdict {
  return { status: "failed", reason, transcript: game.turns, ...more };
}

/** A failure that the game's breakdown explains better than `reason` does, if there was one. */
export function stoppedShort(game: Recording, reason: string, more: Partial<ScriptVerdict> = {}): ScriptVerdict {
  if (game.breakdown === null) return failure(game, reason, more);
  const { cause, detail, advice } = game.breakdown;
  return failure(game, game.breakdown.reason, { ...more, cause, ...(detail && { detail }), ...(advice && { advice }) });
}

export const PASSED: ScriptVerdict = { status: "passed" };
