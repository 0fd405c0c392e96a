import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { assetPath, builtFolder } from "../files/installation.ts";
import { withLineFeeds } from "../files/text.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Tree } from "../model/data.ts";
import { contentsFor } from "./contents.ts";
import { ASSIGNMENT_FILE } from "./files.ts";

/** Goldstar's own, and those of the packages inside it. Each asks to go with every copy. */
const LICENCES = ["LICENSE.txt", "programs/THIRD-PARTY-LICENSES.txt"];

/** A prebuilt program, with an assignment and the assets that its checks need. Only Node is needed to run it. */
export async function programFiles(program: "checker" | "autograder", assignment: Assignment): Promise<Tree> {
  return new Map([
    ...(await contentsFor(program, assignment)),
    ...LICENCES.map((path) => [basename(path), readFileSync(join(builtFolder(), path))] as const),
    [ASSIGNMENT_FILE, Buffer.from(`${JSON.stringify(assignment)}\n`)],
  ]);
}

/** The checker, with its launcher. */
export async function checkerFiles(assignment: Assignment): Promise<Tree> {
  return new Map([
    ...(await programFiles("checker", assignment)),
    ["check.js", template("check.js")],
    // Node stops at the nearest one, so a student's own package.json has no say in how the launcher loads.
    ["package.json", Buffer.from('{ "private": true, "type": "commonjs" }\n')],
  ]);
}

/** A file from templates/, with each `{{name}}` filled in. A line that is left blank by its value is dropped. */
export function template(name: string, values: Readonly<Record<string, string>> = {}): Buffer {
  const text = withLineFeeds(readFileSync(assetPath(`bundles/templates/${name}`), "utf8"));
  const filled = text
    .replace(/^ *\{\{(\w+)\}\}\n/gm, (line, key: string) => (values[key] === "" ? "" : line))
    .replace(/(^ *)?\{\{(\w+)\}\}/gm, (mark, indent = "", key: string) =>
      (values[key] === undefined ? mark : indent + values[key]).replaceAll("\n", `\n${indent}`),
    );
  return Buffer.from(filled);
}

export function below(folder: string, tree: Tree): Tree {
  return new Map([...tree].map(([path, bytes]) => [`${folder}/${path}`, bytes]));
}
