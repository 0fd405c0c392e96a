import { UsageError } from "../../model/errors.ts";
import { isArchive, withoutArchiveEnding } from "../archive.ts";
import type { Item } from "../item.ts";
import type { Piece } from "./download.ts";
import { isoTime } from "./time.ts";

const FIELDS: Readonly<Record<string, string>> = {
  student: "[^/]+?",
  name: "[^/]+?",
  time: String.raw`\d{4}-?\d\d-?\d\d[T _-]?\d\d[:._-]?\d\d(?:[:._-]?\d\d)?(?:Z|[+-]\d\d:?\d\d)?`,
  file: "[^/]+",
};

/** The items as deep as the pattern goes, each named by its path. */
export function itemsFor(pattern: string, items: readonly Item[]): readonly Item[] {
  const slash = withoutLastSlash(pattern).indexOf("/");
  if (slash < 0) return items;
  return items.flatMap((item) => {
    if (item.kind === "file") return [item];
    const below = itemsFor(pattern.slice(slash + 1), item.items());
    return below.map((each) => ({ ...each, name: `${item.name}/${each.name}` }));
  });
}

/** Reads names by a pattern such as `hw3-{student}` or `{name}_{student}_{time}_{file}`. */
export function piecesBy(pattern: string, items: readonly Item[]): Piece[] {
  const expression = compile(withoutLastSlash(pattern));
  return items.flatMap((item) => {
    const packed = item.kind === "file" && isArchive(item.name);
    // A loose file is a student's only if the pattern speaks of files.
    if (item.kind === "file" && !packed && !/\{file\}|\.[^/{}]+$/.test(pattern)) return [];
    const bare = packed && !pattern.includes("{file}") ? expression.exec(withoutArchiveEnding(item.name)) : null;
    const { student: id, name, time, file } = (bare ?? expression.exec(item.name))?.groups ?? {};
    const submitted = time === undefined ? undefined : isoTime(time);
    if (id === undefined || (time !== undefined && submitted === undefined)) return [];
    return [{ student: { id, name, submitted }, item, path: file ?? "" }];
  });
}

function withoutLastSlash(pattern: string): string {
  return pattern.replace(/\/$/, "");
}

function compile(pattern: string): RegExp {
  const used = new Set<string>();
  const source = pattern.replace(/\{(\w*)\}|\W/g, (text, field: string | undefined) => {
    if (field === undefined) return text === "*" ? "[^/]*?" : `\\${text}`;
    if (!Object.hasOwn(FIELDS, field)) {
      throw new UsageError(`--pattern has no field ${text}. Use {student}, {name}, {time}, {file} or *.`);
    }
    if (used.has(field)) return `\\k<${field}>`;
    used.add(field);
    return `(?<${field}>${FIELDS[field]})`;
  });
  if (!used.has("student")) {
    throw new UsageError(`--pattern must say where the student's id is, as in "hw3-{student}". It was "${pattern}".`);
  }
  return new RegExp(`^${source}$`);
}
