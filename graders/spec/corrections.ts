import { counted } from "../model/wording.ts";

/** A line as it may have been meant, and what to tell its author if that turns out to be so. */
export interface Correction {
  readonly line: string;
  readonly message: string;
}

/** A slip, its correction, and the message. A key may follow the dash of a list's item. */
const RULES: readonly (readonly [RegExp, string, string])[] = [
  [/[“”]/g, '"', 'these quotes are curly. Type plain ones: "'],
  [/[‘’]/g, "'", "these quotes are curly. Type plain ones: '"],
  [/^(\s*)[–—•*] /, "$1- ", "an item of a list starts with a plain hyphen (-), and this is another character."],
  [/^(\s*)-(?=[^\s-])/, "$1- ", "put a space after the dash."],
  [/^(\s*(?:- )?[\w-]+):(?=\S)/, "$1: ", "put a space after the colon."],
  [/^(\s*(?:- )?[\w-]+) ?[=;] ?/, "$1: ", "a key is followed by a colon and a space."],
  [/^(\s*(?:- )?[\w-]+)(?= [^=]|$)/, "$1:", "this key has no colon after it."],
  [/([{,] *[\w-]+):(?=\S)/g, "$1: ", "put a space after the colon."],
  [/^(\s*) {2}(?=[\w-]+:)/, "$1- ", 'this seems to start a new item of the list. Put "- " before it.'],
  [/^(\s*)- /, "$1  ", "the dash starts a new item of a list, and this line seems to be none. Remove the dash."],
  [/^(.*[^,[{\s])( [\w-]+: )/, "$1,$2", "a comma is missing between two keys."],
  [/[\]}]\s*$/, "", "this line closes one bracket too many."],
  [/:\s*$/, ": |", 'text of several lines needs "|" after the colon.'],
];

/** What a line might have been before one common slip, likeliest first. `near` are the lines around it. */
export function correctionsOf(line: string, near: readonly string[]): Correction[] {
  const ruled = RULES.map(([slip, replacement, message]) => ({ line: line.replace(slip, replacement), message }));
  return [...ruled, ...closings(line), ...quoted(line), ...indentations(line, near)].filter((one) => one.line !== line);
}

function closings(line: string): Correction[] {
  const count = (mark: string): number => line.split(mark).length - 1;
  const brackets = ["{}", "[]"]
    .filter(([open = "", close = ""]) => count(open) > count(close))
    .map(([open, close]) => ({ line: `${line} ${close}`, message: `a ${open} on this line is never closed.` }));
  // A quote belongs before the brackets that end the line, or before the next key or item.
  const quotes = ['"', "'"]
    .filter((mark) => count(mark) % 2 === 1)
    .flatMap((mark) =>
      [...line.matchAll(/ *[\]},]|$/g)]
        .filter(({ index }) => index > line.indexOf(mark))
        .slice(-6)
        .map(({ index }) => line.slice(0, index) + mark + line.slice(index))
        .map((closed) => ({ line: closed, message: `a quote (${mark}) on this line is never closed.` })),
    );
  return [...brackets, ...quotes];
}

/** Text that YAML takes for something else: it holds ": ", or starts with a sign such as a quote, `*` or `{{`. */
function quoted(line: string): Correction[] {
  const [, key, text] = /^(\s*(?:- )?[\w-]+: +)(?![|>]|[[{] ?[\w"'[])(\S.*)$/.exec(line) ?? [];
  if (text === undefined || !/^[^\w\s]|: |:$/.test(text) || /^(["']).*\1$/.test(text)) return [];
  const cause = /^\w/.test(text) ? 'holds ": "' : `starts with ${text.startsWith("{{") ? "{{" : text[0]}`;
  return [{ line: key + JSON.stringify(text), message: `this text ${cause}, so put all of it in quotes.` }];
}

function indentations(line: string, near: readonly string[]): Correction[] {
  const depthOf = (text: string): number => text.length - text.trimStart().length;
  const own = depthOf(line);
  const depths = new Set(near.flatMap((other) => [depthOf(other), depthOf(other) + 2, depthOf(other) - 2]));
  return [...depths]
    .filter((depth) => depth >= 0 && Math.abs(depth - own) <= 4)
    .sort((a, b) => Math.abs(a - own) - Math.abs(b - own))
    .map((depth) => ({
      line: " ".repeat(depth) + line.trimStart(),
      message: `this line is indented by ${counted(own, "space")}, and seems to need ${depth}.`,
    }));
}
