import type { Redis } from "ioredis";
import type { Assignment } from "../model/assignment.ts";
import type { Observation, Observations } from "../model/observation.ts";
import type { Environment } from "../model/result.ts";
import type { PackedWork } from "./packed-work.ts";
import type { Tools, WorkerRequirements } from "./requirements.ts";

/*
 * A coordinator posts a batch: a notice, its uploads, and a BullMQ queue of its own, all below one random id.
 * Workers read the notices, give their status for each, and take jobs only from batches that they match, so a
 * refused job is never touched. The coordinator alone knows which jobs are unfinished, and nothing in Redis is
 * precious: whatever goes missing is posted again. A notice is a lease. Once it lapses, its id is never used again, so
 * anyone may remove the batch.
 *
 * Other builds of Goldstar read notices and write statuses, if only to refuse: keep their fields and their keys.
 */

export const PREFIX = "goldstar";
/** The set of the batches' ids. */
export const BATCHES = `${PREFIX}:batches`;

/** Milliseconds between looks at Redis. */
export const TICK = 500;
/** How long a silent coordinator keeps its workers, and a silent worker its job. */
export const LEASE = 20_000;
/** How long Redis keeps what nobody renews or removes. */
export const KEPT = 600_000;

/** What a coordinator uploads once for all its jobs, each as JSON. */
export interface Uploads {
  /** Without its goldens. */
  readonly assignment: Assignment;
  /** A worker judges too: it must know which checks need a second opinion, and whether it passes the reference. */
  readonly solution: { readonly goldens: Assignment["goldens"]; readonly reference?: PackedWork };
}

export const UPLOADS: readonly (keyof Uploads)[] = ["assignment", "solution"];

/** It holds the hash of each upload, under that one's name. */
export interface Notice extends Readonly<Record<keyof Uploads, string>> {
  /** The assignment's id. */
  readonly name: string;
  readonly reference: WorkerRequirements;
  /** The coordinator's paths that no program may read, for a worker that can see them too. */
  readonly secret: readonly string[];
}

export type WorkerStatus =
  | { readonly kind: "willing"; readonly tools: Tools; readonly elsewhere: boolean }
  | { readonly kind: "refuses"; readonly reason: string };

export interface JobData {
  /** The same each time that this work is posted. */
  readonly ticket: number;
  readonly work: PackedWork;
  /** Earlier observations of this work, by hash, which are not made again. */
  readonly known: Readonly<Record<string, Observation>>;
  /** Check keys. */
  readonly only: readonly string[];
  /** A worker was lost while it held this. Run alone, it cannot take other students down with it. */
  readonly alone: boolean;
}

export interface JobOutput {
  readonly observations: Observations;
  readonly environment: Environment;
}

export type JobResult = { readonly ticket: number } & (JobOutput | { readonly failure: string });

/** `stances` holds the workers' statuses. `wait` and `active` are BullMQ's lists of job ids. */
export function keyOf(batch: string, part: "notice" | "stances" | "results" | "wait" | "active"): string {
  return `${PREFIX}:${batch}:${part}`;
}

export function uploadKey(batch: string, notice: Notice, upload: keyof Uploads): string {
  return `${PREFIX}:${batch}:${upload}:${notice[upload]}`;
}

/** The notices of the live batches, by id. Abandoned batches are removed on the way. */
export async function readNotices(redis: Redis): Promise<ReadonlyMap<string, Notice>> {
  const notices = new Map<string, Notice>();
  for (const batch of await redis.smembers(BATCHES)) {
    const text = await redis.get(keyOf(batch, "notice"));
    if (text === null) await removeBatch(redis, batch);
    else notices.set(batch, JSON.parse(text) as Notice);
  }
  return notices;
}

export async function removeBatch(redis: Redis, batch: string): Promise<void> {
  await redis.del(keyOf(batch, "notice"));
  for await (const keys of redis.scanStream({ match: `${PREFIX}:${batch}:*`, count: 1_000 })) {
    if (keys.length > 0) await redis.unlink(keys);
  }
  await redis.srem(BATCHES, batch);
}
