import { UsageError } from "../../model/errors.ts";
import { type Download, type Piece, textOf } from "./download.ts";
import { isoTime } from "./time.ts";

const METADATA = "submission_metadata.yml";

/** Ruby wrote the file, so each key begins with a colon. */
interface Described {
  readonly ":submitters"?: readonly Readonly<Record<string, string | undefined>>[];
  readonly ":created_at"?: string;
}

export const gradescope: Download = async (items) => {
  const metadata = items.find(({ name }) => name === METADATA);
  if (metadata?.kind !== "file") return { pieces: [] };
  const described = await describedIn(textOf(metadata));
  const byName = new Map(items.map((item) => [item.name, item]));
  const pieces = Object.entries(described).flatMap(([key, record]): Piece[] => {
    const submitters = record?.[":submitters"];
    if (!Array.isArray(submitters)) return [];
    const item = byName.get(key);
    const submitted = isoTime(record?.[":created_at"] ?? "");
    return submitters.map(({ ":name": name, ":sid": sid, ":email": email }) => {
      const [id = key, ...aliases] = [sid, email].filter((value) => typeof value === "string" && value !== "");
      const student = { id, name, aliases, submitted, ...(submitters.length > 1 ? { group: key } : {}) };
      if (item === undefined)
        return { student, item: metadata, path: "", instead: `${key}, which is not in the export` };
      return { student, item, path: item.kind === "folder" ? "" : key };
    });
  });
  return { pieces, own: [metadata] };
};

async function describedIn(text: string | undefined): Promise<Record<string, Described | null>> {
  const { parseAllDocuments } = await import("yaml");
  // The failsafe schema keeps a student number such as 0042 as text.
  const documents = parseAllDocuments(withoutResults(text ?? ""), { schema: "failsafe", logLevel: "error" });
  const problem = text === undefined ? "it is not text" : documents.flatMap(({ errors }) => errors)[0]?.code;
  if (problem !== undefined) throw new UsageError(`${METADATA} cannot be read (${problem}). Export it again.`);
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
