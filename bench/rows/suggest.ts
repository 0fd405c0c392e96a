import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse, stringify } from "yaml";
import type { Audit } from "../../graders/audit/findings.ts";
import { shuffled } from "../../graders/audit/tries/values.ts";
import { seeded } from "../../graders/spec/cases.ts";
import { run, secondsOf } from "../measure.ts";
import { duration, type Figure, type Row, type Setting } from "../row.ts";

type Entry = Record<string, unknown> & { id: string; cases?: unknown; requires?: string | string[] };
type Spec = { rubric: (Entry & { checks?: Entry[] })[] };

const VARIED = ["probe", "run", "dialogue"];
const NOT_BEHAVIOUR = ["source", "structure", "build"];
const WITHIN_POINTS = 5;
const WITHIN_SECONDS = 300;

/** Takes a third of the checks of behaviour out of each shipped spec, and sees what `audit --suggest` brings back. */
export const suggest: Row = async (setting) => {
  const shipped = readdirSync("specs").flatMap((name) => /^(.*)\.yaml$/.exec(name)?.[1] ?? []);
  const figures: Figure[] = [];
  for (const id of setting.assignments ?? shipped) figures.push(...(await recovery(id, setting)));
  return figures;
};

async function recovery(id: string, { scratch, jobs }: Setting): Promise<Figure[]> {
  const whole = readFileSync(`specs/${id}.yaml`, "utf8");
  const spec: Spec = JSON.parse(JSON.stringify(parse(whole, { merge: true, maxAliasCount: -1 })));
  const behaviour = spec.rubric.flatMap(({ checks = [] }) => checks.filter(isBehaviour));
  if (!behaviour.some(isVaried)) return [];
  const course = join(scratch, `suggest-${id}`);
  for (const folder of [`reference/${id}`, `fixtures/${id}`, "graders/scripts"])
    cpSync(folder, join(course, folder), { recursive: true });
  mkdirSync(join(course, "specs"));
  const goldstar = async (...args: string[]): Promise<string> => {
    const started = run(process.execPath, [resolve("bin/goldstar.js"), ...args], { cwd: course });
    // An audit that finds a problem exits with 1.
    return (
      await started.catch((error) => (error.exitCode === 1 && args[0] === "audit" ? error : Promise.reject(error)))
    ).stdout;
  };
  const audit = async (...flags: string[]): Promise<Audit> =>
    JSON.parse(await goldstar("audit", id, "--format", "json", "--jobs", `${jobs}`, ...flags));
  const useSpec = (text: string): Promise<string> => {
    writeFileSync(join(course, "specs", `${id}.yaml`), text);
    return goldstar("golden", id);
  };

  const { taken, outOf } = thin(spec);
  await useSpec(stringify(spec, { lineWidth: 0 }));
  // The search drops a check that a correct sample fails, so half of them are kept from it.
  useCorrectSamples(id, course, (index) => index % 2 === 1);
  let thinned: Audit | undefined;
  const seconds = await secondsOf(async () => {
    thinned = await audit("--suggest", "--write", "--fresh");
  });
  useCorrectSamples(id, course, () => true);
  const mended = await audit();
  useCorrectSamples(id, course, () => false);
  await useSpec(whole);
  const [before, after, full] = [shareOf(thinned), shareOf(mended), shareOf(await audit())];
  const failed = mended.samples.filter(({ agrees }) => !agrees).map(({ student }) => student);
  const { checks = [], outOfTime = false } = thinned?.suggestions ?? {};
  const hasTarget = behaviour.every(isVaried);
  return [
    {
      work: `${id}, less ${taken} of its ${outOf} checks of behaviour`,
      ours: `${before}% caught, then ${after}% with ${checks.length} suggested, in ${duration(seconds)}${outOfTime ? " (out of time)" : ""}`,
      theirs: `the whole spec: ${full}%`,
      figure:
        `${(full - after).toFixed(1)} points short; fails ${failed.length} of ${mended.samples.length} correct samples ${failed.join(", ")}`.trim(),
      ...(hasTarget && {
        target: `${WITHIN_POINTS} points, 5 min, no sample`,
        holds: full - after <= WITHIN_POINTS && seconds < WITHIN_SECONDS && failed.length === 0,
      }),
    },
  ];
}

/** A seeded choice. Each row of a table of cases counts as a check, and no rubric line loses its last. */
function thin(spec: Spec): { taken: number; outOf: number } {
  const all = spec.rubric.flatMap((line) =>
    (line.checks ?? [])
      .filter(isBehaviour)
      .flatMap((entry) =>
        (Array.isArray(entry.cases) ? entry.cases : [undefined]).map((row) => ({ line, entry, row })),
      ),
  );
  const gone = new Set<(typeof all)[number]>();
  for (const check of shuffled(all, seeded(1))) {
    const { line, entry, row } = check;
    if (
      gone.size >= Math.round(all.length / 3) ||
      all.every((other) => other === check || other.line !== line || gone.has(other))
    )
      continue;
    gone.add(check);
    if (Array.isArray(entry.cases) && entry.cases.length > 1)
      entry.cases = entry.cases.filter((other) => other !== row);
    else line.checks = line.checks?.filter((other) => other !== entry);
  }
  for (const line of spec.rubric) {
    const exists = (name: string): boolean =>
      spec.rubric.some(
        ({ id, checks = [] }) =>
          id === name || checks.some((check) => [name, `${line.id}/${name}`].includes(`${id}/${check.id}`)),
      );
    for (const owner of [line, ...(line.checks ?? [])]) {
      const left = [owner.requires ?? []].flat().filter(exists);
      owner.requires = left.length > 0 ? left : undefined;
    }
  }
  return { taken: gone.size, outOf: all.length };
}

function useCorrectSamples(id: string, course: string, isUsed: (index: number) => boolean): void {
  const expected: Record<string, { score?: number; loses?: unknown }> = parse(
    readFileSync(`fixtures/${id}/expected.yaml`, "utf8"),
  );
  const used = Object.entries(expected)
    .filter(
      ([name, { score, loses }]) =>
        typeof score === "number" && loses === undefined && existsSync(`fixtures/${id}/submissions/${name}`),
    )
    .filter((_, index) => isUsed(index));
  const folder = join(course, "fixtures", id);
  rmSync(join(folder, "submissions"), { recursive: true, force: true });
  for (const [name] of used)
    cpSync(`fixtures/${id}/submissions/${name}`, join(folder, "submissions", name), { recursive: true });
  writeFileSync(join(folder, "expected.yaml"), stringify(Object.fromEntries(used)));
}

function shareOf(audit: Audit | undefined): number {
  if (!audit?.mutants?.compiled) throw new Error(`No mutants were tried. ${audit?.problems.join(" ")}`);
  return Math.round((1000 * audit.mutants.caught) / audit.mutants.compiled) / 10;
}

function isBehaviour(entry: Entry): boolean {
  return !NOT_BEHAVIOUR.some((kind) => kind in entry);
}

function isVaried(entry: Entry): boolean {
  return VARIED.some((kind) => kind in entry);
}
