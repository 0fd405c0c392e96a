import { hashData, hashTree } from "../../files/hash.ts";
import type { Tree } from "../../model/data.ts";
import type { Fault } from "../../model/observation.ts";
import { remembering } from "../building.ts";
import type { Compiler, Job, Made } from "./compiler.ts";
import { buildFailure } from "./faults.ts";
import { DROPPABLE } from "./flags.ts";
import { duplicatesIn, undefinedIn } from "./messages.ts";
import { isStaffSuite, type Unbuilt, withMissingFunctions, withoutBrokenFunctions } from "./partial-suite.ts";
import { runtimeOf } from "./runtime-parts.ts";
import { type Sources, wordPattern } from "./sources.ts";

export interface Program {
  readonly bytes: Uint8Array;
  /** One of the student's files was left out, since it does not compile or repeats what another defines. */
  readonly altered?: boolean;
  readonly unbuilt?: Unbuilt;
}

export interface Recipe {
  /** Its `generated` sources are compiled in the same run. */
  readonly job: Job;
  /** Probes, with the student's files that are already in their object. */
  readonly probes?: { readonly object: Uint8Array; readonly seen: readonly string[] };
}

/** Compiles one submission's files, each once, and links what a program needs of them. */
export class Linker {
  private readonly compiler: Compiler;
  private readonly objects = remembering<Uint8Array>();
  private readonly unbuilt: Unbuilt = [];

  constructor(compiler: Compiler) {
    this.compiler = compiler;
  }

  /**
   * Links the files that the spec names, and the student's other files. Of those others, one is left out if it
   * repeats a definition, and one with a `main` of its own is taken only when it may have what is lacking.
   */
  async link({ job, probes }: Recipe): Promise<Program | Fault> {
    const { sources } = job;
    // A probe or a suite calls the code, and brings its own `main`.
    const isCalled = sources.task.entry.kind !== "main";
    const vital = isCalled ? sources.suite() : [sources.main()];
    const inside = probes === undefined ? [] : [...probes.seen, ...sources.includedBy(probes.seen)];
    const required = sources.units().filter((name) => !inside.includes(name));
    const others = sources.others([...required, ...inside]);
    const programs = others.filter(sources.isProgram);
    const linked = new Map<string, Uint8Array>();
    const broken = new Map<string, Fault>();
    let altered = false;
    const add = async (name: string): Promise<void> => {
      const object = await this.object(name, sources, isCalled);
      if ("cause" in object) broken.set(name, object);
      else linked.set(name, object);
    };
    for (const name of [...required, ...others.filter((one) => !programs.includes(one))]) {
      await add(name);
      const fault = broken.get(name);
      if (fault !== undefined && (fault.wallClock || vital.includes(name))) return fault;
    }
    for (;;) {
      const { unbuilt } = this;
      const [objects, runtime] = [[...linked.values(), ...(probes ? [probes.object] : [])], runtimeOf(sources)];
      const made = await this.compiler.program(job, objects, runtime);
      if (made instanceof Uint8Array) return { bytes: made, altered: altered || broken.size > 0, unbuilt };
      if ("cause" in made) return made;
      const repeated = duplicatesIn(made.refused).map((at) => [...linked.keys()][at] ?? "");
      const spare = [...linked.keys()].findLast((name) => repeated.includes(name) && others.includes(name));
      const mayDefine = definerTest(undefinedIn(made.refused), sources);
      const next = programs.findIndex(mayDefine);
      if (spare !== undefined) altered = linked.delete(spare);
      else if (next >= 0) await add(programs.splice(next, 1)[0] ?? "");
      else {
        // A file that does not compile costs only the programs that need something from it.
        const needed = undefinedIn(made.refused) === undefined ? [] : [...broken.keys()];
        const culprit = needed.find(mayDefine) ?? needed.find((name) => required.includes(name));
        const isPartial = culprit === undefined && isStaffSuite(sources);
        const bytes =
          isPartial && (await withMissingFunctions(this.compiler, job, { objects, runtime }, made.refused, unbuilt));
        if (bytes instanceof Uint8Array) return { bytes, altered: altered || broken.size > 0, unbuilt };
        return broken.get(culprit ?? "") ?? buildFailure(made.refused, sources);
      }
    }
  }

  /** Why the first of these files that does not compile alone does not, with no warning taken for an error. */
  async brokenAmong(names: readonly string[], sources: Sources): Promise<Fault | undefined> {
    for (const name of names) {
      const object = await this.object(name, sources, true);
      if ("cause" in object) return object;
    }
    return undefined;
  }

  private object(name: string, sources: Sources, isCalled: boolean): Promise<Uint8Array | Fault> {
    const isRequired = sources.units().includes(name);
    // A `main` that is left over in a file which the spec names is set aside. Two in other files are two programs.
    const place = (isCalled ? name === sources.main() : isRequired) ? -1 : sources.named().indexOf(name);
    const flags = [
      ...(isCalled || place >= 0 ? [`-Dmain=goldstar_student_main_${place + 1}`] : []),
      ...(isCalled || !isRequired ? DROPPABLE : []),
    ];
    return this.objects(
      hashData([name, flags, isCalled, sources.suite().includes(name) && isStaffSuite(sources), codeHash(sources)]),
      async () => {
        const job = { sources, units: [name], flags, lenient: isCalled };
        const made = await (sources.isUnit(name) ? this.compiler.object(job) : this.compiler.check(job));
        const isPartial = "refused" in made && isStaffSuite(sources) && sources.suite().includes(name);
        const partial = isPartial
          ? await withoutBrokenFunctions(this.compiler, job, made.refused, this.unbuilt)
          : undefined;
        return partial ?? worded(made, sources);
      },
    );
  }
}

export function worded(made: Made, sources: Sources): Uint8Array | Fault {
  return "refused" in made ? buildFailure(made.refused, sources) : made;
}

/** Whether a file so much as has the name of what the linker lacks, such as `add` for `Bag::add(int)`. */
function definerTest(symbol: string | undefined, sources: Sources): (file: string) => boolean {
  const name = symbol?.replace(/[(<[].*/, "").match(/(\w+)\W*$/)?.[1];
  return (file) => name !== undefined && sources.mention(wordPattern(name), [file]);
}

const codeHashes = new WeakMap<Tree, string>();

/** Checks that differ only in their data files share one build. */
export function codeHash(sources: Sources): string {
  const hash = codeHashes.get(sources.task.files) ?? hashTree(sources.readable());
  codeHashes.set(sources.task.files, hash);
  return hash;
}
