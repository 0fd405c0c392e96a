import type { Node } from "web-tree-sitter";
import { BRACE_BLOCK, BRACE_LOOP, loopMistakes, missingReset } from "../../syntax/brace-loops.ts";
import { fieldItems, fieldText } from "../../syntax/declared.ts";
import type { MutationRules } from "../../syntax/grammar.ts";
import {
  accumulates,
  afterReturn,
  enclosing,
  isSelfContained,
  itemsOf,
  lineBefore,
  type Mutation,
  mutation,
  outermost,
  replace,
} from "../../syntax/mutation.ts";

export const FUNCTIONS = /^((generator_)?function(_declaration|_expression)?|arrow_function|method_definition)$/;

const STATEMENTS = /^(expression|break|continue|throw|return)_statement$/;
const COLLECTION = /^(\[\]|\{\}|new (Map|Set|Array)\b.*)$/s;
const CHANGING = /^(sort|reverse|splice|fill|push|pop|shift|unshift)$/;
const IN_PLACE: Readonly<Record<string, string>> = { toSorted: "sort", toReversed: "reverse" };

export const javascriptMutation: MutationRules = {
  operations: /^(binary|augmented_assignment|update)_expression$/,
  argumentList: "arguments",
  operators: [["===", "!=="]],
  booleans: ["true", "false"],
  emptyStatement: ";",
  isStatement: ({ type, firstChild }) => STATEMENTS.test(type) && firstChild?.type !== "string",
  negate: (condition) => `(!(${condition}))`,
  mistakes: (node) =>
    [loopMistakes, skippedItems, keptState, sharedField, missingCopy, integerDivision, identity, unflushedFile].flatMap(
      (find) => find(node),
    ),
  probes: {
    comment: "//",
    end: ";",
    attempt: (value) => `attempt(() => ${value})`,
    declare: (name, value) => `const ${name} = ${value}`,
    enclose: (code) => `{\n${code}\n}`,
  },
};

function skippedItems(node: Node): Mutation[] {
  const isOf =
    node.type === "for_in_statement" && fieldText(node, "operator") === "of" && !/^for\s+await/.test(node.text);
  const items = isOf ? node.childForFieldName("right") : methodOf(node) === "forEach" ? receiverOf(node) : null;
  // A Map gives forEach other arguments than an array of its entries would, which is a different mistake.
  if (!items || (!isOf && fieldItems(fieldItems(node, "arguments")[0] ?? node, "parameters").length > 1)) return [];
  return [
    mutation("skipped-first", replace(items, `Array.from(${items.text}).slice(1)`)),
    mutation("skipped-last", replace(items, `Array.from(${items.text}).slice(0, -1)`)),
  ];
}

/** A local variable moves to the top level of its file. */
function keptState(node: Node): Mutation[] {
  if (!/^(lexical|variable)_declaration$/.test(node.type) || !BRACE_BLOCK.test(node.parent?.type ?? "")) return [];
  const [declarator, another] = itemsOf(node);
  const [name, value] = ["name", "value"].map((field) => declarator?.childForFieldName(field));
  if (another || name?.type !== "identifier" || !value || !isSelfContained(value) || !accumulates(name.text, node))
    return [];
  const loop = enclosing(node, BRACE_LOOP, FUNCTIONS);
  if (loop !== undefined) return missingReset(node, loop);
  return enclosing(node, FUNCTIONS)
    ? [afterReturn("kept-state", lineBefore(outermost(node), node.text), replace(node, ""))]
    : [];
}

/** Every object of a class gets the same collection. */
function sharedField(node: Node): Mutation[] {
  const isField = /field_definition$/.test(node.type) && !/\bstatic\b/.test(node.text);
  const isSetUp =
    node.type === "assignment_expression" &&
    fieldText(node, "left").startsWith("this.") &&
    enclosing(node, FUNCTIONS)?.childForFieldName("name")?.text === "constructor";
  const value = isField ? node.childForFieldName("value") : isSetUp ? node.childForFieldName("right") : null;
  if (value === null || !COLLECTION.test(value.text) || !isSelfContained(value)) return [];
  return [
    mutation(
      "shared-field",
      lineBefore(outermost(node), `const sharedByAll = ${value.text};`),
      replace(value, "sharedByAll"),
    ),
  ];
}

function missingCopy(node: Node): Mutation[] {
  const method = methodOf(node);
  const name = node.childForFieldName("function")?.childForFieldName("property");
  if (name && Object.hasOwn(IN_PLACE, method))
    return [mutation("changed-argument", replace(name, IN_PLACE[method] ?? ""))];
  const [first, second] = node.type === "call_expression" ? fieldItems(node, "arguments") : itemsOf(node);
  const isSpread = /^(array|object)$/.test(node.type) && first?.type === "spread_element" && second === undefined;
  const isCloned = /^(structuredClone|Array\.from)$/.test(fieldText(node, "function")) && second === undefined;
  const isSliced = method === "slice" && first === undefined;
  const original = isSpread ? first.firstNamedChild : isCloned ? first : isSliced ? receiverOf(node) : undefined;
  const used = node.parent?.childForFieldName("property")?.text;
  if (used !== undefined && !CHANGING.test(used)) return [];
  // What a call gives is a new value already, and may not be an array.
  return original && /^(identifier|member_expression)$/.test(original.type)
    ? [mutation("missing-copy", replace(node, original.text))]
    : [];
}

function integerDivision(node: Node): Mutation[] {
  if (node.type !== "binary_expression" || fieldText(node, "operator") !== "/") return [];
  const isCutAlready = /^Math\.(floor|trunc)\(/.test(node.parent?.parent?.text ?? "");
  return isCutAlready ? [] : [mutation("integer-division", replace(node, `Math.trunc(${node.text})`))];
}

/** Two values that are compared by their contents are compared with ===. */
function identity(node: Node): Mutation[] {
  const [left, right] = fieldItems(node, "arguments");
  if (/isDeepStrictEqual$/.test(fieldText(node, "function")) && left && right)
    return [mutation("identity-for-equality", replace(node, `(${left.text} === ${right.text})`))];
  if (node.type !== "binary_expression" || !/^[=!]=/.test(fieldText(node, "operator"))) return [];
  const edits = itemsOf(node).flatMap((side) => {
    const isWritten = fieldText(side, "function") === "JSON.stringify";
    const value = isWritten
      ? fieldItems(side, "arguments")[0]
      : /^(join|toString)$/.test(methodOf(side)) && receiverOf(side);
    return value ? [replace(side, value.text)] : [];
  });
  return edits.length === 2 ? [mutation("identity-for-equality", ...edits)] : [];
}

/** The function returns before the file is written. */
function unflushedFile(node: Node): Mutation[] {
  const awaited = node.type === "await_expression" ? node.firstNamedChild : null;
  if (awaited && /(write|append)File$/.test(fieldText(awaited, "function")))
    return [afterReturn("unflushed-file", replace(node, awaited.text))];
  const [path, content] = methodOf(node) === "writeFileSync" ? fieldItems(node, "arguments") : [];
  return path && content
    ? [
        afterReturn(
          "unflushed-file",
          replace(node, `${receiverOf(node)?.text}.createWriteStream(${path.text}).write(${content.text})`),
        ),
      ]
    : [];
}

function methodOf(node: Node): string {
  return node.childForFieldName("function")?.childForFieldName("property")?.text ?? "";
}

function receiverOf(node: Node): Node | null | undefined {
  return node.childForFieldName("function")?.childForFieldName("object");
}
