import { asBuffer } from "../../files/text.ts";
import type { Tree } from "../../model/data.ts";
import type { Confined, ForkLaunch, ForkServer, Launch } from "../../sandbox/sandbox.ts";
import type { RuntimeContext } from "../language.ts";
import { helperFiles } from "../support.ts";
import { LAUNCHER } from "./dialect.ts";
import { modulesToImport } from "./modules.ts";

/** Importing the spec's packages is not on the student's clock. */
export const START_TIME = 60_000;
const MOST_IDLE = 2;
/** The server and its messenger. */
const OWN_PROCESSES = 2;
/** A server's box has room for a later task's files, if they are no more than this much larger than the first one's. */
const SIZE_STEP = 64 * 2 ** 20;

type Planned = Omit<Launch, "input">;

/** One student's started interpreters. A launch is forked from one of them wherever it can be. */
export class Forks {
  private servers: { readonly key: string; readonly server: ForkServer }[] = [];
  private readonly failed = new Set<string>();

  constructor(private readonly context: RuntimeContext) {}

  async start(launch: Launch): Promise<Confined> {
    const wanted = serverLaunchFor(launch, this.modulesFor(launch));
    const key = keyOf(wanted);
    const idle = this.servers.find((one) => one.key === key && one.server.state === "idle")?.server;
    if (idle !== undefined) return idle.start(asFork(launch));
    await this.tidy();
    const server = this.failed.has(key) ? undefined : await this.context.sandbox.startForkServer(wanted);
    if (server === undefined) {
      this.failed.add(key);
      return this.context.sandbox.start(launch);
    }
    this.servers.push({ key, server });
    return server.start(asFork(launch));
  }

  async close(): Promise<void> {
    await Promise.all(this.servers.splice(0).map(({ server }) => server.dispose()));
  }

  private async tidy(): Promise<void> {
    const surplus = this.servers.filter(({ server }) => server.state === "idle").slice(0, 1 - MOST_IDLE);
    this.servers = this.servers.filter((one) => !surplus.includes(one) && one.server.state !== "gone");
    await Promise.all(surplus.map(({ server }) => server.dispose()));
  }

  private modulesFor({ files, support, env }: Launch): string[] {
    const extra = [...(support?.has("suite.py") ? ["pytest"] : []), ...(env?.GOLDSTAR_SEED ? ["random"] : [])];
    return modulesToImport([...this.context.toolchain.packages, ...extra], sourcesIn(files));
  }
}

export function sourcesIn(files: Tree): string[] {
  return [...files].flatMap(([name, bytes]) => (name.endsWith(".py") ? [asBuffer(bytes).toString("latin1")] : []));
}

/** The server that this launch can be forked from. It is given nothing of the task's. */
export function serverLaunchFor(launch: Planned, modules: readonly string[], resting = 0): Planned {
  const { GOLDSTAR_SEED: _, ...env } = launch.env ?? {};
  const { limits } = launch;
  const options = interpreterOf(launch).filter((option) => option !== "-u");
  return {
    ...launch,
    command: [...options, LAUNCHER, "serve", ...modules],
    support: helperFiles("python", ["launch.py", "launcher.py", "server.py"]),
    files: new Map(),
    env,
    limits: {
      ...limits,
      time: START_TIME,
      processes: limits.processes + OWN_PROCESSES + resting,
      disk: limits.disk + Math.floor(sizeOf(launch) / SIZE_STEP) * SIZE_STEP,
    },
  };
}

/** server.py takes the command: whether output is unbuffered, the seed, and the launcher's arguments. */
export function asFork(launch: Launch): ForkLaunch {
  const interpreter = interpreterOf(launch);
  const settings = [interpreter.includes("-u") ? "-u" : "", launch.env?.GOLDSTAR_SEED ?? ""];
  return { ...launch, command: [...settings, ...launch.command.slice(interpreter.length + 1)] };
}

function interpreterOf({ command }: Planned): readonly string[] {
  return command.slice(0, command.indexOf(LAUNCHER));
}

function sizeOf({ files, support = new Map(), input }: Planned & Partial<Launch>): number {
  const all = [...files.values(), ...support.values(), ...(input instanceof Uint8Array ? [input] : [])];
  return all.reduce((sum, bytes) => sum + bytes.length + 4096, 0);
}

function keyOf({ command, env, limits }: Planned): string {
  return JSON.stringify([command, env, limits]);
}
