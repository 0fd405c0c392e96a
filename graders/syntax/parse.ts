import { readFileSync } from "node:fs";
import { Language, type Node, Parser } from "web-tree-sitter";
import { decodeSaved } from "../files/encoding.ts";
import { assetPath } from "../files/installation.ts";
import type { Tree } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import { GRAMMARS, type Grammar } from "./grammars.ts";

export interface ParsedFile {
  readonly file: string;
  readonly text: string;
  readonly root: Node;
}

let ready: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/**
 * Parses the files that are sources in this language. Their trees live in WebAssembly memory and are freed when
 * `use` returns, so it must return plain data. A syntax error leaves the rest of a tree usable.
 */
export async function withParsed<T>(
  language: string,
  files: Tree,
  use: (parsed: readonly ParsedFile[]) => T,
): Promise<T> {
  const parser = await parserFor(language);
  const trees = [...files]
    .filter(([file]) => grammarOf(language).extensions.some((extension) => file.endsWith(extension)))
    .map(([file, bytes]) => ({ file, text: decodeSaved(bytes)?.text ?? "" }))
    .map((source) => ({ ...source, tree: parser.parse(source.text) }));
  try {
    return use(trees.flatMap(({ file, text, tree }) => (tree === null ? [] : [{ file, text, root: tree.rootNode }])));
  } finally {
    for (const { tree } of trees) tree?.delete();
  }
}

export function hasGrammar(language: string): boolean {
  return Object.hasOwn(GRAMMARS, language);
}

export function grammarOf(language: string): Grammar {
  const grammar = hasGrammar(language) ? GRAMMARS[language] : undefined;
  if (grammar === undefined) throw new GraderError(`Goldstar has no grammar for ${language}.`);
  return grammar;
}

export function parserFor(language: string): Promise<Parser> {
  const parser = parsers.get(language) ?? loadParser(language);
  parsers.set(language, parser);
  return parser;
}

async function loadParser(language: string): Promise<Parser> {
  grammarOf(language);
  ready ??= Parser.init({ locateFile: () => assetPath("syntax/web-tree-sitter.wasm") });
  await ready;
  return new Parser().setLanguage(await Language.load(readFileSync(assetPath(`syntax/${language}.wasm`))));
}
