import { parseAllDocuments } from "yaml";
import { UsageError } from "../../model/errors.ts";

/** In the file, each key begins with a colon. */
interface Described {
  readonly ":submitters"?: readonly Readonly<Record<string, string | undefined>>[];
  readonly ":created_at"?: string;
}

/** By the name of each submission's folder. */
export function describedIn(file: string, text: string | undefined): Record<string, Described | null> {
  // The failsafe schema keeps a student number such as 0042 as text.
  const documents = parseAllDocuments(withoutResults(text ?? ""), { schema: "failsafe", logLevel: "error" });
  const problem = text === undefined ? "it is not text" : documents.flatMap(({ errors }) => errors)[0]?.code;
  if (problem !== undefined) throw new UsageError(`${file} cannot be read (${problem}). Export it again.`);
  return Object.assign({}, ...documents.map((document) => document.toJS({ maxAliasCount: -1 })));
}

/** Earlier results are nearly all of the file, and would take minutes to parse for a large class. */
function withoutResults(text: string): string {
  let keep = true;
  const isKept = (line: string): boolean => {
    if (/^(?: {2}:\w+:|\S.*:\s*$|\.\.\.|---)/.test(line)) keep = !/^ {2}:(?:results|history):/.test(line);
    return keep;
  };
  return text.split("\n").filter(isKept).join("\n");
}
