import { basename, dirname, join } from "node:path";
import { assetPath } from "../../files/installation.ts";
import type { MissingTool, Tool } from "../language.ts";
import { notInstalled, upgradeCommand } from "./install.ts";
import { readableFolders, readableFor, readablePrefix } from "./readable.ts";
import { ask, compareVersions, onPath, pastShim, realPath } from "./search.ts";

interface Interpreter {
  readonly language: string;
  readonly title: string;
  /** What a spec may call it, the usual name first. */
  readonly names: readonly [string, ...string[]];
  readonly testPackage: string;
  /** The arguments that make it describe itself, and then the packages that follow them. */
  describe(): string[];
  install(program: string, name: string): string;
}

export const INTERPRETERS: readonly Interpreter[] = [
  {
    language: "python",
    title: "Python",
    names: ["python3", "python", "py"],
    testPackage: "pytest",
    describe: () => ["-E", "-B", assetPath("languages/tools/describe.py")],
    install: (program, name) =>
      program.startsWith("/usr/bin/") && onPath("apt-get").length > 0
        ? `sudo apt-get install python3-${name.toLowerCase()}`
        : `${program.includes(" ") ? `"${program}"` : program} -m pip install ${name}`,
  },
  {
    language: "ruby",
    title: "Ruby",
    names: ["ruby"],
    testPackage: "minitest",
    describe: () => ["--disable-gems", assetPath("languages/tools/describe.rb")],
    install: (_program, name) => `gem install ${name}`,
  },
];

interface Wanted {
  readonly names: readonly string[];
  readonly packages: readonly string[];
  /** Lacking these costs only the checks that run a suite, so the spec's own packages weigh more. */
  readonly testPackages: readonly string[];
  readonly version: string | undefined;
}

/** The first on the PATH that has the version and the packages; failing that, the first that comes closest. */
export async function findInterpreter(interpreter: Interpreter, wanted: Wanted): Promise<(Tool | MissingTool)[]> {
  const packages = [...wanted.packages, ...wanted.testPackages];
  const all = [...wanted.names, ...packages];
  if (all.length === 0) return [];
  const usable: Description[] = [];
  const having = (names: readonly string[]): Description | undefined =>
    usable.find((one) => names.every((name) => one.packages.has(name)));
  let tooOld: string | undefined;
  for await (const one of installed(interpreter, packages)) {
    if (compareVersions(one.version, wanted.version ?? "0") >= 0) usable.push(one);
    else tooOld ??= one.version;
    if (having(packages)) break;
  }
  const chosen = having(packages) ?? having(wanted.packages) ?? usable[0];
  if (chosen === undefined) return all.map((name) => ({ ...absence(interpreter, wanted.version, tooOld), name }));
  return all.map((name) => {
    const version = wanted.names.includes(name) ? chosen.version : chosen.packages.get(name);
    if (version !== undefined) return { ...chosen.tool, name, version };
    const problem = `the ${interpreter.title} package ${name} is not installed`;
    return { name, problem, fix: interpreter.install(chosen.tool.path, name) };
  });
}

function absence({ title, names }: Interpreter, least: string | undefined, tooOld: string | undefined): MissingTool {
  const [name] = names;
  if (least === undefined || tooOld === undefined) return notInstalled(name);
  return { name, problem: `${title} ${least} is needed, and ${tooOld} is installed`, fix: upgradeCommand(name, least) };
}

interface Description {
  readonly tool: Omit<Tool, "name" | "version">;
  readonly version: string;
  readonly packages: ReadonlyMap<string, string>;
}

async function* installed(interpreter: Interpreter, packages: readonly string[]): AsyncGenerator<Description> {
  const seen = new Set<string>();
  for (const linked of interpreter.names.flatMap((name) => onPath(name))) {
    const program = await pastShim(linked);
    // A virtual environment's program is a link to another, and differs from it only by its folder.
    const identity = `${realPath(dirname(program))} ${realPath(program)}`;
    if (seen.has(identity)) continue;
    seen.add(identity);
    const description = parseDescription((await ask(program, [...interpreter.describe(), ...packages])) ?? "");
    if (description !== undefined) yield description;
  }
}

/** Lines of tab-separated fields, as describe.py and describe.rb print them. */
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
