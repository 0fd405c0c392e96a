import type { After } from "./options.ts";
import type { Cell } from "./read.ts";

/** How far a notebook has been run. */
export interface Progress {
  /** The last cell that was passed, whether or not it was run. */
  readonly cell: number;
  readonly defined: ReadonlySet<string>;
}

export function keyOfPlace(after: After = {}): string {
  return JSON.stringify([after.tag, namesOf(after)]);
}

/** A place that never comes is taken to be the end of the notebook. */
export function isReached(after: After | undefined, cells: readonly Cell[], { cell, defined }: Progress): boolean {
  if (cell >= cells.length) return true;
  if (after?.tag !== undefined) return taggedCell(after.tag, cells)?.number === cell;
  const names = namesOf(after);
  return names.length > 0 && names.every((name) => defined.has(name));
}

/** What a student should know about where a check ran, if it fails. */
export function noteOnPlace(after: After | undefined, cells: readonly Cell[], { cell }: Progress): string | undefined {
  if (after?.tag !== undefined && taggedCell(after.tag, cells) === undefined)
    return `No cell has the tag \`${after.tag}\`, so this check ran after the last cell.`;
  if (!cells.some(({ kind, number }) => kind === "code" && number > cell)) return undefined;
  const names = namesOf(after).map((name) => `\`${name}\``);
  const which = names.length > 0 ? `the first to define ${names.join(" and ")}` : `which has the tag \`${after?.tag}\``;
  return `This check ran right after cell ${cell}, ${which}. Later cells do not count for it.`;
}

export function unmatchedTag(after: After | undefined, cells: readonly Cell[]): string | undefined {
  if (after?.tag === undefined || taggedCell(after.tag, cells) !== undefined) return undefined;
  return `no cell of the reference has the tag "${after.tag}", so this check runs after the last cell`;
}

/** Splitting or copying a cell gives both parts its tags. */
function taggedCell(tag: string, cells: readonly Cell[]): Cell | undefined {
  return cells.findLast(({ tags }) => tags.includes(tag));
}

function namesOf(after: After | undefined): readonly string[] {
  return [after?.defines ?? []].flat();
}
