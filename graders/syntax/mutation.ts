import type { Node } from "web-tree-sitter";
import { literalPattern } from "../model/literal-pattern.ts";

/** The text from `start` up to `end` becomes `text`. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** One planted bug. Its edits do not overlap. */
export interface Mutation {
  /** The kind of bug, in words joined by dashes, such as `skipped-last`. */
  readonly operator: string;
  readonly edits: readonly Edit[];
  /** It shows only to code that goes on after the function has returned, so not in a function that runs once. */
  readonly showsAfterReturn?: boolean;
}

export function mutation(operator: string, ...edits: Edit[]): Mutation {
  return { operator, edits };
}

export function afterReturn(operator: string, ...edits: Edit[]): Mutation {
  return { operator, edits, showsAfterReturn: true };
}

export function replace({ startIndex, endIndex }: Node, text: string): Edit {
  return { start: startIndex, end: endIndex, text };
}

export function insert(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

export function lineBefore(node: Node, statement: string): Edit {
  return insert(node.startIndex, `${statement}\n${indentOf(node)}`);
}

export function lineAfter(node: Node, statement: string): Edit {
  return insert(node.endIndex, `\n${indentOf(node)}${statement}`);
}

/** The blanks at the start of the node's line. */
export function indentOf(node: Node): string {
  const root = node.tree.rootNode;
  const before = root.text.slice(0, node.startIndex - root.startIndex);
  return /^[ \t]*/.exec(before.slice(before.lastIndexOf("\n") + 1))?.[0] ?? "";
}

/** The nearest node around this one that is of such a type, looking no further than a node of the type `within`. */
export function enclosing(node: Node, type: RegExp, within?: RegExp): Node | undefined {
  for (let outer = node.parent; outer !== null; outer = outer.parent) {
    if (type.test(outer.type)) return outer;
    if (within?.test(outer.type)) break;
  }
  return undefined;
}

/** The statement at the top level of the file that holds this node. */
export function outermost(node: Node): Node {
  return node.parent?.parent ? outermost(node.parent) : node;
}

/** A node's named children, without comments. */
export function itemsOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => !child.isExtra) ?? [];
}

/** The value names nothing but types, constants and these words, so it is the same wherever it is written. */
export function isSelfContained(value: Node, known: readonly string[] = []): boolean {
  return value.descendantsOfType("identifier").every(({ text }) => /^[A-Z]/.test(text) || known.includes(text));
}

const CHANGING_METHOD = "add|put|append|push|set|insert|extend|update|emplace|unshift|merge|compute|offer|store|concat";

/**
 * The variable builds on its first value: the statements after `declaration` add to it, or assign to it in a branch.
 * One that they simply overwrite would not show an old value.
 */
export function accumulates(name: string, declaration: Node): boolean {
  const later = itemsOf(declaration.parent).filter(({ startIndex }) => startIndex >= declaration.endIndex);
  const first = later.find(({ text }) => wordPattern(name).test(text));
  if (
    first === undefined ||
    new RegExp(`^${literalPattern(name)}\\s*=(?!=)(?!.*\\b${literalPattern(name)}\\b)`).test(first.text)
  )
    return false;
  return later.some(({ text }) => isChangedIn(text, name));
}

export function isChangedIn(code: string, name: string): boolean {
  const word = wordPattern(name).source;
  const change = `(\\[.*\\])?\\s*(\\+\\+|--|<<|([-+*/|&]|\\|\\||&&)?=(?!=)|\\.(${CHANGING_METHOD})\\w*)`;
  return new RegExp(`${word}${change}|(\\+\\+|--|cat\\()${word}`).test(code);
}

/** Finds a name as a whole word, and not as another object's field. */
export function wordPattern(name: string, flags = ""): RegExp {
  return new RegExp(`(?<![\\w.$]|->)${literalPattern(name)}(?![\\w$])`, flags);
}
