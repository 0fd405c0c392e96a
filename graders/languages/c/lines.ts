import type { Observation } from "../../model/observation.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import type { Runner, Task } from "../language.ts";
import { type Plan, type Planner, processRunner } from "../process.ts";
import { framesAt, traced } from "./frames.ts";

/** A runner that looks up the student's lines once a program has crashed, which takes a process of its own. */
export function runnerWithLines(sandbox: Sandbox, planner: Planner): Runner {
  const crashes = new WeakMap<Observation, { plan: Plan; addresses: string[] }>();
  const runner = processRunner(sandbox, async (task, talking) => {
    const plan = await planner(task, talking);
    if (!("launch" in plan)) return plan;
    return {
      ...plan,
      explain(seen, side) {
        const observation = plan.explain?.(seen, side) ?? seen;
        const addresses = String(side("report")).match(/(?<=^frame )[0-9a-f]{1,16}$/gm);
        if (addresses !== null) crashes.set(observation, { plan, addresses: addresses.slice(0, 100) });
        return observation;
      },
    };
  });
  const withLines = async (observation: Observation, task: Task): Promise<Observation> => {
    const { fault, crash } = observation;
    const known = crashes.get(observation);
    if (known === undefined || (fault !== undefined && (fault.cause !== "crash" || fault.location))) return observation;
    const frames = await framesAt(known.addresses, sandbox, known.plan, task);
    return {
      ...observation,
      ...(fault ? { fault: traced(fault, frames) } : crash && { crash: traced(crash, frames) }),
    };
  };
  return {
    ...runner,
    run: async (task, stdin) => withLines(await runner.run(task, stdin), task),
    async start(task) {
      const program = await runner.start(task);
      return { ...program, finish: async () => withLines(await program.finish(), task) };
    },
  };
}
