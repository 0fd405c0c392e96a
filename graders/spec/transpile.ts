import { transform } from "sucrase";

/** A grader script as CommonJS, with its line numbers kept. Node 20 cannot strip types by itself. */
export function transpile(text: string, filePath: string): string {
  return transform(text, { transforms: ["typescript", "imports"], disableESTransforms: true, filePath }).code;
}
