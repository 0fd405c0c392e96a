import { execa } from "execa";
import { inPool } from "../graders/grading/pool.ts";
import { duration, type Figure, type Setting, times } from "./row.ts";

/** Node parses the extra certificates at every start, which would hide the difference between two starts. */
const { NODE_EXTRA_CA_CERTS: _, ...ENVIRONMENT } = process.env;

export interface RunOptions {
  readonly cwd?: string;
  readonly input?: string;
  readonly env?: Readonly<Record<string, string>>;
}

/** Throws unless the program exits with 0. */
export function run(file: string, args: readonly string[], { cwd, input, env }: RunOptions = {}) {
  return execa(file, args, { cwd, input: input ?? "", env: { ...ENVIRONMENT, ...env }, extendEnv: false });
}

/** By the wall clock. */
export async function secondsOf(task: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await task();
  return (performance.now() - start) / 1000;
}

/** The two take turns, so that whatever else the machine does falls on both. */
export async function mediansOf(rounds: number, ours: () => Promise<unknown>, theirs: () => Promise<unknown>) {
  const seconds = { ours: [] as number[], theirs: [] as number[] };
  for (let round = 0; round < rounds; round++) {
    seconds.ours.push(await secondsOf(ours));
    seconds.theirs.push(await secondsOf(theirs));
  }
  const median = (all: number[]): number => all.sort((a, b) => a - b)[Math.floor(rounds / 2)] ?? Number.NaN;
  return { ours: median(seconds.ours), theirs: median(seconds.theirs) };
}

export interface Baseline {
  readonly name: string;
  /** Grades one student's folder, and throws unless everything passes. */
  grade(folder: string): Promise<void>;
}

/** Times a baseline on the sample, and scales it to the class: its students share nothing, so each costs the same. */
export async function throughputOver(
  baseline: Baseline,
  graded: { readonly seconds: number; readonly folders: readonly string[] },
  target: number,
  { sample, students, jobs }: Setting,
): Promise<Omit<Figure, "work">> {
  const sampled = await secondsOf(() => inPool(graded.folders.slice(0, sample), jobs, baseline.grade));
  const theirs = (sampled * students) / sample;
  return {
    ours: duration(graded.seconds),
    theirs: `${baseline.name}: ${duration(theirs)}${sample < students ? ` (scaled from ${sample})` : ""}`,
    figure: `${times(theirs / graded.seconds)} the throughput`,
    target: `${target} times`,
    holds: theirs / graded.seconds >= target,
  };
}
