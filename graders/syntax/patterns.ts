import type { Node } from "web-tree-sitter";
import type { SourcePattern } from "../model/check.ts";
import type { Tree } from "../model/data.ts";
import { messageOf } from "../model/errors.ts";
import { callsIn, type Definition, definitionsIn, reachedFrom } from "./calls.ts";
import { type Grammar, type ParsedFile, placeIn } from "./grammar.ts";
import { withParsed } from "./parse.ts";
import { matchesOf } from "./query.ts";

/** A type alias, since it travels in an observation as JSON. */
export type Occurrence = {
  readonly file: string;
  readonly cell?: number;
  readonly line: number;
  readonly text: string;
};

/** Doubt goes the student's way: what is `forbidden` is found only where it surely occurs. */
export type Search = SourcePattern & { readonly forbidden: boolean };

export interface SearchResults {
  readonly found: readonly (Occurrence | undefined)[];
  /** A name given as `within` that nothing is called. */
  readonly absentScope?: string;
}

/** How `source` checks look through one language's files. */
export interface SourceSearch {
  /** Why the pattern could never be looked for. */
  problemWith(pattern: SourcePattern): Promise<string | undefined> | string | undefined;
  firstOccurrences(files: Tree, searches: readonly Search[]): Promise<SearchResults> | SearchResults;
}

/** A namespace in front of a name, which a caller is free to leave out. */
const QUALIFIER = /^[\w:]*::(?=\w+$)/;

interface Code {
  readonly grammar: Grammar;
  readonly functions: readonly Definition[];
}

export function searchBy(language: string, grammar: Grammar): SourceSearch {
  return {
    problemWith: (pattern) => patternProblem(language, grammar, pattern),
    firstOccurrences: (files, searches) => firstOccurrences(grammar, files, searches),
  };
}

export function firstOccurrences(grammar: Grammar, files: Tree, searches: readonly Search[]): Promise<SearchResults> {
  return withParsed(grammar, files, (parsed) => {
    const definitions = (query: string): Definition[] => parsed.flatMap(({ root }) => definitionsIn(root, query));
    const code: Code = { grammar, functions: definitions(grammar.queries.functions) };
    const scopes = [...code.functions, ...definitions(grammar.queries.types)];
    const absentScope = searches.find(
      ({ within }) => within !== undefined && !scopes.some(({ name }) => name === within),
    )?.within;
    const found = searches.map((search) => {
      // Moving work into a helper neither hides it nor loses credit for it.
      const named = scopes.filter(({ name }) => name === search.within).map(({ node }) => node);
      const helpers = named.flatMap((node) =>
        [...reachedFrom(node, code.functions, grammar, search.forbidden)].map((one) => one.node),
      );
      const places = search.within === undefined ? parsed.map(({ root }) => root) : [...named, ...helpers];
      const [node] = places.flatMap((place) => nodesOf(search, place, code));
      return node && occurrenceOf(node, parsed);
    });
    return { found, absentScope };
  });
}

/** Why the pattern could never be looked for in this language. */
export async function patternProblem(
  language: string,
  grammar: Grammar,
  { kind, text }: SourcePattern,
): Promise<string | undefined> {
  const { constructs } = grammar.queries;
  const [extension] = Object.keys(grammar.parsers);
  if (kind === "uses") return text === "recursion" || text in constructs ? undefined : `${language} has no "${text}"`;
  if (kind !== "query") return undefined;
  return withParsed(grammar, new Map([[`empty${extension}`, new Uint8Array()]]), ([empty]) => {
    try {
      if (empty !== undefined) matchesOf(empty.root, captured(text));
      return undefined;
    } catch (error) {
      return `the query is not valid (${messageOf(error)})`;
    }
  });
}

function nodesOf({ kind, text, forbidden }: Search, scope: Node, { grammar, functions }: Code): Node[] {
  const present = (node: Node | undefined): Node[] => (node === undefined ? [] : [node]);
  switch (kind) {
    case "query":
      return matchesOf(scope, captured(text)).flatMap((captures) => present(Object.values(captures)[0]));
    case "calls":
      return callsIn(scope, grammar)
        .filter(({ name, receiver }) =>
          `.${receiver === undefined ? name : `${receiver}.${name}`}`.endsWith(`.${text.replace(QUALIFIER, "")}`),
        )
        .map(({ node }) => node);
    case "imports": {
      const bare = (module = ""): string => module.replace(grammar.queries.optionalPrefix ?? "", "");
      return matchesOf(scope, grammar.queries.imports).flatMap(({ name, member }) =>
        isImportOf(bare(text), bare(name?.text), member?.text, forbidden) ? present(name) : [],
      );
    }
    case "uses": {
      if (text !== "recursion")
        return matchesOf(scope, grammar.queries.constructs[text] ?? "").flatMap(({ it }) => present(it));
      const inside = functions.filter(
        ({ node }) =>
          node.tree === scope.tree && node.startIndex >= scope.startIndex && node.endIndex <= scope.endIndex,
      );
      return inside
        .filter((one) => reachedFrom(one.node, functions, grammar, forbidden).has(one))
        .map(({ node }) => node);
    }
  }
}

/** An import of `shapes.*` may or may not be for `shapes.Circle`. */
function isImportOf(wanted: string, written: string, member: string | undefined, sure: boolean): boolean {
  const module = written.replace(/^[<"]|[>"]$/g, "").replace(/^\.\//, "");
  const whole = member === undefined || member === "*" ? module : `${module}.${member}`;
  if (whole === wanted || whole.startsWith(`${wanted}.`) || whole.startsWith(`${wanted}/`)) return true;
  return !sure && member === "*" && wanted.startsWith(`${module}.`);
}

function captured(query: string): string {
  return query.includes("@") ? query : `${query} @it`;
}

function occurrenceOf(node: Node, parsed: readonly ParsedFile[]): Occurrence {
  const { file = "", text = "", cells } = parsed.find(({ root }) => root.tree === node.tree) ?? {};
  const { row } = node.startPosition;
  return { ...placeIn({ file, cells }, row + 1), text: (text.split("\n")[row] ?? "").trim().slice(0, 200) };
}
