import { readFileSync } from "node:fs";
import { codeOf, GraderError, UsageError } from "../model/errors.ts";

/** Of every file in an output folder. docs/formats.md describes them. */
export const VERSION = 1;

export function storedText(data: object, indent = 0): string {
  return `${JSON.stringify({ version: VERSION, ...data }, null, indent)}\n`;
}

/** Undefined where there is no such file. */
export function readStored<T>(path: string): T | undefined {
  const text = readIfThere(path);
  return text === undefined ? undefined : parseStored<T>(text, path);
}

export function mustReadStored<T>(path: string): T {
  const data = readStored<T>(path);
  if (data === undefined) throw new GraderError(`${path} is missing. ${REPAIR}`);
  return data;
}

export function parseStored<T>(text: string, path: string): T {
  const { version, ...data } = parsed(text);
  if (typeof version !== "number") throw new GraderError(`${path} is damaged. ${REPAIR}`);
  if (version > VERSION) {
    throw new UsageError(
      `${path} was written by a later Goldstar: its format is version ${version}, and this one reads up to ` +
        `version ${VERSION}. Upgrade Goldstar to open it.`,
    );
  }
  return data as T;
}

export function readIfThere(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

const REPAIR = "Put it back from a backup, or grade into a new folder.";

function parsed(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}
