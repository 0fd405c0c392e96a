import { diffArrays } from "diff";
import { renderToString } from "preact-render-to-string";
import { decodeSaved } from "../files/encoding.ts";
import { notebookIn } from "../languages/table.ts";
import type { Mask } from "../marking/anonymous.ts";
import type { Tree } from "../model/data.ts";
import type { Markup } from "../reports/notebook/markup.ts";
import { shownCells } from "../reports/notebook/shown.ts";
import { isPicture, KeptFile, MOST_SOURCE_LINES } from "../reports/pages/files.tsx";
import { cut, linesOf, visibleWithTabs } from "../reports/text/visible.ts";
import { nameOf } from "../submissions/paths.ts";
import type { Block, ShownFile } from "./protocol.ts";

interface Showing {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** The spec's name for it, by which its starter is found. */
  readonly gradedAs: string;
  readonly starter: Tree;
  readonly mask: Mask;
}

const LONGEST_LINE = 1000;
const MOST_EDITS = 1000;

export async function shownFile({
  path,
  bytes,
  gradedAs,
  starter,
  mask,
}: Showing): Promise<Omit<ShownFile, "id" | "name">> {
  const given = starter.get(gradedAs) ?? [...starter].find(([each]) => nameOf(each) === nameOf(gradedAs))?.[1];
  const cells = await shownCells(path, bytes);
  if (cells !== undefined) {
    const notebook = given && notebookIn(path, given);
    const original =
      notebook && "cells" in notebook ? notebook.cells.map(({ source }) => source).join("\n") : undefined;
    return {
      cells: cells.map((cell) => ({ ...cell, source: "", shown: cell.shown.map((each) => maskedMarkup(each, mask)) })),
      blocks: cells.map(({ number: cell, kind, source }) =>
        kind === "markdown" ? { cell, lines: [], starter: [] } : { cell, ...blockOf(source, original, mask) },
      ),
    };
  }
  const text = isPicture(path) ? undefined : decodeSaved(bytes)?.text;
  if (text !== undefined) return { blocks: [blockOf(text, given && decodeSaved(given)?.text, mask)] };
  return { blocks: [], html: renderToString(<KeptFile name={mask.path(nameOf(path))} bytes={bytes} />) };
}

function blockOf(text: string, original: string | undefined, mask: Mask): Block {
  const all = linesOf(text);
  const own = all.slice(0, MOST_SOURCE_LINES).map((line) => cut(line, LONGEST_LINE));
  return {
    lines: mask.text(own.join("\n")).split("\n").map(visibleWithTabs),
    starter: original === undefined ? [] : linesFromStarter(own, linesOf(original)),
    unshown: all.length - own.length || undefined,
  };
}

/** Their numbers. Indentation does not count, since editors change it. Past a bound on the work, none is dimmed. */
function linesFromStarter(own: readonly string[], original: readonly string[]): number[] {
  const trimmed = (lines: readonly string[]): string[] => lines.map((line) => line.trim());
  const changes = diffArrays(trimmed(original), trimmed(own), { maxEditLength: MOST_EDITS }) ?? [];
  const isKept = changes.flatMap(({ added, removed, value }) => (removed ? [] : value.map(() => !added)));
  // A blank line matches any other, so it counts as the starter's only if the code above it does.
  let isGiven = true;
  return own.flatMap((line, index) => {
    if (line.trim() !== "") isGiven = isKept[index] ?? false;
    return isGiven && changes.length > 0 ? [index + 1] : [];
  });
}

function maskedMarkup(markup: Markup, mask: Mask): Markup {
  if (typeof markup === "string") return mask.text(markup);
  const attributes = Object.entries(markup.attributes ?? {}).map(([name, value]) => [
    name,
    name === "src" || typeof value !== "string" ? value : mask.text(value),
  ]);
  const children = markup.children.map((each) => maskedMarkup(each, mask));
  return { ...markup, attributes: Object.fromEntries(attributes), children };
}
