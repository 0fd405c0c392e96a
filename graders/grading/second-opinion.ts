import { NEVER_RAN, worthOf } from "../checks/kinds.ts";
import { isInteractive } from "../checks/validated.ts";
import { hashData } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { type Counted, type Fault, withinObservation } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import type { Attempt, Attempts } from "./attempts.ts";
import { type PlainWork, plainWorkOf } from "./plain-work.ts";

interface Judged {
  readonly counted: Counted;
  readonly verdict: Verdict;
}

/**
 * Decides which failures of one submission are observed again by the plain route, and what then counts. It is asked
 * about public checks first, so nothing that happens on a hidden check changes a public one.
 */
export class SecondOpinions {
  readonly #assignment: Assignment;
  readonly #work: Work;
  #plainWork: ((check: Check) => PlainWork) | undefined;
  /** The errors that the plain route has met too, and so need no asking about again. */
  readonly #confirmed = new Set<string>();
  #hasDisagreed = false;

  constructor(assignment: Assignment, work: Work) {
    this.#assignment = assignment;
    this.#work = work;
  }

  get hasDisagreed(): boolean {
    return this.#hasDisagreed;
  }

  /** Gives `first` itself, unless it is a failure that may be of Goldstar's making. */
  async consider(attempts: Attempts, first: Counted): Promise<Counted> {
    const { check } = attempts;
    const own = { counted: first, verdict: await attempts.verdictOn(first) };
    // A `source` check runs nothing, and has read the files that were left out. A linter has only one route.
    if (own.verdict.status !== "failed" || ["source", "lint"].includes(check.action.kind)) return first;
    this.#plainWork ??= plainWorkOf(this.#assignment, this.#work);
    const plainWork = this.#plainWork(check);
    if (!this.#isInDoubt(check, own, plainWork)) return first;

    const observe = async (attempt: Attempt): Promise<Judged> => {
      const counted = await attempts.observe(attempt);
      const verdict = await attempts.verdictOn(counted);
      return { counted, verdict };
    };
    const answerInDoubt = !plainWork.couldDiffer && isOnlyWrong(check, own);
    let attempt: Attempt = { work: plainWork.asHandedIn, plain: true, ...(answerInDoubt && { answerInDoubt }) };
    let plain = await observe(attempt);
    if (plain.verdict.cause === "does-not-compile" && plainWork.couldDiffer) {
      attempt = { work: plainWork.withRepairs, plain: true };
      plain = await observe(attempt);
    }
    if (plain.verdict.status === "error") return plain.counted;
    if (worthOf(plain.verdict) <= worthOf(own.verdict)) {
      this.#confirm(check, own, plain);
      const { counted } = explainsBetter(plain, own, plainWork) ? plain : own;
      return { ...counted, secondOpinion: { outcome: "agreed" } };
    }

    const repeats = async (before: Judged, again: Attempt): Promise<boolean> =>
      worthOf((await observe({ ...again, repeat: true })).verdict) === worthOf(before.verdict);
    const firstFailure = own.verdict.reason;
    if (!(await repeats(own, { work: this.#work })) || !(await repeats(plain, attempt)))
      return { ...first, secondOpinion: { outcome: "unrepeatable", firstFailure } };
    this.#hasDisagreed = true;
    return { ...plain.counted, secondOpinion: { outcome: "disagreed", firstFailure } };
  }

  #isInDoubt(check: Check, own: Judged, { couldDiffer, asHandedIn }: PlainWork): boolean {
    if (couldDiffer || isAltered(own)) return true;
    if (asHandedIn === this.#work && takesNoShortcut(check, this.#assignment)) return false;
    return this.#hasDisagreed || errorsOf(check, own).some((error) => !this.#confirmed.has(error));
  }

  /** A plain run that fails in some other way says nothing of the checks that share this one's error. */
  #confirm(check: Check, own: Judged, plain: Judged): void {
    const theirs = errorsOf(check, plain);
    const isSameAnswer = own.verdict.answer === plain.verdict.answer;
    for (const error of errorsOf(check, own)) {
      if (theirs.includes(error) && (isSameAnswer || error !== wrongAnswerOn(check))) this.#confirmed.add(error);
    }
  }
}

/** One key for each distinct error and place. All wrong answers share one, and CPU time and output have none. */
function errorsOf(check: Check, { counted, verdict }: Judged): string[] {
  const within = withinObservation(counted.observation);
  const troubles = within.flatMap(({ fault, crash }): Fault[] =>
    fault ? [fault] : crash ? [{ ...crash, cause: "crash" }] : [],
  );
  const isOwnDoing = ({ cause, wallClock }: Fault): boolean =>
    cause === "output-limit" || (cause === "timeout" && !wallClock);
  const keys = troubles
    .filter((trouble) => !isOwnDoing(trouble))
    .map(({ cause, reason, location }) => hashData([cause, reason, location]));
  const isAnswer = troubles.length === 0 || verdict.cause === "wrong-output";
  return isAnswer ? [...keys, wrongAnswerOn(check)] : keys;
}

/** A check of the code's shape cannot vouch for how the code is run. */
function wrongAnswerOn({ hidden, action }: Check): string {
  return `${hidden ? "hidden" : "public"} ${action.kind === "structure" || action.kind === "build" ? action.kind : "run"}`;
}

/** The program ran untouched, with no fault and no crash. */
function isOnlyWrong(check: Check, own: Judged): boolean {
  const errors = errorsOf(check, own);
  return !isAltered(own) && errors.length === 1 && errors[0] === wrongAnswerOn(check);
}

function isAltered({ counted }: Judged): boolean {
  return withinObservation(counted.observation).some(({ altered }) => altered);
}

/** Goldstar's own route for this check is the plain one already. */
function takesNoShortcut({ action, scene }: Check, { toolchain }: Assignment): boolean {
  if (action.kind === "structure" || isInteractive(action)) return true;
  if (action.kind === "build") return action.command !== undefined;
  if (action.kind === "suite" || action.kind === "student-tests") return action.runner !== undefined;
  return (scene.command ?? toolchain.command) !== undefined && ["run", "validated", "dialogue"].includes(action.kind);
}

/**
 * Of two failures, the one that got further names the true cause. Where statements were left out, the plain route
 * fails on those, and not on the student's mistake.
 */
function explainsBetter(plain: Judged, own: Judged, { couldDiffer }: PlainWork): boolean {
  if (isAltered(own) || worthOf(plain.verdict) < worthOf(own.verdict) || own.verdict.cause === "wrong-output")
    return false;
  const neverRan = NEVER_RAN.includes(own.verdict.cause);
  if (plain.verdict.cause === "wrong-output" || (neverRan && plain.counted.observation.fault?.doubtful)) return true;
  return couldDiffer && plain.verdict.cause === "crash" && (neverRan || own.verdict.cause === "crash");
}
