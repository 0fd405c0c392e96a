import type { AnyNode, VariableDeclaration } from "acorn";
import { nameOf, namesIn } from "./names.ts";
import { type Edit, insertion, isFunction, type Parsed, replacement, walk } from "./tree.ts";

/** A word is the name of a function that is called, with a dot in front for a method, or one of `MENTIONS`. */
const READING = ["stdin", ".question", "prompt", ".prompt"];
const RUNNING = ["while", "console", "stdout", ".exit", "setTimeout", "setInterval", ".listen", ".on", ".once", "main"];
const MENTIONS = ["stdin", "stdout", "console"];
/** `WORDS.add(word)` sets data up, even where the student has an `add` of their own. */
const FILLING = [Array, Set, Map, String].flatMap((kind) => Object.getOwnPropertyNames(kind.prototype));
const GUARD = /\brequire\.main\b|\bimport\.meta\b|\bmodule\.parent\b/;

/** The words that mark a statement as part of the program. */
export interface ProgramWords {
  readonly reading: ReadonlySet<string>;
  readonly running: ReadonlySet<string>;
}

/** For the plain route, on which every statement runs. */
export const NO_WORDS: ProgramWords = { reading: new Set(), running: new Set() };

export function programWords(sources: readonly Parsed[]): ProgramWords {
  const functions = sources.flatMap(functionsIn);
  const spread = (words: ReadonlySet<string>): ReadonlySet<string> => {
    const more = functions.filter(({ word, uses }) => !words.has(word) && uses.some((one) => words.has(one)));
    return more.length === 0 ? words : spread(new Set([...words, ...more.map(({ word }) => word)]));
  };
  const own = functions.map(({ word }) => word).filter((word) => !FILLING.some((name) => word === `.${name}`));
  return {
    reading: spread(new Set(READING)),
    running: new Set([...spread(new Set([...READING, ...RUNNING])), ...own]),
  };
}

/** Keeps definitions, and what only sets data up. That may need a statement that was left out, so it may fail. */
export function definitionsOnly({ text, program }: Parsed, words: ProgramWords): { edits: Edit[]; altered: boolean } {
  let altered = false;
  const leftOut = (node: AnyNode, standIn: string): Edit[] => {
    altered = true;
    return [replacement(text, node, standIn)];
  };
  const has = (node: AnyNode, wanted: ReadonlySet<string>): boolean => wordsIn(node).some((word) => wanted.has(word));
  // An error in a file that is being loaded must be seen.
  const loads = (node: AnyNode): boolean => wordsIn(node).includes("require");
  const allowedToFail = (node: AnyNode): Edit[] =>
    loads(node) ? [] : [insertion(node.start, ";try{"), insertion(node.end, "}catch{}")];

  function variables(node: VariableDeclaration, isExported: boolean): Edit[] {
    const names = node.declarations.flatMap(({ id }) => namesIn(id));
    if (node.declarations.some(({ id }) => id.type !== "Identifier")) {
      if (has(node, words.reading)) return leftOut(node, `var ${names.join() || "__none"};`);
      const keyword = { start: node.start, end: node.start + node.kind.length, text: "var" };
      return isExported || loads(node) ? [] : [...allowedToFail(node), keyword];
    }
    return node.declarations.flatMap(({ init }) => {
      if (!init || isFunction(init) || init.type === "ClassExpression" || init.type === "Literal") return [];
      if (has(init, words.reading)) return leftOut(init, "void 0");
      const start = wordsIn(init).includes("await") ? "await __goldstar.tried(async()=>(" : "__goldstar.tried(()=>(";
      return loads(init) ? [] : [insertion(init.start, start), insertion(init.end, "))")];
    });
  }

  const edits = program.body.flatMap((statement) => {
    const node = statement.type === "ExportNamedDeclaration" ? (statement.declaration ?? statement) : statement;
    if (node.type === "VariableDeclaration") return variables(node, node !== statement);
    if (node.type.endsWith("Declaration") || "directive" in node) return [];
    if (node.type === "IfStatement" && GUARD.test(text.slice(node.test.start, node.test.end))) return [];
    const assigns = node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression";
    return has(node, assigns ? words.reading : words.running) ? leftOut(node, ";") : allowedToFail(node);
  });
  return { edits, altered };
}

/** A function that is only stored, as in a table of commands, does not count. One that is passed to a call does. */
function wordsIn(root: AnyNode): string[] {
  const mayRun = (node: AnyNode, parent?: AnyNode): boolean =>
    !isFunction(node) || parent === undefined || /^(Call|New|Member)Expression$/.test(parent.type);
  return [...walk(root, mayRun)].flatMap(([node, parent]) => {
    if (node.type.endsWith("WhileStatement")) return "while";
    if (node.type === "AwaitExpression") return "await";
    if (node.type === "Identifier") return MENTIONS.includes(node.name) ? node.name : [];
    if (node.type === "Literal") return node.value === "/dev/stdin" || isDescriptor(node, parent) ? "stdin" : [];
    if (node.type !== "CallExpression" && node.type !== "NewExpression") return [];
    // A compiler writes a call of an imported function as `(0, module.name)()`.
    if (node.callee.type === "SequenceExpression") return nameOf(node.callee.expressions.at(-1)) ?? [];
    const isMethod = node.type === "CallExpression" && node.callee.type === "MemberExpression";
    return `${isMethod ? "." : ""}${nameOf(node.callee)}`;
  });
}

function isDescriptor(node: AnyNode, call: AnyNode | undefined): boolean {
  if (call?.type !== "CallExpression" || call.arguments[0] !== node) return false;
  return nameOf(node) === "0" && /^read(File)?(Sync)?$/.test(nameOf(call.callee) ?? "");
}

/** Any function may be called as a method of its module. A constructor is called by its class's name. */
function functionsIn({ program }: Parsed): { word: string; uses: string[] }[] {
  return [...walk(program)].flatMap(([node, parent]) => {
    if (node.type === "ClassDeclaration") {
      const made = node.body.body.find((one) => one.type === "MethodDefinition" && one.kind === "constructor");
      const uses = made?.type === "MethodDefinition" ? wordsIn(made.value) : [];
      return node.id ? [{ word: node.id.name, uses }] : [];
    }
    const name = isFunction(node) ? nameOf(namerOf(node.type === "FunctionDeclaration" ? node : parent)) : undefined;
    return name === undefined ? [] : [name, `.${name}`].map((word) => ({ word, uses: wordsIn(node) }));
  });
}

function namerOf(holder: AnyNode | undefined): AnyNode | null | undefined {
  if (holder?.type === "FunctionDeclaration" || holder?.type === "VariableDeclarator") return holder.id;
  if (holder?.type === "AssignmentExpression") return holder.left;
  return holder !== undefined && "key" in holder ? holder.key : undefined;
}
