import { randomBytes } from "node:crypto";
import { once, setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { describeMissing, type Grader, openGrader } from "../grading/grader.ts";
import { defaultJobs } from "../grading/jobs.ts";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError, messageOf } from "../model/errors.ts";
import { openSandbox } from "../sandbox/open.ts";
import type { Address } from "./address.ts";
import { BatchMonitor, type MatchingBatch } from "./batch-monitor.ts";
import { type Connection, connect, type Say, within } from "./connection.ts";
import { TICK } from "./protocol.ts";
import { toolDifferences } from "./requirements.ts";
import { runJobs } from "./run-jobs.ts";

export interface WorkerOptions {
  readonly address: Address;
  /** `none` is used only when it is asked for. */
  readonly level?: SandboxLevel;
  readonly jobs?: number;
  readonly say: Say;
  readonly stop: AbortSignal;
}

interface WorkerContext extends WorkerOptions {
  readonly connection: Connection;
  readonly name: string;
  readonly level: SandboxLevel;
  readonly monitor: BatchMonitor;
}

/** How long one batch keeps a worker while another waits. Each turn starts the compilers afresh. */
const TIME_SLICE = 30_000;
const TIME_TO_STOP = 5_000;

const NO_SANDBOX =
  "This machine offers no sandbox, so students' programs could read the queue's password and change your files. " +
  'Run "goldstar doctor" to see how to get one, or add --no-sandbox to work without.';

/** Serves coordinators, one at a time, until it is stopped. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  const { address, say, stop } = options;
  setMaxListeners(0, stop);
  const level = await levelHere(options.level);
  const connection = await connect(address, say);
  // Containers often share a host name and a process id.
  const name = `${hostname()}-${randomBytes(3).toString("hex")}`;
  const monitor = new BatchMonitor(connection, name, level);
  say(`Worker ${name} is waiting for work from ${address.shown}, at sandbox level "${level}". Ctrl-C stops it.`);
  void keepLooking(monitor, connection, stop);
  const serving = serveInTurn({ ...options, connection, name, level, monitor });
  try {
    if (!stop.aborted) await Promise.race([serving, once(stop, "abort")]);
    // With Redis away, nothing can be handed back. The coordinator finds such jobs by their lapsed locks.
    await within(TIME_TO_STOP, serving);
  } finally {
    connection.redis.disconnect();
  }
}

async function levelHere(asked: SandboxLevel | undefined): Promise<SandboxLevel> {
  const sandbox = await openSandbox({ level: asked, jobs: 1, secret: [] });
  await sandbox.close();
  if (sandbox.level === "none" && asked !== "none") throw new GraderError(NO_SANDBOX);
  return sandbox.level;
}

async function keepLooking(monitor: BatchMonitor, { redis, complain }: Connection, stop: AbortSignal): Promise<void> {
  while (!stop.aborted && redis.status !== "end") {
    await monitor.look().catch(complain);
    await sleep(TICK);
  }
}

async function serveInTurn(context: WorkerContext): Promise<void> {
  const { monitor, stop } = context;
  let served: readonly string[] = [];
  while (!stop.aborted) {
    // The batch that has waited longest for this worker goes next.
    const [one] = monitor.matching
      .filter(({ waiting }) => waiting)
      .sort((a, b) => served.indexOf(a.batch) - served.indexOf(b.batch));
    if (one === undefined) {
      await sleep(TICK / 5);
      continue;
    }
    monitor.serving = one.batch;
    await serve(context, one);
    monitor.serving = undefined;
    const others = served.filter((id) => id !== one.batch && monitor.matching.some(({ batch }) => batch === id));
    served = [...others, one.batch];
  }
}

async function serve(context: WorkerContext, { batch, notice, assignment }: MatchingBatch): Promise<void> {
  const { monitor, level, say, jobs = defaultJobs(assignment) } = context;
  let grader: Grader;
  try {
    grader = await openGrader(assignment, { level, jobs, secret: notice.secret.filter(existsSync) });
  } catch (error) {
    return monitor.refuse(batch, notice, [messageOf(error)]);
  }
  try {
    // A tool may have been upgraded since the batch was examined.
    const missing = grader.missing.map(describeMissing);
    const differences = missing.length > 0 ? missing : toolDifferences(notice.reference, grader.environment.tools);
    if (differences.length > 0) return monitor.refuse(batch, notice, differences);
    say(`Working on ${notice.name}, ${jobs} at a time.`);
    const end = performance.now() + TIME_SLICE;
    const isOver = (idle: boolean): boolean =>
      !monitor.matching.some((one) => one.batch === batch) ||
      ((idle || performance.now() > end) && monitor.matching.some((one) => one.batch !== batch && one.waiting));
    const answered = await runJobs({ ...context, batch, grader, jobs, isOver });
    say(`Submissions run for ${notice.name}: ${answered}`);
  } finally {
    await grader.close();
  }
}
