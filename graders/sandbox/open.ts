import { availableParallelism } from "node:os";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import { ConfinedProgram } from "./confined.ts";
import { LEVELS, openBackend } from "./levels.ts";
import type { Confined, Sandbox, SandboxOptions } from "./sandbox.ts";
import type { Backend, Obstacle } from "./started.ts";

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
  const open = new Set<Promise<Confined>>();
  let closing: Promise<void> | undefined;
  return {
    level: name,
    async start(launch) {
      if (closing) throw new GraderError("The sandbox is closed.");
      const forget = (): void => void open.delete(program);
      const program: Promise<Confined> = backend
        .start(launch)
        .then((started) => new ConfinedProgram(started, launch, load, forget));
      open.add(program);
      program.catch(forget);
      return program;
    },
    close() {
      closing ??= Promise.allSettled([...open].map(async (program) => (await program).dispose())).then(backend.close);
      return closing;
    },
  };
}
