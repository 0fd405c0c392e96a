import type { OpenObserver } from "../batch/observer.ts";
import { checksOf } from "../model/assignment.ts";
import type { Observed } from "../model/observation.ts";
import type { Address } from "./address.ts";
import { connect, type Say } from "./connection.ts";
import { Coordinator } from "./coordinator.ts";
import { type Recall, recallFor } from "./recall.ts";
import { levelsFrom, requirementsFor } from "./requirements.ts";

/** How many students are in Redis, and in the coordinator's memory, at once. */
const WINDOW = 256;

const NOT_CHOSEN: Observed = { kind: "skipped", reason: "Not chosen with --only." };

/** Hands to workers whatever is not yet known. `out` is the output folder, which it only reads. */
export function queueObserver(address: Address, out: string, say: Say): OpenObserver {
  return async (assignment, { level, jobs = WINDOW, secret }) => {
    const proposed = await requirementsFor(assignment, out, level);
    const coordinator = new Coordinator(await connect(address, say), assignment, proposed, secret);
    const keys = checksOf(assignment).map(({ key }) => key);
    let recall: Recall | undefined;
    return {
      jobs,
      async observe(work, known, only = keys) {
        const requirements = await coordinator.requirements();
        recall ??= recallFor(assignment, requirements);
        const recalled = new Map([...recall(work, known)].filter(([key]) => only.includes(key)));
        const due = only.filter((key) => !recalled.has(key));
        const made = due.length > 0 ? await coordinator.submit(work, due) : undefined;
        const used = [made?.environment.sandbox, ...[...recalled.values()].map((each) => each.level)];
        const sandbox = levelsFrom(requirements.sandbox).find((each) => used.includes(each)) ?? requirements.sandbox;
        const observed = (key: string): Observed =>
          recalled.get(key)?.observed ?? made?.observations[key] ?? NOT_CHOSEN;
        return {
          observations: Object.fromEntries(keys.map((key) => [key, observed(key)])),
          environment: { goldstar: requirements.build.version, sandbox, tools: requirements.tools },
        };
      },
      close: () => coordinator.close(),
    };
  };
}
