import { type Fault, NOTHING_OBSERVED, type Observation } from "../../../model/observation.ts";
import { shorten } from "../../building.ts";
import type { Task } from "../../language.ts";
import { missingFile } from "../../missing.ts";
import { faulted } from "../../process.ts";
import { ClassIndex, type Unit } from "../source/class-index.ts";
import { packagesAreReal } from "../source/packages.ts";
import { type Source, sourcesOf } from "../source/sources.ts";
import { holds } from "../source/tokens.ts";
import type { CompilerPool } from "./compiler-pool.ts";
import { compileFault, type Diagnostic, mismatchFault, printed } from "./diagnosis.ts";

/** A source, and the text that the compiler was given for it. */
export interface CompiledText {
  readonly source: Source;
  readonly text: string;
}

const MOST_PRINTED = 20;

/** Compiles the files as they were handed in. They are only fitted to staff files, where the task has any. */
export async function compileAsIs(task: Task, paths: readonly string[], compilers: CompilerPool): Promise<Observation> {
  const sources = sourcesOf(task);
  const withStaff = sources.some(({ staff }) => staff);
  const classIndex = new ClassIndex(sources, task.sources, !withStaff || packagesAreReal(sources, task));
  const roots = unitsAt(paths, task, classIndex);
  if ("cause" in roots) return faulted(roots);
  const texts = [...classIndex.closure(roots)].map(({ source, text }) => ({
    path: source.path,
    source,
    text: withStaff ? text : source.text,
  }));
  const compilation = await compilers.compile({ goal: "strict", sources: texts });
  return "cause" in compilation ? faulted(compilation) : compileObservation(compilation.diagnostics, texts);
}

export function unitsAt(paths: readonly string[], { files }: Task, classIndex: ClassIndex): Unit[] | Fault {
  const absent = paths.find((path) => !files.has(path));
  if (absent !== undefined) return missingFile(absent, files);
  const units = paths.flatMap((path) => classIndex.at(path) ?? []);
  return units.length > 0 ? units : { cause: "missing", reason: "There is no Java file to compile." };
}

/** What javac prints, without the staff's code. */
export function compileObservation(diagnostics: readonly Diagnostic[], texts: readonly CompiledText[]): Observation {
  const located = diagnostics.slice(0, MOST_PRINTED).map((diagnostic) => {
    const { source, text = "" } = texts[diagnostic.source] ?? {};
    return `${source && !source.staff ? printed(diagnostic, source, text) : diagnostic.message}\n`;
  });
  const stderr = located.join("");
  const fault = firstFault(diagnostics, texts);
  if (fault === undefined) return { ...NOTHING_OBSERVED, stderr, exit: 0 };
  return { ...NOTHING_OBSERVED, stderr, exit: 1, fault: { ...fault, detail: shorten(stderr.trimEnd()) } };
}

/** An error in the student's code comes first, since one in the staff's may only follow from it. */
export function firstFault(
  diagnostics: readonly Diagnostic[],
  texts: readonly CompiledText[],
  namesMethod = false,
): Fault | undefined {
  const errors = diagnostics.filter(({ error }) => error);
  const first = errors.find(({ source }) => texts[source]?.source.staff === false) ?? errors[0];
  if (first === undefined) return undefined;
  const { source, text = "" } = texts[first.source] ?? {};
  if (source === undefined) {
    return { cause: "does-not-compile", reason: "The code does not compile.", detail: shorten(first.message) };
  }
  if (source.staff)
    return mismatchFault(
      first,
      texts.map((one) => one.source),
    );
  const method = source.outline.bodies.find((body) => namesMethod && holds(body, first.position));
  return compileFault(first, source, text, method?.name);
}
