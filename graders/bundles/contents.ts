import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toolsNeeded } from "../checks/tools.ts";
import { validatorsOf } from "../checks/validated.ts";
import { readStaffTree } from "../files/disk.ts";
import { assetPath, builtFolder } from "../files/installation.ts";
import { LANGUAGE_NAMES, languageNamed, languageOf, languagesOf } from "../languages/table.ts";
import { sortTools } from "../languages/tools.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Action } from "../model/check.ts";
import type { Tree } from "../model/data.ts";
import { inEachLanguage } from "../model/in-language.ts";
import { parserAsset } from "../syntax/grammar.ts";

/** What the build says of each file in dist/programs/. */
interface Chunk {
  readonly imports: readonly string[];
  /** For one that is loaded on demand: its module, as a path below graders/. */
  readonly module?: string;
}

/** Parts that only some checks load. */
const NEEDED_BY: readonly (readonly [RegExp, (action: Action) => boolean])[] = [
  [/\/for-suites\//, ({ kind }) => kind === "suite" || kind === "student-tests"],
  [/^checks\/test-reports\//, (action) => "runner" in action],
  [/^checks\/query\//, ({ kind }) => kind === "query"],
  [/^syntax\/|\/syntax\.ts$/, ({ kind }) => kind === "source" || kind === "structure"],
];

/** A prebuilt program's code and assets, less every language that the assignment does not use. */
export async function contentsFor(program: string, assignment: Assignment): Promise<Tree> {
  const isUsed = usedBy(assignment);
  const folder = join(builtFolder(), "programs");
  const chunks = JSON.parse(readFileSync(join(folder, "chunks.json"), "utf8")) as Readonly<Record<string, Chunk>>;
  const code = new Set([`${program}.mjs`]);
  for (const file of code) {
    for (const next of chunks[file]?.imports ?? []) if (isUsed(chunks[next]?.module ?? "")) code.add(next);
  }
  const scripted = Object.keys(assignment.scripts).length > 0 ? ["script-thread.mjs"] : [];
  const named = ["build.json", ...scripted, ...(await parsersFor(assignment))];
  const assets = [...readStaffTree(assetPath(""))].filter(
    ([path]) => named.includes(path) || (/^(sandbox|languages)\//.test(path) && isUsed(path)),
  );
  return new Map([
    ...[...code].map((file) => [file, readFileSync(join(folder, file))] as const),
    ...assets.map(([path, bytes]) => [`assets/${path}`, bytes] as const),
  ]);
}

/** Says whether a path below graders/ is wanted. A language counts as used if a command starts one of its programs. */
function usedBy(assignment: Assignment): (path: string) => boolean {
  const { toolchain } = assignment;
  const started = sortTools(toolsNeeded(assignment), toolchain).requests.keys();
  const toolchains = [
    ...inEachLanguage(assignment),
    ...checksOf(assignment).flatMap(({ action }) => validatorsOf(action)),
  ].map((one) => one.toolchain);
  const used = [...toolchains.flatMap(languagesOf), ...started].map(({ name }) => name);
  const actions = checksOf(assignment).map(({ action }) => action);
  const unneeded = NEEDED_BY.filter(([, needs]) => !actions.some(needs)).map(([pattern]) => pattern);
  return (path) => {
    if (unneeded.some((pattern) => pattern.test(path))) return false;
    const [top, folder = "", below] = path.split("/");
    // The example of `init` holds a solution, and a course's first assignment may be that very example.
    return top !== "languages" || !LANGUAGE_NAMES.includes(folder) || (used.includes(folder) && below !== "example");
  };
}

async function parsersFor(assignment: Assignment): Promise<string[]> {
  const { readsDeclarations } = languageOf(assignment.toolchain);
  const kinds = checksOf(assignment).map(({ action }) => action.kind);
  if (!kinds.includes("source") && (readsDeclarations || !kinds.includes("structure"))) return [];
  const grammar = await languageNamed(assignment.toolchain.language)?.syntax?.();
  return grammar ? ["syntax/web-tree-sitter.wasm", ...Object.values(grammar.parsers).map(parserAsset)] : [];
}
