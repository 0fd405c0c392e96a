import { randomBytes } from "node:crypto";
import { once, setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { describeMissing, type Grader, openGrader } from "../grading/grader.ts";
import { defaultJobs } from "../grading/jobs.ts";
import type { Assignment } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError, messageOf } from "../model/errors.ts";
import { openSandbox } from "../sandbox/open.ts";
import type { Address } from "./address.ts";
import { BatchMonitor, type MatchingBatch } from "./batch-monitor.ts";
import { type Connection, connect, type Say, within } from "./connection.ts";
import { TICK } from "./protocol.ts";
import { toolDifferences } from "./requirements.ts";
import { runJobs } from "./run-jobs.ts";
import { SelfTest } from "./self-test.ts";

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
  /** The assignments whose whole reference this worker has passed. */
  readonly passed: WeakSet<Assignment>;
}

/** How long one batch keeps a worker while another waits. Each slice starts the compilers afresh. */
const TIME_SLICE = 30_000;
const TIME_TO_STOP = 5_000;
/** How long a broken worker stays out of a batch before it tests itself again. */
const OUT_OF_SERVICE = 60_000;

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
  const serving = serveInTurn({ ...options, connection, name, level, monitor, passed: new WeakSet() });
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
    const [next] = monitor.matching
      .filter(({ waiting }) => waiting)
      .sort((a, b) => served.indexOf(a.batch) - served.indexOf(b.batch));
    if (next === undefined) {
      await sleep(TICK / 5);
      continue;
    }
    monitor.serving = next.batch;
    await serve(context, next);
    monitor.serving = undefined;
    const others = served.filter((id) => id !== next.batch && monitor.matching.some(({ batch }) => batch === id));
    served = [...others, next.batch];
  }
}

async function serve(context: WorkerContext, { batch, notice, assignment, reference }: MatchingBatch): Promise<void> {
  const { monitor, level, say, passed, jobs = defaultJobs(assignment) } = context;
  let grader: Grader;
  try {
    grader = await openGrader(assignment, { level, jobs, secret: notice.secret.filter(existsSync) });
  } catch (error) {
    return monitor.refuse(batch, notice, [messageOf(error)], OUT_OF_SERVICE);
  }
  try {
    // A tool may have been upgraded since the batch was examined.
    const missing = grader.missing.map(describeMissing);
    const differences = missing.length > 0 ? missing : toolDifferences(notice.reference, grader.environment.tools);
    if (differences.length > 0) return monitor.refuse(batch, notice, differences);
    const selfTest = new SelfTest(grader, reference);
    if (passed.has(assignment) || (await selfTest.passesAll())) {
      passed.add(assignment);
      say(`Working on ${notice.name}, ${jobs} at a time.`);
      const finished = await runJobs({ ...context, batch, grader, selfTest, jobs, isOver: endOfSlice(monitor, batch) });
      say(`Submissions run for ${notice.name}: ${finished}`);
    }
    if (selfTest.problem !== undefined) monitor.refuse(batch, notice, [selfTest.problem], OUT_OF_SERVICE);
  } finally {
    await grader.close();
  }
}

/** A worker leaves a batch that has ended, or for another that waits, once it is idle or its time slice is over. */
function endOfSlice(monitor: BatchMonitor, batch: string): (idle: boolean) => boolean {
  const end = performance.now() + TIME_SLICE;
  return (idle) =>
    !monitor.matching.some((one) => one.batch === batch) ||
    ((idle || performance.now() > end) && monitor.matching.some((one) => one.batch !== batch && one.waiting));
}
