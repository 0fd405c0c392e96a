import { posix } from "node:path";
import { hashData } from "../../files/hash.ts";
import type { Limits, Tree } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import type { Fault } from "../../model/observation.ts";
import { buildFault, remembering } from "../building.ts";
import { toolNamed } from "../command.ts";
import type { RuntimeContext } from "../language.ts";
import { type Ran, reachOf, runProcess } from "../process.ts";
import { helperFiles, libraryFiles } from "../support.ts";
import type { CompilerKind, Dialect, RuntimePart } from "./dialect.ts";
import { asOperand, compileFlags, DROP_UNUSED, FOR_THE_LINKER, wrapping } from "./flags.ts";
import { leadingHeaders, PrecompiledHeaders } from "./precompiled.ts";
import type { Sources } from "./sources.ts";

export const PROGRAM = process.platform === "win32" ? "goldstar-program.exe" : "goldstar-program";

const OBJECT = "goldstar-unit.o";
const LEADING = "goldstar-leading.h";
const LARGEST_PRECOMPILED = 256 * 2 ** 20;

export interface Job {
  readonly sources: Sources;
  /** Paths in the work folder. */
  readonly units?: readonly string[];
  /** Goldstar's own sources for this job, by name. They are compiled too. */
  readonly generated?: Readonly<Record<string, string | undefined>>;
  readonly flags?: readonly string[];
  /** No warning is an error. */
  readonly lenient: boolean;
}

/** The bytes that the compiler made, or all that it said. */
export type Made = Uint8Array | { readonly refused: string } | Fault;

/** Runs the compiler, confined, with the spec's flags. One serves a whole class. */
export class Compiler {
  private readonly context: RuntimeContext;
  private readonly dialect: Dialect;
  private readonly shared = remembering<Uint8Array>();
  private readonly kinds = remembering<CompilerKind>();
  private readonly precompiled = new PrecompiledHeaders();

  constructor(context: RuntimeContext, dialect: Dialect) {
    this.context = context;
    this.dialect = dialect;
  }

  /** Makes no bytes. */
  check(job: Job): Promise<Made> {
    return this.compile(job, ["-fsyntax-only"]);
  }

  /** Only the ordinary compile may refuse a job, so no message depends on which headers were precompiled. */
  async object(job: Job): Promise<Made> {
    const args = ["-c", "-o", OBJECT];
    const leading = await this.leadingFor(job);
    const quick = leading && (await this.compile(job, args, OBJECT, leading));
    return quick instanceof Uint8Array ? quick : this.compile(job, args, OBJECT);
  }

  /** The linker's messages call each of `objects` by its place, as in `0.o`. */
  async program(job: Job, objects: readonly Uint8Array[], runtime: readonly RuntimePart[]): Promise<Made> {
    const { toolchain, libraries } = this.context;
    const libraryNames = [...libraryFiles(libraries).keys()];
    const all = [...objects];
    for (const source of [...runtime, ...libraryNames.filter((one) => job.sources.isUnit(one) || one.endsWith(".c"))]) {
      const object = await this.sharedObject(source);
      if ("cause" in object) return object;
      all.push(object);
    }
    const linked = new Map(all.map((object, at) => [`${at}.o`, object]));
    const archives = libraryNames.filter((name) => /\.[ao]$/.test(name));
    const args = [
      ...[...linked.keys(), ...archives].map((name) => `../support/${name}`),
      ...["-o", PROGRAM, "-L../support/lib", ...(objects.length > 0 ? [DROP_UNUSED] : [])],
      ...runtime.flatMap(({ wraps, linkFlags = [] }) => [...wrapping(wraps), ...linkFlags]),
      ...toolchain.flags.filter((flag) => FOR_THE_LINKER.test(flag)),
      "-lm",
    ];
    return this.compile(job, args, PROGRAM, linked);
  }

  private async compile(job: Job, args: readonly string[], product?: string, extra: Tree = new Map()): Promise<Made> {
    const { sources, units = [], generated = {}, flags = [], lenient } = job;
    const { toolchain } = this.context;
    const kind = await this.kind();
    if ("cause" in kind) return kind;
    const ours = Object.entries(generated).flatMap(([name, text]): [string, Uint8Array][] =>
      text === undefined ? [] : [[name + this.dialect.units[0], Buffer.from(text)]],
    );
    const { files } = sources.task;
    const folders = new Set([".", ...[...files.keys()].filter(sources.isHeader).map(posix.dirname)]);
    const command = [
      ...(extra.has(LEADING) ? ["-include", `../support/${LEADING}`] : []),
      ...compileFlags(toolchain, this.dialect, kind, lenient),
      // After the system's, so that a student's own time.h does not stand in for <time.h>.
      ...["-iquote", ".", ...[...folders].flatMap((folder) => ["-idirafter", `./${folder}`])],
      ...(kind.family === "clang" ? ["-Qunused-arguments"] : []),
      ...(this.dialect.flagsForCode?.(kind, (pattern) => sources.find(pattern)) ?? []),
      ...flags,
      ...units.map(asOperand),
      ...ours.map(([name]) => `../support/${name}`),
      ...args,
    ];
    return madeFrom(await this.run(command, files, new Map([...ours, ...extra])), product);
  }

