import { randomUUID } from "node:crypto";
import { Queue } from "bullmq";
import { type Connection, repliesTo } from "./connection.ts";
import {
  BATCHES,
  type JobData,
  type JobResult,
  KEPT,
  keyOf,
  LEASE,
  type Notice,
  PREFIX,
  removeBatch,
  UPLOADS,
  type Uploads,
  uploadKey,
  type WorkerStatus,
} from "./protocol.ts";

/** `dropped`: a worker took it and fell silent. `gone`: it was finished, or Redis lost it. */
export type JobState = "queued" | "dropped" | "gone";

export type UploadTexts = Readonly<Record<keyof Uploads, string>>;

/** A coordinator's keys in Redis, for as long as one notice lasts. */
export class RedisBatch {
  readonly id = randomUUID();
  readonly #connection: Connection;
  readonly #queue: Queue<JobData>;
  readonly #uploads: UploadTexts;
  #posted = false;
  #jobs = 0;

  constructor(connection: Connection, uploads: UploadTexts) {
    this.#connection = connection;
    this.#uploads = uploads;
    this.#queue = new Queue<JobData>(this.id, {
      connection: connection.redis,
      prefix: PREFIX,
      skipVersionCheck: true,
      streams: { events: { maxLen: 100 } },
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    });
    this.#queue.on("error", connection.complain);
  }

  /** Posts the notice, or renews it and all that goes with it. False if it had lapsed, which ends this batch. */
  async renew(notice: Notice): Promise<boolean> {
    const { redis } = this.#connection;
    const [key, text] = [keyOf(this.id, "notice"), JSON.stringify(notice)];
    const commands = this.#posted
      ? redis.multi().set(key, text, "PX", LEASE, "XX")
      : redis.multi().set(key, text, "PX", LEASE);
    for (const upload of UPLOADS) commands.pexpire(uploadKey(this.id, notice, upload), KEPT);
    commands.sadd(BATCHES, this.id);
    for (const each of [BATCHES, ...Object.values(this.#queue.keys)]) commands.pexpire(each, KEPT);
    const [renewed, ...present] = await repliesTo(commands);
    if (renewed === null) return false;
    this.#posted = true;
    for (const upload of UPLOADS.filter((_, at) => !present[at]))
      await redis.set(uploadKey(this.id, notice, upload), this.#uploads[upload], "PX", KEPT);
    return true;
  }

  /** Returns the job's id. It is our own, so that a command sent twice over a broken connection adds one job. */
  async add(data: JobData): Promise<string> {
    const jobId = `job-${++this.#jobs}`;
    await this.#queue.add("observe", data, { jobId, lifo: data.alone });
    await this.#connection.redis.pexpire(this.#queue.toKey(jobId), KEPT);
    return jobId;
  }

  /**
   * Where each job is, at one instant. This stands in for BullMQ's check for stalled jobs, which needs a live worker,
   * knows nothing of what Redis has lost, and would blame every job that shared a worker with one that brought it down.
   */
  async locate(jobs: readonly string[]): Promise<readonly JobState[]> {
    const commands = this.#connection.redis.multi();
    commands.lrange(keyOf(this.id, "wait"), 0, -1).lrange(keyOf(this.id, "active"), 0, -1);
    for (const job of jobs) commands.pexpire(this.#queue.toKey(job), KEPT).exists(this.#queue.toKey(`${job}:lock`));
    const [wait, active, ...replies] = await repliesTo(commands);
    const [waiting, taken] = [new Set(wait as string[]), new Set(active as string[])];
    return jobs.map((job, index) => {
      const [exists, locked] = replies.slice(2 * index, 2 * index + 2);
      if (exists && taken.has(job)) return locked ? "queued" : "dropped";
      return exists && waiting.has(job) ? "queued" : "gone";
    });
  }

  /** Removes a job, and tells whether a worker had begun to run it alone. */
  async withdraw(job: string): Promise<boolean> {
    const begun = (await this.#queue.getJob(job))?.progress === 1;
    await this.#queue.remove(job);
    return begun;
  }

  async takeResults(): Promise<readonly JobResult[]> {
    const key = keyOf(this.id, "results");
    const [texts] = await repliesTo(this.#connection.redis.multi().lrange(key, 0, -1).del(key));
    return (texts as string[]).map((text) => JSON.parse(text));
  }

  /** By worker, those that were given since the last call. */
  async takeStatuses(): Promise<ReadonlyMap<string, WorkerStatus>> {
    const key = keyOf(this.id, "stances");
    const [texts] = await repliesTo(this.#connection.redis.multi().hgetall(key).del(key));
    return new Map(Object.entries(texts as Record<string, string>).map(([name, text]) => [name, JSON.parse(text)]));
  }

  async remove(): Promise<void> {
    await this.#queue.close();
    await removeBatch(this.#connection.redis, this.id);
  }
}
