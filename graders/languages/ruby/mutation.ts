import type { Node } from "web-tree-sitter";
import { fieldItems, fieldText } from "../../syntax/declared.ts";
import type { MutationRules } from "../../syntax/grammar.ts";
import {
  accumulates,
  afterReturn,
  enclosing,
  insert,
  isSelfContained,
  itemsOf,
  lineAfter,
  lineBefore,
  type Mutation,
  mutation,
  replace,
  wordPattern,
} from "../../syntax/mutation.ts";

const BODIES = ["program", "body_statement", "block_body", "then", "else", "do", "begin"];
const STATEMENTS = /^(call|assignment|operator_assignment|break|next|return|\w+_modifier)$/;
const METHOD = /^(singleton_)?method$/;
const JUMP = /^(break|next|return)$/;
/** Methods that give their block each item of a collection, or each number of a count. */
const WALKS =
  /^(each|each_with_index|each_with_object|map|flat_map|select|filter|reject|sum|count|all\?|any\?|inject|reduce)$/;
const YIELDS = /^(each_char|each_index|each_line|each_key|each_value|each_pair|reverse_each|times|upto|downto|step)$/;
const HAS_BANG =
  /^(sort|sort_by|reverse|shuffle|map|uniq|compact|flatten|select|reject|merge|upcase|downcase|strip|gsub)$/;
const COLLECTION = /^(\[\]|\{\}|(Hash|Array|Set)\.new\b.*)$/s;
/** The interpreter keeps one object for each of these, so `equal?` would be right. */
const ONE_OF_A_KIND = /^(-?\d+|nil|true|false|:\w+|.*\.(size|length|count|to_i|class)|[A-Z][\w:]*|.*[%&].*)$/s;

export const rubyMutation: MutationRules = {
  operations: /^(binary|operator_assignment|range)$/,
  argumentList: "argument_list",
  operators: [["and", "or"]],
  boundaries: [["..", "..."]],
  booleans: ["true", "false"],
  emptyStatement: "nil",
  isStatement: ({ type, parent, text }) =>
    STATEMENTS.test(type) && BODIES.includes(parent?.type ?? "") && !text.includes("<<~"),
  negate: (condition) => `!(${condition})`,
  mistakes: (node) =>
    [earlyExits, skippedItems, keptState, missingCopy, wrongOperator, unflushedFile].flatMap((find) => find(node)),
  probes: {
    comment: "#",
    end: "",
    attempt: (value) => `attempt { ${value} }`,
    declare: (name, value) => `${name} = ${value}`,
    enclose: (code) => code,
  },
};

/** The statements that a loop repeats. A block that gives a value, such as that of `map`, is no loop here. */
function repeatedBy(node: Node): Node[] {
  if (/^(while|until|for)$/.test(node.type)) return fieldItems(node, "body");
  const method = fieldText(node, "method");
  const block = /^(each|loop$)/.test(method) || YIELDS.test(method) ? node.childForFieldName("block") : null;
  return block ? fieldItems(block, "body") : [];
}

function earlyExits(node: Node): Mutation[] {
  if (node.type === "next" && node.text === "next") return [mutation("early-break", replace(node, "break"))];
  if (node.type === "break" && node.text === "break") return [mutation("early-continue", replace(node, "next"))];
  const statements = repeatedBy(node);
  const last = statements.at(-1);
  if (last === undefined || JUMP.test(last.type)) return [];
  const following = itemsOf(node.parent).filter(({ startIndex }) => startIndex >= node.endIndex);
  const result = following.length === 1 && METHOD.test(node.parent?.parent?.type ?? "") ? following[0] : undefined;
  const continues = statements.slice(0, -1).flatMap((branch) => {
    const end = branch.type === "if" ? fieldItems(branch, "consequence").at(-1) : undefined;
    return end === undefined || JUMP.test(end.type) ? [] : [mutation("early-continue", lineAfter(end, "next"))];
  });
  const [operator, exit] =
    result && !result.text.includes("\n")
      ? ["early-return", result.type === "return" ? result.text : `return (${result.text})`]
      : ["early-break", "break"];
  return [mutation(operator, lineAfter(last, exit)), ...continues];
}

