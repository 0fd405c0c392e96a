import { availableParallelism } from "node:os";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import { ConfinedProgram } from "./confined.ts";
import { LEVELS, openBackend } from "./levels.ts";
import { thisPlatform } from "./platform.ts";
import type { Confined, Launch, Sandbox, SandboxOptions } from "./sandbox.ts";
import type { Backend, Obstacle, Started } from "./started.ts";

type Disposable = Pick<Confined, "dispose">;

/** A level that was asked for and cannot be had is a `GraderError` that says why, and what to do. */
export async function openSandbox(options: SandboxOptions): Promise<Sandbox> {
  const obstacles: string[] = [];
  for (const name of options.level === undefined ? LEVELS : [options.level]) {
    const backend = await openBackend(name, options.secret);
    if ("start" in backend) return sandboxOver(name, backend, options.jobs);
    obstacles.push(`The sandbox level "${name}" is not available: ${backend.problem}.\nFix: ${backend.fix}`);
  }
  throw new GraderError(obstacles.join("\n"));
}

/** The strongest level that this machine allows, and what stands in the way of each stronger one. */
export async function surveyLevels(): Promise<{ level: SandboxLevel; obstacles: ReadonlyMap<SandboxLevel, Obstacle> }> {
  const obstacles = new Map<SandboxLevel, Obstacle>();
  for (const name of LEVELS) {
    const backend = await openBackend(name, []);
    if ("start" in backend) {
      backend.close();
      return { level: name, obstacles };
    }
    obstacles.set(name, backend);
  }
  return { level: "none", obstacles };
}

function sandboxOver(name: SandboxLevel, backend: Backend, jobs: number): Sandbox {
  const load = Math.max(1, jobs / availableParallelism());
  const open = new Set<Promise<Disposable>>();
  let closing: Promise<void> | undefined;
  const start = async <T extends Disposable>(
    launch: Launch,
    wrap: (started: Started, onDisposed: () => void) => T,
  ): Promise<T> => {
    if (closing) throw new GraderError("The sandbox is closed.");
    const forget = (): void => void open.delete(program);
    const program: Promise<T> = backend.start(launch).then((started) => wrap(started, forget));
    open.add(program);
    program.catch(forget);
    return program;
  };
  return {
    level: name,
    start: (launch) => start(launch, (started, forget) => new ConfinedProgram(started, launch, load, forget)),
    async startForkServer(given) {
      if (thisPlatform() !== "linux") return undefined;
      const { RestingProgram } = await import("./fork-server.ts");
      const launch: Launch = { ...given, input: "pipe", longLived: true, forks: true };
      const server = await start(launch, (started, forget) => new RestingProgram(started, launch, load, forget));
      return (await server.comesUp()) ? server : undefined;
    },
    close() {
      closing ??= Promise.allSettled([...open].map(async (program) => (await program).dispose())).then(backend.close);
      return closing;
    },
  };
}
