import { asBuffer } from "../../files/text.ts";
import type { Tree } from "../../model/data.ts";
import type { Task } from "../language.ts";

const COMMENT_OR_LITERAL = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;

/** The spec's and the staff's files of one kind that are there. Stray files are never compiled. */
export function sourcesOf(task: Task, extension: ".c" | ".h"): string[] {
  const wanted = new Set([...(task.main === undefined ? [] : [task.main]), ...task.sources, ...task.staffFiles]);
  return [...wanted].filter((name) => name.endsWith(extension) && task.files.has(name));
}

/** The .c files that make one program: the main file, and each that is no program itself and is not included. */
export function unitsOf(task: Task, main: string | undefined): string[] {
  const all = sourcesOf(task, ".c");
  const others = all.filter((name) => name !== main && !definesMain(task.files, name));
  const units = main === undefined ? others : [main, ...others];
  const included = units.flatMap((name) => includesIn(textOf(task.files, name)));
  return units.filter((name) => name === main || !included.includes(name));
}

export function mainOf(task: Task): string | undefined {
  if (task.main?.endsWith(".c")) return task.main;
  const all = sourcesOf(task, ".c");
  return (
    all.find((name) => definesMain(task.files, name)) ?? all[0] ?? task.sources.find((name) => name.endsWith(".c"))
  );
}

export function includesIn(code: string): string[] {
  return [...code.matchAll(/^[ \t]*#[ \t]*include[ \t]*"(?:\.\/)?([^"\n]+)"/gm)].map((match) => match[1] ?? "");
}

/** All that the compiler may read. */
export function codeIn(files: Tree): Tree {
  const isCode = (name: string): boolean => /\.[ch]$/.test(name);
  const included = [...files.keys()].filter(isCode).flatMap((name) => includesIn(textOf(files, name)));
  return included.every(isCode) ? new Map([...files].filter(([name]) => isCode(name))) : files;
}

export function mentions(files: Tree, pattern: RegExp): boolean {
  return [...files.keys()].some((name) => /\.[ch]$/.test(name) && pattern.test(textOf(files, name)));
}

/** Every name that is followed by a bracket in these files. */
export function functionNames(files: Tree, names: readonly string[]): string[] {
  return [...new Set(names.flatMap((name) => codeOf(files, name).match(/\b[A-Za-z_]\w{0,99}(?=\s?\()/g) ?? []))];
}

export function definesMain(files: Tree, name: string): boolean {
  return /\bmain\s*\([^;{}]{0,200}\{/.test(codeOf(files, name));
}

function codeOf(files: Tree, name: string): string {
  return textOf(files, name).replace(COMMENT_OR_LITERAL, " ");
}

function textOf(files: Tree, name: string): string {
  return asBuffer(files.get(name) ?? new Uint8Array()).toString("utf8");
}
