import type { ClassIndex } from "../source/class-index.ts";
import { outlineOf } from "../source/outline.ts";
import type { CompilerPool } from "./compiler-pool.ts";
import type { Diagnostic } from "./diagnosis.ts";

/** A class of the student's that hides a library's class from staff code, as their `Map` hides `java.util.Map`. */
export interface NameClash {
  readonly name: string;
  /** The library's class. */
  readonly hidden: string;
  /** Staff cannot have meant the student's: it is in a file that the spec does not ask for, or is no annotation. */
  readonly isCertain: boolean;
}

/** Those that these errors in staff code are about. Where the code compiles, it means the student's class. */
export async function nameClashesIn(
  text: string,
  errors: readonly Diagnostic[],
  classIndex: ClassIndex,
  compilers: CompilerPool,
): Promise<NameClash[]> {
  const { names, imports, tokens } = outlineOf(text);
  const onDemand = imports.flatMap(({ name }) => name.match(/^([^ ]+)\.\*$/)?.[1] ?? []);
  const annotations = new Set(tokens.flatMap((token, at) => (tokens[at - 1]?.text === "@" ? token.text : [])));
  const candidates = [...names].flatMap((name) => {
    const [unit] = classIndex.providing(name);
    if (unit === undefined || unit.source.staff || imports.some((one) => one.name.endsWith(`.${name}`))) return [];
    if (!errors.some((error) => mentions(error, name))) return [];
    const isMisused = annotations.has(name) && !unit.source.text.includes("@interface");
    if (classIndex.asksFor(name) && !isMisused) return [];
    const isCertain = isMisused || !classIndex.expected.includes(unit.source.path);
    return ["java.lang", ...onDemand].map((owner) => ({ name, hidden: `${owner}.${name}`, isCertain }));
  });
  if (candidates.length === 0) return [];
  const sources = candidates.map(({ hidden }) => ({ path: "Import.java", text: `import ${hidden};` }));
  const compilation = await compilers.compile({ goal: "classes", sources });
  if ("cause" in compilation) return [];
  return candidates.filter((_, at) => !compilation.diagnostics.some(({ error, source }) => error && source === at));
}

export function mentions({ message }: Diagnostic, name: string): boolean {
  return message.split(/[^\w$]+/).includes(name);
}
