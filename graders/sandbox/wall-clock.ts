import { MachineError } from "../model/errors.ts";

/** Milliseconds between looks at whether the program is being held up. */
const LOOK_EVERY = 100;
/** How many times its allowance a program that is held up is waited for. */
const MOST_STRETCH = 4;

/**
 * The backstop for programs that sleep or deadlock. It counts the time that a program spends asleep or on a core.
 * Time for which the machine holds it up, as in the queue for a core, is not the program's.
 */
export class WallClock {
  /** Milliseconds for which the grader has waited. */
  elapsed = 0;
  private readonly allowance: number;
  /** Of those, the ones for which the program was not asleep. */
  private awake = 0;
  private unseen = 0;

  /** `time` is the limit on CPU time, and `load` the jobs for each core. */
  constructor(
    time: number,
    load: number,
    private readonly isAwake: () => boolean,
  ) {
    this.allowance = (3 * time + 2000) * load;
  }

  /** Throws once the program has been held up for too long to wait for. */
  charge(milliseconds: number): void {
    this.elapsed += milliseconds;
    this.unseen += milliseconds;
    if (this.unseen >= LOOK_EVERY) {
      if (this.isAwake()) this.awake += this.unseen;
      this.unseen = 0;
    }
    if (this.elapsed <= MOST_STRETCH * this.allowance) return;
    throw new MachineError(
      `The machine was too busy to run the program, which was kept waiting for most of ${Math.round(this.elapsed / 1000)} s. ` +
        "Try again when it is quieter, or with fewer --jobs.",
    );
  }

  refund(milliseconds: number): void {
    this.elapsed = Math.max(0, this.elapsed - milliseconds);
    this.awake = Math.min(this.awake, this.elapsed);
  }

  /** In milliseconds, for a program that has used `cpu` of them. */
  left(cpu: number): number {
    return this.allowance - this.elapsed + Math.max(0, this.awake - cpu);
  }
}
