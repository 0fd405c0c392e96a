import type { MutationRules } from "./grammar.ts";

const STATEMENTS = ["expression_statement", "break_statement", "continue_statement", "throw_statement"];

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
  };
}
