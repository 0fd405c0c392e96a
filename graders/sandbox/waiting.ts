import type { Activity } from "./started.ts";

/** Milliseconds of silence after which a program counts as waiting, when there is no better evidence. */
const QUIET = { short: 250, first: 1200, doubtful: 3000 };
/** A thread that wakes this often while it prints nothing is polling, not sleeping. */
const POLLING_WAKES = 3;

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
  private quiet: { since: number; traffic: number; wakes: number | undefined } | undefined;

  /** `load` stretches the quiet periods, as it does the wall clock. */
  constructor(private readonly load: number) {}

  /** Undefined if it does not wait. Otherwise the milliseconds that were spent only on making sure. */
  look({ activity, sent, printed, signalled }: Evidence): number | undefined {
    if (activity.kind === "reading" || (activity.kind === "unknown" && signalled() === sent)) {
      this.habit = "blocks";
      return 0;
    }
    const now = performance.now();
    if (this.quiet?.traffic !== sent + printed) this.quiet = { since: now, traffic: sent + printed, wakes: undefined };
    if (activity.kind === "unknown" && activity.running) this.quiet.since = now;
    if (activity.kind === "busy") return undefined;
    if (activity.kind === "asleep") {
      this.quiet.wakes ??= activity.wakes;
      if (activity.wakes - this.quiet.wakes < POLLING_WAKES) return undefined;
    }
    const silence = now - this.quiet.since;
    if (silence < this.period(activity) * this.load) return undefined;
    this.habit ??= "polls";
    return silence;
  }

  /** The tree has been computing, so the silence so far shows nothing. */
  disturb(): void {
    this.quiet = undefined;
  }

  private period(activity: Activity): number {
    if (activity.kind === "watching") return QUIET.short;
    if (this.habit === "blocks") return QUIET.doubtful;
    return this.habit === "polls" && activity.kind === "asleep" ? QUIET.short : QUIET.first;
  }
}
