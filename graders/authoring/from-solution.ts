import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Document, visit } from "yaml";
import { isFile, isFolder, readStaffTree, writeTree } from "../files/disk.ts";
import { asBuffer } from "../files/text.ts";
import { openWholeGrader } from "../grading/grader.ts";
import type { Language } from "../languages/language.ts";
import type { Draft, Example } from "../languages/parts.ts";
import { isNotebook, LANGUAGES } from "../languages/table.ts";
import type { Tree } from "../model/data.ts";
import type { DeclaredMember, DeclaredType } from "../model/declaration.ts";
import { GraderError, UsageError } from "../model/errors.ts";
import { loadSpec } from "../spec/load.ts";
import { isJunk } from "../submissions/junk.ts";
import type { CourseFiles } from "./new-assignment.ts";

const BUILT = /(^|\/)(\.[^/]+|build)\//;
const NEXT_STEP = `
  # Behaviour comes next. The reference gives the answers, so a check needs only its input:
  # - id: behaviour
  #   points: 10
  #   checks:
  #     - { id: example, run: { args: [], stdin: "" } }
  #
  # To call a function instead, give a check a probe, such as probe: "show(area(2, 3))".
  # If the function must be imported first, put that code in the line's setup.
`;

/** A spec that lists a solution's files and declarations, with the solution as its reference. */
export async function draftFrom(id: string, solution: string, given: Language | undefined): Promise<CourseFiles> {
  const all = readSolution(solution);
  const language = given ?? (await languageOfNotebooks(all)) ?? languageIn(all, solution);
  const sources = withoutCommonFolder(sourcesIn(all, language));
  const example = await language.example();
  if (sources.size === 0 && !(example.notebook && [...all.keys()].some(isNotebook)))
    throw new UsageError(`${solution} holds no ${language.name} source file.`);
  const drafted = example.draft?.(withoutCommonFolder(all));
  if (drafted !== undefined) return filesOfDraft(id, language, withoutCommonFolder(all), drafted);
  const starts = (name: string): number =>
    Number(example.starts?.test(asBuffer(sources.get(name) as Uint8Array).toString()) ?? false);
  // The first file is the one that a run starts.
  const head = {
    id,
    title: id,
    language: language.name,
    files: [...sources.keys()].sort((a, b) => starts(b) - starts(a)),
  };
  const checks = (await declarationsOf(head, sources)).flatMap((type) => structureCheck(type, example));
  if (checks.length === 0)
    throw new UsageError(`${solution} declares no type or function to draft a check from. Run init without --from.`);
  const distinct = [...new Map(checks.map((check) => [check.id, check])).values()];
  const document = new Document({
    ...head,
    rubric: [{ id: "design", title: "Declares what the handout names", points: distinct.length, checks: distinct }],
  });
  document.commentBefore =
    " yaml-language-server: $schema=spec.schema.json\n A draft. Cut what your handout does not ask for: a student who names a helper otherwise must lose nothing.";
  visit(document, {
    Pair: (_, { key, value }) =>
      void (["files", "parents"].includes(String(key)) && Object.assign(value as object, { flow: true })),
  });
  return new Map<string, string | Uint8Array>([
    [`specs/${id}.yaml`, document.toString({ lineWidth: 0, flowCollectionPadding: false }) + NEXT_STEP],
    ...[...sources].map(([name, bytes]) => [`reference/${id}/${name}`, bytes] as const),
  ]);
}

function filesOfDraft(
  id: string,
  { name }: Language,
  solution: Tree,
  { spec, files, inputs, advice }: Draft,
): CourseFiles {
  const document = new Document({ id, title: id, language: name, files, ...spec });
  document.commentBefore = ` yaml-language-server: $schema=spec.schema.json\n A draft. Add titles, and hidden checks on other data.${advice ? `\n ${advice}` : ""}`;
  const below = (folder: string, names: readonly string[]): [string, Uint8Array][] =>
    names.map((file) => [`${folder}/${file}`, solution.get(file) as Uint8Array]);
  return new Map<string, string | Uint8Array>([
    [`specs/${id}.yaml`, document.toString({ lineWidth: 0 })],
    ...below(`reference/${id}`, files),
    ...below(`fixtures/${id}/inputs`, inputs),
  ]);
}

