import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, Worker } from "bullmq";
import type { Grader } from "../grading/grader.ts";
import { messageOf } from "../model/errors.ts";
import { type Connection, repliesTo } from "./connection.ts";
import { unpackWork } from "./packed-work.ts";
import { type JobData, type JobResult, KEPT, keyOf, LEASE, PREFIX, TICK } from "./protocol.ts";

export interface JobRun {
  readonly connection: Connection;
  /** The worker's. */
  readonly name: string;
  readonly batch: string;
  readonly grader: Grader;
  readonly jobs: number;
  /** Asked before each job is taken. `idle`: there was none to take just now. */
  readonly isOver: (idle: boolean) => boolean;
  /** Jobs under way are handed back, not finished. */
  readonly stop: AbortSignal;
}

/** Takes one batch's jobs until the turn is over, and returns how many it answered. */
export async function runJobs(run: JobRun): Promise<number> {
  const { connection, batch, jobs, isOver, stop } = run;
  const source = new Worker<JobData>(batch, null, {
    connection: connection.redis,
    prefix: PREFIX,
    skipVersionCheck: true,
    lockDuration: LEASE,
  }).on("error", connection.complain);
  const running = new Set<Promise<unknown>>();
  let answered = 0;
  for (let idle = false; !stop.aborted && !isOver(idle); ) {
    const token = randomUUID();
    const job = await source.getNextJob(token, { block: false }).catch(connection.complain);
    idle = !job;
    if (!job) {
      await sleep(TICK / 2);
      continue;
    }
    const task: Promise<unknown> = runJob(run, job, token, job.data.alone ? [...running] : [])
      .then((done) => (answered += Number(done)), connection.complain)
      .finally(() => running.delete(task));
    running.add(task);
    if (job.data.alone) await task;
    if (running.size >= jobs) await Promise.race(running);
  }
  await Promise.all(running);
  await source.close(true);
  return answered;
}

/** Holds the job while it waits for `earlier` ones and runs. False if it was handed back. */
async function runJob(run: JobRun, job: Job<JobData>, token: string, earlier: readonly unknown[]): Promise<boolean> {
  const { connection, batch, stop } = run;
  const holding = setInterval(() => job.extendLock(token, LEASE).catch(connection.complain), LEASE / 5);
  try {
    await Promise.all(earlier);
    if (job.data.alone) await job.updateProgress(1);
    const result = await unlessStopped(stop, () => resultOf(job.data, run));
    if (result === undefined) {
      await job.updateProgress(0);
      await job.moveToWait(token);
      return false;
    }
    const key = keyOf(batch, "answers");
    await repliesTo(connection.redis.multi().rpush(key, JSON.stringify(result)).pexpire(key, KEPT));
    // This fails if the job was lost or withdrawn meanwhile, and the answer is as good as ever.
    await job.moveToCompleted(null, token, false).catch(() => undefined);
    return true;
  } finally {
    clearInterval(holding);
  }
}

async function resultOf({ ticket, work, known, only }: JobData, { grader, name }: JobRun): Promise<JobResult> {
  try {
    const observations = await grader.observe(unpackWork(work), { only, known: (hash) => known[hash] });
    return { ticket, observations, environment: grader.environment };
  } catch (error) {
    return { ticket, failure: `On worker ${name}: ${messageOf(error)}` };
  }
}

/** Nothing that ends after a stop is used: a program that the same signal killed must not pass for a student's crash. */
function unlessStopped(stop: AbortSignal, task: () => Promise<JobResult>): Promise<JobResult | undefined> {
  if (stop.aborted) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const abandon = (): void => resolve(undefined);
    stop.addEventListener("abort", abandon);
    void task().then((result) =>
      setImmediate(() => {
        stop.removeEventListener("abort", abandon);
        resolve(result);
      }),
    );
  });
}
