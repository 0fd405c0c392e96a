import type { Json, Location, ProgramChoice, Text } from "./data.ts";

export const CAUSES = [
  "wrong-output",
  "requirement-unmet",
  "missing",
  "does-not-compile",
  "build-failed",
  "crash",
  "ended-early",
  "waits-for-input",
  "timeout",
  "memory-limit",
  "memory-leak",
  "output-limit",
  "resource-limit",
] as const;

export type Cause = (typeof CAUSES)[number];

/** Something that went wrong in the student's program, in words for the student. */
export interface Trouble {
  /** One plain sentence. */
  readonly reason: string;
  /** The compiler's message, or a stack trace cut down to the student's own lines. */
  readonly detail?: string;
  /** A common cause that was recognised, said plainly. */
  readonly advice?: string;
  readonly location?: Location;
}

/** What kept a program from running to its end. It fails the check, whatever was printed before. */
export interface Fault extends Trouble {
  readonly cause: Cause;
  /** The wall clock ran out, not the CPU time. Load can cause that, so it is confirmed by a rerun alone. */
  readonly wallClock?: boolean;
  /** A signal that can come from outside ended it, such as SIGKILL. It counts only if it happens on every try. */
  readonly killed?: boolean;
  /** The spec's key for the limit that was passed, such as `limits.memory`. For staff. */
  readonly limitKey?: string;
  /** Goldstar cannot tell that this is the student's doing, so the check asks for a person's review. */
  readonly doubtful?: boolean;
}

/**
 * One call of `show`. The value is canonical JSON, the same in every language: null, booleans, numbers, strings
 * (characters, symbols and enum constants too) and arrays stand for themselves, and the rest is tagged:
 *
 *     { "$set": [item, ...] }                    unordered
 *     { "$map": [[key, value], ...] }            unordered
 *     { "$int": "9007199254740993" }             an integer beyond 2^53
 *     { "$exact": "2.50" }                       a decimal or, as "1/3", a fraction
 *     { "$float": "NaN" }                        NaN, Infinity, -Infinity, or a whole-valued float of 1e9 or more
 *     { "$float": "0.5", "single": true }        a float of 32 bits or fewer
 *     { "$frame": "table", "index": ["city"], "columns": ["n"], "rows": [["Oslo", 3]] }    or a "series"; see `Frame`
 *     { "$literal": "undefined" }                what only one language has, as that language writes it
 *     { "$object": "Point", "fields": { ... } }  any other object, by its fields; a cycle is { "$cycle": "Point" }
 *     { "$thrown": "Oops", "parents": ["Exception", "Throwable"], "message": "..." }
 *
 * Type names are simple names, with no package or module.
 */
export interface Shown {
  readonly label?: string;
  readonly value: Json;
  /** On the outcome of a test in a suite. */
  readonly notes?: TestNotes;
}

/** What a test's decorators or annotations say of it. */
export interface TestNotes {
  readonly weight?: number;
  /** The part of its weight that the test gave itself in this run. */
  readonly score?: number;
  readonly number?: string;
  readonly title?: string;
  readonly tags?: readonly string[];
  /** Students may see neither its name nor why it failed. */
  readonly hidden?: true;
  /** What students see in place of its failure. */
  readonly message?: string;
  /** The decorators are the course's own copy, and not Goldstar's. */
  readonly supplied?: true;
}

/** What a program printed after one line was typed. The first turn has no `sent`: it is the opening. */
export interface Turn {
  readonly sent?: Text;
  readonly reply: Text;
}

/** What a program did. Plain data that never depends on what was expected. */
export interface Observation {
  readonly stdout: Text;
  readonly stderr: Text;
  /** Null when the program did not end by itself. */
  readonly exit: number | null;
  /** The files that the program wrote. A file that it was handed and left alone is not here. */
  readonly files: Readonly<Record<string, Text>>;
  readonly values: readonly Shown[];
  /** For a conversation. */
  readonly turns?: readonly Turn[];
  /** The program was still waiting for input when the conversation ended. */
  readonly waiting?: boolean;
  /** A line was typed, or the conversation was ended, on a guess that the program was waiting. */
  readonly guessed?: boolean;
  /** Some of the student's code was left out or changed to run this, so a failure gets a second opinion. */
  readonly altered?: boolean;
  readonly fault?: Fault;
  /** An error that nobody caught. It explains a failure, but is not one by itself. */
  readonly crash?: Trouble;
  /** What happened before the check's own part, and may explain a failure. It is added to a failure's advice. */
  readonly background?: string;
  /** A setting of the check matched nothing in this work. In the reference, that is likely a slip in the spec. */
  readonly unmatched?: string;
  /** One for each generated case, each version that the student's tests ran against, or each test that was stopped. */
  readonly parts?: readonly Observation[];
  /** The same check with the staff's `second-try` files in place of the student's own. */
  readonly secondTry?: Observation;
  /**
   * It was cut down to be stored. `needs` is a hash of what the assignment needed of it then. With `tooLarge`, its size,
   * even that was too much, and it cannot be judged.
   */
  readonly capped?: { readonly needs: string; readonly tooLarge?: number };
  readonly program?: ProgramChoice;
  /** CPU time in milliseconds. Never judged, and never part of a golden. */
  readonly time?: number;
}

export const NOTHING_OBSERVED: Observation = { stdout: "", stderr: "", exit: null, files: {}, values: [] };

/** An observation, and all those inside it. */
export function withinObservation(observation: Observation): Observation[] {
  const { parts = [], secondTry } = observation;
  return [observation, ...[...parts, ...(secondTry ? [secondTry] : [])].flatMap(withinObservation)];
}

/** What came of running a failed check again by the plain route. */
export interface SecondOpinion {
  /**
   * `agreed`: the failure stands. `disagreed`: the plain route earned more, twice over, and its result counts.
   * `unrepeatable`: the results changed from run to run, so a person decides.
   */
  readonly outcome: "agreed" | "disagreed" | "unrepeatable";
  /** Where they did not agree: why the check failed by Goldstar's own route. */
  readonly firstFailure?: string;
}

/** The observation of a check that counts. `hash` covers everything that could change it. */
export interface Counted {
  readonly kind: "observed";
  readonly hash: string;
  readonly observation: Observation;
  readonly secondOpinion?: SecondOpinion;
  /** The check's other observations, by hash. They are stored too, so that a regrade need not make them again. */
  readonly others?: Readonly<Record<string, Observation>>;
}

/** What observing one check gave. */
export type Observed =
  Counted | { readonly kind: "skipped"; readonly reason: string } | { readonly kind: "error"; readonly reason: string };

/** By check key, `<line>/<check>`. */
export type Observations = Readonly<Record<string, Observed>>;
