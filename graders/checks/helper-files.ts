import { posix } from "node:path";
import { bytesToText } from "../files/text.ts";
import { languageNamed } from "../languages/table.ts";
import type { Tree } from "../model/data.ts";

/** These files, and those of `others` that they bring in, directly or not. A stray file is never among them. */
export function withHelperFiles(language: string, files: Tree, others: Tree): Tree {
  const reached = new Map(files);
  for (const bytes of reached.values()) {
    const imports = languageNamed(language)?.intake.imports(bytesToText(bytes));
    const words = new Set(imports?.flatMap((part) => part.split(/[^\p{L}\p{N}_-]+/u)));
    for (const [name, helper] of others) if (words.has(posix.parse(name).name)) reached.set(name, helper);
  }
  return reached;
}
