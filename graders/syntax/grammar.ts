import type { Node } from "web-tree-sitter";
import type { Location } from "../model/data.ts";
import type { DeclaredType } from "../model/declaration.ts";
import type { Mutation } from "./mutation.ts";

/** How one language's sources are read: for `source` and `structure` checks, the audit and similarity. */
export interface Grammar {
  /** By extension: a tree-sitter parser, as the path of its .wasm file below node_modules. The build copies it. */
  readonly parsers: Readonly<Record<string, string>>;
  /** By extension, for files that hold their code inside something else. */
  readonly embedded?: Readonly<Record<string, Embedding>>;
  readonly queries: Queries;
  readonly roles: NodeRoles;
  /** With none, the audit makes no mutants. */
  readonly mutation?: MutationRules;
  /** With none, `structure` checks need the runner's `declarations`. */
  readonly declarations?: DeclarationRules;
}

export interface ParsedFile {
  readonly file: string;
  /** The code that was parsed, which every position refers to. */
  readonly text: string;
  readonly root: Node;
  /** For a notebook. Use `placeIn` to tell a student where a line of `text` is. */
  readonly cells?: readonly CodeCell[];
}

/** One cell of a notebook, which takes up the next `lines` lines of its code. */
export interface CodeCell {
  readonly number: number;
  readonly lines: number;
  /** As the student typed it, line for line with its code. */
  readonly source: string;
}

export interface Embedding {
  /** All the code in a file. It never throws: a damaged file holds none. */
  codeIn(saved: string): string;
  /** Where the code is in cells that each stand by themselves. */
  cellsIn?(saved: string): readonly CodeCell[];
  /** The file, with other code in the place of what `codeIn` gave. */
  withCode(saved: string, code: string): string;
}

/** Tree-sitter queries. */
export interface Queries {
  /** Captures `@name` and `@whole`. */
  readonly functions: string;
  readonly types: string;
  /** Captures `@name` and `@whole`, `@receiver` where there is one, and `@bare` for a word that may be a variable. */
  readonly calls: string;
  /** Captures as `@it` each name that is a variable, where `calls` has `@bare`. */
  readonly variables?: string;
  /** Captures `@name`, and `@member` where one thing is taken from a module. */
  readonly imports: string;
  /** The start of a module's name that may be left off. */
  readonly optionalPrefix?: RegExp;
  /** For `uses`. Each captures `@it`. A construct that the language lacks is left out. */
  readonly constructs: Readonly<Record<string, string>>;
}

/** Patterns for the types of nodes. */
export interface NodeRoles {
  readonly functions: RegExp;
  readonly names: RegExp;
  readonly numbers: RegExp;
  readonly strings: RegExp;
  readonly characters?: RegExp;
  /** Whole subtrees that can be changed at no cost, or that everyone has: comments and imports. */
  readonly ignored: RegExp;
  /** Nodes that come and go with braces, parentheses and layout. What is inside them still counts. */
  readonly grouping: RegExp;
}

export type Swaps = readonly (readonly [string, string])[];

/** How a mutant is made. The symbols that most languages share, such as `<` and `+`, need no mention. */
export interface MutationRules {
  /** The types of nodes that hold an operator. */
  readonly operations: RegExp;
  /** The type of node that holds a call's arguments. */
  readonly argumentList: string;
  /** Each stands in for the other: operators, and operators that differ only at a boundary. */
  readonly operators?: Swaps;
  readonly boundaries?: Swaps;
  /** How true and false are written. */
  readonly booleans: readonly [string, string];
  readonly emptyStatement: string;
  /** The program still builds with the empty statement in this node's place. */
  isStatement(node: Node): boolean;
  /** The condition of a node that has one, but not in a field of that name. */
  conditionOf?(node: Node): Node | null | undefined;
  negate(condition: string): string;
  /** An argument's type, where the source states it. Arguments of different types are not swapped. */
  typeOf?(node: Node): string | undefined;
  /** The mistakes that students make in this language, at this node and not below it. */
  mistakes?(node: Node): Mutation[];
  /** With none, the audit suggests no probes. */
  readonly probes?: ProbeSyntax;
}

/** What the audit must know to write new probes from a spec's own. */
export interface ProbeSyntax {
  /** What starts a comment that runs to the end of its line. */
  readonly comment: string;
  /** What ends a statement, before the line break. */
  readonly end: string;
  /** The call of `attempt` around an expression. */
  attempt?(value: string): string;
  /** A statement, less its end, that gives a value a name. */
  declare?(name: string, value: string): string;
  /** Makes a probe fit to stand beside others in one process. For a language in which each process is dear. */
  enclose?(code: string): string;
}

export interface DeclarationRules {
  /** Each type's own members and direct parents. The type with no name is the file's top level. */
  read(parsed: ParsedFile): DeclaredType[];
  /** The parents of the standard types that students' own most often extend. The first match counts. */
  readonly standardParents?: readonly (readonly [RegExp, string])[];
  /** A type may be declared again, in any file, and gains members so. */
  readonly reopens?: boolean;
}

/** Where a line of the parsed code is, as its author sees it. Lines count from 1. */
export function placeIn({ file, cells = [] }: Pick<ParsedFile, "file" | "cells">, line: number): Location {
  let rest = line;
  for (const { number, lines } of cells) {
    if (rest <= lines) return { file, cell: number, line: rest };
    rest -= lines;
  }
  return { file, line };
}

/** A query for a node of any of these types. */
export function anyOf(...types: string[]): string {
  return `[${types.map((type) => `(${type})`).join(" ")}] @it`;
}

export function parserAsset(parser: string): string {
  return `syntax/${parser.slice(parser.lastIndexOf("/") + 1)}`;
}

/** Which of the grammar's extensions the file has, if any. */
export function extensionIn(grammar: Grammar, file: string): string | undefined {
  return Object.keys(grammar.parsers).find((extension) => file.endsWith(extension));
}

/** How the file holds its code. A plain source is all code. */
export function embeddingOf(grammar: Grammar, file: string): Embedding {
  const plain: Embedding = { codeIn: (saved) => saved, withCode: (_saved, code) => code };
  return grammar.embedded?.[extensionIn(grammar, file) ?? ""] ?? plain;
}
