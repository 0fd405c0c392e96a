import type { Node } from "web-tree-sitter";
import { fieldItems, fieldText } from "../../syntax/declared.ts";
import type { MutationRules } from "../../syntax/grammar.ts";
import {
  accumulates,
  afterReturn,
  type Edit,
  enclosing,
  indentOf,
  insert,
  isSelfContained,
  itemsOf,
  lineAfter,
  lineBefore,
  type Mutation,
  mutation,
  outermost,
  replace,
  wordPattern,
} from "../../syntax/mutation.ts";

const STATEMENTS = /^(expression|break|continue|raise|return)_statement$/;
const JUMP = /^(break|continue|raise|return)_statement$/;
const FUNCTION = /^function_definition$/;
const LOOP = /^(for|while)_statement$/;
const COLLECTION = /^(\[|\{|(list|dict|set|defaultdict|deque|Counter)\()/;
const BUILT_IN = ["list", "dict", "set", "int", "float", "defaultdict", "deque"];
/** The interpreter keeps one object for each of these, so `is` would be right. */
const ONE_OF_A_KIND = /^(-?\d+|None|True|False|__name__|(["']).?\2|(len|type)\(.*|.*[%&].*|(\w+\.)?[A-Z_]{2,})$/s;

export const pythonMutation: MutationRules = {
  operations: /^(\w+_operator|augmented_assignment)$/,
  argumentList: "argument_list",
  operators: [
    ["and", "or"],
    ["in", "not in"],
    ["is", "is not"],
  ],
  booleans: ["True", "False"],
  emptyStatement: "pass",
  isStatement: ({ type, firstChild }) => STATEMENTS.test(type) && firstChild?.type !== "string",
  conditionOf(node) {
    if (node.type === "conditional_expression") return node.namedChildren[1];
    return node.type === "if_clause" ? node.firstNamedChild : undefined;
  },
  negate: (condition) => `not (${condition})`,
  mistakes: (node) =>
    [
      earlyExits,
      skippedItems,
      keptState,
      sharedDefault,
      changedArgument,
      missingCopy,
      wrongOperator,
      unflushedFile,
    ].flatMap((find) => find(node)),
  probes: {
    comment: "#",
    end: "",
    attempt: (value) => `attempt(lambda: ${value})`,
    declare: (name, value) => `${name} = ${value}`,
    enclose: (code) => code,
  },
};

function earlyExits(node: Node): Mutation[] {
  if (node.type === "continue_statement") return [mutation("early-break", replace(node, "break"))];
  if (node.type === "break_statement") return [mutation("early-continue", replace(node, "continue"))];
  const statements = LOOP.test(node.type) ? fieldItems(node, "body") : [];
  const last = statements.at(-1);
  if (last === undefined || JUMP.test(last.type)) return [];
  const after = (statement: Node, text: string): Edit =>
    indentOf(statement).length === statement.startPosition.column
      ? lineAfter(statement, text)
      : insert(statement.endIndex, `; ${text}`);
  const next = itemsOf(node.parent).find(({ startIndex }) => startIndex >= node.endIndex);
  const continues = statements.slice(0, -1).flatMap((branch) => {
    const end = branch.type === "if_statement" ? fieldItems(branch, "consequence").at(-1) : undefined;
    return end === undefined || JUMP.test(end.type) ? [] : [mutation("early-continue", after(end, "continue"))];
  });
  const [operator, exit] = next?.type === "return_statement" ? ["early-return", next.text] : ["early-break", "break"];
  return [mutation(operator, after(last, exit)), ...continues];
}

function skippedItems(node: Node): Mutation[] {
  const items = /^for_(statement|in_clause)$/.test(node.type) ? node.childForFieldName("right") : null;
  // Standard input has no last line until it ends.
  if (items === null || items.text === "sys.stdin") return [];
  const list = items.text.startsWith("range(") ? items.text : `list(${items.text})`;
  return [
    mutation("skipped-first", replace(items, `${list}[1:]`)),
    mutation("skipped-last", replace(items, `${list}[:-1]`)),
  ];
}

/** A local collection becomes a default argument, any other local a global, and an object's collection its class's. */
function keptState(node: Node): Mutation[] {
  const [name, value] = node.type === "assignment" ? ["left", "right"].map((one) => node.childForFieldName(one)) : [];
  const [statement, owner] = [node.parent, enclosing(node, FUNCTION)];
  if (!name || !value || !statement || !isSelfContained(value, BUILT_IN)) return [];
  if (owner && fieldText(owner, "name") === "__init__" && /^self\.\w+$/.test(name.text) && COLLECTION.test(value.text))
    return [
      mutation(
        "shared-field",
        lineBefore(owner, `${name.text.slice("self.".length)} = ${value.text}`),
        replace(statement, "pass"),
      ),
    ];
  if (name.type !== "identifier" || !accumulates(name.text, statement)) return [];
  const loop = enclosing(node, LOOP, FUNCTION);
  if (loop !== undefined) return [mutation("missing-reset", lineBefore(loop, node.text), replace(statement, "pass"))];
  const parameters = owner?.childForFieldName("parameters");
  if (!owner || !parameters || wordPattern(name.text).test(owner.text.slice(0, node.startIndex - owner.startIndex)))
    return [];
  const last = itemsOf(parameters).at(-1);
  if (!COLLECTION.test(value.text) || last?.text.startsWith("**"))
    return [
      afterReturn("kept-state", lineBefore(outermost(node), node.text), replace(statement, `global ${name.text}`)),
    ];
  const added = insert(last?.endIndex ?? parameters.endIndex - 1, `${last ? ", " : ""}${name.text}=${value.text}`);
  return [afterReturn("shared-default", added, replace(statement, "pass"))];
}

/** `items=None`, which the function then replaces with a new list, becomes `items=[]`. */
function sharedDefault(node: Node): Mutation[] {
  const value = /default_parameter$/.test(node.type) ? node.childForFieldName("value") : null;
  if (value?.type !== "none") return [];
  const replaced = new RegExp(`\\b${fieldText(node, "name")} is None:\\s*\\w+ = (\\[\\]|\\{\\}|set\\(\\))`);
  const empty = replaced.exec(enclosing(node, FUNCTION)?.text ?? "")?.[1];
  return empty ? [afterReturn("shared-default", replace(value, empty))] : [];
}

/** A parameter is sorted, reversed or extended in place. */
function changedArgument(node: Node): Mutation[] {
  const inPlace = (list: Node | null | undefined, call: string): Mutation[] =>
    list && isParameter(list)
      ? [afterReturn("changed-argument", replace(node, `(${list.text}.${call} or ${list.text})`))]
      : [];
  const [first, ...options] = fieldItems(node, "arguments");
  const called = node.type === "call" ? fieldText(node, "function") : "";
  if (called === "sorted") return inPlace(first, `sort(${options.map(({ text }) => text).join(", ")})`);
  if (called === "reversed") return inPlace(first, "reverse()");
  if (node.type === "subscript" && node.text.endsWith("[::-1]"))
    return inPlace(node.childForFieldName("value"), "reverse()");
  const added =
    node.type === "binary_operator" && fieldText(node, "operator") === "+" ? node.childForFieldName("right") : null;
  return added?.type === "list" ? inPlace(node.childForFieldName("left"), `extend(${added.text})`) : [];
}

function missingCopy(node: Node): Mutation[] {
  if (!/^(call|subscript)$/.test(node.type) || !/^(assignment|return_statement)$/.test(node.parent?.type ?? ""))
    return [];
  const [, wrapped, followed] =
    /^(?:(?:list|dict|(?:copy\.)?(?:deep)?copy)\(([\w.]+)\)|([\w.]+)(?:\.copy\(\)|\[:\]))$/.exec(node.text) ?? [];
  const original = wrapped ?? followed;
  return original ? [mutation("missing-copy", replace(node, original))] : [];
}

function wrongOperator(node: Node): Mutation[] {
  if (!/^(binary_operator|augmented_assignment|comparison_operator)$/.test(node.type)) return [];
  return node.children.flatMap((token) => {
    if (token.type === "/" || token.type === "/=")
      return [mutation("integer-division", replace(token, `/${token.type}`))];
    if (token.type !== "==" && token.type !== "!=") return [];
    if (itemsOf(node).some(({ text }) => ONE_OF_A_KIND.test(text))) return [];
    const [before, after] = [token.previousSibling?.endIndex, token.nextSibling?.startIndex];
    const text = token.type === "==" ? " is " : " is not ";
    return [
      mutation("identity-for-equality", { start: before ?? token.startIndex, end: after ?? token.endIndex, text }),
    ];
  });
}

/** The file is kept in a global, since a local one is closed as soon as its function returns. */
function unflushedFile(node: Node): Mutation[] {
  const [, opened, name] =
    /^with (open\(.*["'][wa]\w?\+?["'].*\)) as (\w+):/.exec(node.type === "with_statement" ? node.text : "") ?? [];
  const clause = node.firstNamedChild;
  if (opened === undefined || clause === null || !enclosing(node, FUNCTION)) return [];
  const text = `${name} = globals()["left_open"] = ${opened}\n${indentOf(node)}if True`;
  return [afterReturn("unflushed-file", { start: node.startIndex, end: clause.endIndex, text })];
}

function isParameter(node: Node): boolean {
  const parameters = enclosing(node, FUNCTION)?.childForFieldName("parameters");
  return node.type === "identifier" && wordPattern(node.text).test(parameters?.text ?? "");
}
