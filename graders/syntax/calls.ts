import type { Node } from "web-tree-sitter";
import type { Grammar } from "./grammar.ts";
import { matchesOf } from "./query.ts";

export interface CallSite {
  readonly node: Node;
  readonly name: string;
  readonly receiver?: string;
}

export interface Definition {
  readonly node: Node;
  readonly name: string;
}

export function callsIn(scope: Node, grammar: Grammar): CallSite[] {
  const matches = matchesOf(scope, grammar.queries.calls);
  const hasBare = matches.some(({ bare }) => bare !== undefined);
  const variables = new Set(
    hasBare
      ? matchesOf(scope.tree.rootNode, grammar.queries.variables ?? "").map(({ it }) =>
          it?.text.replace(/^[*&]+|\s*[=:].*$/gs, ""),
        )
      : [],
  );
  return matches.flatMap(({ whole, name, receiver, bare }) => {
    if (whole === undefined || name === undefined) return [];
    const isName = ["method", "name"].some((field) => bare?.parent?.childForFieldName(field)?.id === bare?.id);
    if (bare !== undefined && (isName || variables.has(bare.text))) return [];
    return [{ node: whole, name: name.text.replace(/^:|<.*/gs, ""), receiver: receiver?.text.replace(/\s+/g, "") }];
  });
}

export function definitionsIn(root: Node, query: string): Definition[] {
  return matchesOf(root, query).flatMap(({ whole, name }) => (whole && name ? [{ node: whole, name: name.text }] : []));
}

/**
 * The functions that `scope` calls, directly or not. A syntax tree has no types, so `list.size()` inside `size()` may
 * or may not be the same method: `sure` counts only calls with no receiver but the object itself.
 */
export function reachedFrom(
  scope: Node,
  functions: readonly Definition[],
  grammar: Grammar,
  sure: boolean,
): Set<Definition> {
  const reached = new Set<Definition>();
  const pending = [scope];
  for (const node of pending) {
    for (const call of callsIn(node, grammar)) {
      if (call.receiver?.startsWith("super") || (sure && ![undefined, "this", "self"].includes(call.receiver)))
        continue;
      const namesakes = functions.filter(({ name }) => name === call.name);
      const fitting = namesakes.filter((one) => sizeOf(one.node, "parameters") === sizeOf(call.node, "arguments"));
      const callees = fitting.length > 0 ? fitting : namesakes;
      for (const callee of sure && callees.length > 1 ? [] : callees) {
        if (!reached.has(callee)) pending.push(callee.node);
        reached.add(callee);
      }
    }
  }
  return reached;
}

function sizeOf(node: Node, field: string): number {
  return node.childForFieldName(field)?.namedChildren.filter((child) => !child.isExtra).length ?? 0;
}
