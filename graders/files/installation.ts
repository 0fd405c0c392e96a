import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { GraderError } from "../model/errors.ts";
import { isFile } from "./disk.ts";

const STAMP = "assets/build.json";

/** The folder that holds `assets/`: `dist/` in the package, `.goldstar/` in a student's bundle. */
export function builtFolder(): string {
  for (let folder = dirname(fileURLToPath(import.meta.url)); ; folder = dirname(folder)) {
    const found = [folder, join(folder, "dist")].find((candidate) => isFile(join(candidate, STAMP)));
    if (found !== undefined) return found;
    if (dirname(folder) === folder) throw new GraderError("Goldstar's own files are missing. Install it again.");
  }
}

/** A helper program or grammar, by its path below `graders/`: `sandbox/supervise.sh`. */
export function assetPath(path: string): string {
  return join(builtFolder(), "assets", path);
}

/** The course that ships with the package. */
export function shippedCourse(): string {
  return dirname(builtFolder());
}

/** What holds Goldstar's own goldens. In a bundle the folder above is a student's, and may hold their toolchain. */
export function ownSecrets(): string {
  return isFile(join(builtFolder(), "assignment.json")) ? builtFolder() : shippedCourse();
}

export interface Build {
  readonly version: string;
  /** Of the source code, so that stored observations never outlive the code that made them. */
  readonly hash: string;
}

export function thisBuild(): Build {
  return JSON.parse(readFileSync(join(builtFolder(), STAMP), "utf8")) as Build;
}
