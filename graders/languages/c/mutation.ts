import type { Node } from "web-tree-sitter";
import { BRACE_BLOCK, BRACE_LOOP, loopMistakes, missingReset } from "../../syntax/brace-loops.ts";
import { integerDivision, mutationWithBraces } from "../../syntax/braces.ts";
import { fieldItems, fieldText } from "../../syntax/declared.ts";
import type { MutationRules } from "../../syntax/grammar.ts";
import {
  accumulates,
  afterReturn,
  enclosing,
  insert,
  isSelfContained,
  type Mutation,
  mutation,
  replace,
} from "../../syntax/mutation.ts";

export const FUNCTIONS = /^function_definition$/;

export const cMutation: MutationRules = {
  ...mutationWithBraces(FUNCTIONS),
  mistakes: cMistakes,
  probes: { comment: "//", end: ";" },
};

export function cMistakes(node: Node): Mutation[] {
  return [loopMistakes, keptState, missingCopy, integerDivision, identity].flatMap((find) => find(node));
}

/** A local variable becomes static. */
function keptState(node: Node): Mutation[] {
  if (node.type !== "declaration" || !BRACE_BLOCK.test(node.parent?.type ?? "")) return [];
  const [declarator, another] = node.childrenForFieldName("declarator");
  if (declarator === undefined || another !== undefined || /^(static|const|extern)\b|^\S*fstream/.test(node.text))
    return [];
  const value = declarator.childForFieldName("value");
  // With no value, only an object that starts out empty has a first value to lose.
  const hasFirstValue = value ? isSelfContained(value) : /<|string$/.test(fieldText(node, "type"));
  if (!hasFirstValue || !accumulates(/\w+/.exec(declarator.text)?.[0] ?? "", node)) return [];
  const loop = enclosing(node, BRACE_LOOP, FUNCTIONS);
  return loop ? missingReset(node, loop) : [afterReturn("kept-state", insert(node.startIndex, "static "))];
}

/** A duplicate, or a local array that is filled from another, is the original itself. */
function missingCopy(node: Node): Mutation[] {
  const called = node.type === "call_expression" ? fieldText(node, "function") : "";
  const [first, second] = fieldItems(node, "arguments");
  if (called === "strdup" && first) return [mutation("missing-copy", replace(node, `(char *) ${first.text}`))];
  if (!/^(std::)?(memcpy|strn?cpy)$/.test(called) || !first || !second) return [];
  const declarators = enclosing(node, FUNCTIONS)?.descendantsOfType("array_declarator") ?? [];
  const array = declarators.find(
    (one) => one.parent?.type === "declaration" && fieldText(one, "declarator") === first.text,
  );
  if (!array?.parent) return [];
  const alias = `${first.text} = (${fieldText(array.parent, "type")} *) ${second.text}`;
  return [mutation("missing-copy", replace(array, `*${first.text}`), replace(node, alias))];
}

/** Two texts are compared by their addresses. */
function identity(node: Node): Mutation[] {
  const [left, right] = fieldItems(node, "arguments");
  if (!/^(std::)?strcmp$/.test(fieldText(node, "function")) || !left || !right) return [];
  const isOrdering = /^[<>]/.test(node.parent?.childForFieldName("operator")?.type ?? "");
  return isOrdering ? [] : [mutation("identity-for-equality", replace(node, `(${left.text} != ${right.text})`))];
}
