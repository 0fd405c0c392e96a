import { groupBy } from "../paths.ts";
import { type Download, type Piece, textOf } from "./download.ts";

const ENTRY = /^((.+_.+?)_attempt_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d))(?:_(.+)|\.txt)$/;

/** Each attempt has a receipt, which is trusted over the names. Its labels are translated, so only its shape is used. */
export const blackboard: Download = (items) => {
  const entries = items.flatMap((item) => {
    const [, stem, owner = "", day, time = "", file] = ENTRY.exec(item.name) ?? [];
    return stem === undefined ? [] : [{ item, stem, owner, submitted: `${day}T${time.replaceAll("-", ":")}`, file }];
  });
  const attempts = [...groupBy(entries, ({ stem }) => stem).values()].map((parts) => {
    const receipt = parts.find(({ file }) => file === undefined)?.item;
    const lines = ((receipt?.kind === "file" && textOf(receipt)) || "").split(/\r?\n/);
    const values = lines.map((line) => line.slice(line.indexOf(":") + 1).trim());
    const [, name, login] = /^(.*?)\s*\(([^()]+)\)$/.exec(values[0] ?? "") ?? [];
    const { owner } = parts[0];
    const title = login !== undefined && owner.endsWith(`_${login}`) ? owner.slice(0, -login.length) : undefined;
    return { parts, values, name, login, title };
  });
  const title = attempts.find((attempt) => attempt.title !== undefined)?.title;
  const pieces = attempts.flatMap(({ parts, values, name, login }) => {
    const { owner, submitted } = parts[0];
    const start = title !== undefined && owner.startsWith(title) ? title.length : owner.lastIndexOf("_") + 1;
    const student = { id: login ?? owner.slice(start), ...(name ? { name } : {}), submitted };
    return parts.map(({ item, file }): Piece => {
      if (file === undefined) return { student, item, path: "", instead: "text or a comment" };
      // The receipt gives the student's own name for a file on the line before the stored one.
      const original = values[values.lastIndexOf(item.name) - 1];
      return { student, item, path: original || file };
    });
  });
  return { pieces };
};
