import { posix } from "node:path";
import { languageOf } from "../languages/table.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Scene } from "../model/check.ts";

/** A call of `show` or `attempt`, and the code that it is given. */
export interface HelperCall {
  readonly start: number;
  readonly end: number;
  readonly subject: string;
  /** The label that `show` is given, as code. */
  readonly label?: string;
}

const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const BLOCK_START = /^\s*(?:lambda\s*:|\(\)\s*[-=]>|->(?=\s*\{))\s*/;
const DEFINITION = /^(?!(?:for|if|else|while|with|try|unless|until)\b)(?:[\w<>[\],.]+[ *]+)+(\w+)\s*(?:[({:].*)?$/;

/**
 * A probe's code as a student could type it: `show(f(1), "label")` is `f(1)`. Undefined where it rests on staff code
 * that the student has never seen, so that only its labels can tell them what was tried.
 */
export function probeForStudent(code: string, scene: Scene, assignment: Assignment): string | undefined {
  const words = new Set(withoutStrings(code).match(/\w+/g));
  if (staffNames(scene, assignment).some((name) => words.has(name))) return undefined;
  return unwrapped(unwrapped(code, "show"), "attempt").trimEnd();
}

/** What each value is the result of, for a probe that is nothing but a call of `show` on each line. */
export function shownExpressions(code: string): string[] | undefined {
  const lines = code.split("\n").filter((line) => line.trim() !== "");
  const subjects = lines.flatMap((line) => {
    const call = firstCall(line, "show");
    return call?.start === 0 && /^;?\s*$/.test(line.slice(call.end)) ? [unwrapped(call.subject, "attempt")] : [];
  });
  return subjects.length === lines.length ? subjects : undefined;
}

/** The staff's own source files, and the functions and classes that `setup` and `preload` define. */
function staffNames({ staffFiles, setup = "", preload = "" }: Scene, { handIn, toolchain }: Assignment): string[] {
  const known = [...handIn.files, ...handIn.optionalFiles];
  const files = staffFiles
    .filter(({ file, ifMissing }) => !ifMissing && !known.includes(file))
    .map(({ file }) => posix.parse(file))
    .filter(({ ext }) => languageOf(toolchain).extensions.includes(ext));
  const lines = withoutStrings(`${setup}\n${preload}`).split("\n");
  const defined = lines.flatMap((line, index) => {
    const hasBody = /[{:]|\) *=/.test(line) || /^\s+\S|^\{/.test(lines[index + 1] ?? "");
    return (hasBody && line.length < 300 && DEFINITION.exec(line)?.[1]) || [];
  });
  return [...files.map(({ name }) => name), ...defined];
}

function unwrapped(code: string, helper: string): string {
  const call = firstCall(code, helper);
  return call === undefined ? code : code.slice(0, call.start) + call.subject + unwrapped(code.slice(call.end), helper);
}

/** Its arguments are in round brackets, in the braces of a block, or bare until the end of the line. */
export function firstCall(code: string, helper: string): HelperCall | undefined {
  const bare = withoutStrings(code);
  const opening = new RegExp(`(?<![\\w.])${helper}(?: ?[({]| (?=[\\w"'[:@]))`).exec(bare);
  if (opening === null) return undefined;
  const from = opening.index + opening[0].length;
  const isBracketed = !opening[0].endsWith(" ");
  let [depth, at, label] = [0, from, -1];
  for (; at < bare.length; at++) {
    const character = bare.charAt(at);
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && depth-- === 0) break;
    else if (depth === 0 && !isBracketed && ";\n".includes(character)) break;
    // The comma of `new Pair<A, B>()` parts no arguments.
    else if (depth === 0 && character === "," && !/\w<[\w\s,.?[\]]*$/.test(bare.slice(from, at))) label = at;
  }
  const subject = code.slice(from, helper === "show" && label >= 0 ? label : at).replace(BLOCK_START, "");
  const labelled = helper === "show" && label >= 0 ? { label: code.slice(label + 1, at).trim() } : {};
  return { start: opening.index, end: isBracketed ? at + 1 : at, subject: subject.trim(), ...labelled };
}

/** The same length, so that positions still hold. */
function withoutStrings(code: string): string {
  return code.replace(STRINGS, (text) => `"${" ".repeat(text.length - 2)}"`);
}
