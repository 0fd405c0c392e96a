import type { Tree } from "../../../model/data.ts";
import { UsageError } from "../../../model/errors.ts";
import { folderOf, listOf, nameOf } from "../../../submissions/paths.ts";
import type { Importer } from "../importer.ts";
import { Installs } from "../installs.ts";
import { solutionIn } from "../solution.ts";
import type { ImportSource } from "../source.ts";
import { languageOfFile } from "../student-language.ts";
import { casesDraft } from "./cases-draft.ts";
import { javaTests } from "./java-tests.ts";
import { pythonTests } from "./python-tests.ts";
import { readScripts, type Scripts } from "./run-autograder.ts";
import { suiteDraft } from "./suite-draft.ts";

/** What only Gradescope, or the author, had a use for. */
const UNUSED =
  /(^|\/)(\.[^/]+|classes|target|build)\/|(^|\/)(\.[^/]+|LICENSE[^/]*|README[^/]*|index\.md|Pipfile[^/]*|Dockerfile|requirements\.txt|pom\.xml|make_autograder\.sh|autograder[^/]*\.zip|(junit|hamcrest|jh61b|jgrade|opentest4j|apiguardian)[^/]*\.jar|[^/]+\.class|deploy_key[^/]*|id_rsa[^/]*|ssh_config)$/i;

export const gradescope: Importer = {
  name: "gradescope",
  title: "a Gradescope autograder",
  sign: "run_autograder",
  recognises: (source) => topsIn(source).length > 0,
  async read(source, request) {
    const [top = "", second] = topsIn(source);
    if (second !== undefined)
      throw new UsageError(
        `${source.root} holds several autograders: ${listOf(topsIn(source))}. Give the path of one.`,
      );
    const installs = new Installs((path) => (source.has(top + path) ? source.text(top + path) : undefined));
    const scripts = readScripts(source, top, installs);
    const reference = request.reference ?? solutionIn(source, top);
    const all = source.paths(top).map((path) => path.slice(top.length));
    const files = studentFiles(source, top, scripts, reference);
    // A folder with a copy of the students' files holds a solution or a sample, which students must never get.
    const copies = all.filter((path) => files.some((file) => nameOf(path) === nameOf(file)));
    const samples = copies
      .filter((path) => !files.includes(path) && !/^(src|tests?)\//.test(path))
      .map(folderOf)
      .filter(Boolean);
    const paths = all.filter(
      (path) =>
        !UNUSED.test(path) &&
        !scripts.scripts.has(path) &&
        !copies.includes(path) &&
        !samples.some((folder) => path.startsWith(folder)),
    );
    const inJava = await javaTests(source, top, paths);
    const tests = inJava.length > 0 ? inJava : await pythonTests(source, top, paths);
    const language = inJava.length > 0 ? "java" : "python";
    const found = { source, top, files, paths, scripts, installs };
    return { ...(tests.length > 0 ? suiteDraft(found, language, tests) : casesDraft(found)), reference };
  },
};

/** The topmost folders that hold a `run_autograder`. */
function topsIn(source: ImportSource): string[] {
  const paths = source.named === undefined ? source.paths() : [source.named];
  const folders = paths.filter((path) => nameOf(path) === "run_autograder").map(folderOf);
  return folders.filter((folder) => !folders.some((above) => above !== folder && folder.startsWith(above)));
}

function studentFiles(source: ImportSource, top: string, scripts: Scripts, reference: Tree | undefined): string[] {
  const lists = source
    .paths(top)
    .filter((path) => path.endsWith(".py"))
    .flatMap((path) => [...source.text(path).matchAll(/check_submitted_files\(\s*\[([^\]]*)\]/g)]);
  const checked = lists.flatMap(([, list = ""]) =>
    [...list.matchAll(/["']([^"']+)["']/g)].map(([, name = ""]) => name),
  );
  const solved = [...(reference?.keys() ?? [])].filter(
    (path) => languageOfFile(path) !== undefined && !/(^|\/)(tests?[_/]|run_tests)/.test(path),
  );
  const named = scripts.files.filter((file) => !file.includes("*"));
  const isWhole = named.length > 0 && named.length === scripts.files.length;
  const files = isWhole
    ? named
    : ([[...named, ...checked], solved, scripts.files].find((some) => some.length > 0) ?? []);
  if (files.length === 0)
    throw new UsageError(
      "run_autograder does not name the files that students hand in. Give a solution with --reference.",
    );
  return [...new Set(files)];
}
