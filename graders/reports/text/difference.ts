import type { Verdict } from "../../model/result.ts";
import { escaped, visible, widthOf } from "./visible.ts";

type Difference = NonNullable<Verdict["difference"]>;

/** One side of a difference, ready to print. `at` is the character that differs, and empty where the text ends. */
export interface ShownLine {
  readonly before: string;
  readonly at: string;
  readonly after: string;
}

export interface ShownDifference {
  readonly expected: ShownLine;
  readonly actual: ShownLine;
  /** The difference in words, where the eye could miss it. */
  readonly remark?: string;
}

const WHOLE = 72;
const LEAD_IN = 30;

const NAMES: Readonly<Record<string, string>> = {
  " ": "a space",
  "\t": "a tab",
  "\n": "a line break",
  "\r": "a carriage return",
  "\x1b": "an escape code, as used for colour",
  "\u00a0": "a no-break space",
  "\u200b": "a zero-width space",
  "\ufeff": "a byte order mark",
};
const LOOK_ALIKES = ["0O", "1lI|", "'`"];

/** The two sides never look alike, however small the difference or however far along the line. */
export function showDifference({ expected, actual, column }: Difference): ShownDifference {
  const index = wholeCharacter(actual, column ?? firstDifference(expected, actual));
  const long = Math.max(expected.length, actual.length) > WHOLE;
  const from = long && index > WHOLE - LEAD_IN ? wholeCharacter(actual, index - LEAD_IN) : 0;
  const [wanted, got] = [characterAt(expected, index), characterAt(actual, index)];
  const remarks = [
    from > 0 ? `The first difference is at column ${[...actual.slice(0, index)].length + 1}.` : "",
    wanted !== got && hardToSee(wanted, got) ? `Expected ${nameOf(wanted)}, but got ${nameOf(got)}.` : "",
  ].filter((remark) => remark !== "");
  const nothing = { before: "", at: "", after: expected + actual === "(nothing)" ? "(empty)" : "(nothing)" };
  return {
    expected: expected === "" ? nothing : sideOf(expected, from, index, wanted !== got),
    actual: actual === "" ? nothing : sideOf(actual, from, index, wanted !== got),
    ...(remarks.length > 0 && { remark: remarks.join(" ") }),
  };
}

export function wholeSide({ before, at, after }: ShownLine): string {
  return before + at + after;
}

/** Goes on the line below the side. */
export function caretUnder({ before, at }: ShownLine): string {
  return " ".repeat(widthOf(before)) + "^".repeat(Math.max(1, widthOf(at)));
}

function sideOf(text: string, from: number, index: number, differs: boolean): ShownLine {
  const character = characterAt(text, index);
  const to = wholeCharacter(text, Math.max(from + WHOLE, index + 2));
  const end = text.replace(/ {1,200}$/, "").length;
  const draw = (start: number, stop: number, drawn: (character: string) => string): string =>
    text.slice(start, stop).replace(/./gsu, (each, offset: number) => {
      const position = start + offset;
      if (position >= end) return "·";
      // Escaped here, and not as the line is printed, so that the caret stays in its place.
      if (each === "[" && /##\w*$/.test(text.slice(Math.max(0, position - 18), position))) return "\\[";
      return drawn(each);
    });
  return {
    before: (from > 0 ? "…" : "") + draw(from, index, plainly),
    at: draw(index, index + character.length, differs ? unmistakably : plainly),
    after: draw(index + character.length, to, plainly) + (to < text.length ? "…" : ""),
  };
}

function plainly(character: string): string {
  return character !== " " && /\p{Zs}/u.test(character) ? escaped(character) : visible(character);
}

/** A backslash could pass for an escape on the other side, and a Cyrillic letter for a Latin one. */
function unmistakably(character: string): string {
  if (character === "\\") return "\\\\";
  if (/\p{M}/u.test(character)) return escaped(character);
  const drawn = plainly(character);
  return drawn === character && character > "~" ? `${character}<${codePointOf(character)}>` : drawn;
}

function hardToSee(wanted: string, got: string): boolean {
  if (/[^!-~]|\\/.test(wanted + got)) return true;
  return wanted !== "" && got !== "" && LOOK_ALIKES.some((set) => set.includes(wanted) && set.includes(got));
}

function nameOf(character: string): string {
  if (character === "") return "nothing more";
  const name = NAMES[character];
  if (name !== undefined) return name;
  if (character === "\\") return "a backslash (shown as \\\\)";
  if (/^\d$/.test(character)) return `the digit ${character}`;
  if (/^[A-Z]$/.test(character)) return `a capital ${character}`;
  if (/^[a-z]$/.test(character)) return `a small ${character}`;
  if (character > " " && character <= "~") return `"${character}"`;
  if (/^[\udc80-\udcff]$/u.test(character)) return `the byte ${escaped(character)}, which is not UTF-8`;
  if (/\p{M}/u.test(character)) return `a separate accent or mark (${codePointOf(character)})`;
  if (plainly(character) !== character) return `an invisible character (${codePointOf(character)})`;
  const script = /\p{sc=Cyrillic}/u.test(character) ? "Cyrillic " : /\p{sc=Greek}/u.test(character) ? "Greek " : "";
  return `${script}"${character}" (${codePointOf(character)})`;
}

function codePointOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

function firstDifference(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return index;
}

function characterAt(text: string, index: number): string {
  const code = text.codePointAt(index);
  return code === undefined ? "" : String.fromCodePoint(code);
}

/** Steps back from the middle of a surrogate pair. */
function wholeCharacter(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}
