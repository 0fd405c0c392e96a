import { withLineFeeds } from "../../files/text.ts";
import type { Text } from "../../model/data.ts";

// Controls, format and bidi marks, undecodable bytes, separators, noncharacters, and fillers that draw nothing.
const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}\u115f\u1160\u3164\uffa0]/gu;
const NAMED: Readonly<Record<string, string>> = { "\t": "\\t", "\n": "\\n", "\r": "\\r" };
const WIDE =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;

/** One line that draws only what it says. It is also valid in XML 1.0, and as UTF-8. */
export function visible(text: Text): string {
  return text.replace(UNSEEN, escaped);
}

/** As `visible`, but line ends and tabs keep their meaning. A final line end adds no line. */
export function visibleLines(text: Text): string[] {
  return linesOf(text).map(visibleWithTabs);
}

export function visibleWithTabs(line: Text): string {
  return line.replace(UNSEEN, (character) => (character === "\t" ? character : escaped(character)));
}

export function linesOf(text: Text): Text[] {
  return withLineFeeds(text).replace(/\n$/, "").split("\n");
}

/** A CI runner obeys `::` at the start of a line, however indented, and `##[` anywhere in it. */
export function withoutLogCommands(line: string): string {
  return line.replace(/^(\s*)::/, "$1\\::").replace(/(##\w{0,16})\[/g, "$1\\[");
}

export function escaped(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, "0");
  if (code >= 0xdc80 && code <= 0xdcff) return `\\x${hex(code - 0xdc00, 2)}`;
  if (code < 0x80) return NAMED[character] ?? `\\x${hex(code, 2)}`;
  return code > 0xffff ? `\\u{${hex(code, 5)}}` : `\\u${hex(code, 4)}`;
}

/** The columns that visible text takes in a terminal. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += /[\p{Mn}\p{Me}]/u.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
  return width;
}

/** At most `length` UTF-16 units, and never half a character. */
export function cut(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/u, "")}…`;
}

/** Lines that may hold a student's words, made safe for a terminal and a CI log. */
export function asText(lines: readonly string[]): string {
  return lines.map((line) => `${withoutLogCommands(visible(line))}\n`).join("");
}
