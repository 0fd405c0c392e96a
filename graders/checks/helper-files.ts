import { posix } from "node:path";
import { bytesToText } from "../files/text.ts";
import type { Tree } from "../model/data.ts";

// One that is never closed still matches, or each opening would be searched to the end of the file again.
const COMMENTS_AND_STRINGS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?/g;

/** By language, the parts of a source in which it may name another. */
const MENTIONS: Readonly<Record<string, (code: string) => readonly string[]>> = {
  python: (code) =>
    [...code.matchAll(/^[ \t]*(?:import ([^#\n]*)|from (\S+) import )/gm)].map(([, a, b]) => a ?? b ?? ""),
  ruby: (code) => code.match(/(?<=^[ \t]{0,40}(?:require|require_relative|load)[ (]{1,3}["'])[^"'\n]*/gm) ?? [],
  c: (code) => code.match(/(?<=^[ \t]{0,40}#[ \t]{0,40}include[ \t]{0,40}")[^"\n]*/gm) ?? [],
  java: (code) => [code.replace(COMMENTS_AND_STRINGS, " ").replaceAll("-", " ")],
};

/** These files, and those of `others` that they bring in, directly or not. A stray file is never among them. */
export function withHelperFiles(language: string, files: Tree, others: Tree): Tree {
  const reached = new Map(files);
  for (const bytes of reached.values()) {
    const words = new Set(MENTIONS[language]?.(bytesToText(bytes)).flatMap((part) => part.split(/[^\p{L}\p{N}_-]+/u)));
    for (const [name, helper] of others) if (words.has(posix.parse(name).name)) reached.set(name, helper);
  }
  return reached;
}
