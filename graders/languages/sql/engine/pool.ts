import type { RuntimeContext } from "../../language.ts";
import { Engine } from "./engine.ts";

/** The engines that all submissions share. Those of hidden checks are kept apart from those of public ones. */
export class EnginePool {
  readonly #context: RuntimeContext;
  readonly #idle = { public: [] as Engine[], hidden: [] as Engine[] };

  constructor(context: RuntimeContext) {
    this.#context = context;
  }

  /** `reader` gets the engine that it had last, if that is free. */
  async use<T>(hidden: boolean, reader: object, work: (engine: Engine) => Promise<T>): Promise<T> {
    const idle = this.#idle[hidden ? "hidden" : "public"];
    const own = idle.findIndex((one) => one.reader === reader);
    const engine = idle.splice(Math.max(own, 0), 1)[0] ?? (await Engine.start(this.#context));
    let isSound = false;
    try {
      const value = await work(engine);
      isSound = engine.isReusable;
      return value;
    } finally {
      if (isSound) idle.push(engine);
      else await engine.dispose();
    }
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.#idle).flatMap((idle) => idle.splice(0).map((engine) => engine.dispose())));
  }
}
