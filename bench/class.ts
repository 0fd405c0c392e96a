import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { extname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { readStaffTree, writeTree } from "../graders/files/disk.ts";
import type { Result } from "../graders/model/result.ts";
import { run, secondsOf } from "./measure.ts";
import type { Setting } from "./row.ts";
import type { Spied } from "./spy.ts";

export const GOLDSTAR = resolve("bin/goldstar.js");

export interface Class {
  readonly spec: string;
  readonly submissions: string;
  readonly folders: readonly string[];
  readonly out: string;
  /** How many of the submissions were given a mistake. */
  readonly faulty?: number;
}

export interface GradedClass extends Class, Spied {
  readonly seconds: number;
  readonly stderr: string;
}

/** Each student gets code of their own in every source file, so that no source and no class file is shared. */
const OWN_CODE: Readonly<Record<string, (source: string, number: number) => string>> = {
  ".java": (source, number) => source.replace(/}\s*$/, `\n    static int own${number}() { return ${number}; }\n}\n`),
  ".c": (source, number) => `${source}\nint own${number}(void) { return ${number}; }\n`,
  ".cpp": (source, number) => `${source}\nint own${number}() { return ${number}; }\n`,
  ".js": (source, number) => `${source}\nfunction own${number}() { return ${number}; }\n`,
  ".py": (source, number) => `def own${number}():\n    return ${number}\n\n\n${source}`,
  ".sql": (source, number) => `-- Student ${number}\n${source}`,
  ".rb": (source, number) => `def own${number}\n  ${number}\nend\n${source}`,
};

/** A copy of the course, and a class of correct, synthetic submissions made from its reference. */
export function makeClass(course: string, id: string, { scratch, students }: Setting): Class {
  const root = mkdtempSync(join(scratch, `${id}-`));
  const copy = join(root, "course");
  const parts = [
    `specs/${id}.yaml`,
    `reference/${id}`,
    ...(existsSync(join(course, "fixtures", id)) ? [`fixtures/${id}`] : []),
    ...(course === "." ? ["graders/scripts"] : []),
  ];
  for (const part of parts) cpSync(join(course, part), join(copy, part), { recursive: true });
  const reference = [...readStaffTree(join(copy, "reference", id))];
  const submissions = join(root, "submissions");
  const folders = Array.from({ length: students }, (_, number) => {
    const folder = join(submissions, `synthetic-${number}`);
    const files = reference.map(([name, bytes]): [string, Uint8Array] => {
      const changed = OWN_CODE[extname(name)]?.(Buffer.from(bytes).toString(), number);
      return [name, changed === undefined ? bytes : Buffer.from(changed)];
    });
    writeTree(folder, new Map(files));
    return folder;
  });
  return { spec: join(copy, "specs", `${id}.yaml`), submissions, folders, out: join(root, "graded") };
}

let warmed: Promise<unknown> | undefined;

/** The first Java class on a machine also makes Goldstar's Java programs and their start-up archives. */
export function warmUpJava(setting: Setting): Promise<unknown> {
  warmed ??= recordGoldens(makeClass("bench/course", "till", { ...setting, students: 10 })).then((made) =>
    grade(made, setting),
  );
  return warmed;
}

/** This is not timed. */
export async function recordGoldens(made: Class): Promise<Class> {
  await run(process.execPath, [GOLDSTAR, "golden", made.spec]);
  return made;
}

/** Times the whole command, and throws unless every correct student, and no other, got full marks in the strongest sandbox. */
export async function grade(made: Class, { jobs }: Setting): Promise<GradedClass> {
  const { spec, submissions, folders, out } = made;
  const report = `${out}.spied.json`;
  const spy = ["--import", pathToFileURL("dist/bench/spy.js").href];
  const command = ["grade", spec, submissions, "--out", out, "--jobs", String(jobs), "--sandbox", "namespaces"];
  let stderr = "";
  const seconds = await secondsOf(async () => {
    ({ stderr } = await run(process.execPath, [...spy, GOLDSTAR, ...command], {
      env: { GOLDSTAR_BENCH_REPORT: report },
    }));
  });
  const results = readdirSync(join(out, "results")).map((name) => readJson<Result>(join(out, "results", name)));
  const full = results.filter(({ score, maxScore }) => score === maxScore).length;
  if (full !== folders.length - (made.faulty ?? 0))
    throw new Error(`${full} of ${folders.length} got full marks in ${out}.`);
  return { ...made, ...readJson<Spied>(report), seconds, stderr };
}

function readJson<T>(path: string): T {
  return JSON.parse(readFileSync(path, "utf8")) as T;
}
