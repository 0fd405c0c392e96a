import { commonFolder, folderOf, groupBy, nameOf } from "../../../submissions/paths.ts";
import { languageOfFile } from "../student-language.ts";

/** The words by which people name each part of a case. Where a case has two files for a part, the earlier word wins. */
const WORDS = {
  stdout: "expected[-_.]?(?:output|out|stdout)s?|expected|exp|ans|answers?|stdout|outputs?|out",
  stderr: "expected[-_.]?(?:err|stderr)|stderr|err",
  stdin: "stdin|inputs?|in",
  args: "args|arguments|argv",
  command: "run|cmd",
  exit: "rc|exit(?:[-_]?code)?|status",
  title: "desc",
  hint: "hint",
  before: "pre",
  after: "post",
  settings: "settings",
} as const;

export type Part = keyof typeof WORDS;

export interface Case {
  /** Its path, less the words for its parts and the folder that all the cases share. */
  readonly name: string;
  /** Paths in the source. */
  readonly parts: Readonly<Partial<Record<Part, string>>>;
  /** Second files for a part. */
  readonly unused: readonly string[];
}

const PARTS = Object.keys(WORDS) as Part[];
const ANY_WORD = Object.values(WORDS)
  .join("|")
  .split(/\|(?![^(]*\))/)
  .sort((a, b) => b.length - a.length)
  .join("|");
const WORD = new RegExp(`(?<![a-z])(?:${ANY_WORD})(?![a-z])`, "gi");

/** Groups files such as `3.in` and `3.out`, `input/input3.txt` and `output/output3.txt`, or `3/input` and `3/output`. */
export function casesAmong(paths: readonly string[]): Case[] {
  const all = paths.flatMap((path) => partOf(path) ?? []);
  // Where cases are commands in `1.run`, any other input is a file that one of them names.
  const commanded = new Set(all.flatMap(({ path, name }) => (path.endsWith(".run") ? name : [])));
  const answered = new Set(all.flatMap(({ part, name }) => (part === "stdout" ? name : [])));
  const files = all.filter(({ part, name }) => commanded.size === 0 || part !== "stdin" || answered.has(name));
  const top = commonFolder(files.map(({ name }) => folderOf(name)));
  return [...groupBy(files, ({ name }) => name.slice(top.length))].map(([name, own]) => {
    const best = own.toSorted((a, b) => a.rank - b.rank);
    const used = best.filter((file) => file === best.find(({ part }) => part === file.part));
    return {
      name,
      parts: Object.fromEntries(used.map(({ part, path }) => [part, path])),
      unused: best.filter((file) => !used.includes(file)).map(({ path }) => path),
    };
  });
}

export function hasInput({ parts }: Case): boolean {
  return [parts.stdin, parts.args, parts.command].some((path) => path !== undefined);
}

function partOf(path: string): { path: string; name: string; part: Part; rank: number } | undefined {
  const stem = path.replace(/\.(txt|sh|ya?ml|dat|text)$/i, "");
  if (/(^|\/)\.|\.(md|pdf|zip|json)$/i.test(path) || languageOfFile(stem) !== undefined) return undefined;
  // In `out-of-range.in` and `in/run-length.txt`, an extension or a folder says what the file is.
  const words = [...stem.matchAll(WORD)];
  const isWhole = ({ index, 0: word }: RegExpExecArray): boolean =>
    /(^|[/.])$/.test(stem.slice(0, index)) && /^(\/|$)/.test(stem.slice(index + word.length));
  const telling = words.findLast(isWhole) ?? words.at(-1);
  const part = PARTS.find((one) => isWordFor(one, telling?.[0] ?? ""));
  if (telling === undefined || part === undefined || (path.endsWith(".sh") && nameOf(path) !== "run.sh"))
    return undefined;
  const isExtension = stem[telling.index - 1] === ".";
  // In `err/err`, the folder is the case's name.
  const isFileName = nameOf(stem) === telling[0];
  const isDropped = (word: string, at: number): boolean =>
    at === telling.index ||
    (!isFileName && isWordFor(part, word) && (!isExtension || words.some((one) => one.index === at && isWhole(one))));
  const name = stem
    .replace(WORD, (word, at: number) => (isDropped(word, at) ? "" : word))
    .split("/")
    .map((piece) => piece.replace(/^[-_. ]+|[-_. ]+$/g, "").replace(/[-_. ]{2,}/g, "-"))
    .filter(Boolean)
    .join("/");
  const rank = WORDS[part].split(/\|(?![^(]*\))/).findIndex((word) => new RegExp(`^${word}$`, "i").test(telling[0]));
  return name === "" ? undefined : { path, name, part, rank };
}

function isWordFor(part: Part, word: string): boolean {
  return new RegExp(`^(?:${WORDS[part]})$`, "i").test(word);
}
