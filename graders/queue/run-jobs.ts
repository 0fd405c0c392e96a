import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, Worker } from "bullmq";
import type { Grader } from "../grading/grader.ts";
import { messageOf } from "../model/errors.ts";
import { type Connection, repliesTo } from "./connection.ts";
import { unpackWork } from "./packed-work.ts";
import { type JobData, type JobResult, KEPT, keyOf, LEASE, PREFIX, TICK } from "./protocol.ts";
import type { SelfTest } from "./self-test.ts";

export interface JobRun {
  readonly connection: Connection;
  /** The worker's. */
  readonly name: string;
  readonly batch: string;
  readonly grader: Grader;
  readonly selfTest: SelfTest;
  readonly jobs: number;
  /** Asked before each job is taken. `idle`: there was none to take just now. */
  readonly isOver: (idle: boolean) => boolean;
  /** Jobs under way are handed back, not finished. */
  readonly stop: AbortSignal;
}

/** Takes one batch's jobs until `isOver`, or until the worker proves broken. Returns how many it finished. */
export async function runJobs(run: JobRun): Promise<number> {
  const { connection, batch, selfTest, jobs, isOver, stop } = run;
  const source = new Worker<JobData>(batch, null, {
    connection: connection.redis,
    prefix: PREFIX,
    skipVersionCheck: true,
    lockDuration: LEASE,
  }).on("error", connection.complain);
  // A job that only waits for the self-test is still held, but leaves its place to the next.
  const running = new Set<Promise<unknown>>();
  const held = new Set<Promise<unknown>>();
  let finished = 0;
  for (let idle = false; !stop.aborted && selfTest.problem === undefined && !isOver(idle); ) {
    const token = randomUUID();
    const job = await source.getNextJob(token, { block: false }).catch(connection.complain);
    idle = !job;
    if (!job) {
      await sleep(TICK / 2);
      continue;
    }
    const result = runJob(run, job, job.data.alone ? [...held] : []);
    const ran = keepIn(running, result.catch(connection.complain));
    const delivered = holdAndDeliver(run, job, token, result);
    void keepIn(
      held,
      delivered.then((done) => (finished += Number(done)), connection.complain),
    );
    if (job.data.alone) await ran;
    if (running.size >= jobs) await Promise.race(running);
  }
  await Promise.all(held);
  await source.close(true);
  return finished;
}

/** Keeps a task in a set until it ends. */
function keepIn(tasks: Set<Promise<unknown>>, task: Promise<unknown>): Promise<unknown> {
  const kept: Promise<unknown> = task.finally(() => tasks.delete(kept));
  tasks.add(kept);
  return kept;
}

/** Runs the job once `earlier` ones are over. Undefined if the worker was stopped first. */
async function runJob(run: JobRun, job: Job<JobData>, earlier: readonly unknown[]): Promise<JobResult | undefined> {
  await Promise.all(earlier);
  if (job.data.alone) await job.updateProgress(1);
  return unlessStopped(run.stop, () => resultOf(job.data, run));
}

/** False if the job was handed back, for another worker to run. */
async function holdAndDeliver(
  { connection, batch, selfTest, stop }: JobRun,
  job: Job<JobData>,
  token: string,
  coming: Promise<JobResult | undefined>,
): Promise<boolean> {
  const holding = setInterval(() => job.extendLock(token, LEASE).catch(connection.complain), LEASE / 5);
  try {
    const result = await coming;
    const observations = result && "observations" in result ? result.observations : undefined;
    if (result === undefined || !(await unlessStopped(stop, () => selfTest.confirms(observations)))) {
      await job.updateProgress(0);
      await job.moveToWait(token);
      return false;
    }
    const key = keyOf(batch, "results");
    await repliesTo(connection.redis.multi().rpush(key, JSON.stringify(result)).pexpire(key, KEPT));
    // This fails if the job was lost or withdrawn meanwhile, and the result is as good as ever.
    await job.moveToCompleted(null, token, false).catch(() => undefined);
    return true;
  } finally {
    clearInterval(holding);
  }
}

async function resultOf({ ticket, work, known, only }: JobData, { grader, name }: JobRun): Promise<JobResult> {
  try {
    const observations = await grader.observe(unpackWork(work), { only, known: (hash) => known[hash], capped: true });
    return { ticket, observations, environment: grader.environment };
  } catch (error) {
    return { ticket, failure: `On worker ${name}: ${messageOf(error)}` };
  }
}

/** Nothing that ends after a stop is used: a program that the same signal killed must not pass for a student's crash. */
function unlessStopped<T>(stop: AbortSignal, task: () => Promise<T>): Promise<T | undefined> {
  if (stop.aborted) return Promise.resolve(undefined);
  return new Promise((resolve, reject) => {
    const abandon = (): void => resolve(undefined);
    stop.addEventListener("abort", abandon);
    task()
      .then(async (value) => resolve(await sleep(0, value)), reject)
      .finally(() => stop.removeEventListener("abort", abandon));
  });
}
