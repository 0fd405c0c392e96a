import type { Tree } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import type { Fault, Observation } from "../../model/observation.ts";
import { buildFault, remembering } from "../building.ts";
import { toolNamed } from "../command.ts";
import type { RuntimeContext } from "../language.ts";
import { type Ran, reachOf, runProcess } from "../process.ts";
import { helperFiles, libraryFiles } from "../support.ts";

export const PROGRAM = process.platform === "win32" ? "goldstar-program.exe" : "goldstar-program";

const OBJECT = "goldstar-unit.o";
const FOR_THE_LINKER = /^-(l|L|Wl,)/;
const SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer", "-g"];
/** A function that no probe reaches is dropped, and with it any call that it makes to one that is missing. */
const DROP_UNUSED = ["-ffunction-sections", "-fdata-sections"];
const DROPPING = process.platform === "darwin" ? "-Wl,-dead_strip" : "-Wl,--gc-sections";

export interface Job {
  readonly files: Tree;
  /** Paths in the work folder, or in ../support. */
  readonly sources: readonly string[];
  readonly support?: Tree;
  /** For a probe the student's `main` is renamed, and no warning is an error. */
  readonly forProbe: boolean;
}

/** The bytes that the compiler made, or all that it said. */
export type Made = Uint8Array | { readonly refused: string } | Fault;

/** Runs `cc`, confined, with the spec's flags. One serves a whole class. */
export class Compiler {
  private readonly context: RuntimeContext;
  private readonly shared = remembering<Uint8Array>();

  constructor(context: RuntimeContext) {
    this.context = context;
  }

  async check(files: Tree, sources: readonly string[]): Promise<Observation> {
    const args = [...this.compileFlags(false), "-fsyntax-only", ...sources.map(asOperand)];
    return (await this.cc(args, files)).observation;
  }

  async object({ files, sources, forProbe }: Job): Promise<Made> {
    const args = [...this.compileFlags(forProbe), "-c", ...sources.map(asOperand), "-o", OBJECT];
    return madeFrom(await this.cc(args, files), OBJECT);
  }

  /** Compiles and links in one run of the compiler. */
  async program({ files, sources, support, forProbe }: Job, objects: readonly Uint8Array[]): Promise<Made> {
    const { toolchain, libraries } = this.context;
    const ours = await Promise.all(this.sharedSources().map((source) => this.sharedObject(source)));
    const failed = ours.find((object) => "cause" in object);
    if (failed !== undefined) return failed;
    const all = [...objects, ...ours.filter((object) => object instanceof Uint8Array)];
    const linked = new Map(all.map((object, at) => [`${at}.o`, object]));
    const archives = [...libraryFiles(libraries).keys()].filter((name) => /\.[ao]$/.test(name));
    const args = [
      ...this.compileFlags(forProbe),
      ...sources.map(asOperand),
      ...[...linked.keys(), ...archives].map((name) => `../support/${name}`),
      ...["-o", PROGRAM, "-L../support/lib", ...(forProbe ? [DROPPING] : [])],
      ...toolchain.flags.filter((flag) => FOR_THE_LINKER.test(flag)),
      "-lm",
    ];
    const header = helperFiles("c", ["goldstar.h"]);
    return madeFrom(await this.cc(args, files, new Map([...header, ...(support ?? []), ...linked])), PROGRAM);
  }

  private sharedSources(): string[] {
    return ["goldstar.c", ...[...libraryFiles(this.context.libraries).keys()].filter((name) => name.endsWith(".c"))];
  }

  /** Goldstar's own code and the spec's libraries are the same for every student, so they are compiled once. */
  private sharedObject(source: string): Promise<Uint8Array | Fault> {
    return this.shared(source, async () => {
      const flags = source === "goldstar.c" ? ["-pipe"] : this.compileFlags(true);
      const machine = this.context.toolchain.flags.filter((flag) => /^-m/.test(flag));
      const args = [...flags, ...machine, "-c", `../support/${source}`, "-o", OBJECT];
      const made = madeFrom(await this.cc(args, new Map(), helperFiles("c", ["goldstar.c"])), OBJECT);
      if (made instanceof Uint8Array || "wallClock" in made) return made;
      throw new GraderError(
        `The C compiler cannot compile ${source}: ${"refused" in made ? made.refused : made.reason}`,
      );
    });
  }

  private compileFlags(forProbe: boolean): string[] {
    const { version, flags, sanitize } = this.context.toolchain;
    const own = flags.filter((flag) => !FOR_THE_LINKER.test(flag));
    return [
      ...["-pipe", "-I.", "-I../support/lib", "-fdiagnostics-color=never", "-Dsrand=goldstar_srand"],
      ...(version === undefined ? [] : [`-std=${version.replace(/^(?=\d)/, "c").toLowerCase()}`]),
      ...(sanitize ? SANITIZE : []),
      ...(forProbe ? own.filter((flag) => !/^-(w$|Werror|pedantic)/.test(flag)) : own),
      ...(forProbe ? ["-Dmain=goldstar_student_main", ...DROP_UNUSED] : []),
    ];
  }

  private cc(args: readonly string[], files: Tree, support: Tree = new Map()): Promise<Ran> {
    const { tools, sandbox, toolchain, libraries } = this.context;
    const cc = toolNamed(tools, "cc");
    const reach = reachOf([cc]);
    const launch = {
      ...reach,
      command: [cc.path, ...args],
      // Plain quotes in messages, whatever the compiler.
      env: { ...reach.env, LC_ALL: "C" },
      files,
      support: new Map([...libraryFiles(libraries), ...support]),
      limits: toolchain.buildLimits,
      memoryBy: "resident",
    } as const;
    return runProcess(sandbox, { launch }, "");
  }
}

function madeFrom({ observation, written }: Ran, name: string): Made {
  const stopped = observation.fault && buildFault(observation);
  return stopped ?? (observation.exit === 0 ? written.get(name) : undefined) ?? { refused: observation.stderr };
}

/** A file's name must never pass for an option, or for a file of options. */
function asOperand(path: string): string {
  return /^[-@]/.test(path) ? `./${path}` : path;
}
