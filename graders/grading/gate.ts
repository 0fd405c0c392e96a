/** Lets many pieces of work run together, and now and then one alone. */
export class Gate {
  #running = 0;
  #entries = 0;
  #queue: Promise<unknown> = Promise.resolve();
  #onEmpty: (() => void) | undefined;

  /** Also tells whether anything else ran at the same time. */
  async together<T>(work: () => Promise<T>): Promise<{ value: T; hadCompany: boolean }> {
    let entry = 0;
    let hadCompany = false;
    await this.#inTurn(async () => {
      hadCompany = this.#running++ > 0;
      entry = ++this.#entries;
    });
    try {
      const value = await work();
      return { value, hadCompany: hadCompany || this.#entries > entry };
    } finally {
      if (--this.#running === 0) this.#onEmpty?.();
    }
  }

  alone<T>(work: () => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      if (this.#running > 0) {
        await new Promise<void>((resolve) => {
          this.#onEmpty = resolve;
        });
      }
      return work();
    });
  }

  #inTurn<T>(step: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(step);
    this.#queue = result.catch(() => undefined);
    return result;
  }
}
