import type { OpenObserver } from "../batch/observer.ts";
import { checksOf } from "../model/assignment.ts";
import type { Address } from "./address.ts";
import { connect, type Say } from "./connection.ts";
import { Coordinator } from "./coordinator.ts";
import { packWork } from "./packed-work.ts";
import { type Recall, recallFor } from "./recall.ts";
import { requirementsFor } from "./requirements.ts";

/** How many students are in Redis, and in the coordinator's memory, at once. */
const WINDOW = 256;

/** Hands to workers whatever is not yet known. `out` is the output folder, which it only reads. */
export function queueObserver(address: Address, out: string, say: Say): OpenObserver {
  return async (assignment, { level, jobs = WINDOW, secret, reference }) => {
    const proposed = await requirementsFor(assignment, out, level);
    const work = await reference?.();
    const uploads = {
      assignment: { ...assignment, goldens: {} },
      solution: { goldens: assignment.goldens, reference: work && packWork(work) },
    };
    const coordinator = new Coordinator(await connect(address, say), uploads, proposed, secret);
    const keys = checksOf(assignment).map(({ key }) => key);
    let recall: Recall | undefined;
    return {
      jobs,
      async observe(work, known, only = keys) {
        const requirements = await coordinator.requirements();
        recall ??= recallFor(assignment, requirements);
        const recalled = await recall(work, known, only);
        if (recalled === undefined) return coordinator.submit(work, known, only);
        const environment = {
          goldstar: requirements.build.version,
          sandbox: recalled.level,
          tools: requirements.tools,
        };
        return { observations: recalled.observations, environment };
      },
      close: () => coordinator.close(),
    };
  };
}
