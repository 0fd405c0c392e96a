import { stripVTControlCharacters } from "node:util";
import type { Cell, SavedOutput } from "../../model/notebook.ts";
import { rowText, textRows } from "../text/rows.ts";
import { cut } from "../text/visible.ts";
import { markdownAsHtml } from "./markdown.ts";
import type { Markup, ShownCell } from "./markup.ts";
import { element, note, type Pictures, safeMarkup } from "./safe-html.ts";

const MOST_OUTPUTS = 40;
const MOST_LINES = 60;
/** In characters. The first two are for a whole notebook, so that a page stays small enough to open and to send. */
const ROOM_FOR_PICTURES = 8_000_000;
const ROOM_FOR_TEXT = 1_000_000;
const LONGEST_MARKUP = 100_000;
const PICTURE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"];

export function showCells(cells: readonly Cell[]): ShownCell[] {
  const room = { pictures: ROOM_FOR_PICTURES, text: ROOM_FOR_TEXT };
  const picture = (address: string, alt: string): Markup => {
    if (address.length > room.pictures) return note("A picture is left out, since the notebook has too many to show.");
    room.pictures -= address.length;
    return element("img", [], { src: address, alt });
  };
  const output = (saved: SavedOutput): Markup[] => {
    if (room.text <= 0) return [note("An output is left out, since the notebook has too much to show.")];
    const before = room.pictures;
    const shown = outputOf(saved, { picture, attached: () => undefined });
    room.text -= JSON.stringify(shown).length - (before - room.pictures);
    return shown;
  };
  return cells.map(({ number, kind, source, outputs, attachments }) => {
    const attached = (name: string): string | undefined =>
      Object.hasOwn(attachments, name) ? addressOf(attachments[name] ?? {}) : undefined;
    const all = joinStreams(outputs);
    const shown =
      kind === "markdown"
        ? safeMarkup(markdownAsHtml(withShortText(source)), { picture, attached })
        : [
            ...all.slice(0, MOST_OUTPUTS).flatMap(output),
            ...(all.length > MOST_OUTPUTS
              ? [note(`${all.length - MOST_OUTPUTS} more of its outputs are left out.`)]
              : []),
          ];
    return { number, kind, source, shown };
  });
}

/** The richest form that can be shown. A chart or a widget that needs a script is told by its text. */
function outputOf({ kind, data }: SavedOutput, pictures: Pictures): Markup[] {
  const { "text/html": html, "text/markdown": markdown = data["text/latex"], "text/plain": text = "" } = data;
  const address = addressOf(data);
  if (address !== undefined) return [pictures.picture(address, cut(text, 200) || "A picture that the cell drew")];
  const rich = html ?? (markdown && markdownAsHtml(cut(markdown, LONGEST_MARKUP)));
  const markup = rich && withoutPictures(rich).length <= LONGEST_MARKUP ? safeMarkup(rich, pictures) : [];
  if (markup.some(hasContent)) return markup;
  if (text.trim() === "") return kind === "display" ? [note("This output needs a running notebook.")] : [];
  // A progress bar goes back to the start of its line, and only its last state is seen.
  const lines = stripVTControlCharacters(text)
    .split(/\r?\n/)
    .map((line) => line.split("\r").findLast((part) => part !== "") ?? "");
  return [element("pre", [textRows(lines.join("\n"), MOST_LINES).map(rowText).join("\n")], { class: kind })];
}

function hasContent(markup: Markup): boolean {
  return typeof markup === "string" ? markup.trim() !== "" : markup.tag === "img" || markup.children.some(hasContent);
}

/** An SVG is only ever the address of an `img`, where its scripts do not run. */
function addressOf(data: SavedOutput["data"]): string | undefined {
  const type = PICTURE_TYPES.find((each) => Object.hasOwn(data, each));
  const content = type && data[type];
  if (!content) return undefined;
  const encoded = content.includes("<") ? Buffer.from(content).toString("base64") : content.replace(/[^\w+/=]/g, "");
  return `data:${type};base64,${encoded}`;
}

function withoutPictures(text: string): string {
  return text.replace(/;base64,[\w+/=]*/g, "");
}

/** Colab keeps a pasted picture inside the text, and that must not count as text. */
function withShortText(source: string): string {
  return withoutPictures(source).length > LONGEST_MARKUP ? cut(source, LONGEST_MARKUP) : source;
}

/** Each flush of a stream may be saved as an output of its own. */
function joinStreams(outputs: readonly SavedOutput[]): SavedOutput[] {
  const joined: SavedOutput[] = [];
  for (const output of outputs) {
    const earlier = output.kind.startsWith("std") && joined.at(-1)?.kind === output.kind ? joined.pop() : undefined;
    const text = `${earlier?.data["text/plain"]}${output.data["text/plain"] ?? ""}`;
    joined.push(earlier ? { ...output, data: { "text/plain": text } } : output);
  }
  return joined;
}
