import type { Tree } from "../../model/data.ts";
import type { ImportSource } from "./source.ts";
import { languageOfFile } from "./student-language.ts";

const FOLDERS = ["solution/", "solutions/", "Solution/", "soln/", "reference/", "ref/"];

/** The solution that lies beside the tests, in a folder that is named for it. */
export function solutionIn(source: ImportSource, top = ""): Tree | undefined {
  const folder = FOLDERS.find((name) => source.paths(top + name).some((path) => languageOfFile(path) !== undefined));
  return folder === undefined ? undefined : source.tree(top + folder);
}
