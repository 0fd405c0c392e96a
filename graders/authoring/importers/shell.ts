import { posix } from "node:path";

/** One command of a shell line: what stands between `&&`, `|`, `;` and line ends. */
export interface SimpleCommand {
  /** Without quotes, redirections, and what comes before the program: `sudo`, `then`, `NAME=value`. */
  readonly words: readonly string[];
  /** The name of its program, without a folder. */
  readonly program: string;
  /** Offsets into the line. They leave out the shell's own keywords. */
  readonly start: number;
  readonly end: number;
  /** It is only words: nothing is redirected, expanded or set. */
  readonly isPlain: boolean;
}

const TOKEN =
  /#.*|\\\n|\d?[<>]+&?|&&|\|\||[;|&\n()]|(?:[^\s"'\\;|&<>()`$]|\$\((?:[^()]|\([^()]*\))*\)|\$|`[^`]*`|\\.|'[^']*'|"(?:[^"\\]|\\[\s\S])*")+/g;
const KEYWORD = /^(if|then|else|elif|fi|do|done|while|until|!|\{|\})$/;
const PREFIX = /^(sudo|time|exec|env|\w+=.*)$/s;

/** Enough of a shell's grammar to tell what a line starts. Nothing is expanded. */
export function commandsIn(line: string): SimpleCommand[] {
  const groups: RegExpExecArray[][] = [[]];
  for (const token of line.matchAll(TOKEN)) {
    const group = groups.at(-1) ?? [];
    if (/^(&&|\|\||[;|&\n()])$/.test(token[0])) groups.push([]);
    else if (!/^(#|\\\n)/.test(token[0]) && !(group.length === 0 && KEYWORD.test(token[0]))) group.push(token);
  }
  return groups.flatMap((tokens) => {
    const [first, last] = [tokens[0], tokens.at(-1)];
    if (first === undefined || last === undefined) return [];
    const isRedirection = (at: number): boolean => /^\d?[<>]/.test(tokens[at]?.[0] ?? "");
    const all = tokens.filter((_, at) => !isRedirection(at) && !isRedirection(at - 1)).map(([text]) => text);
    const from = all.findIndex((word, at) => !PREFIX.test(word) && !(at > 0 && word.startsWith("-")));
    const words = from < 0 ? [] : all.slice(from).map(unquoted);
    const expands = all.some((word) => /[$`*?~]/.test(word.replace(/'[^']*'/g, "")));
    const isPlain = words.length === tokens.length && !expands;
    const end = last.index + last[0].length;
    return [{ words, program: posix.basename(words[0] ?? ""), start: first.index, end, isPlain }];
  });
}

/** The words of a line that is one plain command. */
export function plainWordsOf(line: string): readonly string[] | undefined {
  const [only, second] = commandsIn(line);
  return only?.isPlain && second === undefined ? only.words : undefined;
}

/** The line, with some of its commands written anew. */
export function withCommands(line: string, replace: (command: SimpleCommand, text: string) => string): string {
  return commandsIn(line).reduceRight(
    (text, one) => text.slice(0, one.start) + replace(one, line.slice(one.start, one.end)) + text.slice(one.end),
    line,
  );
}

/** The script that a command starts, by its path as written. */
export function scriptOf({ words: [first = "", ...args], program }: SimpleCommand): string | undefined {
  const path = /^(sh|bash|source|\.)$/.test(program) ? args.find((arg) => !arg.startsWith("-")) : first;
  return path !== undefined && (path !== first || first.includes("/")) ? posix.normalize(path) : undefined;
}

function unquoted(word: string): string {
  return word.replace(
    /\\(.)|'([^']*)'|"((?:[^"\\]|\\[\s\S])*)"/g,
    (_, escaped?: string, single?: string, double = "") => escaped ?? single ?? double.replace(/\\(["\\$`])/g, "$1"),
  );
}
