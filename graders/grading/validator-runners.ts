import { hashData } from "../files/hash.ts";
import type { Runner, Runtime, RuntimeContext } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import type { Validator } from "../model/check.ts";

/** One runner for each validator, shared by the whole class, so that it is built once. */
export class ValidatorRunners {
  readonly #opened = new Map<string, Promise<{ runtime: Runtime; runner: Runner }>>();

  /** A validator gets no second opinion, so it takes the plain route from the start. */
  async runnerFor({ toolchain, files }: Validator, context: RuntimeContext): Promise<Runner> {
    const key = hashData([toolchain, files]);
    const opened =
      this.#opened.get(key) ??
      languageOf(toolchain)
        .open({ ...context, toolchain, libraries: new Map() })
        .then((runtime) => ({ runtime, runner: runtime.plainRunner?.() ?? runtime.runner() }));
    this.#opened.set(key, opened);
    return (await opened).runner;
  }

  async close(): Promise<void> {
    for (const opened of await Promise.allSettled(this.#opened.values())) {
      if (opened.status === "rejected") continue;
      await opened.value.runner.close();
      await opened.value.runtime.close();
    }
  }
}
