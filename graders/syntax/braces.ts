import type { Node } from "web-tree-sitter";
import type { MutationRules } from "./grammar.ts";
import { enclosing, type Mutation, mutation, replace } from "./mutation.ts";

const STATEMENTS = ["expression_statement", "break_statement", "continue_statement", "throw_statement"];
const DECLARATIONS = [
  "local_variable_declaration",
  "field_declaration",
  "declaration",
  "formal_parameter",
  "parameter_declaration",
  "enhanced_for_statement",
  "for_range_loop",
  "resource",
];

/** For languages with braces, semicolons and `!`. `functions` matches the nodes that a function's body belongs to. */
export function mutationWithBraces(functions: RegExp): MutationRules {
  return {
    operations: /^(binary|assignment|update)_expression$/,
    argumentList: "argument_list",
    booleans: ["true", "false"],
    emptyStatement: ";",
    // A function that loses its last return does not compile, or has no defined result.
    isStatement: ({ type, parent }) =>
      STATEMENTS.includes(type) || (type === "return_statement" && !functions.test(parent?.parent?.type ?? "")),
    negate(condition) {
      const isEnclosed = condition.startsWith("(") && condition.endsWith(")") && !/\).*\(/s.test(condition);
      return `(!${isEnclosed ? condition : `(${condition})`})`;
    },
    typeOf: declaredType,
  };
}

/** The type of a variable, a whole number or a cast, as far as the same file says. Each `*` and `[]` is kept. */
export function declaredType(node: Node): string | undefined {
  if (/^\d+$/.test(node.text)) return "int";
  if (/^\d*\.\d+\w?$/.test(node.text)) return "double";
  if (node.type === "cast_expression") return node.childForFieldName("type")?.text;
  if (node.type === "parenthesized_expression")
    return node.firstNamedChild ? declaredType(node.firstNamedChild) : undefined;
  const name = node.type === "identifier" ? node.text : undefined;
  for (let scope = node.parent; name !== undefined && scope !== null; scope = scope.parent) {
    for (const declaration of scope.descendantsOfType(DECLARATIONS)) {
      const declarators = ["declarator", "name"].flatMap((field) => declaration.childrenForFieldName(field));
      const own = declarators
        .map(({ text }) => text.replace(/[=({].*/s, ""))
        .find((text) => /[\w$]+/.exec(text)?.[0] === name);
      if (own !== undefined) return `${declaration.childForFieldName("type")?.text}${/[*[]/.test(own) ? "[]" : ""}`;
    }
  }
  return undefined;
}

/** A division of real numbers loses its fraction, as it does when both sides are whole numbers. */
export function integerDivision(node: Node): Mutation[] {
  if (node.type !== "binary_expression" || node.childForFieldName("operator")?.type !== "/") return [];
  const isReal = (side: Node): boolean =>
    /^(double|float)$/.test(declaredType(side) ?? "") ||
    /^\w*(_cast<)?(double|float)\b/.test(side.text) ||
    (/^(binary|parenthesized)_expression$/.test(side.type) && side.namedChildren.some(isReal));
  const isCutAlready = /^(int|long)$/.test(
    enclosing(node, /^cast_expression$/, /^(?!parenthesized)/)?.childForFieldName("type")?.text ?? "",
  );
  return node.namedChildren.some(isReal) && !isCutAlready
    ? [mutation("integer-division", replace(node, `(double) (long) (${node.text})`))]
    : [];
}
