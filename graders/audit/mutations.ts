import type { Node } from "web-tree-sitter";
import type { MutationRules, NodeRoles, Swaps } from "../syntax/grammar.ts";

export type Operator = "boundary" | "operator" | "constant" | "dropped-statement" | "negated-condition";

/** `node`'s text becomes `replacement`. */
export interface Mutation {
  readonly operator: Operator;
  readonly node: Node;
  readonly replacement: string;
}

const BOUNDARIES: Swaps = [
  ["<", "<="],
  [">", ">="],
];
const OPERATORS: Swaps = [
  ["==", "!="],
  ["+", "-"],
  ["*", "/"],
  ["&&", "||"],
  ["+=", "-="],
  ["*=", "/="],
  ["++", "--"],
];
/** A remainder and a whole-number division become a product, and never the other way round. */
const DIVISIONS = ["%", "//"];

/** Small changes, one at a time. Strings are left alone: most wording is the student's choice. */
export function mutationsIn(node: Node, roles: NodeRoles, rules: MutationRules): Mutation[] {
  const condition = conditionOf(node, rules);
  return [
    ...(rules.isStatement(node)
      ? [{ operator: "dropped-statement", node, replacement: rules.emptyStatement } as const]
      : []),
    ...(condition
      ? [{ operator: "negated-condition", node: condition, replacement: rules.negate(condition.text) } as const]
      : []),
    ...operatorMutations(node, roles, rules),
    ...constantMutations(node, roles, rules),
    ...node.namedChildren.flatMap((child) => mutationsIn(child, roles, rules)),
  ];
}

function conditionOf(node: Node, rules: MutationRules): Node | null | undefined {
  const condition = rules.conditionOf?.(node) ?? node.childForFieldName("condition");
  const inner = condition?.type === "parenthesized_expression" ? condition.firstNamedChild : condition;
  // Swapping == for != and true for false are mutants of their own already.
  const isSwapped =
    rules.booleans.includes(inner?.text ?? "") || inner?.children.some(({ type }) => type === "==" || type === "!=");
  return isSwapped ? undefined : condition;
}

function operatorMutations(node: Node, roles: NodeRoles, rules: MutationRules): Mutation[] {
  if (!rules.operations.test(node.type)) return [];
  const holdsText = (inner: Node): boolean =>
    roles.strings.test(inner.type) || (inner.type !== rules.argumentList && inner.namedChildren.some(holdsText));
  return node.children.flatMap((token): Mutation[] => {
    const boundary = swapped(token.type, [...BOUNDARIES, ...(rules.boundaries ?? [])]);
    if (boundary !== undefined) return [{ operator: "boundary", node: token, replacement: boundary }];
    const other = DIVISIONS.includes(token.type)
      ? "*"
      : swapped(token.type, [...OPERATORS, ...(rules.operators ?? [])]);
    return other === undefined || (/^[+*%]/.test(token.type) && holdsText(node))
      ? []
      : [{ operator: "operator", node: token, replacement: other }];
  });
}

function constantMutations(node: Node, roles: NodeRoles, rules: MutationRules): Mutation[] {
  const edit = (replacement: string): Mutation[] => [{ operator: "constant", node, replacement }];
  const { type, text } = node;
  if (type === "true" || type === "false") return edit(swapped(text, [rules.booleans]) ?? text);
  const [, digits, rest] = text.match(/^(-?(?:0|[1-9]\d{0,14}))((?:\.\d+)?[A-Za-z]?)$/) ?? [];
  if (roles.numbers.test(type) && digits !== undefined) return edit(`${Number(digits) + 1}${rest}`);
  return roles.characters?.test(type) && text.length === 3 ? edit(text === "'?'" ? "'!'" : "'?'") : [];
}

function swapped(word: string, swaps: Swaps): string | undefined {
  const swap = swaps.find((both) => both.includes(word));
  return swap?.[0] === word ? swap[1] : swap?.[0];
}
