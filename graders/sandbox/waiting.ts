import type { Activity } from "./started.ts";

/** Milliseconds of silence after which a program counts as waiting, when there is no better evidence. */
const QUIET = { short: 250, first: 1200, doubtful: 3000 };
/** A program that prints nothing and never sleeps for longer than this is polling. */
const LONGEST_NAP = 350;

export interface Evidence {
  readonly activity: Activity;
  /** Bytes written to the program, and printed by it, so far. */
  readonly sent: number;
  readonly printed: number;
  /** The launcher's last count of the bytes consumed, if it has given any. */
  signalled(): number | undefined;
}

/** Decides, from a series of looks at a program, that it waits for input. */
export class InputWatch {
  /** How it was last seen to wait. A program seldom changes its way of reading. */
  private habit: "blocks" | "polls" | undefined;
  private quiet: { since: number; traffic: number; wokeAt: number; wakes?: number } | undefined;

  /** `load` stretches the quiet periods, as it does the wall clock. */
  constructor(private readonly load: number) {}

  /** Undefined if it does not wait. Otherwise the milliseconds that were spent only on making sure. */
  look({ activity, sent, printed, signalled }: Evidence): number | undefined {
    if (activity.kind === "reading" || (activity.kind === "unknown" && signalled() === sent)) {
      this.habit = "blocks";
      return 0;
    }
    const now = performance.now();
    if (this.quiet?.traffic !== sent + printed) this.quiet = { since: now, traffic: sent + printed, wokeAt: now };
    const { quiet } = this;
    if (activity.kind === "busy") return undefined;
    if (activity.kind === "unknown" && activity.running) quiet.since = now;
    if (activity.kind === "asleep") {
      if (activity.wakes === quiet.wakes) return undefined;
      if (now - quiet.wokeAt > LONGEST_NAP * this.load) quiet.since = now;
      quiet.wakes = activity.wakes;
      quiet.wokeAt = now;
    }
    const silence = now - quiet.since;
    if (silence < this.period(activity, sent + printed) * this.load) return undefined;
    this.habit ??= "polls";
    return silence;
  }

  /** The tree has been computing, so the silence so far shows nothing. */
  disturb(): void {
    this.quiet = undefined;
  }

  private period(activity: Activity, traffic: number): number {
    if (activity.kind === "watching") return QUIET.short;
    // Unseen and silent from the start, it may be a runtime that is slow to load.
    if (this.habit === "blocks" || (activity.kind === "unknown" && traffic === 0)) return QUIET.doubtful;
    return this.habit === "polls" && activity.kind === "asleep" ? QUIET.short : QUIET.first;
  }
}
