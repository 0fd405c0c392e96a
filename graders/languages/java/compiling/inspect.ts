import type { Location } from "../../../model/data.ts";
import type { DeclaredType } from "../../../model/declaration.ts";
import { GraderError } from "../../../model/errors.ts";
import { NOTHING_OBSERVED, type Observation } from "../../../model/observation.ts";
import { shorten } from "../../building.ts";
import type { Task } from "../../language.ts";
import { missingFile } from "../../missing.ts";
import { faulted } from "../../process.ts";
import { ClassIndex, type Unit } from "../source/class-index.ts";
import { packagesAreReal } from "../source/packages.ts";
import { sourcesOf } from "../source/sources.ts";
import { edited, lineAt } from "../source/tokens.ts";
import type { CompilerPool } from "./compiler-pool.ts";
import { compileFault, mismatchFault, printed } from "./diagnosis.ts";

const MOST_PRINTED = 20;

/** Compiles the files as they were handed in. They are only fitted to staff files, where the task has any. */
export async function compileAsIs(task: Task, paths: readonly string[], compilers: CompilerPool): Promise<Observation> {
  const absent = paths.find((path) => !task.files.has(path));
  if (absent !== undefined) return faulted(missingFile(absent, task.files));
  const sources = sourcesOf(task);
  const withStaff = sources.some(({ staff }) => staff);
  const classIndex = new ClassIndex(sources, task.sources, !withStaff || packagesAreReal(sources, task));
  const units = [...classIndex.closure(paths.flatMap((path) => classIndex.at(path) ?? []))];
  if (units.length === 0) return faulted({ cause: "missing", reason: "There is no Java file to compile." });
  const texts = units.map(({ source, text }) => ({ path: source.path, text: withStaff ? text : source.text }));
  const compilation = await compilers.compile({ goal: "strict", sources: texts });
  if ("cause" in compilation) return faulted(compilation);

  const located = compilation.diagnostics.slice(0, MOST_PRINTED).map((diagnostic) => {
    const [source, text = ""] = [units[diagnostic.source]?.source, texts[diagnostic.source]?.text];
    const words = source && !source.staff ? printed(diagnostic, source, text) : diagnostic.message;
    return `${words}\n`;
  });
  const stderr = located.join("");
  const errors = compilation.diagnostics.filter(({ error }) => error);
  const first = errors.find(({ source }) => units[source]?.source.staff === false) ?? errors[0];
  if (first === undefined) return { ...NOTHING_OBSERVED, stderr, exit: 0 };
  const source = units[first.source]?.source;
  const own =
    source &&
    (source.staff ? mismatchFault(first, sources) : compileFault(first, source, texts[first.source]?.text ?? ""));
  const fault = { cause: "does-not-compile" as const, reason: "The code does not compile.", ...own };
  return { ...NOTHING_OBSERVED, stderr, exit: 1, fault: { ...fault, detail: shorten(stderr.trimEnd()) } };
}

/** The student's own types. Bodies are emptied first, so that no mistake inside one hides a declaration. */
export async function declarationsOf(task: Task, compilers: CompilerPool): Promise<readonly DeclaredType[]> {
  const all = sourcesOf(task);
  const taken = new Set(all.flatMap(({ staff, outline }) => (staff ? [] : outline.types.map(({ name }) => name))));
  const sources = all.filter(({ staff, stem }) => !staff || !taken.has(stem));
  const classIndex = new ClassIndex(sources, task.sources, packagesAreReal(sources, task));
  const own = classIndex.units.filter(({ source, types }) => !source.staff && types.length > 0);
  const needed = classIndex.closure(own.filter(({ source }) => task.sources.includes(source.path)));

  const read = async (units: readonly Unit[]): Promise<DeclaredType[] | undefined> => {
    if (units.length === 0) return [];
    const texts = units.map(({ source, text, outline }) => ({
      path: source.path,
      text: edited(
        text,
        outline.bodies.map(({ start, end }) => ({ start, end, text: "{}" })),
      ),
    }));
    const compilation = await compilers.compile({ goal: "declarations", sources: texts });
    if ("wallClock" in compilation) throw new GraderError(compilation.reason);
    if ("cause" in compilation) return undefined;
    const placeOf = (source = -1, position = 0): Location | undefined => {
      const { path = "", text = "" } = texts[source] ?? {};
      return units[source]?.source.staff === false ? { file: path, line: lineAt(text, position) } : undefined;
    };
    return (compilation.types ?? []).flatMap(({ source, position, ...type }) => {
      const place = placeOf(source, position);
      const members = type.members.map(({ source, position, ...one }) => ({ ...one, ...placeOf(source, position) }));
      return place === undefined ? [] : [{ ...type, members, ...place }];
    });
  };
  return (await read([...classIndex.closure(own)])) ?? (await read([...needed])) ?? [];
}
