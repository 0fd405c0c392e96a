import { basename, dirname, join } from "node:path";
import { notInstalled } from "./install.ts";
import { readableFolders, readableFor, readablePrefix } from "./readable.ts";
import { ask, compareVersions, onPath, pastShim, realPath } from "./search.ts";
import type { MissingTool, ProgramFacts, Tool, ToolRequest, ToolSearch } from "./tool.ts";

export interface Interpreter {
  readonly title: string;
  /** What a spec may call it, the usual name first. Any other name that is asked for is a test library. */
  readonly names: readonly [string, ...string[]];
  readonly facts: ProgramFacts;
  /** The arguments that make it describe itself, and then the packages that follow them. See `parseDescription`. */
  describe(): string[];
  /** The command that installs a package for this copy of it. */
  install(program: string, name: string): string;
  /** The command that installs this version. */
  upgrade(version: string): string;
}

/** Takes the first on the PATH that has the version and the packages; failing that, the first that comes closest. */
export function interpreterSearch(interpreter: Interpreter): ToolSearch {
  return (request) => findInterpreter(interpreter, request);
}

async function findInterpreter(interpreter: Interpreter, wanted: ToolRequest): Promise<(Tool | MissingTool)[]> {
  const all = [...wanted.names, ...wanted.packages];
  const packages = all.filter((name) => !interpreter.names.includes(name));
  const usable: Description[] = [];
  const having = (names: readonly string[]): Description | undefined =>
    usable.find((one) => names.every((name) => one.packages.has(name)));
  let tooOld: string | undefined;
  for await (const one of installed(interpreter, packages, wanted.withheld)) {
    if (compareVersions(one.version, wanted.version ?? "0") >= 0) usable.push(one);
    else tooOld ??= one.version;
    if (having(packages)) break;
  }
  // Lacking a test library costs only the checks that run a suite, so the spec's own packages weigh more.
  const chosen = having(packages) ?? having(wanted.packages) ?? usable[0];
  if (chosen === undefined) return all.map((name) => ({ ...absence(interpreter, wanted.version, tooOld), name }));
  return all.map((name) => {
    const version = interpreter.names.includes(name) ? chosen.version : chosen.packages.get(name);
    if (version !== undefined) return { ...chosen.tool, name, version };
    const problem = `the ${interpreter.title} package ${name} is not installed`;
    return { name, problem, fix: interpreter.install(chosen.tool.path, name) };
  });
}

function absence(interpreter: Interpreter, least: string | undefined, tooOld: string | undefined): MissingTool {
  const { title, names, facts } = interpreter;
  const [name] = names;
  if (least === undefined || tooOld === undefined) return notInstalled(name, facts);
  return { name, problem: `${title} ${least} is needed, and ${tooOld} is installed`, fix: interpreter.upgrade(least) };
}

interface Description {
  readonly tool: Omit<Tool, "name" | "version">;
  readonly version: string;
  readonly packages: ReadonlyMap<string, string>;
}

async function* installed(
  interpreter: Interpreter,
  packages: readonly string[],
  withheld?: readonly RegExp[],
): AsyncGenerator<Description> {
  const seen = new Set<string>();
  for (const linked of interpreter.names.flatMap((name) => onPath(name))) {
    const program = await pastShim(linked);
    // A virtual environment's program is a link to another, and differs from it only by its folder.
    const identity = `${realPath(dirname(program))} ${realPath(program)}`;
    if (seen.has(identity)) continue;
    seen.add(identity);
    // A package can come or go with no change to the program.
    const options = { withheld, lasting: packages.length === 0 };
    const description = parseDescription((await ask(program, [...interpreter.describe(), ...packages], options)) ?? "");
    if (description !== undefined) yield description;
  }
}

/**
 * Lines of tab-separated fields: `program`, `version`, `prefix`, `virtual` (the prefix of a virtual environment) and
 * `folder` (one that holds packages) with a value each, and `env` and `package` with a name and a value.
 */
function parseDescription(text: string): Description | undefined {
  const rows = text.split(/\r?\n/).map((line) => line.split("\t"));
  const single = (key: string): string[] => rows.flatMap(([first, value]) => (first === key && value ? [value] : []));
  const pairs = (key: string): [string, string][] =>
    rows.flatMap(([first, name, value]) => (first === key && name && value ? [[name, value]] : []));
  const [[program], [version]] = [single("program"), single("version")];
  if (program === undefined || version === undefined) return undefined;
  const real = realPath(program);
  const path = single("virtual").length > 0 ? join(realPath(dirname(program)), basename(program)) : real;
  const readable = [
    ...[path, real].flatMap(readableFor),
    ...single("prefix").flatMap(readablePrefix),
    ...readableFolders(single("folder")),
  ];
  const env = Object.fromEntries(pairs("env"));
  const tool = { path, readable: [...new Set(readable)], binFolders: [dirname(path)], env };
  return { tool, version, packages: new Map(pairs("package")) };
}
