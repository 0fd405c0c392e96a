import { hashBytes, hashData } from "../../../files/hash.ts";
import { asBuffer } from "../../../files/text.ts";
import type { Fault } from "../../../model/observation.ts";
import { remembering } from "../../building.ts";
import type { CompilerPool } from "../compiling/compiler-pool.ts";
import { type Diagnostic, unresolvedType } from "../compiling/diagnosis.ts";
import type { Jvm } from "../jvm.ts";
import { revealAbsent } from "../source/absent.ts";
import type { Unit } from "../source/class-index.ts";
import { type JavacCall, type JavacResult, type JavacSource, javac } from "./javac.ts";
import type { Project } from "./project.ts";

/** The parser gives these for a file, whatever is compiled with it. */
const SYNTAX_ERROR = /^(.* expected$|illegal (start of|character)|reached end of file|unclosed |not a statement$)/;

/** Calls of javac for one submission. It remembers each result. */
export class JavacCalls {
  private readonly jvm: Jvm;
  private readonly warm: CompilerPool | undefined;
  private readonly once = remembering<JavacResult>();
  private readonly wholes = new Map<string, JavacResult | Fault>();

  /** With `warm`, sources that compile are compiled there. Every error still comes from a new process. */
  constructor(jvm: Jvm, warm?: CompilerPool) {
    this.jvm = jvm;
    // The warm compiler is given text, so it cannot read bytes in the spec's encoding.
    this.warm = jvm.context.toolchain.flags.includes("-encoding") ? undefined : warm;
  }

  /**
   * The classes that `roots` need. An error that is placed after the project's files is a probe's. The classes of the
   * probes are there only if this was the first call to compile.
   */
  async compile(
    roots: readonly Unit[],
    project: Project,
    probes: readonly JavacSource[],
  ): Promise<JavacResult | Fault> {
    const { files } = project;
    const whole = await this.whole(files, probes);
    if (!("cause" in whole) && !breaks(whole, files)) return whole;
    // Where `javac *.java` fails, the cause may be in a file that this check does not need.
    const isInRoot = ({ source }: Diagnostic): boolean => roots.some((unit) => unit === files[source]?.unit);
    const diagnostics = "cause" in whole ? [] : whole.diagnostics.filter(isInRoot);
    return diagnostics.some(({ message }) => SYNTAX_ERROR.test(message))
      ? { diagnostics }
      : this.from(roots, project, false);
  }

  /** `javac Main.java`. It finds a class only in a file of that name, so the files that are mentioned may follow. */
  async from(roots: readonly Unit[], { files, classIndex }: Project, strict: boolean): Promise<JavacResult | Fault> {
    const compile = (units: ReadonlySet<Unit>): Promise<JavacResult | Fault> =>
      this.call({ sources: files, named: files.flatMap(({ unit, path }) => (units.has(unit) ? path : [])), strict });
    const first = await compile(new Set(roots));
    const isUnfound = (error: Diagnostic): boolean => classIndex.providing(unresolvedType(error) ?? "").length > 0;
    return "cause" in first || !first.diagnostics.some(isUnfound) ? first : compile(classIndex.closure(roots));
  }

  async call({ sources, named, known = [], strict = false }: JavacCall): Promise<JavacResult | Fault> {
    if (named.length === 0) return { diagnostics: [], classes: [] };
    const call = { sources, named, known, strict };
    const contents = [...contentsOf(sources), ...known.map(({ bytes }) => hashBytes(bytes))];
    const result = await this.once(
      hashData([contents, named, strict]),
      async () => (await this.inWarmCompiler(call)) ?? javac(this.jvm, call),
    );
    if ("cause" in result) return result;
    return {
      ...result,
      diagnostics: result.diagnostics.map((one) => ({ ...one, message: revealAbsent(one.message) })),
    };
  }

  /** `javac *.java`, which serves every check. The first one's probes join it, to save a call of their own. */
  private async whole(files: readonly JavacSource[], probes: readonly JavacSource[]): Promise<JavacResult | Fault> {
    const key = hashData(contentsOf(files));
    const sources = [...files, ...probes];
    const result = this.wholes.get(key) ?? (await this.call({ sources, named: sources.map(({ path }) => path) }));
    if ("cause" in result ? !result.wallClock : result.classes || breaks(result, files)) this.wholes.set(key, result);
    return result;
  }

  /** It has no source path, so it takes only a call that names every source. */
  private async inWarmCompiler({ sources, named, known }: JavacCall): Promise<JavacResult | undefined> {
    if (this.warm === undefined || named.length < sources.length) return undefined;
    const texts = sources.map(({ path, bytes }) => ({ path, text: asBuffer(bytes).toString() }));
    const made = await this.warm.compile({ goal: "strict", sources: texts, known });
    return "cause" in made || made.diagnostics.some(({ error }) => error) ? undefined : made;
  }
}

function breaks({ diagnostics }: JavacResult, files: readonly JavacSource[]): boolean {
  return diagnostics.some(({ error, source }) => error && source < files.length);
}

function contentsOf(sources: readonly JavacSource[]): string[][] {
  return sources.map(({ path, bytes }) => [path, hashBytes(bytes)]);
}
