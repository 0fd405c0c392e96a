import { readFileSync } from "node:fs";
import { Language, Parser } from "web-tree-sitter";
import { decodeSaved } from "../files/encoding.ts";
import { assetPath } from "../files/installation.ts";
import type { Tree } from "../model/data.ts";
import { type CodeCell, embeddingOf, extensionIn, type Grammar, type ParsedFile, parserAsset } from "./grammar.ts";

let ready: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/**
 * Parses the files that are sources of this grammar. Their trees live in WebAssembly memory and are freed when
 * `use` returns, so it must return plain data. A syntax error leaves the rest of a tree usable. A notebook
 * may give several trees.
 */
export async function withParsed<T>(
  grammar: Grammar,
  files: Tree,
  use: (parsed: readonly ParsedFile[]) => T,
): Promise<T> {
  const parsed: ParsedFile[] = [];
  try {
    for (const [file, bytes] of files) {
      const path = grammar.parsers[extensionIn(grammar, file) ?? ""];
      if (path === undefined) continue;
      const [parser, embedding] = [await parserFor(path), embeddingOf(grammar, file)];
      const saved = decodeSaved(bytes)?.text ?? "";
      const cells = embedding.cellsIn?.(saved);
      for (const text of withBrokenCellsApart(parser, embedding.codeIn(saved), cells)) {
        const tree = parser.parse(text);
        if (tree !== null) parsed.push({ file, text, root: tree.rootNode, ...(cells && { cells }) });
      }
    }
    return use(parsed);
  } finally {
    for (const { root } of parsed) root.tree.delete();
  }
}

/**
 * An open bracket or quote in one cell would swallow the cells after it. So the first text has every cell that parses,
 * and each other cell has a text of its own. Every line keeps its number.
 */
function withBrokenCellsApart(parser: Parser, code: string, cells: readonly CodeCell[] | undefined): string[] {
  if (cells === undefined) return [code];
  const lines = code.split("\n");
  const broken: string[] = [];
  let start = 0;
  for (const { lines: count } of cells) {
    const own = `${lines.slice(start, start + count).join("\n")}\n`;
    const tree = parser.parse(own);
    if (tree?.rootNode.hasError) {
      broken.push("\n".repeat(start) + own);
      lines.fill("", start, start + count);
    }
    tree?.delete();
    start += count;
  }
  return [lines.join("\n"), ...broken];
}

function parserFor(path: string): Promise<Parser> {
  const parser = parsers.get(path) ?? loadParser(path);
  parsers.set(path, parser);
  return parser;
}

async function loadParser(path: string): Promise<Parser> {
  ready ??= Parser.init({ locateFile: () => assetPath("syntax/web-tree-sitter.wasm") });
  await ready;
  return new Parser().setLanguage(await Language.load(readFileSync(assetPath(parserAsset(path)))));
}
