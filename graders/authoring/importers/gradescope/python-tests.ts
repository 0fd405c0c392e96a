import type { Node } from "web-tree-sitter";
import { nameOf } from "../../../submissions/paths.ts";
import { assignmentsIn, decoratorsOf, errorLineIn, lineOf, literalOf, partsOf, withTree } from "../code-values.ts";
import type { ImportSource } from "../source.ts";
import type { GradedTest, TestFile } from "./graded-test.ts";

/** The files that unittest would discover, or that use Gradescope's decorators where nothing is discovered. */
export async function pythonTests(source: ImportSource, top: string, paths: readonly string[]): Promise<TestFile[]> {
  const codes = new Map(paths.filter((path) => path.endsWith(".py")).map((path) => [path, source.text(top + path)]));
  const runners = [...codes.values()].filter((code) => code.includes("JSONTestRunner"));
  const folders = runners.flatMap((code) =>
    [
      ...code.matchAll(/discover\(\s*(?:start_dir\s*=\s*)?["'](?:\/autograder\/source|\.)?\/?([^"']*?)\/?["']\s*\)/g),
    ].map(([, folder]) => (folder ? `${folder}/` : "")),
  );
  const isRun = (path: string, code: string): boolean =>
    folders.length === 0
      ? /@(\w+\.)*(weight|partial_credit)\b/.test(code)
      : folders.some((folder) => path.startsWith(folder)) && nameOf(path).startsWith("test");
  const files = [...codes].filter(([path, code]) => isRun(path, code));
  const read = files.map(async ([path, code]) => ({
    path,
    tests: await withTree("python", code, (root) => {
      const line = errorLineIn(root);
      if (line !== undefined) throw source.problem(top + path, line, "this is not valid Python.");
      return testsIn(root, top + path);
    }),
  }));
  return (await Promise.all(read)).filter(({ tests }) => tests.length > 0);
}

function testsIn(root: Node, path: string): GradedTest[] {
  const constants = assignmentsIn(root);
  const classes = new Map(root.descendantsOfType("class_definition").map((node) => [nameIn(node), node]));
  // A later method replaces an earlier one of its name, and one that is inherited runs again.
  const methodsOf = (type: Node, below: readonly string[] = []): Map<string, Node> => {
    const parents = partsOf(type.childForFieldName("superclasses")).filter(({ text }) => !below.includes(text));
    const inherited = parents.flatMap(({ text }) =>
      classes.has(text) ? [...methodsOf(classes.get(text) as Node, [...below, text])] : [],
    );
    const own = partsOf(type.childForFieldName("body")).map((node) => node.childForFieldName("definition") ?? node);
    const methods = own.filter((node) => node.type === "function_definition" && nameIn(node).startsWith("test"));
    return new Map([...inherited, ...methods.map((node) => [nameIn(node), node] as const)]);
  };
  const cases = [...classes.values()].filter((type) =>
    /\w/.test(
      type.childForFieldName("superclasses")?.text.replace(/\b(object|type|Exception)\b|metaclass=.*/g, "") ?? "",
    ),
  );
  // A weight on a function that is no method belongs to tests that code makes, in a number that only running tells.
  const generated = root
    .descendantsOfType("function_definition")
    .filter((node) => decoratorsOf(node).has("weight") && node.parent?.parent?.parent?.type !== "class_definition")
    .map((node) => ({ name: nameIn(node), place: `${path}:${lineOf(node)}`, points: undefined }));
  const declared = cases.flatMap((type) =>
    [...methodsOf(type)].map(([name, method]) => {
      const decorators = decoratorsOf(method);
      const weight = decorators.get("weight") ?? decorators.get("partial_credit");
      const points = weight === undefined ? 0 : literalOf([...weight.values()][0], constants);
      const isRepeated = [...decorators.keys()].some((decorator) => /^(expand|parametrize|data)$/.test(decorator));
      return {
        name,
        place: `${path}:${lineOf(method)}`,
        points: typeof points === "number" && !isRepeated ? points : undefined,
        obstacle: /\bset_score\([^\n]*\brandom\b/.test(method.text)
          ? "it gives a random score, and a grade must be repeatable"
          : undefined,
        isLeaderboard: decorators.has("leaderboard") && weight === undefined,
      };
    }),
  );
  return declared.length === 0 ? [] : [...declared, ...generated];
}

function nameIn(definition: Node): string {
  return definition.childForFieldName("name")?.text ?? "";
}
