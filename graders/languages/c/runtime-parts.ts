import type { RuntimePart } from "./dialect.ts";
import { CAN_COUNT_LEAKS } from "./leaks.ts";
import type { Sources } from "./sources.ts";

const BASE: RuntimePart = { folder: "c", files: ["goldstar.c", "values.c", "crashes.c"], wraps: ["srand"] };
const LEAKS: RuntimePart = { folder: "c", files: ["leaks.c"], wraps: ["main"], linkFlags: ["-fsanitize=address"] };

/** All the code of Goldstar's that this task's program needs. */
export function runtimeOf(sources: Sources): RuntimePart[] {
  const { task, dialect } = sources;
  const own = dialect.runtime(task, (pattern) => sources.mention(pattern));
  return [BASE, ...own, ...(task.leaks && CAN_COUNT_LEAKS ? [LEAKS] : [])];
}
