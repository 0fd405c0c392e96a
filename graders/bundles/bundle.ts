import { readdirSync, rmSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { toolsNeeded } from "../checks/tools.ts";
import { bytesOfBlob } from "../files/blobs.ts";
import { isFile, isFolder, isInside, readStaffTree, writeAtomically, writeTree } from "../files/disk.ts";
import { type Assignment, type CoursePaths, checksOf } from "../model/assignment.ts";
import type { Tree } from "../model/data.ts";
import { UsageError } from "../model/errors.ts";
import { counted } from "../model/wording.ts";
import type { Loaded } from "../spec/load.ts";
import { listOf } from "../submissions/paths.ts";
import { realPath } from "../toolchains/search.ts";
import { ASSIGNMENT_FILE, textHash } from "./files.ts";
import { installBundle } from "./install.ts";
import { below, checkerFiles, programFiles, template } from "./programs.ts";
import { aptCommands } from "./provision.ts";
import { publicCopy, staffFilesIn } from "./public-copy.ts";
import { exposedJudges } from "./public-scripts.ts";
import { studentBundle } from "./student.ts";
import { zipOf } from "./zip.ts";

export type Audience = "student" | "gradescope" | "classroom50";

export interface BundleOptions {
  readonly audience: Audience;
  /** A folder, or a name that ends in .zip. Gradescope's zip is put inside a folder. */
  readonly out: string;
  /** The autograder timeout that is set in Gradescope. Ten unless given. */
  readonly minutes?: number;
}

/** Where a hosted grader's bundle keeps its program. Not a dot folder, which a web host may leave out. */
const HOSTED_FOLDER = "goldstar";

const WRITERS: Readonly<Record<Audience, (loaded: Loaded, options: BundleOptions) => Promise<string[]>>> = {
  student: forStudents,
  gradescope: forGradescope,
  classroom50: forClassroom50,
};

/** Writes what is handed out or uploaded, and gives the lines that tell staff about it. */
export function writeBundle(loaded: Loaded, options: BundleOptions): Promise<string[]> {
  if (options.minutes !== undefined && options.audience !== "gradescope") {
    throw new UsageError("--minutes is the timeout of a Gradescope autograder. Use it with --for gradescope.");
  }
  return WRITERS[options.audience](loaded, options);
}

async function forStudents({ assignment, paths }: Loaded, { out }: BundleOptions): Promise<string[]> {
  const open = publicCopy(assignment);
  const files = await studentBundle(open, paths);
  keepApart(out, paths);
  const written = isZip(out) ? [await writeZip(out, files)] : await installBundle(files, out, open);
  const handout = isFile(paths.handout)
    ? []
    : [`It does not say what the task is: write that in ${relative(paths.course, paths.handout)}.`];
  return [...written, ...describeCopy(open, assignment, paths), ...handout];
}

async function forClassroom50({ assignment, paths }: Loaded, { out }: BundleOptions): Promise<string[]> {
  const open = publicCopy(assignment);
  const files = new Map([
    ["autograder.py", template("autograder.py")],
    ...below(HOSTED_FOLDER, await checkerFiles(open)),
  ]);
  keepApart(out, paths);
  return [
    isZip(out) ? await writeZip(out, files) : writeHosted(out, files),
    ...describeCopy(open, assignment, paths),
    `The assignment's runtime in Classroom 50 must provide: ${["Node 20.19 or later", ...toolsNeeded(open)].join(", ")}.`,
  ];
}

async function forGradescope({ assignment }: Loaded, { out, minutes = 10 }: BundleOptions): Promise<string[]> {
  const files = new Map([
    ["setup.sh", template("setup.sh", { install: (await aptCommands(assignment, "ubuntu-22.04")).join("\n") })],
    ["run_autograder", template("run_autograder", { minutes: String(minutes) })],
    ...below(HOSTED_FOLDER, await programFiles("autograder", assignment)),
  ]);
  if (!isZip(out) && isFile(out)) throw new UsageError(`${out} is a file. Give a name that ends in .zip, or a folder.`);
  return [
    await writeZip(isZip(out) ? out : join(out, "autograder.zip"), files),
    "It holds the hidden checks: upload it to Gradescope, and give it to no student.",
    `It reports what it has before ${counted(minutes, "minute")} run out. Set Gradescope's timeout to no less.`,
  ];
}

function isZip(out: string): boolean {
  return /\.zip$/i.test(out) && !isFolder(out);
}

async function writeZip(path: string, files: Tree): Promise<string> {
  const zip = await zipOf(files);
  writeAtomically(path, zip);
  return `Wrote ${path} (${Math.ceil(zip.length / 1024)} KB).`;
}

function writeHosted(out: string, files: Tree): string {
  if (isFile(out)) throw new UsageError(`${out} is a file. Give a folder.`);
  const isOurs = isFile(join(out, HOSTED_FOLDER, ASSIGNMENT_FILE));
  const taken = (isFolder(out) ? readdirSync(out) : []).find((name) => name === HOSTED_FOLDER || files.has(name));
  if (!isOurs && taken !== undefined) {
    throw new UsageError(`${join(out, taken)} is not from Goldstar, and would be lost. Move it away first.`);
  }
  rmSync(join(out, HOSTED_FOLDER), { recursive: true, force: true });
  writeTree(out, files);
  return `Wrote ${out}.`;
}

/** Whoever hands out that folder would hand out all that is in it. */
function keepApart(out: string, paths: CoursePaths): void {
  const place = realPath(resolve(out));
  const own = [paths.spec, paths.reference, paths.inputs, paths.golden, paths.starter, paths.submissions];
  const mixed = own.find((path) => isInside(realPath(path), place) || isInside(place, realPath(path)));
  if (mixed !== undefined) {
    throw new UsageError(`--out ${out} would mix the bundle with the course's own ${mixed}. Give a folder of its own.`);
  }
}

function describeCopy(open: Assignment, whole: Assignment, paths: CoursePaths): string[] {
  const shown = checksOf(open).length;
  const hidden = checksOf(whole).length - shown;
  const staffFiles = [...new Set(staffFilesIn(open).map(({ file }) => file))];
  const solved = solvedFilesIn(open, paths);
  const kept = new Set(checksOf(open).map(({ key }) => key));
  const mixed = checksOf(whole).flatMap(({ key, hidden }) => (hidden || kept.has(key) ? [] : [key]));
  const exposed = exposedJudges(open, whole);
  return [
    `It holds ${counted(shown, "public check")}${hidden > 0 ? `, and leaves out ${counted(hidden, "hidden one")}` : ""}.`,
    mixed.length > 0 && `Of those, ${listOf(mixed)} would be public, but for hidden tests in the same suite.`,
    staffFiles.length > 0 && `Students can read the staff files of public checks: ${listOf(staffFiles, 12)}.`,
    solved.length > 0 &&
      `Warning: students get the reference's own ${listOf(solved)}. If that is a slip, mend the spec.`,
    exposed.length > 0 &&
      `Warning: students can read the judge of ${listOf(exposed)}, since a public check's script uses it. ` +
        "Export it by name, or move it to a script of its own.",
  ].filter((line) => line !== false);
}

/** Files to hand in whose solution a public check uses as a staff file, and that the starter does not give anyway. */
function solvedFilesIn(open: Assignment, paths: CoursePaths): string[] {
  const given = new Set([...readStaffTree(paths.starter).values()].map(textHash));
  const blobs = new Set(Object.values(open.blobs).map((blob) => textHash(bytesOfBlob(blob))));
  return [...readStaffTree(paths.reference)]
    .filter(([path]) => open.handIn.files.some((name) => `/${path}`.endsWith(`/${name}`)))
    .filter(([, bytes]) => blobs.has(textHash(bytes)) && !given.has(textHash(bytes)))
    .map(([path]) => path);
}
