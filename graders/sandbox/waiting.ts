import type { Activity } from "./started.ts";

/** Milliseconds of silence after which a program is guessed to wait. */
const QUIET = { short: 250, medium: 1200, long: 3000, patient: 20_000 };
const PATIENCE_FACTOR = 6;
/** One sleep, however long, is not polling. A program that polls wakes once to read, and then goes on waking. */
const WAKES_OF_POLLING = 2;

export interface Evidence {
  readonly activity: Activity;
  /** Bytes written to the program, and printed by it, so far. */
  readonly sent: number;
  readonly printed: number;
  /** Milliseconds until the wall clock runs out. */
  readonly timeLeft: number;
  readonly patient: boolean;
  /** The launcher's last count of the bytes consumed, if it has given any. */
  signalled(): number | undefined;
  /** Some of what was written is known to be still in the pipe. */
  hasUnread(): boolean;
}

export interface Waiting {
  readonly guessed: boolean;
  /** Milliseconds that were spent only on making sure. */
  readonly silence: number;
}

interface Silence {
  readonly since: number;
  readonly traffic: number;
  wakes?: number;
  wakesSeen: number;
}

/** Decides, from a series of looks at a program, that it waits for input. */
export class InputWatch {
  /** How it was last seen to wait. A program seldom changes its way of reading. */
  private readsBy: "blocking" | "polling" | undefined;
  private silence: Silence | undefined;

  /** `load` stretches the quiet periods, as it does the wall clock. */
  constructor(private readonly load: number) {}

  /** Undefined if it does not wait. */
  look(evidence: Evidence): Waiting | undefined {
    const { activity, sent, printed, timeLeft } = evidence;
    if (isCertain(evidence)) {
      this.readsBy = "blocking";
      return { guessed: false, silence: 0 };
    }
    if (activity.kind === "busy") return undefined;
    const now = performance.now();
    if (this.silence?.traffic !== sent + printed || (activity.kind === "unknown" && activity.running))
      this.silence = { since: now, traffic: sent + printed, wakesSeen: 0 };
    if (activity.kind === "asleep" && !keepsWaking(this.silence, activity.wakes)) return undefined;
    const silence = now - this.silence.since;
    const period = this.periodFor(evidence) * this.load;
    // With no timer due before the period is over, waiting it out would show nothing new.
    const isOver = silence >= period || (activity.kind === "reading" && activity.timer > period);
    // A guess can be checked by a second try or a person, and a timeout cannot.
    const isLastChance = timeLeft < QUIET.short && silence >= QUIET.short;
    if (!(isOver || isLastChance) || evidence.hasUnread()) return undefined;
    this.readsBy ??= "polling";
    return { guessed: true, silence };
  }

  /** The silence so far shows nothing, as when the program has been computing. */
  restart(): void {
    this.silence = undefined;
  }

  private periodFor({ activity, sent, printed, patient }: Evidence): number {
    const polls = this.readsBy === "polling";
    if (patient && !polls) return QUIET.patient;
    const factor = patient ? PATIENCE_FACTOR : 1;
    if (activity.kind === "reading" || (activity.kind === "asleep" && polls)) return QUIET.short * factor;
    // Unseen and silent from the start, it may be a runtime that is slow to load.
    const isSlow = activity.kind === "asleep" || this.readsBy === "blocking" || sent + printed === 0;
    return (isSlow ? QUIET.long : QUIET.medium) * factor;
  }
}

/** A timer too far off to wait for, such as that of an idle thread pool, is as good as none. */
function isCertain({ activity, sent, signalled }: Evidence): boolean {
  if (activity.kind === "reading") return activity.timer > QUIET.patient;
  return activity.kind === "unknown" && signalled() === sent;
}

function keepsWaking(silence: Silence, wakes: number): boolean {
  if (silence.wakes !== undefined && silence.wakes !== wakes) silence.wakesSeen++;
  silence.wakes = wakes;
  return silence.wakesSeen >= WAKES_OF_POLLING;
}
