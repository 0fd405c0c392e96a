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
import { type Connection, connect, type Say, within } from "./connection.ts";
import { TICK } from "./protocol.ts";
import { toolDifferences } from "./reference.ts";
import { takeTurn } from "./turn.ts";
import { type Offer, Watch } from "./watch.ts";

export interface WorkerOptions {
  readonly address: Address;
  /** `none` is used only when it is asked for. */
  readonly level?: SandboxLevel;
  readonly jobs?: number;
  readonly say: Say;
  readonly stop: AbortSignal;
}

interface Post extends WorkerOptions {
  readonly connection: Connection;
  readonly name: string;
  readonly level: SandboxLevel;
  readonly watch: Watch;
}

/** How long one batch keeps a worker while another waits. Each turn starts the compilers afresh. */
const TURN = 30_000;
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
  const watch = new Watch(connection, name, level);
  say(`Worker ${name} is waiting for work from ${address.shown}, at sandbox level "${level}". Ctrl-C stops it.`);
  void keepWatch(watch, connection, stop);
  const serving = serveInTurn({ ...options, connection, name, level, watch });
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

async function keepWatch(watch: Watch, { redis, complain }: Connection, stop: AbortSignal): Promise<void> {
  while (!stop.aborted && redis.status !== "end") {
    await watch.look().catch(complain);
    await sleep(TICK);
  }
}

async function serveInTurn(post: Post): Promise<void> {
  const { watch, stop } = post;
  let served: readonly string[] = [];
  while (!stop.aborted) {
    // The batch that has waited longest for this worker goes next.
    const [offer] = watch.offers
      .filter(({ waiting }) => waiting)
      .sort((a, b) => served.indexOf(a.batch) - served.indexOf(b.batch));
    if (offer === undefined) {
      await sleep(TICK / 5);
      continue;
    }
    watch.serving = offer.batch;
    await serve(post, offer);
    watch.serving = undefined;
    const others = served.filter((id) => id !== offer.batch && watch.offers.some(({ batch }) => batch === id));
    served = [...others, offer.batch];
  }
}

async function serve(post: Post, { batch, notice, assignment }: Offer): Promise<void> {
  const { watch, level, say, jobs = defaultJobs(assignment) } = post;
  let grader: Grader;
  try {
    grader = await openGrader(assignment, { level, jobs, secret: notice.secret.filter(existsSync) });
  } catch (error) {
    return watch.refuse(batch, notice, [messageOf(error)]);
  }
  try {
    // A tool may have been upgraded since the batch was examined.
    const missing = grader.missing.map(describeMissing);
    const differences = missing.length > 0 ? missing : toolDifferences(notice.reference, grader.environment.tools);
    if (differences.length > 0) return watch.refuse(batch, notice, differences);
    say(`Working on ${notice.name}, ${jobs} at a time.`);
    const end = performance.now() + TURN;
    const isOver = (idle: boolean): boolean =>
      !watch.offers.some((offer) => offer.batch === batch) ||
      ((idle || performance.now() > end) && watch.offers.some((offer) => offer.batch !== batch && offer.waiting));
    const answered = await takeTurn({ ...post, batch, grader, jobs, isOver });
    say(`Submissions run for ${notice.name}: ${answered}`);
  } finally {
    await grader.close();
  }
}
