import { rmSync, statSync } from "node:fs";
import { delimiter } from "node:path";
import type { Limits } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import type { Launch } from "../../sandbox/sandbox.ts";
import type { RuntimeContext, Tool } from "../language.ts";
import { reachOf } from "../process.ts";
import { libraryFiles } from "../support.ts";
import { type HelperProgram, type Helpers, loadHelpers, makeArchives } from "./helpers.ts";
import { SMALL_JVM } from "./jdk.ts";

const MB = 2 ** 20;
/** What a JVM needs beside its heap: classes, compiled code, stacks and its own threads. */
const OWN_MEMORY = 256 * MB;
const OWN_THREADS = 20;
const SMALLEST_HEAP = 8 * MB;

/** A run that starts this many JVMs is likely a whole class, for which start-up archives pay. */
const LAUNCHES_BEFORE_ARCHIVES = 8;

const PINNED = [
  "-Xss8m",
  ...["file", "stdout", "stderr", "stdin", "sun.stdout", "sun.stderr"].map((name) => `-D${name}.encoding=UTF-8`),
  "-Duser.language=en",
  "-Duser.country=US",
  "-Duser.timezone=UTC",
  "-Duser.home=../home",
  "-Djava.io.tmpdir=../tmp",
  "-Djava.awt.headless=true",
  "-XX:ActiveProcessorCount=2",
  "-XX:+DisableAttachMechanism",
  "-XX:+SuppressFatalErrorMessage",
  "-XX:-OmitStackTraceInFastThrow",
];

/** The archive is used where it lies: moving it to a random address rewrites most of its pages at every start. */
const SHARING = [
  "-Xshare:auto",
  "-XX:+IgnoreUnrecognizedVMOptions",
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:ArchiveRelocationMode=0",
];

export const FAST_ROUTE_FLAGS = [
  ...SMALL_JVM,
  // Each check loads its classes afresh, so compiling a method that is called a few hundred times seldom pays.
  "-XX:Tier3InvocationThreshold=2000",
  "-XX:Tier3MinInvocationThreshold=100",
  "-XX:Tier3CompileThreshold=10000",
  // Without the optimising compiler, a long loop takes up to five times as long. A short check does not wait for it.
  "-XX:Tier4InvocationThreshold=1000000",
  "-XX:Tier4MinInvocationThreshold=100000",
  "-XX:Tier4CompileThreshold=2000000",
  "-XX:Tier4BackEdgeThreshold=4000000",
  // Identity hashes count up, so that they are the same in every run.
  "-XX:+UnlockExperimentalVMOptions",
  "-XX:hashCode=3",
  "-Dsun.reflect.inflationThreshold=2000",
];

/** One JVM to start. */
export interface JvmStart {
  /** Whose start-up archive suits it. */
  readonly program: HelperProgram;
  readonly flags: readonly string[];
  /** What follows Goldstar's own jar. */
  readonly classPath?: readonly string[];
  readonly main: string;
  readonly args: readonly string[];
  /** The program's. The JVM's own needs come on top. */
  readonly limits: Limits;
}

/** How the JDK is started for one assignment. */
export class Jvm {
  readonly context: RuntimeContext;
  /** The spec's libraries and JUnit, as a sandboxed program reaches them. */
  readonly libraries: readonly string[];
  private loading: Promise<Helpers> | undefined;
  private archiving: Promise<unknown> | undefined;
  private launches = 0;

  constructor(context: RuntimeContext) {
    this.context = context;
    const names = [...context.libraries.keys()];
    const junit = context.tools.get("junit5");
    this.libraries = [
      ...names.filter((name) => /\.(jar|zip)$/i.test(name)).map((name) => `../support/lib/${name}`),
      ...(names.length > 0 ? ["../support/lib/"] : []),
      ...(junit ? [junit.path] : []),
    ];
  }

  /** Such as 17. */
  get feature(): number {
    return Number.parseInt(this.tool("java").version, 10);
  }

  /** The release that the spec's `version` asks for, such as 11. */
  get release(): number | undefined {
    const release = this.context.toolchain.version?.replace(/^1\./, "").match(/^\d+/)?.[0];
    return release === undefined ? undefined : Number(release);
  }

  get previews(): boolean {
    return this.context.toolchain.flags.includes("--enable-preview");
  }

  /** The spec's options for javac. `-Werror` counts only where `strict`. */
  javacOptions(strict: boolean): string[] {
    const { release } = this;
    // For the JDK's own version --release changes nothing that matters here, and slows every compile.
    const needsRelease = release !== undefined && (release !== this.feature || this.previews);
    return [
      ...(needsRelease ? ["--release", String(release)] : []),
      ...this.context.toolchain.flags.filter((flag) => strict || flag !== "-Werror"),
      "-Xlint:-options,-path",
      ...(strict ? [] : ["-nowarn", "-Xdiags:verbose", "-Xmaxerrs", "2000"]),
    ];
  }

  helpers(): Promise<Helpers> {
    this.loading ??= loadHelpers(this.tool("java"), this.tool("javac"));
    return this.loading;
  }

  /** Makes the start-up archives, unless an earlier run has. */
  archive(): Promise<unknown> {
    this.archiving ??= this.helpers().then((helpers) => makeArchives(this.tool("java"), helpers));
    return this.archiving;
  }

  async launch({ program, flags, classPath = [], main, args, limits }: JvmStart): Promise<Omit<Launch, "input">> {
    const java = this.tool("java");
    if (++this.launches >= LAUNCHES_BEFORE_ARCHIVES) await this.archive();
    const { folder, jar, archives } = await this.helpers();
    const junit = this.context.tools.get("junit5");
    const reach = reachOf(junit ? [java, junit] : [java]);
    const hasArchive = (statSync(archives[program], { throwIfNoEntry: false })?.size ?? 0) > 0;
    const heap = Math.max(limits.memory, SMALLEST_HEAP);
    const options = [
      ...flags,
      ...PINNED,
      `-Xmx${Math.ceil(heap / MB)}m`,
      ...(hasArchive ? [...SHARING, `-XX:SharedArchiveFile=${archives[program]}`] : []),
      ...(this.previews && program === "launcher" ? ["--enable-preview"] : []),
    ];
    return {
      ...reach,
      command: [java.path, ...options, "-cp", [jar, ...classPath].join(delimiter), main, ...args],
      files: new Map(),
      support: libraryFiles(this.context.libraries),
      readable: [...reach.readable, folder],
      limits: withRoomForJvm(limits),
    };
  }

  async close(): Promise<void> {
    const helpers = await this.loading?.catch(() => undefined);
    if (helpers?.temporary !== undefined) rmSync(helpers.temporary, { recursive: true, force: true });
  }

  private tool(name: string): Tool {
    const tool = this.context.tools.get(name);
    if (tool === undefined)
      throw new GraderError(`${name} is not installed. Run goldstar doctor to see how to get it.`);
    return tool;
  }
}

/** A program's limits, with what the JVM itself needs on top. */
export function withRoomForJvm(limits: Limits): Limits {
  const memory = Math.max(limits.memory, SMALLEST_HEAP) + OWN_MEMORY;
  return { ...limits, memory, processes: limits.processes + OWN_THREADS };
}
