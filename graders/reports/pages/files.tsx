import type { ComponentChildren, VNode } from "preact";
import { decodeSaved } from "../../files/encoding.ts";
import { asBuffer } from "../../files/text.ts";
import { counted } from "../../model/wording.ts";
import { textRows } from "../text/rows.ts";
import { cut, visible, visibleLines } from "../text/visible.ts";
import { Listing } from "./verdict.tsx";

export const MOST_SOURCE_LINES = 5000;
const PHONE_COLUMNS = 34;
const LARGEST_KEPT = 8 * 1024 * 1024;

const IMAGE_TYPES: readonly (readonly [RegExp, string])[] = [
  [/\.png$/i, "image/png"],
  [/\.jpe?g$/i, "image/jpeg"],
  [/\.gif$/i, "image/gif"],
  [/\.webp$/i, "image/webp"],
  [/\.bmp$/i, "image/bmp"],
  [/\.svg$/i, "image/svg+xml"],
];

/** What sets one line of source apart. */
export interface Highlight {
  readonly class: string;
  readonly id?: string | undefined;
  /** Makes the line a link. */
  readonly href?: string | undefined;
}

/** Numbered lines. `highlightOf` and `below` count them from 1. */
export function Source({
  text,
  highlightOf,
  below,
}: {
  text: string;
  highlightOf: (line: number) => Highlight | undefined;
  below?: (line: number) => ComponentChildren;
}): VNode {
  const lines = visibleLines(text);
  return (
    <>
      <pre class="source">
        {lines.slice(0, MOST_SOURCE_LINES).map((line, index) => {
          const highlight = { ...highlightOf(index + 1), "data-depth": depthOf(line) };
          const content = `${cut(line, 1000)}\n`;
          return [
            highlight.href ? <a {...highlight}>{content}</a> : <span {...highlight}>{content}</span>,
            below?.(index + 1),
          ];
        })}
      </pre>
      {lines.length > MOST_SOURCE_LINES && (
        <p class="quiet">{counted(lines.length - MOST_SOURCE_LINES, "more line")} not shown.</p>
      )}
    </>
  );
}

/** For a line that may wrap on a phone: how far in it begins, so that its rest can stand below that. */
function depthOf(line: string): number | undefined {
  const indent = /^\s*/.exec(line)?.[0].replaceAll("\t", "  ").length ?? 0;
  return line.length > PHONE_COLUMNS && indent > 0 ? Math.min(3, Math.ceil(indent / 4)) : undefined;
}

export function isPicture(name: string): boolean {
  return IMAGE_TYPES.some(([ending]) => ending.test(name));
}

/** A file that a program wrote. An SVG is only ever an `img`, where scripts do not run, and HTML is only ever text. */
export function KeptFile({ name, bytes }: { name: string; bytes: Uint8Array }): VNode {
  const label = `${visible(name)} (${counted(bytes.length, "byte")})`;
  if (bytes.length > LARGEST_KEPT) return <p>{label} is too large to show here.</p>;
  const address = (type: string): string => `data:${type};base64,${asBuffer(bytes).toString("base64")}`;
  const imageType = IMAGE_TYPES.find(([ending]) => ending.test(name))?.[1];
  if (imageType !== undefined) {
    return (
      <figure>
        <figcaption>{label}</figcaption>
        <img src={address(imageType)} alt={`${visible(name)}, as the program drew it`} />
      </figure>
    );
  }
  const text = decodeSaved(bytes)?.text;
  if (text?.trim() === "") return <p>{label} is blank.</p>;
  if (text !== undefined) return <Listing label={label} rows={textRows(text, 400)} />;
  return (
    <p>
      <a href={address("application/octet-stream")} download={visible(name.split("/").at(-1) ?? name)}>
        Save {label}
      </a>
    </p>
  );
}
