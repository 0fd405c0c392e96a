import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { hashBytes } from "../files/hash.ts";
import { inPool } from "../grading/pool.ts";
import type { Assignment } from "../model/assignment.ts";
import { GraderError } from "../model/errors.ts";
import type { Work } from "../model/work.ts";
import { packWork } from "../store/packed-work.ts";
import { Batch } from "./batch.ts";
import { type Connection, within } from "./connection.ts";
import { Crew } from "./crew.ts";
import { type Answer, keyOf, type Made, type Notice, readNotices, TICK } from "./protocol.ts";
import type { Reference } from "./reference.ts";

interface Owed {
  readonly ticket: number;
  readonly work: Work;
  readonly only: readonly string[];
  readonly settle: (answer: Answer) => void;
  /** Undefined while it is not in Redis. */
  job?: string;
  alone: boolean;
  /** Workers lost while they ran nothing else. */
  deaths: number;
}

const UPLOADS = 16;
const MOST_DEATHS = 2;
const DEADLY =
  `${MOST_DEATHS + 1} workers were lost while running this submission, the last ${MOST_DEATHS} with nothing else to run. ` +
  "Look at it, and at the workers' memory, before you grade again.";

/** Keeps every order in Redis until it is answered. One loop does all the talking, so no two steps can race. */
export class Coordinator {
  readonly #connection: Connection;
  readonly #assignment: string;
  readonly #crew: Crew;
  readonly #owed = new Map<number, Owed>();
  readonly #awaitingReference: ((reference: Reference) => void)[] = [];
  #notice: Notice;
  #batch: Batch | undefined;
  /** For the blocking wait for answers. It is opened with the loop, which starts only once a worker is needed. */
  #listener: Redis | undefined;
  #tickets = 0;
  #closed = false;

  constructor(connection: Connection, assignment: Assignment, reference: Reference, secret: readonly string[]) {
    this.#connection = connection;
    this.#assignment = JSON.stringify({ ...assignment, goldens: {} });
    this.#notice = { name: assignment.id, assignment: hashBytes(this.#assignment), reference, secret };
    this.#crew = new Crew(connection);
  }

  /** Waits for a worker only if the reference is not settled. */
  async reference(): Promise<Reference> {
    if (this.#notice.reference.settled) return this.#notice.reference;
    this.#start();
    return new Promise((resolve) => this.#awaitingReference.push(resolve));
  }

  async order(work: Work, only: readonly string[]): Promise<Made> {
    const ticket = ++this.#tickets;
    this.#start();
    const answer = await new Promise<Answer>((settle) => {
      this.#owed.set(ticket, { ticket, work, only, settle, alone: false, deaths: 0 });
    });
    if ("failure" in answer) throw new GraderError(answer.failure);
    return answer;
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#listener?.disconnect();
    // If Redis is away, the batch is left to expire.
    if (this.#batch) await within(5_000, this.#batch.remove().catch(this.#connection.complain));
    this.#connection.redis.disconnect();
  }

  #start(): void {
    if (this.#listener) return;
    this.#listener = this.#connection.redis.duplicate().on("error", this.#connection.complain);
    void this.#run(this.#listener);
  }

  async #run(listener: Redis): Promise<void> {
    while (!this.#closed) {
      try {
        await this.#tick(listener);
      } catch (error) {
        if (this.#closed) return;
        this.#connection.complain(error);
        await sleep(TICK);
      }
    }
  }

  async #tick(listener: Redis): Promise<void> {
    const batch = await this.#liveBatch();
    this.#crew.hear(await batch.takeStances(), this.#owed.size + this.#awaitingReference.length > 0);
    this.#settleReference();
    await this.#recover(batch);
    for (const end = performance.now() + TICK; !this.#closed && performance.now() < end; ) {
      await inPool(
        [...this.#owed.values()].filter(({ job }) => job === undefined),
        UPLOADS,
        async (owed) => {
          // The lease must be renewed, however slow the uploads are.
          if (performance.now() > end) return;
          const { ticket, work, only, alone } = owed;
          owed.job = await batch.add({ ticket, work: packWork(work), only, alone });
        },
      );
      const popped = await listener.blpop(keyOf(batch.id, "answers"), 0.1);
      if (popped === null) continue;
      this.#accept(JSON.parse(popped[1]));
      await this.#takeAnswers(batch);
    }
  }

  async #liveBatch(): Promise<Batch> {
    while (!(await this.#batch?.renew(this.#notice))) {
      if (this.#batch) this.#connection.say("The queue has lost this run's jobs. Sending them again.");
      await this.#batch?.remove();
      await readNotices(this.#connection.redis);
      for (const owed of this.#owed.values()) owed.job = undefined;
      this.#batch = new Batch(this.#connection, this.#assignment);
    }
    return this.#batch as Batch;
  }

  #settleReference(): void {
    const tools = this.#notice.reference.settled ? undefined : this.#crew.lendTools();
    if (tools === undefined) return;
    const reference = { ...this.#notice.reference, tools, settled: true };
    this.#notice = { ...this.#notice, reference };
    for (const resolve of this.#awaitingReference.splice(0)) resolve(reference);
  }

  /** Marks what Redis or a worker has lost, to be posted again. */
  async #recover(batch: Batch): Promise<void> {
    const posted = [...this.#owed.values()].flatMap((owed) => (owed.job ? [{ owed, job: owed.job }] : []));
    const places = await batch.locate(posted.map(({ job }) => job));
    // A worker answers before it ends its job, so after this, a job that is gone and still owed was really lost.
    await this.#takeAnswers(batch);
    for (const [index, { owed, job }] of posted.entries()) {
      if (places[index] === "queued" || !this.#owed.has(owed.ticket)) continue;
      if (await batch.withdraw(job)) owed.deaths++;
      owed.job = undefined;
      if (places[index] !== "dropped") continue;
      owed.alone = true;
      if (owed.deaths >= MOST_DEATHS) this.#accept({ ticket: owed.ticket, failure: DEADLY });
      else this.#connection.say("A worker fell silent in the middle of a submission. Handing it out again.");
    }
  }

  async #takeAnswers(batch: Batch): Promise<void> {
    for (const answer of await batch.takeAnswers()) this.#accept(answer);
  }

  /** The first answer counts. A worker that was given up for lost may send another. */
  #accept(answer: Answer): void {
    this.#owed.get(answer.ticket)?.settle(answer);
    this.#owed.delete(answer.ticket);
  }
}
