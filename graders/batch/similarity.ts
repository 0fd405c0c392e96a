import { readFileSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { bytesOfSmallBlob } from "../files/blobs.ts";
import { isFile, isFolder, readStaffTree } from "../files/disk.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Tree } from "../model/data.ts";
import { UsageError } from "../model/errors.ts";
import { inEachLanguage, inLanguage } from "../model/in-language.ts";
import { everyFileOf, type Work } from "../model/work.ts";
import { wantsColour } from "../reports/text/colour.ts";
import { compareClass, type StudentCode } from "../similarity/compare.ts";
import { writePages, writeTidyFolders } from "../similarity/folders.ts";
import { similarityPages } from "../similarity/pages.tsx";
import { readersFor } from "../similarity/readers.ts";
import { comparisonJson, comparisonText, exportText } from "../similarity/report.ts";
import { coursePaths } from "../spec/locate.ts";
import { type Output, openOutput } from "../store/output.ts";
import { pathsOf } from "../store/paths.ts";
import { claimStem } from "../store/stems.ts";
import { Store } from "../store/store.ts";
import { openClass } from "../submissions/class.ts";
import { wantedBy } from "../submissions/wanted.ts";

export interface SimilarityOptions {
  readonly earlier?: readonly string[];
  readonly starter?: readonly string[];
  readonly keepCommon?: boolean;
  /** A percentage. */
  readonly threshold: number;
  readonly top: number;
  readonly format: "terminal" | "json";
  readonly export?: string;
}

/** Reads an output folder, and hands its source to the comparison. It writes nothing that a grade depends on. */
export async function runSimilarity(
  folder: string,
  options: SimilarityOptions,
): Promise<{ output: string; remarks: readonly string[] }> {
  const output = openOutput(folder);
  const starters = [...courseStarter(new Store(folder)), ...(options.starter ?? [])];
  const given = [...starters.map(readStarter), ...staffCode(output.assignment)];
  const leftOut =
    starters.length > 0
      ? `Starter code was left out: ${starters.join(", ")}.`
      : "No starter code was found. If students were given some, name it with --starter.";
  const remarks = [...(output.unfinished === undefined ? [] : [output.unfinished]), leftOut];
  const students = everyone(output, earlierClasses(options.earlier ?? [], folder));
  const readers = await readersFor(output.assignment);
  const colour = wantsColour(process.stdout);

  if (options.export !== undefined) {
    const taken = new Set<string>();
    const exported = await writeTidyFolders(options.export, students, given, readers, (student) =>
      claimStem(student, taken),
    );
    return { output: exportText(exported, options.export, colour), remarks };
  }
  const comparison = await compareClass(students, {
    readers,
    given,
    keepCommon: options.keepCommon,
    threshold: options.threshold / 100,
    top: options.top,
  });
  const page = writePages(join(folder, "similarity"), similarityPages(comparison, output.assignment.title, leftOut));
  return {
    output: options.format === "json" ? comparisonJson(comparison) : comparisonText(comparison, colour),
    remarks: [...remarks, `Side by side: ${page}`],
  };
}

function earlierClasses(paths: readonly string[], folder: string): readonly string[] {
  const { submissions } = new Store(folder).manifest.settings;
  for (const path of paths) {
    if (!isFolder(path) && !isFile(path)) throw new UsageError(`--earlier ${path}: there is no such folder or file.`);
    if ([realpathSync(folder), submissions].includes(realpathSync(path))) {
      throw new UsageError(`--earlier ${path} is this very class, so everyone would match. Name another class.`);
    }
  }
  return paths;
}

async function* everyone(output: Output, earlier: readonly string[]): AsyncIterable<StudentCode> {
  yield* graded(output);
  for (const path of earlier) {
    yield* isFile(pathsOf(path).manifest) ? graded(openOutput(path), path) : ungraded(path, output.assignment);
  }
}

async function* graded(output: Output, from?: string): AsyncIterable<StudentCode> {
  for (const student of output.students) {
    const { name, group } = output.record(student).listed;
    const work = await output.work(student);
    const author = { student, name, from, group: groupIn(from, group) };
    yield work
      ? { ...author, files: sourcesOf(work, output.assignment) }
      : { ...author, skipped: output.result(student).reason ?? "No work." };
  }
}

async function* ungraded(from: string, assignment: Assignment): AsyncIterable<StudentCode> {
  for (const { student, submission } of (await openClass(from)).entries) {
    const author = { student: student.id, name: student.name, from, group: groupIn(from, student.group) };
    const intake = submission.kind === "files" ? await submission.takeIn(assignment) : submission;
    yield intake.kind === "work"
      ? { ...author, files: sourcesOf(intake.work, assignment) }
      : { ...author, skipped: intake.reason };
  }
}

/** The graded files, and any other source that a second opinion could have run. */
function sourcesOf(work: Work, assignment: Assignment): Tree {
  const { isSource } = wantedBy(inLanguage(assignment, work.program?.language));
  return new Map([...everyFileOf(work)].filter(([path]) => work.files.has(path) || isSource(path)));
}

/** Every year has a group 1. */
function groupIn(from: string | undefined, group: string | undefined): string | undefined {
  return group === undefined ? undefined : JSON.stringify([from, group]);
}

/** Where the course was when the class was last graded. */
export function courseStarter({ manifest: { assignment: id, settings } }: Store): string[] {
  const { course } = settings;
  return course === undefined ? [] : [coursePaths(join(course, "specs", `${id}.yaml`), id).starter].filter(isFolder);
}

export function readStarter(path: string): Tree {
  if (isFile(path)) return new Map([[basename(path), readFileSync(path)]]);
  if (isFolder(path)) return readStaffTree(path);
  throw new UsageError(`--starter ${path}: there is no such folder or file.`);
}

/** Each version of each file that staff lay into the work folder. */
function staffCode(assignment: Assignment): Tree[] {
  const files = inEachLanguage(assignment)
    .flatMap(checksOf)
    .flatMap(({ scene }) => scene.staffFiles);
  const versions = new Map(files.map((each) => [`${each.blob} ${each.file}`, each]));
  return [...versions.values()].map(({ file, blob }) => new Map([[file, bytesOfSmallBlob(assignment.blobs[blob])]]));
}
