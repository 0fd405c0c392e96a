import { type Node, Query } from "web-tree-sitter";

export type Captures = Readonly<Record<string, Node | undefined>>;

const compiled = new Map<unknown, Map<string, Query>>();

/** Each match below `node`, by capture name. Throws where the query is not valid. */
export function matchesOf(node: Node, source: string): Captures[] {
  const { language } = node.tree;
  const queries = compiled.get(language) ?? new Map<string, Query>();
  const query = queries.get(source) ?? new Query(language, source);
  compiled.set(language, queries.set(source, query));
  return query
    .matches(node)
    .map(({ captures }) => Object.fromEntries(captures.map((capture) => [capture.name, capture.node])));
}
