import type { Text } from "../../model/data.ts";

/** A string is matched only to be passed over. Its end is optional, so that a line of any kind takes linear time. */
const OLD_KEY = /(?<=\{|, ):([A-Za-z_]\w*[?!]?|"[^"]*")=>|"(?:[^"\\]|\\.)*"?|(?<=\S)=>(?=\S)/g;
const NEW_KEY = /(?<=\{|, )([A-Za-z_]\w*[?!]?|"[^"]*"): |"(?:[^"\\]|\\.)*"?| => /g;
const OLD_SET = /#<Set: \{(.{0,5000}?)\}>/g;
const NEW_SET = /\bSet\[((?:[^[\]\n]|\[[^[\]\n]*\]){0,5000})\]/g;

/** Ruby 3.4 prints `{a: 1, 2 => 3}` for `{:a=>1, 2=>3}`, and Ruby 4 prints `Set[1]` for `#<Set: {1}>`. */
export const respellings: readonly ((text: Text) => Text)[] = [
  (text) => oldHashes(oldSets(text)),
  (text) => newHashes(oldSets(text)),
  (text) => newHashes(text).replace(OLD_SET, "Set[$1]"),
];

function oldSets(text: Text): Text {
  return text.replace(NEW_SET, "#<Set: {$1}>");
}

function oldHashes(text: Text): Text {
  return withinBraces(text, NEW_KEY, (found, symbol) => (symbol ? `:${symbol}=>` : found === " => " ? "=>" : found));
}

function newHashes(text: Text): Text {
  return withinBraces(text, OLD_KEY, (found, symbol) => (symbol ? `${symbol}: ` : found === "=>" ? " => " : found));
}

function withinBraces(text: Text, pattern: RegExp, replace: (found: string, symbol?: string) => string): Text {
  const respell = (line: Text): Text => {
    const [start, end] = [line.indexOf("{"), line.lastIndexOf("}")];
    if (start < 0 || end < start) return line;
    return line.slice(0, start) + line.slice(start, end).replace(pattern, replace) + line.slice(end);
  };
  return text.split("\n").map(respell).join("\n");
}
