import { readFileSync } from "node:fs";
import { Language, Parser } from "web-tree-sitter";
import { decodeSaved } from "../files/encoding.ts";
import { assetPath } from "../files/installation.ts";
import type { Tree } from "../model/data.ts";
import { embeddingOf, extensionIn, type Grammar, type ParsedFile, parserAsset } from "./grammar.ts";

let ready: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/**
 * Parses the files that are sources of this grammar. Their trees live in WebAssembly memory and are freed when
 * `use` returns, so it must return plain data. A syntax error leaves the rest of a tree usable.
 */
export async function withParsed<T>(
  grammar: Grammar,
  files: Tree,
  use: (parsed: readonly ParsedFile[]) => T,
): Promise<T> {
  const parsed: ParsedFile[] = [];
  try {
    for (const [file, bytes] of files) {
      const parser = grammar.parsers[extensionIn(grammar, file) ?? ""];
      if (parser === undefined) continue;
      const text = embeddingOf(grammar, file).codeIn(decodeSaved(bytes)?.text ?? "");
      const tree = (await parserFor(parser)).parse(text);
      if (tree !== null) parsed.push({ file, text, root: tree.rootNode });
    }
    return use(parsed);
  } finally {
    for (const { root } of parsed) root.tree.delete();
  }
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
