/** What a pattern asks for, as text that a beginner can read. */
export interface PatternWords {
  /** One for each alternative. `<number>` stands for digits, and `…` for anything else that varies. */
  readonly texts: readonly string[];
  /** The texts say all that the pattern does, apart from spacing and where on a line they stand. */
  readonly literal: boolean;
}

export const ANY_NUMBER = "<number>";
export const ANYTHING = "…";

const MOST_TEXTS = 4;
const TOKEN =
  /\\Q.*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?[a-zA-Z-]+\)|\((?:\?(?:P?<\w+>|[a-zA-Z-]*:))?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gsu;
const REPEAT = /^(?:[*+?]|\{(\d+))/;

/** For a valid RE2 pattern. An optional part is left out, unless it could be anything. */
export function wordsOf(pattern: string): PatternWords {
  const tokens: string[] = pattern.match(TOKEN) ?? [];
  let literal = true;
  const alternatives = (): string[] => {
    const done: string[] = [];
    let texts = [""];
    for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
      if (token === "|") {
        done.push(...texts);
        texts = [""];
        continue;
      }
      const once = token.startsWith("(") && !token.endsWith(")") ? alternatives() : [textOf(token)];
      const repeat = REPEAT.test(tokens[0] ?? "") ? tokens.shift() : undefined;
      const parts = once.map((text) => repeated(text, repeat));
      if (repeat !== undefined && once.some((text) => text.trim() !== "")) literal = false;
      texts = texts.flatMap((before) => parts.map((part) => before + part)).slice(0, MOST_TEXTS + 1);
    }
    return [...done, ...texts];
  };
  const texts = [...new Set(alternatives().map(tidied))];
  const varies =
    texts.length > MOST_TEXTS || texts.some((text) => text.includes(ANYTHING) || text.includes(ANY_NUMBER));
  return { texts: texts.slice(0, MOST_TEXTS), literal: literal && !varies };
}

function textOf(token: string): string {
  if (/^(?:[$^]|\\[AzbB]|\(\?.*\))$/.test(token)) return "";
  if (/^(?:\\[strn]|\[(?: |\\[strn])+\])$/.test(token)) return " ";
  if (/^(?:\\d|\[(?:\\d|\d-\d|[.,+-])*(?:\\d|\d-\d)[.,+-]*\])$/.test(token)) return ANY_NUMBER;
  if (token.startsWith("\\Q")) return token.replace(/^\\Q|\\E$/g, "");
  const [, letter, other = letter] = /^\[([^\\^])([^\\])?\]$/u.exec(token) ?? [];
  if (letter !== undefined && letter.toLowerCase() === other?.toLowerCase()) return letter;
  if (/^\\\W$/u.test(token)) return token.slice(1);
  return token === "." || /^[\\[]./.test(token) ? ANYTHING : token;
}

function repeated(text: string, repeat: string | undefined): string {
  if (repeat === undefined || [" ", ANYTHING, ANY_NUMBER].includes(text)) return text;
  const least = repeat.startsWith("+") ? 1 : Number(REPEAT.exec(repeat)?.[1] ?? 0);
  return text.repeat(Math.min(least, 40));
}

function tidied(text: string): string {
  return text
    .replace(/<number>(?:\.?<number>)+/g, ANY_NUMBER)
    .replace(/…+/g, ANYTHING)
    .replace(/ +/g, " ")
    .replace(/^[ …]+|[ …]+$/g, "");
}
