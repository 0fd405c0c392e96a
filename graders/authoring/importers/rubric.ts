import { folderOf, foldersUp } from "../../submissions/paths.ts";
import type { SpecData } from "./importer.ts";

/** A line that keeps a left-out test's points in the total, so that no grade is final without it. */
export function manualLine(id: string, title: string, points: number): SpecData {
  return { "#": "Not imported; see the top. Mark it by hand, or give it checks.", id, title, points, manual: true };
}

/** Free of the errors of floats. */
export function sumOf(points: readonly number[]): number {
  return Number(points.reduce((sum, next) => sum + next, 0).toFixed(6));
}

/** A key that would be an empty list is left out. */
export function unlessEmpty<Item>(items: Iterable<Item>): Item[] | undefined {
  const all = [...new Set(items)];
  return all.length === 0 ? undefined : all;
}

/** The fewest files and folders that hold these paths, and none of `others`. */
export function topLevelOf(paths: Iterable<string>, others: readonly string[] = []): string[] {
  const isFree = (folder: string): boolean => folder !== "" && !others.some((other) => other.startsWith(folder));
  return [...new Set([...paths].map((path) => foldersUp(folderOf(path)).findLast(isFree)?.slice(0, -1) ?? path))];
}

export function under<Content>(folder: string, files: Iterable<readonly [string, Content]>): [string, Content][] {
  return [...files].map(([path, content]) => [`${folder}/${path}`, content]);
}
