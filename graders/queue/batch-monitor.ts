import { hashBytes } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { messageOf } from "../model/errors.ts";
import type { Work } from "../model/work.ts";
import { type Connection, repliesTo } from "./connection.ts";
import { unpackWork } from "./packed-work.ts";
import {
  KEPT,
  keyOf,
  type Notice,
  readNotices,
  UPLOADS,
  type Uploads,
  uploadKey,
  type WorkerStatus,
} from "./protocol.ts";
import { mismatchOf, type Tools, toolDifferences, toolsHere } from "./requirements.ts";

/** A batch that this worker matches. */
export interface MatchingBatch {
  readonly batch: string;
  readonly notice: Notice;
  readonly assignment: Assignment;
  /** The reference solution, if the course has one. */
  readonly reference: Work | undefined;
  /** It had jobs that nobody had taken. */
  readonly waiting: boolean;
}

type Finding =
  | (Pick<MatchingBatch, "assignment" | "reference"> & { readonly tools: Tools })
  | { readonly reason: string; readonly until: number };

/** A worker's view of the batches. Each is examined once, and a refusal is told once. */
export class BatchMonitor {
  matching: readonly MatchingBatch[] = [];
  /** The batch that it works on. */
  serving: string | undefined;
  readonly #connection: Connection;
  readonly #name: string;
  readonly #level: SandboxLevel;
  readonly #findings = new Map<string, Finding>();

  constructor(connection: Connection, name: string, level: SandboxLevel) {
    this.#connection = connection;
    this.#name = name;
    this.#level = level;
  }

  /** Reads the notices, and tells each coordinator this worker's status. */
  async look(): Promise<void> {
    const { redis } = this.#connection;
    const notices = await readNotices(redis);
    for (const [batch, finding] of this.#findings) {
      if (!notices.has(batch) || ("until" in finding && performance.now() > finding.until))
        this.#findings.delete(batch);
    }
    const matching: MatchingBatch[] = [];
    for (const [batch, notice] of notices) {
      const finding = await this.#findingOn(batch, notice);
      if (finding === undefined) continue;
      const status: WorkerStatus =
        "reason" in finding
          ? { kind: "refuses", reason: finding.reason }
          : { kind: "willing", tools: finding.tools, elsewhere: (this.serving ?? batch) !== batch };
      const key = keyOf(batch, "stances");
      const commands = redis.multi().llen(keyOf(batch, "wait"));
      const [waiting] = await repliesTo(commands.hset(key, this.#name, JSON.stringify(status)).pexpire(key, KEPT));
      if ("assignment" in finding && notice.reference.settled)
        matching.push({ ...finding, batch, notice, waiting: waiting !== 0 });
    }
    this.matching = matching.filter(({ batch }) => "assignment" in (this.#findings.get(batch) ?? {}));
  }

  /** After `lasting` milliseconds, the batch is examined afresh. */
  refuse(batch: string, notice: Notice, reasons: readonly string[], lasting = Number.POSITIVE_INFINITY): void {
    const reason = reasons.map((each) => each.replace(/\.$/, "")).join("; ");
    this.#findings.set(batch, { reason, until: performance.now() + lasting });
    this.matching = this.matching.filter((one) => one.batch !== batch);
    this.#connection.say(`This worker refuses ${notice.name}: ${reason}.`);
  }

  async #findingOn(batch: string, notice: Notice): Promise<Finding | undefined> {
    if (!this.#findings.has(batch)) await this.#examine(batch, notice);
    const finding = this.#findings.get(batch);
    // The requirements gain versions when they are settled, so they are compared at every look.
    const differences = finding && "tools" in finding ? toolDifferences(notice.reference, finding.tools) : [];
    if (differences.length > 0) this.refuse(batch, notice, differences);
    return this.#findings.get(batch);
  }

  async #examine(batch: string, notice: Notice): Promise<void> {
    const unfit = mismatchOf(notice.reference, this.#level);
    if (unfit !== undefined) return this.refuse(batch, notice, [unfit]);
    const texts = await this.#connection.redis.mget(UPLOADS.map((upload) => uploadKey(batch, notice, upload)));
    if (texts.includes(null)) return;
    const damaged = UPLOADS.find((upload, at) => hashBytes(texts[at] ?? "") !== notice[upload]);
    if (damaged !== undefined)
      return this.refuse(batch, notice, [`the ${damaged} in Redis does not match its hash. Run goldstar grade again`]);
    const [spec, { goldens, reference }] = texts.map((text) => JSON.parse(text ?? "")) as [
      Assignment,
      Uploads["solution"],
    ];
    const assignment = { ...spec, goldens };
    const { tools, missing } = await toolsHere(assignment).catch((error) => ({
      tools: {},
      missing: [messageOf(error)],
    }));
    if (missing.length > 0) this.refuse(batch, notice, missing);
    else this.#findings.set(batch, { assignment, tools, reference: reference && unpackWork(reference) });
  }
}
