import { dirname, join } from "node:path";
import { isFile } from "../../files/disk.ts";
import { notInstalled } from "../../toolchains/install.ts";
import { findProgram } from "../../toolchains/program.ts";
import { readablePrefix } from "../../toolchains/readable.ts";
import { pathsIn, readText } from "../../toolchains/search.ts";
import type { MissingTool, Tool, ToolSearch } from "../../toolchains/tool.ts";
import programs from "./programs.json" with { type: "json" };

const HEADER = "include/gtest/gtest.h";

/** The compiler on the PATH, and GoogleTest beside it or where a package manager puts it. */
export const findCpp: ToolSearch = async ({ names, withheld }) => {
  const compiler = await findProgram("c++", programs["c++"], withheld);
  return names.map((name) => (name === "c++" ? compiler : findGoogleTest(compiler)));
};

function findGoogleTest(compiler: Tool | MissingTool): Tool | MissingTool {
  const beside = "path" in compiler ? [dirname(dirname(compiler.path))] : [];
  const prefix = [...beside, "/usr/local", "/opt/homebrew", "/usr"].find((one) => isFile(join(one, HEADER)));
  if (prefix === undefined) return notInstalled("googletest", programs.googletest);
  const [lib, include] = [join(prefix, "lib"), join(prefix, "include")];
  const described = [lib, `${lib}64`, ...pathsIn(lib)].map((folder) => readText(join(folder, "pkgconfig/gtest.pc")));
  return {
    name: "googletest",
    path: join(prefix, HEADER),
    version: described.join("\n").match(/^Version: (\S+)/m)?.[1] ?? "unknown",
    readable: readablePrefix(prefix),
    binFolders: [],
    // Naming /usr/include again would put it before the compiler's own headers.
    ...(prefix !== "/usr" && { env: { CPLUS_INCLUDE_PATH: include, LIBRARY_PATH: lib, LD_LIBRARY_PATH: lib } }),
  };
}
