import { asBuffer } from "../../files/text.ts";
import { GraderError } from "../../model/errors.ts";
import type { Observation } from "../../model/observation.ts";
import { thisPlatform } from "../../sandbox/platform.ts";
import { compareVersions } from "../../toolchains/search.ts";
import { toolNamed } from "../command.ts";
import type { Runner, Runtime, RuntimeContext, Task } from "../language.ts";
import { missingFile } from "../missing.ts";
import { faulted, type Plan, processRunner, reachOf } from "../process.ts";
import { helperFiles, libraryFiles, textFiles } from "../support.ts";
import { explainNode, type SyntaxErrorFinder } from "./explain.ts";
import { compiledName } from "./source/imports.ts";
import { topLevelNames } from "./source/names.ts";
import { type StaffCode, staffCode } from "./source/staff-code.ts";
import { parsedFile, SOURCE, workFolder } from "./work-folder.ts";

/** From here on, Node tells a module by its syntax, and CommonJS can require one. */
const OLDEST_NODE = "20.19";
const QUIET = ["--disable-warning=MODULE_TYPELESS_PACKAGE_JSON", "--disable-warning=ExperimentalWarning"];
/** Code that takes its input from readline one line at a time. */
const ASKS = /\.question\b|\bonce\s*\([^)]{0,40}["'`]line\b/;

export interface Run {
  /** As the student wrote it. Messages speak of these files. */
  readonly task: Task;
  readonly talking: boolean;
  readonly plain: boolean;
  /** For a language that is compiled first. */
  readonly compiled?: { readonly task: Task; readonly syntaxError: SyntaxErrorFinder };
}

export function openNode(context: RuntimeContext): Runtime {
  const runner = (plain: boolean): Runner =>
    processRunner(context.sandbox, async (task, talking) => planOf(context, { task, talking, plain }));
  return { runner: () => runner(false), plainRunner: () => runner(true), async close() {} };
}

export async function planOf(context: RuntimeContext, run: Run): Promise<Plan | Observation> {
  const absent = absentFile(run.task);
  if (absent !== undefined) return absent;
  const task = run.compiled?.task ?? run.task;
  const { entry, files, limits, seed } = task;
  const named = namedFiles(run.task).map((name) => (run.compiled ? compiledName(name) : name));
  const preload = task.preload && entry.kind !== "compile" ? staffCode(task.preload, files, false) : undefined;
  const probe = entry.kind === "probe" ? staffCode(`${entry.setup ?? ""}\n;${entry.code}`, files, true) : undefined;
  const main = probe && mainFor(probe, task);
  const folder = workFolder(task, [...(probe?.imports ?? []), ...(main ? [main.file] : [])], run.plain);
  const framework =
    entry.kind === "suite" ? (await import("./for-suites/frameworks.ts")).frameworkRun(task, folder.files) : undefined;
  const asks = !run.talking && !run.plain && entry.kind === "main" && mentions(task, ASKS);
  const parts = [
    ...(seed === undefined ? [] : ["seed"]),
    ...(asks ? ["questions"] : []),
    ...(run.talking && thisPlatform() !== "linux" ? ["waiting"] : []),
    ...(preload || probe || entry.kind === "suite" ? ["probe"] : []),
  ];
  const skip = entry.kind === "suite" ? entry.skip : undefined;
  const orders = {
    kind: entry.kind,
    files: named,
    titles: namedFiles(run.task),
    parts,
    seed,
    skip,
    ...framework?.orders,
    main,
    preload: preload?.body,
    probe: probe?.body,
  };
  const helpers = [
    ...["launch", "errors", ...parts],
    ...(parts.includes("probe") ? ["values"] : []),
    ...(entry.kind === "suite" || entry.kind === "compile" ? [entry.kind] : []),
  ];
  const reporter = entry.kind === "suite" && !framework ? ["--test-reporter=../support/suite.cjs"] : [];
  const flags = [...reporter, ...context.toolchain.flags];
  const reach = reachOf(context.tools.values());
  return {
    launch: {
      ...reach,
      command: [nodeOf(context), ...argumentsOf(run, named, flags)],
      files: framework?.files ?? folder.files,
      support: new Map([
        ...helperFiles(
          "javascript/launcher",
          helpers.map((name) => `${name}.cjs`),
        ),
        ...(framework?.support ?? []),
        ...textFiles({ "orders.json": JSON.stringify(orders) }),
        ...libraryFiles(context.libraries),
      ]),
      env: { ...reach.env, GOLDSTAR_LAUNCH: "1", ...(context.libraries.size > 0 && { NODE_PATH: "../support/lib" }) },
      limits,
    },
    explain: (observation, side) => ({
      ...explainNode(observation, side("report"), run.task, run.compiled?.syntaxError),
      ...(folder.altered && { altered: true }),
    }),
  };
}

export function nodeOf({ tools }: RuntimeContext): string {
  const { path, version } = toolNamed(tools, "node");
  if (compareVersions(version, OLDEST_NODE) >= 0) return path;
  throw new GraderError(`Node.js ${OLDEST_NODE} is needed, and the first on the PATH is ${version}, at ${path}.`);
}

/** What is observed of a task that cannot start, since a file that it names is not there. */
export function absentFile(task: Task): Observation | undefined {
  const absent = namedFiles(task).find((name) => !task.files.has(name));
  return absent === undefined ? undefined : faulted(missingFile(absent, task.files));
}

function namedFiles({ entry, main, sources }: Task): readonly string[] {
  if (entry.kind === "probe") return [];
  const isCode = (name: string): boolean => SOURCE.test(compiledName(name));
  if (entry.kind !== "main") return entry.files.filter(isCode);
  const file = main ?? sources.find(isCode);
  if (file === undefined) throw new GraderError("The spec does not say which file is the program: add main.");
  return [file];
}

/** A probe that imports the student's files itself loads the main one only for a name, so an error there is not its. */
function mainFor({ imports, free }: StaffCode, { main, sources, files }: Task) {
  const file = main ?? sources.find((name) => SOURCE.test(name));
  if (file === undefined) return undefined;
  const bytes = files.get(file);
  const parsed = bytes && parsedFile(file, bytes);
  const declared = parsed ? topLevelNames(parsed.program) : [];
  const isNeeded = imports.length === 0 || free.some((name) => declared.includes(name));
  return { file, isNeeded, free };
}

function mentions({ files }: Task, pattern: RegExp): boolean {
  return [...files].some(([name, bytes]) => SOURCE.test(name) && pattern.test(asBuffer(bytes).toString("latin1")));
}

function argumentsOf({ task, compiled, plain }: Run, [file]: readonly string[], flags: readonly string[]): string[] {
  const { entry, limits } = task;
  return [
    // V8 otherwise sets a timer of 8 s, and then nobody can be sure that the program only waits for input.
    "--no-memory-reducer",
    // So that garbage is collected before it can pass the limit, however much memory the machine has.
    `--max-old-space-size=${Math.ceil((0.75 * limits.memory) / 2 ** 20)}`,
    // A fresh seed for V8's hash tables costs a fifth of a start, and only guards a server against its clients.
    ...(plain ? [] : ["--no-rehash-snapshot"]),
    ...QUIET,
    ...(compiled ? ["--enable-source-maps"] : []),
    ...(entry.kind === "compile" ? ["--experimental-vm-modules"] : []),
    ...flags,
    ...(entry.kind === "main"
      ? ["--require", "../support/launch.cjs", `./${file}`, ...entry.args]
      : ["../support/launch.cjs"]),
  ];
}
