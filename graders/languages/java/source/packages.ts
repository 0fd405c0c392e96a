import { posix } from "node:path";
import type { Task } from "../../language.ts";
import type { Source } from "./sources.ts";
import type { Edit, Token } from "./tokens.ts";

const FINDERS = ["forName", "loadClass", "ServiceLoader", "ResourceBundle", "ObjectInputStream"];

/** Code with these words can reach a class by a name that is worked out at run time, or is read from a file. */
export function findsClassesByName(names: ReadonlySet<string>): boolean {
  return FINDERS.some((finder) => names.has(finder));
}

/** Packages are real when staff code names one, or when a program that staff only run depends on them. */
export function packagesAreReal(sources: readonly Source[], { entry, main, preload }: Task): boolean {
  const packaged = sources.filter(({ outline }) => outline.package !== undefined);
  if (packaged.length === 0) return false;
  if (packaged.some(({ staff }) => staff)) return true;
  const staffCode = sources.filter(({ staff }) => staff).map(({ text }) => text);
  const own = entry.kind === "probe" ? [entry.code, entry.setup] : [entry.kind === "main" ? main : ""];
  const mentions = new Set([...staffCode, ...own, preload].join("\n").match(/[\p{L}\p{N}_$.*]+/gu));
  const isNamed = ({ outline }: Source): boolean =>
    ["*", ...outline.types.map(({ name }) => name)].some((type) => {
      const name = `${outline.package?.name}.${type}`;
      return [...mentions].some((mention) => mention === name || mention.startsWith(`${name}.`));
    });
  if (packaged.some(isNamed)) return true;
  return entry.kind === "main" && staffCode.length === 0 && preload === undefined && dependsOnPackages(packaged);
}

function dependsOnPackages(sources: readonly Source[]): boolean {
  const packagesOf = (some: readonly Source[]): string[] => [
    ...new Set(some.flatMap(({ outline }) => outline.package?.name ?? [])),
  ];
  if (packagesOf(sources.filter(isInItsFolder)).length > 1) return true;
  const packages = packagesOf(sources);
  const isNamed = (name: string): boolean => sources.some(({ text }) => text.includes(`${name}.`));
  const types = sources.flatMap(({ outline }) => outline.types.map(({ name }) => name));
  const wouldCollide = packages.length > 1 && new Set(types).size < types.length;
  return (wouldCollide && packages.some(isNamed)) || sources.some(({ outline }) => findsClassesByName(outline.names));
}

/** Moves all files into one package, so that a `package` line from an IDE changes nothing. */
export interface Merger {
  /** The default package, unless a file imports a member of another, which only a named package allows. */
  readonly home: string;
  editsOf(source: Source): Edit[];
}

export function mergePackages(sources: readonly Source[]): Merger {
  const packages = new Set(sources.flatMap(({ outline }) => outline.package?.name ?? []));
  const types = new Set(sources.flatMap(({ outline }) => outline.types.map(({ name }) => name)));
  const isPlain = (imported: string): boolean => packages.has(imported.replace(/\.[^.]+$/, ""));
  const imports = sources.flatMap(({ outline }) => outline.imports.map(({ name }) => name.replace("static ", "")));
  const importsMemberOf = (name: string): boolean =>
    imports.some(
      (one) => one.startsWith(`${name}.`) && types.has(one.slice(name.length + 1).match(/^(.+?)\./)?.[1] ?? ""),
    );
  const home = [...packages].find(importsMemberOf) ?? "";

  return {
    home,
    editsOf({ outline }) {
      if (packages.size === 0) return [];
      const { start, end } = outline.package ?? { start: 0, end: 0 };
      return [
        { start, end, text: packageClause(home) },
        ...outline.imports.filter(({ name }) => isPlain(name)).map(({ start, end }) => ({ start, end })),
        ...qualifiersIn(outline.tokens, packages, types).map((span) => ({ ...span, text: qualified(home, "") })),
      ];
    },
  };
}

export function qualified(packageName: string, name: string): string {
  return packageName === "" ? name : `${packageName}.${name}`;
}

export function packageClause(name: string): string {
  return name === "" ? "" : `package ${name};`;
}

/** The `shop.` of each `shop.Cart`. */
function qualifiersIn(tokens: readonly Token[], packages: ReadonlySet<string>, types: ReadonlySet<string>): Edit[] {
  const found: Edit[] = [];
  let [start, name] = [0, ""];
  tokens.forEach((token, at) => {
    if (token.text === ".") return;
    if (tokens[at - 1]?.text !== ".") [start, name] = [token.start, token.text];
    else {
      if (types.has(token.text) && packages.has(name)) found.push({ start, end: token.start });
      name = `${name.slice(0, 500)}.${token.text}`;
    }
  });
  return found;
}

function isInItsFolder({ path, outline }: Source): boolean {
  return `/${posix.dirname(path)}`.endsWith(`/${outline.package?.name.replaceAll(".", "/")}`);
}
