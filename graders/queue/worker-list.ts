import type { Connection } from "./connection.ts";
import { LEASE, type WorkerStatus } from "./protocol.ts";
import type { Tools } from "./requirements.ts";

/** Long enough for a worker that is already running to be heard. */
const PATIENCE = 2_000;

/** What a coordinator knows of the workers. It tells staff who joins, who refuses, and why nothing moves. */
export class WorkerList {
  readonly #connection: Connection;
  readonly #workers = new Map<string, { readonly status: WorkerStatus; readonly heard: number }>();
  #waiting: { readonly why: string | undefined; readonly since: number; told: boolean } | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  hear(statuses: ReadonlyMap<string, WorkerStatus>, needed: boolean): void {
    const { say } = this.#connection;
    const now = performance.now();
    for (const [name, status] of statuses) {
      const before = this.#workers.get(name)?.status;
      if (before === undefined || newsOf(before) !== newsOf(status)) say(`Worker ${name} ${newsOf(status)}`);
      this.#workers.set(name, { status, heard: now });
    }
    for (const [name, { heard }] of this.#workers) if (now - heard > LEASE) this.#workers.delete(name);

    const why = needed ? this.#whyWaiting() : undefined;
    if (this.#waiting === undefined || this.#waiting.why !== why) this.#waiting = { why, since: now, told: false };
    if (why === undefined || this.#waiting.told || now - this.#waiting.since < PATIENCE) return;
    this.#waiting.told = true;
    say(`Waiting for a worker: ${why}`);
  }

  /** The tools of the first willing worker, for a coordinator that has none. */
  firstTools(): Tools | undefined {
    for (const [name, { status }] of this.#workers) {
      if (status.kind !== "willing") continue;
      const list = Object.entries(status.tools).map(([tool, version]) => `${tool} "${version}"`);
      this.#connection.say(`This machine lacks the tools, so workers must match ${name}: ${list.join(", ")}.`);
      return status.tools;
    }
    return undefined;
  }

  #whyWaiting(): string | undefined {
    const willing = [...this.#workers.values()].flatMap(({ status }) => (status.kind === "willing" ? [status] : []));
    if (willing.some(({ elsewhere }) => !elsewhere)) return undefined;
    if (willing.length > 0) return "all that match are busy with another run, and will take turns.";
    if (this.#workers.size > 0) return "all that are connected refuse this assignment, for the reasons above.";
    return `none is connected. Start one with: goldstar worker --queue ${this.#connection.address.shown}`;
  }
}

function newsOf(status: WorkerStatus): string {
  return status.kind === "willing" ? "has joined." : `refuses: ${status.reason}.`;
}
