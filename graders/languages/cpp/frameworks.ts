import { posix } from "node:path";
import type { Tree } from "../../model/data.ts";
import type { RuntimePart } from "../c/dialect.ts";
import type { RuntimeContext, Task } from "../language.ts";

interface Framework {
  /** Its name among the tools, and that of its `main` in for-suites/. */
  readonly name: string;
  /** The headers by which a file of tests is known. */
  readonly header: RegExp;
  /** The names of the files in a copy that a course keeps, the header first. */
  readonly copies: readonly (readonly string[])[];
  /** What includes the machine's copy, of this version. */
  installed?(version: string): string;
}

const FRAMEWORKS: readonly Framework[] = [
  { name: "googletest", header: /gtest\/gtest\.h|gmock\/gmock\.h/, copies: [] },
  {
    name: "catch2",
    header: /(?:[\w./-]*\/)?(?:catch2?\.hpp|catch_amalgamated\.hpp|catch2\/[\w/]+\.hpp)/,
    copies: [["catch.hpp"], ["catch2.hpp"], ["catch_amalgamated.hpp", "catch_amalgamated.cpp"]],
    // Each version gets the other's name for Approx, which is what most tests need of it.
    installed: (version) =>
      version.startsWith("2.")
        ? "#include <catch2/catch.hpp>\nnamespace Catch { using Detail::Approx; }\n"
        : "#include <catch2/catch_all.hpp>\nusing Catch::Approx;\n",
  },
  {
    name: "doctest-cpp",
    header: /(?:[\w./-]*\/)?doctest\.h/,
    copies: [["doctest.h"]],
    installed: () => "#include <doctest/doctest.h>\n",
  },
];

/** Tests include their framework through this, wherever they expected to find it. */
const FORWARDER = "goldstar-framework.h";
const INCLUDED = "goldstar-framework";
const ASKS_FOR_MAIN = /^[ \t]*#[ \t]*define[ \t]+(CATCH_CONFIG_(MAIN|RUNNER)|DOCTEST_CONFIG_IMPLEMENT\w*)\b.*/gm;
const CODE = /\.(c(pp|c|xx)|h(pp|h|xx)?)$/;

export const TEST_FILE = includeOf(new RegExp(FRAMEWORKS.map(({ header }) => header.source).join("|")));

/** What must be installed for these tests. `supplied` names the staff's files and the libraries. */
export function frameworkTools(tests: readonly string[], supplied: readonly string[]): string[] {
  const framework = frameworkIn(tests);
  return framework === undefined || copyAmong(supplied, framework) ? [] : [framework.name];
}

/**
 * A suite's task, with its tests including the staff's copy of their framework, or else the machine's, and never a
 * student's. The framework's own code and its `main` are left to `frameworkPart`, which is compiled once for a class.
 */
export function withFramework(task: Task, { libraries, tools }: RuntimeContext): Task {
  const { entry, files, staffFiles } = task;
  if (entry.kind !== "suite") return task;
  const framework = frameworkIn([...entry.files, ...staffFiles].map((name) => textOf(files, name)));
  const isCopy = (name: string): boolean =>
    name.startsWith(INCLUDED) ||
    /(^|\/)(gtest|gmock|catch2)\//.test(name) ||
    FRAMEWORKS.some(({ copies }) => copies.flat().includes(posix.basename(name)));
  const kept = new Map([...files].filter(([name]) => !isCopy(name)));
  if (framework?.installed === undefined) return { ...task, files: kept };

  const include = includeOf(framework.header, "g");
  for (const name of kept.keys()) {
    const isRead = entry.files.includes(name) ? CODE.test(name) : /\.h\w*$/.test(name);
    if (!isRead || !includeOf(framework.header).test(textOf(files, name))) continue;
    const text = textOf(files, name).replace(include, `#include "${FORWARDER}"`).replace(ASKS_FOR_MAIN, "");
    kept.set(name, Buffer.from(text, "latin1"));
  }
  const supplied = new Map([...libraries, ...[...files].filter(([name]) => staffFiles.has(name))]);
  const copy = copyAmong([...supplied.keys()], framework) ?? [];
  // In a folder of their own, under names that no rule for sources matches, so that no test is linked with them.
  for (const name of copy) kept.set(`${INCLUDED}/${posix.basename(name)}.in`, supplied.get(name) ?? new Uint8Array());
  const [header] = copy;
  const forwarded = header
    ? `#include "${INCLUDED}/${posix.basename(header)}.in"\n`
    : framework.installed(tools.get(framework.name)?.version ?? "2.");
  kept.set(FORWARDER, Buffer.from(`// ${framework.name}\n#pragma once\n${forwarded}`));
  return { ...task, files: kept, staffFiles: new Set([...staffFiles, FORWARDER]) };
}

/** For a task that `withFramework` has given. */
export function frameworkPart({ files }: Task, mention: (pattern: RegExp) => boolean): RuntimePart {
  const forwarder = textOf(files, FORWARDER);
  const name = forwarder.match(/^\/\/ (\S+)/)?.[1] ?? "googletest";
  const copy = [...files.keys()].filter((path) => path.startsWith(`${INCLUDED}/`));
  const libraries = [
    ...(name === "googletest" ? [...(mention(/\bMOCK_\w*METHOD|_THAT\s*\(/) ? ["-lgmock"] : []), "-lgtest"] : []),
    ...(forwarder.includes("catch_all.hpp") ? ["-lCatch2"] : []),
  ];
  return {
    folder: "cpp",
    files: [`for-suites/${name}.cpp`, "for-suites/outcomes.hpp", "goldstar.hpp"],
    given: Object.fromEntries([
      [`for-suites/${FORWARDER}`, forwarder.replace(/"[\w-]+\/(.*)\.in"/, '"$1"')],
      ...copy.map((path) => [`for-suites/${posix.basename(path, ".in")}`, textOf(files, path)]),
    ]),
    wraps: [],
    linkFlags: [...libraries, "-pthread"],
  };
}

function frameworkIn(texts: readonly string[]): Framework | undefined {
  return texts.flatMap((text) => FRAMEWORKS.find(({ header }) => includeOf(header).test(text)) ?? [])[0];
}

function copyAmong(paths: readonly string[], { copies }: Framework): string[] | undefined {
  const found = copies.map((names) => names.map((name) => paths.find((path) => posix.basename(path) === name)));
  return found.find((copy): copy is string[] => !copy.includes(undefined));
}

function includeOf(header: RegExp, flags = ""): RegExp {
  return new RegExp(`^[ \\t]*#[ \\t]*include[ \\t]*["<](?:${header.source})[">]`, `m${flags}`);
}

/** Byte for byte, so that writing it back changes nothing else. */
function textOf(files: Tree, name: string): string {
  return Buffer.from(files.get(name) ?? []).toString("latin1");
}
