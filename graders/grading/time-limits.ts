import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import picomatch from "picomatch";
import { inputsOf } from "../checks/kinds.ts";
import { isFolder } from "../files/disk.ts";
import { hashData, hashTree } from "../files/hash.ts";
import { readReference } from "../goldens/reference.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { GraderError, UsageError } from "../model/errors.ts";
import { inEachLanguage } from "../model/in-language.ts";
import type { Observations } from "../model/observation.ts";
import type { Work } from "../model/work.ts";
import type { Loaded } from "../spec/load.ts";
import { takeIn } from "../submissions/intake.ts";
import { judgeObserved } from "./judge.ts";

/** The CPU milliseconds of the slowest correct solution, by a hash of a check's inputs and of those solutions. */
export type ReferenceTimes = Readonly<Record<string, number>>;

/** Runs checks on the machine that will grade. */
export interface Timer {
  observe(work: Work, only: readonly string[]): Promise<Observations>;
  close(): Promise<void>;
}

export interface Timed {
  /** With every time limit a plain number. */
  readonly assignment: Assignment;
  /** Undefined if no limit is relative. */
  readonly times?: ReferenceTimes;
  /** For staff: what the limits came to. */
  readonly notes: readonly string[];
}

interface Solution {
  /** Undefined for the reference. */
  readonly name?: string;
  readonly work: Work;
}

/** Milliseconds. Limits are rounded up to it, so that they read well and seldom move. */
const STEP = 100;

/** Works out the limits that are multiples of the reference's time. Only what `known` lacks is measured. */
export async function withTimeLimits(
  loaded: Loaded,
  known: ReferenceTimes,
  openTimer: () => Promise<Timer>,
): Promise<Timed> {
  const { assignment } = loaded;
  const groups = new Map<string, Check[]>();
  for (const check of checksOf(assignment)) {
    const group = check.relativeTime?.group;
    if (group !== undefined) groups.set(group, [...(groups.get(group) ?? []), check]);
  }
  if (groups.size === 0) return { assignment, notes: [] };
  const times: Record<string, number> = {};
  const limits = new Map<string, number>();
  const notes: string[] = [];
  let timer: Timer | undefined;
  try {
    for (const [group, checks] of groups) {
      const { factor = 1, atLeast = 0, also = [] } = checks[0]?.relativeTime ?? {};
      const solutions = await solutionsOf(loaded, also);
      const programs = hashData([
        solutions.map(({ work }) => hashTree(work.files)),
        inEachLanguage(assignment).map(({ toolchain }) => toolchain),
      ]);
      const keys = new Map(
        checks.map((check) => [check, hashData([programs, inputsOf(check, assignment)]).slice(0, 16)]),
      );
      for (const key of keys.values()) times[key] = known[key] ?? 0;
      const due = checks.filter((check) => known[keys.get(check) ?? ""] === undefined);
      for (const solution of due.length > 0 ? solutions : []) {
        timer ??= await openTimer();
        const measured = await timesOf(solution, due, assignment, timer, atLeast / factor);
        if (typeof measured === "string") notes.push(`${solution.name} was not timed. ${measured}`);
        for (const [check, time] of typeof measured === "string" ? [] : measured) {
          const key = keys.get(check) ?? "";
          times[key] = Math.max(times[key] ?? 0, time);
        }
      }
      const slowest = [...keys.values()].reduce((most, key) => Math.max(most, times[key] ?? 0), 0);
      const limit = Math.max(atLeast, Math.ceil((factor * slowest) / STEP) * STEP);
      limits.set(group, limit);
      notes.push(
        `The time limit of ${group} is ${limit / 1000} s: ${factor} times ${slowest / 1000} s, and at least ${atLeast / 1000} s.`,
      );
    }
  } finally {
    await timer?.close();
  }
  const limited = ({ relativeTime, ...check }: Check): Check => {
    const time = limits.get(relativeTime?.group ?? "") ?? check.scene.limits.time;
    return { ...check, scene: { ...check.scene, limits: { ...check.scene.limits, time } } };
  };
  const rubric = assignment.rubric.map((line) => ({ ...line, checks: line.checks.map(limited) }));
  return { assignment: { ...assignment, rubric }, times, notes };
}

async function solutionsOf(loaded: Loaded, also: readonly string[]): Promise<Solution[]> {
  const { assignment, paths } = loaded;
  const work = await readReference(loaded);
  if (work === undefined) {
    const folder = relative(paths.course, paths.reference);
    throw new UsageError(`A time limit is a multiple of the reference's time, and there is none in ${folder}.`);
  }
  const samples = isFolder(paths.submissions) ? readdirSync(paths.submissions).sort() : [];
  const unmatched = also.find((glob) => !samples.some((name) => picomatch.isMatch(name, glob)));
  if (unmatched !== undefined)
    throw new UsageError(
      `A time limit names "${unmatched}", which is not in ${relative(paths.course, paths.submissions)}.`,
    );
  const solutions: Solution[] = [{ work }];
  for (const name of samples.filter((one) => also.some((glob) => picomatch.isMatch(one, glob)))) {
    const intake = await takeIn(join(paths.submissions, name), assignment);
    if (intake.kind === "held") throw new UsageError(`The sample ${name} cannot be timed. ${intake.reason}`);
    solutions.push({ name, work: intake.work });
  }
  return solutions;
}

/**
 * Load only ever adds time, so a time that could raise the limit is taken twice, and the lower counts. A sample that
 * does not pass here gives the reason in place of its times, as when its language is not installed.
 */
async function timesOf(
  { name, work }: Solution,
  checks: readonly Check[],
  assignment: Assignment,
  timer: Timer,
  harmless: number,
): Promise<Map<Check, number> | string> {
  const other = assignment.otherLanguages?.find(({ toolchain }) => toolchain.language === work.program?.language);
  const times = new Map<Check, number>();
  for (let round = 0, due = checks; round < 2 && due.length > 0; round++) {
    const observations = await timer.observe(
      work,
      due.map(({ key }) => key),
    );
    for (const check of due) {
      const observed = observations[check.key];
      const { status, reason } = await judgeObserved(assignment, check, observed);
      if (status === "error" && name === undefined)
        throw new GraderError(`The reference could not be timed. ${reason}`);
      if (observed?.kind !== "observed" || (status !== "passed" && observed.observation.fault !== undefined)) {
        if (name === undefined) throw new GraderError(`The reference could not be timed on ${check.key}. ${reason}`);
        return `${reason}`;
      }
      const time = Math.round((observed.observation.time ?? 0) / (other?.timeFactor ?? 1));
      times.set(check, Math.min(time, times.get(check) ?? time));
    }
    due = due.filter((check) => (times.get(check) ?? 0) > harmless);
  }
  return times;
}
