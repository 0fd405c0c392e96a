import { goldenUseOf } from "../checks/kinds.ts";
import { withGoldenAnswer } from "../checks/validated.ts";
import { checksOf, type RubricLine } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { UsageError } from "../model/errors.ts";
import type { Observation } from "../model/observation.ts";
import { type Loaded, type LoadOptions, loadSpec } from "../spec/load.ts";
import { type Golden, goldenPath, readGolden } from "./file.ts";
import { checkFingerprint, referenceFingerprint } from "./fingerprint.ts";
import { guardAgainstIdle } from "./idle.ts";
import { readReference } from "./reference.ts";
import { flawIn, PROVES_NOTHING } from "./soundness.ts";

export interface Survey {
  readonly goldens: Readonly<Record<string, Observation>>;
  /** With the checks that doing nothing would pass made to depend on others. */
  readonly rubric: readonly RubricLine[];
  /** Why, by check key. */
  readonly stale: ReadonlyMap<string, string>;
}

const STALE_SHOWN = 10;

/** An assignment that is ready to grade with. A stale or missing golden is refused. */
export async function loadAssignment(name: string, options?: LoadOptions): Promise<Loaded> {
  const loaded = await loadSpec(name, options);
  const { goldens, rubric, stale } = await surveyGoldens(loaded);
  if (stale.size > 0) throw new UsageError(describeStale(stale, name, STALE_SHOWN));
  const answered = (check: Check): Check => ({ ...check, action: withGoldenAnswer(check.action, goldens[check.key]) });
  const lines = rubric.map((line) => ({ ...line, checks: line.checks.map(answered) }));
  return { ...loaded, assignment: { ...loaded.assignment, rubric: lines, goldens } };
}

/** Runs nothing. Where a course is kept without its reference, the checks' half of each fingerprint is still tested. */
export async function surveyGoldens(loaded: Loaded): Promise<Survey> {
  const { assignment, paths } = loaded;
  const work = await readReference(loaded);
  const reference = work && referenceFingerprint(work);
  const whyStale = async (check: Check, golden: Golden | undefined): Promise<string | undefined> => {
    if (golden === undefined)
      return goldenUseOf(check) === "needed" || work !== undefined ? "not recorded yet" : undefined;
    if (golden.fingerprint.check !== checkFingerprint(check, assignment))
      return "the check or its fixtures have changed";
    if (reference !== undefined && golden.fingerprint.reference !== reference) return "the reference has changed";
    const { observation, again } = golden;
    return (await flawIn(assignment, check, observation, again ? [observation, again] : [observation]))?.problem;
  };
  const goldens: Record<string, Observation> = {};
  const stale = new Map<string, string>();
  for (const check of checksOf(assignment).filter((one) => goldenUseOf(one) !== "none")) {
    const golden = readGolden(goldenPath(paths, check.key));
    const why = await whyStale(check, golden);
    if (why !== undefined) stale.set(check.key, why);
    else if (golden !== undefined) goldens[check.key] = golden.observation;
  }
  if (stale.size > 0) return { goldens, rubric: assignment.rubric, stale };
  const { rubric, unproven } = await guardAgainstIdle({ ...assignment, goldens });
  return { goldens, rubric, stale: new Map(unproven.map((key) => [key, PROVES_NOTHING.problem])) };
}

export function describeStale(stale: Survey["stale"], name: string, most = Number.POSITIVE_INFINITY): string {
  const lines = [...stale].slice(0, most).map(([key, why]) => `  ${key}: ${why}`);
  const more = stale.size > most ? [`  and ${stale.size - most} more`] : [];
  const heading = stale.size === 1 ? "1 golden is stale:" : `${stale.size} goldens are stale:`;
  return [heading, ...lines, ...more, `To record them: goldstar golden ${name}`].join("\n");
}
