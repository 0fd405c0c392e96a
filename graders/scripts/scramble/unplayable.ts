import type { ScriptVerdict } from "../../index.ts";
import { stoppedShort } from "../screen.ts";
import type { Played } from "./play.ts";

/** The verdict when the game never reached its first word. */
export function unplayable({ right, absolutePath }: Played): ScriptVerdict | undefined {
  if (right.rounds.length > 0) return undefined;
  if (absolutePath === null) return stoppedShort(right, "The game never showed a word from its list.");
  return {
    ...stoppedShort(right, ""),
    reason: "The game opens its word file by an absolute path.",
    advice: `${absolutePath} exists only on your own computer. Open the file by its name alone.`,
  };
}
