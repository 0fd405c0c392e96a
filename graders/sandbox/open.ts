import { availableParallelism } from "node:os";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import { ConfinedProgram } from "./confined.ts";
import { openNone } from "./none.ts";
import type { Confined, Sandbox, SandboxOptions } from "./sandbox.ts";
import type { Level } from "./started.ts";

export async function openSandbox(options: SandboxOptions): Promise<Sandbox> {
  if (options.level !== undefined && options.level !== "none") {
    throw new GraderError(`The sandbox level ${options.level} is not available.`);
  }
  return sandboxOver("none", openNone(), options.jobs);
}

function sandboxOver(name: SandboxLevel, level: Level, jobs: number): Sandbox {
  const load = Math.max(1, jobs / availableParallelism());
  const open = new Set<Promise<Confined>>();
  let closing: Promise<void> | undefined;
  return {
    level: name,
    async start(launch) {
      if (closing) throw new GraderError("The sandbox is closed.");
      const forget = (): void => void open.delete(program);
      const program: Promise<Confined> = level
        .start(launch)
        .then((started) => new ConfinedProgram(started, launch, load, forget));
      open.add(program);
      program.catch(forget);
      return program;
    },
    close() {
      closing ??= Promise.allSettled([...open].map(async (program) => (await program).dispose())).then(level.close);
      return closing;
    },
  };
}
