import { distance } from "fastest-levenshtein";
import { extensionOf, stemOf } from "./paths.ts";

/** How a name differs from the one that was asked for, best first. */
export const LIKENESSES = ["exact", "numbered", "decorated", "typo"] as const;

export type Likeness = (typeof LIKENESSES)[number];

const UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
/** Canvas adds `-2` or `-<uuid>` to a name that it has seen before, even to one that it has numbered already. */
const CANVAS_SUFFIX = new RegExp(`-(?:${UUID}|[1-9]\\d?)(?=(?:\\.[^.]+)*$)`, "i");
const COPY_SUFFIX = /(?: ?\(\d+\)|(?: -)? copy(?: \d+)?| \d)(?=(?:\.[^.]+)*$)/i;

export function likenessOf(name: string, wanted: string): Likeness | undefined {
  if (name === wanted) return "exact";
  if (withoutSuffixes(name, [CANVAS_SUFFIX]).includes(wanted)) return "numbered";
  const target = wanted.toLowerCase();
  const extension = extensionOf(target);
  const forms = [name, ...earlierNames(name)].map((form) => withoutExtraEnding(form.toLowerCase(), extension));
  const squeeze = (text: string): string => text.replace(/[\s._-]/g, "");
  if (forms.some((form) => squeeze(form) === squeeze(target) && sameNumbers(form, target))) return "decorated";
  const typo = (form: string): boolean => extensionOf(form) === extension && isTypo(stemOf(form), stemOf(wanted));
  return forms.some(typo) ? "typo" : undefined;
}

/** What a copy may have been called before Canvas, a browser or a file manager added to its name, nearest first. */
export function earlierNames(name: string): string[] {
  return withoutSuffixes(name, [CANVAS_SUFFIX, COPY_SUFFIX]);
}

/** Without all that they added. */
export function undecorated(name: string): string {
  return earlierNames(name).at(-1) ?? name;
}

/** One suffix comes off at a time, since the name that is wanted may end in a number of its own: `lab-1-2.txt`. */
function withoutSuffixes(name: string, suffixes: readonly RegExp[]): string[] {
  const shorter = suffixes.map((suffix) => name.replace(suffix, "")).find((each) => each !== name);
  return shorter === undefined ? [] : [shorter, ...withoutSuffixes(shorter, suffixes)];
}

/** Whether a name holds the words and numbers of a stem, or holds them with other numbers, as `my_lab02` does `lab1`. */
export function stemIn(name: string, stem: string): "held" | "renumbered" | "absent" {
  const partsOf = (text: string): string =>
    ` ${(text.toLowerCase().match(/\p{L}+|\d+/gu) ?? []).map((part) => part.replace(/^0+(?=\d)/, "")).join(" ")} `;
  const [parts, wanted] = [partsOf(name), partsOf(stem)];
  if (parts.includes(wanted)) return "held";
  return parts.replace(/\d+/g, "0").includes(wanted.replace(/\d+/g, "0")) ? "renumbered" : "absent";
}

/** `P03` and `p3` have the same numbers; `P03` and `P02` do not. */
export function sameNumbers(a: string, b: string): boolean {
  const numbers = (text: string): string => (text.match(/\d+/g) ?? []).map(Number).join();
  return numbers(a) === numbers(b);
}

/** Windows hides endings, so Notepad saves `a.md.txt`, and people type `a.md.md`. */
function withoutExtraEnding(name: string, extension: string): string {
  const extra = [".txt", extension].find((ending) => ending !== "" && name.endsWith(extension + ending));
  return extra === undefined ? name : name.slice(0, -extra.length);
}

/** Names that differ in a number or in a last letter that is a label, as `partA` and `partB`, are different names. */
function isTypo(stem: string, wanted: string): boolean {
  const target = wanted.toLowerCase();
  if (target.length < 4 || Math.abs(stem.length - target.length) > 2 || !sameNumbers(stem, target)) return false;
  if (/(?:[\d_-][a-z]|[^A-Z][A-Z])$/.test(wanted) && stem.at(-1) !== target.at(-1)) return false;
  const edits = distance(stem, target);
  if (edits !== 2) return edits < 2;
  if (stem.length !== target.length) return target.length >= 8 && stem[0] === target[0];
  const at = [...stem].findIndex((letter, index) => letter !== target[index]);
  return stem.slice(0, at) + stem.charAt(at + 1) + stem.charAt(at) + stem.slice(at + 2) === target;
}
