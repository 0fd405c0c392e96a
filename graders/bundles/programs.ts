import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readStaffTree } from "../files/disk.ts";
import { assetPath, builtFolder } from "../files/installation.ts";
import { withLineFeeds } from "../files/text.ts";
import { languageOf } from "../languages/table.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Tree } from "../model/data.ts";
import { ASSIGNMENT_FILE } from "./layout.ts";

const LICENCES = "THIRD-PARTY-LICENSES.txt";

/** A prebuilt program, with an assignment and the assets that its checks need. Only Node is needed to run it. */
export function programFiles(program: "checker" | "autograder", assignment: Assignment): Tree {
  const assets = [...readStaffTree(assetPath(""))].filter(([path]) => isNeeded(path, assignment));
  return new Map([
    [`${program}.mjs`, readFileSync(join(builtFolder(), "programs", `${program}.mjs`))],
    [LICENCES, readFileSync(join(builtFolder(), LICENCES))],
    [ASSIGNMENT_FILE, Buffer.from(`${JSON.stringify(assignment)}\n`)],
    ...below("assets", new Map(assets)),
  ]);
}

/** The checker, with its launcher. */
export function checkerFiles(assignment: Assignment): Tree {
  return new Map([
    ...programFiles("checker", assignment),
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

function isNeeded(path: string, assignment: Assignment): boolean {
  const { language } = assignment.toolchain;
  const actions = checksOf(assignment).map(({ action }) => action);
  if (path === "script-thread.mjs") return Object.keys(assignment.scripts).length > 0;
  if (path === "syntax/web-tree-sitter.wasm" || path === `syntax/tree-sitter-${language}.wasm`) {
    const { readsDeclarations } = languageOf(assignment.toolchain);
    return actions.some(({ kind }) => kind === "source" || (kind === "structure" && !readsDeclarations));
  }
  const folders = ["sandbox/", "languages/generic/", `languages/${language}/`];
  if (path.includes("/example/")) return false;
  if (/\/describe\.\w+$/.test(path)) return true;
  return path === "build.json" || folders.some((folder) => path.startsWith(folder));
}
