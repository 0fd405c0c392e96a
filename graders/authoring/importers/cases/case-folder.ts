import { asBuffer } from "../../../files/text.ts";
import { languageNamed } from "../../../languages/table.ts";
import type { Tree } from "../../../model/data.ts";
import { UsageError } from "../../../model/errors.ts";
import { listOf } from "../../../submissions/paths.ts";
import type { Importer } from "../importer.ts";
import { topLevelOf, under, unlessEmpty } from "../rubric.ts";
import { commandsIn } from "../shell.ts";
import { solutionIn } from "../solution.ts";
import type { ImportSource } from "../source.ts";
import { isSourceIn, languageOfFile, languageOfFiles } from "../student-language.ts";
import { type Case, casesAmong, hasInput } from "./case-files.ts";
import { caseLines, isNamedFile } from "./case-lines.ts";

export const caseFolder: Importer = {
  name: "cases",
  title: "a folder of cases",
  sign: "files such as 1.in and 1.out, input1.txt and output1.txt, or 1/input and 1/output",
  recognises: (source) => source.named === undefined && casesAmong(source.paths()).some(hasInput),
  async read(source, request) {
    const cases = casesAmong(source.paths());
    const { rubric, total, fixtures, commands, leftOut, differences } = caseLines(source, cases);
    const reference = request.reference ?? solutionIn(source);
    const work = reference ?? source.tree();
    const language = request.language ?? languageOfFiles([...work.keys()]);
    const files = language === undefined ? [] : await sourcesOf(work, language);
    if (language === undefined || files.length === 0)
      throw new UsageError("The cases do not show which files students hand in. Give a solution with --reference.");
    const inCases = new Set(
      cases.filter(hasInput).flatMap(({ parts, unused }) => [...Object.values(parts), ...unused]),
    );
    const others = source.paths().filter((path) => !inCases.has(path) && !leftOut.some(({ place }) => place === path));
    const data = dataFor(
      source,
      cases,
      others.filter((path) => !files.includes(path)),
    );
    const unknown = others.filter(
      (path) =>
        !languageOfFile(path) &&
        !/(^|\/)(\.|readme|makefile)/i.test(path) &&
        ![...data.keys()].some((name) => name.endsWith(path)),
    );
    const text = `No case uses ${listOf(unknown)}. If a program reads such a file, add it to staff-files.`;
    return {
      spec: {
        language,
        files,
        "optional-files": unlessEmpty([...work.keys()].filter((path) => /^makefile$/i.test(path))),
        total,
        build: buildFor(language, files, commands),
        "staff-files": unlessEmpty(topLevelOf(data.keys()).map((file) => ({ file, from: `data/${file}` }))),
        rubric,
      },
      fixtures: new Map([...fixtures, ...under("inputs/data", data)]),
      reference,
      leftOut,
      differences: [...differences, ...(unknown[0] === undefined ? [] : [{ place: unknown[0], text }])],
    };
  },
};

/** The first is the one that starts the program. */
async function sourcesOf(work: Tree, language: string): Promise<string[]> {
  const starts = (await languageNamed(language)?.example())?.starts;
  const isMain = (path: string): number =>
    Number(starts?.test(asBuffer(work.get(path) ?? Buffer.of()).toString()) ?? false);
  return [...work.keys()].filter((path) => isSourceIn(language, path)).sort((a, b) => isMain(b) - isMain(a));
}

/** The files that the cases' commands and arguments name, where those look for them. */
function dataFor(source: ImportSource, cases: readonly Case[], others: readonly string[]): Tree {
  const said = cases.flatMap(({ parts }) =>
    [parts.command, parts.args, parts.before].flatMap((path) => (path ? source.text(path) : [])),
  );
  const words = said
    .join(" ")
    .split(/[\s<>|;&()'"=]+/)
    .map((word) => word.replace(/^\.\//, ""));
  const candidates = [
    ...others,
    ...cases.flatMap(({ parts }) => (isNamedFile(source, parts) ? (parts.stdin ?? []) : [])),
  ];
  return new Map(
    candidates.flatMap((path) =>
      // The commands may have run in the folder above, or in the one that holds the cases.
      words
        .filter((word) => word !== "" && (word === `${source.name}/${path}` || `/${path}`.endsWith(`/${word}`)))
        .map((word) => [word, source.bytes(path)] as const),
    ),
  );
}

/** Nothing is compiled for a case's own command. */
function buildFor(language: string, files: readonly string[], commands: readonly string[]): string | undefined {
  if (commands.length === 0) return undefined;
  if (language === "java") return "javac *.java";
  const started = commands.flatMap(commandsIn).map(({ words: [first = ""] }) => first);
  const program = started.find((word) => /^\.\/[\w-]+$/.test(word))?.slice(2);
  const units = files.filter((file) => !/\.h\w*$/.test(file)).join(" ");
  if (program === undefined) return undefined;
  return { c: `cc -o ${program} ${units} -lm`, cpp: `c++ -o ${program} ${units}` }[language];
}
