import { type Download, type Piece, textOf } from "./download.ts";
import { isoTime } from "./time.ts";

const METADATA = "submission_metadata.yml";

export const gradescope: Download = async (items) => {
  const metadata = items.find(({ name }) => name === METADATA);
  if (metadata?.kind !== "file") return { pieces: [] };
  const { describedIn } = await import("./gradescope-metadata.ts");
  const described = describedIn(METADATA, textOf(metadata));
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
