import { relative } from "node:path";
import { readReference } from "../goldens/reference.ts";
import { type Grader, openWholeGrader, refuseUnconfined } from "../grading/grader.ts";
import { inPool } from "../grading/pool.ts";
import type { Progress } from "../grading/progress.ts";
import type { Assignment } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { UsageError } from "../model/errors.ts";
import type { Work } from "../model/work.ts";
import type { Loaded } from "../spec/load.ts";
import { AuditCache } from "./cache.ts";

export interface RunOptions {
  readonly level?: SandboxLevel;
  readonly jobs: number;
  /** Use nothing from earlier audits. */
  readonly fresh?: boolean;
  /** Called as each stage begins, with the number of things that it will grade. */
  readonly progress?: (total: number, things: string) => Progress;
}

/** What every part of one audit works with. */
export interface AuditRun extends Loaded {
  readonly reference: Work;
  readonly cache: AuditCache;
  /** Does `task` for each item, several at a time, and shows how far it has got. */
  each<T>(items: readonly T[], things: string, task: (item: T) => Promise<void>): Promise<void>;
  withGrader<T>(assignment: Assignment, use: (grader: Grader) => Promise<T>): Promise<T>;
}

/** `secret` lists more folders that no program may read. */
export async function openRun(loaded: Loaded, options: RunOptions, secret: readonly string[] = []): Promise<AuditRun> {
  const { level, jobs, fresh = false } = options;
  const { paths } = loaded;
  const reference = await readReference(loaded);
  if (reference === undefined)
    throw new UsageError(`An audit needs a reference solution. Put one in ${relative(paths.course, paths.reference)}.`);
  const cache = new AuditCache(paths.spec, fresh);
  return {
    ...loaded,
    reference,
    cache,
    async each(items, things, task) {
      const progress = items.length > 0 ? options.progress?.(items.length, things) : undefined;
      await inPool(items, jobs, (item) => task(item).then(() => progress?.advance(true))).finally(() =>
        progress?.end(),
      );
    },
    async withGrader(assignment, use) {
      const opened = await openWholeGrader(assignment, { level, jobs, secret: [paths.course, ...secret] });
      const grader = await refuseUnconfined(opened, level);
      return use(grader).finally(() => grader.close());
    },
  };
}
