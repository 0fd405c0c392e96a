import { readableFor } from "../../../toolchains/readable.ts";
import { compareVersions, realPath } from "../../../toolchains/search.ts";
import type { ToolSearch } from "../../../toolchains/tool.ts";
import { SQLITE_VERSION } from "./tool.ts";

/** SQLite comes with Goldstar, and runs on the Node that Goldstar does. */
export const findEngine: ToolSearch = async ({ names, version }) =>
  names.map((name) => {
    if (version !== undefined && compareVersions(SQLITE_VERSION, version) < 0) {
      const problem = `SQLite ${version} is asked for, and this Goldstar has ${SQLITE_VERSION}`;
      return { name, problem, fix: "upgrade Goldstar" };
    }
    const path = realPath(process.execPath);
    return { name, path, version: SQLITE_VERSION, readable: readableFor(path), binFolders: [] };
  });
