import type { Node } from "web-tree-sitter";
import type { DeclaredMember, DeclaredType, Visibility } from "../../model/declaration.ts";
import { declared, fieldItems, fieldText, member, simpleName } from "../../syntax/declared.ts";
import type { ParsedFile } from "../../syntax/grammar.ts";

const VISIBILITIES: readonly Visibility[] = ["public", "protected", "private"];
const ANY_ARGUMENTS = { parameters: ["*arguments"], optional: 1 };

export function rubyDeclarations({ file, root }: ParsedFile): DeclaredType[] {
  const types = root
    .descendantsOfType(["class", "module"])
    .filter(({ isNamed }) => isNamed)
    .map((node) => {
      const body = fieldItems(node, "body");
      const mixins = body
        .filter((one) => ["include", "prepend"].includes(fieldText(one, "method")))
        .flatMap((one) => fieldItems(one, "arguments"));
      const parents = [...fieldItems(node, "superclass"), ...mixins].map(({ text }) => simpleName(text));
      const uses = node.descendantsOfType("instance_variable");
      const firstUses = new Map(uses.toReversed().map((use) => [use.text.slice(1), use]));
      const fields = [...firstUses].map(([name, use]) => member(use, "field", name, { visibility: "private" }));
      return declared(file, node, [...membersOf(body, []), ...fields], {
        name: simpleName(fieldText(node, "name")),
        kind: node.type,
        parents,
      });
    });
  return [declared(file, root, membersOf(root.namedChildren, [])), ...types];
}

function membersOf(statements: readonly Node[], modifiers: readonly string[]): DeclaredMember[] {
  let members: DeclaredMember[] = [];
  let section: Visibility = "public";
  for (const statement of statements) {
    const visibility = VISIBILITIES.find((word) => word === (fieldText(statement, "method") || statement.text));
    const targets = fieldItems(statement, "arguments");
    if (visibility === undefined) {
      members.push(...definedBy(statement, { visibility: section, modifiers }));
    } else if (targets.length === 0) {
      section = visibility;
    } else {
      members = members.map((one) =>
        one.kind !== "field" && targets.map(wordOf).includes(one.name) ? { ...one, visibility } : one,
      );
      members.push(...targets.flatMap((target) => definedBy(target, { visibility, modifiers })));
    }
  }
  return members;
}

function definedBy(node: Node, traits: Pick<DeclaredMember, "visibility" | "modifiers">): DeclaredMember[] {
  const method = (name: string, more: Partial<DeclaredMember> = {}): DeclaredMember =>
    member(node, "method", name, { ...traits, ...more });
  if (node.type === "singleton_class") return membersOf(fieldItems(node, "body"), ["static"]);
  if (node.type === "alias") return [method(fieldText(node, "name").replace(/^:/, ""), ANY_ARGUMENTS)];
  if (node.type === "assignment" && node.firstChild?.type === "constant")
    return [member(node, "field", node.firstChild.text, { modifiers: ["static", "final"] })];
  if (node.type === "method" || node.type === "singleton_method") {
    const own = fieldItems(node, "parameters").filter(({ type }) => type !== "block_parameter");
    const name = fieldText(node, "name");
    return [
      method(name, {
        kind: name === "initialize" ? "constructor" : "method",
        ...(node.type === "singleton_method" && { visibility: "public", modifiers: ["static"] }),
        parameters: own.map(({ text }) => text.replace(/\s*[:=].*/s, "")),
        optional: own.filter((one) => one.childForFieldName("value") !== null || one.text.startsWith("*")).length,
      }),
    ];
  }
  const macro = node.type === "call" ? fieldText(node, "method") : "";
  const names = fieldItems(node, "arguments").map(wordOf);
  const readers = /^attr(_reader|_accessor)?$/.test(macro) ? names.map((name) => method(name)) : [];
  const writers = /^attr_(writer|accessor)$/.test(macro)
    ? names.map((name) => method(`${name}=`, { parameters: ["value"] }))
    : [];
  const made = {
    alias_method: names.slice(0, 1),
    define_method: names.slice(0, 1),
    def_delegators: names.slice(1),
    def_delegator: names.slice(-1),
  };
  const others = Object.entries(made).find(([name]) => name === macro)?.[1] ?? [];
  return [...readers, ...writers, ...others.map((name) => method(name, ANY_ARGUMENTS))];
}

function wordOf({ text }: Node): string {
  return text.replace(/^:|["']/g, "");
}
