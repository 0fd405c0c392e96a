import { hashData, hashTree } from "../../files/hash.ts";
import type { Tree } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import { type Fault, NOTHING_OBSERVED, type Observation } from "../../model/observation.ts";
import { buildFault, remembering } from "../building.ts";
import type { Task } from "../language.ts";
import { missingFile } from "../missing.ts";
import { faulted } from "../process.ts";
import { textFiles } from "../support.ts";
import type { Compiler, Made } from "./compiler.ts";
import { compileFault, linkFault } from "./diagnostics.ts";
import { codeIn, definesMain, includesIn, mainOf, sourcesOf, unitsOf } from "./sources.ts";
import { preloadSource, probeSource } from "./staff-code.ts";

/** What one run of the compiler takes as source, and the files that are compiled apart and linked to it. */
interface Recipe {
  readonly sources: readonly string[];
  readonly generated: Readonly<Record<string, string | undefined>>;
  readonly apart: readonly string[];
}

/**
 * Builds one submission's programs, each once. Every probe is a program of its own: it stands alone, and a hidden
 * one is never inside a program that serves a public check.
 */
export class Builder {
  private readonly compiler: Compiler;
  private readonly built = remembering<Uint8Array>();

  constructor(compiler: Compiler) {
    this.compiler = compiler;
  }

  async check(names: readonly string[], task: Task): Promise<Observation> {
    const absent = names.find((name) => !task.files.has(name));
    if (absent !== undefined) return faulted(missingFile(absent, task.files));
    const units = names.filter((name) => name.endsWith(".c"));
    const sources = units.length > 0 ? units : names.filter((name) => name.endsWith(".h"));
    if (sources.length === 0) throw new GraderError("The check names no C file to compile.");
    const observation = await this.compiler.check(task.files, sources);
    if (observation.fault === undefined && observation.exit === 0) return { ...NOTHING_OBSERVED, exit: 0 };
    return faulted((observation.fault && buildFault(observation)) ?? compileFault(observation.stderr, task));
  }

  async program(task: Task): Promise<Uint8Array | Fault> {
    const recipe = task.entry.kind === "probe" ? probeRecipe(task, task.entry) : mainRecipe(task);
    if ("cause" in recipe) return recipe;
    return this.built(hashData([recipe, codeHash(task.files)]), () => this.build(recipe, task));
  }

  private async build({ sources, generated, apart }: Recipe, task: Task): Promise<Uint8Array | Fault> {
    const { files } = task;
    const forProbe = task.entry.kind === "probe";
    const objects = await Promise.all(
      apart.map((source) =>
        this.built(hashData([source, forProbe, codeHash(files)]), async () =>
          worded(await this.compiler.object({ files, sources: [source], forProbe }), task),
        ),
      ),
    );
    const support = textFiles(generated);
    const all = [...sources, ...[...support.keys()].map((name) => `../support/${name}`)];
    const sound = objects.filter((object) => object instanceof Uint8Array);
    const made = await this.compiler.program({ files, sources: all, support, forProbe }, sound);
    // A file that does not compile costs only the programs that need something from it.
    const broken = objects.find((object) => "cause" in object);
    if ("refused" in made && broken !== undefined && linkFault(made.refused, task) !== undefined) return broken;
    return worded(made, task);
  }
}

function mainRecipe(task: Task): Recipe | Fault {
  const main = mainOf(task);
  if (main === undefined) throw new GraderError("The spec does not say which C file is the program: add main.");
  if (!task.files.has(main)) return missingFile(main, task.files);
  const generated = { "preload.c": task.preload && preloadSource(task.preload) };
  return { sources: [main], generated, apart: unitsOf(task, main).slice(1) };
}

/** Unless it includes files itself, a probe sees a lone .c file whole, or the headers of several. */
function probeRecipe(task: Task, { setup, code }: { setup?: string; code: string }): Recipe | Fault {
  const body = [setup, code].filter(Boolean).join("\n");
  const main = mainOf(task);
  const all = unitsOf(task, main !== undefined && task.files.has(main) ? main : undefined);
  const firstWanted = task.sources.find((name) => name.endsWith(".c"));
  if (all.length === 0 && firstWanted !== undefined) return missingFile(firstWanted, task.files);

  const headers = sourcesOf(task, ".h");
  const named = includesIn(body).filter((name) => task.files.has(name));
  const implied =
    all.length === 1 ? all : headers.length > 0 ? headers : all.filter((one) => !definesMain(task.files, one));
  const included = named.length > 0 ? named : implied;
  const generated = {
    "probe.c": probeSource(named.length > 0 ? [] : implied, body),
    "preload.c": task.preload && preloadSource(task.preload),
  };
  const isProgram = (name: string): boolean => definesMain(task.files, name);
  const apart = all.filter((name) => !included.includes(name) && !(isProgram(name) && included.some(isProgram)));
  return { sources: [], generated, apart };
}

function worded(made: Made, task: Task): Uint8Array | Fault {
  return "refused" in made ? (linkFault(made.refused, task) ?? compileFault(made.refused, task)) : made;
}

const codeHashes = new WeakMap<Tree, string>();

/** Checks that differ only in their data files share one build. */
function codeHash(files: Tree): string {
  const hash = codeHashes.get(files) ?? hashTree(codeIn(files));
  codeHashes.set(files, hash);
  return hash;
}
