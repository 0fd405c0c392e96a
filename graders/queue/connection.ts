import { type ChainableCommander, Redis } from "ioredis";
import { GraderError } from "../model/errors.ts";
import { type Address, PASSWORD_VARIABLE } from "./address.ts";
import { BATCHES } from "./protocol.ts";

/** Tells the person at the terminal. */
export type Say = (line: string) => void;

/** A connection that outlives outages: while Redis is away, commands wait. */
export interface Connection {
  readonly redis: Redis;
  readonly address: Address;
  readonly say: Say;
  /** Reports a fault that will be retried, but not over and over. */
  complain(error: unknown): void;
}

const CONNECT_TIMEOUT = 8_000;
const COMPLAIN_EVERY = 60_000;

/** The first attempt is the only one that may fail: a wrong address or password must not look like an outage. */
export async function connect(address: Address, say: Say): Promise<Connection> {
  let state: "opening" | "up" | "down" = "opening";
  const redis = new Redis({
    ...address.options(),
    lazyConnect: true,
    maxRetriesPerRequest: null,
    socketTimeout: 120_000,
    disconnectTimeout: 100,
    retryStrategy: (attempt) => (state === "opening" ? null : Math.min(attempt * 100, 2_000)),
  });
  try {
    const refused = new Promise<never>((_, reject) => redis.on("error", reject));
    const tried = redis.connect().then(() => redis.eval("return redis.call('scard', KEYS[1])", 1, BATCHES));
    if (!(await within(CONNECT_TIMEOUT, Promise.race([refused, tried])))) throw new Error("it does not answer");
  } catch (error) {
    redis.disconnect();
    const problem = address.describe(error).replace(/\.$/, "");
    throw new GraderError(`Cannot use the queue at ${address.shown}: ${problem}.\n${fixFor(problem)}`);
  }
  state = "up";

  const complained = new Map<string, number>();
  const complain = (error: unknown): void => {
    const problem = address.describe(error);
    for (const [old, time] of complained) if (performance.now() - time > COMPLAIN_EVERY) complained.delete(old);
    if (redis.status === "end" || complained.has(problem) || /ECONN|EPIPE|Connection is closed/.test(problem)) return;
    complained.set(problem, performance.now());
    say(`Trouble with the queue, which will be tried again: ${problem}`);
    if (/^OOM/.test(problem)) say("Give Redis more memory, or give goldstar grade a lower --jobs.");
  };
  redis.on("error", complain);
  redis.on("reconnecting", () => {
    if (state === "up") say(`Lost the queue at ${address.shown}. Waiting for it to come back.`);
    state = "down";
  });
  redis.on("ready", () => {
    say("The queue is back.");
    state = "up";
  });
  return { redis, address, say, complain };
}

/** The replies to a transaction. It throws if any is an error. */
export async function repliesTo(commands: ChainableCommander): Promise<unknown[]> {
  const replies = await commands.exec().catch((error: { previousErrors?: readonly Error[] }) => {
    throw error.previousErrors?.[0] ?? error;
  });
  return (replies ?? []).map(([error, reply]) => {
    if (error) throw error;
    return reply;
  });
}

/** Whether `task` ended in time. It is left running if not. */
export async function within(milliseconds: number, task: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, milliseconds, false);
  });
  return Promise.race([task.then(() => true), late]).finally(() => clearTimeout(timer));
}

function fixFor(problem: string): string {
  if (/WRONGPASS|NOAUTH|AUTH/.test(problem))
    return `Check the user name in the address, and the password there or in ${PASSWORD_VARIABLE}.`;
  if (/NOPERM/.test(problem)) return "Give the Redis user these rights: ~goldstar:* +@all -@dangerous +info";
  if (/altnames/.test(problem)) return "Use the host name that is in the server's certificate.";
  if (/certificate/.test(problem)) return "For a private authority, name its certificate in NODE_EXTRA_CA_CERTS.";
  if (/DB index/.test(problem)) return "Check the database number at the end of the address.";
  return "Check that Redis runs at that host and port, and that the address starts with rediss:// if, and only if, it uses TLS.";
}
