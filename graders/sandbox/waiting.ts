import type { Activity, Effort } from "./started.ts";

/** Milliseconds of silence after which a program is guessed to wait. */
const QUIET = { short: 250, medium: 1200, long: 3000, patient: 20_000 };
const PATIENCE_FACTOR = 6;
/** One sleep, however long, is not polling. A program that polls wakes once to read, and then goes on waking. */
const WAKES_OF_POLLING = 2;
/** A tight loop that polls spends much of its time in system calls, and touches no new memory. `time` is CPU time. */
const SPINNING = { time: 300, timeOnceSeen: 80, systemShare: 0.1, pageFaults: 50 };

export interface Evidence {
  readonly activity: Activity;
  /** Bytes written to the program, and printed by it, so far. */
  readonly sent: number;
  readonly printed: number;
  /** Milliseconds until the wall clock runs out, and until the CPU time does. */
  readonly timeLeft: number;
  readonly cpuLeft: number;
  readonly patient: boolean;
  readonly effort: Effort | undefined;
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
  /** When it was first seen blocked on its input, with a timer running. */
  readingSince?: number;
  wakes?: number;
  wakesSeen: number;
}

/** Decides, from a series of looks at a program, that it waits for input. */
export class InputWatch {
  /** How it was last seen to wait. A program seldom changes its way of reading. */
  private readsBy: "blocking" | "polling" | undefined;
  private silence: Silence | undefined;
  private spin: { readonly from: Effort; readonly traffic: number } | undefined;

  /** `load` stretches the quiet periods, as it does the wall clock. */
  constructor(private readonly load: number) {}

  /** Undefined if it does not wait. */
  look(evidence: Evidence): Waiting | undefined {
    const { activity, sent, printed, timeLeft } = evidence;
    const now = performance.now();
    if (isCertain(evidence)) {
      this.readsBy = "blocking";
      const waitedFrom = this.silence?.traffic === sent + printed ? this.silence.readingSince : undefined;
      return { guessed: false, silence: now - (waitedFrom ?? now) };
    }
    if (activity.kind === "busy") return this.isSpinning(evidence) ? this.guess(evidence, 0) : undefined;
    if (this.silence?.traffic !== sent + printed || (activity.kind === "unknown" && activity.running))
      this.silence = { since: now, traffic: sent + printed, wakesSeen: 0 };
    if (activity.kind === "asleep" && !keepsWaking(this.silence, activity.wakes)) return undefined;
    if (activity.kind === "reading") this.silence.readingSince ??= now;
    const silence = now - this.silence.since;
    const period = this.periodFor(evidence) * this.load;
    // With no timer due before the period is over, waiting it out would show nothing new.
    const isOver = silence >= period || (activity.kind === "reading" && activity.timer > period);
    // A guess can be checked by a second try or a person, and a timeout cannot.
    const isLastChance = timeLeft < QUIET.short && (silence >= QUIET.short || activity.kind === "reading");
    return isOver || isLastChance ? this.guess(evidence, silence) : undefined;
  }

  /** The silence so far shows nothing, as when the program has been computing. */
  restart(): void {
    this.silence = undefined;
  }

  /** A program that has left its last line unread is not polling for another. */
  private guess({ hasUnread }: Evidence, silence: number): Waiting | undefined {
    this.spin = undefined;
    if (hasUnread()) return undefined;
    this.readsBy ??= "polling";
    return { guessed: true, silence };
  }

  private isSpinning({ effort, sent, printed, patient, cpuLeft }: Evidence): boolean {
    if (effort === undefined || this.readsBy === "blocking") return false;
    if (this.spin?.traffic !== sent + printed || effort.pageFaults - this.spin.from.pageFaults > SPINNING.pageFaults)
      this.spin = { from: effort, traffic: sent + printed };
    const time = effort.time - this.spin.from.time;
    const systemTime = effort.systemTime - this.spin.from.systemTime;
    if (systemTime < SPINNING.systemShare * time) return false;
    if (this.readsBy === "polling") return time >= SPINNING.timeOnceSeen * (patient ? PATIENCE_FACTOR : 1);
    // A loop that watches the clock looks the same, so patience lets it run for as long as it may.
    return time >= SPINNING.time && (!patient || cpuLeft < SPINNING.time);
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
