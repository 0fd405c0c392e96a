import { readFileSync } from "node:fs";
import { availableParallelism, freemem, totalmem } from "node:os";
import { posix } from "node:path";
import { languageOf } from "../languages/table.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import { inEachLanguage } from "../model/in-language.ts";

export interface Machine {
  readonly cores: number;
  /** Bytes that are free to use. */
  readonly memory: number;
}

const FOR_THE_GRADER = 256 * 2 ** 20;

/** One job a core, and no more than fit in memory if every program takes all that its limit allows. */
export function defaultJobs(assignment: Assignment, { cores, memory }: Machine = thisMachine()): number {
  const { buildLimits } = assignment.toolchain;
  const builds = inEachLanguage(assignment).some(({ toolchain }) => toolchain.build || languageOf(toolchain).compiled);
  const limits = checksOf(assignment).map(({ action, scene }) =>
    Math.max(scene.limits.memory, builds || action.kind === "build" ? buildLimits.memory : 0),
  );
  return Math.max(1, Math.min(Math.ceil(cores), Math.floor((memory - FOR_THE_GRADER) / Math.max(1, ...limits))));
}

function thisMachine(): Machine {
  // macOS counts its file cache as used, so what it calls free says little.
  const free = process.platform === "darwin" ? totalmem() / 2 : freemem();
  return {
    cores: Math.min(availableParallelism(), coreQuota()),
    memory: Math.min(free, process.constrainedMemory() || Infinity),
  };
}

/** A container's share of the cores, which Node 20 does not count. The tightest group on the way up binds. */
export function coreQuota(read: (path: string) => string | undefined = readQuietly): number {
  const ratio = (quota: string | undefined, period: string | undefined): number =>
    Number(quota) > 0 && Number(period) > 0 ? Number(quota) / Number(period) : Infinity;
  const quotas = [ratio(read("/sys/fs/cgroup/cpu/cpu.cfs_quota_us"), read("/sys/fs/cgroup/cpu/cpu.cfs_period_us"))];
  for (let group = /^0::(\/.*)$/m.exec(read("/proc/self/cgroup") ?? "")?.[1] ?? "/"; ; group = posix.dirname(group)) {
    const [quota, period] = read(posix.join("/sys/fs/cgroup", group, "cpu.max"))?.split(" ") ?? [];
    quotas.push(ratio(quota, period));
    if (group === "/") return Math.min(...quotas);
  }
}

function readQuietly(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}
