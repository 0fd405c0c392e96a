import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { isInside } from "../files/disk.ts";
import { realPath } from "./search.ts";

const PARTS_OF_A_PREFIX = ["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"];

/** What a sandbox must read to run this program: its installation, and never somebody's own folder. */
export function readableFor(program: string): string[] {
  const folder = dirname(program);
  if (basename(folder) === "bin") return readablePrefix(dirname(folder));
  return beyondSystem([isShared(folder) ? program : folder]);
}

export function readablePrefix(prefix: string): string[] {
  const brew = prefix.match(/^(.*)\/Cellar\//)?.[1];
  // A Homebrew program links to the libraries of others.
  if (brew !== undefined) return beyondSystem(["Cellar", "opt", "lib"].map((part) => join(brew, part)));
  // A virtual environment can be made right in a project's folder.
  const holdsMore = isShared(prefix) || existsSync(join(prefix, "pyvenv.cfg"));
  return beyondSystem(holdsMore ? PARTS_OF_A_PREFIX.map((part) => join(prefix, part)) : [prefix]);
}

/** Folders of libraries that a tool has named. */
export function readableFolders(folders: readonly string[]): string[] {
  return beyondSystem(folders.filter((folder) => !isInside(realPath(homedir()), realPath(folder))));
}

/** A home folder, one above it, or one right inside it, such as `~/.local` or `~/Documents`. */
function isShared(folder: string): boolean {
  const [real, home] = [realPath(folder), realPath(homedir())];
  const isTopLevel = dirname(dirname(real)) === dirname(real);
  return isTopLevel || isInside(home, real) || dirname(real) === home || /^\/(home|Users)\/[^/]+(\/[^/]+)?$/.test(real);
}

/** Every sandbox shows the system's own folders. */
function beyondSystem(paths: readonly string[]): string[] {
  return paths.filter((path) => !/^\/(usr|bin|sbin|lib|lib64)(\/|$)/.test(path) && existsSync(path));
}