function readSolution(path: string): Tree {
  if (isFile(path)) return new Map([[basename(path), readFileSync(path)]]);
  if (!isFolder(path)) throw new UsageError(`There is no folder or file at ${path}.`);
  return new Map([...readStaffTree(path)].filter(([name]) => !BUILT.test(name) && !isJunk(name)));
}

function sourcesIn(files: Tree, { extensions }: Language): Tree {
  return new Map([...files].filter(([name]) => extensions.some((extension) => name.endsWith(extension))));
}

async function languageOfNotebooks(files: Tree): Promise<Language | undefined> {
  const hasSources = LANGUAGES.some((language) => sourcesIn(files, language).size > 0);
  if (hasSources || ![...files.keys()].some(isNotebook)) return undefined;
  for (const language of LANGUAGES) if ((await language.example()).notebook) return language;
  return undefined;
}

/** Where one language builds on another, a solution is in the upper one only if it has files that the lower lacks. */
function languageIn(files: Tree, path: string): Language {
  const count = (language: Language): number => sourcesIn(files, language).size;
  const present = LANGUAGES.filter((one) => count(one) > Math.max(0, ...(one.uses ?? []).map(count)));
  const [language, second] = present.filter((one) => !present.some(({ uses }) => uses?.includes(one)));
  if (language !== undefined && second === undefined) return language;
  const held = language && second ? `both ${language.name} and ${second.name}` : "no source that Goldstar knows";
  throw new UsageError(`${path} holds ${held}. Give --language.`);
}

function withoutCommonFolder(files: Tree): Tree {
  const [first = ""] = files.keys();
  const top = first.slice(0, first.indexOf("/") + 1);
  if (top === "" || ![...files.keys()].every((name) => name.startsWith(top))) return files;
  return withoutCommonFolder(new Map([...files].map(([name, bytes]) => [name.slice(top.length), bytes])));
}

/** What a structure check would see, so that the draft is sure to pass on its own reference. */
async function declarationsOf(head: object, files: Tree): Promise<readonly DeclaredType[]> {
  const scratch = mkdtempSync(join(tmpdir(), "goldstar-init-"));
  try {
    const rubric = [{ id: "read", points: 1, checks: [{ id: "all", structure: [{ type: "Any" }] }] }];
    writeTree(scratch, new Map([["read.yaml", Buffer.from(JSON.stringify({ ...head, rubric }))]]));
    const grader = await openWholeGrader((await loadSpec(join(scratch, "read.yaml"))).assignment, {
      jobs: 1,
      secret: [],
    });
    const work = { files, folder: files, origins: {}, missing: [], misnamed: [], notes: [] };
    const { "read/all": observed } = await grader.observe(work).finally(() => grader.close());
    if (observed?.kind !== "observed") throw new GraderError(`The solution could not be read. ${observed?.reason}`);
    return observed.observation.values[0]?.value as readonly DeclaredType[];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function structureCheck(type: DeclaredType, example: Example): { id: string; title: string; structure: object[] }[] {
  const { name, kind, file } = type;
  // Private members, and a file's own variables, are each student's choice.
  const shown = type.members.filter(
    (member) => member.visibility !== "private" && (name !== "" || member.kind !== "field"),
  );
  const members = [...new Set(shown.map((member) => written(member, name, example.statesVisibility === true)))];
  if (type.visibility === "private" || (name === "" && members.length === 0)) return [];
  const parents = type.parents.filter((parent) => !example.impliedParents?.includes(parent));
  const entry = {
    type: name || undefined,
    kind: name ? kind : undefined,
    parents: parents.length > 0 ? parents : undefined,
    members: members.length > 0 ? members : undefined,
  };
  const id = (name || file)
    .replace(/([a-z])([A-Z])/g, "$1-$2")
    .replace(/[^A-Za-z0-9]+/g, "-")
    .replace(/^-/, "")
    .toLowerCase();
  return [{ id, title: name === "" ? `The functions of ${file}` : `${name} and its members`, structure: [entry] }];
}

function written(
  { kind, name, visibility, modifiers, type, parameters }: DeclaredMember,
  owner: string,
  statesVisibility: boolean,
): string {
  const words = [
    statesVisibility && visibility !== "package" && visibility,
    modifiers.includes("static") && "static",
    kind !== "constructor" && type,
    statesVisibility && kind === "constructor" ? owner : name,
  ];
  return words.filter(Boolean).join(" ") + (kind === "field" ? "" : `(${parameters.join(", ")})`);
}
