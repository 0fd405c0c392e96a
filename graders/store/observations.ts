import { hashBytes, hashData } from "../files/hash.ts";
import type { Observation, Observations, Observed } from "../model/observation.ts";
import type { GradedSubmission, ObservedCheck } from "./record.ts";
import type { Store } from "./store.ts";

/** By the hash of all that could change them. */
export type KnownObservations = Readonly<Record<string, Observation>>;

/**
 * By id, oldest first. An id is the observation's hash, with `#2` and so on after it where a rerun saw something
 * else, so that no earlier grade loses what it rested on. A large observation is the hash of a file in `record/files/`.
 */
export interface StoredObservations {
  readonly observations: Readonly<Record<string, Observation | string>>;
}

export const OBSERVATION_LOST = "Its observation is gone from the output folder. Run goldstar grade again.";

const LARGEST_INLINE = 256 * 1024;

/** The latest of everything that was ever observed of a submission. */
export function knownObservations(store: Store, submission: string): KnownObservations {
  const stored = storedIn(store, submission);
  return Object.fromEntries(
    [...latestIds(stored)].flatMap(([hash, id]) => {
      const observation = opened(store, stored[id]);
      return observation ? [[hash, observation]] : [];
    }),
  );
}

export function observationsOf(store: Store, { stored: submission, checks }: GradedSubmission): Observations {
  const stored = storedIn(store, submission);
  const observed = ({ id, others: _, ...rest }: ObservedCheck): Observed => {
    const observation = opened(store, stored[id]);
    return observation ? { ...rest, hash: hashIn(id), observation } : { kind: "error", reason: OBSERVATION_LOST };
  };
  return Object.fromEntries(
    Object.entries(checks).map(([key, check]) => [key, check.kind === "observed" ? observed(check) : check]),
  );
}

/** Stores what differs from `known`, which is what `knownObservations` gave for this submission. */
export function keepObservations(
  store: Store,
  submission: string,
  observations: Observations,
  known: KnownObservations,
): GradedSubmission["checks"] {
  const stored = { ...storedIn(store, submission) };
  const ids = latestIds(stored);
  const added = new Set<string>();
  const idOf = (hash: string, observation: Observation): string => {
    const earlier = known[hash];
    if (!added.has(hash) && !(earlier && didTheSame(earlier, observation))) {
      const versions = ids.has(hash) ? Object.keys(stored).filter((id) => hashIn(id) === hash).length : 0;
      const id = versions === 0 ? hash : `${hash}#${versions + 1}`;
      stored[id] = packed(store, observation);
      ids.set(hash, id);
      added.add(hash);
    }
    return ids.get(hash) ?? hash;
  };
  const checks = Object.entries(observations).map(([key, observed]) => {
    if (observed.kind !== "observed") return [key, observed];
    const { hash, observation, others = {}, ...rest } = observed;
    const otherIds = Object.entries(others).map(([each, other]) => idOf(each, other));
    return [key, { ...rest, id: idOf(hash, observation), ...(otherIds.length > 0 && { others: otherIds }) }];
  });
  if (added.size > 0) store.files.writeJson(store.paths.observations(submission), { observations: stored });
  return Object.fromEntries(checks);
}

/** Equal in everything but the time that they took. */
export function didTheSame(a: Observation, b: Observation): boolean {
  return a === b || hashData(untimed(a)) === hashData(untimed(b));
}

function untimed({ time: _, parts, secondTry, ...rest }: Observation): Observation {
  return { ...rest, parts: parts?.map(untimed), secondTry: secondTry && untimed(secondTry) };
}

function storedIn({ files, paths }: Store, submission: string): StoredObservations["observations"] {
  return files.json<StoredObservations>(paths.observations(submission))?.observations ?? {};
}

function latestIds(stored: StoredObservations["observations"]): Map<string, string> {
  return new Map(Object.keys(stored).map((id) => [hashIn(id), id]));
}

function hashIn(id: string): string {
  return id.replace(/#\d+$/, "");
}

function packed({ files, paths }: Store, observation: Observation): Observation | string {
  const text = JSON.stringify(observation);
  if (text.length <= LARGEST_INLINE) return observation;
  const hash = hashBytes(text);
  files.write(paths.largeFile(hash), Buffer.from(text));
  return hash;
}

function opened({ files, paths }: Store, stored: Observation | string | undefined): Observation | undefined {
  if (typeof stored !== "string") return stored;
  const bytes = files.bytes(paths.largeFile(stored));
  return bytes && (JSON.parse(bytes.toString()) as Observation);
}
