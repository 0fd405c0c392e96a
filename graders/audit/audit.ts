import { isFolder } from "../files/disk.ts";
import { inLanguage } from "../model/in-language.ts";
import type { Observations } from "../model/observation.ts";
import { counted } from "../model/wording.ts";
import type { Loaded } from "../spec/load.ts";
import { findWork, takeIn } from "../submissions/intake.ts";
import { remembering } from "./cache.ts";
import { NO_MUTANTS, readDismissals } from "./dismissals.ts";
import type { Audit, MutationFindings } from "./findings.ts";
import { halved, hurriedLimits, withLimits } from "./limits.ts";
import { canMutate, mutantsOf } from "./mutants.ts";
import { auditMutants } from "./mutation.ts";
import { auditReference } from "./reference.ts";
import { type AuditRun, openRun, type RunOptions } from "./run.ts";
import { auditIdle, auditSamples } from "./samples.ts";
import type { SearchBounds } from "./tries/suggest.ts";

export interface AuditOptions extends RunOptions {
  /** Every mutant meets every check, however large the spec. */
  readonly allChecks?: boolean;
  /** Search for checks that catch the survivors. */
  readonly suggest?: SearchBounds;
}

/** Tests the rubric itself. The assignment's goldens must be loaded. */
export async function audit(loaded: Loaded, options: AuditOptions): Promise<Audit> {
  const { assignment, paths } = loaded;
  const run = await openRun(loaded, options);
  const dismissals = readDismissals(paths.dismissed);
  const { reference, ...others } = await run.withGrader(assignment, async (grader) => {
    const squeezed = grader.varied(withLimits(assignment, ({ scene }) => halved(scene.limits)));
    const observer = remembering(grader, run.cache);
    return {
      // The reference always runs, since it is here to show whether its results repeat.
      reference: await auditReference(grader, squeezed, run),
      empty: await auditIdle(observer, findWork(new Map(), assignment)),
      starter: isFolder(paths.starter) ? await auditIdle(observer, await takeIn(paths.starter, assignment)) : null,
      samples: await auditSamples(observer, run),
    };
  });
  const { baseline } = reference;
  const mutated =
    baseline !== undefined && (await canMutate(inLanguage(assignment, run.reference.program?.language)))
      ? await testMutants(run, baseline, dismissals, options)
      : { mutants: null };
  run.cache.tidy();
  const findings = { reference: reference.findings, ...others, ...mutated };
  const untried = baseline !== undefined && !mutated.mutants?.compiled && !dismissals.has(NO_MUTANTS);
  return {
    version: 1,
    assignment: assignment.id,
    problems: [...reference.problems, ...problemsIn(findings), ...(untried ? [noMutantsProblem(mutated.mutants)] : [])],
    ...findings,
  };
}

async function testMutants(
  run: AuditRun,
  baseline: Observations,
  dismissals: ReadonlyMap<string, string>,
  { allChecks = false, suggest }: AuditOptions,
): Promise<Pick<Audit, "mutants" | "suggestions">> {
  const { assignment, reference, cache } = run;
  const all = await mutantsOf(assignment, reference);
  const hurried = withLimits(assignment, hurriedLimits(assignment, reference, baseline, cache));
  const mutants = await run.withGrader(
    { ...hurried, toolchain: { ...hurried.toolchain, partialCompile: false } },
    (grader) => auditMutants(run, remembering(grader, cache), { baseline, mutants: all, dismissals, allChecks }),
  );
  if (suggest === undefined) return { mutants };
  const { suggestChecks } = await import("./tries/suggest.ts");
  const open = mutants.survivors.filter(({ dismissed }) => dismissed === undefined).map(({ id }) => id);
  // The spec's own toolchain, since a correct sample may compile only in part, and would then fail every try.
  const suggestions = await run.withGrader(assignment, (grader) =>
    suggestChecks(run, grader, { baseline, mutants: all, open }, suggest),
  );
  return { mutants, suggestions };
}

function noMutantsProblem(mutants: MutationFindings | null): string {
  const why =
    mutants === null
      ? "Goldstar cannot make them in this language"
      : mutants.total === 0
        ? "the reference has nothing that Goldstar can change"
        : "none of them compiles";
  return `No mutants were tried, because ${why}. So nothing shows that the checks catch a wrong program. If your samples show it, write "${NO_MUTANTS}: <the reason>" in dismissed.yaml.`;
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
      .map(({ student, expected, actual, error }) => {
        if (error !== undefined) return `The sample ${student} could not be graded. ${error}`;
        if (expected === undefined) return `The sample ${student} has no expected score. Add one to expected.yaml.`;
        return actual === undefined
          ? `${student} is in expected.yaml, but not among the samples.`
          : `The sample ${student} does not get what is expected.`;
      }),
    ...(open > 0 ? [`${counted(open, "mutant")} of the reference would still earn full marks.`] : []),
  ];
}
