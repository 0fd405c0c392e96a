import { posix } from "node:path";
import { bytesToText } from "../files/text.ts";
import { languageNamed, notebookIn } from "../languages/table.ts";
import type { Tree } from "../model/data.ts";

/** These files, and those of `others` that they bring in, directly or not. A stray file is never among them. */
export function withHelperFiles(language: string, files: Tree, others: Tree): Tree {
  const rules = languageNamed(language)?.intake;
  const reached = new Map(files);
  const linkingOf = (bytes: Uint8Array) => rules?.linking?.(bytesToText(bytes)) ?? { defines: [], uses: [] };
  const offered = [...others].map(([name, bytes]) => ({ name, bytes, defines: linkingOf(bytes).defines }));
  for (const [file, bytes] of reached) {
    const imports = rules?.imports(codeIn(file, bytes));
    const words = new Set(imports?.flatMap((part) => part.split(/[^\p{L}\p{N}_-]+/u)));
    for (const [name, helper] of others) if (words.has(posix.parse(name).name)) reached.set(name, helper);
    // A file is linked in for a function that is used here, and that no file so far has. So an old copy is not.
    const defined = new Set([...reached.values()].flatMap((one) => linkingOf(one).defines));
    const used = new Set(linkingOf(bytes).uses);
    const isNeeded = (name: string): boolean => !defined.has(name) && used.has(name.replace(/.*:/, ""));
    for (const helper of offered) if (helper.defines.some(isNeeded)) reached.set(helper.name, helper.bytes);
  }
  return reached;
}

function codeIn(file: string, bytes: Uint8Array): string {
  const notebook = notebookIn(file, bytes);
  if (notebook === undefined || !("cells" in notebook)) return bytesToText(bytes);
  return notebook.cells.flatMap(({ kind, source }) => (kind === "code" ? source : [])).join("\n");
}
