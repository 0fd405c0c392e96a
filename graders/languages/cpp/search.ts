import { delimiter, dirname, isAbsolute, join } from "node:path";
import { isFile } from "../../files/disk.ts";
import { notInstalled } from "../../toolchains/install.ts";
import { findProgram } from "../../toolchains/program.ts";
import { readablePrefix } from "../../toolchains/readable.ts";
import { pathsIn, readText } from "../../toolchains/search.ts";
import type { MissingTool, Tool, ToolSearch } from "../../toolchains/tool.ts";
import programs from "./programs.json" with { type: "json" };

type FrameworkName = Exclude<keyof typeof programs, "c++">;

/** Below an include folder, the newest form first. */
const HEADERS: Readonly<Record<FrameworkName, readonly string[]>> = {
  googletest: ["gtest/gtest.h"],
  catch2: ["catch2/catch_version_macros.hpp", "catch2/catch.hpp"],
  "doctest-cpp": ["doctest/doctest.h"],
};

/** The compiler on the PATH, and each test framework beside it or where a package manager puts it. */
export const findCpp: ToolSearch = async ({ names, withheld }) => {
  const compiler = await findProgram("c++", programs["c++"], withheld);
  return names.map((name) => (name === "c++" ? compiler : findFramework(name as FrameworkName, compiler)));
};

function findFramework(name: FrameworkName, compiler: Tool | MissingTool): Tool | MissingTool {
  const beside = "path" in compiler ? [dirname(dirname(compiler.path))] : [];
  const listed = (process.env.CMAKE_PREFIX_PATH ?? "").split(delimiter).filter((one) => isAbsolute(one));
  const [prefix, path] =
    [...listed, ...beside, "/usr/local", "/opt/homebrew", "/usr"]
      .flatMap((one) => HEADERS[name].map((header) => [one, join(one, "include", header)] as const))
      .find(([, header]) => isFile(header)) ?? [];
  if (prefix === undefined || path === undefined) return notInstalled(name, programs[name]);
  const [lib, include] = [join(prefix, "lib"), join(prefix, "include")];
  const described = [lib, `${lib}64`, ...pathsIn(lib)].map((folder) => readText(join(folder, "pkgconfig/gtest.pc")));
  const parts = [...readText(path).matchAll(/^#define \w+_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)/gm)].map(
    ([, part]) => part,
  );
  return {
    name,
    path,
    version: parts.join(".") || (described.join("\n").match(/^Version: (\S+)/m)?.[1] ?? "unknown"),
    readable: readablePrefix(prefix),
    binFolders: [],
    // Naming /usr/include again would put it before the compiler's own headers.
    ...(prefix !== "/usr" && { env: { CPLUS_INCLUDE_PATH: include, LIBRARY_PATH: lib, LD_LIBRARY_PATH: lib } }),
  };
}
