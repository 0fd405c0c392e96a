import { join } from "node:path";
import { UsageError } from "../../model/errors.ts";
import { loadSpec } from "../../spec/load.ts";
import { addToCourse, requireFreeId } from "../new-assignment.ts";
import type { Importer, Remark } from "./importer.ts";
import { ImportSource } from "./source.ts";
import { specText } from "./spec-text.ts";
import { IMPORTERS } from "./table.ts";

export interface ImportOptions {
  readonly id: string;
  /** A folder, file or archive that holds a solution. */
  readonly reference?: string;
  /** An importer's name, where detection picks the wrong one. */
  readonly format?: string;
  readonly language?: string;
  readonly assignment?: string;
}

export interface Imported {
  readonly id: string;
  /** What the source was taken for. */
  readonly title: string;
  /** Paths in the course. */
  readonly written: readonly string[];
  readonly leftOut: readonly Remark[];
  readonly differences: readonly Remark[];
  /** What must be put right in the new spec before it can be used. */
  readonly specProblems?: string;
}

/** Adds another grader's tests to the course, as an assignment. It runs none of them, and overwrites nothing. */
export async function importTests(course: string, path: string, options: ImportOptions): Promise<Imported> {
  const { id, language, assignment } = options;
  requireFreeId(course, id);
  const source = await ImportSource.open(path);
  const importer = importerFor(source, path, options.format);
  const given = options.reference === undefined ? undefined : await readReference(options.reference);
  const draft = await importer.read(source, { id, reference: given, language, assignment });
  const { leftOut } = draft;
  const links = source.brokenLinks.map((place) => ({
    place,
    text: "This link is broken or leads out of the folder, and was not followed.",
  }));
  const differences = [...draft.differences, ...links];
  const header = [
    "yaml-language-server: $schema=spec.schema.json",
    `Imported from ${importer.title}, ${source.named ?? source.name}.`,
    ...leftOut.map(({ place, text }) => `NOT IMPORTED, ${place}: ${text}`),
    ...differences.map(({ place, text }) => `Note, ${place}: ${text}`),
  ];
  const written = addToCourse(
    course,
    new Map<string, string | Uint8Array>([
      [`specs/${id}.yaml`, specText({ id, ...draft.spec }, header)],
      ...[...(given ?? draft.reference ?? [])].map(([name, bytes]) => inside(`reference/${id}`, name, bytes)),
      ...[...draft.fixtures].map(([name, content]) => inside(`fixtures/${id}`, name, content)),
    ]),
    { keepSchema: true },
  );
  const specProblems = await problemsIn(join(course, `specs/${id}.yaml`));
  return { id, title: importer.title, written, leftOut, differences, specProblems };
}

function importerFor(source: ImportSource, path: string, format: string | undefined): Importer {
  const names = IMPORTERS.map(({ name }) => name).join(", ");
  const candidates = IMPORTERS.filter(({ name }) => format === undefined || name === format);
  if (candidates.length === 0) throw new UsageError(`There is no format "${format}". These exist: ${names}.`);
  const importer = candidates.find((one) => one.recognises(source));
  if (importer !== undefined) return importer;
  const signs = candidates.map(({ title, sign }) => `\n  ${title}: ${sign}`).join("");
  throw new UsageError(`${path} holds no tests that Goldstar can import. It looked for:${signs}`);
}

async function readReference(path: string): Promise<Map<string, Uint8Array>> {
  const source = await ImportSource.open(path);
  const paths =
    source.named === undefined ? source.paths().filter((name) => !name.startsWith(".github/")) : [source.named];
  if (paths.length === 0) throw new UsageError(`The reference ${path} holds no files.`);
  return new Map(paths.map((name) => [name, source.bytes(name)]));
}

/** A name may come from the text of an imported file, which must have no say in where files are written. */
function inside<Content>(folder: string, name: string, content: Content): [string, Content] {
  if (name.split(/[\\/]/).includes(".."))
    throw new UsageError(`The tests name the file ${name}, which would lie outside ${folder}. Nothing was written.`);
  return [`${folder}/${name}`, content];
}

async function problemsIn(spec: string): Promise<string | undefined> {
  try {
    await loadSpec(spec);
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}
