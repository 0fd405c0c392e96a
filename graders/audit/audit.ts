import { relative } from "node:path";
import { isFolder } from "../files/disk.ts";
import { readReference } from "../goldens/reference.ts";
import { type Grader, openWholeGrader, refuseUnconfined } from "../grading/grader.ts";
import type { Assignment } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { UsageError } from "../model/errors.ts";
import type { SandboxOptions } from "../sandbox/sandbox.ts";
import type { Loaded } from "../spec/load.ts";
import { findWork, takeIn } from "../submissions/intake.ts";
import { readDismissals } from "./dismissals.ts";
import type { Audit } from "./findings.ts";
import { halved, withLimits } from "./limits.ts";
import { canMutate, mutantsOf } from "./mutants.ts";
import { auditMutants } from "./mutation.ts";
import { auditReference } from "./reference.ts";
import { auditIdle, auditSamples } from "./samples.ts";

export interface AuditOptions {
  readonly level?: SandboxLevel;
  readonly jobs: number;
  /** Called as the mutants begin, with their number. What it returns is called after each. */
  readonly onMutants?: (total: number) => () => void;
}

/** Tests the rubric itself. The assignment's goldens must be loaded. */
export async function audit(loaded: Loaded, { level, jobs, onMutants }: AuditOptions): Promise<Audit> {
  const { assignment, paths } = loaded;
  const work = await readReference(loaded);
  if (work === undefined)
    throw new UsageError(`An audit needs a reference solution. Put one in ${relative(paths.course, paths.reference)}.`);
  const dismissals = readDismissals(paths.dismissed);
  const options: SandboxOptions = { level, jobs, secret: [paths.course] };
  const { reference, ...others } = await withGrader(assignment, options, async (grader) => {
    const squeezed = withLimits(assignment, ({ scene }) => halved(scene.limits));
    return {
      reference: await withGrader(squeezed, options, (second) => auditReference(grader, second, work)),
      empty: await auditIdle(grader, findWork(new Map(), assignment)),
      starter: isFolder(paths.starter) ? await auditIdle(grader, await takeIn(paths.starter, assignment)) : null,
      samples: await auditSamples(grader, paths, jobs),
    };
  });
  const { baseline } = reference;
  const all = await mutantsOf(assignment, work);
  const mutants =
    baseline === undefined || !(await canMutate(assignment))
      ? null
      : await auditMutants(
          { assignment, reference: work, baseline, mutants: all, dismissals },
          options,
          onMutants?.(all.length) ?? (() => {}),
        );
  const findings = { reference: reference.findings, ...others, mutants };
  return {
    version: 1,
    assignment: assignment.id,
    problems: [...reference.problems, ...problemsIn(findings)],
    ...findings,
  };
}

function problemsIn({
  empty,
  starter,
  samples,
  mutants,
}: Omit<Audit, "version" | "assignment" | "problems">): string[] {
  const open = mutants === null ? 0 : mutants.survived - mutants.dismissed;
  return [
    ...(empty.score > 0 ? [`An empty submission earns ${empty.score}.`] : []),
    ...(starter?.behaviour.length
      ? [`The starter earns points for behaviour, in ${starter.behaviour.join(", ")}.`]
      : []),
    ...samples
      .filter(({ agrees }) => !agrees)
      .map(({ student, expected, actual }) => {
        if (expected === undefined) return `The sample ${student} has no expected score. Add one to expected.yaml.`;
        return actual === undefined
          ? `${student} is in expected.yaml, but not among the samples.`
          : `The sample ${student} does not get what is expected.`;
      }),
    ...(open > 0
      ? [`${open === 1 ? "1 mutant" : `${open} mutants`} of the reference would still earn full marks.`]
      : []),
  ];
}

async function withGrader<T>(
  assignment: Assignment,
  options: SandboxOptions,
  use: (grader: Grader) => Promise<T>,
): Promise<T> {
  const grader = await refuseUnconfined(await openWholeGrader(assignment, options), options.level);
  try {
    return await use(grader);
  } finally {
    await grader.close();
  }
}
