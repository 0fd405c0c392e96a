import type { Grader } from "../grading/grader.ts";
import type { Observations } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { seeded } from "../spec/cases.ts";
import type { GradedStudent } from "./class-students.ts";
import type { ClassAudit, NewCheck } from "./findings.ts";
import type { AuditRun } from "./run.ts";
import { wordsFor } from "./suspect-checks.ts";
import { Explorer } from "./tries/explore.ts";
import { groundworkOf } from "./tries/groundwork.ts";
import { type Failures, type SoundTry, TryRunner } from "./tries/runner.ts";
import { type Catch, shrunk } from "./tries/shrink.ts";
import { byPlainness, idOf, lineOf } from "./tries/try.ts";
import { newChecks } from "./tries/written.ts";

const MOST_CHANGES = 3;

/** The students who differ from the reference on a line where they have full marks, by their smallest difference. */
export async function differencesIn(
  students: readonly GradedStudent[],
  run: AuditRun,
  grader: Grader,
  baseline: Observations,
  { seed, tries: count }: { readonly seed: number; readonly tries: number },
): Promise<Pick<ClassAudit, "tries" | "differences">> {
  const { assignment } = run;
  const groundwork = await groundworkOf(run, baseline);
  const runner = new TryRunner(run, grader, groundwork);
  const aims = assignment.rubric.map(({ id }) => ({
    parents: groundwork.starts.filter((one) => lineOf(one) === id),
    constants: { numbers: [], texts: [] },
  }));
  const made = new Explorer(groundwork, seeded(seed)).next(count, aims, MOST_CHANGES);
  const tries = await runner.grouped((await runner.sound(made)).sort(byPlainness));
  const withFullMarks = new Map(
    assignment.rubric.map(({ id, checks }) => [
      id,
      students.filter(({ verdicts }) => checks.every(({ key }) => verdicts[key]?.status === "passed")),
    ]),
  );
  const works = [...new Set(students.map(({ work }) => work))];
  const failures = new Map<Work, ReadonlyMap<SoundTry, Failures>>();
  await run.each(tries.length === 0 ? [] : works, `students on ${tries.length} tries`, async (work) => {
    const own = tries.filter((one) => withFullMarks.get(lineOf(one))?.some((student) => student.work === work));
    failures.set(work, await runner.failures(work, own));
  });

  const fair = await runner.fair(tries.filter((one) => works.some((work) => failures.get(work)?.has(one))));
  const placed = new Set<string>();
  const catches = [...fair].flatMap(([one, options]) =>
    options.flatMap((option): Catch[] => {
      const place = (work: Work): string => `${lineOf(one)} ${works.indexOf(work)}`;
      const failing = works.filter((work) => failures.get(work)?.get(one)?.has(option) && !placed.has(place(work)));
      for (const work of failing) placed.add(place(work));
      return failing.length === 0 ? [] : [{ one, option, works: failing }];
    }),
  );
  const smallest = await shrunk(catches, { run, runner, hurried: false, isLate: () => false });

  // Nobody is named on Goldstar's own route alone.
  const confirmed = new Map<Work, ReadonlyMap<SoundTry, Failures>>();
  await run.each([...new Set(smallest.flatMap((each) => each.works))], "students who differ", async (work) => {
    const own = smallest.filter((each) => each.works.includes(work)).map(({ one }) => one);
    confirmed.set(work, await runner.failures(work, own, { secondOpinions: true }));
  });
  const groups = new Map<string, { found: Catch; verdict: Verdict; works: Work[] }>();
  for (const found of smallest) {
    for (const work of found.works) {
      const verdict = confirmed.get(work)?.get(found.one)?.get(found.option);
      const key = `${idOf(found.one)} ${verdict?.group}`;
      if (verdict)
        groups.set(key, { found, verdict, ...groups.get(key), works: [...(groups.get(key)?.works ?? []), work] });
    }
  }
  const used = [...new Set([...groups.values()].map(({ found }) => found))];
  const checks = newChecks(used, assignment, groundwork.spec);
  const differences = [...groups.values()].map(({ found, verdict, works: alike }) => ({
    students: students.filter(({ work }) => alike.includes(work)).map(({ id }) => id),
    outOf: withFullMarks.get(lineOf(found.one))?.length ?? 0,
    ...wordsFor(verdict),
    check: checks[used.indexOf(found)] as NewCheck,
  }));
  return { tries: tries.length, differences: differences.sort((a, b) => b.students.length - a.students.length) };
}
