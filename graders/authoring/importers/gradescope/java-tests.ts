import type { Node } from "web-tree-sitter";
import { stemOf } from "../../../submissions/paths.ts";
import { errorLineIn, lineOf, partsOf, withTree } from "../code-values.ts";
import type { ImportSource } from "../source.ts";
import type { GradedTest, TestFile } from "./graded-test.ts";

/** Gradescope's own code, for which Goldstar has stand-ins. */
const LIBRARY = /(^|\/)(jh61b|jgrade2?)\//;
const RUNNER = /\b(JUnitCore|SuiteClasses|GradedTest(Listener|Runner)\w*|LauncherFactory|jgrade2?\.Grade\w*)\b/;

export function isGradingCode(path: string, code: string): boolean {
  return LIBRARY.test(path) || (RUNNER.test(code) && !/@GradedTest\b/.test(code));
}

/** The classes with `@GradedTest` methods. Where a runner names some of them, the others never ran. */
export async function javaTests(source: ImportSource, top: string, paths: readonly string[]): Promise<TestFile[]> {
  const codes = paths
    .filter((path) => path.endsWith(".java") && !LIBRARY.test(path))
    .map((path) => [path, source.text(top + path)] as const);
  const runners = codes
    .filter(([path, code]) => isGradingCode(path, code))
    .map(([, code]) => code.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ""));
  const graded = codes.filter(([, code]) => /@GradedTest\b/.test(code));
  const named = graded.filter(([path]) => runners.some((code) => code.includes(`${stemOf(path)}.class`)));
  const read = graded.map(async (entry) => {
    const [path, code] = entry;
    const tests = await withTree("java", code, (root) => {
      const line = errorLineIn(root);
      if (line !== undefined) throw source.problem(top + path, line, "this is not valid Java.");
      return root.descendantsOfType("method_declaration").flatMap((method) => testOf(method, top + path, code));
    });
    const isRun = named.length === 0 || named.includes(entry);
    const unrun = { points: 0, obstacle: "the autograder's runner does not name its class" };
    return { path, tests: isRun ? tests : tests.map((test) => ({ ...test, ...unrun })) };
  });
  return (await Promise.all(read)).filter(({ tests }) => tests.length > 0);
}

function testOf(method: Node, path: string, code: string): GradedTest[] {
  const annotations = partsOf(partsOf(method).find(({ type }) => type === "modifiers"));
  const named = (name: RegExp): Node | undefined =>
    annotations.find((one) => name.test(one.childForFieldName("name")?.text ?? ""));
  const graded = named(/\bGradedTest$/);
  if (graded === undefined || named(/\b(Parameterized|Repeated)?Test$/) === undefined) return [];
  const pairs = partsOf(graded.childForFieldName("arguments"));
  const score = pairs.find((pair) => /^(max_score|points)$/.test(pair.childForFieldName("key")?.text ?? ""));
  const written = score?.childForFieldName("value")?.text ?? "1";
  const constant = /^[A-Za-z_]\w*$/.test(written)
    ? new RegExp(`\\b${written}\\s*=\\s*([^;]+);`).exec(code)?.[1]
    : written;
  const [top = Number.NaN, bottom = 1, more] = (constant ?? "?")
    .split("/")
    .map((part) => Number(part.trim().replace(/[dDfF]$/, "")));
  // Whole numbers divide without a remainder.
  const points = constant?.includes(".") ? top / bottom : Math.trunc(top / bottom);
  const isKnown = Number.isFinite(points) && more === undefined && named(/(Parameterized|Repeated)Test$/) === undefined;
  const name = method.childForFieldName("name")?.text ?? "";
  return [{ name, place: `${path}:${lineOf(method)}`, points: isKnown ? points : undefined }];
}
