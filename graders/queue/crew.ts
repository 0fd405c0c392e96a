import type { Connection } from "./connection.ts";
import { LEASE, type Stance } from "./protocol.ts";
import type { Tools } from "./reference.ts";

/** Long enough for a worker that is already running to be heard. */
const PATIENCE = 2_000;

/** What a coordinator knows of the workers. It tells staff who joins, who refuses, and why nothing moves. */
export class Crew {
  readonly #connection: Connection;
  readonly #workers = new Map<string, { readonly stance: Stance; readonly heard: number }>();
  #waiting: { readonly why: string | undefined; readonly since: number; told: boolean } | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  hear(stances: ReadonlyMap<string, Stance>, needed: boolean): void {
    const { say } = this.#connection;
    const now = performance.now();
    for (const [name, stance] of stances) {
      const before = this.#workers.get(name)?.stance;
      if (before === undefined || newsOf(before) !== newsOf(stance)) say(`Worker ${name} ${newsOf(stance)}`);
      this.#workers.set(name, { stance, heard: now });
    }
    for (const [name, { heard }] of this.#workers) if (now - heard > LEASE) this.#workers.delete(name);

    const why = needed ? this.#whyWaiting() : undefined;
    if (this.#waiting === undefined || this.#waiting.why !== why) this.#waiting = { why, since: now, told: false };
    if (why === undefined || this.#waiting.told || now - this.#waiting.since < PATIENCE) return;
    this.#waiting.told = true;
    say(`Waiting for a worker: ${why}`);
  }

  /** The tools of the first willing worker, for a coordinator that has none. */
  lendTools(): Tools | undefined {
    for (const [name, { stance }] of this.#workers) {
      if (stance.kind !== "willing") continue;
      const list = Object.entries(stance.tools).map(([tool, version]) => `${tool} "${version}"`);
      this.#connection.say(`This machine lacks the tools, so workers must match ${name}: ${list.join(", ")}.`);
      return stance.tools;
    }
    return undefined;
  }

  #whyWaiting(): string | undefined {
    const willing = [...this.#workers.values()].flatMap(({ stance }) => (stance.kind === "willing" ? [stance] : []));
    if (willing.some(({ elsewhere }) => !elsewhere)) return undefined;
    if (willing.length > 0) return "all that match are busy with another run, and will take turns.";
    if (this.#workers.size > 0) return "all that are connected refuse this assignment, for the reasons above.";
    return `none is connected. Start one with: goldstar worker --queue ${this.#connection.address.shown}`;
  }
}

function newsOf(stance: Stance): string {
  return stance.kind === "willing" ? "has joined." : `refuses: ${stance.reason}.`;
}
