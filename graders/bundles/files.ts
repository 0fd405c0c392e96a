import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hashBytes } from "../files/hash.ts";
import { builtFolder } from "../files/installation.ts";
import { asBuffer, withLineFeeds } from "../files/text.ts";
import type { Assignment } from "../model/assignment.ts";
import { GraderError, messageOf } from "../model/errors.ts";

export const CHECKER_FOLDER = ".goldstar";
export const ASSIGNMENT_FILE = "assignment.json";
export const MANIFEST_FILE = "bundle.json";
export const GITHUB_WORKFLOW = ".github/workflows/goldstar.yml";
export const GITLAB_PIPELINE = ".gitlab-ci.yml";

/** What a student's bundle says of itself. */
export interface BundleManifest {
  readonly assignment: string;
  /** Changes with anything that is in the bundle. */
  readonly version: string;
  readonly goldstar: string;
  /** The handout and the CI files, by `textHash`. An update replaces each one that nobody has edited. */
  readonly supplied: Readonly<Record<string, string>>;
  /** The same for the starter files, which are the student's from then on. */
  readonly starter: Readonly<Record<string, string>>;
}

/** Undefined for anything else, such as a manifest with a merge conflict in it. */
export function parseManifest(bytes: Uint8Array | undefined): BundleManifest | undefined {
  try {
    const manifest = JSON.parse(Buffer.from(bytes ?? []).toString()) as BundleManifest;
    const named = [manifest.assignment, manifest.version].every((text) => typeof text === "string");
    const listed = [manifest.supplied, manifest.starter].every((list) => list !== null && typeof list === "object");
    return named && listed ? manifest : undefined;
  } catch {
    return undefined;
  }
}

/** The same after git has converted the line ends. */
export function textHash(bytes: Uint8Array): string {
  return hashBytes(withLineFeeds(asBuffer(bytes).toString("latin1")));
}

/** The assignment beside the program that is running. */
export function bundledAssignment(): Assignment {
  const path = join(builtFolder(), ASSIGNMENT_FILE);
  try {
    return JSON.parse(readFileSync(path, "utf8")) as Assignment;
  } catch (error) {
    throw new GraderError(
      `${path} is damaged (${messageOf(error).split("\n")[0]}).\nCopy its folder again from the course's files.`,
    );
  }
}
