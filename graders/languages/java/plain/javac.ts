import { delimiter } from "node:path";
import { bytesToText } from "../../../files/text.ts";
import type { Fault } from "../../../model/observation.ts";
import { CLASSES_FOLDER, type ClassFile, classFiles } from "../bytecode/class-file.ts";
import { gaveUp, refusedOptions } from "../compiling/compiler-failure.ts";
import type { Diagnostic } from "../compiling/diagnosis.ts";
import { PLAIN_OPTIONS, QUICK_JVM } from "../jdk.ts";
import type { Jvm } from "../jvm.ts";

/** A file for javac, at the path where its package puts it. `text` is what `bytes` say. */
export interface JavacSource {
  readonly path: string;
  readonly text: string;
  readonly bytes: Uint8Array;
}

export interface JavacCall {
  /** All are on the source path. */
  readonly sources: readonly JavacSource[];
  /** The paths that are given on the command line. */
  readonly named: readonly string[];
  readonly known?: readonly ClassFile[];
  readonly strict?: boolean;
}

export interface JavacResult {
  readonly diagnostics: readonly Diagnostic[];
  /** None if there was an error. */
  readonly classes?: readonly ClassFile[];
}

/** No package can have this name. */
const OUTPUT = "class-files";
const LARGEST_LOG = 64 * 2 ** 20;
const EXIT = { compiled: 0, errors: 1, badOptions: 2 };
const HEADING = /^(?:(?:\.[\\/])?(.+\.java):(\d+): )?(error|warning): (.*)/;

/** Runs the JDK's command-line compiler in a new process. A fault means that the sources are more than it can take. */
export async function javac(
  jvm: Jvm,
  { sources, named, known = [], strict = false }: JavacCall,
): Promise<JavacResult | Fault> {
  const { sandbox, toolchain } = jvm.context;
  const classPath = [`../support/${CLASSES_FOLDER}`, (await jvm.helpers()).jar, ...jvm.libraries].join(delimiter);
  const launch = await jvm.launch({
    program: "compiler",
    flags: QUICK_JVM,
    // This is what the javac command runs. Started by its name, it can use the compiler's start-up archive.
    main: "com.sun.tools.javac.Main",
    args: [
      ...["-encoding", "UTF-8", ...jvm.javacOptions(strict), ...PLAIN_OPTIONS],
      ...["-cp", classPath, "-sourcepath", ".", "-Xprefer:source", "-d", OUTPUT],
      ...named.map((path) => `./${path}`),
    ],
    limits: { ...toolchain.buildLimits, output: LARGEST_LOG },
  });
  const box = await sandbox.start({
    ...launch,
    files: new Map(sources.map(({ path, bytes }) => [path, bytes])),
    support: new Map([...(launch.support ?? []), ...classFiles(known)]),
    input: new Uint8Array(),
  });
  try {
    await box.wait("end");
    const ending = await box.stop();
    const log = bytesToText(box.take().stderr);
    const exit = ending.exceeded === undefined ? ending.exit : null;
    if (exit === EXIT.badOptions) throw refusedOptions(log.split("\n", 1)[0] ?? "");
    if (exit !== EXIT.compiled && exit !== EXIT.errors) return gaveUp(ending, log, toolchain.buildLimits);
    const diagnostics = diagnosticsIn(log, sources);
    if (exit === EXIT.errors) {
      return diagnostics.some(({ error }) => error) ? { diagnostics } : gaveUp(ending, log, toolchain.buildLimits);
    }
    const classes = [...box.written()].flatMap(([path, bytes]) => {
      const name = path.match(/^[^/]+\/(.+)\.class$/)?.[1]?.replaceAll("/", ".");
      return name === undefined ? [] : { name, bytes: Buffer.from(bytes) };
    });
    return { diagnostics, classes };
  } finally {
    await box.dispose();
  }
}

/** A diagnostic is a heading, the source's line, a caret, and then the rest of its message, indented. */
function diagnosticsIn(log: string, sources: readonly JavacSource[]): Diagnostic[] {
  const lines = log.split(/\r?\n/);
  const diagnostics: Diagnostic[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [, path, line = 1, kind, first] = lines[at]?.match(HEADING) ?? [];
    if (first === undefined) continue;
    const column = path !== undefined && /^\s*\^$/.test(lines[at + 2] ?? "") ? lines[at + 2]?.indexOf("^") : undefined;
    if (column !== undefined) at += 2;
    const message = [first];
    while (lines[at + 1]?.startsWith(" ")) message.push(lines[++at] ?? "");
    const source = sources.findIndex((one) => one.path === path?.replaceAll("\\", "/"));
    const before = sources[source]?.text.split("\n", Number(line) - 1) ?? [];
    const position = before.reduce((sum, text) => sum + text.length + 1, column ?? 0);
    diagnostics.push({ error: kind === "error", source, position, message: message.join("\n") });
  }
  return diagnostics;
}
