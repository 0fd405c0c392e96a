import { readFileSync } from "node:fs";
import picomatch from "picomatch";
import { isFile, readStaffTree } from "../files/disk.ts";
import { decodeSaved } from "../files/encoding.ts";
import { hashTree } from "../files/hash.ts";
import { thisBuild } from "../files/installation.ts";
import { withLineFeeds } from "../files/text.ts";
import { isGoverned, languagesOf } from "../languages/table.ts";
import type { Assignment, CoursePaths } from "../model/assignment.ts";
import type { Tree } from "../model/data.ts";
import { inEachLanguage } from "../model/in-language.ts";
import { COMMON_RULES, isJunk } from "../submissions/junk.ts";
import { githubWorkflow, gitlabPipeline } from "./ci.ts";
import {
  type BundleManifest,
  CHECKER_FOLDER,
  GITHUB_WORKFLOW,
  GITLAB_PIPELINE,
  MANIFEST_FILE,
  textHash,
} from "./files.ts";
import { below, checkerFiles, template } from "./programs.ts";

const COMMAND = `node ${CHECKER_FOLDER}/check.js`;

/** A starter repository. `assignment` is the public copy. */
export async function studentBundle(assignment: Assignment, paths: CoursePaths): Promise<Tree> {
  const starter = starterOf(assignment, paths);
  const defaults: Tree = new Map([
    [handoutName(assignment, starter), handoutOf(assignment, paths)],
    [GITHUB_WORKFLOW, await githubWorkflow(assignment)],
    [GITLAB_PIPELINE, await gitlabPipeline(assignment)],
    [
      ".gitignore",
      template("gitignore", {
        id: assignment.id,
        leftovers: [...new Set(inEachLanguage(assignment).flatMap(leftoversOf))].join("\n"),
      }),
    ],
  ]);
  const supplied = new Map([...defaults].filter(([path]) => !starter.has(path)));
  const checker = new Map([
    ...(await checkerFiles(assignment)),
    // Neither a student's ignore rules nor git's conversion of line ends may reach into this folder.
    [".gitignore", Buffer.from("!*\n.DS_Store\n")],
    [".gitattributes", Buffer.from("* -text -filter -diff linguist-generated\n")],
  ]);
  const files = new Map([...starter, ...supplied, ...below(CHECKER_FOLDER, checker)]);
  const manifest: BundleManifest = {
    assignment: assignment.id,
    version: hashTree(files).slice(0, 8),
    goldstar: thisBuild().version,
    supplied: hashesOf(supplied),
    starter: hashesOf(starter),
  };
  return new Map([
    ...files,
    [`${CHECKER_FOLDER}/${MANIFEST_FILE}`, Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`)],
  ]);
}

/** In the folder where the spec looks for the work, unless staff have laid it out so already. */
function starterOf({ handIn: { folder } }: Assignment, paths: CoursePaths): Tree {
  const isWanted = (path: string): boolean => path.startsWith(".vscode/") || !isJunk(path);
  const starter = new Map([...readStaffTree(paths.starter)].filter(([path]) => isWanted(path)));
  return !folder || [...starter.keys()].some((path) => path.startsWith(`${folder}/`))
    ? starter
    : below(folder, starter);
}

/** The handout must never be taken for a README that the student is asked to write. */
function handoutName({ handIn }: Assignment, starter: Tree): string {
  const names = [...handIn.files, ...handIn.optionalFiles, ...starter.keys()];
  return picomatch.isMatch("README.md", names, { nocase: true }) ? "HANDOUT.md" : "README.md";
}

function handoutOf({ id, title }: Assignment, paths: CoursePaths): Buffer {
  const written = isFile(paths.handout) ? decodeSaved(readFileSync(paths.handout))?.text : undefined;
  // A student has the checker, and not the goldstar command.
  const handout = withLineFeeds(written ?? `# ${title}`)
    .replaceAll(`goldstar check ${id}`, COMMAND)
    .replaceAll(`goldstar pack ${id}`, `${COMMAND} pack`);
  return template("README.md", { handout: handout.trimEnd(), id });
}

/** Patterns for what the language's tools leave behind, none of which is ever graded. */
function leftoversOf({ toolchain }: Assignment): string[] {
  const rules = isGoverned(toolchain) ? languagesOf(toolchain).map(({ intake }) => intake) : COMMON_RULES;
  return rules.flatMap(({ junkEndings = [], junkFolders = [] }) => [
    ...junkEndings.map((ending) => `*${ending}`),
    ...junkFolders.map((folder) => `${folder}/`),
  ]);
}

function hashesOf(tree: Tree): Record<string, string> {
  return Object.fromEntries([...tree].map(([path, bytes]) => [path, textHash(bytes)]));
}
