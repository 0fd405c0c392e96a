import type { Node } from "web-tree-sitter";
import { skippedByCounting } from "../../syntax/brace-loops.ts";
import { declaredType, mutationWithBraces } from "../../syntax/braces.ts";
import { fieldText } from "../../syntax/declared.ts";
import type { MutationRules } from "../../syntax/grammar.ts";
import {
  afterReturn,
  enclosing,
  insert,
  isChangedIn,
  type Mutation,
  mutation,
  replace,
} from "../../syntax/mutation.ts";
import { cMistakes, FUNCTIONS } from "../c/mutation.ts";

const CONTAINER = /\b(vector|list|deque|map|set|unordered_\w+|stack|queue)<|\bstring$/;

export const cppMutation: MutationRules = {
  ...mutationWithBraces(FUNCTIONS),
  // Swapping == for != is a mutant already.
  conditionOf: (node) => node.childForFieldName("condition")?.childForFieldName("value"),
  mistakes: (node) =>
    [cMistakes, skippedItems, sharedField, changedArgument, missingCopy, unflushedFile].flatMap((find) => find(node)),
  probes: {
    comment: "//",
    end: ";",
    attempt: (value) => `attempt([&] { return ${value}; })`,
    declare: (name, value) => `auto ${name} = ${value}`,
  },
};

function skippedItems(node: Node): Mutation[] {
  const items = node.type === "for_range_loop" ? node.childForFieldName("right") : null;
  if (items === null) return [];
  const { text } = items;
  return skippedByCounting(
    node,
    declaredType(items)?.endsWith("[]") ? `sizeof ${text} / sizeof *${text}` : `(${text}).size()`,
  );
}

/** A field with a first value of its own becomes static. */
function sharedField(node: Node): Mutation[] {
  if (node.type !== "field_declaration" || /^(static|const)/.test(node.text)) return [];
  const isData = node.childForFieldName("declarator")?.type === "field_identifier";
  const startsAlike = node.childForFieldName("default_value") !== null || /</.test(fieldText(node, "type"));
  const isOfClass = node.parent?.parent?.type === "class_specifier";
  return isData && startsAlike && isOfClass
    ? [mutation("shared-field", insert(node.startIndex, "static inline "))]
    : [];
}

/** A container that is passed by value, and then changed, is passed by reference. */
function changedArgument(node: Node): Mutation[] {
  const name = node.type === "parameter_declaration" ? node.childForFieldName("declarator") : null;
  const body = name?.type === "identifier" ? enclosing(node, FUNCTIONS)?.childForFieldName("body") : undefined;
  if (!name || !body || !CONTAINER.test(fieldText(node, "type")) || !isChanged(body.text, name.text)) return [];
  return [afterReturn("changed-argument", insert(name.startIndex, "&"))];
}

/** A variable that copies a container refers to it. */
function missingCopy(node: Node): Mutation[] {
  const declarator = node.type === "declaration" ? node.childForFieldName("declarator") : null;
  const [name, value] = ["declarator", "value"].map((field) => declarator?.childForFieldName(field));
  if (name?.type !== "identifier" || value?.type !== "identifier") return [];
  const type = declaredType(value) ?? "";
  if (
    !CONTAINER.test(type) ||
    !isChanged(node.parent?.text.slice(node.endIndex - node.parent.startIndex) ?? "", name.text)
  )
    return [];
  return [mutation("missing-copy", replace(node, `auto &${name.text} = const_cast<${type} &>(${value.text});`))];
}

/** The stream is never destroyed, so nothing closes it. */
function unflushedFile(node: Node): Mutation[] {
  const type = node.type === "declaration" ? fieldText(node, "type") : "";
  const [, name, opening = ""] = /^(\w+)(.*)$/s.exec(fieldText(node, "declarator")) ?? [];
  if (!/ofstream$/.test(type) || /\b(close|flush|endl)\b/.test(node.parent?.text ?? "")) return [];
  return [mutation("unflushed-file", replace(node, `auto &${name} = *new ${type}${opening};`))];
}

function isChanged(code: string, name: string): boolean {
  const inPlace = `\\b(sort|reverse|shuffle|swap|rotate)\\(${name}\\b|\\b${name}\\.(erase|pop|clear)`;
  return isChangedIn(code, name) || new RegExp(inPlace).test(code);
}
