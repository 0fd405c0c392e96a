import { appendFileSync, chmodSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { trustedFolder } from "../files/cache.ts";
import { namesIn, readIfThere, writeAtomically } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import type { Observer } from "../grading/grader.ts";
import { type Observation, withinObservation } from "../model/observation.ts";

const LARGEST_FILE = 64 * 2 ** 20;
const LARGEST_ENTRY = 2 ** 20;
const KEPT_FOR = 30 * 24 * 60 * 60_000;
/** Of a program that was stopped, no more than the start of the output is ever judged or shown. */
const START_OF_FLOOD = 2000;

/**
 * What earlier audits of one spec observed, by hashes of all that could change it. Entries are appended one a line, so
 * an audit that is stopped loses nothing. A cache that cannot be read or written only costs time.
 */
export class AuditCache {
  readonly #path: string | undefined;
  readonly #lines = new Map<string, string>();
  readonly #used = new Set<string>();

  /** `fresh` forgets what is there. */
  constructor(spec: string, fresh: boolean) {
    const folder = trustedFolder(join(tmpdir(), `goldstar-audit-${process.getuid?.() ?? "cache"}`));
    this.#path = folder && join(folder, `${hashData(spec)}.jsonl`);
    this.#onDisk((path) => {
      // It holds the answers to hidden checks.
      chmodSync(folder ?? "", 0o700);
      for (const other of namesIn(folder ?? "").map((name) => join(folder ?? "", name))) {
        if ((fresh && other === path) || Date.now() - statSync(other).mtimeMs > KEPT_FOR) rmSync(other);
      }
      for (const line of readIfThere(path)?.toString().split("\n") ?? [])
        this.#lines.set(line.split(" ", 1).join(), line);
    });
  }

  get<T>(key: string): T | undefined {
    const line = this.#lines.get(key);
    if (line === undefined) return undefined;
    const [check, json] = [line.slice(key.length + 1, key.length + 9), line.slice(key.length + 10)];
    if (check !== checkOf(json)) return undefined;
    this.#used.add(key);
    return JSON.parse(json) as T;
  }

  set(key: string, value: unknown): void {
    const json = JSON.stringify(value);
    const line = `${key} ${checkOf(json)} ${json}`;
    if (line.length > LARGEST_ENTRY || this.#lines.get(key) === line) return;
    this.#lines.set(key, line);
    this.#used.add(key);
    this.#onDisk((path) => appendFileSync(path, `\n${line}`));
  }

  /** Drops what this audit did not use, once the file has grown large. */
  tidy(): void {
    this.#onDisk((path) => {
      if (statSync(path).size > LARGEST_FILE)
        writeAtomically(path, [...this.#used].map((key) => this.#lines.get(key)).join("\n"));
    });
  }

  #onDisk(act: (path: string) => void): void {
    try {
      if (this.#path !== undefined) act(this.#path);
    } catch {
      // The audit goes on without it.
    }
  }
}

/** The same observer, but it makes no observation that the cache holds, and adds those that it does make. */
export function remembering(observer: Observer, cache: AuditCache): Observer {
  return {
    ...observer,
    async observe(work, options = {}) {
      const found = new Map<string, Observation | undefined>();
      const known = (hash: string): Observation | undefined => {
        if (!found.has(hash)) found.set(hash, cache.get<Observation>(hash) ?? options.known?.(hash));
        return found.get(hash);
      };
      const observations = await observer.observe(work, { ...options, known });
      for (const one of Object.values(observations)) {
        const made = one.kind === "observed" ? { ...one.others, [one.hash]: one.observation } : {};
        for (const [hash, observation] of Object.entries(made)) {
          if (found.get(hash) === undefined && isCertain(observation)) cache.set(hash, withoutFlood(observation));
        }
      }
      return observations;
    },
  };
}

function checkOf(json: string): string {
  return hashData(json).slice(0, 8);
}

function isCertain(observation: Observation): boolean {
  return !withinObservation(observation).some(({ guessed, fault }) => guessed || fault?.doubtful || fault?.killed);
}

function withoutFlood(observation: Observation): Observation {
  if (observation.fault === undefined) return observation;
  const start = (text: string): string => text.slice(0, START_OF_FLOOD);
  const turns = observation.turns?.map((turn) => ({ ...turn, reply: start(turn.reply) }));
  return { ...observation, stdout: start(observation.stdout), stderr: start(observation.stderr), turns };
}
