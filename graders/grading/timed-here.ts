import { readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { trustedFolder } from "../files/cache.ts";
import { writeAtomically } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { loadAssignment } from "../goldens/load.ts";
import { checksOf } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import type { Loaded, LoadOptions } from "../spec/load.ts";
import type { ReferenceTimes } from "./time-limits.ts";

export interface TimedOptions extends LoadOptions {
  readonly level?: SandboxLevel;
  /** Told what the limits came to, when they had to be measured. */
  readonly say?: (line: string) => void;
}

const KEPT_FOR = 24 * 3_600_000;

/** An assignment that is ready to grade with outside a class. Its relative time limits are measured once a day. */
export async function loadTimed(name: string, options: TimedOptions = {}): Promise<Loaded> {
  const loaded = await loadAssignment(name, options);
  if (checksOf(loaded.assignment).every(({ relativeTime }) => relativeTime === undefined)) return loaded;
  const [{ withTimeLimits }, { openWholeGrader }] = await Promise.all([
    import("./time-limits.ts"),
    import("./grader.ts"),
  ]);
  const folder = trustedFolder(join(tmpdir(), `goldstar-times-${process.getuid?.() ?? "cache"}`));
  const file = folder && join(folder, `${hashData(loaded.paths.spec)}.json`);
  let hasMeasured = false;
  const { assignment, times, notes } = await withTimeLimits(loaded, file ? recentTimes(file) : {}, async () => {
    hasMeasured = true;
    const grader = await openWholeGrader(loaded.assignment, {
      level: options.level,
      jobs: 1,
      secret: [loaded.paths.course],
    });
    return {
      observe: (work, only) => grader.observe(work, { only, secondOpinions: false }),
      close: () => grader.close(),
    };
  });
  if (hasMeasured) {
    for (const line of notes) options.say?.(line);
    try {
      if (file) writeAtomically(file, JSON.stringify(times));
    } catch {
      // A full or read-only temporary folder only costs time.
    }
  }
  return { ...loaded, assignment };
}

function recentTimes(file: string): ReferenceTimes {
  try {
    const times: object = Date.now() - statSync(file).mtimeMs < KEPT_FOR ? JSON.parse(readFileSync(file, "utf8")) : {};
    return Object.fromEntries(Object.entries(times).filter(([, time]) => Number.isFinite(time)));
  } catch {
    return {};
  }
}
