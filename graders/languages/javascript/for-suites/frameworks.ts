// Suites for Jest and Vitest. They get those frameworks' own matchers, in a runner that reads no configuration.
import type { AnyNode } from "acorn";
import { transform } from "sucrase";
import { asBuffer } from "../../../files/text.ts";
import type { Tree } from "../../../model/data.ts";
import type { Task } from "../../language.ts";
import { helperFiles } from "../../support.ts";
import { edited, insertion, isFunction, type Parsed, walk } from "../source/tree.ts";
import { parsedFile, SOURCE } from "../work-folder.ts";

export interface FrameworkRun {
  readonly orders: { readonly framework: "jest" | "vitest"; readonly allCommonJs: boolean };
  readonly files: Tree;
  readonly support: Tree;
}

const PACKAGES = ["vitest", "@jest/globals"];

/** Undefined for a suite that `node:test` runs. `files` are the task's, as Node would get them. */
export function frameworkRun(task: Task, files: Tree): FrameworkRun | undefined {
  const framework = frameworkOf(task);
  if (framework === undefined) return undefined;
  const sources = [...files].flatMap(([name, bytes]) => {
    const parsed = SOURCE.test(name) ? parsedFile(name, bytes) : undefined;
    return parsed === undefined ? [] : [{ name, parsed }];
  });
  // As under both frameworks, a name that a module lacks then fails the tests that use it, and not the whole file.
  const allCommonJs = !sources.some(({ parsed }) => mustBeModule(parsed));
  const rewritten = (allCommonJs ? sources : []).map(({ name, parsed }) => [name, asCommonJs(parsed)] as const);
  const helpers = helperFiles("javascript/for-suites", [
    ...["run-tests.cjs", "declare.cjs", "mocks.cjs", "package.cjs"],
    `${framework}.cjs`,
  ]);
  const packages = PACKAGES.map((name) => [`node_modules/${name}/index.js`, helpers.get("package.cjs")] as const);
  return {
    orders: { framework, allCommonJs },
    files: new Map([...files, ...rewritten, ...(packages as [string, Uint8Array][])]),
    support: helpers,
  };
}

function frameworkOf({ entry, files, staffFiles }: Task): "jest" | "vitest" | undefined {
  if (entry.kind !== "suite") return undefined;
  const textOf = (names: Iterable<string>): string =>
    [...names].map((name) => asBuffer(files.get(name) ?? new Uint8Array()).toString()).join("\n");
  const tests = textOf(entry.files);
  if (/["']node:test["']/.test(tests)) return undefined;
  if (/["']vitest["']|\bvi\.\w+\(/.test(tests)) return "vitest";
  if (/["']@jest\/globals["']/.test(tests)) return "jest";
  const helpers = [...staffFiles].filter((name) => SOURCE.test(name) && !/\.(test|spec)\./.test(name));
  return /["']node:test["']/.test(textOf(helpers)) ? undefined : "jest";
}

function mustBeModule({ program, isModule, text }: Parsed): boolean {
  if (!isModule || !/\bawait\b|\bimport\s*\./.test(text)) return false;
  const awaits = (node: AnyNode): boolean => node.type === "AwaitExpression" || ("await" in node && node.await);
  return (
    [...walk(program, (node) => !isFunction(node))].some(([node]) => awaits(node)) ||
    [...walk(program)].some(([node]) => node.type === "MetaProperty" && node.meta.name === "import")
  );
}

/** Lines keep their numbers. */
function asCommonJs(parsed: Parsed): Uint8Array {
  const text = withMocksFirst(parsed);
  try {
    const needsIt = parsed.isModule || /\bimport\s*\(/.test(text);
    return Buffer.from(needsIt ? transform(text, { transforms: ["imports"], disableESTransforms: true }).code : text);
  } catch {
    return Buffer.from(text); // Node will say what is wrong with it, if anything is.
  }
}

/** Both frameworks run a file's calls of `mock` before its imports, wherever they stand. */
function withMocksFirst({ text, program }: Parsed): string {
  const calls = program.body.flatMap((node) => {
    const callee = text.slice(node.start, node.end).match(/^(\w+\.)?(jest|vi)(?=\.(un)?mock\()/)?.[0];
    return callee === undefined || node.type !== "ExpressionStatement" ? [] : [{ ...node, callee }];
  });
  const first = program.body.find((node) => !("directive" in node));
  return edited(text, [
    insertion(first?.start ?? 0, calls.map((_, at) => `__goldstarMock${at}();`).join("")),
    ...calls.flatMap(({ start, end, callee }, at) => [
      { start, end: start + callee.length, text: `function __goldstarMock${at}(){globalThis.jest` },
      insertion(end, "}"),
    ]),
  ]);
}
