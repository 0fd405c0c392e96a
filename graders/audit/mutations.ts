import type { Node } from "web-tree-sitter";
import type { MutationRules, NodeRoles, Swaps } from "../syntax/grammar.ts";
import { itemsOf, type Mutation, mutation, replace } from "../syntax/mutation.ts";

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

/** Calls whose arguments may come in any order, or that only print them. */
const ANY_ORDER = /(\b(max|min|hypot|gcd|swap|print|puts|log|of|asList|isinstance|hash)|[eE]quals?|cmp)\s*$/;

/** Small changes, one at a time. Strings are left alone: most wording is the student's choice. */
export function mutationsIn(node: Node, roles: NodeRoles, rules: MutationRules): Mutation[] {
  const condition = conditionOf(node, rules);
  return [
    ...(rules.isStatement(node) ? [mutation("dropped-statement", replace(node, rules.emptyStatement))] : []),
    ...(condition ? [mutation("negated-condition", replace(condition, rules.negate(condition.text)))] : []),
    ...operatorMutations(node, roles, rules),
    ...constantMutations(node, roles, rules),
    ...node.namedChildren.flatMap((child) => mutationsIn(child, roles, rules)),
  ];
}

/** Mistakes of the kinds that students make, which one changed symbol does not give. */
export function mistakesIn(node: Node, roles: NodeRoles, rules: MutationRules): Mutation[] {
  return [
    ...(rules.mistakes?.(node) ?? []),
    ...swappedArguments(node, roles, rules),
    ...node.namedChildren.flatMap((child) => mistakesIn(child, roles, rules)),
  ];
}

/** The last two neighbours that could be taken for each other. */
function swappedArguments(node: Node, roles: NodeRoles, rules: MutationRules): Mutation[] {
  const callee =
    node.type === rules.argumentList && node.parent?.text.slice(0, node.startIndex - node.parent.startIndex);
  if (!callee || ANY_ORDER.test(callee) || callee.startsWith("class ")) return [];
  const isPlain = ({ type }: Node): boolean =>
    roles.names.test(type) ||
    roles.numbers.test(type) ||
    /field|attribute|member|subscript|array_access|binary|call|invocation/.test(type);
  const given = itemsOf(node);
  const swaps = given.flatMap((right, index) => {
    const left = given[index - 1];
    if (left === undefined || left.text === right.text || !isPlain(left) || !isPlain(right)) return [];
    const types = new Set([left, right].flatMap((one) => rules.typeOf?.(one) ?? []));
    return types.size > 1 ? [] : [mutation("swapped-arguments", replace(left, right.text), replace(right, left.text))];
  });
  return swaps.slice(-1);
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
    if (boundary !== undefined) return [mutation("boundary", replace(token, boundary))];
    const other = DIVISIONS.includes(token.type)
      ? "*"
      : swapped(token.type, [...OPERATORS, ...(rules.operators ?? [])]);
    return other === undefined || (/^[+*%]/.test(token.type) && holdsText(node))
      ? []
      : [mutation("operator", replace(token, other))];
  });
}

function constantMutations(node: Node, roles: NodeRoles, rules: MutationRules): Mutation[] {
  const edit = (replacement: string): Mutation[] => [mutation("constant", replace(node, replacement))];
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
