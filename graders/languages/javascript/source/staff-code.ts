import { type ImportDeclaration, type Program, parse } from "acorn";
import type { Tree } from "../../../model/data.ts";
import { GraderError, messageOf } from "../../../model/errors.ts";
import { importsIn } from "./imports.ts";
import { freeNames, nameOf } from "./names.ts";
import { type Edit, edited, insertion, replacement, walk } from "./tree.ts";

/** A probe or preloaded code, as the body of a function that launcher/probe.cjs calls. */
export interface StaffCode {
  readonly body: string;
  /** The files of the work folder that it imports. */
  readonly imports: readonly string[];
  /** The names that it expects to find in scope. */
  readonly free: readonly string[];
}

/** Preloaded code runs before Node starts the program, so only a probe `mayWait`. */
export function staffCode(text: string, files: Tree, mayWait: boolean): StaffCode {
  const program = parseStaffCode(text, mayWait);
  const imports = importsIn(program, "check", files);
  const edits = [...walk(program)].flatMap(([node]): Edit[] => {
    if (node.type === "AwaitExpression")
      return [insertion(node.argument.start, " __goldstar.awaited(("), insertion(node.argument.end, "))")];
    if (node.type !== "ImportDeclaration") return [];
    const file = imports.find(({ literal }) => literal === node.source)?.file;
    return [replacement(text, node, asAssignment(node, file ? `./${file}` : String(node.source.value), mayWait))];
  });
  return {
    body: edited(text, [...edits, ...imports.flatMap(({ edit }) => edit ?? [])]),
    imports: imports.flatMap(({ file }) => file ?? []),
    free: freeNames(program),
  };
}

function parseStaffCode(text: string, mayWait: boolean): Program {
  const allowances = { allowImportExportEverywhere: true, allowReturnOutsideFunction: true };
  try {
    return parse(text, { ecmaVersion: "latest", allowAwaitOutsideFunction: mayWait, ...allowances });
  } catch (error) {
    throw staffSyntaxError(error);
  }
}

export function staffSyntaxError(error: unknown): GraderError {
  return new GraderError(`The spec's own code for this check has a syntax error: ${messageOf(error)}`);
}

function asAssignment({ specifiers }: ImportDeclaration, from: string, mayWait: boolean): string {
  const named = specifiers.flatMap((one) => (one.type === "ImportSpecifier" ? (nameOf(one.imported) ?? []) : []));
  const bindings = specifiers.map((one) => {
    const key = one.type === "ImportSpecifier" ? nameOf(one.imported) : one.type.includes("Default") ? "default" : "*";
    return `${JSON.stringify(key)}:${one.local.name}`;
  });
  const load = mayWait ? "await __goldstar.import" : "__goldstar.importNow";
  return `;const{${bindings.join()}}=${load}(${JSON.stringify(from)},${JSON.stringify(named)});`;
}
