import { delimiter, resolve } from "node:path";
import { isFolder } from "../../graders/files/disk.ts";
import { hashData, hashTree } from "../../graders/files/hash.ts";
import { describeMissing } from "../../graders/grading/grader.ts";
import { inPool } from "../../graders/grading/pool.ts";
import { findTools } from "../../graders/languages/tools.ts";
import { GraderError, UsageError } from "../../graders/model/errors.ts";
import type { Result } from "../../graders/model/result.ts";
import { openSandbox } from "../../graders/sandbox/open.ts";
import { BUILD_LIMITS, isGlob } from "../../graders/spec/settings.ts";
import { type Exercise, gradeAll } from "./grading.ts";
import { type Compared, Log, type Outcome } from "./log.ts";
import { Plain } from "./plain.ts";
import { type Program, programsIn } from "./programs.ts";
import { PLAIN_TOOLCHAINS, type PlainToolchain } from "./toolchains.ts";

export interface Options {
  readonly log?: string;
  readonly again?: "disagreements" | "all";
  readonly only?: string;
  /** A folder of tools that Goldstar takes first, while the plain toolchain keeps the default ones. */
  readonly gradeWith?: string;
  readonly jobs: number;
}

const BATCH = 40;

export async function compareFolder(
  language: string,
  folder: string,
  { log: logPath = `${resolve(folder)}.jsonl`, again, only = "", gradeWith, jobs }: Options,
  say: (line: string) => void,
): Promise<Compared[]> {
  const toolchain = PLAIN_TOOLCHAINS[language];
  if (toolchain === undefined) throw new UsageError(`There is no plain toolchain for ${language}.`);
  if (!isFolder(folder)) throw new UsageError(`There is no folder at ${folder}.`);
  const programs = programsIn(folder, toolchain).filter(({ name }) => name.includes(only));
  const tools = await toolsOf(language, toolchain);
  const describe = (some: typeof tools): string =>
    [...some.values()].map(({ name, version }) => `${name} ${version}`).join(", ");
  let versions = describe(tools);
  if (gradeWith !== undefined) {
    process.env.PATH = [resolve(gradeWith), process.env.PATH].join(delimiter);
    versions += `, and grading with ${describe(await toolsOf(language, toolchain))}`;
  }
  const hashOf = ({ name, files }: Program): string => hashData([name, hashTree(files), versions]);
  const log = new Log(logPath);
  const isDue = (program: Program): boolean => {
    const kind = log.get(hashOf(program))?.outcome?.kind;
    if (kind === undefined) return true;
    return kind !== "apart" && (again === "all" || (again === "disagreements" && kind !== "agrees"));
  };
  const due = programs.filter(isDue);
  say(`${due.length} of ${programs.length} programs to compare, with ${versions}. Progress is kept in ${logPath}.`);

  const sandbox = await openSandbox({ jobs, secret: [] });
  try {
    if (sandbox.level === "none") throw new GraderError("Strangers' programs need a sandbox. Run: goldstar doctor");
    const plain = new Plain(toolchain, tools, sandbox);
    const exerciseOf = async (program: Program): Promise<Exercise | undefined> => {
      const { name, start } = program;
      const hash = hashOf(program);
      const baseline = log.get(hash)?.baseline ?? (await plain.baseline(program));
      if (typeof baseline === "string" || start === undefined) {
        const why = typeof baseline === "string" ? baseline : "has no program";
        log.add({ name, hash, outcome: { kind: "apart", why } });
        return undefined;
      }
      log.add({ name, hash, baseline });
      const { file, main } = toolchain.spec?.(start) ?? { file: start.file, main: start.file };
      return { program, baseline, file: isGlob(file) ? file.replace(/[*?[\]{}]/g, "?") : file, main };
    };
    for (let done = 0; done < due.length; done += BATCH) {
      const exercises: Exercise[] = [];
      await inPool(due.slice(done, done + BATCH), jobs, async (program) => {
        const exercise = await exerciseOf(program);
        if (exercise !== undefined) exercises.push(exercise);
      });
      if (exercises.length === 0) continue;
      await gradeAll(language, exercises, jobs, async ({ program, baseline }, result, line) => {
        const seen = outcomeOf(result, line);
        const holds = seen.kind === "agrees" || (await plain.repeats(program, baseline));
        const outcome: Outcome = holds ? seen : { kind: "apart", why: "is not repeatable" };
        log.add({ name: program.name, hash: hashOf(program), baseline, outcome });
        if (holds && seen.kind !== "agrees") say(`${program.name}: ${seen.kind}`);
      });
      say(`${Math.min(done + BATCH, due.length)} of ${due.length}`);
    }
  } finally {
    await sandbox.close();
  }
  return programs.flatMap((program) => log.get(hashOf(program)) ?? []);
}

async function toolsOf(language: string, { tools }: PlainToolchain) {
  const lists = { flags: [], libraries: [], packages: [], tools: [] };
  const settings = { language, ...lists, buildLimits: BUILD_LIMITS, partialCompile: false, sanitize: false };
  const { found, missing } = await findTools(tools, settings);
  if (missing.length > 0) throw new GraderError(missing.map(describeMissing).join("\n"));
  return found;
}

function outcomeOf(result: Result, line: string): Outcome {
  const check = result.rubric.find(({ id }) => id === line)?.checks[0];
  if (check === undefined || result.state === "held") return { kind: "unsettled", why: `held: ${result.reason}` };
  if (check.status === "passed") {
    const opinion = result.secondOpinions?.[`${line}/run`];
    return opinion === undefined ? { kind: "agrees" } : { kind: "saved", why: opinion.firstFailure ?? "" };
  }
  const { status, cause, reason, detail, difference } = check;
  const differs =
    difference && `expected ${JSON.stringify(difference.expected)}, got ${JSON.stringify(difference.actual)}`;
  const why = [`${cause ?? status}: ${reason}`, differs, detail].filter(Boolean).join("\n");
  return { kind: status === "failed" ? "costs points" : "unsettled", why };
}
