import { BOX } from "./view.ts";

/** What the program's author would call each folder of a box. */
const FOLDERS: Readonly<Record<string, string>> = { work: ".", support: ".", side: ".", home: "~", tmp: "/tmp" };

// With namespaces a box is always at BOX. Otherwise it is a numbered folder inside the one that BoxFolder makes.
const ON_HOST = String.raw`(?:[A-Z]:\\[^\n"':]{0,200}?|/[^\s"':]{0,200}?)goldstar-\w{6}[/\\]\d+`;
const NAMES = Object.keys(FOLDERS).join("|");
const IN_BOX = new RegExp(String.raw`(?<![\w.\\-])(?:${BOX}|${ON_HOST})[/\\](${NAMES})(?![\w-])([/\\]?)`, "g");

/** The text with each path into a box written as the program's author knows it: `/box/work/a.txt` is `a.txt`. */
export function withoutBoxPaths(text: string): string {
  return text.replace(IN_BOX, (_, folder: string, slash: string) =>
    FOLDERS[folder] === "." && slash !== "" ? "" : `${FOLDERS[folder]}${slash}`,
  );
}
