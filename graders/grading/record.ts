import { readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { goldenUseOf, kindOf } from "../checks/kinds.ts";
import { isFile, readStaffTree, writeAtomically } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { withLineFeeds } from "../files/text.ts";
import { essenceOf, formatGolden, goldenPath } from "../goldens/file.ts";
import { checkFingerprint, referenceFingerprint } from "../goldens/fingerprint.ts";
import { guardAgainstIdle } from "../goldens/idle.ts";
import { looseTolerance } from "../goldens/loose-tolerance.ts";
import { openChoices } from "../goldens/open-choices.ts";
import { readReference } from "../goldens/reference.ts";
import { commandNotFound } from "../goldens/slips.ts";
import { type Flaw, flawIn, PROVES_NOTHING } from "../goldens/soundness.ts";
import { suiteSlips } from "../goldens/suite-slips.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError, UsageError } from "../model/errors.ts";
import type { Observation, Observations } from "../model/observation.ts";
import type { Work } from "../model/work.ts";
import type { Loaded } from "../spec/load.ts";
import { openWholeGrader } from "./grader.ts";

export interface Recording {
  /** By check key. While there are any, nothing is written. */
  readonly flaws: ReadonlyMap<string, Flaw>;
  readonly written: readonly string[];
  readonly unchanged: readonly string[];
  readonly removed: readonly string[];
  /** Checks whose golden holds an error that the reference did not catch, which may not be meant. */
  readonly crashes: ReadonlyMap<string, string>;
  /** What is likely a slip, and does not keep the goldens from being written. */
  readonly warnings: readonly { readonly key: string; readonly text: string }[];
}

/** Runs every check on the reference twice, and records the goldens if it passes them all, both times alike. */
export async function recordGoldens(loaded: Loaded, level?: SandboxLevel): Promise<Recording> {
  const { assignment, paths } = loaded;
  const work = await readReference(loaded);
  const folder = relative(paths.course, paths.reference);
  if (work === undefined) throw new UsageError(`There is no reference solution. Put one in ${folder}.`);
  if (work.missing.length > 0)
    throw new UsageError(`The reference solution in ${folder} lacks ${work.missing.join(", ")}.`);
  const rounds = await observeTwice(loaded, work, level);
  const flaws = new Map<string, Flaw>();
  const crashes = new Map<string, string>();
  const warnings: Recording["warnings"][number][] = [];
  const texts = new Map<string, string>();
  const goldens: Record<string, Observation> = {};
  for (const check of checksOf(assignment)) {
    const [first, second] = rounds.map((round) => observationIn(round, check.key)) as [Observation, Observation];
    const [observation, again] = [essenceOf(first), essenceOf(second)];
    const flaw = await flawIn(assignment, check, observation, [first, second]);
    if (flaw !== undefined) flaws.set(check.key, flaw);
    const loose = flaw
      ? undefined
      : await looseTolerance({ check, observation: first, golden: observation, assignment });
    for (const text of [commandNotFound(check, first), loose, first.unmatched, ...openChoices(check, first)])
      if (text) warnings.push({ key: check.key, text });
    if (goldenUseOf(check) === "none") continue;
    goldens[check.key] = observation;
    if (first.crash !== undefined) crashes.set(check.key, first.crash.reason);
    const fingerprint = { check: checkFingerprint(check, assignment), reference: referenceFingerprint(work) };
    const golden = { fingerprint, observation, again: hashData(again) === hashData(observation) ? undefined : again };
    texts.set(check.key, formatGolden(golden, check.action));
  }
  if (flaws.size === 0)
    for (const key of (await guardAgainstIdle({ ...assignment, goldens })).unproven) flaws.set(key, PROVES_NOTHING);
  if (flaws.size === 0) warnings.push(...suiteSlips({ ...assignment, goldens }));
  if (flaws.size > 0) return { flaws, crashes, warnings, written: [], unchanged: [], removed: [] };
  const isSame = (path: string, text: string): boolean =>
    isFile(path) && withLineFeeds(readFileSync(path, "utf8")) === text;
  const written = [...texts].filter(([key, text]) => !isSame(goldenPath(paths, key), text)).map(([key]) => key);
  const removed = orphansOf(loaded);
  for (const key of removed) rmSync(join(paths.golden, `${key}.yaml`));
  for (const key of written) writeAtomically(goldenPath(paths, key), texts.get(key) ?? "");
  return {
    flaws,
    crashes,
    warnings,
    written,
    unchanged: [...texts.keys()].filter((key) => !written.includes(key)),
    removed,
  };
}

/** The keys of goldens that no check uses any more. Other files in the folder are not Goldstar's to remove. */
export function orphansOf({ assignment, paths }: Loaded): string[] {
  const used = new Set(
    checksOf(assignment)
      .filter((check) => goldenUseOf(check) !== "none")
      .map(({ key }) => `${key}.yaml`),
  );
  return [...readStaffTree(paths.golden)]
    .filter(
      ([name, bytes]) => name.endsWith(".yaml") && !used.has(name) && Buffer.from(bytes).includes("goldstar golden"),
    )
    .map(([name]) => name.slice(0, -".yaml".length));
}

async function observeTwice(
  { assignment, paths }: Loaded,
  work: Work,
  level: SandboxLevel | undefined,
): Promise<Observations[]> {
  const grader = await openWholeGrader(forReference(assignment), { level, jobs: 1, secret: [paths.course] });
  try {
    const options = { secondOpinions: false };
    return [await grader.observe(work, options), await grader.observe(work, options)];
  } finally {
    await grader.close();
  }
}

function forReference(assignment: Assignment): Assignment {
  const rubric = assignment.rubric.map((line) => ({
    ...line,
    checks: line.checks.map((one) => ({ ...one, action: kindOf(one.action).forReference?.(one.action) ?? one.action })),
  }));
  return { ...assignment, rubric };
}

function observationIn(round: Observations, key: string): Observation {
  const observed = round[key];
  if (observed?.kind !== "observed") throw new GraderError(`${key}: ${observed?.reason}`);
  return observed.observation;
}