  /** A header of the job's first includes, and its precompiled form. */
  private async leadingFor({ sources, units = [], generated = {}, flags = [] }: Job): Promise<Tree | undefined> {
    const { toolchain } = this.context;
    const kind = await this.kind();
    const { headerKind } = this.dialect;
    // With folders of its own to search, a spec may let a student's header stand in for the system's.
    const isUsual = !("cause" in kind) && kind.family === "gcc" && !toolchain.flags.some((one) => /^-[Ii]/.test(one));
    if (!isUsual || headerKind === undefined) return undefined;
    const [unit = ""] = units;
    const headers = leadingHeaders(Object.values(generated)[0] ?? sources.text(unit), unit, sources);
    if (headers.length === 0) return undefined;
    const text = Buffer.from(headers.map((name) => `#include <${name}>\n`).join(""));
    const args = [...compileFlags(toolchain, this.dialect, kind, true), ...flags];
    const bytes = await this.precompiled.find(`${text}${args}`, async () => {
      const command = [...args, "-x", headerKind, `../support/${LEADING}`, "-o", OBJECT];
      const limits = { ...toolchain.buildLimits, disk: LARGEST_PRECOMPILED };
      const made = madeFrom(await this.run(command, new Map(), new Map([[LEADING, text]]), limits), OBJECT);
      return made instanceof Uint8Array ? made : undefined;
    });
    return (
      bytes &&
      new Map([
        [LEADING, text],
        [`${LEADING}.gch`, bytes],
      ])
    );
  }

  /** `cc` may be GCC or Clang, whatever it is called. */
  private kind(): Promise<CompilerKind | Fault> {
    return this.kinds("", async () => {
      const empty = new Map([["empty.c", new Uint8Array()]]);
      const ran = await this.run(["-dM", "-E", "-x", "c", "empty.c"], empty);
      const made = this.required(madeFrom(ran), "an empty file");
      if ("cause" in made) return made;
      const macro = (name: string): string | undefined => ran.observation.stdout.match(`#define ${name} (\\d+)`)?.[1];
      const clang = macro("__clang_major__");
      return { family: clang === undefined ? "gcc" : "clang", major: Number(clang ?? macro("__GNUC__") ?? 0) };
    });
  }

  /** Goldstar's own code and the spec's libraries are the same for every student, so they are compiled once. */
  private sharedObject(source: RuntimePart | string): Promise<Uint8Array | Fault> {
    const isLibrary = typeof source === "string";
    const name = isLibrary ? source : source.files[0];
    const given = Object.entries(isLibrary ? {} : (source.given ?? {}));
    return this.shared(name + hashData(given), async () => {
      const { toolchain } = this.context;
      const kind = await this.kind();
      if ("cause" in kind) return kind;
      const machine = toolchain.flags.filter((flag) => /^-(m|stdlib)/.test(flag));
      const own = ["-pipe", "-w", "-fexceptions", ...(name.endsWith(".c") ? ["-x", "c"] : []), ...machine];
      const flags = isLibrary ? compileFlags(toolchain, this.dialect, kind, true) : own;
      const support = isLibrary ? new Map() : new Map(helperFiles(source.folder, source.files));
      for (const [path, text] of given) support.set(path, Buffer.from(text, "latin1"));
      const ran = await this.run([...flags, "-c", `../support/${name}`, "-o", OBJECT], new Map(), support);
      return this.required(madeFrom(ran, OBJECT), name);
    });
  }

  /** No student is to blame if this fails. */
  private required(made: Made, what: string): Uint8Array | Fault {
    if (made instanceof Uint8Array || "wallClock" in made) return made;
    const why = "refused" in made ? made.refused : made.reason;
    throw new GraderError(`The ${this.dialect.title} compiler cannot compile ${what}: ${why}`);
  }

  private run(args: readonly string[], files: Tree, support: Tree = new Map(), limits?: Limits): Promise<Ran> {
    const { tools, sandbox, toolchain, libraries } = this.context;
    const { compiler, folder, header } = this.dialect;
    const tool = toolNamed(tools, compiler);
    const reach = reachOf([tool, ...tools.values()]);
    const launch = {
      ...reach,
      command: [tool.path, ...args],
      // Plain quotes in messages, whatever the compiler.
      env: { ...reach.env, LC_ALL: "C" },
      files,
      support: new Map([...libraryFiles(libraries), ...helperFiles(folder, [header]), ...support]),
      limits: limits ?? toolchain.buildLimits,
    };
    return runProcess(sandbox, { launch, builds: true }, "");
  }
}

function madeFrom({ observation, written }: Ran, product?: string): Made {
  const failure = buildFault(observation);
  if (failure !== undefined && observation.fault !== undefined) return failure;
  const made = product === undefined ? new Uint8Array() : written.get(product);
  return (failure === undefined ? made : undefined) ?? { refused: observation.stderr };
}
