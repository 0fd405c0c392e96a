import { exportedNames, topLevelNames } from "./names.ts";
import { type Edit, insertion, type Parsed } from "./tree.ts";

/** What CommonJS gives every file. */
const WRAPPER_NAMES = ["module", "exports", "require", "arguments", "eval"];

/**
 * Makes a file's top-level names reachable, exported or not: as variables for a probe, and as exports for any staff
 * code that imports the file. `__goldstar` is in launcher/probe.cjs, which a worker or a child process lacks.
 */
export function exposing(file: string, { text, program, isModule }: Parsed): Edit[] {
  const names = topLevelNames(program).filter((name) => isModule || !WRAPPER_NAMES.includes(name));
  const accessors = names.map((name) => `get ${name}(){return ${name}},set ${name}(__value){${name}=__value}`);
  const expose = `;globalThis.__goldstar?.expose(${JSON.stringify(file)},{${accessors.join()}});`;
  const exported = exportedNames(program);
  const unexported = names.filter((name) => !exported.includes(name));
  // Node learns what a CommonJS file exports by looking for text of this form.
  const hints = [...unexported, ...exported].map((name) => `exports[${JSON.stringify(name)}]=0;`).join("");
  const ending = isModule ? `export{${unexported.join()}}` : `if(0){${hints}}`;
  // At the top, since the file may return early, but after any "use strict".
  const first = program.body.find((node) => !("directive" in node));
  return [...(first ? [insertion(first.start, expose)] : []), insertion(text.length, `\n;${ending}`)];
}
