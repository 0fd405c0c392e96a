import type { Cause } from "./observation.ts";
import type { Verdict } from "./result.ts";

const ANSWERED: readonly Cause[] = ["wrong-output", "requirement-unmet", "crash", "ended-early", "waits-for-input"];

/** Programs that never ran, or were cut off, look alike whatever is in them: they have no answer to accept. */
export function answerIn({ cause, answer }: Verdict): string | undefined {
  return cause === undefined || ANSWERED.includes(cause) ? answer : undefined;
}

/** An id, as short as people type it. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}
