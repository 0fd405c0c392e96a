/** A pause that overran by more milliseconds than this was held up by the grader, and not by the program. */
const OVERRUN = 50;

/** The grader's sleeps while it waits for one program. */
export class Pauses {
  private readonly wakers = new Set<() => void>();
  private countedUntil = 0;

  get anyUnderWay(): boolean {
    return this.wakers.size > 0;
  }

  /** Sleeps until `wake`, or until the time is up. Gives the milliseconds slept that no other pause has counted. */
  async pause(milliseconds: number): Promise<number> {
    const from = performance.now();
    await new Promise<void>((resolve) => {
      const timer = milliseconds > 0 ? setTimeout(() => wake(), milliseconds) : void setImmediate(() => wake());
      const wake = (): void => {
        clearTimeout(timer);
        this.wakers.delete(wake);
        resolve();
      };
      this.wakers.add(wake);
    });
    const now = performance.now();
    const slept = Math.min(now - Math.max(from, this.countedUntil), milliseconds + OVERRUN);
    this.countedUntil = now;
    return slept;
  }

  wake(): void {
    for (const wake of this.wakers) wake();
  }
}
