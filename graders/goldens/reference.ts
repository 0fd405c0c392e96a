import { relative } from "node:path";
import { isFolder } from "../files/disk.ts";
import { UsageError } from "../model/errors.ts";
import type { Work } from "../model/work.ts";
import type { Loaded } from "../spec/load.ts";
import { takeIn } from "../submissions/intake.ts";

/** The reference solution, read as a submission is. Undefined where the course has none. */
export async function readReference({ assignment, paths }: Loaded): Promise<Work | undefined> {
  if (!isFolder(paths.reference)) return undefined;
  const intake = await takeIn(paths.reference, assignment);
  if (intake.kind === "held")
    throw new UsageError(`${relative(paths.course, paths.reference)} cannot be used. ${intake.reason}`);
  return intake.work;
}
