// Which lines a marker has chosen.

import type { Place, ShownFile } from "../protocol.ts";

/** A line, or a cell of a notebook that has no lines to show. */
export type Spot = Pick<Place, "cell" | "line">;

/** Indexes into a file's spots. `head` is the end that moves. */
export interface Selection {
  readonly anchor: number;
  readonly head: number;
}

export function spotsOf(file: ShownFile | undefined): Spot[] {
  return (file?.blocks ?? []).flatMap(({ cell, lines }): Spot[] =>
    lines.length === 0 ? [{ cell }] : lines.map((_, index) => ({ cell, line: index + 1 })),
  );
}

/** A range never leaves its cell. */
export function movedTo(
  spots: readonly Spot[],
  from: Selection | undefined,
  to: number,
  extend: boolean,
): Selection | undefined {
  const head = Math.max(0, Math.min(spots.length - 1, to));
  if (spots.length === 0) return undefined;
  if (!extend || from === undefined) return { anchor: head, head };
  return spots[head]?.cell === spots[from.anchor]?.cell ? { anchor: from.anchor, head } : from;
}

/** With no line chosen it is the whole work, or the whole file if that has no lines. */
export function placeFor(file: ShownFile | undefined, spots: readonly Spot[], selection: Selection | undefined): Place {
  if (selection === undefined) return spots.length === 0 ? { file: file?.id } : {};
  const [first, last] = [Math.min, Math.max].map((end) => spots[end(selection.anchor, selection.head)]);
  return { file: file?.id, ...first, lastLine: last?.line === first?.line ? undefined : last?.line };
}

export function covers({ cell, line, lastLine = line }: Place, spot: Spot | undefined): boolean {
  if (spot === undefined || cell !== spot.cell) return false;
  return spot.line === undefined || (line !== undefined && line <= spot.line && spot.line <= (lastLine ?? line));
}

export function codeAt(file: ShownFile | undefined, { cell, line, lastLine = line }: Place): string {
  const lines = file?.blocks.find((block) => block.cell === cell)?.lines ?? [];
  return line === undefined ? "" : lines.slice(line - 1, lastLine).join("\n");
}

export function placeText({ file, cell, line, lastLine = line }: Place): string {
  const lines = line !== undefined && (lastLine === line ? `line ${line}` : `lines ${line} to ${lastLine}`);
  const within = [cell !== undefined && `cell ${cell}`, lines].filter(Boolean).join(", ");
  return within || (file === undefined ? "the whole work" : "this file");
}
