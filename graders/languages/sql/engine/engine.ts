import type { Limits } from "../../../model/data.ts";
import { GraderError, MachineError } from "../../../model/errors.ts";
import type { Fault } from "../../../model/observation.ts";
import type { Confined } from "../../../sandbox/sandbox.ts";
import { toolNamed } from "../../command.ts";
import { faultOf } from "../../ending.ts";
import type { RuntimeContext } from "../../language.ts";
import { helperFiles } from "../../support.ts";
import type { EngineReply, Step, StepAnswer } from "./protocol.ts";
import { ENGINE } from "./tool.ts";

const MEGABYTE = 2 ** 20;
/** For Node and SQLite themselves, on top of a check's own limit. A process that has grown past it is not used again. */
const OWN_MEMORY = 160 * MEGABYTE;
/** An image is also open twice: as it was, and as a statement leaves it. */
const COPIES = 3;
const MOST_IMAGES = 32;
/** Each table that is read has the whole output limit, up to this many in all. */
const ANSWERS = 8;
const LINE_FEED = 10;

const SLOW = "Look for a join that has no condition, or a recursive query that never ends.";

/** The engine passed a limit or failed, and has ended. */
export class EngineStopped extends Error {
  constructor(readonly fault: Fault) {
    super(fault.reason);
  }
}

/** One sandboxed process that runs SQLite. Starting it costs more than many queries, so it serves one after another. */
export class Engine {
  /** Who has used this instance of SQLite, if all that they did was read. Anyone else gets a new one. */
  reader: object | undefined;
  readonly #box: Confined;
  /** Their sizes, by name. */
  readonly #images = new Map<string, number>();
  #limits: Limits;
  #memory = 0;
  #hasEnded = false;

  private constructor(box: Confined, limits: Limits) {
    this.#box = box;
    this.#limits = limits;
  }

  static async start({ sandbox, tools, toolchain }: RuntimeContext): Promise<Engine> {
    const { path, readable } = toolNamed(tools, ENGINE);
    const limits = toolchain.buildLimits;
    const box = await sandbox.start({
      command: [path, "../support/server.cjs"],
      files: new Map(),
      support: helperFiles("sql/engine", ["server.cjs", "sql-wasm.cjs", "sql-wasm.wasm"]),
      readable,
      input: "pipe",
      limits,
      longLived: true,
    });
    const engine = new Engine(box, limits);
    try {
      // The first statement compiles much of SQLite, which must not be on a student's clock.
      await engine.ask([
        { do: "open", fresh: true, room: 0 },
        { do: "run", text: "SELECT * FROM sqlite_master" },
      ]);
    } catch (error) {
      await engine.dispose();
      throw error instanceof EngineStopped ? new MachineError(`SQLite did not start. ${error.message}`) : error;
    }
    return engine;
  }

  get isReusable(): boolean {
    return !this.#hasEnded && this.#memory <= this.#ownMemory() && this.#images.size <= MOST_IMAGES;
  }

  has(image: string): boolean {
    return this.#images.has(image);
  }

  /** Starts the counts afresh. `extra` is memory for an image that is about to be stored. */
  allow(limits: Limits, extra = 0): void {
    this.#limits = limits;
    this.#box.allow({
      ...limits,
      memory: limits.memory + this.#ownMemory() + extra,
      output: ANSWERS * limits.output + MEGABYTE,
      processes: Math.max(limits.processes, 64),
    });
  }

  cpuTime(): number {
    return this.#box.cpuTime();
  }

  async ask(steps: readonly Step[]): Promise<readonly StepAnswer[]> {
    this.#box.write(Buffer.from(`${JSON.stringify(steps)}\n`));
    const chunks: Buffer[] = [];
    let complaint = "";
    while (chunks.at(-1)?.at(-1) !== LINE_FEED) {
      const hasEnded = (await this.#box.wait("output")) === "end";
      const { stdout, stderr } = this.#box.take();
      complaint += stderr.toString();
      if (hasEnded) throw await this.#whyEnded(complaint);
      chunks.push(stdout);
    }
    const { answers, memory, broken } = JSON.parse(Buffer.concat(chunks).toString()) as EngineReply;
    this.#memory = memory;
    if (broken !== undefined) {
      this.#hasEnded = true;
      throw new EngineStopped({ cause: "crash", reason: `SQLite failed (${broken}).`, doubtful: true });
    }
    for (const [index, step] of steps.entries())
      if (step.do === "store" || step.do === "save") this.#images.set(step.image, answers[index]?.size ?? 0);
    return answers;
  }

  dispose(): Promise<void> {
    this.#hasEnded = true;
    return this.#box.dispose();
  }

  #ownMemory(): number {
    const sizes = [...this.#images.values()];
    return OWN_MEMORY + sizes.reduce((sum, size) => sum + size, 0) + (COPIES - 1) * Math.max(0, ...sizes);
  }

  async #whyEnded(complaint: string): Promise<Error> {
    this.#hasEnded = true;
    const ending = await this.#box.stop();
    const fault = faultOf(ending, this.#limits);
    if (ending.exceeded !== undefined && fault !== undefined)
      return new EngineStopped({ ...fault, reason: fault.reason.replace("The program", "The SQL"), advice: SLOW });
    // No statement can send a signal.
    const message = `SQLite ended unexpectedly (${ending.signal ?? `exit status ${ending.exit}`}). ${complaint}`.trim();
    return fault?.killed ? new MachineError(message) : new GraderError(message);
  }
}
