import { bytesToText, textToBytes } from "../../../files/text.ts";
import type { Tree } from "../../../model/data.ts";
import type { Problem } from "./problem.ts";

/** Fills in `{{name}}` and `{{name.variant}}`. One that problem.yaml does not define stays as it is. */
export function withConstants({ data }: Problem, text: string): string {
  const constants = data.get("constants").entries();
  return text.replace(/\{\{(\w+)(?:\.(\w+))?\}\}/g, (written, name: string, variant = "value") => {
    const constant = constants.get(name);
    const value = constant?.kind === "mapping" ? constant.get(variant) : variant === "value" ? constant : undefined;
    return value?.text() ?? written;
  });
}

/** For code. Test data never has constants. */
export function filesWithConstants(problem: Problem, files: Tree): Tree {
  if (problem.data.get("constants").kind === "absent") return files;
  return new Map([...files].map(([name, bytes]) => [name, textToBytes(withConstants(problem, bytesToText(bytes)))]));
}
