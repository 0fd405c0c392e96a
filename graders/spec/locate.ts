import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isFile, isFolder, isInside } from "../files/disk.ts";
import { shippedCourse } from "../files/installation.ts";
import type { CoursePaths } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { isArchive } from "../submissions/archive.ts";
import { didYouMean } from "./spelling.ts";

const SPEC_FILE = /\.ya?ml$/i;

/**
 * The spec that a path or an id names. An id never resolves to a spec inside `outside`, the tree being graded,
 * since a student could have put it there, and its scripts would run unconfined.
 */
export function locateSpec(name: string, outside?: string): string {
  if (SPEC_FILE.test(name) || /[\\/]/.test(name)) {
    if (isFile(name)) return resolve(name);
    if (isFolder(name))
      throw new UsageError(`${name} is a folder. Name the assignment first: its id, or the path of its .yaml spec.`);
    throw new UsageError(`There is no spec at ${name}. Give the path of a .yaml file, or an assignment's id.`);
  }
  const local = specIn(resolve("specs"), name);
  const planted = local !== undefined && outside !== undefined && liesIn(local, outside);
  const found = (planted ? undefined : local) ?? specIn(join(shippedCourse(), "specs"), name);
  if (found !== undefined) return found;
  if (planted) {
    throw new UsageError(
      `specs/${basename(local)} is inside the folder being graded, so a student could have written it. ` +
        `Name the folder to grade, such as reference/${name}. Or, if you trust this spec, give its path in place of the id.`,
    );
  }
  const ids = [...new Set([...idsIn(resolve("specs")), ...idsIn(join(shippedCourse(), "specs"))])];
  const advice = didYouMean(name, ids) || (ids.length > 0 ? ` These exist: ${ids.join(", ")}.` : "");
  throw new UsageError(`There is no assignment "${name}" in ./specs or among the shipped ones.${advice}`);
}

/**
 * Says which spec is in use, unless it is a shipped one. Seen from a subfolder of a student's work, their forgery looks
 * just like a course's own spec, so the person who runs the command must be able to tell.
 */
export function specNote(name: string, spec: string): string | undefined {
  const shipped = join(shippedCourse(), "specs");
  if (isFolder(shipped) && isInside(realpathSync(spec), realpathSync(shipped))) return undefined;
  const shadows = specIn(shipped, name) !== undefined;
  return `Using the spec ${spec}${shadows ? `, and not the ${name} that ships with Goldstar` : ""}.`;
}

/** The course is the folder above `specs/`. A spec that lies elsewhere has its course around it. */
export function coursePaths(spec: string, id: string): CoursePaths {
  const folder = dirname(spec);
  const course = basename(folder).toLowerCase() === "specs" ? dirname(folder) : folder;
  const fixture = (name: string): string => join(course, "fixtures", id, name);
  return {
    course,
    spec,
    reference: join(course, "reference", id),
    inputs: fixture("inputs"),
    golden: fixture("golden"),
    starter: fixture("starter"),
    handout: fixture("handout.md"),
    submissions: fixture("submissions"),
    expected: fixture("expected.yaml"),
    dismissed: fixture("dismissed.yaml"),
    scripts: join(course, "graders", "scripts"),
  };
}

function specIn(folder: string, id: string): string | undefined {
  return [`${id}.yaml`, `${id}.yml`].map((name) => join(folder, name)).find(isFile);
}

function idsIn(folder: string): string[] {
  const names = isFolder(folder) ? readdirSync(folder) : [];
  return names.filter((name) => SPEC_FILE.test(name)).map((name) => name.replace(SPEC_FILE, ""));
}

/** By its own path or through links: a student's `specs` may be a link that leads out of their folder. */
function liesIn(spec: string, tree: string): boolean {
  const real = existsSync(tree) ? realpathSync(tree) : resolve(tree);
  // To name a source file is to grade the folder that it lies in. An archive holds its own tree.
  const graded = isFile(real) && !isArchive(real) ? dirname(real) : real;
  return isInside(join(realpathSync("."), "specs"), graded) || isInside(realpathSync(spec), graded);
}
