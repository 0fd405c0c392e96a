import type { Node } from "web-tree-sitter";
import { BRACE_BLOCK, BRACE_LOOP, loopMistakes, missingReset, skippedByCounting } from "../../syntax/brace-loops.ts";
import { declaredType, integerDivision, mutationWithBraces } from "../../syntax/braces.ts";
import { fieldItems, fieldText } from "../../syntax/declared.ts";
import type { MutationRules } from "../../syntax/grammar.ts";
import {
  accumulates,
  afterReturn,
  enclosing,
  indentOf,
  insert,
  isSelfContained,
  lineBefore,
  type Mutation,
  mutation,
  replace,
} from "../../syntax/mutation.ts";

const METHOD = /^method_declaration$/;
const COLLECTION = /^(ArrayList|LinkedList|ArrayDeque|(Linked)?Hash(Map|Set)|Tree(Map|Set))\b/;
const ANY_COLLECTION = /List|Map|Set|Deque|Queue|Collection/;

export const javaMutation: MutationRules = {
  ...mutationWithBraces(METHOD),
  mistakes: (node) =>
    [loopMistakes, skippedItems, keptState, sharedField, missingCopy, integerDivision, identity, unflushedFile].flatMap(
      (find) => find(node),
    ),
  probes: {
    comment: "//",
    end: ";",
    attempt: (value) => `attempt(() -> ${value})`,
    declare: (name, value) => `var ${name} = ${value}`,
  },
};

function skippedItems(node: Node): Mutation[] {
  const items = node.type === "enhanced_for_statement" ? node.childForFieldName("value") : null;
  if (items === null) return [];
  const isArray =
    declaredType(items)?.endsWith("[]") || /\.(toCharArray|split)\(.*\)$|^[A-Z]\w*\.values\(\)$/.test(items.text);
  return skippedByCounting(node, `${items.text}.${isArray ? "length" : "size()"}`);
}

/** A local variable becomes a field. */
function keptState(node: Node): Mutation[] {
  if (node.type !== "local_variable_declaration" || !BRACE_BLOCK.test(node.parent?.type ?? "")) return [];
  const [declarator, another] = node.childrenForFieldName("declarator");
  const [value, method] = [declarator?.childForFieldName("value"), enclosing(node, METHOD, /^class_body$/)];
  if (!declarator || another || !value || !method) return [];
  if (!isSelfContained(value) || !accumulates(fieldText(declarator, "name"), node)) return [];
  const loop = enclosing(node, BRACE_LOOP, METHOD);
  if (loop !== undefined) return missingReset(node, loop);
  const written = fieldText(node, "type");
  const type = written === "var" ? fieldText(value, "type") || declaredType(value) : written;
  const field = `private ${modifiersOf(method).includes("static") ? "static " : ""}${type} ${declarator.text};`;
  return type ? [afterReturn("kept-state", lineBefore(method, field), replace(node, ""))] : [];
}

/** A field becomes static. */
function sharedField(node: Node): Mutation[] {
  const type = node.type === "field_declaration" ? node.childForFieldName("type") : null;
  const modifiers = modifiersOf(node);
  if (type === null || modifiers.includes("static") || node.parent?.parent?.type !== "class_declaration") return [];
  const value = node.childForFieldName("declarator")?.childForFieldName("value");
  if (value && modifiers.includes("final") && !ANY_COLLECTION.test(type.text) && !type.text.endsWith("[]")) return [];
  const kept = modifiers.filter((word) => word !== "final");
  return [
    mutation("shared-field", { start: node.startIndex, end: type.startIndex, text: [...kept, "static "].join(" ") }),
  ];
}

function missingCopy(node: Node): Mutation[] {
  const original = originalOf(node);
  return original ? [mutation("missing-copy", replace(node, original.text))] : [];
}

function originalOf(node: Node): Node | null | undefined {
  const [first, second] = fieldItems(node, "arguments");
  if (node.type === "method_invocation") {
    const name = fieldText(node, "name");
    if (name === "clone") return fieldText(node, "object") === "super" ? undefined : node.childForFieldName("object");
    return name === "copyOf" && (second === undefined || second.text === `${first?.text}.length`) ? first : undefined;
  }
  if (node.type !== "object_creation_expression" || first === undefined || second !== undefined) return undefined;
  const [made, given] = [fieldText(node, "type"), declaredType(first) ?? ""];
  return (made === given && made !== "String") || (COLLECTION.test(made) && ANY_COLLECTION.test(given))
    ? first
    : undefined;
}

function identity(node: Node): Mutation[] {
  if (node.type !== "method_invocation" || !/^(equals|deepEquals)$/.test(fieldText(node, "name"))) return [];
  const sides = [node.childForFieldName("object"), ...fieldItems(node, "arguments")].slice(-2);
  const [left, right] = sides.map((side) => side?.text);
  if (left === undefined || right === undefined || left === "super") return [];
  return [mutation("identity-for-equality", replace(node, `(${left} == ${right})`))];
}

/** The resources of a `try` become ordinary variables, which nothing closes. */
function unflushedFile(node: Node): Mutation[] {
  const [resources, body] = [node.childForFieldName("resources"), node.childForFieldName("body")];
  if (node.type !== "try_with_resources_statement" || !resources || !body) return [];
  if (!/Writer|BufferedOutputStream/.test(resources.text) || /\.(flush|close)\(/.test(body.text)) return [];
  const declared = resources.namedChildren.map(({ text }) => `${text};`).join(" ");
  const opening = {
    start: resources.startIndex,
    end: body.startIndex + 1,
    text: `{\n${indentOf(node)}    ${declared}`,
  };
  return [
    mutation("unflushed-file", opening, ...(body.nextNamedSibling ? [] : [insert(body.endIndex, " finally {}")])),
  ];
}

function modifiersOf(node: Node): string[] {
  return node.firstNamedChild?.type === "modifiers" ? node.firstNamedChild.children.map(({ text }) => text) : [];
}
