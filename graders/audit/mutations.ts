import type { Node } from "web-tree-sitter";

export type Operator = "boundary" | "operator" | "constant" | "dropped-statement" | "negated-condition";

/** `node`'s text becomes `replacement`. */
export interface Edit {
  readonly operator: Operator;
  readonly node: Node;
  readonly replacement: string;
}

interface Dialect {
  readonly negate: (condition: string) => string;
  readonly emptyStatement: string;
  readonly isStatement: (node: Node) => boolean;
}

const C_STATEMENTS = ["expression_statement", "break_statement", "continue_statement", "throw_statement"];
const PYTHON_STATEMENTS = [
  "expression_statement",
  "break_statement",
  "continue_statement",
  "raise_statement",
  "return_statement",
];
const RUBY_BODIES = ["program", "body_statement", "block_body", "then", "else", "do", "begin"];
const RUBY_STATEMENTS = /^(call|assignment|operator_assignment|break|next|return|\w+_modifier)$/;

const C_LIKE: Dialect = {
  negate: (condition) =>
    `(!${condition.startsWith("(") && condition.endsWith(")") && !/\).*\(/s.test(condition) ? condition : `(${condition})`})`,
  emptyStatement: ";",
  // Without a return that has a value, Java does not compile, and C is undefined, unless another return follows it.
  isStatement: ({ type, parent }) =>
    C_STATEMENTS.includes(type) || (type === "return_statement" && !isFunction(parent?.parent)),
};

const DIALECTS: Readonly<Record<string, Dialect>> = {
  java: C_LIKE,
  c: C_LIKE,
  python: {
    negate: (condition) => `not (${condition})`,
    emptyStatement: "pass",
    isStatement: ({ type, firstChild }) => PYTHON_STATEMENTS.includes(type) && firstChild?.type !== "string",
  },
  ruby: {
    negate: (condition) => `!(${condition})`,
    emptyStatement: "nil",
    isStatement: ({ type, parent, text }) =>
      RUBY_STATEMENTS.test(type) && RUBY_BODIES.includes(parent?.type ?? "") && !text.includes("<<~"),
  },
};

const BOUNDARIES = pairs(["<", "<="], [">", ">="], ["..", "..."]);
const OPERATORS = new Map([
  ...pairs(
    ["==", "!="],
    ["+", "-"],
    ["*", "/"],
    ["&&", "||"],
    ["and", "or"],
    ["+=", "-="],
    ["*=", "/="],
    ["++", "--"],
    ["in", "not in"],
    ["is", "is not"],
  ),
  ["%", "*"],
  ["//", "*"],
]);
const BOOLEANS = pairs(["true", "false"], ["True", "False"]);
const OPERATIONS =
  /^(binary|binary_expression|\w+_operator|assignment_expression|(augmented|operator)_assignment|update_expression|range)$/;
const NUMBERS = /^(decimal_integer_literal|decimal_floating_point_literal|number_literal|integer|float)$/;

export function canMutate(language: string): boolean {
  return Object.hasOwn(DIALECTS, language);
}

/** Small faults, one at a time. Strings are left alone: most wording is the student's choice. */
export function editsIn(node: Node, language: string): Edit[] {
  const dialect = DIALECTS[language];
  if (dialect === undefined) return [];
  const condition = conditionOf(node);
  return [
    ...(dialect.isStatement(node)
      ? [{ operator: "dropped-statement", node, replacement: dialect.emptyStatement } as const]
      : []),
    ...(condition
      ? [{ operator: "negated-condition", node: condition, replacement: dialect.negate(condition.text) } as const]
      : []),
    ...operatorEdits(node),
    ...constantEdits(node),
    ...node.namedChildren.flatMap((child) => editsIn(child, language)),
  ];
}

function conditionOf(node: Node): Node | null | undefined {
  const isPythonChoice = node.type === "conditional_expression" && node.children.some(({ type }) => type === "if");
  const condition = isPythonChoice
    ? node.namedChildren[1]
    : node.type === "if_clause"
      ? node.firstNamedChild
      : node.childForFieldName("condition");
  const inner = condition?.type === "parenthesized_expression" ? condition.firstNamedChild : condition;
  // Swapping == for != and true for false are faults of their own already.
  return BOOLEANS.has(inner?.text ?? "") || inner?.children.some(({ type }) => type === "==" || type === "!=")
    ? undefined
    : condition;
}

function operatorEdits(node: Node): Edit[] {
  if (!OPERATIONS.test(node.type)) return [];
  const joinsText = node.descendantsOfType(["string_literal", "string"]).some((text) => !isArgumentWithin(text, node));
  return node.children.flatMap((token): Edit[] => {
    const [boundary, other] = [BOUNDARIES.get(token.type), OPERATORS.get(token.type)];
    if (boundary !== undefined) return [{ operator: "boundary", node: token, replacement: boundary }];
    return other === undefined || (joinsText && /^[+*%]/.test(token.type))
      ? []
      : [{ operator: "operator", node: token, replacement: other }];
  });
}

function constantEdits(node: Node): Edit[] {
  const edit = (replacement: string): Edit[] => [{ operator: "constant", node, replacement }];
  const { type, text } = node;
  if (type === "true" || type === "false") return edit(BOOLEANS.get(text) ?? text);
  const [, digits, rest] = text.match(/^(-?(?:0|[1-9]\d{0,14}))((?:\.\d+)?[A-Za-z]?)$/) ?? [];
  if (NUMBERS.test(type) && digits !== undefined) return edit(`${Number(digits) + 1}${rest}`);
  const isCharacter = /^char(acter)?_literal$/.test(type) && text.length === 3;
  return isCharacter ? edit(text === "'?'" ? "'!'" : "'?'") : [];
}

function isArgumentWithin(node: Node, outer: Node): boolean {
  for (let above = node.parent; above !== null && above.id !== outer.id; above = above.parent) {
    if (above.type === "argument_list") return true;
  }
  return false;
}

function isFunction(node: Node | null | undefined): boolean {
  return node?.type === "method_declaration" || node?.type === "function_definition";
}

function pairs(...both: (readonly [string, string])[]): Map<string, string> {
  return new Map(
    both.flatMap(([a, b]): [string, string][] => [
      [a, b],
      [b, a],
    ]),
  );
}
