import { firstCall } from "../../checks/probe-code.ts";
import type { ProbeSyntax } from "../../syntax/grammar.ts";

/** A stretch of a text. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** What stands between two brackets. The span includes them. */
export interface Bracketed extends Span {
  readonly items: readonly Span[];
  /** The code just before it. */
  readonly after: string;
}

/*
 * A probe is a few statements, which no grammar takes for a whole file. The little that is needed of them here, their
 * strings, numbers and brackets, is written alike in every language.
 */
const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`/g;
const NUMBER = /(?:(?<=[([{,=:]\s*)-)?(?<![\w$]|[^.]\.)\d{1,15}(?:\.\d+)?(?![\dxb_eE]|\.\d)/g;
const CONTINUATION = /^(\s|[.)\]}]|(else|elif|elsif|end|except|catch|finally|rescue|ensure|when)\b)/;
const COMPOUND = /^(for|if|while|with|def|class|unless|until|try|begin|case)\b|\bdo\b/;

/** The statements at the top level, without comments, and without the labels that a changed value would make untrue. */
export function statementsOf(probe: string, { comment, end }: ProbeSyntax): string[] {
  const code = withoutFixedLabels(withoutComments(probe, comment));
  const bare = masked(code);
  const statements: string[] = [];
  let [start, depth] = [0, 0];
  for (let at = 0; at <= bare.length; at++) {
    const character = bare.charAt(at) || "\n";
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character)) depth--;
    const rest = bare.slice(at + 1);
    const isEnd =
      character === "\n"
        ? !CONTINUATION.test(rest.replace(/^\s*\n/, ""))
        : character === ";" && /^ *[^\s]/.test(rest) && !COMPOUND.test(bare.slice(start, at).trim());
    if (at < bare.length && (depth > 0 || !isEnd)) continue;
    statements.push(code.slice(start, at).trim() + (character === ";" ? end : ""));
    start = at + 1;
  }
  return statements.filter(Boolean);
}

export function withoutComments(code: string, comment: string): string {
  const either = new RegExp(
    `(${STRING.source})|[ \\t]*(?:${comment}.*${comment === "//" ? "|/\\*[\\s\\S]*?\\*/" : ""})`,
    "g",
  );
  return code.replace(either, (_, text: string | undefined) => text ?? "");
}

/** Strings with their quotes, and numbers. Those in a label are left out. */
export function literalsIn(code: string): Span[] {
  const labels = labelsIn(code);
  return [...spansOf(code, STRING), ...spansOf(masked(code), NUMBER)]
    .filter(({ start }) => !labels.some((label) => label.start <= start && start < label.end))
    .filter(({ text }) => !/^("""|''')|^.*[$#]\{/.test(text));
}

/** The arguments that tell a student what was tried, and are no input. */
export function labelsIn(code: string): Span[] {
  return bracketsIn(code).flatMap(({ after, items }) =>
    /\bshow\w*$/.test(after) && isLabelled(after, items) ? items.slice(-1) : [],
  );
}

export function bracketsIn(code: string): Bracketed[] {
  const bare = masked(code);
  const found: Bracketed[] = [];
  const open: number[][] = [];
  for (const [at, character] of bare.split("").entries()) {
    if ("([{".includes(character)) open.push([at]);
    else if (character === ",") open.at(-1)?.push(at);
    const marks = ")]}".includes(character) ? open.pop() : undefined;
    if (marks === undefined) continue;
    const [start = 0] = marks;
    const items = marks
      .map((mark, index) => trimmed(code, mark + 1, marks[index + 1] ?? at))
      .filter(({ text }) => text !== "");
    found.push({ start, end: at + 1, text: code.slice(start, at + 1), items, after: bare.slice(0, start) });
  }
  return found;
}

/** Every value that the probe shows is given to `change`, as code. */
export function withShown(code: string, change: (subject: string, label: string | undefined) => string): string {
  const call = firstCall(code, "show");
  if (call === undefined) return code;
  return `${code.slice(0, call.start)}show(${change(call.subject, call.label)})${withShown(code.slice(call.end), change)}`;
}

/** The variable that a statement gives a value. */
export function declaredBy(statement: string): string | undefined {
  return /^(?:[\w:<>,[\] ]+[ &*])?([a-z]\w*)\s*=[^=]|^[A-Z][\w:<>]* ([a-z]\w*)[;(]/
    .exec(statement)
    ?.slice(1)
    .find(Boolean);
}

export function spansOf(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map(({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
    text: found,
  }));
}

export function replaced(text: string, { start, end }: Pick<Span, "start" | "end">, by: string): string {
  return text.slice(0, start) + by + text.slice(end);
}

/** The same length, with nothing inside its strings. */
export function masked(code: string): string {
  return code.replace(STRING, (text) => `"${" ".repeat(text.length - 2)}"`);
}

function withoutFixedLabels(code: string): string {
  return withShown(code, (subject, label) =>
    label === undefined || statesValues(label) ? subject : `${subject}, ${label}`,
  );
}

/** It is all fixed text, or its fixed text holds a number, as in `"cut(3, " + word + ")"`. */
function statesValues(label: string): boolean {
  return /^" *"$/.test(masked(label)) || spansOf(label, STRING).some(({ text }) => /\d/.test(text));
}

/** The last of several arguments of `show` is its label. That of a helper such as `showBoard` is one if it is a phrase. */
function isLabelled(callee: string, items: readonly Span[]): boolean {
  return items.length > 1 && (/\bshow$/.test(callee) || /^["'].*[a-z]{2}[ (]/.test(items.at(-1)?.text ?? ""));
}

function trimmed(code: string, from: number, to: number): Span {
  const text = code.slice(from, to).trim();
  const start = code.indexOf(text, from);
  return { start, end: start + text.length, text };
}
