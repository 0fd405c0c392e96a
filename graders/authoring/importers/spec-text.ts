import { Document, isCollection, isMap, isNode, isScalar, type Node, visit, type YAMLMap } from "yaml";
import type { SpecData } from "./importer.ts";

const WIDTH = 116;
/** Longer collections are written one item to a line. */
const INLINE_LENGTH = 80;

/** YAML as a person would write it, with the comments of `Draft.spec`. Each of `header` is a paragraph of comment. */
export function specText(spec: SpecData, header: readonly string[]): string {
  const document = new Document(spec, { aliasDuplicateObjects: false });
  visit(document, { Map: (_, map) => placeComments(map) });
  visit(document, (_, node, path) => {
    if (isCollection(node) && path.length > 1 && fitsOnALine(node)) node.flow = true;
    if (isScalar(node) && typeof node.value === "string" && node.value.includes("\n"))
      node.type = isBlockText(node.value) ? "BLOCK_LITERAL" : "QUOTE_DOUBLE";
  });
  document.commentBefore = commentOf(header);
  return document.toString({ lineWidth: 0, doubleQuotedMinMultiLineLength: Number.POSITIVE_INFINITY });
}

function placeComments(map: YAMLMap): void {
  const comments = map.items.filter(({ key }) => isScalar(key) && /^#[\w-]*$/.test(String(key.value)));
  map.items = map.items.filter((item) => !comments.includes(item));
  for (const { key, value } of comments) {
    const name = String(key).slice(1);
    const pair = map.items.find((item) => String(item.key) === name);
    if (name === "") map.commentBefore = commentOf([String(value)]);
    else if (isNode(pair?.key) && !(isScalar(pair.value) && !String(pair.value).includes("\n")))
      pair.key.commentBefore = commentOf([String(value)]);
    else if (isNode(pair?.value)) pair.value.comment = ` ${String(value).replace(/\s+/g, " ")}`;
  }
}

function fitsOnALine(collection: Node): boolean {
  let fits = JSON.stringify(collection).length <= INLINE_LENGTH;
  visit(collection, (_, node) => {
    if (isNode(node) && (node.comment || node.commentBefore)) fits = false;
    if (isScalar(node) && typeof node.value === "string" && isBlockText(node.value)) fits = false;
    // A rubric line and a check read better as blocks.
    if (isMap(node) && node.has("id") && (node.has("checks") || node.items.length > 3)) fits = false;
  });
  return fits;
}

function isBlockText(text: string): boolean {
  return text.trimEnd().includes("\n") && text.length > 30 && !/[ \t]$|[^\P{C}\n\t]/mu.test(text);
}

function commentOf(paragraphs: readonly string[]): string {
  const line = new RegExp(`\\S.{0,${WIDTH - 1}}(?= |$)|\\S+`, "g");
  return paragraphs
    .flatMap((paragraph) => paragraph.replace(/[\s\p{C}]+/gu, " ").match(line) ?? [])
    .map((words) => ` ${words}`)
    .join("\n");
}
