import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../files/disk.ts";
import { shippedCourse } from "../files/installation.ts";
import { UsageError } from "../model/errors.ts";

/** The files of a new assignment, by their paths in the course. */
export type CourseFiles = ReadonlyMap<string, string | Uint8Array>;

const SCHEMA = "specs/spec.schema.json";

/** Throws unless a new assignment can have this id. */
export function requireFreeId(course: string, id: string): void {
  if (!/^[A-Za-z0-9][\w-]*$/.test(id))
    throw new UsageError(`"${id}" cannot be an id. Use letters, digits, - and _, such as lab-3.`);
  const taken = [`specs/${id}.yaml`, `specs/${id}.yml`, `reference/${id}`, `fixtures/${id}`].find((path) =>
    existsSync(join(course, path)),
  );
  if (taken !== undefined) throw new UsageError(`${taken} exists already, and nothing was changed. Choose another id.`);
}

/** Writes the files, and the schema that editors read, unless one is there and is to be kept. Returns their paths. */
export function addToCourse(course: string, files: CourseFiles, { keepSchema = false } = {}): string[] {
  for (const [path, content] of files) writeAtomically(join(course, path), content);
  if (keepSchema && existsSync(join(course, SCHEMA))) return [...files.keys()];
  writeAtomically(join(course, SCHEMA), readFileSync(join(shippedCourse(), SCHEMA)));
  return [...files.keys(), SCHEMA];
}
