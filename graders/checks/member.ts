import type { DeclaredMember } from "../model/declaration.ts";

/** A member as a spec asks for it. What it leaves out is free. */
export interface RequiredMember {
  readonly name: string;
  readonly visibility?: string;
  readonly modifiers: readonly string[];
  readonly type?: string;
  /** It has its type's name and no result, so a method of that name will not do. */
  readonly isConstructor?: true;
  /** Undefined for a field, or for a method that is written with no brackets. */
  readonly parameters?: readonly string[];
}

const VISIBILITIES = ["public", "protected", "package", "private"];
const MODIFIERS = ["static", "non-static", "final", "abstract", "default", "synchronized", "virtual", "explicit"];
const C_TYPE_WORDS = /^(int|char|short|long|float|double|void|unsigned|signed|const|struct|enum|union)$/;
const DECLARATION =
  /^(.*?)(\boperator ?(?:\(\)|[^\w\s(]{1,3})(?= ?\()|[~@]{0,2}[A-Za-z_$][\w$]*[?!=]?|\[\]=?(?=\()|(?<=^| )(?:<=>|==|<<|[-+*/<>])(?=\())\s*(?:\((.*)\)(?:\s*throws .*)?)?;?$/;
/** What may follow the parameters, as in `int size() const = 0`. */
const ENDING = /(?<=\))(\s*(const|noexcept|override|= ?0))+;?$/;

export function parseMember(written: string, owner?: string): RequiredMember | undefined {
  const [ending = ""] = written.trim().match(ENDING) ?? [];
  const [, before = "", name, inside] =
    written
      .trim()
      .replace(ENDING, "")
      .replace(/^def /, "")
      .replace(/^self\./, "static ")
      .match(DECLARATION) ?? [];
  if (name === undefined || /[()]/.test(before)) return undefined;
  const words = before.trim().split(/\s+/);
  const type = words.filter((word) => !VISIBILITIES.includes(word) && !MODIFIERS.includes(word)).join(" ");
  return {
    name: name.replace(/^@+| /g, ""),
    visibility: words.find((word) => VISIBILITIES.includes(word)),
    modifiers: [
      ...words.filter((word) => MODIFIERS.includes(word)),
      ...(ending.includes("const") ? ["const"] : []),
      ...(ending.includes("0") ? ["abstract"] : []),
    ],
    type: type || undefined,
    ...(name === owner && type === "" && { isConstructor: true }),
    parameters:
      inside === undefined ? undefined : splitParameters(inside).filter((one) => one !== "self" && one !== "void"),
  };
}

export function isNamed(required: RequiredMember, member: DeclaredMember, owner: string): boolean {
  return member.name === required.name || (member.kind === "constructor" && [owner, "new"].includes(required.name));
}

/** `typed`: the language declares types, so parameters are compared by type. Otherwise only their number counts. */
export function satisfies(required: RequiredMember, member: DeclaredMember, typed: boolean): boolean {
  const hasModifier = (word: string): boolean =>
    word === "non-static" ? !member.modifiers.includes("static") : member.modifiers.includes(word);
  if (required.visibility !== undefined && required.visibility !== member.visibility) return false;
  if (!required.modifiers.every(hasModifier)) return false;
  if (typed && required.isConstructor && member.kind === "method") return false;
  if (typed && required.type !== undefined && !sameType(required.type, member.type ?? "")) return false;
  const { parameters } = required;
  if (parameters === undefined) return !typed || member.kind === "field";
  if (member.kind === "field") return false;
  const { length } = member.parameters;
  if (typed)
    return (
      parameters.length <= length &&
      parameters.length >= length - member.optional &&
      parameters.every((one, i) => sameParameter(typeOfParameter(one), member.parameters[i] ?? ""))
    );
  const takesAny = member.parameters.some((one) => /^\*(?!\*)/.test(one));
  return parameters.length >= length - member.optional && (takesAny || parameters.length <= length);
}

export function describeMember(
  { kind, name, visibility, modifiers, type, parameters }: DeclaredMember,
  required: RequiredMember,
): string {
  const shown = modifiers.filter(
    (word) => word === "static" || (word !== "const" && required.modifiers.includes(word)),
  );
  const ending = modifiers.includes("const") ? " const" : "";
  const result = (required.type ?? required.isConstructor) && type;
  const head = [required.visibility && visibility !== "package" && visibility, ...shown, result, name];
  return head.filter(Boolean).join(" ") + (kind === "field" ? "" : `(${parameters.join(", ")})${ending}`);
}

/** `const char *text` is a `const char *`, and `int codes[]` an `int[]`. */
function typeOfParameter(parameter: string): string {
  const [, type, name = "", brackets = ""] =
    parameter.replace(/^final /, "").match(/^(.*[\s*&\].>])([A-Za-z_$][\w$]*)\s*((?:\[\w*\])*)$/) ?? [];
  const isBare =
    type === undefined || C_TYPE_WORDS.test(name) || /^(const|struct|enum|union|const struct)\s+$|\w\.$/.test(type);
  return isBare ? parameter : type.trim() + brackets;
}

/** Where a language has pointers, an array parameter is one. */
function sameParameter(required: string, declared: string): boolean {
  return sameType(declared.includes("*") ? required.replace(/\[\w*\]/g, "*") : required, declared);
}

/** A raw type stands for any of its kind. */
function sameType(a: string, b: string): boolean {
  const plain = (type: string): string => type.replaceAll("...", "[]").replace(/\b(\w+(\.|::))+|\bconst\b|\s+/g, "");
  const raw = (type: string): string => plain(type).replace(/<.*>/, "");
  return a.includes("<") && b.includes("<") ? plain(a) === plain(b) : raw(a) === raw(b);
}

function splitParameters(inside: string): string[] {
  const parameters = [""];
  let depth = 0;
  for (const character of inside) {
    depth += "<([".includes(character) ? 1 : ">)]".includes(character) ? -1 : 0;
    if (character === "," && depth === 0) parameters.push("");
    else parameters[parameters.length - 1] += character;
  }
  return parameters.map((one) => one.trim()).filter(Boolean);
}