function skippedItems(node: Node): Mutation[] {
  const skipping = (items: Node | undefined, around: (rest: string) => string): Mutation[] =>
    items === undefined
      ? []
      : [
          mutation("skipped-first", replace(items, around("drop(1)"))),
          mutation("skipped-last", replace(items, around("to_a[0...-1]"))),
        ];
  if (node.type === "for") {
    const [items] = fieldItems(node, "value");
    return skipping(items, (rest) => `(${items?.text}).${rest}`);
  }
  const [receiver, method] = ["receiver", "method"].map((field) => node.childForFieldName(field));
  if (!receiver || !method || node.childForFieldName("block") === null) return [];
  if (WALKS.test(method.text)) return skipping(receiver, (rest) => `${receiver.text}.${rest}`);
  const end = node.childForFieldName("arguments") ?? method;
  return YIELDS.test(method.text) ? skipping(end, (rest) => `${end.text}.${rest}.each`) : [];
}

/** A local variable becomes an instance variable that is set only once, and an object's collection its class's. */
function keptState(node: Node): Mutation[] {
  const [name, value] = node.type === "assignment" ? ["left", "right"].map((one) => node.childForFieldName(one)) : [];
  const owner = enclosing(node, METHOD);
  if (!name || !value || !isSelfContained(value, ["new"])) return [];
  if (
    name.type === "instance_variable" &&
    owner &&
    fieldText(owner, "name") === "initialize" &&
    COLLECTION.test(value.text)
  )
    return [mutation("shared-field", replace(value, `(@${name.text} ||= ${value.text})`))];
  if (name.type !== "identifier" || !accumulates(name.text, node)) return [];
  for (let outer = node.parent; outer !== null && outer.id !== owner?.id; outer = outer.parent) {
    if (repeatedBy(outer).length > 0)
      return [mutation("missing-reset", lineBefore(outer, node.text), replace(node, "nil"))];
  }
  const uses = (owner?.descendantsOfType("identifier") ?? []).filter(
    (use) =>
      use.text === name.text &&
      use.startIndex > node.endIndex &&
      use.parent?.childForFieldName("method")?.id !== use.id,
  );
  const field = `@kept_${name.text}`;
  return owner
    ? [
        afterReturn(
          "kept-state",
          replace(node, `${field} ||= ${value.text}`),
          ...uses.map((use) => replace(use, field)),
        ),
      ]
    : [];
}

/** A copy is left out, or a parameter is changed by the method with a bang. */
function missingCopy(node: Node): Mutation[] {
  const [receiver, method] = ["receiver", "method"].map((field) => node.childForFieldName(field));
  if (!receiver || !method || receiver.type === "string") return [];
  if (/^(dup|clone)$/.test(method.text)) return [mutation("missing-copy", replace(node, receiver.text))];
  const parameters = enclosing(node, METHOD)?.childForFieldName("parameters")?.text ?? "";
  if (!HAS_BANG.test(method.text) || receiver.type !== "identifier" || !wordPattern(receiver.text).test(parameters))
    return [];
  // Some of these give nil where they change nothing.
  const edits = [
    insert(node.startIndex, "("),
    insert(method.endIndex, "!"),
    insert(node.endIndex, ` || ${receiver.text})`),
  ];
  return [afterReturn("changed-argument", ...edits)];
}

function wrongOperator(node: Node): Mutation[] {
  const operator = node.type === "binary" ? fieldText(node, "operator") : fieldText(node, "method");
  if (operator === "fdiv" || (operator === "/" && /\bto_f\b|\d\.\d/.test(node.text)))
    return [mutation("integer-division", replace(node, `(${node.text}).floor`))];
  const [left, right] = [fieldText(node, "left"), fieldText(node, "right")];
  if ((operator !== "==" && operator !== "!=") || ONE_OF_A_KIND.test(left) || ONE_OF_A_KIND.test(right)) return [];
  return [
    mutation("identity-for-equality", replace(node, `${operator === "==" ? "" : "!"}(${left}).equal?(${right})`)),
  ];
}

/** The block no longer belongs to `open`, which would have closed the file. */
function unflushedFile(node: Node): Mutation[] {
  const given = node.childForFieldName("block") === null ? null : node.childForFieldName("arguments");
  const opensToWrite = given !== null && fieldText(node, "method") === "open" && /^\(.*["'][wa]/s.test(given.text);
  return opensToWrite ? [afterReturn("unflushed-file", insert(given.endIndex, ".then"))] : [];
}
