import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { hashBytes } from "../files/hash.ts";
import { inPool } from "../grading/pool.ts";
import { GraderError } from "../model/errors.ts";
import type { Work } from "../model/work.ts";
import { type Connection, within } from "./connection.ts";
import { packWork } from "./packed-work.ts";
import {
  type JobData,
  type JobOutput,
  type JobResult,
  keyOf,
  type Notice,
  readNotices,
  TICK,
  type Uploads,
} from "./protocol.ts";
import { RedisBatch, type UploadTexts } from "./redis-batch.ts";
import type { WorkerRequirements } from "./requirements.ts";
import { WorkerList } from "./worker-list.ts";

interface PendingJob {
  readonly ticket: number;
  readonly work: Work;
  readonly known: JobData["known"];
  readonly only: readonly string[];
  readonly settle: (result: JobResult) => void;
  /** Undefined while it is not in Redis. */
  job?: string;
  alone: boolean;
  /** Workers lost while they ran nothing else. */
  losses: number;
}

const POSTS_AT_ONCE = 16;
const MAX_LOSSES = 2;
const TOO_MANY_LOSSES =
  `${MAX_LOSSES + 1} workers were lost while running this submission, the last ${MAX_LOSSES} with nothing else to run. ` +
  "Look at it, and at the workers' memory, before you grade again.";

/** Keeps every job in Redis until it has a result. One loop does all the talking, so no two steps can race. */
export class Coordinator {
  readonly #connection: Connection;
  readonly #uploads: UploadTexts;
  readonly #workers: WorkerList;
  readonly #pending = new Map<number, PendingJob>();
  readonly #awaitingRequirements: ((requirements: WorkerRequirements) => void)[] = [];
  #notice: Notice;
  #batch: RedisBatch | undefined;
  /** For the blocking wait for results. It is opened with the loop, which starts only once a worker is needed. */
  #listener: Redis | undefined;
  #tickets = 0;
  #closed = false;

  constructor(connection: Connection, uploads: Uploads, requirements: WorkerRequirements, secret: readonly string[]) {
    this.#connection = connection;
    this.#uploads = { assignment: JSON.stringify(uploads.assignment), solution: JSON.stringify(uploads.solution) };
    this.#notice = {
      name: uploads.assignment.id,
      assignment: hashBytes(this.#uploads.assignment),
      solution: hashBytes(this.#uploads.solution),
      reference: requirements,
      secret,
    };
    this.#workers = new WorkerList(connection);
  }

  /** Waits for a worker only if the requirements are not settled. */
  async requirements(): Promise<WorkerRequirements> {
    if (this.#notice.reference.settled) return this.#notice.reference;
    this.#start();
    return new Promise((resolve) => this.#awaitingRequirements.push(resolve));
  }

  async submit(work: Work, known: JobData["known"], only: readonly string[]): Promise<JobOutput> {
    const ticket = ++this.#tickets;
    this.#start();
    const result = await new Promise<JobResult>((settle) => {
      this.#pending.set(ticket, { ticket, work, known, only, settle, alone: false, losses: 0 });
    });
    if ("failure" in result) throw new GraderError(result.failure);
    return result;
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
    this.#workers.hear(await batch.takeStatuses(), this.#pending.size + this.#awaitingRequirements.length > 0);
    this.#settleRequirements();
    await this.#recover(batch);
    for (const end = performance.now() + TICK; !this.#closed && performance.now() < end; ) {
      await inPool(
        [...this.#pending.values()].filter(({ job }) => job === undefined),
        POSTS_AT_ONCE,
        async (pending) => {
          // The lease must be renewed, however slow the uploads are.
          if (performance.now() > end) return;
          const { ticket, work, known, only, alone } = pending;
          pending.job = await batch.add({ ticket, work: packWork(work), known, only, alone });
        },
      );
      const popped = await listener.blpop(keyOf(batch.id, "results"), 0.1);
      if (popped === null) continue;
      this.#accept(JSON.parse(popped[1]));
      await this.#takeResults(batch);
    }
  }

  async #liveBatch(): Promise<RedisBatch> {
    while (!(await this.#batch?.renew(this.#notice))) {
      if (this.#batch) this.#connection.say("The queue has lost this run's jobs. Sending them again.");
      await this.#batch?.remove();
      await readNotices(this.#connection.redis);
      for (const pending of this.#pending.values()) pending.job = undefined;
      this.#batch = new RedisBatch(this.#connection, this.#uploads);
    }
    return this.#batch as RedisBatch;
  }

  #settleRequirements(): void {
    const tools = this.#notice.reference.settled ? undefined : this.#workers.firstTools();
    if (tools === undefined) return;
    const reference = { ...this.#notice.reference, tools, settled: true };
    this.#notice = { ...this.#notice, reference };
    for (const resolve of this.#awaitingRequirements.splice(0)) resolve(reference);
  }

  /** Marks what Redis or a worker has lost, to be posted again. */
  async #recover(batch: RedisBatch): Promise<void> {
    const posted = [...this.#pending.values()].flatMap((pending) =>
      pending.job ? [{ pending, job: pending.job }] : [],
    );
    const places = await batch.locate(posted.map(({ job }) => job));
    // A worker sends its result before it ends its job, so after this, a job that is gone and still pending was really lost.
    await this.#takeResults(batch);
    for (const [index, { pending, job }] of posted.entries()) {
      if (places[index] === "queued" || !this.#pending.has(pending.ticket)) continue;
      if (await batch.withdraw(job)) pending.losses++;
      pending.job = undefined;
      if (places[index] !== "dropped") continue;
      pending.alone = true;
      if (pending.losses >= MAX_LOSSES) this.#accept({ ticket: pending.ticket, failure: TOO_MANY_LOSSES });
      else this.#connection.say("A worker fell silent in the middle of a submission. Handing it out again.");
    }
  }

  async #takeResults(batch: RedisBatch): Promise<void> {
    for (const result of await batch.takeResults()) this.#accept(result);
  }

  /** The first result counts. A worker that was given up for lost may send another. */
  #accept(result: JobResult): void {
    this.#pending.get(result.ticket)?.settle(result);
    this.#pending.delete(result.ticket);
  }
}
